//! A set of steps back along a row.
//!
//! A block of cells first pulls from all that is solved before it: one shifted OR for each
//! step, or for each loss while those are fewer. Then its cells are taken in order, and each
//! loss pushes the steps that land inside the block.

use std::array;
use std::ops::Range;

use super::bits::{self, funnel};
use super::store::Ring;
use crate::Error;
use crate::memory::Buffer;
use crate::simd::Simd;

/// A block, which stays in registers while it pulls.
const WORDS: usize = 32;
pub(super) const CELLS: usize = 64 * WORDS;
/// Steps this long never land in the chunk that they start from, so a whole chunk pulls them
/// a few at a time, while their sources are in the nearest cache.
const FAR: usize = super::CHUNK;
const TILE: usize = 16;
/// The same for many chunks at once, so that a row too long for any cache is read less often.
const FARTHEST: usize = 1 << 20;
/// With fewer steps than this, pulling by loss cannot gain much.
const MANY: usize = 256;

pub(super) struct Steps {
    /// Ascending.
    steps: Vec<usize>,
    /// The steps below 64 as a word, and for a loss at each bit, the words that it wins after its own.
    short: u64,
    pushes: Vec<[u64; WORDS]>,
    push_words: usize,
    /// Bit `CELLS + s` for each step s, if there are many.
    as_bits: Option<Buffer<u64>>,
    /// The losses of a row, for as long as they are few: the row, and how far it was read.
    losses: Vec<usize>,
    listed: (u64, usize),
    pulled: Vec<[u64; WORDS]>,
    /// What the farthest steps win in some blocks ahead: the row, the first of them, and their bits.
    ahead: ((u64, usize), Vec<[u64; WORDS]>),
    /// The blocks in a row.
    blocks: usize,
}

/// Decides a cell, given whether a move is known to win it, and says whether it is lost.
pub(super) trait Decide: FnMut(&mut Ring, usize, bool) -> Result<bool, Error> {}
impl<F: FnMut(&mut Ring, usize, bool) -> Result<bool, Error>> Decide for F {}

/// Cells of one row to solve. `won` has their wins by other moves, and starts at cell `base`.
pub(super) struct Stretch<'a> {
    pub row: u64,
    pub cells: Range<usize>,
    pub won: &'a [u64],
    pub base: usize,
}

impl Steps {
    pub fn new(mut steps: Vec<usize>, row_length: usize) -> Result<Steps, Error> {
        steps.sort_unstable();
        steps.dedup();
        let near = &steps[..steps.partition_point(|&step| step < CELLS)];
        let pushes = |bit: usize| {
            let mut words = [0; WORDS + 1];
            near.iter()
                .for_each(|step| bits::set(&mut words, bit + step));
            array::from_fn(|at| words[at + 1])
        };
        let mut as_bits = None;
        if steps.len() >= MANY {
            let words = as_bits.insert(Buffer::zeroed((row_length / 64 + 4 * WORDS) as u64)?);
            steps.iter().for_each(|step| bits::set(words, CELLS + step));
        }
        Ok(Steps {
            short: near
                .iter()
                .filter(|&&step| step < 64)
                .fold(0, |short, step| short | 1 << step),
            pushes: (0..64).map(pushes).collect(),
            push_words: near.last().map_or(0, |last| last.div_ceil(64)),
            as_bits,
            steps,
            losses: Vec::new(),
            listed: (u64::MAX, 0),
            pulled: Vec::new(),
            ahead: ((u64::MAX, 0), Vec::new()),
            blocks: row_length.div_ceil(CELLS),
        })
    }

    pub fn shortest(&self) -> usize {
        self.steps[0]
    }

    pub fn is_one(&self) -> bool {
        self.steps == [1]
    }

    /// Forgets the row in hand, for an engine that will solve the same row again.
    pub fn restart(&mut self) {
        self.listed.0 = u64::MAX;
        self.ahead.0 = (u64::MAX, 0);
    }

    /// Solves a stretch. `decide` sees the cells that no move has won, or with `all` every cell.
    #[inline]
    pub fn solve(
        &mut self,
        simd: Simd,
        ring: &mut Ring,
        stretch: Stretch,
        all: bool,
        mut decide: impl Decide,
    ) -> Result<(), Error> {
        let Stretch {
            row,
            cells,
            won,
            base,
        } = stretch;
        let blocks = cells.start / CELLS..cells.end.div_ceil(CELLS);
        let origin = 64 * ring.start(row);
        let mut pulled = std::mem::take(&mut self.pulled);
        pulled.clear();
        pulled.extend_from_slice(
            &won[(blocks.start * CELLS - base) / 64..].as_chunks().0[..blocks.len()],
        );
        let is_open = |words: &[u64; WORDS]| {
            all || words.iter().fold(u64::MAX, |won, word| won & word) != u64::MAX
        };
        let near = if self.few_losses(ring, row, cells.start) {
            self.steps.len()
        } else {
            self.steps.partition_point(|&step| step < FAR)
        };
        let result = simd.run(
            #[inline(always)]
            || {
                let steps = &self.steps[near..];
                let (far, farthest) =
                    steps.split_at(steps.partition_point(|&step| step < FARTHEST));
                pull_tiles(&mut pulled, ring.words(), origin, blocks.start, far);
                if farthest.first().is_some_and(|&step| step < cells.end) {
                    for (block, words) in blocks.clone().zip(&mut pulled) {
                        let (first, (at, ahead)) =
                            (block - block % (FARTHEST / CELLS), &mut self.ahead);
                        if *at != (row, first) {
                            ahead.clear();
                            ahead.resize((self.blocks - first).min(FARTHEST / CELLS), [0; WORDS]);
                            pull_tiles(ahead, ring.words(), origin, first, farthest);
                            *at = (row, first);
                        }
                        words
                            .iter_mut()
                            .zip(ahead[block - first])
                            .for_each(|(own, won)| *own |= won);
                    }
                }
                for (block, words) in blocks.zip(&mut pulled).filter(|(_, words)| is_open(words)) {
                    let start = block * CELLS;
                    match (
                        self.few_losses(ring, row, start.max(cells.start)),
                        &self.as_bits,
                    ) {
                        (true, Some(steps)) => pull(words, steps, CELLS + start, &self.losses),
                        _ => pull_steps(words, ring.words(), origin, start, &self.steps[..near]),
                    }
                    self.settle(
                        ring,
                        row,
                        words,
                        bits::overlap(&cells, &(start..start + CELLS)),
                        all,
                        &mut decide,
                    )?;
                }
                Ok(())
            },
        );
        self.pulled = pulled;
        result
    }

