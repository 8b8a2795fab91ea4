//! Choosing the row axis, and putting together what the row engine runs.

mod assemble;
pub(crate) mod cost;
mod irregularity;
mod lines;
mod order;
mod program;
mod reframe;
mod shapes;
mod threads;

pub(crate) use super::frame::{Frame, Step};
pub(crate) use super::regions::Region;
pub(crate) use irregularity::Irregularity;
pub(crate) use lines::{Lines, MARGIN};
pub(crate) use program::{Loop, RowProgram, Shape, StepSet, SweepTarget};
pub(crate) use threads::threads;

use std::collections::BTreeSet;
use std::ops::Range;

use pilebase::position::Grid;
use pilebase_logic::Doubt;
use pilebase_rules::Game;

use super::skew::Skew;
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

/// Lines for `--explain`.
impl RowPlan {
    pub fn describe_order(&self) -> String {
        let frame = &self.program.frame;
        let along = frame.name(frame.row_axis());
        format!("order: {}; rows run along {along}", frame.describe_order())
    }

    pub fn describe_moves(&self, game: &Game) -> Vec<String> {
        let lines = game.program().moves.iter().zip(&self.treatments);
        lines
            .map(|(rule, own)| format!("move {}: {}", rule.name, self.describe(own)))
            .collect()
    }

    fn describe(&self, treatment: &Treatment) -> String {
        match treatment {
            Treatment::Regular(shapes) if shapes.is_empty() => "never legal".into(),
            Treatment::Regular(shapes) => {
                let shapes = &self.program.shapes[shapes.clone()];
                let names: BTreeSet<&str> = shapes.iter().map(Shape::name).collect();
                let is_curved = shapes.iter().any(|shape| shape.region().has_curves());
                Vec::from_iter(names).join(", ") + if is_curved { ", within a curve" } else { "" }
            }
            Treatment::Irregular(why) => format!("cell by cell, because {why}"),
            Treatment::Doubtful(doubt) => {
                format!("at every cell, even after a win, because {doubt}")
            }
        }
    }
}

/// The cheapest plan, or else the move line that leaves no order.
pub(crate) fn choose(study: &Study, grid: &Grid, skew: &Skew) -> Result<RowPlan, usize> {
    let axes = grid.axes().len();
    let mut best = None;
    let mut cost_to_beat = f64::INFINITY;
    let mut culprit = None;
    // The last axis comes first, since the declared order has its rows along that.
    for row_axis in (0..axes).rev() {
        let order = match order::find(study, &skew.forms(axes), row_axis) {
            Ok(order) => order,
            Err(line) => {
                culprit.get_or_insert(line);
                continue;
            }
        };
        let frame = Frame::new(grid.coordinates(), skew.clone(), order);
        let Some(plan) = frame.and_then(|frame| assemble::assemble(study, frame)) else {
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
