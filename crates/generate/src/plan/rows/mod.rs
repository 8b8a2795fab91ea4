//! Choosing the row axis, and putting together what the row engine runs.

mod frame;
mod lines;
mod order;
mod program;
pub(crate) mod shapes;
mod slides;
mod threads;

pub(crate) use frame::{Frame, Step};
pub(crate) use lines::{Lines, MARGIN};
pub(crate) use program::{Form, Loop, Operation, Program, Region, Shape, Source, StepSet};

pub(crate) use threads::threads;

use pilebase::Outcome;
use pilebase::position::Grid;

use crate::plan::cases::{Analysis, Case, Goal, Reading};
use crate::plan::linear::Linear;
use crate::plan::regions::region;
use crate::plan::symbolic::Doubt;

/// The most groups of steps in a game; a row's active ones are a bit mask.
const MAX_STEP_GROUPS: usize = 64;

/// How one `move` line is run.
#[derive(Clone, Debug)]
pub(crate) enum Treatment {
    /// By these of the program's shapes.
    Regular(std::ops::Range<usize>),
    /// Cell by cell, for this reason, and only until a move wins.
    Irregular(shapes::Reason),
    /// At every cell, so that an error cannot hide behind a winning move.
    Doubtful(Doubt),
}

pub(crate) struct RowPlan {
    pub program: Program,
    pub(crate) treatments: Vec<Treatment>,
}

/// The cheapest plan, or else the move line that leaves no order.
pub(crate) fn choose(analysis: &Analysis, grid: &Grid) -> Result<RowPlan, usize> {
    let (mut best, mut culprit) = (None::<(f64, RowPlan)>, None);
    for row in (0..grid.axes().len()).rev() {
        match order::find(analysis, grid.axes().len(), row) {
            Ok(order) => {
                let Some(plan) = assemble(analysis, Frame::new(grid, order), grid) else {
                    continue;
                };
                let cost = cost(&plan.program);
                // A table comes out in its declared order, which another must clearly beat.
                if best.as_ref().is_none_or(|(least, _)| cost < 0.8 * least) {
                    best = Some((cost, plan));
                }
            }
            Err(line) => culprit = culprit.or(Some(line)),
        }
    }
    best.map(|(_, plan)| plan).ok_or(culprit.unwrap_or(0))
}

fn assemble(analysis: &Analysis, frame: Frame, grid: &Grid) -> Option<RowPlan> {
    let reframed = |reading: &Reading| {
        reading
            .cases
            .as_ref()?
            .iter()
            .map(|case| shapes::reframe(case, &frame))
            .collect::<Option<Vec<Case>>>()
    };
    let ending = |case: &Case| match case.goal {
        Goal::Ended(_, outcome) => Some((shapes::ending(case, &frame)?, outcome)),
        Goal::Parts(_) => None,
    };
    let ends: Option<Vec<(Region, Outcome)>> = analysis
        .ends
        .safe()
        .and(reframed(&analysis.ends))
        .and_then(|cases| cases.iter().map(ending).collect());

    let (mut all, mut treatments, mut doubtful, mut irregular) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut scalar_reach, mut lead, mut vars) = (0, 0, frame.order.len());
    for (line, reading) in analysis.moves.iter().enumerate() {
        let cases = reframed(reading)?;
        // Rewriting a guard adds at most one variable.
        vars = cases
            .iter()
            .map(|case| case.path.vars.len() + case.path.guards.len())
            .fold(vars, usize::max);
        lead = cases
            .iter()
            .map(|case| shapes::lead(case, &frame))
            .fold(lead, u64::max);
        let recognised = || {
            let mut cases = cases.clone();
            let mut own = slides::take_whole(&mut cases, &frame);
            for case in &cases {
                own.extend(shapes::recognise(case, &frame)?);
            }
            let groups = all
                .iter()
                .chain(&own)
                .filter(|shape| matches!(shape, Shape::Steps { .. }))
                .map(|shape| shape.region());
            let guarded = groups.filter(|region| !region.is_everywhere()).count();
            if guarded < MAX_STEP_GROUPS {
                Ok(own)
            } else {
                Err("its steps along the row have too many guards")
            }
        };
        let treatment = match reading.doubt.map_or_else(
            || recognised().map_err(Treatment::Irregular),
            |doubt| Err(Treatment::Doubtful(doubt)),
        ) {
            Ok(own) => {
                all.extend(own);
                Treatment::Regular(
                    treatments
                        .iter()
                        .filter_map(Treatment::end)
                        .max()
                        .unwrap_or(0)..all.len(),
                )
            }
            Err(treatment) => {
                if reading.doubt.is_some() {
                    &mut doubtful
                } else {
                    &mut irregular
                }
                .push(line);
                scalar_reach = cases
                    .iter()
                    .map(|case| shapes::reach(case, &frame))
                    .fold(scalar_reach, u64::max);
                treatment
            }
        };
        treatments.push(treatment);
    }
    vars = analysis
        .ends
        .cases
        .iter()
        .flatten()
        .map(|case| case.path.vars.len() + case.path.guards.len())
        .fold(vars, usize::max);
    let program = Program {
        kept: kept(&frame, grid)?,
        frame,
        vars,
        shapes: all,
        ends,
        doubtful,
        irregular,
        scalar_reach,
        lead,
    };
    Some(RowPlan {
        program,
        treatments,
    })
}

