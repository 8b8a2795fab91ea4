//! Which cell of a sparse table holds a position, and whether any does.
//!
//! A representative's [number](Digits) is multiplied by an odd constant, which spreads numbers evenly
//! and loses nothing. That is its *key*. The cells are in the order of the keys, which the file holds
//! whole, in Elias-Fano form: the high bits pick a *bucket*, whose few keys are then compared.

mod digits;

use core::hint::black_box;

pub use digits::{Digit, Digits, MAX_PATTERNS};

use super::cells::{BAD_INDEX, LOAD_BYTES};
use crate::Error;
use crate::position::Classes;

/// The buckets for each entry of the directory.
pub const BUCKETS_IN_A_GROUP: u64 = 128;
/// The bits that one load is sure to hold, wherever they start.
pub const BITS_IN_A_LOAD: u32 = 56;
/// 2^128 divided by the golden ratio.
const GOLDEN: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c834;

/// Gives the eight bytes at an offset in the section of keys.
pub trait Load<E>: Fn(u64) -> Result<[u8; LOAD_BYTES], E> {}
impl<E, F: Fn(u64) -> Result<[u8; LOAD_BYTES], E>> Load<E> for F {}

/// How a sparse table's keys are made, and where the parts of their section are.
#[derive(Clone, Debug)]
pub struct Keys {
    /// How many keys there are.
    pub classes: u64,
    /// How many positions are in those classes.
    pub positions: u64,
    /// How a representative is numbered.
    pub digits: Digits,
    /// The odd constant.
    pub multiplier: u128,
    /// There are 2^`bucket_bits` buckets.
    pub bucket_bits: u32,
    /// The bits of a key below those of its bucket.
    pub low_bits: u32,
    /// The byte at which the buckets start: for each a 1 for each of its keys, and then a 0.
    pub buckets: u64,
    /// The byte at which the low bits start.
    pub lows: u64,
    /// The bytes of the section.
    pub length: u64,
}

impl Keys {
    /// For at least one class, and at most [`MAX_CELLS`](crate::position::MAX_CELLS).
    pub fn new(digits: Digits, classes: u64, positions: u64) -> Keys {
        let bucket_bits = classes.ilog2().min(digits.bits());
        let low_bits = digits.bits() - bucket_bits;
        let whole_words = |bits: u64| 8 * bits.div_ceil(64);
        let buckets = 8 * (1u64 << bucket_bits).div_ceil(BUCKETS_IN_A_GROUP);
        let lows = buckets + whole_words(classes + (1 << bucket_bits));
        Keys {
            classes,
            positions,
            multiplier: GOLDEN >> (u128::BITS - digits.bits()) | 1,
            digits,
            bucket_bits,
            low_bits,
            buckets,
            lows,
            length: lows + whole_words(classes * u64::from(low_bits)) + LOAD_BYTES as u64,
        }
    }

    /// The key of a representative's number.
    #[inline]
    pub fn key(&self, number: u128) -> u128 {
        number.wrapping_mul(self.multiplier) & (u128::MAX >> (u128::BITS - self.digits.bits()))
    }

    /// The cell of a position's class, or why it has none. `touch` is told early of a cell near it.
    #[inline]
    pub fn locate<E: From<Error>>(
        &self,
        classes: &Classes,
        position: &[i64],
        load: &impl Load<E>,
        touch: impl Fn(u64),
    ) -> Result<u64, E> {
        classes.coordinates().check(position)?;
        let source = classes.symmetries().to_least(position);
        let cell = match self
            .digits
            .number(|axis| position[usize::from(source[axis])])
        {
            Some(number) => self.find(self.key(number), load, touch)?,
            None => None,
        };
        cell.ok_or_else(|| Error::Unreachable.into())
    }

