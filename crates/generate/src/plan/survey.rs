//! The moves of a few positions, from which an order is guessed.
//!
//! Nothing rests on the guess. The row engine takes it only once it is proved, and the general
//! engine sees for itself when a move leads to a position that is not solved.

use pilebase_rules::Game;
use pilebase_rules::interpreter::{Move, Target, Walker};

use crate::sample::spread;

/// The positions that are looked at, among at most so many cells.
const POSITIONS: usize = 48;
const CELLS: u64 = 1 << 12;
/// The hops that are kept of one position, and at least of each of its lines.
const HOPS: usize = 32;
const HOPS_OF_A_LINE: usize = 4;
/// The positions whose moves are also counted.
const COUNTED: usize = 6;
/// The most moves and loop steps for one line at one position.
pub(super) const MOST_MOVES: usize = 1 << 10;
const MOST_STEPS: u64 = 1 << 15;

/// From a position to a part of a target at which play goes on.
pub(super) struct Hop {
    pub from: Vec<i64>,
    pub to: Vec<i64>,
}

pub(super) struct Survey {
    pub hops: Vec<Hop>,
    /// Roughly the moves of a position, and at least 1.
    pub moves: u64,
}

impl Survey {
    pub fn new(game: &Game) -> Survey {
        let numbering = game.numbering();
        let lines = game.lines().len();
        let kept = (HOPS / lines.max(1)).max(HOPS_OF_A_LINE);
        let position_of = |cell| {
            let mut position = Vec::new();
            numbering.position(cell, &mut position).then_some(position)
        };
        let positions = spread(numbering.cells(), CELLS).filter_map(position_of);

        let mut scout = Scout::new(game);
        let (mut hops, mut moves) = (Vec::new(), 0);
        for (at, from) in positions.take(POSITIONS).enumerate() {
            let most = if at < COUNTED { MOST_MOVES } else { kept };
            scout.targets(&from, most, |number, to| {
                moves += usize::from(at < COUNTED);
                if number < kept {
                    let (from, to) = (from.clone(), to.to_vec());
                    hops.push(Hop { from, to });
                }
            });
        }
        hops.retain(|hop| !scout.is_over(&hop.to));
        let moves = 1 + (moves / COUNTED) as u64;
        Survey { hops, moves }
    }
}

/// Runs the rules for a short while. An error is the engine's to report.
pub(super) struct Scout<'g>(Walker<'g>);

impl<'g> Scout<'g> {
    pub fn new(game: &'g Game) -> Scout<'g> {
        Scout(Walker::new(game))
    }

    fn is_over(&mut self, position: &[i64]) -> bool {
        self.0.limit_work(MOST_STEPS);
        !matches!(self.0.ending(position), Ok(None))
    }

    /// Visits the parts in the table of the first `most` moves of each line, with its number.
    pub fn targets(&mut self, from: &[i64], most: usize, mut visit: impl FnMut(usize, &[i64])) {
        if self.is_over(from) {
            return;
        }
        for line in 0..self.0.game().lines().len() {
            self.0.keep_to_line(line);
            self.0.limit_work(MOST_STEPS);
            let mut number = 0;
            let _ = self.0.targets(from, |play: &Move, landed| {
                for (part, target) in play.parts().zip(landed) {
                    if let Target::Cell(_) = target {
                        visit(number, part);
                    }
                }
                number += 1;
                number < most
            });
        }
    }
}