impl Treatment {
    fn end(&self) -> Option<usize> {
        if let Treatment::Regular(shapes) = self {
            Some(shapes.end)
        } else {
            None
        }
    }
}

/// The cells of a row that `where` keeps.
fn kept(frame: &Frame, grid: &Grid) -> Option<Region> {
    let term = |term: &pilebase::position::Constraint| {
        frame
            .order
            .iter()
            .try_fold(Linear::constant(term.bound), |room, &step| {
                let coordinate =
                    Linear::var(step.axis).times(if step.descending { -1 } else { 1 })?
                        + frame.origin(step).into();
                room.combine(1, &coordinate, -i128::from(term.coefficients[step.axis]))
            })
    };
    let mut path = crate::plan::path::Path::default();
    path.vars
        .resize(frame.order.len(), (crate::plan::path::Kind::Axis, 0, 0));
    region(
        &path,
        &grid
            .constraints()
            .iter()
            .map(term)
            .collect::<Option<Vec<_>>>()?,
        frame.row_axis(),
        &[],
    )
}

/// Roughly the nanoseconds that a program takes.
fn cost(program: &Program) -> f64 {
    let length = program.frame.row_length() as f64;
    let pass = 10.0 + length / 512.0;
    let shape = |shape: &Shape| match shape {
        Shape::Sweep {
            over: Some(over),
            source,
            ..
        } => {
            let count = over
                .members
                .as_ref()
                .map_or(over.span.1.abs_diff(over.span.0) as f64, |members| {
                    members.len() as f64
                });
            let each = if matches!(source, Source::Shift { .. }) {
                pass
            } else {
                10.0
            };
            each * if over.start_rises || over.end_falls {
                count.min(32.0)
            } else {
                count / 2.0
            }
        }
        Shape::Steps {
            steps: StepSet::Listed(steps),
            ..
        } if steps[..] != [1] => pass * steps.len() as f64 / 2.0 + length / 4.0,
        _ => pass,
    };
    let scalar = 10.0
        * (program.irregular.len()
            + 4 * program.doubtful.len()
            + usize::from(program.ends.is_none())) as f64;
    let reorder = if program.frame.is_declared_order() {
        0.0
    } else {
        20.0 + length / 16.0
    };
    program.frame.rows() as f64
        * (3.0 * pass + program.shapes.iter().map(shape).sum::<f64>() + scalar * length + reorder)
}
