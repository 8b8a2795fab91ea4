//! Bits end to end, the first in the lowest of the first word.

#[derive(Default)]
pub(super) struct Bits {
    full: Vec<u64>,
    /// The word that is being filled, and how many of its bits are.
    last: u64,
    used: u32,
}

impl Bits {
    pub fn zeros(count: usize) -> Bits {
        Bits {
            full: vec![0; count / 64],
            last: 0,
            used: (count % 64) as u32,
        }
    }

    #[inline(always)]
    pub fn set(&mut self, bit: usize) {
        *self.full.get_mut(bit / 64).unwrap_or(&mut self.last) |= 1 << (bit % 64);
    }

    /// Adds the lowest `count` bits of a word.
    #[inline(always)]
    pub fn push(&mut self, word: u64, count: u32) {
        let word = word & !u64::MAX.unbounded_shl(count);
        self.last |= word << self.used;
        self.used += count;
        if self.used >= 64 {
            self.full.push(self.last);
            self.used -= 64;
            self.last = word.unbounded_shr(count - self.used);
        }
    }

    pub fn append(&mut self, next: &Bits) {
        next.full.iter().for_each(|&word| self.push(word, 64));
        self.push(next.last, next.used);
    }

    /// The words, with the one that is being filled, and then how many bits that has.
    pub fn into_chunk(mut self) -> Vec<u64> {
        self.full.extend([self.last, self.used.into()]);
        self.full
    }

    pub fn append_chunk(&mut self, chunk: &[u64]) {
        if let [full @ .., last, used] = chunk {
            full.iter().for_each(|&word| self.push(word, 64));
            self.push(*last, *used as u32);
        }
    }

    /// Hands over the words that are full, and forgets them.
    pub fn drain<R>(&mut self, take: impl FnOnce(&[u64]) -> R) -> R {
        let result = take(&self.full);
        self.full.clear();
        result
    }

    /// The word that is being filled, unless it is empty.
    pub fn rest(&self) -> Option<u64> {
        (self.used > 0).then_some(self.last)
    }
}
