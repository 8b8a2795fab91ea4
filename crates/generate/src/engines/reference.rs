//! The reference engine: the interpreter, and nothing clever. The others are tested against it.
//!
//! It also says which error a game has. When several positions fail, that is the one that
//! comes first in the table, whichever engine met which.

use pilebase::value::Valuation;
use pilebase::{Outcome, Value, ValueKind};
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Target, Walker};

use crate::memory::{self, Buffer};
use crate::progress::Monitor;
use crate::{Error, RulesError};

const NEW: u8 = 0;
const WAITING: u8 = 1;
const SOLVED: u8 = 2;

/// The code of every cell, in the game's `solved_kind`.
pub(crate) fn solve(game: &Game, monitor: &Monitor) -> Result<Buffer<u32>, Error> {
    let (numbering, kind) = (game.numbering(), game.solved_kind());
    memory::require(5 * numbering.cells())?;
    let (mut codes, mut marks) = (
        Buffer::<u32>::zeroed(numbering.cells())?,
        Buffer::<u8>::zeroed(numbering.cells())?,
    );
    let (mut walker, mut position) = (Walker::new(game), Vec::new());
    let judge = |walker: &mut Walker, position: &[i64], codes: &[u32]| {
        let value = walker.value(position, |cell| {
            Ok::<_, RulesError>(Valuation::from(kind).decode(codes[cell as usize]))
        })?;
        Ok::<_, RulesError>(Valuation::from(kind).encode(value))
    };

    // Solve each position after all that it moves to.
    let mut solved = 0;
    for root in 0..numbering.cells() {
        let mut stack = vec![root];
        while let Some(&cell) = stack.last() {
            if marks[cell as usize] == SOLVED || !numbering.position(cell, &mut position) {
                stack.pop();
                continue;
            }
            let mut unsolved = None;
            targets(&mut walker, &position, |target| {
                unsolved =
                    unsolved.or(Some(target).filter(|&target| marks[target as usize] != SOLVED));
            })
            .map_err(|error| first_error(game, cell, monitor).unwrap_or(error.into()))?;
            marks[cell as usize] = WAITING;
            match unsolved {
                Some(target) if marks[target as usize] == NEW => stack.push(target),
                Some(target) if kind == ValueKind::Grundy => {
                    return Err(refuse_cycle(game, target, monitor));
                }
                Some(_) => {
                    first_error(game, numbering.cells(), monitor).map_or(Ok(()), Err)?;
                    return with_cycles(game, codes, monitor, judge);
                }
                None => {
                    codes[cell as usize] = judge(&mut walker, &position, &codes)?;
                    marks[cell as usize] = SOLVED;
                    solved += 1;
                    monitor.tick(solved, || solved)?;
                }
            }
        }
    }
    Ok(codes)
}

/// Calls every position a draw, then judges them all again until nothing changes. Outcomes
/// only ever leave the draw and remoteness then only falls, so this ends.
fn with_cycles(
    game: &Game,
    mut codes: Buffer<u32>,
    monitor: &Monitor,
    judge: impl Fn(&mut Walker, &[i64], &[u32]) -> Result<u32, RulesError>,
) -> Result<Buffer<u32>, Error> {
    let (numbering, mut walker, mut position) = (game.numbering(), Walker::new(game), Vec::new());
    let draw = Valuation::from(game.solved_kind()).encode(Value::from_outcome(Outcome::Draw));
    for cell in 0..numbering.cells() {
        codes[cell as usize] = if numbering.position(cell, &mut position) {
            draw
        } else {
            0
        };
    }
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for cell in 0..numbering.cells() {
            monitor.tick(cell, || 0)?;
            if numbering.position(cell, &mut position) {
                let code = judge(&mut walker, &position, &codes)?;
                changed |= std::mem::replace(&mut codes[cell as usize], code) != code;
            }
        }
    }
    Ok(codes)
}

/// Visits the cell of every part of every move, unless the game is over.
fn targets(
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

/// The error of the first position that has one, among the cells before `end`.
pub(crate) fn first_error(game: &Game, end: u64, monitor: &Monitor) -> Option<Error> {
    let mut walker = Walker::new(game);
    (0..end).find_map(|cell| {
        monitor
            .tick(cell, || cell)
            .err()
            .or_else(|| error_at(&mut walker, cell))
    })
}

pub(crate) fn error_at(walker: &mut Walker, cell: u64) -> Option<Error> {
    let mut position = Vec::new();
    let kept = walker.game().numbering().position(cell, &mut position);
    kept.then(|| targets(walker, &position, drop).err().map(Error::from))
        .flatten()
}

/// Why a game that can return to `cell` has no Grundy values, unless its rules fail somewhere.
pub(crate) fn refuse_cycle(game: &Game, cell: u64, monitor: &Monitor) -> Error {
    first_error(game, game.numbering().cells(), monitor).unwrap_or_else(|| {
        let mut position = Vec::new();
        game.numbering().position(cell, &mut position);
        let (what, help) = match game.has_sums() {
            true => ("sums", "make every move lead to smaller parts"),
            false => (
                "Grundy values",
                "ask for `outcome` or `remoteness`, which count endless play as a draw",
            ),
        };
        let message = format!(
            "{what} are refused in a game with a cycle: play can return to {}",
            game.describe(&position)
        );
        game.error(None, message, help).into()
    })
}
