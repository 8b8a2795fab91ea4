//! The moves that are not regular, run cell by cell: compiled if possible, else interpreted.

use std::ops::Range;

use pilebase::Outcome;
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Target, Walker};

use super::bits;
use super::store::Ring;
use crate::compiled::Scanner;
use crate::engines::reference;
use crate::plan::rows::Program;
use crate::progress::Monitor;
use crate::{Error, RulesError};

/// Cells between two looks at the clock. One cell may have millions of moves.
const BETWEEN_REPORTS: usize = 1 << 11;

/// What the regular moves found, in words that start at cell `base`.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub won: &'a [u64],
    /// The cells that have a regular move; kept in misère play only.
    pub moved: &'a [u64],
    pub base: usize,
}

pub(super) struct Scalar<'a> {
    program: &'a Program,
    game: &'a Game,
    /// Knows only the doubtful and the irregular moves, in that order.
    walker: Walker<'a>,
    compiled: Option<Scanner>,
    monitor: &'a Monitor<'a>,
    pub position: Vec<i64>,
}

impl<'a> Scalar<'a> {
    pub fn new(
        program: &'a Program,
        game: &'a Game,
        own: &'a Game,
        compiled: Option<Scanner>,
        monitor: &'a Monitor,
    ) -> Scalar<'a> {
        Scalar {
            program,
            game,
            walker: Walker::new(own),
            compiled,
            monitor,
            position: vec![0; game.axes().len()],
        }
    }

    /// Sets the bit of each lost cell among `cells` of the row at `position`.
    pub fn scan(
        &mut self,
        ring: &mut Ring,
        row: u64,
        known: Known,
        cells: Range<usize>,
    ) -> Result<(), Error> {
        for start in cells.clone().step_by(BETWEEN_REPORTS) {
            self.settle(
                ring,
                row,
                known,
                start..cells.end.min(start + BETWEEN_REPORTS),
            )?;
            if cells.end - start > BETWEEN_REPORTS {
                self.monitor
                    .report(row * self.program.frame.row_length() as u64 + start as u64)?;
            }
        }
        Ok(())
    }

    /// As `scan`, for a few cells.
    #[inline]
    pub fn settle(
        &mut self,
        ring: &mut Ring,
        row: u64,
        known: Known,
        mut cells: Range<usize>,
    ) -> Result<(), Error> {
        loop {
            // Compiled code stops at any cell that it cannot finish, so errors come from the interpreter alone.
            if let Some(compiled) = &mut self.compiled {
                cells.start = compiled.scan(ring, row, &self.position, known, cells.clone());
            }
            let Some(x) = cells.next() else { return Ok(()) };
            let (won, moved) = (
                bits::get(known.won, x - known.base),
                bits::get(known.moved, x - known.base),
            );
            if (!won || self.program.visits_all())
                && self
                    .is_lost(ring, x, won, moved)
                    .map_err(|error| self.blame(error))?
            {
                bits::set(ring.from(row), x);
            }
        }
    }

    fn is_lost(
        &mut self,
        ring: &mut Ring,
        x: usize,
        mut won: bool,
        mut moved: bool,
    ) -> Result<bool, RulesError> {
        let (frame, doubtful) = (&self.program.frame, self.program.doubtful.len());
        self.position[frame.row_axis()] = frame.coordinate(frame.along(), x as i64);
        if let Some(outcome) = self.walker.ending(&self.position)? {
            return Ok(outcome == Outcome::Lose);
        }
        self.walker.targets(&self.position, |play, targets| {
            moved = true;
            won |= match targets[0] {
                Target::Ended(outcome) => outcome == Outcome::Lose,
                Target::Cell(_) => {
                    let (row, column) = frame.locate(play.target);
                    bits::get(ring.from(row), column)
                }
            };
            !won || play.line < doubtful
        })?;
        Ok(!won && (moved || !self.game.is_misere()))
    }

    /// The error that the reference engine reports.
    #[cold]
    fn blame(&self, error: RulesError) -> Error {
        let cell = self.game.numbering().index(&self.position).unwrap_or(0);
        let earlier = if self.program.frame.is_declared_order() {
            0
        } else {
            cell
        };
        reference::first_error(self.game, earlier, self.monitor)
            .or_else(|| reference::error_at(&mut Walker::new(self.game), cell))
            .unwrap_or(error.into())
    }
}
