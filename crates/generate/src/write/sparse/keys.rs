//! The keys of packed positions.

use pilebase::format::keys::{Digit, Keys, MAX_PATTERNS};

use super::digits::{GROUPS_IN_A_SUM, Lanes, pattern_count, pattern_sums};
use crate::packing::{Packed, Packing, WeightedSum};

/// Small digits share a table of up to so many patterns.
const JOINED_PATTERNS: usize = 1 << 8;

/// Gives the keys of packed positions, as a lookup does of coordinates. A key is a sum of a share for
/// each digit, whose weight has been multiplied by the odd constant.
pub(super) struct KeyMaker {
    packing: Packing,
    /// The axes that have too many patterns for a table, and their weights.
    wide: Vec<(usize, u128)>,
    sums: Vec<WeightedSum<Lanes>>,
    /// For each group of axes, what each pattern adds.
    shares: Vec<Vec<u128>>,
    /// The bits of a key.
    mask: u128,
}

impl KeyMaker {
    pub fn new(keys: &Keys, packing: &Packing) -> KeyMaker {
        let (mut wide, mut groups) = (Vec::new(), Vec::<Group>::new());
        let mut weight = keys.multiplier;
        for (digit, radix) in keys.digits.iter().rev() {
            let group = Group::of_digit(digit, weight, packing);
            match (group, groups.last_mut()) {
                (None, _) => wide.push((usize::from(digit.axes[0]), weight)),
                (Some(own), Some(last))
                    if own.shares.len() * last.shares.len() <= JOINED_PATTERNS =>
                {
                    last.join(&own)
                }
                (Some(own), _) => groups.push(own),
            }
            weight = weight.wrapping_mul(radix);
        }
        let axes: Vec<&[u8]> = groups.iter().map(|group| &group.axes[..]).collect();
        KeyMaker {
            packing: packing.clone(),
            wide,
            sums: pattern_sums(&axes, packing),
            shares: groups.into_iter().map(|group| group.shares).collect(),
            mask: u128::MAX >> (u128::BITS - keys.digits.bits()),
        }
    }

    /// Replaces `keys` by those of some positions.
    pub fn keys<const W: usize>(&self, positions: &[Packed<W>], keys: &mut Vec<u128>) {
        keys.clear();
        keys.resize(positions.len(), 0);
        for &(axis, weight) in &self.wide {
            for (key, &position) in keys.iter_mut().zip(positions) {
                let share = weight.wrapping_mul(self.packing.offset(position, axis).into());
                *key = key.wrapping_add(share);
            }
        }
        let mut patterns = Vec::new();
        for (group, shares) in self.shares.iter().enumerate() {
            if group % GROUPS_IN_A_SUM == 0 {
                let sum = &self.sums[group / GROUPS_IN_A_SUM];
                patterns.clear();
                patterns.extend(positions.iter().map(|&position| sum.of(position)));
            }
            for (key, own) in keys.iter_mut().zip(&patterns) {
                *key = key.wrapping_add(shares[own.pattern(group)]);
            }
        }
        keys.iter_mut().for_each(|key| *key &= self.mask);
    }
}

/// Some axes, and what each of their patterns adds to a key.
struct Group {
    axes: Vec<u8>,
    shares: Vec<u128>,
}

impl Group {
    fn of_digit(digit: &Digit, weight: u128, packing: &Packing) -> Option<Group> {
        let patterns =
            Some(pattern_count(&digit.axes, packing)).filter(|&own| own <= MAX_PATTERNS)?;
        let value = |pattern: u128| match digit.listed.binary_search(&(pattern as u16)) {
            Ok(place) => place as u128,
            Err(_) => pattern,
        };
        Some(Group {
            axes: digit.axes.clone(),
            shares: (0..patterns)
                .map(|pattern| weight.wrapping_mul(value(pattern)))
                .collect(),
        })
    }

    fn join(&mut self, other: &Group) {
        let with_each = |own: &u128| {
            other
                .shares
                .iter()
                .map(|share| own.wrapping_add(*share))
                .collect::<Vec<_>>()
        };
        self.shares = self.shares.iter().flat_map(with_each).collect();
        self.axes.extend(&other.axes);
    }
}
