//! Telling without a search that a level repeats no earlier position, if play adds or removes pieces.
//!
//! A position's *count* is how many of its bits are set among each of a few masks. Positions whose
//! counts differ are different.

use std::collections::HashSet;

use pilebase_rules::ir::Field;

use super::order::{hash, prefix};
use crate::packing::{Packed, Packing};

pub(super) struct Census<const W: usize> {
    masks: Vec<Packed<W>>,
    seen: HashSet<u64>,
}

impl<const W: usize> Census<W> {
    /// So many counts of a byte each fit in a word.
    const MASKS: usize = 8;

    /// A mask has one place of every cell of an array, so it counts one kind of piece.
    pub fn new(fields: &[Field], packing: &Packing) -> Census<W> {
        let mut masks = vec![[0; W]; Self::MASKS];
        let mut first_mask = 0;
        for field in fields {
            for axis in field.axes() {
                for (place, bit) in packing.field(axis).enumerate() {
                    masks[(first_mask + place) % Self::MASKS][bit / 64] |= 1 << (bit % 64);
                }
            }
            first_mask += packing.field(field.first).len();
        }
        masks.truncate(first_mask);
        let seen = HashSet::new();
        Census { masks, seen }
    }

    /// Whether none of the counts of a level is that of a position in an earlier one.
    pub fn are_all_new(&mut self, counts: Vec<u64>) -> bool {
        let is_new = counts.iter().all(|count| !self.seen.contains(count));
        self.seen.extend(counts);
        is_new
    }

    #[inline(always)]
    pub fn add_counts(&self, positions: &[Packed<W>], counts: &mut HashSet<u64>) {
        // Few counts occur, so this spares nearly every use of the set.
        let mut recent = [u64::MAX; 256];
        for position in positions {
            let count = self.count(position);
            if std::mem::replace(&mut recent[prefix(hash(&[count]), 8)], count) != count {
                counts.insert(count);
            }
        }
    }

    #[inline(always)]
    fn count(&self, position: &Packed<W>) -> u64 {
        let mut count = 0;
        for mask in &self.masks {
            count <<= 8;
            for (word, mask) in position.iter().zip(mask) {
                count += u64::from((word & mask).count_ones());
            }
        }
        count
    }
}
