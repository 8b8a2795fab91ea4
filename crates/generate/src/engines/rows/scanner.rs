//! Calling the compiled code that settles the cells of a row.

use std::ops::Range;

use pilebase::position::FEW_AXES;
use pilebase_rules::Game;

use super::bits::Known;
use super::store::{Ring, RingLayout};
use crate::compiled::{Caller, Code, Unsupported};
use crate::plan::rows::RowProgram;

/// What the code reads. It returns the first cell that it did not settle.
#[derive(Default)]
#[repr(C)]
pub(super) struct ScannerArguments {
    /// The addresses of the ring's first row, and of the row in hand.
    pub ring: i64,
    pub row: i64,
    /// Where the bits of [`Known`] would start if they began at cell 0.
    pub won: i64,
    pub moved: i64,
    /// The cells to settle, both included.
    pub first: i64,
    pub last: i64,
    pub position: [i64; FEW_AXES],
}

/// Code that takes [`ScannerArguments`], and the ring that it is made for.
pub(super) struct ScannerCode {
    code: Code,
    row_length: usize,
    /// The words that the ring must have from its first row on.
    ring_words: usize,
}

impl ScannerCode {
    /// `game` has the program's doubtful moves, then its irregular ones.
    pub fn new(
        game: &Game,
        program: &RowProgram,
        ring: RingLayout,
        cells: u64,
    ) -> Result<ScannerCode, Unsupported> {
        Ok(ScannerCode {
            code: compile(game, program, ring, cells)?,
            row_length: program.frame.row_length().min(64 * ring.stride),
            // A ring that large cannot be had, and then no code runs.
            ring_words: (ring.slots as usize).saturating_mul(ring.stride),
        })
    }
}

#[cfg(feature = "compiled")]
fn compile(
    game: &Game,
    program: &RowProgram,
    ring: RingLayout,
    cells: u64,
) -> Result<Code, Unsupported> {
    Code::new(game, cells, |emitter| {
        super::emit::scan(emitter, program, ring)
    })
}

#[cfg(not(feature = "compiled"))]
fn compile(_: &Game, _: &RowProgram, _: RingLayout, _: u64) -> Result<Code, Unsupported> {
    Err(Unsupported::Absent)
}

/// One thread's use of the code.
pub(super) struct Scanner<'a> {
    code: &'a ScannerCode,
    caller: Caller<'a>,
    arguments: ScannerArguments,
}

impl<'a> Scanner<'a> {
    pub fn new(code: &'a ScannerCode) -> Scanner<'a> {
        Scanner {
            code,
            caller: code.code.caller(),
            arguments: ScannerArguments::default(),
        }
    }

    /// Sets the bit of each lost cell, and gives the first cell that it did not settle.
    #[inline]
    pub fn scan(
        &mut self,
        ring: &mut Ring,
        row: u64,
        position: &[i64],
        known: Known,
        cells: Range<usize>,
    ) -> usize {
        let row_offset = ring.start(row) - ring.start(0);
        let words = ring.row_words(0);
        let is_in_ring = cells.end <= self.code.row_length
            && row_offset < self.code.ring_words
            && self.code.ring_words <= words.len();
        if cells.is_empty() || !is_in_ring || !known.covers(&cells) {
            return cells.start;
        }

        let from_cell_0 =
            |words: &[u64]| (words.as_ptr() as i64).wrapping_sub(known.base as i64 / 8);
        let arguments = &mut self.arguments;
        arguments.ring = words.as_mut_ptr() as i64;
        arguments.row = arguments.ring + 8 * row_offset as i64;
        arguments.won = from_cell_0(known.won);
        arguments.moved = from_cell_0(known.moved);
        arguments.first = cells.start as i64;
        arguments.last = cells.end as i64 - 1;
        for (argument, &coordinate) in arguments.position.iter_mut().zip(position) {
            *argument = coordinate;
        }
        // SAFETY: the code was emitted for these arguments. It reads `won` and `moved` and writes
        // this row at `cells` only, which were checked above. It reads the ring only at targets
        // that it has checked against the axes, and those lie within `ring_words`.
        #[allow(unsafe_code)]
        let stopped = unsafe { self.caller.call(&mut self.arguments) };
        stopped as usize
    }
}
