//! One thread's pass over all the rows, in order.

use std::ops::Range;

use super::layers::Layers;
use super::scatter::Scatter;
use super::solver::RowSolver;
use super::{CHUNK, Rows, bits};
use crate::Error;
use crate::progress::Monitor;
use crate::write::Sink;

/// Work between two reports is counted in regular cells. A chunk costs about a block more than
/// its cells, and an irregular cell as much as hundreds of regular ones.
const WORK_IN_A_REPORT: usize = 16 * CHUNK;
const WORK_OF_A_CHUNK: usize = 512;
const WORK_OF_AN_IRREGULAR_CELL: usize = 256;

/// What becomes of solved cells.
pub(super) enum Destination<'a, 'b> {
    Sink(&'a mut Sink<'b>),
    /// They stay in the solver's store.
    Store,
    /// They go to their places among these bits, one for each cell of the table.
    Scattered(Scatter, &'a mut [u64]),
    Layer(&'a mut Layers),
}

pub(super) fn run(
    rows: &Rows,
    solver: &mut RowSolver,
    monitor: &Monitor,
    destination: Destination,
) -> Result<(), Error> {
    let frame = &rows.program.frame;
    let mut pass = Pass {
        length: frame.row_length(),
        work_of_a_cell: if rows.scalar.is_some() {
            WORK_OF_AN_IRREGULAR_CELL
        } else {
            1
        },
        unreported: 0,
        destination,
        monitor,
    };
    solver.across.enter(None, &solver.values);
    rows.simd.run(
        #[inline(always)]
        || {
            for row in 0..frame.rows() {
                pass.solve_row(solver, row)?;
                solver.store.finish_row(row)?;
                let place = frame.advance(&mut solver.values);
                solver.across.enter(Some(place), &solver.values);
            }
            Ok(())
        },
    )
}

struct Pass<'a, 'b, 'm> {
    length: usize,
    work_of_a_cell: usize,
    unreported: usize,
    destination: Destination<'a, 'b>,
    monitor: &'m Monitor<'m>,
}

impl Pass<'_, '_, '_> {
    #[inline(always)]
    fn solve_row(&mut self, solver: &mut RowSolver, row: u64) -> Result<(), Error> {
        let mut kept = solver.begin(row);
        if let Destination::Layer(layers) = &self.destination
            && layers.is_complete(row, &kept)
        {
            kept = 0..0;
        }
        solver.look_back(&kept);
        for base in (0..self.length).step_by(CHUNK) {
            let chunk = base..self.length.min(base + CHUNK);
            let done = self.solve_chunk(solver, row, &chunk, &kept)?;
            self.report(chunk.len(), done)?;
        }
        if let Destination::Layer(layers) = &mut self.destination {
            layers.finish_row(row, &kept);
        }
        Ok(())
    }

    /// Gives how many cells of the table are done.
    #[inline(always)]
    fn solve_chunk(
        &mut self,
        solver: &mut RowSolver,
        row: u64,
        chunk: &Range<usize>,
        kept: &Range<usize>,
    ) -> Result<u64, Error> {
        let taken = match &self.destination {
            Destination::Layer(layers) => Some(layers.taken(row)),
            Destination::Sink(_) | Destination::Store | Destination::Scattered(..) => None,
        };
        let lost = solver.chunk(row, chunk, kept, taken)?;
        let words = solver.store.ring.row_words(row);
        match &mut self.destination {
            Destination::Sink(sink) => sink(&words[chunk.start / 64..], chunk.len())?,
            Destination::Store => {}
            Destination::Scattered(scatter, table) => {
                scatter.each(&solver.values, lost.start, &words[lost], |cell| {
                    bits::set(table, cell)
                });
            }
            Destination::Layer(layers) => {
                layers.assign(row, &solver.values, lost.start, &words[lost]);
                return Ok(layers.done());
            }
        }
        Ok(row * self.length as u64 + chunk.end as u64)
    }

    #[inline(always)]
    fn report(&mut self, cells: usize, done: u64) -> Result<(), Error> {
        self.unreported += (cells + WORK_OF_A_CHUNK) * self.work_of_a_cell;
        if self.unreported <= WORK_IN_A_REPORT {
            return Ok(());
        }
        self.unreported = 0;
        self.monitor.report(done)
    }
}
