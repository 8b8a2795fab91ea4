//! Whether a formula that fits is worth believing.
//!
//! Some formula fits any short table. So we count bits: those that it takes to write the values
//! down, knowing only how often each occurs, against those of the formula and its exceptions.
//! Subtract-a-square to 24 has period 5, but its 24 bits do not pay for the formula.

use super::term::{Probe, Term, number_bits};

/// The most positions that a finding may list as exceptions.
pub(super) const MAX_EXCEPTIONS: usize = 8;
/// The values must hold this many times the formula's bits, and this many more.
const FACTOR: f64 = 2.0;
const MARGIN: f64 = 24.0;
/// The positions that bear out a constant without exceptions.
const POSITIONS_FOR_CONSTANT: f64 = 32.0;
/// What an exception costs besides its numbers.
const EXCEPTION_BITS: f64 = 2.0;
/// Values from here on are counted as one, which can only understate the evidence.
const DISTINCT: u32 = 1 << 12;

/// What was seen while checking a formula.
#[derive(Default)]
pub(super) struct GuessEvidence {
    /// How many positions have each value.
    counts: Vec<u64>,
    exceptions: Vec<Exception>,
}

/// A position where a formula is wrong, and its true value.
pub(super) struct Exception {
    pub position: Vec<i64>,
    pub value: u32,
}

impl GuessEvidence {
    /// Notes that so many more positions have a value.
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
        self.exceptions.push(Exception { position, value });
        self.exceptions.len() <= MAX_EXCEPTIONS
    }

    /// Tries a formula at one position, and says whether it still stands.
    #[inline]
    pub fn admits(&mut self, formula: &mut Probe, position: &[i64], value: u32) -> bool {
        match formula.at(position) {
            Some(given) if given == i64::from(value) => true,
            Some(_) => self.except(position.to_vec(), value),
            None => false,
        }
    }

    pub fn positions(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub fn exceptions(&self) -> &[Exception] {
        &self.exceptions
    }

    /// The bits that listing the exceptions takes.
    pub fn exception_bits(&self) -> f64 {
        self.exceptions.iter().map(Exception::bits).sum()
    }

    /// Whether this bears out a formula of so many bits, exceptions included.
    pub fn supports(&self, term: &Term, bits: f64) -> bool {
        // "None loses" predicts no variety, so its evidence is the sheer number of positions.
        if term.as_number().is_some() {
            let doubt = (1.0 + self.exceptions.len() as f64).powi(2);
            return self.positions() as f64 >= POSITIONS_FOR_CONSTANT * doubt;
        }
        self.outweighs(bits)
    }

    /// Whether the values hold far more than so many bits.
    pub fn outweighs(&self, bits: f64) -> bool {
        self.information() >= FACTOR * bits + MARGIN
    }

    /// The bits that it takes to write the values down, knowing how often each occurs.
    fn information(&self) -> f64 {
        let positions = self.positions() as f64;
        let counts = self.counts.iter().filter(|&&count| count > 0);
        counts
            .map(|&count| count as f64 * (positions / count as f64).log2())
            .sum()
    }
}

impl Exception {
    fn bits(&self) -> f64 {
        let place: f64 = self.position.iter().copied().map(number_bits).sum();
        EXCEPTION_BITS + place + number_bits(self.value.into())
    }
}
