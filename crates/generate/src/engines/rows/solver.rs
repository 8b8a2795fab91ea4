//! One thread's state, and the solving of one chunk of a row.

use std::ops::Range;

use super::across::Across;
use super::along::Along;
use super::piece::Chunk;
use super::scalar::Scalar;
use super::store::Store;
use super::{CHUNK, Rows, bits};
use crate::Error;
use crate::plan::rows::RowProgram;
use crate::progress::Monitor;

/// Clearing this many words is a few instructions, where any other number takes a call.
const SHORT_CHUNK: usize = 32;

/// A bit for each cell of a chunk, on a cache line.
#[repr(align(64))]
struct ChunkBits([u64; CHUNK / 64]);

impl ChunkBits {
    fn new() -> Box<ChunkBits> {
        Box::new(ChunkBits([0; _]))
    }
}

pub(super) struct RowSolver<'a> {
    program: &'a RowProgram,
    misere: bool,
    pub store: Store,
    pub across: Across<'a>,
    along: Along<'a>,
    /// The counts of the row in hand, and room for the program's other values.
    pub values: Vec<i64>,
    won: Box<ChunkBits>,
    moved: Box<ChunkBits>,
}

impl<'a> RowSolver<'a> {
    pub fn new(rows: &'a Rows, monitor: &'a Monitor) -> Result<RowSolver<'a>, Error> {
        let program = rows.program;
        let misere = rows.game.is_misere();
        let scalar = rows.scalar.as_ref();
        let scalar = scalar.map(|rules| Scalar::new(program, rows.game, rules, monitor));
        Ok(RowSolver {
            program,
            misere,
            store: Store::new(program, rows.layout)?,
            across: Across::new(program, misere)?,
            along: Along::new(program, rows.simd, misere, scalar)?,
            values: vec![0; program.vars],
            won: ChunkBits::new(),
            moved: ChunkBits::new(),
        })
    }

    /// Gets ready to solve the rows again, for a Grundy value that ended games do not have.
    pub fn restart_above_zero(&mut self) {
        self.across.ends_count = false;
        self.along.ends_count = false;
        self.along.restart();
    }

    /// Starts the row at `values`, and gives the cells that `where` keeps.
    #[inline(always)]
    pub fn begin(&mut self, row: u64) -> Range<usize> {
        self.store.ring.clear(row);
        self.take_up()
    }

    /// The same for a row that the store has the start of.
    #[inline(always)]
    pub fn take_up(&mut self) -> Range<usize> {
        let whole_row = 0..self.program.frame.row_length();
        let kept = self.program.frame.kept.cells(&mut self.values, &whole_row);
        if !kept.is_empty() {
            self.along.prepare(&mut self.values, &kept);
        }
        kept
    }

    /// Looks at the earlier rows on behalf of some kept cells, before their chunks are solved.
    #[inline(always)]
    pub fn look_back(&mut self, cells: &Range<usize>) {
        if !cells.is_empty() {
            self.across.prepare(&self.store, &mut self.values, cells);
        }
    }

    /// Solves the `kept` cells of a chunk, but for those in `taken`, and gives the words of the row
    /// in which it found losses.
    #[inline(always)]
    pub fn chunk(
        &mut self,
        row: u64,
        chunk: &Range<usize>,
        kept: &Range<usize>,
        taken: Option<&[u64]>,
    ) -> Result<Range<usize>, Error> {
        let cells = bits::overlap(chunk, kept);
        if cells.is_empty() {
            return Ok(0..0);
        }
        let words = chunk.len().div_ceil(64);
        let (won, moved) = (&mut self.won.0, &mut self.moved.0);
        match taken {
            Some(taken) => won[..words].copy_from_slice(&taken[chunk.start / 64..][..words]),
            None if words <= SHORT_CHUNK => won[..SHORT_CHUNK].fill(0),
            None => won[..words].fill(0),
        }
        self.across.mark_wins(&self.store, chunk, won);
        if self.misere {
            moved[..words].fill(0);
            self.across.mark_moved(chunk, moved);
        }

        let mut chunk = Chunk {
            row,
            base: chunk.start,
            won,
            moved,
        };
        let lost = self.along.solve(&mut self.store.ring, &mut chunk, cells)?;
        if !lost.is_empty() {
            self.across.record(&self.store.ring, row, lost.clone());
        }
        Ok(lost)
    }
}
