//! The reference engine: the interpreter, and nothing clever. The others are tested against it.
//!
//! It also says which error a game has. When several positions fail, that is the one that
//! comes first in the table, whichever engine met which.

pub(super) mod classes;

use std::ops::Range;

use pilebase::{Outcome, Value};
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Target, Walker};

use super::{INTERPRETED_STEP, Solved, Strategy, recoded};
use crate::memory::Buffer;
use crate::options::Options;
use crate::progress::Monitor;
use crate::work::{Site, Workshop};
use crate::{Error, RulesError};

const NEW: u8 = 0;
const WAITING: u8 = 1;
const SOLVED: u8 = 2;
/// A code and a mark.
const BYTES_PER_CELL: u64 = 5;

pub(super) struct Reference<'a> {
    pub game: &'a Game,
    pub options: Options,
}

impl Strategy for Reference<'_> {
    fn explain(&self) -> Vec<String> {
        vec!["engine: reference".into()]
    }

    fn least_memory(&self) -> u64 {
        BYTES_PER_CELL * self.game.numbering().cells()
    }

    fn nanoseconds(&self, steps: f64) -> f64 {
        self.game.numbering().cells() as f64 * steps * INTERPRETED_STEP
    }

    fn solve<'a>(&'a self, site: Site<'a>) -> Result<Solved<'a>, Error> {
        let monitor = site.monitor;
        let (game, cells) = (self.game, self.game.numbering().cells());
        if let Some(own) = game.numbering().classes() {
            let shop = Workshop::new(site, &self.options);
            return classes::solve(game, own, &shop).map(|table| Solved::Classes(table.into()));
        }
        let mut solver = PlainSolver::new(game, monitor)?;
        if let Some(cell) = solver.solve_in_order()? {
            if game.solved_valuation().needs_normal_play() {
                return Err(refuse_cycle(game, cell, monitor));
            }
            check(game, 0..cells, monitor)?;
            solver.solve_with_cycles()?;
        }
        Ok(Solved::Codes(Box::new(recoded(game, solver.codes))))
    }
}

struct PlainSolver<'a> {
    game: &'a Game,
    monitor: &'a Monitor<'a>,
    walker: Walker<'a>,
    /// The position in hand.
    position: Vec<i64>,
    codes: Buffer<u32>,
    marks: Buffer<u8>,
    solved: u64,
}

