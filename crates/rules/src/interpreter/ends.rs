//! The end lines, which say where the game is over.

use pilebase::Outcome;

use super::{Walker, failure};
use crate::eval::Machine;
use crate::ir::End;
use crate::{Error, Game};

impl Walker<'_> {
    /// The result for the player to move, if an end line says that the game is over.
    #[inline]
    pub fn ending(&mut self, position: &[i64]) -> Result<Option<Outcome>, Error> {
        self.referee.ending(position)
    }

    /// Whether an end line holds, or there is no move.
    pub fn is_over(&mut self, position: &[i64]) -> Result<bool, Error> {
        if self.ending(position)?.is_some() {
            return Ok(true);
        }
        let mut has_move = false;
        self.moves(position, |_| {
            has_move = true;
            false
        })?;
        Ok(!has_move)
    }

    /// Which end line is the first that holds.
    #[inline]
    pub fn end_line(&mut self, position: &[i64]) -> Result<Option<usize>, Error> {
        self.referee.end_line(position)
    }
}

/// Runs the end lines. It has a machine of its own, so that it can judge a target while another
/// machine is in the middle of the move.
#[derive(Clone)]
pub(super) struct Referee<'g> {
    pub game: &'g Game,
    pub machine: Machine,
}

impl<'g> Referee<'g> {
    pub fn new(game: &'g Game) -> Referee<'g> {
        let machine = Machine::new(game.program().slots);
        Referee { game, machine }
    }

    #[inline]
    pub fn ending(&mut self, position: &[i64]) -> Result<Option<Outcome>, Error> {
        let line = self.end_line(position)?;
        Ok(line.map(|line| self.game.program().ends[line].outcome))
    }

    #[inline]
    fn end_line(&mut self, position: &[i64]) -> Result<Option<usize>, Error> {
        let ends = &self.game.program().ends;
        if ends.is_empty() {
            return Ok(None);
        }
        self.machine.load(self.game.positions(), position);
        for (line, end) in ends.iter().enumerate() {
            match self.machine.holds(&end.condition) {
                Ok(true) => return Ok(Some(line)),
                Ok(false) => {}
                Err(_) => return Err(self.failure(end, position)),
            }
        }
        Ok(None)
    }

    #[cold]
    fn failure(&self, end: &End, position: &[i64]) -> Error {
        let statement = format!("`{} if`", end.outcome);
        let place = self.game.describe(position);
        failure(
            self.game,
            self.machine.fault(),
            end.span,
            &statement,
            &place,
        )
    }
}
