//! Joins runs of bits, of any length, into batches of whole words.

use std::mem;

use crate::Error;
use crate::simd::Simd;
use crate::work::{Loader, Saver};

/// Few enough words to stay in the nearest cache until they are used.
pub(super) const SHORT_BATCH: usize = 1 << 11;
/// Enough words to be worth handing to another thread, or to the system.
pub(super) const LONG_BATCH: usize = 1 << 15;

/// What takes the batches.
pub(super) trait Consumer {
    /// The most words that the next batch should have.
    fn batch_length(&self) -> usize;
    /// Takes a batch, and gives back a vector to reuse, of any length and contents.
    fn push(&mut self, batch: Vec<u64>) -> Result<Vec<u64>, Error>;
}

/// The batch that is being filled.
pub(super) struct Packer {
    /// It grows on demand, so that a small table allocates little.
    words: Vec<u64>,
    /// The words that the batch has when it is full.
    full_length: usize,
    /// Every batch is a multiple of this many words.
    unit: usize,
    /// The bits in use. The rest of the word in which they end is zero.
    used: usize,
    simd: Simd,
}

impl Packer {
    pub fn new(consumer: &impl Consumer, unit: usize, simd: Simd) -> Packer {
        Packer {
            words: Vec::new(),
            full_length: full_length(consumer, unit),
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
        consumer: &mut impl Consumer,
    ) -> Result<(), Error> {
        let simd = self.simd;
        self.append(count as u64, consumer, |words, to, count| {
            simd.run(
                #[inline(always)]
                || copy_bits(words, to, source, from, count),
            );
            from += count;
        })
    }

    /// Appends `count` bits that are zero.
    pub fn zeros(&mut self, count: u64, consumer: &mut impl Consumer) -> Result<(), Error> {
        self.append(count, consumer, |words, to, count| {
            words[to.div_ceil(64)..(to + count).div_ceil(64)].fill(0);
        })
    }

    /// Appends `count` bits in pieces that fit the batch. `put` writes each piece, given the
    /// batch, the bit at which the piece starts, and its length.
    #[inline]
    fn append(
        &mut self,
        mut count: u64,
        consumer: &mut impl Consumer,
        mut put: impl FnMut(&mut [u64], usize, usize),
    ) -> Result<(), Error> {
        while count > 0 {
            let room = 64 * self.full_length - self.used;
            let piece = count.min(room as u64) as usize;
            self.grow_to(self.used + piece);
            put(&mut self.words, self.used, piece);
            self.used += piece;
            count -= piece as u64;
            if piece == room {
                self.start_next_batch(consumer)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn grow_to(&mut self, bits: usize) {
        let needed = bits.div_ceil(64);
        if self.words.len() < needed {
            let length = needed.next_power_of_two().min(self.full_length);
            self.words.resize(length, 0);
        }
    }

    fn start_next_batch(&mut self, consumer: &mut impl Consumer) -> Result<(), Error> {
        self.words = consumer.push(mem::take(&mut self.words))?;
        self.full_length = full_length(consumer, self.unit);
        self.words.truncate(self.full_length);
        self.used = 0;
        Ok(())
    }

    pub fn save(&self, saver: &mut Saver) -> Result<(), Error> {
        saver.list(&self.words[..self.used.div_ceil(64)])?;
        saver.number(self.used as u64)
    }

    pub fn load(&mut self, loader: &mut Loader, consumer: &mut impl Consumer) -> Result<(), Error> {
        let words = loader.list()?;
        self.copy(&words, 0, loader.number()? as usize, consumer)
    }

    /// Hands over what is left, filled with zeros to a multiple of the unit.
    pub fn finish(mut self, consumer: &mut impl Consumer) -> Result<(), Error> {
        let length = self.used.div_ceil(64);
        self.words.truncate(length);
        self.words.resize(length.next_multiple_of(self.unit), 0);
        consumer.push(self.words)?;
        Ok(())
    }
}

fn full_length(consumer: &impl Consumer, unit: usize) -> usize {
    consumer.batch_length() / unit * unit
}

/// Between 1 and 64 bits of `source`, from bit `from` on.
#[inline(always)]
fn bits_at(source: &[u64], from: usize, count: usize) -> u64 {
    let low = source[from / 64];
    let high = source.get(from / 64 + 1).copied().unwrap_or(0);
    let pair = (u128::from(high) << 64) | u128::from(low);
    (pair >> (from % 64)) as u64 & (u64::MAX >> (64 - count))
}

/// Copies `count` bits, at least one, to bit `to` on, and clears the rest of the last word.
#[inline(always)]
fn copy_bits(target: &mut [u64], mut to: usize, source: &[u64], mut from: usize, mut count: usize) {
    if !to.is_multiple_of(64) {
        let head = count.min(64 - to % 64);
        target[to / 64] |= bits_at(source, from, head) << (to % 64);
        to += head;
        from += head;
        count -= head;
    }
    let whole = count / 64;
    if whole > 0 {
        let target = &mut target[to / 64..][..whole];
        copy_words(target, &source[from / 64..], from % 64);
    }
    if !count.is_multiple_of(64) {
        target[to / 64 + whole] = bits_at(source, from + 64 * whole, count % 64);
    }
}

/// Fills `target` with the bits of `source` from bit `shift` on, which is in its first word.
#[inline(always)]
fn copy_words(target: &mut [u64], source: &[u64], shift: usize) {
    let length = target.len();
    if shift == 0 {
        target.copy_from_slice(&source[..length]);
        return;
    }
    let neighbours = source[..length].iter().zip(&source[1..=length]);
    for (word, (low, high)) in target.iter_mut().zip(neighbours) {
        *word = (low >> shift) | (high << (64 - shift));
    }
}
