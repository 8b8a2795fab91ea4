//! The rare/common (sparse space) method.
//!
//! A mask sorts heaps into two classes by the parity of the bits that it selects from their
//! value. In many games some mask makes one class rare. The XOR of two values of one class has
//! even parity, so a split with an odd value has a rare part. Once the few splits with a rare part
//! are listed, an odd value that is not among them is known to be absent, with no search.
//!
//! With mask `0b110`, say, 2, 3, 4 and 5 are common and 0, 1, 6 and 7 are rare; and 2 ^ 5 = 7.
//!
//! Some games are sparse only if the lowest bit of the heap's index counts as one more bit of its
//! value. The indices of two parts have a known sum, so the argument stays the same.
//!
//! Any mask gives right values. The choice only decides how long they take.

use std::ops::RangeInclusive;

use super::lane::Lane;
use crate::plan::heaps::Heaps;

/// A mask is used if at most one heap in this many is rare.
const RARITY: usize = 6;

/// A mask, and the heaps that it makes rare.
pub(super) struct Sparse<T> {
    /// Selects from a value shifted left by one, with the lowest bit of an index below it.
    mask: usize,
    /// The parity of the rare class.
    rare_is_odd: bool,
    /// The index and value of every rare heap so far, in order.
    rare: Vec<(usize, T)>,
}

impl<T: Lane> Sparse<T> {
    /// The mask that leaves the fewest of `values` rare, if they are few enough. All are below
    /// `bound`, a power of two.
    pub fn choose(heaps: &Heaps, values: &[u32], bound: usize) -> Option<Sparse<T>> {
        // Index i splits into indices that sum to i - take - low. A common value must be odd at
        // that sum.
        let changes_parity = |take: usize| (take ^ heaps.low) & 1 == 1;
        let first = changes_parity(heaps.splits.first()?.take);
        let uniform = heaps
            .splits
            .iter()
            .all(|split| changes_parity(split.take) == first);
        let rare_is_odd = |mask: usize| mask & 1 == 1 && first;

        let mut excess = vec![0_i64; 2 * bound];
        for (index, &value) in values.iter().enumerate() {
            excess[key(index, value as usize)] += 1;
        }
        walsh_hadamard(&mut excess);
        let count = |mask: usize| {
            let even = (values.len() as i64 + excess[mask]) as usize / 2;
            if rare_is_odd(mask) {
                values.len() - even
            } else {
                even
            }
        };
        // The index's bit can take part only if all splits treat it alike.
        let masks = (2..2 * bound).filter(|mask| uniform || mask & 1 == 0);
        let mask = masks.min_by_key(|&mask| count(mask))?;
        if count(mask) > values.len() / RARITY {
            return None;
        }
        let mut sparse = Sparse {
            mask,
            rare_is_odd: rare_is_odd(mask),
            rare: Vec::new(),
        };
        for (index, &value) in values.iter().enumerate() {
            sparse.push(index, T::narrow(value as usize));
        }
        Some(sparse)
    }

    /// Takes note of the next heap.
    #[inline(always)]
    pub fn push(&mut self, index: usize, value: T) {
        if self.is_odd(index, value.widen()) == self.rare_is_odd {
            self.rare.push((index, value));
        }
    }

    /// Whether two parts whose indices add up to `sum` can have this XOR only if one of them is
    /// rare.
    #[inline(always)]
    pub fn is_odd(&self, sum: usize, value: usize) -> bool {
        (key(sum, value) & self.mask).count_ones() & 1 == 1
    }

    /// The rare heaps with these indices.
    #[inline(always)]
    pub fn rare(&self, indices: RangeInclusive<usize>) -> &[(usize, T)] {
        // Nearly always the rare heaps are all to one side, which saves the binary search.
        let below = |limit: usize| match self.rare[..] {
            [(first, _), ..] if first >= limit => 0,
            [.., (last, _)] if last < limit => self.rare.len(),
            _ => self.rare.partition_point(|&(index, _)| index < limit),
        };
        &self.rare[below(*indices.start())..below(indices.end() + 1)]
    }
}

#[inline(always)]
fn key(index: usize, value: usize) -> usize {
    value << 1 | index & 1
}

/// Turns a count for each key into, for each mask, the keys of even parity less those of odd
/// parity.
fn walsh_hadamard(counts: &mut [i64]) {
    for half in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for block in counts.chunks_exact_mut(2 * half) {
            let (clear, set) = block.split_at_mut(half);
            for (clear, set) in clear.iter_mut().zip(set) {
                (*clear, *set) = (*clear + *set, *clear - *set);
            }
        }
    }
}
