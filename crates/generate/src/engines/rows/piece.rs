//! Solving a piece of a row, throughout which the same steps apply.

use std::ops::Range;

use super::bits::{self, Known};
use super::scalar::Scalar;
use super::steps::{Steps, Stretch};
use super::store::Ring;
use crate::Error;
use crate::plan::rows::{RowProgram, StepSet};
use crate::simd::Simd;

/// The steps that apply in a piece.
pub(super) enum Stepper {
    None,
    All,
    Listed(Box<Steps>),
}

impl Stepper {
    pub fn new<'a>(
        sets: impl Iterator<Item = &'a StepSet>,
        program: &RowProgram,
    ) -> Result<Stepper, Error> {
        let mut steps = Vec::new();
        for set in sets {
            match set {
                StepSet::All => return Ok(Stepper::All),
                StepSet::Listed(own) => steps.extend(own),
            }
        }
        if steps.is_empty() {
            return Ok(Stepper::None);
        }
        let steps = Steps::new(steps, program.frame.row_length())?;
        Ok(Stepper::Listed(Box::new(steps)))
    }

    pub fn shortest(&self) -> Option<usize> {
        match self {
            Stepper::None => None,
            Stepper::All => Some(1),
            Stepper::Listed(steps) => Some(steps.shortest()),
        }
    }

    /// Forgets the row in hand, for an engine that will solve the same row again.
    pub fn restart(&mut self) {
        if let Stepper::Listed(steps) = self {
            steps.restart();
        }
    }
}

/// One chunk of the row in hand. `won` and `moved` start with it, at cell `base`.
pub(super) struct Chunk<'a> {
    pub row: u64,
    pub base: usize,
    pub won: &'a mut [u64],
    pub moved: &'a mut [u64],
}

impl Chunk<'_> {
    /// Cells of the row, counted from the start of the chunk.
    #[inline(always)]
    pub fn local(&self, cells: &Range<usize>) -> Range<usize> {
        cells.start - self.base..cells.end - self.base
    }

    #[inline(always)]
    fn stretch(&self, cells: Range<usize>, visits_all: bool) -> Stretch<'_> {
        Stretch {
            row: self.row,
            cells,
            won: self.won,
            base: self.base,
            visits_all,
        }
    }
}

/// Of the words that hold these cells, those from the first to the last with a loss.
#[inline(always)]
pub(super) fn losses(ring: &mut Ring, row: u64, cells: &Range<usize>) -> Option<Range<usize>> {
    let words = bits::words_of(cells);
    let own = bits::trimmed(&ring.row_words(row)[words.clone()])?;
    Some(words.start + own.start..words.start + own.end)
}

/// Solves a piece of a game whose moves are all regular, and gives its [`losses`].
#[inline(always)]
pub(super) fn regular(
    simd: Simd,
    stepper: &mut Stepper,
    misere: bool,
    ring: &mut Ring,
    chunk: &mut Chunk,
    cells: Range<usize>,
) -> Result<Option<Range<usize>>, Error> {
    if misere {
        win_where_stuck(chunk, &cells);
    }
    match stepper {
        Stepper::All => return Ok(slide_along(ring, chunk, &cells)),
        Stepper::Listed(steps) if !steps.is_one() => {
            let open_cells_lose = |_: &mut Ring, _, _| Ok(true);
            steps.solve(
                simd,
                ring,
                chunk.stretch(cells.clone(), false),
                open_cells_lose,
            )?;
        }
        Stepper::Listed(_) => by_words(ring, chunk, &cells, true),
        Stepper::None => by_words(ring, chunk, &cells, false),
    }
    Ok(losses(ring, chunk.row, &cells))
}

/// In misère play, a cell without a move is won.
#[inline(always)]
fn win_where_stuck(chunk: &mut Chunk, cells: &Range<usize>) {
    let local = chunk.local(cells);
    let words = bits::words_of(&local);
    let pairs = chunk.won[words.clone()]
        .iter_mut()
        .zip(&chunk.moved[words.clone()]);
    for (word, (won, moved)) in words.zip(pairs) {
        *won |= !moved & bits::mask(word, &local);
    }
}

