//! The row engine: solves a row of positions at a time, 512 to an instruction.
//!
//! Moves to other rows OR shifted rows of losses into this row's wins (`across`). What is left
//! is then settled from one end of the row to the other (`along`), which is also where any
//! irregular moves run, and only on the cells that are still open.

mod across;
mod along;
mod bits;
#[cfg(feature = "compiled")]
mod emit;
mod explain;
mod layers;
mod pass;
mod piece;
mod reorder;
mod resume;
mod scalar;
mod scanner;
mod scatter;
mod solver;
mod steps;
mod store;
mod wavefront;

use pilebase::position::Grid;
use pilebase_rules::Game;

use super::{COMPILED_STEP, Losses, Solved, Strategy};
use crate::Error;
use crate::memory::{self, Buffer};
use crate::options::Options;
use crate::plan::rows::{RowProgram, cost};
use crate::plan::{Passes, RowSchedule};
use crate::simd::Simd;
use crate::work::Site;
use crate::write::Sink;
use layers::Layers;
use pass::Destination;
use resume::Overseer;
use scalar::ScalarRules;
use scatter::Scatter;
use solver::RowSolver;
use store::StoreLayout;

/// Long rows are solved this many cells at a time, so that their wins stay in the nearest cache.
const CHUNK: usize = 1 << 16;

/// What the engine's threads share.
pub(super) struct Rows<'a> {
    game: &'a Game,
    schedule: &'a RowSchedule<'a>,
    program: &'a RowProgram,
    grid: &'a Grid,
    layout: StoreLayout,
    /// `None` if nothing is run cell by cell.
    scalar: Option<ScalarRules>,
    simd: Simd,
}

impl<'a> Rows<'a> {
    pub fn new(game: &'a Game, schedule: &'a RowSchedule, options: &Options) -> Rows<'a> {
        let program = &schedule.moves.program;
        let layout = StoreLayout::new(program, schedule.passes);
        let scalar = || ScalarRules::new(game, program, layout.ring, options);
        Rows {
            game,
            schedule,
            program,
            grid: schedule.grid,
            layout,
            scalar: program.has_scalar().then(scalar),
            simd: options.simd(),
        }
    }

    /// Whether outcomes wait in memory, because they are not solved in the table's order.
    fn keeps_whole_table(&self) -> bool {
        matches!(self.schedule.passes, Passes::One { .. })
            && !self.program.frame.is_declared_order()
    }

    /// Gives the sink a bit for each cell, set if it is lost.
    fn outcomes(&self, threads: usize, site: Site, sink: &mut dyn Sink) -> Result<(), Error> {
        let (frame, monitor) = (&self.program.frame, site.monitor);
        let streamed_to = frame.is_declared_order().then_some(&mut *sink);
        let mut overseer = Overseer::new(self, site, streamed_to)?;
        // Each thread has a store of its own. Short of memory or of threads, one does it all.
        let has_room =
            || memory::require(self.least_memory().saturating_mul(threads as u64)).is_ok();
        if threads > 1
            && has_room()
            && let Some(solved) = wavefront::run(self, threads, &mut overseer, sink)
        {
            return solved;
        }
        let mut solver = RowSolver::new(self, monitor)?;
        if frame.is_declared_order() {
            return pass::run(self, &mut solver, &mut overseer, Destination::Sink(sink));
        }
        if !frame.skew.is_none() {
            let mut table = Buffer::zeroed(self.grid.cells().div_ceil(64))?;
            let destination = Destination::Scattered(Scatter::new(frame), &mut table);
            pass::run(self, &mut solver, &mut overseer, destination)?;
            return sink.push(&table, self.grid.cells() as usize);
        }
        pass::run(self, &mut solver, &mut overseer, Destination::Store)?;
        reorder::emit(&solver.store, frame, self.grid, self.simd, sink)
    }

    /// The Grundy value of every cell. The program must have only regular moves.
    fn grundy_values(&self, site: Site) -> Result<Buffer<u32>, Error> {
        let (monitor, mut overseer) = (site.monitor, Overseer::new(self, site, None)?);
        let mut layers = Layers::new(&self.program.frame, self.grid)?;
        let mut solver = RowSolver::new(self, monitor)?;
        loop {
            let layer = Destination::Layer(&mut layers);
            pass::run(self, &mut solver, &mut overseer, layer)?;
            if !layers.start_next_value() {
                return Ok(layers.into_codes());
            }
            monitor.report(layers.done())?;
            solver.restart_above_zero();
        }
    }
}

impl Strategy for Rows<'_> {
    fn explain(&self) -> Vec<String> {
        explain::lines(self)
    }

    fn least_memory(&self) -> u64 {
        let store = self.layout.least_bytes(self.program);
        match self.schedule.passes {
            Passes::One { .. } if self.program.frame.skew.is_none() => store,
            Passes::One { .. } => store + self.grid.cells() / 8,
            Passes::OneForEachValue => store + Layers::bytes(&self.program.frame, self.grid),
        }
    }

    fn nanoseconds(&self, steps: f64) -> f64 {
        let pass = cost::nanoseconds(self.program);
        match self.schedule.passes {
            Passes::One { .. } if self.scalar.is_some() => {
                pass + self.grid.cells() as f64 * steps * COMPILED_STEP
            }
            Passes::One { .. } => pass,
            // No value exceeds the number of moves.
            Passes::OneForEachValue => pass * steps,
        }
    }

    fn solve<'a>(&'a self, site: Site<'a>) -> Result<Solved<'a>, Error> {
        Ok(match self.schedule.passes {
            Passes::One { threads } => Solved::Losses(Losses {
                threads,
                produce: Box::new(move |sink| self.outcomes(threads, site, sink)),
            }),
            Passes::OneForEachValue => Solved::Codes(Box::new(self.grundy_values(site)?)),
        })
    }
}
