//! Counting the positions that share a cell of a picture.

use pilebase::{Outcome, Value};

/// The positions in one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Bin {
    /// By [`Outcome`]: how many there are, and the sum of their numbers.
    counts: [u64; 3],
    sums: [u64; 3],
}

impl Bin {
    #[inline]
    pub fn add(&mut self, value: Value) {
        let at = value.outcome() as usize;
        self.counts[at] += 1;
        self.sums[at] = self.sums[at].saturating_add(number(value));
    }

    /// Adds positions whose values have no number.
    #[inline]
    pub fn add_many(&mut self, outcome: Outcome, positions: u64) {
        self.counts[outcome as usize] += positions;
    }

    /// The outcome that the cell shows: a loss if there is any, or else a draw if there is any.
    pub fn outcome(&self) -> Option<Outcome> {
        [Outcome::Lose, Outcome::Draw, Outcome::Win]
            .into_iter()
            .find(|&outcome| self.counts[outcome as usize] > 0)
    }

    pub fn positions(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Whether the positions differ in outcome.
    pub fn is_mixed(&self) -> bool {
        self.share().is_some()
    }

    /// The part of the positions that has the outcome shown, unless that is all of them.
    pub fn share(&self) -> Option<f64> {
        let shown = self.counts[self.outcome()? as usize];
        let all = self.positions();
        (shown < all).then(|| shown as f64 / all as f64)
    }

    /// The mean number of the positions that have the outcome shown.
    pub fn mean(&self) -> u64 {
        match self.outcome() {
            Some(outcome) => self.sums[outcome as usize] / self.counts[outcome as usize],
            None => 0,
        }
    }
}

/// The number that a value is drawn with: its own, or 0 if it has none.
#[inline]
pub(super) fn number(value: Value) -> u64 {
    value.number().unwrap_or(0)
}
