//! Joins runs of bits, of any length, into batches of whole words.

use crate::Error;
use crate::simd::Simd;

/// The words in a full batch: few enough to stay in the nearest cache until they are used, or
/// enough to be worth handing to another thread.
pub(super) const NEAR_BATCH: usize = 1 << 11;
pub(super) const FAR_BATCH: usize = 1 << 15;

/// Takes a full batch, and gives back a vector to fill next. A longer one makes the batches longer.
pub(super) trait Flush: Send + FnMut(Vec<u64>) -> Result<Vec<u64>, Error> {}
impl<F: Send + FnMut(Vec<u64>) -> Result<Vec<u64>, Error>> Flush for F {}

pub(super) struct Packer {
    words: Vec<u64>,
    /// A full batch, in words.
    capacity: usize,
    unit: usize,
    /// The bits in use. The rest of the word in which they end is zero.
    used: usize,
    simd: Simd,
}

impl Packer {
    /// Full batches are about `batch` words, and a multiple of `unit`.
    pub fn new(batch: usize, unit: usize, simd: Simd) -> Packer {
        Packer {
            words: Vec::new(),
            capacity: batch / unit * unit,
            unit,
            used: 0,
            simd,
        }
    }

    /// Appends `count` bits of `source`, from bit `from` on.
    pub fn copy(
        &mut self,
        source: &[u64],
        mut from: usize,
        count: usize,
        flush: &mut impl Flush,
    ) -> Result<(), Error> {
        let simd = self.simd;
        self.fill(count as u64, flush, |words, used, count| {
            simd.run(
                #[inline(always)]
                || copy_bits(words, used, source, from, count),
            );
            from += count;
        })
    }

    pub fn zeros(&mut self, count: u64, flush: &mut impl Flush) -> Result<(), Error> {
        self.fill(count, flush, |words, used, count| {
            words[used.div_ceil(64)..(used + count).div_ceil(64)].fill(0)
        })
    }

    #[inline]
    fn fill(
        &mut self,
        mut count: u64,
        flush: &mut impl Flush,
        mut put: impl FnMut(&mut [u64], usize, usize),
    ) -> Result<(), Error> {
        while count > 0 {
            let piece = count.min((64 * self.capacity - self.used) as u64) as usize;
            let needed = (self.used + piece).div_ceil(64);
            if self.words.len() < needed {
                self.words
                    .resize(needed.next_power_of_two().min(self.capacity), 0);
            }
            put(&mut self.words, self.used, piece);
            self.used += piece;
            count -= piece as u64;
            if self.used == 64 * self.capacity {
                self.words = flush(std::mem::take(&mut self.words))?;
                self.capacity = self.capacity.max(self.words.len() / self.unit * self.unit);
                self.words.truncate(self.capacity);
                self.used = 0;
            }
        }
        Ok(())
    }

    /// Hands over what is left, filled with zeros to a multiple of the unit.
    pub fn finish(&mut self, flush: &mut impl Flush) -> Result<(), Error> {
        self.words.truncate(self.used.div_ceil(64));
        self.words
            .resize(self.words.len().next_multiple_of(self.unit), 0);
        flush(std::mem::take(&mut self.words)).map(drop)
    }
}

/// Up to 64 bits of `source` from bit `from` on.
#[inline(always)]
fn bits_at(source: &[u64], from: usize, count: usize) -> u64 {
    let pair = u128::from(source[from / 64])
        | u128::from(source.get(from / 64 + 1).copied().unwrap_or(0)) << 64;
    (pair >> (from % 64)) as u64 & (u64::MAX >> (64 - count))
}

/// Copies `count` bits, at least one, to bit `to` on, and clears the rest of the last word.
#[inline(always)]
fn copy_bits(target: &mut [u64], mut to: usize, source: &[u64], mut from: usize, mut count: usize) {
    if !to.is_multiple_of(64) {
        let head = count.min(64 - to % 64);
        target[to / 64] |= bits_at(source, from, head) << (to % 64);
        (to, from, count) = (to + head, from + head, count - head);
    }
    let (whole, shift) = (count / 64, from % 64);
    if whole > 0 {
        let (target, source) = (&mut target[to / 64..][..whole], &source[from / 64..]);
        if shift == 0 {
            target.copy_from_slice(&source[..whole]);
        } else {
            for ((word, low), high) in target
                .iter_mut()
                .zip(&source[..whole])
                .zip(&source[1..=whole])
            {
                *word = low >> shift | high << (64 - shift);
            }
        }
    }
    if !count.is_multiple_of(64) {
        target[to / 64 + whole] = bits_at(source, from + 64 * whole, count % 64);
    }
}
