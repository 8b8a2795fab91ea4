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
    /// Where one part of a move lands: in its cell, or else where an end line says that the game
    /// is over. `None` if it is outside the table and no end line holds, so that it has no value.
    #[inline]
    pub fn land(&mut self, part: &[i64]) -> Result<Option<Target>, Error> {
        land(self.game, &mut self.second, part)
    }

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
                let landed = land(game, second, part);
                match landed
                    .and_then(|target| target.ok_or_else(|| outside(game, position, play, part)))
                {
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

#[inline]
fn land(game: &Game, machine: &mut Machine, part: &[i64]) -> Result<Option<Target>, Error> {
    if let Some(cell) = game.numbering().index(part) {
        return Ok(Some(Target::Cell(cell)));
    }
    let line = end_line(game, machine, part)?;
    Ok(line.map(|line| Target::Ended(game.program().ends[line].outcome)))
}

#[cold]
fn outside(game: &Game, position: &[i64], play: &Move, part: &[i64]) -> Error {
    let (from, to) = (game.describe(position), game.describe(part));
    let message = format!(
        "`{}` leads from {from} to {to}, which is outside the table",
        play.label()
    );
    let help = "if there is no such move, guard it with `if`; if it ends the game, add a `win`, `lose` or `draw` line; \
                otherwise the table needs wider bounds";
    game.error(Some(play.rule.span), message, help)
}
