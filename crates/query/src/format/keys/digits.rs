//! From a position to its number.

use alloc::vec;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

use crate::position::{Axis, greatest_number};

/// The most patterns that the axes of a digit with a list may have.
pub const MAX_PATTERNS: u128 = 1 << 13;

/// Some axes that make one digit of a position's number.
///
/// Their coordinates, less the low ends, are the digits of a *pattern*. A column of five cells has
/// 243 patterns, of which 63 occur if pieces fall, so a list of those saves two bits.
// The fields and their order are part of the file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digit {
    /// The most significant first.
    pub axes: Vec<u8>,
    /// The patterns that occur, ascending; the digit is a place among them. If this is empty, there
    /// is one axis, and the digit is its pattern.
    pub listed: Vec<u16>,
}

/// The digits of a table, ready for lookups.
#[derive(Clone, Debug)]
pub struct Digits {
    digits: Vec<Digit>,
    readers: Vec<Reader>,
    bits: u32,
}

/// How one digit is read from coordinates.
#[derive(Clone, Debug)]
struct Reader {
    /// Its pattern is the constant, and the coordinate of each of these axes times its weight.
    terms: Vec<(usize, u64)>,
    constant: u64,
    /// For each pattern of a digit with a list, its place there, or else [`UNLISTED`].
    places: Vec<u16>,
    radix: u128,
}

const UNLISTED: u16 = u16::MAX;

impl Digits {
    /// `None` unless each axis is in one digit, and the lists are sound.
    pub fn new(digits: Vec<Digit>, axes: &[Axis]) -> Option<Digits> {
        let mut used: Vec<u8> = digits.iter().flat_map(|own| own.axes.clone()).collect();
        used.sort_unstable();
        if !used.into_iter().eq(0..axes.len() as u8) {
            return None;
        }
        let readers = digits.iter().map(|digit| Reader::new(digit, axes));
        let readers: Vec<Reader> = readers.collect::<Option<_>>()?;
        let greatest = greatest_number(readers.iter().map(|own| own.radix))?;
        Some(Digits {
            digits,
            readers,
            bits: greatest.max(1).ilog2() + 1,
        })
    }

    /// Each digit and its radix, the most significant first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Digit, u128)> {
        self.digits
            .iter()
            .zip(self.readers.iter().map(|own| own.radix))
    }

    /// The bits of the greatest number.
    pub fn bits(&self) -> u32 {
        self.bits
    }

    /// The number of the position that has each `coordinate`, within its axis, unless it has a pattern
    /// that is not listed.
    #[inline]
    pub fn number(&self, coordinate: impl Fn(usize) -> i64) -> Option<u128> {
        let mut number = 0u128;
        for reader in &self.readers {
            let term =
                |&(axis, weight): &(usize, u64)| weight.wrapping_mul(coordinate(axis) as u64);
            let mut value = reader
                .terms
                .iter()
                .map(term)
                .fold(reader.constant, u64::wrapping_add);
            if !reader.places.is_empty() {
                let place = reader.places[value as usize];
                value = (place != UNLISTED).then_some(place.into())?;
            }
            number = number * reader.radix + u128::from(value);
        }
        Some(number)
    }
}

impl Reader {
    fn new(digit: &Digit, axes: &[Axis]) -> Option<Reader> {
        let (radix, places) = digit.invert(axes)?;
        let (mut terms, mut constant, mut weight) = (Vec::new(), 0u64, 1u64);
        for at in digit.axes.iter().rev().map(|&at| usize::from(at)) {
            terms.push((at, weight));
            constant = constant.wrapping_sub(weight.wrapping_mul(axes[at].low() as u64));
            weight = weight.wrapping_mul(axes[at].size());
        }
        Some(Reader {
            terms,
            constant,
            places,
            radix,
        })
    }
}

impl Digit {
    /// Its radix, and the place of each pattern.
    fn invert(&self, axes: &[Axis]) -> Option<(u128, Vec<u16>)> {
        let sizes = self
            .axes
            .iter()
            .map(|&at| axes[usize::from(at)].wide_size());
        let patterns = greatest_number(sizes)?.checked_add(1)?;
        if self.listed.is_empty() {
            return (self.axes.len() == 1).then_some((patterns, Vec::new()));
        }
        let is_ascending = self.listed.is_sorted_by(|a, b| a < b);
        if self.axes.is_empty() || patterns > MAX_PATTERNS || !is_ascending {
            return None;
        }
        let mut places = vec![UNLISTED; patterns as usize];
        for (place, &pattern) in self.listed.iter().enumerate() {
            *places.get_mut(usize::from(pattern))? = place as u16;
        }
        Some((self.listed.len() as u128, places))
    }
}
