//! Whether a formula that fits is worth believing.
//!
//! Some formula fits any short table. So we count bits: those that it takes to write the values
//! down, knowing only how often each occurs, against those of the formula and its exceptions.
//! Subtract-a-square to 24 has period 5, but its 24 bits do not pay for the formula.

use super::term::{Term, number_bits};

/// The most positions that a finding may list as exceptions.
pub(super) const MAX_EXCEPTIONS: usize = 8;
/// The values must hold this many times the formula's bits, and this many more.
const FACTOR: f64 = 2.0;
const MARGIN: f64 = 24.0;
/// Values from here on are counted as one, which can only understate the evidence.
const DISTINCT: u32 = 1 << 12;

/// What was seen while checking a formula.
#[derive(Default)]
pub(super) struct Evidence {
    /// How many positions have each value.
    counts: Vec<u64>,
    /// The positions where the formula is wrong, with their true values.
    pub exceptions: Vec<(Vec<i64>, u32)>,
}

impl Evidence {
    #[inline]
    pub fn count(&mut self, value: u32, positions: u64) {
        let at = value.min(DISTINCT) as usize;
        if at >= self.counts.len() {
            self.counts.resize(at + 1, 0);
        }
        self.counts[at] += positions;
    }

    /// Notes an exception, and says whether they are still few.
    pub fn except(&mut self, position: Vec<i64>, value: u32) -> bool {
        self.exceptions.push((position, value));
        self.exceptions.len() <= MAX_EXCEPTIONS
    }

    /// Tries a formula at one position, and says whether it still stands.
    #[inline]
    pub fn admits(&mut self, term: &Term, position: &[i64], value: u32) -> bool {
        term.at(position)
            .is_some_and(|given| given == i64::from(value) || self.except(position.to_vec(), value))
    }

    pub fn positions(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The bits that listing the exceptions takes.
    pub fn exception_bits(&self) -> f64 {
        let place = |position: &[i64]| position.iter().copied().map(number_bits).sum::<f64>();
        self.exceptions
            .iter()
            .map(|(position, value)| 2.0 + place(position) + number_bits((*value).into()))
            .sum()
    }

    /// Whether this bears out a formula of so many bits, exceptions included.
    pub fn supports(&self, term: &Term, bits: f64) -> bool {
        let positions = self.positions() as f64;
        // "None loses" predicts no variety, so its evidence is the sheer number of positions.
        if matches!(term, Term::Number(_)) {
            return positions >= 32.0 * (1.0 + self.exceptions.len() as f64).powi(2);
        }
        let counts = self
            .counts
            .iter()
            .filter(|&&count| count > 0)
            .map(|&count| count as f64);
        counts
            .map(|count| count * (positions / count).log2())
            .sum::<f64>()
            >= FACTOR * bits + MARGIN
    }
}
