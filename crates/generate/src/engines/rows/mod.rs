//! The row engine: solves a row of positions at a time, 512 to an instruction.
//!
//! Moves to other rows OR shifted rows of losses into this row's wins (`across`). What is left
//! is then settled from one end of the row to the other (`along`), which is also where any
//! irregular moves run, and only on the cells that are still open.

mod across;
mod along;
mod bits;
mod layers;
mod piece;
mod reorder;
mod scalar;
mod solver;
mod steps;
mod store;
mod wavefront;

pub(crate) use scalar::Known;
pub(crate) use store::Ring;
pub(crate) use wavefront::workers;

use pilebase::position::Grid;
use pilebase_rules::Game;

use crate::Error;
use crate::memory::Buffer;
use crate::plan::Engine;
use crate::plan::rows::Program;
use crate::progress::Monitor;
use crate::simd::Simd;
use crate::write::Sink;
use layers::Layers;
use solver::Solver;
use store::Store;

/// Long rows are solved this many cells at a time, so that their wins stay in the nearest cache.
const CHUNK: usize = 1 << 16;

pub(crate) struct Rows<'a> {
    program: &'a Program,
    game: &'a Game,
    /// The game with only the moves that are run cell by cell, if there is such work.
    scalar_game: Option<Game>,
    grid: &'a Grid,
    engine: Engine,
    simd: Simd,
}

/// What becomes of solved rows.
enum Use<'a, 'b> {
    Stream(&'a mut Sink<'b>),
    Keep,
    Layer(&'a mut Layers<'b>),
}

impl<'a> Rows<'a> {
    pub fn new(
        program: &'a Program,
        game: &'a Game,
        grid: &'a Grid,
        engine: Engine,
        simd: Simd,
    ) -> Rows<'a> {
        let scalar_game = program
            .has_scalar()
            .then(|| game.with_moves(&program.scalar_lines()));
        Rows {
            program,
            game,
            scalar_game,
            grid,
            engine,
            simd,
        }
    }

    /// Gives the sink a bit for each cell, set if it is lost. `workers` comes from [`workers`].
    pub fn outcomes(
        &self,
        workers: usize,
        monitor: &Monitor,
        sink: &mut Sink,
    ) -> Result<(), Error> {
        let (program, frame) = (self.program, &self.program.frame);
        if workers > 1 {
            return wavefront::run(self, workers, monitor, sink);
        }
        if frame.is_declared_order() {
            return self.run(
                &mut Solver::new(self, Store::new(program, program.reach())?, monitor)?,
                monitor,
                Use::Stream(sink),
            );
        }
        let mut solver = Solver::new(self, Store::new(program, frame.rows())?, monitor)?;
        self.run(&mut solver, monitor, Use::Keep)?;
        reorder::emit(&solver.store, frame, self.grid, self.simd, sink)
    }

    /// The Grundy value of every cell. The program must have only regular moves.
    pub fn grundy_values(&self, monitor: &Monitor) -> Result<Buffer<u32>, Error> {
        let mut layers = Layers::new(&self.program.frame, self.grid)?;
        let mut solver = Solver::new(
            self,
            Store::new(self.program, self.program.reach())?,
            monitor,
        )?;
        loop {
            self.run(&mut solver, monitor, Use::Layer(&mut layers))?;
            if !std::mem::take(&mut layers.unfinished) {
                return Ok(layers.codes);
            }
            layers.value += 1;
            (solver.across.ends_count, solver.along.ends_count) = (false, false);
            solver.along.restart();
            monitor.report(layers.done)?;
        }
    }

    fn run(&self, solver: &mut Solver, monitor: &Monitor, mut output: Use) -> Result<(), Error> {
        let (frame, length) = (&self.program.frame, self.program.frame.row_length());
        let mut unreported = 0;
        solver.across.enter(None, &solver.values);
        self.simd.run(
            #[inline(always)]
            || {
                for row in 0..frame.rows() {
                    let mut kept = solver.begin(row);
                    if matches!(&output, Use::Layer(layers) if layers.is_complete(row, &kept)) {
                        kept = 0..0;
                    }
                    solver.look_back(&kept);
                    for base in (0..length).step_by(CHUNK) {
                        let chunk = base..length.min(base + CHUNK);
                        let taken = if let Use::Layer(layers) = &output {
                            Some(layers.taken(row))
                        } else {
                            None
                        };
                        let lost = solver.chunk(row, &chunk, &kept, taken)?;
                        let (words, mut done) = (
                            solver.store.ring.from(row),
                            row * length as u64 + chunk.end as u64,
                        );
                        match &mut output {
                            Use::Stream(sink) => sink(&words[base / 64..], chunk.len())?,
                            Use::Keep => {}
                            Use::Layer(layers) => {
                                layers.assign(row, &solver.values, lost.start, &words[lost]);
                                done = layers.done;
                            }
                        }
                        // Regular chunks take a microsecond, and irregular ones may take a second.
                        unreported +=
                            (chunk.len() + 512) << if self.scalar_game.is_some() { 8 } else { 0 };
                        if unreported > 16 * CHUNK {
                            unreported = 0;
                            monitor.report(done)?;
                        }
                    }
                    if let Use::Layer(layers) = &mut output {
                        layers.unfinished |= !kept.is_empty() && !layers.is_complete(row, &kept);
                    }
                    solver.store.finish_row(row)?;
                    let place = frame.advance(&mut solver.values);
                    solver.across.enter(Some(place), &solver.values);
                }
                Ok(())
            },
        )
    }
}
