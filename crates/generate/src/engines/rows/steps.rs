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

type Block = [u64; WORDS];

pub(super) struct Steps {
    /// Ascending.
    steps: Vec<usize>,
    pushes: Pushes,
    /// `None` unless there are many steps.
    by_loss: Option<ByLoss>,
    farthest: Farthest,
    /// Working memory: the wins of the blocks in hand.
    pulled: Vec<Block>,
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
    /// Whether even the cells that a move has won are to be decided.
    pub visits_all: bool,
}

impl Steps {
    pub fn new(mut steps: Vec<usize>, row_length: usize) -> Result<Steps, Error> {
        steps.sort_unstable();
        steps.dedup();
        let by_loss = (steps.len() >= MANY).then(|| ByLoss::new(&steps, row_length));
        Ok(Steps {
            pushes: Pushes::new(below(&steps, CELLS)),
            by_loss: by_loss.transpose()?,
            farthest: Farthest {
                place: None,
                won: Vec::new(),
                blocks_in_row: row_length.div_ceil(CELLS),
            },
            pulled: Vec::new(),
            steps,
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
        self.farthest.place = None;
        if let Some(by_loss) = &mut self.by_loss {
            by_loss.row = None;
        }
    }

    /// Solves a stretch, in which `decide` has the last word on each cell.
    #[inline]
    pub fn solve(
        &mut self,
        simd: Simd,
        ring: &mut Ring,
        stretch: Stretch,
        mut decide: impl Decide,
    ) -> Result<(), Error> {
        let first = stretch.cells.start / CELLS;
        let count = stretch.cells.end.div_ceil(CELLS) - first;
        let won = &stretch.won[(first * CELLS - stretch.base) / 64..];
        let mut pulled = std::mem::take(&mut self.pulled);
        pulled.clear();
        pulled.extend_from_slice(&won.as_chunks().0[..count]);

        let result = simd.run(
            #[inline(always)]
            || {
                let near = self.pull_far(ring, &stretch, &mut pulled);
                for (block, words) in (first..).zip(&mut pulled) {
                    if stretch.visits_all || !is_all_won(words) {
                        let cells = self.pull_near(ring, &stretch, block, near, words);
                        self.pushes
                            .settle(ring, &stretch, words, cells, &mut decide)?;
                    }
                }
                Ok(())
            },
        );
        self.pulled = pulled;
        result
    }

    /// Pulls the far steps into all blocks of a stretch, and gives how many steps that leaves.
    #[inline(always)]
    fn pull_far(&mut self, ring: &mut Ring, stretch: &Stretch, blocks: &mut [Block]) -> usize {
        if let Some(by_loss) = &mut self.by_loss
            && by_loss.pays(ring, stretch.row, stretch.cells.start)
        {
            return self.steps.len();
        }
        let near = below(&self.steps, FAR).len();
        let (far, farthest) =
            self.steps[near..].split_at(below(&self.steps[near..], FARTHEST).len());
        let first = stretch.cells.start / CELLS;
        pull_tiles(
            blocks,
            ring.words(),
            64 * ring.start(stretch.row),
            first,
            far,
        );
        if farthest
            .first()
            .is_some_and(|&step| step < stretch.cells.end)
        {
            for (block, words) in (first..).zip(blocks) {
                let wins = self.farthest.wins(ring, stretch.row, block, farthest);
                for (own, won) in words.iter_mut().zip(wins) {
                    *own |= won;
                }
            }
        }
        near
    }

    /// Pulls the first `near` steps into one block, and gives the stretch's cells in it.
    #[inline(always)]
    fn pull_near(
        &mut self,
        ring: &mut Ring,
        stretch: &Stretch,
        block: usize,
        near: usize,
        words: &mut Block,
    ) -> Range<usize> {
        let start = block * CELLS;
        let cells = bits::overlap(&stretch.cells, &(start..start + CELLS));
        if let Some(by_loss) = &mut self.by_loss
            && by_loss.pays(ring, stretch.row, cells.start)
        {
            pull(words, &by_loss.steps, CELLS + start, &by_loss.losses);
        } else {
            let origin = 64 * ring.start(stretch.row);
            pull_steps(words, ring.words(), origin, start, &self.steps[..near]);
        }
        cells
    }
}

/// Those of some ascending steps that are below a limit.
#[inline(always)]
fn below(steps: &[usize], limit: usize) -> &[usize] {
    &steps[..steps.partition_point(|&step| step < limit)]
}

#[inline(always)]
fn is_all_won(block: &Block) -> bool {
    block.iter().fold(u64::MAX, |won, word| won & word) == u64::MAX
}

/// What a loss wins inside its own block.
struct Pushes {
    /// The steps below 64, as a word.
    short: u64,
    /// For a loss at each bit of a word, what it wins in the words after that one.
    later: Vec<Block>,
    /// How many of those words a step can reach.
    reach: usize,
}

impl Pushes {
    /// For ascending steps that are shorter than a block.
    fn new(steps: &[usize]) -> Pushes {
        let later = |bit: usize| {
            let mut words = [0; WORDS + 1];
            for step in steps {
                bits::set(&mut words, bit + step);
            }
            array::from_fn(|at| words[at + 1])
        };
        Pushes {
            short: below(steps, 64)
                .iter()
                .fold(0, |short, step| short | 1 << step),
            later: (0..64).map(later).collect(),
            reach: steps.last().map_or(0, |last| last.div_ceil(64)),
        }
    }

    /// Takes cells of one block in order, once the block has pulled.
    #[inline(always)]
    fn settle(
        &self,
        ring: &mut Ring,
        stretch: &Stretch,
        pulled: &Block,
        cells: Range<usize>,
        decide: &mut impl Decide,
    ) -> Result<(), Error> {
        let all = stretch.visits_all;
        let mut won = [0; WORDS + 8];
        won[..WORDS].copy_from_slice(pulled);
        // Pushes that reach only the next word stay in a register.
        let mut carried = 0;
        for word in bits::words_of(&cells) {
            let at = word % WORDS;
            let mut unvisited = bits::mask(word, &cells);
            let mut wins = won[at] | std::mem::take(&mut carried);
            let mut lost = 0;
            while let open @ 1.. = if all { unvisited } else { unvisited & !wins } {
                let bit = open.trailing_zeros() as usize;
                let up_to_bit = open ^ (open - 1);
                unvisited &= !up_to_bit;
                if !decide(ring, 64 * word + bit, all && wins >> bit & 1 == 1)? {
                    continue;
                }
                lost |= 1 << bit;
                wins |= self.short << bit;
                if self.reach <= 1 {
                    carried |= self.later[bit][0];
                } else {
                    push(&mut won[at + 1..], &self.later[bit], self.reach);
                }
            }
            if lost != 0 {
                ring.row_words(stretch.row)[word] |= lost;
            }
        }
        Ok(())
    }
}

/// Pulling the steps once for each loss, in place of the losses once for each step.
struct ByLoss {
    /// Bit `CELLS + s` for each step s.
    steps: Buffer<u64>,
    /// With this many losses it no longer pays.
    too_many: usize,
    /// The losses of a row before cell `read`, for as long as they are few.
    row: Option<u64>,
    read: usize,
    losses: Vec<usize>,
}

impl ByLoss {
    fn new(steps: &[usize], row_length: usize) -> Result<ByLoss, Error> {
        let mut as_bits = Buffer::zeroed((row_length / 64 + 4 * WORDS) as u64)?;
        for step in steps {
            bits::set(&mut as_bits, CELLS + step);
        }
        Ok(ByLoss {
            steps: as_bits,
            too_many: steps.len() / 2,
            row: None,
            read: 0,
            losses: Vec::new(),
        })
    }

    /// Whether the row has few losses before cell `end`, and if so lists them.
    #[inline(always)]
    fn pays(&mut self, ring: &mut Ring, row: u64, end: usize) -> bool {
        if self.row != Some(row) {
            self.row = Some(row);
            self.read = 0;
            self.losses.clear();
        }
        let unread = self.read..end;
        let words = ring.row_words(row);
        for word in bits::words_of(&unread) {
            if self.losses.len() >= self.too_many {
                return false;
            }
            for bit in bits::ones(words[word] & bits::mask(word, &unread)) {
                self.losses.push(64 * word + bit);
            }
        }
        self.read = end;
        self.losses.len() < self.too_many
    }
}

/// What the farthest steps win in a run of blocks.
struct Farthest {
    /// The row, and the first block of the run.
    place: Option<(u64, usize)>,
    won: Vec<Block>,
    blocks_in_row: usize,
}

impl Farthest {
    const BLOCKS: usize = FARTHEST / CELLS;

    #[inline(always)]
    fn wins(&mut self, ring: &Ring, row: u64, block: usize, steps: &[usize]) -> &Block {
        let first = block - block % Farthest::BLOCKS;
        if self.place != Some((row, first)) {
            let count = (self.blocks_in_row - first).min(Farthest::BLOCKS);
            self.won.clear();
            self.won.resize(count, [0; WORDS]);
            pull_tiles(
                &mut self.won,
                ring.words(),
                64 * ring.start(row),
                first,
                steps,
            );
            self.place = Some((row, first));
        }
        &self.won[block - first]
    }
}

/// ORs what a loss wins into the words after its own, as far as the block goes.
#[inline(always)]
fn push(won: &mut [u64], pushes: &Block, count: usize) {
    let vectors = &pushes.as_chunks::<8>().0[..count.div_ceil(8)];
    for (own, wins) in won.as_chunks_mut::<8>().0.iter_mut().zip(vectors) {
        *own = array::from_fn(
            #[inline(always)]
            |at| own[at] | wins[at],
        );
    }
}

/// Pulls ascending steps into successive blocks, from block number `first` on, a few steps at a
/// time.
#[inline(always)]
fn pull_tiles(blocks: &mut [Block], source: &[u64], origin: usize, first: usize, steps: &[usize]) {
    let end = (first + blocks.len()) * CELLS;
    for tile in below(steps, end).chunks(TILE) {
        for (block, words) in (first..).zip(&mut *blocks) {
            pull_steps(words, source, origin, block * CELLS, tile);
        }
    }
}

/// Pulls ascending steps into the block at cell `start` of the row at bit `origin`. The row's
/// unsolved cells are zero, but what lies before its first cell is not.
#[inline(always)]
fn pull_steps(block: &mut Block, source: &[u64], origin: usize, start: usize, steps: &[usize]) {
    let all_fit = steps.last().is_some_and(|&step| step <= start);
    let whole = if all_fit {
        steps.len()
    } else {
        below(steps, start + 1).len()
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
fn pull(block: &mut Block, source: &[u64], start: usize, backs: &[usize]) {
    let mut words = *block;
    for back in backs {
        let from = start - back;
        let source = &source[from / 64..][..=WORDS];
        for at in 0..WORDS {
            words[at] |= funnel(source[at], source[at + 1], from % 64);
        }
    }
    *block = words;
}
