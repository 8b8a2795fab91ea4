//! Where moves land: in a cell, or past the table's edge where an end line must decide.

use pilebase::value::Judge;
use pilebase::{Outcome, Value};

use super::moves::{self, Move};
use super::{Walker, end_line};
use crate::eval::Machine;
use crate::{Error, Game};

/// Where one part of a move lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(u64),
    /// Outside the table, where the game is over with this result for the player to move.
    Ended(Outcome),
}

impl Walker<'_> {
    /// As `moves`, with where each part lands. A target outside the table for which no end
    /// line holds is an error.
    pub fn targets(
        &mut self,
        position: &[i64],
        mut visit: impl FnMut(&Move, &[Target]) -> bool,
    ) -> Result<(), Error> {
        let Walker {
            game,
            machine,
            second,
            parts,
            targets,
            ..
        } = self;
        let mut failure = None;
        moves::walk(game, machine, parts, position, &mut |play: &Move| {
            targets.clear();
            for part in play.parts() {
                match game.numbering().index(part).map_or_else(
                    || beyond(game, second, position, play, part),
                    |cell| Ok(Target::Cell(cell)),
                ) {
                    Ok(target) => targets.push(target),
                    Err(error) => {
                        failure = Some(error);
                        return false;
                    }
                }
            }
            visit(play, targets)
        })?;
        failure.map_or(Ok(()), Err)
    }

    /// A position's value, of the game's `solved_kind`, from the values in the cells that it moves to.
    ///
    /// An outcome stops at the first winning move, so an error in a later one goes unseen.
    pub fn value<E: From<Error>>(
        &mut self,
        position: &[i64],
        mut look_up: impl FnMut(u64) -> Result<Value, E>,
    ) -> Result<Value, E> {
        if let Some(outcome) = self.ending(position)? {
            return Ok(self.game.solved_valuation().ended(outcome));
        }
        let mut judge =
            std::mem::replace(&mut self.judge, Judge::new(self.game.valuation(), false));
        let valuation = self.game.solved_valuation();
        let mut failure = None;
        let walked = self.targets(position, |_, targets| {
            let mut value_of = |target: &Target| match *target {
                Target::Cell(cell) => look_up(cell),
                Target::Ended(outcome) => Ok(valuation.ended(outcome)),
            };
            let value = match targets {
                [only] => value_of(only),
                parts => parts
                    .iter()
                    .try_fold(0, |sum, part| {
                        Ok(sum ^ value_of(part)?.grundy().unwrap_or(0))
                    })
                    .map(Value::from_grundy),
            };
            match value {
                Ok(value) => judge.add(value),
                Err(error) => failure = Some(error),
            }
            failure.is_none() && !judge.is_settled()
        });
        let value = judge.verdict();
        self.judge = judge;
        walked?;
        failure.map_or(Ok(value), Err)
    }
}

/// Rules 2 and 3 of the table's edge.
#[cold]
fn beyond(
    game: &Game,
    machine: &mut Machine,
    position: &[i64],
    play: &Move,
    part: &[i64],
) -> Result<Target, Error> {
    if let Some(line) = end_line(game, machine, part)? {
        return Ok(Target::Ended(game.program().ends[line].outcome));
    }
    let (from, to) = (game.describe(position), game.describe(part));
    let message = format!(
        "`{}` leads from {from} to {to}, which is outside the table",
        play.label()
    );
    let help = "if there is no such move, guard it with `if`; if it ends the game, add a `win`, `lose` or `draw` line; \
                otherwise the table needs wider bounds";
    Err(game.error(Some(play.rule.span), message, help))
}