    #[inline]
    fn find<E: From<Error>>(
        &self,
        key: u128,
        load: &impl Load<E>,
        touch: impl Fn(u64),
    ) -> Result<Option<u64>, E> {
        let bucket = key.unbounded_shr(self.low_bits) as u64;
        let low = key ^ u128::from(bucket).unbounded_shl(self.low_bits);
        // One wait for memory serves for the cell, the low bits and the buckets, if all are asked for now.
        let near = self.cell_near(bucket, load);
        black_box(load(self.lows + near * u64::from(self.low_bits) / 8).ok());
        black_box(self.bucket_marks(near + bucket, load).ok());
        touch(near);
        let mut cell = self.first_of_bucket(bucket, load)?;
        while self.bucket_marks(cell + bucket, load)? & 1 == 1 {
            if cell >= self.classes {
                return Err(BAD_INDEX.into());
            }
            if self.low(cell, load)? == low {
                return Ok(Some(cell));
            }
            cell += 1;
        }
        Ok(None)
    }

    /// Keys are spread evenly, so the directory alone tells about where a bucket starts.
    #[inline]
    fn cell_near<E>(&self, bucket: u64, load: &impl Load<E>) -> u64 {
        let before_group = load(8 * (bucket / BUCKETS_IN_A_GROUP)).map_or(0, u64::from_le_bytes);
        let in_group = (bucket % BUCKETS_IN_A_GROUP * self.classes) >> self.bucket_bits;
        before_group.saturating_add(in_group).min(self.classes - 1)
    }

    /// How many keys are in the buckets before this one.
    #[inline]
    pub fn first_of_bucket<E: From<Error>>(
        &self,
        bucket: u64,
        load: &impl Load<E>,
    ) -> Result<u64, E> {
        let before_group = u64::from_le_bytes(load(8 * (bucket / BUCKETS_IN_A_GROUP))?);
        if before_group > self.classes {
            return Err(BAD_INDEX.into());
        }
        let mut to_pass = (bucket % BUCKETS_IN_A_GROUP) as u32;
        let mut bit = before_group + bucket - u64::from(to_pass);
        while to_pass > 0 {
            let ends = !self.bucket_marks(bit, load)? & ones(BITS_IN_A_LOAD);
            if ends.count_ones() >= to_pass {
                return Ok(bit + u64::from(length_with_ones(ends, to_pass)) - bucket);
            }
            to_pass -= ends.count_ones();
            bit += u64::from(BITS_IN_A_LOAD);
        }
        Ok(before_group)
    }

    /// At least [`BITS_IN_A_LOAD`] bits of the buckets, from this one on.
    #[inline]
    pub fn bucket_marks<E>(&self, bit: u64, load: &impl Load<E>) -> Result<u64, E> {
        Ok(u64::from_le_bytes(load(self.buckets + bit / 8)?) >> (bit % 8))
    }

    /// The low bits of a cell's key.
    #[inline]
    pub fn low<E>(&self, cell: u64, load: &impl Load<E>) -> Result<u128, E> {
        let mut low = 0;
        for done in (0..self.low_bits).step_by(BITS_IN_A_LOAD as usize) {
            let bit = cell * u64::from(self.low_bits) + u64::from(done);
            let loaded = u64::from_le_bytes(load(self.lows + bit / 8)?) >> (bit % 8);
            low |= u128::from(loaded & ones((self.low_bits - done).min(BITS_IN_A_LOAD))) << done;
        }
        Ok(low)
    }
}

#[inline]
fn ones(count: u32) -> u64 {
    !(u64::MAX << count)
}

/// The fewest low bits of a word that hold so many ones: for `0b1_0110` and 2, that is 3.
#[inline]
fn length_with_ones(mut word: u64, mut wanted: u32) -> u32 {
    let mut length = 1;
    for half in [32, 16, 8, 4, 2, 1] {
        let in_half = (word & ones(half)).count_ones();
        if in_half < wanted {
            wanted -= in_half;
            word >>= half;
            length += half;
        }
    }
    length
}
