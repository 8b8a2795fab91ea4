//! Kernels on rows of bits. They are plain loops that the compiler turns into vector code.
//!
//! Work goes in blocks of 512 bits. A kernel may touch the whole of a block that its range
//! ends in, so slices carry [`MARGIN`] spare words, but it changes no bit outside the range.

use std::num::NonZero;
use std::ops::Range;

pub(super) use crate::plan::rows::MARGIN;

pub(super) const BLOCK: usize = 512;

const EVEN: u64 = 0x5555_5555_5555_5555;

#[inline(always)]
pub(super) fn get(words: &[u64], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 == 1
}

#[inline(always)]
pub(super) fn set(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

#[inline(always)]
pub(super) fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The least range that holds both.
#[inline(always)]
pub(super) fn hull(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (_, true) => a,
        (true, false) => b,
        (false, false) => a.start.min(b.start)..a.end.max(b.end),
    }
}

/// The words that hold some bits.
#[inline(always)]
pub(super) fn words_of(bits: &Range<usize>) -> Range<usize> {
    bits.start / 64..bits.end.div_ceil(64)
}

/// The numbers of the bits that are set in a word, from the lowest.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(lowest as usize)
    })
}

/// What the regular moves found, in words that start at cell `base`.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub won: &'a [u64],
    /// The cells that have a regular move; kept in misère play only.
    pub moved: &'a [u64],
    pub base: usize,
}

impl Known<'_> {
    #[inline(always)]
    pub fn is_won(&self, x: usize) -> bool {
        get(self.won, x - self.base)
    }

    #[inline(always)]
    pub fn has_moved(&self, x: usize) -> bool {
        get(self.moved, x - self.base)
    }

    /// Whether both sets have a bit for each of these cells, at its place in a word of the row.
    #[inline(always)]
    pub fn covers(&self, cells: &Range<usize>) -> bool {
        let end = self.base + 64 * self.won.len().min(self.moved.len());
        self.base.is_multiple_of(64) && self.base <= cells.start && cells.end <= end
    }
}

/// The bits of word number `word` that lie in `range`.
#[inline(always)]
pub(super) fn mask(word: usize, range: &Range<usize>) -> u64 {
    let from = |bit: usize| {
        let skip = bit.saturating_sub(64 * word);
        if skip < 64 { u64::MAX << skip } else { 0 }
    };
    from(range.start) & !from(range.end)
}

/// 64 bits from bit `shift` of `low` on.
#[inline(always)]
pub(super) fn funnel(low: u64, high: u64, shift: usize) -> u64 {
    low >> shift | (high << 1) << (63 - shift)
}

#[inline(always)]
pub(super) fn fill(words: &mut [u64], range: Range<usize>) {
    if !range.is_empty() {
        let (first, last) = (range.start / 64, (range.end - 1) / 64);
        words[first] |= mask(first, &range);
        words[last] |= mask(last, &range);
        if last > first + 1 {
            words[first + 1..last].fill(u64::MAX);
        }
    }
}

/// For each x in `range`, which is not empty, ORs bit `x + delta` of `source` into bit x of
/// `target`.
#[inline(always)]
pub(super) fn or_shifted(target: &mut [u64], range: Range<usize>, source: &[u64], delta: isize) {
    // The first word of the first block, and the words from there to the last block.
    let first = range.start / BLOCK * 8;
    let last = (range.end - 1) / BLOCK * 8;
    let count = last - first;

    let from = (64 * first).wrapping_add_signed(delta);
    let shift = from % 64;
    let source = &source[from / 64..][..count + 9];
    let target = &mut target[first..last + 8];

    // Only the blocks at the two ends need masks.
    or_block(
        target,
        source,
        shift,
        range.start - 64 * first..range.end - 64 * first,
    );
    if count > 0 {
        or_block(
            &mut target[count..],
            &source[count..],
            shift,
            0..range.end - 64 * last,
        );
        let (lows, highs) = (&source[8..count], &source[9..=count]);
        for ((own, &low), &high) in target[8..count].iter_mut().zip(lows).zip(highs) {
            *own |= funnel(low, high, shift);
        }
    }
}

/// As [`or_shifted`] for the first `cells` bits, but it may also change the rest of their last
/// block.
#[inline(always)]
pub(super) fn or_shifted_blocks(target: &mut [u64], cells: usize, source: &[u64], from: usize) {
    let count = cells.div_ceil(BLOCK);
    let source = &source[from / 64..][..=8 * count];
    let (lows, highs) = (source.as_chunks::<8>().0, source[1..].as_chunks::<8>().0);
    for ((own, low), high) in target.as_chunks_mut::<8>().0[..count]
        .iter_mut()
        .zip(lows)
        .zip(highs)
    {
        *own = or_funnel(*own, *low, *high, from % 64);
        // Keeps the compiler from vectorising across blocks, with gathers, in place of within them.
        std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
    }
}

