//! Whether a table can be generated here and soon, so that it is worth suggesting.

use pilebase_rules::Game;
use pilebase_rules::interpreter::Walker;

use crate::options::Options;
use crate::plan::Plan;
use crate::sample::spread;
use crate::{engines, memory, plan};

/// About six hours.
const PATIENCE: f64 = 2e13;

/// The positions whose moves are counted, and the most loop steps for one.
const POSITIONS: u64 = 16;
const MOST_STEPS: u64 = 1 << 16;

/// What keeps a table from being generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hurdle {
    /// By a rough estimate, it takes longer than people wait.
    #[error("solving it may take days")]
    Time,
    /// The machine has too little.
    #[error("solving it takes more memory than is available")]
    Memory,
}

/// What would keep this game's table from being generated, as far as a glance can tell.
pub fn hurdle(game: &Game) -> Option<Hurdle> {
    let options = Options::default();
    let plan = plan::plan(game, &options);
    let strategy = engines::prepare(game, &plan, &options);
    let nanoseconds = strategy.nanoseconds(steps_of_a_position(game));
    if nanoseconds > PATIENCE {
        return Some(Hurdle::Time);
    }
    memory::require(strategy.least_memory())
        .err()
        .map(|_| Hurdle::Memory)
}

/// Whether a build with the feature `compiled` would make machine code for this game.
pub fn gains_from_compiling(game: &Game) -> bool {
    match plan::plan(game, &Options::default()) {
        Plan::Rows(schedule) => schedule.moves.program.has_scalar(),
        Plan::General(_) => true,
        Plan::Splitting(_)
        | Plan::Lanes(_)
        | Plan::Subsets(_)
        | Plan::Boards(_)
        | Plan::Reference => false,
    }
}

/// The most loop steps that one of a few positions takes. Where they are too many to count, a
/// position is taken to have a move for each step along the longest axis.
fn steps_of_a_position(game: &Game) -> f64 {
    let numbering = game.numbering();
    let mut walker = Walker::new(game);
    let mut position = Vec::new();
    let mut most = 1;
    for cell in spread(numbering.cells(), POSITIONS) {
        walker.limit_work(MOST_STEPS);
        let sieved_before = sieved_steps(&walker);
        if numbering.position(cell, &mut position) {
            // An error is the engine's to report.
            let _ = walker.moves(&position, |_| true);
        }
        if walker.is_exhausted() {
            let sizes = game.axes().iter().map(|axis| axis.size());
            return sizes.fold(MOST_STEPS, u64::max) as f64;
        }
        let sieved = sieved_steps(&walker) - sieved_before;
        most = most.max(MOST_STEPS - walker.steps_left() - sieved);
    }
    most as f64
}

/// The interpreter's steps so far that compiled code spares, by one sieve for many positions.
fn sieved_steps(walker: &Walker) -> u64 {
    if cfg!(feature = "compiled") {
        walker.start_up_steps()
    } else {
        0
    }
}
