//! The rules of a game on sets, read as moves that test some bits and set or clear others.
//!
//! The coordinates are written side by side as one number, the last axis in the lowest bits. Each
//! line runs on unknown bits, and wherever a result needs one of them, it runs again with that bit
//! 0 and with it 1. So it does not matter whether a move is spelt `s ^ 1 << i`, `s - 2 ** i` or
//! `s & -1 - m`, and a reading is exact: a line that may fail at some position has none.

mod evaluate;
mod word;

use pilebase::Outcome;
use pilebase::position::Coordinates;
use pilebase_rules::Game;
use pilebase_rules::ir::{Clause, Expr, Fold, Op, Rule};

use evaluate::{Evaluator, Step, Stop};
use word::Word;

/// The terms that may be evaluated, for each split that is allowed.
const STEPS_FOR_A_SPLIT: u64 = 64;

/// The numbers whose bits under `mask` are `bits`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cube {
    /// The bits that are fixed.
    pub mask: u64,
    /// Their values. It has none outside the mask.
    pub bits: u64,
}

impl Cube {
    /// Its two halves, in which one more bit is 0 and is 1.
    pub fn halves(self, place: u32) -> [Cube; 2] {
        [0, 1].map(|bit| Cube {
            mask: self.mask | 1 << place,
            bits: self.bits | bit << place,
        })
    }
}

/// From each number in a cube to the same number with some bits overwritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BitMove {
    /// Where it is legal.
    pub from: Cube,
    /// The bits that it writes. None of them is sure to have that value already.
    pub writes: Cube,
}

/// All the rules. Numbers that are past an axis may have moves too, but no position moves to one.
#[derive(Debug)]
pub struct BitReading {
    /// The bits of each axis.
    pub widths: Vec<u32>,
    /// The moves, which may overlap, and which ignore the end lines.
    pub moves: Vec<BitMove>,
    /// Where the game is over. Of those that hold, the first decides.
    pub ends: Vec<(Cube, Outcome)>,
}

/// `None` if a line may fail or leave the table, or if cubes are split more than so often.
pub fn read(game: &Game, coordinates: &Coordinates, splits: u64) -> Option<BitReading> {
    let axes = coordinates.axes();
    if !coordinates.constraints().is_empty() || axes.iter().any(|axis| axis.low() < 0) {
        return None;
    }
    let widths: Vec<u32> = axes
        .iter()
        .map(|axis| i64::BITS - axis.high().leading_zeros())
        .collect();
    if widths.iter().sum::<u32>() > word::MAX_UNKNOWNS {
        return None;
    }
    let mut reader = Reader {
        evaluator: Evaluator::new(game.program().slots, &widths, STEPS_FOR_A_SPLIT * splits),
        splits_left: splits,
        coordinates,
        reading: BitReading {
            widths,
            moves: Vec::new(),
            ends: Vec::new(),
        },
    };
    for end in &game.program().ends {
        reader.end_line(Cube::default(), &end.condition, end.outcome)?;
    }
    game.program()
        .moves
        .iter()
        .try_for_each(|rule| reader.move_line(rule))?;
    Some(reader.reading)
}

/// Goes on in one cube. `None` gives up the reading.
type Next<'n, 'a, T> = dyn FnMut(&mut Reader<'a>, Cube, T) -> Option<()> + 'n;

struct Reader<'a> {
    evaluator: Evaluator,
    splits_left: u64,
    coordinates: &'a Coordinates,
    reading: BitReading,
}

