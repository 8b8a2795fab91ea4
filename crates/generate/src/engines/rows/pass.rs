//! One thread's pass over all the rows, in order.

use std::ops::Range;

use super::layers::Layers;
use super::resume::{self, Cursor, Overseer, Resumption};
use super::scatter::Scatter;
use super::solver::RowSolver;
use super::{CHUNK, Rows, bits};
use crate::Error;
use crate::work::Saver;
use crate::write::Sink;

/// Work between two reports is counted in regular cells. A chunk costs about a block more than
/// its cells, and an irregular cell as much as hundreds of regular ones.
const WORK_IN_A_REPORT: usize = 16 * CHUNK;
const WORK_OF_A_CHUNK: usize = 512;
const WORK_OF_AN_IRREGULAR_CELL: usize = 256;

/// What becomes of solved cells.
pub(super) enum Destination<'a, 'b> {
    Sink(&'a mut (dyn Sink + 'b)),
    /// They stay in the solver's store.
    Store,
    /// They go to their places among these bits, one for each cell of the table.
    Scattered(Scatter, &'a mut [u64]),
    Layer(&'a mut Layers),
}

pub(super) fn run(
    rows: &Rows,
    solver: &mut RowSolver,
    overseer: &mut Overseer,
    mut destination: Destination,
) -> Result<(), Error> {
    let frame = &rows.program.frame;
    let start = match overseer.resumption.take() {
        Some(resumption) => load(resumption, rows, solver, &mut destination)?,
        None => {
            solver.across.enter(None, &solver.values);
            Cursor { row: 0, base: 0 }
        }
    };
    let mut pass = Pass {
        length: frame.row_length(),
        work_of_a_cell: if rows.scalar.is_some() {
            WORK_OF_AN_IRREGULAR_CELL
        } else {
            1
        },
        work_in_a_report: if overseer.checkpoints.is_eager() {
            0
        } else {
            WORK_IN_A_REPORT
        },
        unreported: 0,
        destination,
        overseer,
    };
    rows.simd.run(
        #[inline(always)]
        || {
            let mut base = start.base;
            for row in start.row..frame.rows() {
                pass.solve_row(solver, row, std::mem::take(&mut base))?;
                solver.store.finish_row(row)?;
                let place = frame.advance(&mut solver.values);
                solver.across.enter(Some(place), &solver.values);
            }
            Ok(())
        },
    )
}

fn load(
    mut resumption: Resumption,
    rows: &Rows,
    solver: &mut RowSolver,
    destination: &mut Destination,
) -> Result<Cursor, Error> {
    resumption.load(rows, solver)?;
    match destination {
        Destination::Sink(_) | Destination::Store => {}
        Destination::Scattered(_, table) => resumption.loader.items(table)?,
        Destination::Layer(layers) => {
            layers.load(&mut resumption.loader)?;
            if layers.is_above_zero() {
                solver.restart_above_zero();
            }
        }
    }
    Ok(resumption.cursor)
}

fn save(
    cursor: Cursor,
    solver: &RowSolver,
    destination: &mut Destination,
    saver: &mut Saver,
) -> Result<(), Error> {
    if let Destination::Sink(sink) = destination {
        sink.save(saver)?;
    }
    resume::save(cursor, solver, saver)?;
    match destination {
        Destination::Sink(_) | Destination::Store => Ok(()),
        Destination::Scattered(_, table) => saver.items(table),
        Destination::Layer(layers) => layers.save(saver),
    }
}

struct Pass<'a, 'b, 'o, 'm> {
    length: usize,
    work_of_a_cell: usize,
    work_in_a_report: usize,
    unreported: usize,
    destination: Destination<'a, 'b>,
    overseer: &'o mut Overseer<'m>,
}

impl Pass<'_, '_, '_, '_> {
    /// The cells before `first` are solved.
    #[inline(always)]
    fn solve_row(&mut self, solver: &mut RowSolver, row: u64, first: usize) -> Result<(), Error> {
        let mut kept = match first {
            0 => solver.begin(row),
            _ => solver.take_up(),
        };
        if let Destination::Layer(layers) = &self.destination
            && layers.is_complete(row, &kept)
        {
            kept = 0..0;
        }
        solver.look_back(&kept);
        for base in (first..self.length).step_by(CHUNK) {
            let chunk = base..self.length.min(base + CHUNK);
            let done = self.solve_chunk(solver, row, &chunk, &kept)?;
            self.unreported += (chunk.len() + WORK_OF_A_CHUNK) * self.work_of_a_cell;
            if self.unreported > self.work_in_a_report {
                let base = chunk.end;
                self.report(solver, Cursor { row, base }, done)?;
            }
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
            Destination::Sink(sink) => sink.push(&words[chunk.start / 64..], chunk.len())?,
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

    #[inline(never)]
    fn report(&mut self, solver: &RowSolver, cursor: Cursor, done: u64) -> Result<(), Error> {
        self.unreported = 0;
        let checkpoints = &mut self.overseer.checkpoints;
        if checkpoints.is_due() {
            checkpoints.save(|saver| save(cursor, solver, &mut self.destination, saver))?;
        }
        self.overseer.monitor.report(done)
    }
}
