//! Choosing the row axis, and putting together what the row engine runs.

mod assemble;
pub(crate) mod cost;
mod frame;
mod irregularity;
mod lines;
mod order;
mod program;
mod reframe;
mod shapes;
mod threads;

pub(crate) use super::regions::Region;
pub(crate) use frame::{Frame, Step};
pub(crate) use irregularity::Irregularity;
pub(crate) use lines::{Lines, MARGIN};
pub(crate) use program::{Loop, RowProgram, Shape, StepSet, SweepTarget};
pub(crate) use threads::threads;

use std::ops::Range;

use pilebase::position::Grid;
use pilebase_logic::Doubt;

use super::study::Study;

/// A table comes out in its declared order, so another must cost less than this share of that.
const CLEARLY_CHEAPER: f64 = 0.8;

/// How one `move` line is run.
#[derive(Clone, Debug)]
pub(crate) enum Treatment {
    /// By these of the program's shapes.
    Regular(Range<usize>),
    /// Cell by cell, for this reason, and only until a move wins.
    Irregular(Irregularity),
    /// At every cell, so that an error cannot hide behind a winning move.
    Doubtful(Doubt),
}

pub(crate) struct RowPlan {
    pub program: RowProgram,
    /// One for each `move` line.
    pub treatments: Vec<Treatment>,
}

/// The cheapest plan, or else the move line that leaves no order.
pub(crate) fn choose(study: &Study, grid: &Grid) -> Result<RowPlan, usize> {
    let axes = grid.axes().len();
    let mut best = None;
    let mut cost_to_beat = f64::INFINITY;
    let mut culprit = None;
    // The last axis comes first, since the declared order has its rows along that.
    for row_axis in (0..axes).rev() {
        let order = match order::find(study, axes, row_axis) {
            Ok(order) => order,
            Err(line) => {
                culprit.get_or_insert(line);
                continue;
            }
        };
        let Some(plan) = assemble::assemble(study, grid.coordinates(), order) else {
            continue;
        };
        let cost = cost::nanoseconds(&plan.program);
        if cost < cost_to_beat {
            best = Some(plan);
            cost_to_beat = CLEARLY_CHEAPER * cost;
        }
    }
    best.ok_or(culprit.unwrap_or(0))
}