impl<'a> Reader<'a> {
    /// Cuts a cube into parts in each of which `step` has a result, and goes on with each.
    fn split<T>(
        &mut self,
        cube: Cube,
        step: &dyn Fn(&mut Reader<'a>) -> Step<T>,
        next: &mut Next<'_, 'a, T>,
    ) -> Option<()> {
        self.evaluator.cube = cube;
        match step(self) {
            Ok(result) => next(self, cube, result),
            Err(Stop::Needs(place)) => {
                self.splits_left = self.splits_left.checked_sub(1)?;
                cube.halves(place)
                    .into_iter()
                    .try_for_each(|half| self.split(half, step, next))
            }
            // What fails only past the axes does no harm.
            Err(Stop::Fails) => self.split(cube, &Reader::is_position, &mut |_, _, is_position| {
                (!is_position).then_some(())
            }),
            Err(Stop::OutOfSteps) => None,
        }
    }

    fn is_position(&mut self) -> Step<bool> {
        for (at, axis) in self.coordinates.axes().iter().enumerate() {
            let coordinate = self.evaluator.number(&Expr::Variable(at))?;
            if coordinate.is_less(&Word::of(axis.low()))?
                || Word::of(axis.high()).is_less(&coordinate)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn clauses(
        &mut self,
        cube: Cube,
        clauses: &[Clause],
        next: &mut Next<'_, 'a, ()>,
    ) -> Option<()> {
        let [clause, rest @ ..] = clauses else {
            return next(self, cube, ());
        };
        let mut bind = |this: &mut Self, cube, slot, item| {
            this.evaluator.bind(slot, item);
            this.clauses(cube, rest, next)
        };
        match clause {
            Clause::If(condition) => self.split(
                cube,
                &|this| this.evaluator.holds(condition),
                &mut |this, cube, holds| {
                    if holds {
                        this.clauses(cube, rest, next)
                    } else {
                        Some(())
                    }
                },
            ),
            Clause::Let(slot, value) => self.split(
                cube,
                &|this| this.evaluator.item(value),
                &mut |this, cube, item| bind(this, cube, *slot, item),
            ),
            // Each item then needs only the bits that its own conditions test.
            Clause::For(slot, Expr::Comprehension(item, inner)) => {
                let binding = [Clause::Let(*slot, (**item).clone())];
                self.clauses(cube, &[inner, &binding[..], rest].concat(), next)
            }
            Clause::For(slot, list) => self.split(
                cube,
                &|this| this.evaluator.items(list),
                &mut |this, cube, items| {
                    items
                        .into_iter()
                        .try_for_each(|item| bind(this, cube, *slot, item))
                },
            ),
        }
    }

    /// The alternatives of a condition are read apart, since their cubes may overlap.
    fn end_line(&mut self, cube: Cube, condition: &Expr, outcome: Outcome) -> Option<()> {
        match condition {
            Expr::Or(a, b) => [a, b]
                .into_iter()
                .try_for_each(|own| self.end_line(cube, own, outcome)),
            Expr::Fold(Fold::Any, list) if let Expr::Comprehension(item, clauses) = &**list => self
                .clauses(cube, clauses, &mut |this, cube, ()| {
                    this.end_line(cube, item, outcome)
                }),
            _ => self.clauses(
                cube,
                &[Clause::If(condition.clone())],
                &mut |this, cube, ()| {
                    this.reading.ends.push((cube, outcome));
                    Some(())
                },
            ),
        }
    }

    fn move_line(&mut self, rule: &Rule) -> Option<()> {
        let target = (!rule.is_sum()).then(|| &rule.parts[0].position)?;
        self.clauses(Cube::default(), &rule.clauses, &mut |this, cube, ()| {
            this.split(
                cube,
                &|this| this.writes(target),
                &mut |this, from, writes| {
                    this.reading
                        .moves
                        .extend(writes.map(|writes| BitMove { from, writes }));
                    Some(())
                },
            )
        })
    }

    /// The bits that a target overwrites; `None` if it is below an axis.
    fn writes(&mut self, target: &Expr) -> Step<Option<Cube>> {
        let target = self.evaluator.items(target)?;
        if target.len() != self.coordinates.axes().len() {
            return Err(Stop::Fails);
        }
        let mut changed = Vec::new();
        for (at, (to, axis)) in target.iter().zip(self.coordinates.axes()).enumerate() {
            let (from, to) = (self.evaluator.number(&Expr::Variable(at))?, to.number());
            if to != from {
                if to.is_less(&Word::of(axis.low()))? {
                    return Ok(None);
                }
                changed.push((at, from, to));
            }
        }
        let mut writes = Cube::default();
        for (at, from, to) in changed {
            if Word::of(self.coordinates.axes()[at].high()).is_less(&to)? {
                return Err(Stop::Fails);
            }
            let own = to.overwriting(&from)?;
            let offset: u32 = self.reading.widths[at + 1..].iter().sum();
            writes.mask |= own.mask << offset;
            writes.bits |= own.bits << offset;
        }
        Ok(Some(writes))
    }
}

/// Whether some move works on bits, so that a reading is worth trying.
pub fn mentions_bits(game: &Game) -> bool {
    let mut is_on_bits = |term: &Expr| {
        use Op::*;
        matches!(
            term,
            Expr::Binary(BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight | Power, ..)
        )
    };
    game.program().moves.iter().any(|rule| {
        let clauses = rule.clauses.iter().map(Clause::expr);
        let mut all = clauses.chain(rule.parts.iter().map(|part| &part.position));
        all.any(|expr| expr.has_term(&mut is_on_bits))
    })
}