/// With every step allowed, the row's first open cell is lost and every later one can move to it.
#[inline(always)]
fn slide_along(ring: &mut Ring, chunk: &Chunk, cells: &Range<usize>) -> Option<Range<usize>> {
    if ring.has_loss(chunk.row) {
        return None;
    }
    let local = chunk.local(cells);
    let words = bits::words_of(&local);
    let mut word = words.start;
    let mut open = !chunk.won[word] & bits::mask(word, &local);
    if open == 0 {
        word += 1 + bits::first_unlike(&chunk.won[word + 1..words.end], u64::MAX)?;
        open = !chunk.won[word] & bits::mask(word, &local);
    }
    if open == 0 {
        return None;
    }
    let in_row = chunk.base / 64 + word;
    let lowest_bit = open & open.wrapping_neg();
    ring.row_words(chunk.row)[in_row] |= lowest_bit;
    Some(in_row..in_row + 1)
}

/// Solves a piece that has no step, or only the step of one, whole words at a time.
#[inline(always)]
fn by_words(ring: &mut Ring, chunk: &mut Chunk, cells: &Range<usize>, has_step: bool) {
    let local = chunk.local(cells);
    let words = bits::words_of(&local);
    let row = ring.row_words(chunk.row);
    let won = &mut chunk.won[words.clone()];

    // While the kernel runs, the cells around the piece pass for won.
    let last = won.len() - 1;
    let edges = [won[0], won[last]];
    won[0] |= !bits::mask(words.start, &local);
    won[last] |= !bits::mask(words.end - 1, &local);
    if has_step {
        let follows_a_loss = cells.start > 0 && bits::get(row, cells.start - 1);
        won[0] |= u64::from(follows_a_loss) << (cells.start % 64);
        bits::step_of_one(won, &mut row[bits::words_of(cells)]);
    } else {
        for (lost, won) in row[bits::words_of(cells)].iter_mut().zip(&*won) {
            *lost |= !won;
        }
    }
    [won[0], won[last]] = edges;
}

/// Solves a piece where irregular moves have the last word on each open cell, or on every cell if
/// they must visit all.
pub(super) fn with_scalar(
    simd: Simd,
    stepper: &mut Stepper,
    scalar: &mut Scalar,
    ring: &mut Ring,
    chunk: &mut Chunk,
    mut cells: Range<usize>,
) -> Result<(), Error> {
    let visits_all = scalar.visits_all();
    let mut decide = |ring: &mut Ring, x, won| is_lost(scalar, ring, chunk, x, won);
    match stepper {
        Stepper::Listed(steps) => {
            return steps.solve(simd, ring, chunk.stretch(cells, visits_all), decide);
        }
        Stepper::All => {
            let mut has_loss = ring.has_loss(chunk.row);
            while !has_loss && let Some(x) = cells.next() {
                let won = bits::get(chunk.won, x - chunk.base);
                has_loss = (visits_all || !won) && decide(ring, x, won)?;
            }
            // The cells that are left can all move to that loss.
            if !visits_all {
                return Ok(());
            }
            bits::fill(chunk.won, chunk.local(&cells));
        }
        Stepper::None => {}
    }
    let known = Known {
        won: chunk.won,
        moved: chunk.moved,
        base: chunk.base,
    };
    scalar.scan(ring, chunk.row, known, cells)
}

/// Settles the one cell `x`, given whether a regular move wins it.
#[inline]
fn is_lost(
    scalar: &mut Scalar,
    ring: &mut Ring,
    chunk: &Chunk,
    x: usize,
    won: bool,
) -> Result<bool, Error> {
    let known = Known {
        won: &[u64::from(won) << (x % 64)],
        moved: &[chunk.moved[(x - chunk.base) / 64]],
        base: x / 64 * 64,
    };
    scalar.settle(ring, chunk.row, known, x..x + 1)?;
    Ok(bits::get(ring.row_words(chunk.row), x))
}
