//! The engines, side by side behind one interface.
//!
//! [`prepare`] turns a plan into a [`Strategy`], and both `--explain` and solving go through it.
//! Every engine gives the values and the error that [`reference`] gives.
//!
//! | Engine | Solves |
//! | --- | --- |
//! | [`rows`] | Games with an axis order, a row of bits at a time |
//! | [`splitting`] | One heap that shrinks by fixed amounts or splits in two |
//! | [`graph`] | Any game, by search, or by retrograde analysis if it has cycles |
//! | [`reference`] | Any game, by the interpreter alone |
//!
//! [`reduction`] makes no table: it solves small bags by their plays, to check a `reduce` line.

pub(crate) mod graph;
pub(crate) mod reduction;
mod reference;
mod rows;
mod splitting;

use pilebase_rules::Game;

use crate::Error;
use crate::memory::Buffer;
use crate::options::Options;
use crate::plan::Plan;
use crate::progress::Monitor;
use crate::write::Sink;

/// Roughly the nanoseconds of one loop step, in the interpreter and in compiled code.
const INTERPRETED_STEP: f64 = 20.0;
const COMPILED_STEP: f64 = 2.0;

/// An engine that is ready for one game: its code is compiled, and nothing large is allocated.
pub(crate) trait Strategy {
    /// What [`solve`](Strategy::solve) will do and why nothing faster, in lines for people.
    fn explain(&self) -> Vec<String>;

    /// The bytes that solving is sure to hold at once.
    fn least_memory(&self) -> u64;

    /// The time to solve, to within a factor of ten or so, if the interpreter takes about `steps`
    /// loop steps for a position. It is infinite if the engine would refuse.
    fn nanoseconds(&self, steps: f64) -> f64;

    fn solve<'a>(&'a self, monitor: &'a Monitor<'a>) -> Result<Solved<'a>, Error>;
}

/// A table's cells, in order. Those that `where` leaves out hold 0.
pub(crate) enum Solved<'a> {
    /// A code for each, in the game's solved valuation.
    Codes(Buffer<u32>),
    /// A bit for each, set if it is lost. They are solved as they are written.
    Losses(Losses<'a>),
}

pub(crate) struct Losses<'a> {
    /// The threads that `produce` keeps busy.
    pub threads: usize,
    pub produce: Box<Producer<'a>>,
}

type Producer<'a> = dyn FnOnce(&mut Sink) -> Result<(), Error> + 'a;

pub(crate) fn prepare<'a>(
    game: &'a Game,
    plan: &'a Plan,
    options: &Options,
) -> Box<dyn Strategy + 'a> {
    match plan {
        Plan::Rows(plan) => Box::new(rows::Rows::new(game, plan, options)),
        Plan::Splitting(heaps) => Box::new(splitting::Splitting {
            heaps,
            simd: options.simd(),
        }),
        Plan::Graph(plan) => Box::new(graph::GraphOfRules::new(game, plan, options)),
        Plan::Reference => Box::new(reference::Reference { game }),
    }
}
