//! Running the rules on one position at a time.

#![allow(missing_docs)]

mod formula;
mod moves;
mod targets;

pub use formula::Formula;
pub use moves::Move;
pub use targets::Target;

use pilebase::Outcome;
use pilebase::position::Numbering;
use pilebase::value::Judge;

use crate::error::Span;
use crate::eval::{Flow, Machine, Stop};
pub use crate::game::describe_bag;
use crate::ir::Expr;
use crate::{Error, Game};

/// The interpreter's working memory for one game. Each thread needs its own.
///
/// A position is coordinates, or in a table of bags positive piles sorted largest first.
#[derive(Clone)]
pub struct Walker<'g> {
    game: &'g Game,
    machine: Machine,
    /// Runs the end lines on a target while `machine` is in the middle of a move.
    second: Machine,
    parts: Vec<i64>,
    targets: Vec<Target>,
    judge: Judge,
}

impl<'g> Walker<'g> {
    pub fn new(game: &'g Game) -> Walker<'g> {
        let machine = Machine::new(game.program().slots);
        let judge = Judge::new(game.solved_valuation(), game.is_misere());
        Walker {
            game,
            second: machine.clone(),
            machine,
            parts: Vec::new(),
            targets: Vec::new(),
            judge,
        }
    }

    pub fn game(&self) -> &'g Game {
        self.game
    }

    /// Allows only so many more loop steps. After them every loop fails, and `is_exhausted` holds.
    pub fn limit_work(&mut self, steps: u64) {
        (self.machine.fuel, self.second.fuel) = (steps, steps);
    }

    /// Makes moves walk only `window` items at each end of a long range. After one, `is_abridged` holds.
    pub fn abridge_ranges(&mut self, window: u64) {
        self.machine.window = window.try_into().unwrap_or(i64::MAX);
    }

    /// Makes `moves` also visit targets below an axis, which are not moves.
    pub fn keep_targets_below(&mut self) {
        self.machine.keeps_below = true;
    }

    pub fn is_abridged(&self) -> bool {
        self.machine.abridged
    }

    pub fn is_exhausted(&self) -> bool {
        self.machine.fuel == 0 || self.second.fuel == 0
    }

    /// The result for the player to move, if an end line says that the game is over.
    #[inline]
    pub fn ending(&mut self, position: &[i64]) -> Result<Option<Outcome>, Error> {
        Ok(self
            .end_line(position)?
            .map(|line| self.game.program().ends[line].outcome))
    }

    /// Which end line is the first that holds.
    #[inline]
    pub fn end_line(&mut self, position: &[i64]) -> Result<Option<usize>, Error> {
        end_line(self.game, &mut self.second, position)
    }

    /// Writes the coordinates that `reduce` gives a bag, sorted largest first and without empty piles.
    /// Returns `false` if the rules have no `reduce` line.
    pub fn reduce(&mut self, piles: &[i64], position: &mut Vec<i64>) -> Result<bool, Error> {
        let Some((expr, span)) = &self.game.program().reduce else {
            return Ok(false);
        };
        piles.clone_into(&mut self.machine.piles);
        position.clear();
        match coordinates(&mut self.machine, expr, self.game.axes().len(), position) {
            Ok(()) => Ok(true),
            Err(_) => Err(fault(
                self.game,
                &self.machine,
                *span,
                "`reduce`",
                &describe_bag(piles),
            )),
        }
    }

    /// Writes the coordinates of opening `n`. Returns `false` if there is no such opening.
    pub fn opening(&mut self, n: i64, position: &mut Vec<i64>) -> Result<bool, Error> {
        let Some(opening) = &self.game.program().opening else {
            return Ok(false);
        };
        let machine = &mut self.machine;
        let listed = match &opening.numbers {
            Expr::Range {
                low,
                high,
                inclusive,
            } => machine
                .range(low, high, *inclusive)
                .map(|range| range.is_some_and(|(first, last)| (first..=last).contains(&n))),
            list => stopped(machine.each(list, &mut |_, item| {
                if item.number() == n {
                    Err(Stop::Enough)
                } else {
                    Ok(())
                }
            })),
        };
        machine.numbers[opening.slot] = n;
        position.clear();
        let axes = self.game.axes().len();
        listed
            .and_then(|listed| {
                if listed {
                    coordinates(machine, &opening.position, axes, position).map(|()| true)
                } else {
                    Ok(false)
                }
            })
            .map_err(|_| {
                fault(
                    self.game,
                    machine,
                    opening.span,
                    "`opening`",
                    &format!("{}={n}", opening.name),
                )
            })
    }

    /// Visits each opening's number and coordinates, in the order of the rules, while `visit` returns `true`.
    pub fn openings(&mut self, mut visit: impl FnMut(i64, &[i64]) -> bool) -> Result<(), Error> {
        let Some(opening) = &self.game.program().opening else {
            return Ok(());
        };
        let (axes, position) = (self.game.axes().len(), &mut self.parts);
        let flow = self.machine.each(&opening.numbers, &mut |machine, n| {
            machine.numbers[opening.slot] = n.number();
            position.clear();
            coordinates(machine, &opening.position, axes, position)?;
            if visit(n.number(), position) {
                Ok(())
            } else {
                Err(Stop::Enough)
            }
        });
        let place = format!("{}={}", opening.name, self.machine.numbers[opening.slot]);
        stopped(flow)
            .map(drop)
            .map_err(|_| fault(self.game, &self.machine, opening.span, "`opening`", &place))
    }
}

/// Whether the visitor stopped a walk that did not fail.
fn stopped(flow: Flow) -> Flow<bool> {
    match flow {
        Err(Stop::Enough) => Ok(true),
        other => other.map(|()| false),
    }
}

#[inline]
pub(crate) fn place(numbering: &Numbering, machine: &mut Machine, position: &[i64]) {
    match numbering {
        Numbering::Grid(grid) => machine
            .numbers
            .iter_mut()
            .zip(position)
            .take(grid.axes().len())
            .for_each(|(slot, &x)| *slot = x),
        Numbering::Ranks(_) => position.clone_into(&mut machine.piles),
    }
}

#[inline]
fn end_line(game: &Game, machine: &mut Machine, position: &[i64]) -> Result<Option<usize>, Error> {
    for (line, end) in game.program().ends.iter().enumerate() {
        if line == 0 {
            place(game.numbering(), machine, position);
        }
        match machine.number(&end.condition) {
            Ok(0) => {}
            Ok(_) => return Ok(Some(line)),
            Err(_) => {
                return Err(fault(
                    game,
                    machine,
                    end.span,
                    &format!("`{} if`", end.outcome),
                    &game.describe(position),
                ));
            }
        }
    }
    Ok(None)
}

/// Appends one position of `axes` coordinates.
#[inline]
fn coordinates(machine: &mut Machine, expr: &Expr, axes: usize, out: &mut Vec<i64>) -> Flow {
    let before = out.len();
    machine.extend(expr, out)?;
    match out.len() - before {
        length if length == axes => Ok(()),
        length => machine.fail(|| {
            format!("the position has {length} coordinate(s), and the game has {axes} axis(es)")
        }),
    }
}

#[cold]
fn fault(game: &Game, machine: &Machine, span: Span, what: &str, place: &str) -> Error {
    let help = "rule this case out with an `if`, an end line or narrower bounds";
    game.error(
        Some(span),
        format!("{what} fails at {place}: {}", machine.fault),
        help,
    )
}