impl<'a> PlainSolver<'a> {
    fn new(game: &'a Game, monitor: &'a Monitor<'a>) -> Result<PlainSolver<'a>, Error> {
        let cells = game.numbering().cells();
        Ok(PlainSolver {
            game,
            monitor,
            walker: Walker::new(game),
            position: Vec::new(),
            codes: Buffer::zeroed(cells)?,
            marks: Buffer::zeroed(cells)?,
            solved: 0,
        })
    }

    /// Solves each position after all that it moves to, or else gives a cell that lies on a cycle.
    fn solve_in_order(&mut self) -> Result<Option<u64>, Error> {
        let mut stack = Vec::new();
        for root in 0..self.game.numbering().cells() {
            stack.push(root);
            while let Some(&cell) = stack.last() {
                if self.marks[cell as usize] == SOLVED || !self.take_up(cell) {
                    stack.pop();
                    continue;
                }
                self.marks[cell as usize] = WAITING;
                match self.first_unsolved_target(cell)? {
                    Some(target) if self.marks[target as usize] == NEW => stack.push(target),
                    Some(target) => return Ok(Some(target)),
                    None => self.settle(cell)?,
                }
            }
        }
        Ok(None)
    }

    /// Calls every position a draw, then judges them all again until nothing changes. Outcomes
    /// only ever leave the draw and remoteness then only falls, so this ends.
    fn solve_with_cycles(&mut self) -> Result<(), Error> {
        let cells = self.game.numbering().cells();
        let draw = self
            .game
            .solved_valuation()
            .encode(Value::from_outcome(Outcome::Draw));
        for cell in 0..cells {
            self.codes[cell as usize] = if self.take_up(cell) { draw } else { 0 };
        }
        let mut changed = true;
        while changed {
            changed = false;
            for cell in 0..cells {
                self.monitor.tick(cell, || 0)?;
                if self.take_up(cell) {
                    let code = self.judge()?;
                    changed |= self.codes[cell as usize] != code;
                    self.codes[cell as usize] = code;
                }
            }
        }
        Ok(())
    }

    /// Makes a cell's position the one in hand, and says whether it is in the table.
    fn take_up(&mut self, cell: u64) -> bool {
        self.game.numbering().position(cell, &mut self.position)
    }

    fn first_unsolved_target(&mut self, cell: u64) -> Result<Option<u64>, Error> {
        let mut first = None;
        let walked = each_target(&mut self.walker, &self.position, |target| {
            if first.is_none() && self.marks[target as usize] != SOLVED {
                first = Some(target);
            }
        });
        walked.map_err(|error| blame(self.game, cell, error, self.monitor))?;
        Ok(first)
    }

    fn settle(&mut self, cell: u64) -> Result<(), Error> {
        self.codes[cell as usize] = self.judge()?;
        self.marks[cell as usize] = SOLVED;
        self.solved += 1;
        self.monitor.tick(self.solved, || self.solved)
    }

    /// The code of the position in hand, from the codes that its moves lead to.
    fn judge(&mut self) -> Result<u32, RulesError> {
        let valuation = self.game.solved_valuation();
        let look_up = |cell| Ok::<_, RulesError>(valuation.decode(self.codes[cell as usize]));
        Ok(valuation.encode(self.walker.value(&self.position, look_up)?))
    }
}

/// Visits the cell of every part of every move, unless the game is over.
fn each_target(
    walker: &mut Walker,
    position: &[i64],
    mut visit: impl FnMut(u64),
) -> Result<(), RulesError> {
    if walker.ending(position)?.is_some() {
        return Ok(());
    }
    walker.targets(position, |_, parts| {
        for part in parts {
            if let Target::Cell(cell) = *part {
                visit(cell);
            }
        }
        true
    })
}

/// Fails with the error of the first position that has one, among these cells.
pub(super) fn check(game: &Game, cells: Range<u64>, monitor: &Monitor) -> Result<(), Error> {
    let mut walker = Walker::new(game);
    let mut position = Vec::new();
    for cell in cells {
        monitor.tick(cell, || cell)?;
        if game.numbering().position(cell, &mut position) {
            each_target(&mut walker, &position, drop)?;
        }
    }
    Ok(())
}

/// The error to report once `cell` has failed with `error`: that of an earlier cell, if any fails.
pub(super) fn blame(game: &Game, cell: u64, error: RulesError, monitor: &Monitor) -> Error {
    check(game, 0..cell, monitor).err().unwrap_or(error.into())
}

/// The error for a game that can return to `cell`. It names the first cycle that this engine meets,
/// unless there is no memory to find that.
pub(super) fn refuse_cycles(game: &Game, cell: u64, monitor: &Monitor) -> Error {
    match PlainSolver::new(game, monitor).and_then(|mut solver| solver.solve_in_order()) {
        Ok(first) => refuse_cycle(game, first.unwrap_or(cell), monitor),
        Err(Error::Memory { .. }) => refuse_cycle(game, cell, monitor),
        Err(error) => error,
    }
}

/// Why a game that can return to `cell` has no Grundy values, unless its rules fail somewhere.
fn refuse_cycle(game: &Game, cell: u64, monitor: &Monitor) -> Error {
    if let Err(error) = check(game, 0..game.numbering().cells(), monitor) {
        return error;
    }
    let mut position = Vec::new();
    game.numbering().position(cell, &mut position);
    has_cycle(game, &position)
}

/// Why a game that can return to a position has no Grundy values.
pub(super) fn has_cycle(game: &Game, position: &[i64]) -> Error {
    let (what, help) = if game.has_sums() {
        ("sums", "make every move lead to smaller parts")
    } else {
        (
            "Grundy values",
            "ask for `outcome` or `remoteness`, which count endless play as a draw",
        )
    };
    let place = game.describe(position);
    let message = format!("{what} are refused in a game with a cycle: play can return to {place}");
    game.error(None, message, help).into()
}
