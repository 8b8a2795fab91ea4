//! Which lines of the rules may have an effect.

use pilebase::position::{Numbering, Positions};
use pilebase_logic::{Analysis, Goal, Premise};
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Target, Walker};
use pilebase_rules::ir::{End, Rule};

use crate::RulesError;
use crate::plan::study::Study;
use crate::sample::Trial;

/// The most positions, and loop steps, spent looking for a use of each line.
const SEARCH: u64 = 1 << 17;
/// The most positions where those must be found first.
const CLASSES_SEARCH: u64 = 1 << 10;

/// For each line, whether it may be used. One that is not marked is certain not to be.
pub(super) struct Usage<'g> {
    game: &'g Game,
    ends: Vec<bool>,
    moves: Vec<bool>,
}

impl<'g> Usage<'g> {
    pub fn of(game: &'g Game) -> Usage<'g> {
        let mut usage = Usage {
            game,
            ends: vec![false; game.program().ends.len()],
            moves: vec![false; move_lines(game).len()],
        };
        // An error in the rules is the engine's to report.
        let is_settled = match game.numbering() {
            Numbering::Grid(_) | Numbering::Ranks(_) => {
                game.numbering().cells() <= SEARCH && usage.search().is_ok()
            }
            Numbering::Classes(_) => usage.search_classes() == Ok(true),
        };
        if !is_settled {
            usage.concede();
        }
        usage
    }

    pub fn unused_ends(&self) -> impl Iterator<Item = &End> {
        unmarked(&self.game.program().ends, &self.ends)
    }

    pub fn unused_moves(&self) -> impl Iterator<Item = &Rule> {
        unmarked(move_lines(self.game), &self.moves)
    }

    /// Marks the lines that some position uses. It fails if the rules do, or the steps run out.
    fn search(&mut self) -> Result<(), RulesError> {
        let numbering = self.game.numbering();
        let mut walker = Walker::new(self.game);
        walker.limit_work(SEARCH);
        let mut second = Walker::new(self.game);
        let mut position = Vec::new();
        // The largest positions are the likeliest to have every kind of move.
        for cell in (0..numbering.cells()).rev() {
            if self.ends.iter().chain(&self.moves).all(|&used| used) {
                break;
            }
            if numbering.position(cell, &mut position) {
                self.mark(&position, &mut walker, &mut second)?;
            }
        }
        Ok(())
    }

    /// The same for a table of classes, and whether every position was tried.
    fn search_classes(&mut self) -> Result<bool, RulesError> {
        let trial = Trial::of(self.game, CLASSES_SEARCH);
        let mut walker = Walker::new(self.game);
        walker.limit_work(SEARCH);
        let mut second = Walker::new(self.game);
        for position in trial.positions.iter().filter(|_| trial.is_whole) {
            self.mark(position, &mut walker, &mut second)?;
        }
        Ok(trial.is_whole)
    }

    /// Marks the lines that one position uses. `second` looks at targets while `walker` is busy.
    fn mark(
        &mut self,
        position: &[i64],
        walker: &mut Walker,
        second: &mut Walker,
    ) -> Result<(), RulesError> {
        if let Some(line) = walker.end_line(position)? {
            self.ends[line] = true;
            return Ok(());
        }
        walker.targets(position, |play, targets| {
            self.moves[play.line] = true;
            for (part, target) in play.parts().zip(targets) {
                if let Target::Ended(_) = target
                    && let Ok(Some(line)) = second.end_line(part)
                {
                    self.ends[line] = true;
                }
            }
            true
        })
    }

    /// Marks every line that cannot be proved useless.
    fn concede(&mut self) {
        match self.game.numbering() {
            Numbering::Grid(grid) if !self.game.program().has_arrays() => {
                let analysis = Study::new(self.game, grid, Premise::Always).analysis;
                self.concede_moves(&analysis);
                self.concede_ends(&analysis);
            }
            Numbering::Grid(_) | Numbering::Ranks(_) | Numbering::Classes(_) => {
                self.ends.fill(true);
                self.moves.fill(true);
            }
        }
    }

    fn concede_moves(&mut self, analysis: &Analysis) {
        for (used, reading) in self.moves.iter_mut().zip(&analysis.moves) {
            let is_never_legal = reading.safe().is_some_and(<[_]>::is_empty);
            *used |= !is_never_legal;
        }
    }

    /// An end line can decide a position in the table, or the target of a move past its edge.
    fn concede_ends(&mut self, analysis: &Analysis) {
        for reading in analysis.moves.iter().chain([&analysis.ends]) {
            let Ok(cases) = &reading.cases else {
                self.ends.fill(true);
                return;
            };
            // Of a sum that may leave the table, the cases follow only the first part.
            let is_partial = self.game.has_sums() && reading.doubt.is_some();
            for case in cases {
                match case.goal {
                    Goal::Ended { .. } if is_partial => self.ends.fill(true),
                    Goal::Ended { line, .. } => self.ends[line] = true,
                    Goal::Parts(_) => {}
                }
            }
        }
    }
}

/// The lines that give the moves between the table's positions.
fn move_lines(game: &Game) -> &[Rule] {
    match game.positions() {
        Positions::Coordinates(_) => &game.program().moves,
        Positions::Bags(_) => &game.program().plays,
    }
}

fn unmarked<'a, T>(lines: &'a [T], marks: &[bool]) -> impl Iterator<Item = &'a T> {
    let marked = lines.iter().zip(marks);
    marked.filter(|&(_, &used)| !used).map(|(line, _)| line)
}
