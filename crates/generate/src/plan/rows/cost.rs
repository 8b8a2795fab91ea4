//! Roughly how long a program takes. The figures rank the orders of one game's axes, and tell
//! seconds from days.

use super::{Loop, RowProgram, Shape, StepSet, SweepTarget};

/// Nanoseconds to start any work on a row, and to run one line of the rules on one cell.
const START: f64 = 10.0;
const SCALAR_CELL: f64 = 10.0;

/// Cells in a nanosecond: for a vector pass, for the walk along a row that a step set needs, and
/// for putting a row into the declared order.
const PASS_SPEED: f64 = 512.0;
const STEPPING_SPEED: f64 = 4.0;
const REORDER_SPEED: f64 = 16.0;

/// The passes that a row takes without any move.
const FIXED_PASSES: f64 = 3.0;

/// A doubtful line cannot stop at a win, so it costs this many irregular ones.
const DOUBTFUL_WEIGHT: usize = 4;

/// A loop whose interval shrinks usually settles the row within this many values.
const SHRINKING_LOOP: f64 = 32.0;

/// Vectors of keys pay on rows of this length. With a move along the row, each cell is also taken
/// on its own, which pays only with so many moves.
const SHORTEST_VECTOR_ROW: usize = 32;
const FEWEST_VECTOR_MOVES: usize = 8;

/// Whether a row of keys at a time beats compiled code on each position.
pub(crate) fn suits_lanes(program: &RowProgram) -> bool {
    let moves = |shape: &Shape| match shape {
        Shape::Sweep { over: None, .. } | Shape::Jump { .. } => 1,
        Shape::Steps {
            steps: StepSet::Listed(steps),
            ..
        } => steps.len(),
        Shape::Sweep { .. } | Shape::Slide { .. } | Shape::Steps { .. } => FEWEST_VECTOR_MOVES,
    };
    let is_along = |shape: &Shape| matches!(shape, Shape::Steps { .. } | Shape::Jump { .. });
    let has_many_moves = program.shapes.iter().map(moves).sum::<usize>() >= FEWEST_VECTOR_MOVES;
    program.frame.row_length() >= SHORTEST_VECTOR_ROW
        && (has_many_moves || !program.shapes.iter().any(is_along))
}

pub(crate) fn nanoseconds(program: &RowProgram) -> f64 {
    let length = program.frame.row_length() as f64;
    let shapes: f64 = program.shapes.iter().map(|own| shape(own, length)).sum();
    let scalar_lines = program.irregular.len()
        + DOUBTFUL_WEIGHT * program.doubtful.len()
        + usize::from(program.ends.is_none());
    let scalar = SCALAR_CELL * scalar_lines as f64 * length;
    let reorder = if program.frame.is_declared_order() {
        0.0
    } else {
        2.0 * START + length / REORDER_SPEED
    };
    let row = FIXED_PASSES * pass(length) + shapes + scalar + reorder;
    program.frame.rows() as f64 * row
}

fn pass(length: f64) -> f64 {
    START + length / PASS_SPEED
}

/// The cost of a shape in one row.
fn shape(shape: &Shape, length: f64) -> f64 {
    match shape {
        Shape::Sweep {
            over: Some(over),
            source,
            ..
        } => match source {
            SweepTarget::Shift { .. } => pass(length) * rounds(over),
            SweepTarget::Cell { .. } | SweepTarget::Ended(_) => START * rounds(over),
        },
        Shape::Steps {
            steps: StepSet::Listed(steps),
            ..
        } if steps[..] != [1] => pass(length) * steps.len() as f64 / 2.0 + length / STEPPING_SPEED,
        Shape::Sweep { .. } | Shape::Steps { .. } | Shape::Slide { .. } | Shape::Jump { .. } => {
            pass(length)
        }
    }
}

/// The values that a loop takes in an average row.
fn rounds(over: &Loop) -> f64 {
    let (low, high) = over.span;
    let count = match &over.members {
        Some(members) => members.len() as f64,
        None => high.abs_diff(low) as f64,
    };
    if over.start_rises || over.end_falls {
        count.min(SHRINKING_LOOP)
    } else {
        count / 2.0
    }
}
