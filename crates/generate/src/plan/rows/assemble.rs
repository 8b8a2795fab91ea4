//! Putting together the program for one order of the axes.

use pilebase::Outcome;
use pilebase_logic::{Case, Goal, Reading};

use super::reframe::reframe;
use super::shapes::ShapeFinder;
use super::{Frame, Irregularity, Region, RowPlan, RowProgram, Shape, StepSet, Treatment};
use crate::plan::study::Study;

/// The most groups of steps in a game; a row's active ones are a bit mask.
const MAX_STEP_GROUPS: usize = 64;
/// Beside a step set, each open cell is a call of its own to the scalar lines. Up to this many
/// steps leave so many open that it is quicker to run them with those lines.
const FEW_STEPS: usize = 16;

/// The plan that solves in this frame; `None` if its numbers are too large.
pub(super) fn assemble(study: &Study, frame: Frame) -> Option<RowPlan> {
    let plan = assemble_with(study, frame, StepSets::Regular)?;
    let steps: usize = plan.program.shapes.iter().map(listed_steps).sum();
    if plan.program.has_scalar() && (1..=FEW_STEPS).contains(&steps) {
        return assemble_with(study, plan.program.frame, StepSets::Scalar);
    }
    Some(plan)
}

/// How the moves with a set of steps along the row are run.
#[derive(Clone, Copy, PartialEq)]
enum StepSets {
    Regular,
    Scalar,
}

fn listed_steps(shape: &Shape) -> usize {
    match shape {
        Shape::Steps {
            steps: StepSet::Listed(steps),
            ..
        } => steps.len(),
        Shape::Steps { .. } | Shape::Sweep { .. } | Shape::Slide { .. } | Shape::Jump { .. } => 0,
    }
}

fn assemble_with(study: &Study, frame: Frame, step_sets: StepSets) -> Option<RowPlan> {
    let finder = ShapeFinder {
        frame: &frame,
        budget: &study.budget,
    };
    let analysis = &study.analysis;
    let readings = analysis.moves.iter().chain([&analysis.ends]);
    let cases = readings.flat_map(|reading| reading.cases.iter().flatten());
    let program = RowProgram {
        frame: frame.clone(),
        vars: cases
            .map(most_variables)
            .fold(frame.order.len(), usize::max),
        shapes: Vec::new(),
        ends: ends(finder, &analysis.ends),
        doubtful: Vec::new(),
        irregular: Vec::new(),
        scalar_reach: 0,
        lead: 0,
    };
    let mut plan = RowPlan {
        program,
        treatments: Vec::new(),
    };
    for reading in &analysis.moves {
        let cases = reframe(reading.cases.as_ref().ok()?, &frame).ok()?;
        plan.add_move(finder, reading, &cases, step_sets);
    }
    Some(plan)
}

/// Rewriting a guard adds at most one variable.
fn most_variables(case: &Case) -> usize {
    case.path.variables().len() + case.path.guards().len()
}

/// Where in a row the game is over, if the end lines cannot fail and pick intervals.
fn ends(finder: ShapeFinder, reading: &Reading) -> Option<Vec<(Region, Outcome)>> {
    let mut ends = Vec::new();
    for case in reframe(reading.safe()?, finder.frame).ok()? {
        match case.goal {
            Goal::Ended { outcome, .. } => {
                ends.extend(
                    finder
                        .ending(&case)?
                        .into_iter()
                        .map(|region| (region, outcome)),
                );
            }
            Goal::Parts(_) => return None,
        }
    }
    Some(ends)
}

impl RowPlan {
    /// Adds the next `move` line, whose reframed cases are `cases`.
    fn add_move(
        &mut self,
        finder: ShapeFinder,
        reading: &Reading,
        cases: &[Case],
        step_sets: StepSets,
    ) {
        let line = self.treatments.len();
        let program = &mut self.program;
        for case in cases {
            program.lead = program.lead.max(finder.lead(case));
        }
        let treatment = match reading.doubt {
            Some(doubt) => Treatment::Doubtful(doubt),
            None => add_shapes(&mut program.shapes, finder, cases, step_sets),
        };
        let scalar_lines = match treatment {
            Treatment::Regular(_) => None,
            Treatment::Irregular(_) => Some(&mut program.irregular),
            Treatment::Doubtful(_) => Some(&mut program.doubtful),
        };
        if let Some(lines) = scalar_lines {
            lines.push(line);
            for case in cases {
                program.scalar_reach = program.scalar_reach.max(finder.reach(case));
            }
        }
        self.treatments.push(treatment);
    }
}

/// Adds the shapes of a move that cannot fail, unless it is irregular.
fn add_shapes(
    shapes: &mut Vec<Shape>,
    finder: ShapeFinder,
    cases: &[Case],
    step_sets: StepSets,
) -> Treatment {
    let own = match finder.shapes(cases) {
        Ok(own) => own,
        Err(why) => return Treatment::Irregular(why),
    };
    if step_sets == StepSets::Scalar && own.iter().any(|shape| listed_steps(shape) > 0) {
        return Treatment::Irregular(Irregularity::FewSteps);
    }
    // The steps without a guard make one more group.
    let guarded = shapes
        .iter()
        .chain(&own)
        .filter(|own| is_guarded_steps(own));
    if guarded.count() >= MAX_STEP_GROUPS {
        return Treatment::Irregular(Irregularity::TooManyStepGuards);
    }
    let first = shapes.len();
    shapes.extend(own);
    Treatment::Regular(first..shapes.len())
}

fn is_guarded_steps(shape: &Shape) -> bool {
    matches!(shape, Shape::Steps { region, .. } if !region.is_everywhere())
}
