//! The moves that are not regular, run cell by cell: compiled if possible, else interpreted.

use std::ops::Range;

use pilebase::Outcome;
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Target, Walker};

use super::bits::{self, Known};
use super::scanner::{Scanner, ScannerCode};
use super::store::{Ring, RingLayout};
use crate::compiled::{self, Unsupported};
use crate::engines::reference;
use crate::options::Options;
use crate::plan::rows::RowProgram;
use crate::progress::Monitor;
use crate::trace::{Counter, Work};
use crate::{Error, RulesError};

/// Cells between two looks at the clock. One cell may have millions of moves.
const BETWEEN_REPORTS: usize = 1 << 11;

/// The rules that are run cell by cell, for all threads.
pub(super) struct ScalarRules {
    /// The game with only the doubtful and the irregular moves, in that order.
    game: Game,
    pub code: Result<ScannerCode, Unsupported>,
}

impl ScalarRules {
    pub fn new(
        game: &Game,
        program: &RowProgram,
        ring: RingLayout,
        options: &Options,
    ) -> ScalarRules {
        let game = game.with_moves(&program.scalar_lines());
        let compile = |()| ScannerCode::new(&game, program, ring, options.cells_at_stake(&game));
        let code = compiled::allowed(options).and_then(compile);
        ScalarRules { game, code }
    }
}

/// One thread's use of those rules.
pub(super) struct Scalar<'a> {
    program: &'a RowProgram,
    /// With all of its moves, for errors.
    whole_game: &'a Game,
    walker: Walker<'a>,
    compiled: Option<Scanner<'a>>,
    monitor: &'a Monitor<'a>,
    compiled_count: Counter<'a>,
    interpreted_count: Counter<'a>,
    position: Vec<i64>,
}

impl<'a> Scalar<'a> {
    pub fn new(
        program: &'a RowProgram,
        whole_game: &'a Game,
        rules: &'a ScalarRules,
        monitor: &'a Monitor,
    ) -> Scalar<'a> {
        Scalar {
            program,
            whole_game,
            walker: Walker::new(&rules.game),
            compiled: rules.code.as_ref().ok().map(Scanner::new),
            monitor,
            compiled_count: monitor.trace.counter(Work::CompiledScan),
            interpreted_count: monitor.trace.counter(Work::InterpretedScan),
            position: vec![0; program.frame.order.len()],
        }
    }

    /// Moves on to the row whose counts start `values`.
    #[inline]
    pub fn enter(&mut self, values: &[i64]) {
        self.program.frame.place(values, &mut self.position);
    }

    /// Whether even cells that a regular move wins must be looked at.
    #[inline]
    pub fn visits_all(&self) -> bool {
        self.program.visits_all()
    }

    /// Sets the bit of each lost cell among `cells` of the row in hand.
    pub fn scan(
        &mut self,
        ring: &mut Ring,
        row: u64,
        known: Known,
        cells: Range<usize>,
    ) -> Result<(), Error> {
        let before = row * self.program.frame.row_length() as u64;
        for start in cells.clone().step_by(BETWEEN_REPORTS) {
            let end = cells.end.min(start + BETWEEN_REPORTS);
            self.settle(ring, row, known, start..end)?;
            if end < cells.end {
                self.monitor.report(before + start as u64)?;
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
            // Compiled code stops at any cell that it cannot finish, so errors come from the
            // interpreter alone.
            if let Some(compiled) = &mut self.compiled {
                let stopped = compiled.scan(ring, row, &self.position, known, cells.clone());
                self.compiled_count.add(stopped - cells.start);
                cells.start = stopped;
            }
            let Some(x) = cells.next() else { return Ok(()) };
            if known.is_won(x) && !self.visits_all() {
                continue;
            }
            self.interpreted_count.add(1);
            match self.is_lost(ring, x, known) {
                Ok(true) => bits::set(ring.row_words(row), x),
                Ok(false) => {}
                Err(error) => return Err(self.blame(error)),
            }
        }
    }

    fn is_lost(&mut self, ring: &mut Ring, x: usize, known: Known) -> Result<bool, RulesError> {
        let frame = &self.program.frame;
        self.position[frame.row_axis()] = frame.coordinate(frame.along(), x as i64);
        if let Some(outcome) = self.walker.ending(&self.position)? {
            return Ok(outcome == Outcome::Lose);
        }

        let mut won = known.is_won(x);
        let mut moved = known.has_moved(x);
        self.walker.targets(&self.position, |play, targets| {
            moved = true;
            won |= match targets[0] {
                Target::Ended(outcome) => outcome == Outcome::Lose,
                Target::Cell(_) | Target::Class => {
                    let (row, column) = frame.locate(play.target);
                    bits::get(ring.row_words(row), column)
                }
            };
            let is_doubtful = play.line < self.program.doubtful.len();
            !won || is_doubtful
        })?;
        Ok(!won && (moved || !self.whole_game.is_misere()))
    }

    /// The error that the reference engine reports. It may lie in a move that is not run here, and
    /// in any earlier cell that is not solved yet.
    #[cold]
    fn blame(&self, error: RulesError) -> Error {
        let cell = self
            .whole_game
            .numbering()
            .index(&self.position)
            .unwrap_or(0);
        let first_unsolved = if self.program.frame.is_declared_order() {
            cell
        } else {
            0
        };
        let checked = reference::check(self.whole_game, first_unsolved..cell + 1, self.monitor);
        checked.err().unwrap_or(error.into())
    }
}
