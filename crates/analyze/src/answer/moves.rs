//! The legal moves of one part, with the value that each leaves.

use std::fmt;

use pilebase::value::grundy;
use pilebase::{Outcome, Value};
use pilebase_rules::interpreter::{Abridgement, Move, Sieve, Walker};
use pilebase_rules::ir::Datum;

use super::{Adviser, Notation, PartNotation, Position, SumPart, Unanswerable};
use crate::{Error, PeriodicTail};

/// A heap past the table has all of its splits walked if the whole position has about this many.
const FEW_MOVES: u64 = 1 << 20;
/// However many parts there are, a range of this length is walked whole.
const SHORT_RANGE: u64 = 1 << 10;
/// Loop steps for one such heap, which only long ranges inside one another reach.
const FAR_STEPS: u64 = 1 << 26;
/// Loop steps for a part that only a proof holds, which may have 10^18 winning moves.
const PROVED_STEPS: u64 = 1 << 21;
/// Loop steps for any other part, which only huge piles under a `reduce` line reach.
const MOST_STEPS: u64 = 1 << 33;

/// A legal move. It displays as `take k=3 -> 17 6`, and in a sum as
/// `part 2 (20 19): take k=3 -> 17 6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The index of the part that is moved in.
    pub part: usize,
    /// That part, if the position has others.
    pub from: Option<Position>,
    /// The name of the `move` or `play` line.
    pub name: String,
    /// The values of its `with` and `for` names.
    pub bindings: Vec<(String, Datum)>,
    /// What becomes of the part.
    pub target: Position,
    /// The value of the whole position after the move; `None` if that is outside the table.
    pub value: Option<Value>,
    notation: Notation,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(from) = &self.from {
            write!(
                f,
                "part {} ({}): ",
                self.part + 1,
                self.notation.write(from)
            )?;
        }
        f.write_str(&self.name)?;
        for (name, value) in &self.bindings {
            write!(f, " {name}={value}")?;
        }
        write!(f, " -> {}", self.notation.write(&self.target))
    }
}

/// Whether a move that leaves this value is of interest. `None` is a target outside the table.
pub(super) type MoveFilter<'a> = &'a dyn Fn(Option<Value>) -> bool;

/// The filter that lets every move through.
pub(super) const ANY_MOVE: MoveFilter = &|_| true;

/// Which moves of a position to visit.
#[derive(Clone, Copy)]
pub(super) struct MoveSearch<'a> {
    pub position: &'a Position,
    /// Its value.
    pub value: Value,
    /// The index of the part to move in.
    pub part: usize,
    /// Most moves are not wanted, and those cost no allocation.
    pub wanted: MoveFilter<'a>,
    pub reach: Reach<'a>,
}

/// Where to look for moves. The first two differ only for a heap that splits in too many ways.
#[derive(Clone, Copy)]
pub(super) enum Reach<'a> {
    /// So near the ends of the splits as shows every value, if the rules count them plainly.
    Near,
    /// As far from those ends as the table is long, which is enough however they are counted.
    Wide,
    /// Wherever a move may be that a player has typed.
    Typed(&'a Sieve),
}

impl MoveSearch<'_> {
    pub fn moving_part(&self) -> SumPart<'_> {
        self.position.part(self.part)
    }

    /// A heap in the tail may split in 2^62 ways, of which only some at each end are tried.
    fn sieve(&self, tail: Option<PeriodicTail>) -> Sieve {
        let window = match self.reach {
            Reach::Near => tail.map(PeriodicTail::telling_splits),
            Reach::Wide => tail.map(PeriodicTail::heaps_in_table),
            Reach::Typed(sieve) => return sieve.clone(),
        };
        let longest = (FEW_MOVES / self.position.part_count() as u64).max(SHORT_RANGE);
        Sieve {
            abridgement: window.map(|window| Abridgement { longest, window }),
            ..Sieve::default()
        }
    }

    /// What a wanted move may leave of the part, beside the `others` of a sum; `None` if anything.
    fn wanted_values(&self, others: Option<Value>) -> Option<Vec<Value>> {
        let is_wanted = |value: &Value| (self.wanted)(Some(*value));
        let Some(others) = others else {
            let outcomes = [Outcome::Win, Outcome::Lose, Outcome::Draw].map(Value::from_outcome);
            let wanted = Vec::from_iter(outcomes.into_iter().filter(is_wanted));
            return (wanted.len() < outcomes.len()).then_some(wanted);
        };
        // No filter tells one winning Grundy value from another.
        if is_wanted(&Value::from_grundy(1)) {
            return None;
        }
        Some(Vec::from_iter(
            is_wanted(&grundy::NOTHING).then_some(others),
        ))
    }

    fn choice(
        &self,
        play: &Move,
        target: &Position,
        value: Option<Value>,
        notation: &Notation,
    ) -> Choice {
        let is_in_sum = self.position.part_count() > 1;
        let bindings = play.bindings().into_iter();
        Choice {
            part: self.part,
            from: is_in_sum.then(|| Position::from_iter([self.moving_part()])),
            name: play.rule.name.clone(),
            bindings: bindings.map(|(name, value)| (name.into(), value)).collect(),
            target: target.clone(),
            value,
            notation: notation.clone(),
        }
    }
}

