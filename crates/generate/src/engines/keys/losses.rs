//! From keys of wins and losses to a bit for each cell, a word at a time.

use super::{Keys, Width};

impl Keys {
    /// Whether any outcome is a draw, whose key alone has its high bit without its low one.
    pub(super) fn has_draw(&self) -> bool {
        let draws = self.words.iter().map(|word| word & !(word << 1));
        draws.fold(0, |all, own| all | own) & 0xaaaa_aaaa_aaaa_aaaa != 0
    }

    /// Turns the first words into a bit for each index, set if it is lost, and gives them.
    pub(super) fn as_losses(&mut self) -> &[u64] {
        match self.cipher.width {
            Width::Two => compress::<2>(&mut self.words, of_pairs),
            Width::Eight | Width::Sixteen | Width::ThirtyTwo => {
                compress::<8>(&mut self.words, of_bytes)
            }
        }
    }
}

/// Joins the bits that `of_word` makes of each `N` words.
#[inline(always)]
fn compress<const N: usize>(words: &mut [u64], of_word: impl Fn(u64) -> u64) -> &[u64] {
    let length = words.len().div_ceil(N);
    for at in 0..length {
        // The key of a loss alone has its low bit without its high one.
        let group = words[N * at..]
            .iter()
            .take(N)
            .map(|&word| u64::from_le(word));
        let parts = group.map(|word| of_word(word & !(word >> 1)));
        words[at] = parts
            .enumerate()
            .fold(0, |all, (place, own)| all | own << (place * 64 / N));
    }
    &words[..length]
}

/// Every other bit, closed up by joining ever longer neighbours.
#[inline(always)]
fn of_pairs(word: u64) -> u64 {
    let keep = |length: u32| u64::MAX / ((1 << length) + 1);
    let lengths = [1, 2, 4, 8, 16].into_iter();
    lengths.fold(word & keep(1), |bits, length| {
        (bits | bits >> length) & keep(2 * length)
    })
}

/// The lowest bit of each byte. One product moves them all into the top byte.
#[inline(always)]
fn of_bytes(word: u64) -> u64 {
    (word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// The 64 bits from one on, which may lie before the first or after the last.
#[inline(always)]
pub(super) fn word_at(bits: &[u64], first: i64) -> u64 {
    let word = |at: i64| {
        usize::try_from(at)
            .ok()
            .and_then(|at| bits.get(at))
            .map_or(0, |&word| u128::from(word))
    };
    ((word((first >> 6) + 1) << 64 | word(first >> 6)) >> (first & 63)) as u64
}
