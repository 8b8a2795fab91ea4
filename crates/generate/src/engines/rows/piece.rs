//! Solving a piece of a row, throughout which the same steps apply.

use std::ops::Range;

use super::bits;
use super::scalar::{Known, Scalar};
use super::steps::{Steps, Stretch};
use super::store::Ring;
use crate::Error;
use crate::plan::rows::{Program, StepSet};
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
        program: &Program,
    ) -> Result<Stepper, Error> {
        let mut steps = Vec::new();
        for set in sets {
            match set {
                StepSet::All => return Ok(Stepper::All),
                StepSet::Listed(own) => steps.extend(own),
            }
        }
        Ok(if steps.is_empty() {
            Stepper::None
        } else {
            Stepper::Listed(Steps::new(steps, program.frame.row_length())?.into())
        })
    }

    pub fn shortest(&self) -> Option<usize> {
        match self {
            Stepper::None => None,
            Stepper::All => Some(1),
            Stepper::Listed(steps) => Some(steps.shortest()),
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
    #[inline(always)]
    pub fn local(&self, cells: &Range<usize>) -> Range<usize> {
        cells.start - self.base..cells.end - self.base
    }
}

/// Of the words that hold these cells, those from the first to the last with a loss.
#[inline(always)]
pub(super) fn losses(ring: &mut Ring, row: u64, cells: &Range<usize>) -> Option<Range<usize>> {
    let first = cells.start / 64;
    bits::trimmed(&ring.from(row)[first..cells.end.div_ceil(64)])
        .map(|own| first + own.start..first + own.end)
}

/// Solves a piece of a game whose moves are all regular, and gives its `losses`.
#[inline(always)]
pub(super) fn regular(
    simd: Simd,
    stepper: &mut Stepper,
    misere: bool,
    ring: &mut Ring,
    chunk: &mut Chunk,
    cells: Range<usize>,
) -> Result<Option<Range<usize>>, Error> {
    let (row, local) = (chunk.row, chunk.local(&cells));
    let (words, local_words) = (
        cells.start / 64..cells.end.div_ceil(64),
        local.start / 64..local.end.div_ceil(64),
    );
    if misere {
        for (word, (won, moved)) in local_words.clone().zip(
            chunk.won[local_words.clone()]
                .iter_mut()
                .zip(&chunk.moved[local_words.clone()]),
        ) {
            *won |= !moved & bits::mask(word, &local);
        }
    }
    match stepper {
        Stepper::All if !ring.row(row).span.is_empty() => return Ok(None),
        // The first open cell is lost, and every later one can move to it.
        Stepper::All => {
            let mut word = local_words.start;
            return Ok(loop {
                let open = !chunk.won[word] & bits::mask(word, &local);
                if open != 0 {
                    let own = chunk.base / 64 + word;
                    ring.from(row)[own] |= open & open.wrapping_neg();
                    break Some(own..own + 1);
                }
                let skip = if word == local_words.start {
                    bits::first_unlike(&chunk.won[word + 1..local_words.end], u64::MAX)
                } else {
                    None
                };
                let Some(skip) = skip else { break None };
                word += skip + 1;
            });
        }
        Stepper::Listed(steps) if !steps.is_one() => {
            steps.solve(
                simd,
                ring,
                Stretch {
                    row,
                    cells: cells.clone(),
                    won: chunk.won,
                    base: chunk.base,
                },
                false,
                |_, _, _| Ok(true),
            )?;
        }
        _ => {
            // For the word-wide kernels, the cells around the piece pass for won.
            let (won, lost) = (&mut chunk.won[local_words.clone()], ring.from(row));
            let (last, edges) = (won.len() - 1, [won[0], won[won.len() - 1]]);
            won[0] |= !bits::mask(local_words.start, &local);
            won[last] |= !bits::mask(local_words.end - 1, &local);
            if matches!(stepper, Stepper::None) {
                lost[words]
                    .iter_mut()
                    .zip(&*won)
                    .for_each(|(lost, won)| *lost |= !won);
            } else {
                won[0] |= u64::from(cells.start > 0 && bits::get(lost, cells.start - 1))
                    << (cells.start % 64);
                bits::step_of_one(won, &mut lost[words]);
            }
            [won[0], won[last]] = edges;
        }
    }
    Ok(losses(ring, row, &cells))
}

/// Solves a piece where irregular moves have the last word on each open cell, or with `all` on every cell.
pub(super) fn with_scalar(
    simd: Simd,
    stepper: &mut Stepper,
    scalar: &mut Scalar,
    all: bool,
    ring: &mut Ring,
    chunk: &mut Chunk,
    mut cells: Range<usize>,
) -> Result<(), Error> {
    let Chunk { row, base, .. } = *chunk;
    let mut decide = |ring: &mut Ring, x: usize, won: bool| {
        let known = Known {
            won: &[u64::from(won) << (x % 64)],
            moved: &[chunk.moved[(x - base) / 64]],
            base: x / 64 * 64,
        };
        scalar
            .settle(ring, row, known, x..x + 1)
            .map(|()| bits::get(ring.from(row), x))
    };
    match stepper {
        Stepper::Listed(steps) => {
            return steps.solve(
                simd,
                ring,
                Stretch {
                    row,
                    cells,
                    won: chunk.won,
                    base,
                },
                all,
                decide,
            );
        }
        Stepper::All => {
            let mut any_loss = !ring.row(row).span.is_empty();
            while !any_loss && let Some(x) = cells.next() {
                let won = bits::get(chunk.won, x - base);
                any_loss = (all || !won) && decide(ring, x, won)?;
            }
            if !all {
                return Ok(());
            }
            bits::fill(chunk.won, chunk.local(&cells));
        }
        Stepper::None => {}
    }
    scalar.scan(
        ring,
        row,
        Known {
            won: chunk.won,
            moved: chunk.moved,
            base,
        },
        cells,
    )
}