    /// Takes cells of one block in order, once the block has pulled.
    #[inline(always)]
    fn settle(
        &self,
        ring: &mut Ring,
        row: u64,
        pulled: &[u64; WORDS],
        cells: Range<usize>,
        all: bool,
        decide: &mut impl Decide,
    ) -> Result<(), Error> {
        let mut won = [0; WORDS + 8];
        won[..WORDS].copy_from_slice(pulled);
        let mut next = 0;
        for word in cells.start / 64..cells.end.div_ceil(64) {
            let at = word % WORDS;
            let (mut left, mut wins, mut lost) = (
                bits::mask(word, &cells),
                won[at] | std::mem::take(&mut next),
                0,
            );
            while let open @ 1.. = if all { left } else { left & !wins } {
                let bit = open.trailing_zeros() as usize;
                left &= !(open ^ (open - 1));
                if decide(ring, 64 * word + bit, all && wins >> bit & 1 == 1)? {
                    lost |= 1 << bit;
                    wins |= self.short << bit;
                    if self.push_words <= 1 {
                        next |= self.pushes[bit][0];
                    } else {
                        push(&mut won[at + 1..], &self.pushes[bit], self.push_words);
                    }
                }
            }
            if lost != 0 {
                ring.from(row)[word] |= lost;
            }
        }
        Ok(())
    }

    /// Whether the row has far fewer losses before cell `end` than there are steps, and if so lists them.
    #[inline(always)]
    fn few_losses(&mut self, ring: &mut Ring, row: u64, end: usize) -> bool {
        if self.as_bits.is_none() {
            return false;
        }
        if self.listed.0 != row {
            self.losses.clear();
            self.listed = (row, 0);
        }
        let (unread, words) = (self.listed.1..end, ring.from(row));
        for (word, lost) in words[..unread.end.div_ceil(64)]
            .iter()
            .enumerate()
            .skip(unread.start / 64)
        {
            if self.losses.len() >= self.steps.len() / 2 {
                return false;
            }
            let mut left = lost & bits::mask(word, &unread);
            while left != 0 {
                self.losses.push(64 * word + left.trailing_zeros() as usize);
                left &= left - 1;
            }
        }
        self.listed.1 = end;
        self.losses.len() < self.steps.len() / 2
    }
}

/// ORs what a loss wins into the words after its own, as far as the block goes.
#[inline(always)]
fn push(won: &mut [u64], pushes: &[u64; WORDS], count: usize) {
    for (own, wins) in won
        .as_chunks_mut::<8>()
        .0
        .iter_mut()
        .zip(&pushes.as_chunks::<8>().0[..count.div_ceil(8)])
    {
        *own = array::from_fn(
            #[inline(always)]
            |at| own[at] | wins[at],
        );
    }
}

/// Pulls ascending steps into successive blocks, from block number `first` on, a few steps at a time.
#[inline(always)]
fn pull_tiles(
    blocks: &mut [[u64; WORDS]],
    source: &[u64],
    origin: usize,
    first: usize,
    steps: &[usize],
) {
    let end = (first + blocks.len()) * CELLS;
    for tile in steps[..steps.partition_point(|&step| step < end)].chunks(TILE) {
        for (block, words) in (first..).zip(&mut *blocks) {
            pull_steps(words, source, origin, block * CELLS, tile);
        }
    }
}

/// Pulls ascending steps into the block at cell `start` of the row at bit `origin`. The row's
/// unsolved cells are zero, but what lies before its first cell is not.
#[inline(always)]
fn pull_steps(
    block: &mut [u64; WORDS],
    source: &[u64],
    origin: usize,
    start: usize,
    steps: &[usize],
) {
    let whole = if steps.last().is_some_and(|&step| step <= start) {
        steps.len()
    } else {
        steps.partition_point(|&step| step <= start)
    };
    pull(block, source, origin + start, &steps[..whole]);
    for &step in steps[whole..]
        .iter()
        .take_while(|&&step| step < start + CELLS)
    {
        bits::or_shifted(
            block,
            step - start..CELLS,
            source,
            (origin + start) as isize - step as isize,
        );
    }
}

/// ORs into a block the bits of `source` from `start - back` on, for each of `backs`.
#[inline(always)]
fn pull(block: &mut [u64; WORDS], source: &[u64], start: usize, backs: &[usize]) {
    let mut words = *block;
    for back in backs {
        let (pair, shift) = (
            &source[(start - back) / 64..][..=WORDS],
            (start - back) % 64,
        );
        for at in 0..WORDS {
            words[at] |= funnel(pair[at], pair[at + 1], shift);
        }
    }
    *block = words;
}