#[inline(always)]
fn or_funnel(mut own: [u64; 8], low: [u64; 8], high: [u64; 8], shift: usize) -> [u64; 8] {
    for at in 0..8 {
        own[at] |= funnel(low[at], high[at], shift);
    }
    own
}

#[inline(always)]
fn or_block(target: &mut [u64], source: &[u64], shift: usize, range: Range<usize>) {
    let source = &source[..9];
    let from_start = &FROM_BIT[range.start];
    let from_end = &FROM_BIT[range.end.min(BLOCK)];
    let mut block = [0; 8];
    for at in 0..8 {
        block[at] = funnel(source[at], source[at + 1], shift) & from_start[at] & !from_end[at];
    }
    for (own, word) in target[..8].iter_mut().zip(block) {
        *own |= word;
    }
}

/// For each bit of a block, the block with that bit and all later ones set.
static FROM_BIT: [[u64; 8]; BLOCK + 1] = {
    let mut blocks = [[0; 8]; BLOCK + 1];
    let mut bit = BLOCK;
    while bit > 0 {
        bit -= 1;
        blocks[bit] = blocks[bit + 1];
        blocks[bit][bit / 64] |= 1 << (bit % 64);
    }
    blocks
};

#[inline(always)]
fn is_all(block: &[u64; 8], blank: u64) -> bool {
    block.iter().fold(0, |unlike, word| unlike | (word ^ blank)) == 0
}

/// The first word that is not `blank`.
#[inline(always)]
pub(super) fn first_unlike(words: &[u64], blank: u64) -> Option<usize> {
    let blocks = words.as_chunks().0.iter();
    let skipped = 8 * blocks.take_while(|block| is_all(block, blank)).count();
    let at = words[skipped..].iter().position(|&word| word != blank)?;
    Some(skipped + at)
}

/// The words from the first to the last that is not zero.
#[inline(always)]
pub(super) fn trimmed(words: &[u64]) -> Option<Range<usize>> {
    let first = first_unlike(words, 0)?;
    let blocks = words.as_rchunks().1.iter().rev();
    let end = words.len() - 8 * blocks.take_while(|block| is_all(block, 0)).count();
    let last = words[..end].iter().rposition(|&word| word != 0)?;
    Some(first..last + 1)
}

/// Every other bit of each run of `free` bits, from the run's first; but from its second in
/// the run at bit 0 if `carry` is 1.
///
/// Adding a run's lowest bit clears the run, so one addition finds the runs that start on an even
/// bit:
///
/// ```text
/// free         1 1 1 0 0 1 1 1
/// even starts  0 0 0 0 0 0 0 1
/// the sum      1 1 1 0 1 0 0 0
/// losses       1 0 1 0 0 1 0 1
/// ```
#[inline(always)]
fn alternate(free: u64, carry: u64) -> u64 {
    let even_starts = free & !(free << 1 | carry) & EVEN;
    free & (free.wrapping_add(even_starts) ^ EVEN)
}

/// Solves a step of one: a cell is lost if it is not won and the cell before is not lost.
///
/// A word passes a loss on to the next if it ends in one by itself, or if it is all free and
/// was passed one. Those are the carries of an addition, which finds 64 of them at once.
#[inline(always)]
pub(super) fn step_of_one(won: &[u64], lost: &mut [u64]) {
    let mut carry = false;
    for (won, lost) in won.chunks(64).zip(lost.chunks_mut(64)) {
        let (mut makes, mut passes) = (0u64, 0u64);
        for (at, &won) in won.iter().enumerate() {
            makes |= alternate(!won, 0) >> 63 << at;
            passes |= u64::from(won == 0) << at;
        }
        let (sum, carry_out) = (makes | passes).carrying_add(makes, carry);
        let carries = sum ^ passes;
        for (at, (&won, lost)) in won.iter().zip(lost).enumerate() {
            *lost |= alternate(!won, carries >> at & 1);
        }
        carry = carry_out;
    }
}

/// The tiles that are transposed side by side, one to a lane of a vector.
pub(super) const TILES: usize = 8;

/// Turns each tile's 64 rows of 64 bits into its columns, by swapping ever smaller quarters.
#[inline(always)]
pub(super) fn transpose(rows: &mut [[u64; TILES]; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for pair in rows.chunks_exact_mut(2 * size) {
            let (upper, lower) = pair.split_at_mut(size);
            for (upper, lower) in upper
                .as_flattened_mut()
                .iter_mut()
                .zip(lower.as_flattened_mut())
            {
                let change = (*upper >> size ^ *lower) & low_halves;
                *upper ^= change << size;
                *lower ^= change;
            }
        }
    }
}
