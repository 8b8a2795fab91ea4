//! The row engine: solves a row of positions at a time, 512 to an instruction.
//!
//! Moves to other rows OR shifted rows of losses into this row's wins (`across`). What is left
//! is then settled from one end of the row to the other (`along`), which is also where any
//! irregular moves run, and only on the cells that are still open.

mod across;
mod along;
mod bits;
mod frame;
mod layers;
mod piece;
mod program;
mod reorder;
mod scalar;
mod slides;
mod steps;
mod store;

pub(crate) use frame::{Frame, Step};
pub(crate) use program::{Form, Loop, Operation, Program, Region, Shape, Source, StepSet};
pub(crate) use scalar::Known;
pub(crate) use slides::Lines;
pub(crate) use store::Ring;

use pilebase::format::grid::Grid;
use pilebase_rules::Game;

use crate::Error;
use crate::compiled::Scanner;
use crate::memory::Buffer;
use crate::plan::Engine;
use crate::progress::Monitor;
use crate::simd::Simd;
use crate::write::Sink;
use across::Across;
use along::Along;
use layers::Layers;
use piece::Chunk;
use scalar::Scalar;
use store::Store;

/// Long rows are solved this many cells at a time, so that their wins stay in the nearest cache.
const CHUNK: usize = 1 << 16;

#[repr(align(64))]
struct ChunkBits([u64; CHUNK / 64]);

pub(crate) struct Rows<'a> {
    pub program: &'a Program,
    pub game: &'a Game,
    pub grid: &'a Grid,
    pub engine: Engine,
    pub simd: Simd,
    pub monitor: &'a Monitor<'a>,
}

/// What becomes of solved rows.
enum Use<'a, 'b> {
    Stream(&'a mut Sink<'b>),
    Keep,
    Layer(&'a mut Layers<'b>),
}

impl Rows<'_> {
    /// Gives the sink a bit for each cell, set if it is lost.
    pub fn outcomes(&self, sink: &mut Sink) -> Result<(), Error> {
        let (program, misere) = (self.program, self.game.is_misere());
        let streams = program.frame.is_declared_order();
        let mut store = Store::new(program, !streams)?;
        let own = program.has_scalar().then(|| self.game.with_moves(&program.scalar_lines()));
        let scalar = own.as_ref().map(|own| {
            Scalar::new(
                program,
                self.game,
                own,
                Scanner::new(own, program, &store.ring, self.engine).ok(),
                self.monitor,
            )
        });
        let (mut across, mut along) = (Across::new(program, misere)?, Along::new(program, self.simd, misere, scalar)?);
        if streams {
            return self.run(&mut store, &mut across, &mut along, Use::Stream(sink));
        }
        self.run(&mut store, &mut across, &mut along, Use::Keep)?;
        reorder::emit(&store, &program.frame, self.grid, self.simd, sink)
    }

    /// The Grundy value of every cell. The program must have only regular moves.
    pub fn grundy_values(&self) -> Result<Buffer<u32>, Error> {
        let mut layers = Layers::new(&self.program.frame, self.grid)?;
        let mut store = Store::new(self.program, false)?;
        let (mut across, mut along) =
            (Across::new(self.program, false)?, Along::new(self.program, self.simd, false, None)?);
        loop {
            self.run(&mut store, &mut across, &mut along, Use::Layer(&mut layers))?;
            if !std::mem::take(&mut layers.unfinished) {
                return Ok(layers.codes);
            }
            layers.value += 1;
            (across.ends_count, along.ends_count) = (false, false);
            along.restart();
            self.monitor.report(layers.done)?;
        }
    }

    fn run(&self, store: &mut Store, across: &mut Across, along: &mut Along, mut output: Use) -> Result<(), Error> {
        let (program, frame, misere) = (self.program, &self.program.frame, self.game.is_misere());
        let (length, values) = (frame.row_length(), &mut vec![0; program.vars][..]);
        let (ChunkBits(won), ChunkBits(moved)) = (&mut ChunkBits([0; _]), &mut ChunkBits([0; _]));
        let mut unreported = 0;
        across.enter(None, values);
        self.simd.run(
            #[inline(always)]
            || {
                for row in 0..frame.rows() {
                    store.ring.clear(row);
                    let mut kept = across::cells(&program.kept, values, &(0..length));
                    if matches!(&output, Use::Layer(layers) if layers.is_complete(row, &kept)) {
                        kept = 0..0;
                    }
                    if !kept.is_empty() {
                        across.prepare(store, values, &kept);
                        along.prepare(values, &kept);
                    }
                    for base in (0..length).step_by(CHUNK) {
                        let chunk = base..length.min(base + CHUNK);
                        let (cells, words) = (bits::overlap(&chunk, &kept), chunk.len().div_ceil(64));
                        let mut lost = 0..0;
                        if !cells.is_empty() {
                            match &output {
                                Use::Layer(layers) => {
                                    won[..words].copy_from_slice(layers.taken(row, base / 64..base / 64 + words))
                                }
                                _ if words <= 32 => won[..32].fill(0),
                                _ => won[..words].fill(0),
                            }
                            across.apply(store, &chunk, won);
                            if misere {
                                moved[..words].fill(0);
                                for own in across
                                    .moved
                                    .iter()
                                    .map(|own| bits::overlap(own, &chunk))
                                    .filter(|own| !own.is_empty())
                                {
                                    bits::fill(moved, own.start - base..own.end - base);
                                }
                            }
                            lost = along.solve(&mut store.ring, &mut Chunk { row, base, won, moved }, cells)?;
                            if !lost.is_empty() {
                                across.record(&store.ring, row, lost.clone());
                            }
                        }
                        let mut done = row * length as u64 + chunk.end as u64;
                        match &mut output {
                            Use::Stream(sink) => sink(&store.ring.from(row)[base / 64..], chunk.len())?,
                            Use::Keep => {}
                            Use::Layer(layers) => {
                                layers.assign(row, values, lost.start, &store.ring.from(row)[lost]);
                                done = layers.done;
                            }
                        }
                        unreported += words + 8;
                        if unreported > CHUNK / 64 {
                            unreported = 0;
                            self.monitor.report(done)?;
                        }
                    }
                    if let Use::Layer(layers) = &mut output {
                        layers.unfinished |= !kept.is_empty() && !layers.is_complete(row, &kept);
                    }
                    store.finish_row(row)?;
                    across.enter(Some(frame.advance(values)), values);
                }
                Ok(())
            },
        )
    }
}