/// Whether a search tried every move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MoveCoverage {
    Whole,
    /// Some were passed over, because there are too many. Nothing follows from finding none.
    Cut,
}

impl<'s> Adviser<'s> {
    /// Why moves cannot be judged from this table, if they cannot.
    pub fn check_moves(&self) -> Result<(), Error> {
        if self.solution.game().is_none() {
            return Err(Unanswerable::MovesWithoutRules.into());
        }
        if self.solution.lacks_values_of_sums() {
            return Err(Unanswerable::MovesWithoutGrundy.into());
        }
        Ok(())
    }

    /// Visits the wanted moves in the order of the rules, while `visit` returns `true`.
    pub(super) fn choices(
        &mut self,
        search: MoveSearch,
        visit: &mut dyn FnMut(Choice) -> bool,
    ) -> Result<MoveCoverage, Error> {
        let part = search.moving_part();
        if self.ending(part)?.is_some() {
            return Ok(MoveCoverage::Whole);
        }
        let others = self.value_of_other_parts(search)?;
        let Some((walker, at_best)) = self.walker_for(search, others)? else {
            return Ok(MoveCoverage::Whole);
        };

        let mut target = Position::default();
        let mut failure = None;
        let coverage = walk(walker, part, |play| {
            target.clear();
            for numbers in play.parts() {
                target.push(part.notation, numbers);
            }
            match self.value_after(&target, others) {
                Ok(value) if (search.wanted)(value) => {
                    visit(search.choice(play, &target, value, self.solution.notation()))
                }
                Ok(_) => true,
                Err(error) => {
                    failure = Some(error);
                    false
                }
            }
        })?;
        failure.map_or(Ok(coverage.max(at_best)), Err)
    }

    /// A walker that is set up for a search, and the most that it can cover. The adviser's own must
    /// stay free, to judge each target in the middle of the walk.
    fn walker_for(
        &mut self,
        search: MoveSearch,
        others: Option<Value>,
    ) -> Result<Option<(Walker<'s>, MoveCoverage)>, Error> {
        let (solution, part) = (self.solution, search.moving_part());
        let position = self.in_table_terms(part)?;
        let tail = match (part.notation, position) {
            (PartNotation::Coordinates, &[heap]) => {
                solution.tail().filter(|tail| tail.contains(heap))
            }
            (PartNotation::Coordinates | PartNotation::Piles, _) => None,
        };
        let mut sieve = search.sieve(tail);
        if tail.is_none()
            && solution.numbering().index(position).is_none()
            && let Some(past_edge) = solution.past_edge()
            && let Some((game, holds)) = past_edge.game_for(position)
        {
            if !matches!(search.reach, Reach::Typed(_)) {
                sieve.scout = Some(past_edge.scout(game, search.wanted_values(others)));
            }
            let mut walker = Walker::new(game);
            walker.sift(sieve);
            walker.limit_work(PROVED_STEPS);
            let at_best = if holds {
                MoveCoverage::Whole
            } else {
                MoveCoverage::Cut
            };
            return Ok(Some((walker, at_best)));
        }
        Ok(self.walker.clone().map(|mut walker| {
            walker.sift(sieve);
            walker.limit_work(if tail.is_some() {
                FAR_STEPS
            } else {
                MOST_STEPS
            });
            (walker, MoveCoverage::Whole)
        }))
    }

    /// What the parts that are not moved in add up to; `None` if values do not add up.
    fn value_of_other_parts(&mut self, search: MoveSearch) -> Result<Option<Value>, Error> {
        if !self.solution.valuation().adds_up() {
            return Ok(None);
        }
        let own = self.reached(search.moving_part())?;
        Ok(own.map(|own| grundy::add(search.value, own)))
    }

    /// The value of `target` beside the `others` of a sum; `None` if it is outside the table.
    fn value_after(
        &mut self,
        target: &Position,
        others: Option<Value>,
    ) -> Result<Option<Value>, Error> {
        // Where values do not add up, `check_moves` has made sure that a move leaves one part.
        if others.is_none() && target.part_count() > 0 {
            return self.reached(target.part(0));
        }
        let mut sum = others.unwrap_or(grundy::NOTHING);
        for part in target.parts() {
            let Some(value) = self.reached(part)? else {
                return Ok(None);
            };
            sum = grundy::add(sum, value);
        }
        Ok(Some(sum))
    }
}

/// Runs the rules on the part that is moved in, while `visit` returns `true`.
fn walk(
    mut walker: Walker,
    SumPart { notation, numbers }: SumPart,
    visit: impl FnMut(&Move) -> bool,
) -> Result<MoveCoverage, Error> {
    let walked = match notation {
        PartNotation::Coordinates => walker.moves(numbers, visit),
        PartNotation::Piles => walker.plays(numbers, visit),
    };
    match walked {
        Ok(()) if walker.is_abridged() => Ok(MoveCoverage::Cut),
        Ok(()) => Ok(MoveCoverage::Whole),
        Err(_) if walker.is_exhausted() => Ok(MoveCoverage::Cut),
        Err(error) => Err(error.into()),
    }
}
