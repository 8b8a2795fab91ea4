//! One thread's state, and the solving of one chunk of a row.

use std::ops::Range;

use super::across::{self, Across};
use super::along::Along;
use super::piece::Chunk;
use super::scalar::Scalar;
use super::store::Store;
use super::{CHUNK, Rows, bits};
use crate::Error;
use crate::compiled::Scanner;
use crate::plan::rows::Program;
use crate::progress::Monitor;

#[repr(align(64))]
struct ChunkBits([u64; CHUNK / 64]);

pub(super) struct Solver<'a> {
    program: &'a Program,
    misere: bool,
    pub store: Store,
    pub across: Across<'a>,
    pub along: Along<'a>,
    /// The counts of the row in hand, and room for the program's other values.
    pub values: Vec<i64>,
    won: Box<ChunkBits>,
    moved: Box<ChunkBits>,
}

impl<'a> Solver<'a> {
    pub fn new(rows: &'a Rows, store: Store, monitor: &'a Monitor) -> Result<Solver<'a>, Error> {
        let (program, misere) = (rows.program, rows.game.is_misere());
        let scalar = rows.scalar_game.as_ref().map(|own| {
            Scalar::new(
                program,
                rows.game,
                own,
                Scanner::new(own, program, &store.ring, rows.engine).ok(),
                monitor,
            )
        });
        let (across, along) = (
            Across::new(program, misere)?,
            Along::new(program, rows.simd, misere, scalar)?,
        );
        let [won, moved] = [(); 2].map(|()| Box::new(ChunkBits([0; _])));
        Ok(Solver {
            program,
            misere,
            store,
            across,
            along,
            values: vec![0; program.vars],
            won,
            moved,
        })
    }

    /// Starts the row at `values`, and gives the cells that `where` keeps.
    #[inline(always)]
    pub fn begin(&mut self, row: u64) -> Range<usize> {
        self.store.ring.clear(row);
        let kept = across::cells(
            &self.program.kept,
            &mut self.values,
            &(0..self.program.frame.row_length()),
        );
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
        let (base, cells, words) = (
            chunk.start,
            bits::overlap(chunk, kept),
            chunk.len().div_ceil(64),
        );
        if cells.is_empty() {
            return Ok(0..0);
        }
        let (won, moved) = (&mut self.won.0, &mut self.moved.0);
        match taken {
            Some(taken) => won[..words].copy_from_slice(&taken[base / 64..][..words]),
            // A length that is known needs no call.
            None if words <= 32 => won[..32].fill(0),
            None => won[..words].fill(0),
        }
        self.across.apply(&self.store, chunk, won);
        if self.misere {
            moved[..words].fill(0);
            for own in self
                .across
                .moved
                .iter()
                .map(|own| bits::overlap(own, chunk))
                .filter(|own| !own.is_empty())
            {
                bits::fill(moved, own.start - base..own.end - base);
            }
        }
        let lost = self.along.solve(
            &mut self.store.ring,
            &mut Chunk {
                row,
                base,
                won,
                moved,
            },
            cells,
        )?;
        if !lost.is_empty() {
            self.across.record(&self.store.ring, row, lost.clone());
        }
        Ok(lost)
    }
}
