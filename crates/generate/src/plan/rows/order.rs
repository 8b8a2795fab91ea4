//! An order of the axes in which every move leads to a position that is already solved.
//!
//! An axis can come next if no move that leaves the earlier ones alone goes forwards along it.
//! Taking one never spoils another, so the first that fits will do, and the declared order wins if
//! it can.

use pilebase_logic::{Analysis, Budget, Path, retreats};
use pilebase_rules::linear::Linear;

use super::Step;
use crate::plan::study::Study;

/// One target of a move, on the path where it leaves the axes that are already ordered alone.
struct Tie {
    line: usize,
    path: Path,
    /// How much each axis falls.
    falls: Vec<Linear>,
}

/// The order whose last axis is `row_axis`, outermost first; or else the move line that stands in
/// the way. Each axis is one of these `forms` of the declared ones.
pub(super) fn find(study: &Study, forms: &[Linear], row_axis: usize) -> Result<Vec<Step>, usize> {
    let budget = &study.budget;
    let axes = forms.len();
    let mut ties = all_targets(&study.analysis, forms)?;
    let mut outer: Vec<usize> = (0..axes).filter(|&axis| axis != row_axis).collect();
    let mut order = Vec::new();
    while order.len() < axes {
        let step = if outer.is_empty() {
            // No later axis can break a tie, so here every move must make progress.
            first_that_fits(&[row_axis], 1, &ties, budget)?
        } else {
            first_that_fits(&outer, 0, &ties, budget)?
        };
        ties = still_tied(ties, step, budget);
        outer.retain(|&axis| axis != step.axis);
        order.push(step);
    }
    Ok(order)
}

/// Every target of every move, or else a line that could not be read.
fn all_targets(analysis: &Analysis, forms: &[Linear]) -> Result<Vec<Tie>, usize> {
    let mut ties = Vec::new();
    for (line, reading) in analysis.moves.iter().enumerate() {
        let Ok(cases) = &reading.cases else {
            return Err(line);
        };
        for case in cases {
            for target in case.parts() {
                let path = case.path.clone();
                let fall = |form: &Linear| form.substitute_all(&retreats(target));
                let falls: Result<_, _> = forms.iter().map(fall).collect();
                let falls = falls.map_err(|_| line)?;
                ties.push(Tie { line, path, falls });
            }
        }
    }
    Ok(ties)
}

/// The first of these axes, and its direction, along which every target lies at least `least`
/// back; or else the line that rules out the first.
fn first_that_fits(
    axes: &[usize],
    least: i128,
    ties: &[Tie],
    budget: &Budget,
) -> Result<Step, usize> {
    let mut culprit = None;
    for &axis in axes {
        for descending in [false, true] {
            let step = Step { axis, descending };
            let goes_back = |tie: &Tie| tie.path.implies(&(tie.retreat(step) - least), budget);
            let Some(against) = ties.iter().find(|tie| !goes_back(tie)) else {
                return Ok(step);
            };
            culprit.get_or_insert(against.line);
        }
    }
    Err(culprit.unwrap_or(0))
}

/// The targets that may also leave this axis alone.
fn still_tied(ties: Vec<Tie>, step: Step, budget: &Budget) -> Vec<Tie> {
    let mut left = Vec::new();
    for tie in ties {
        let stays = -&tie.retreat(step);
        if let Some(path) = tie.path.assume(stays, budget) {
            left.push(Tie { path, ..tie });
        }
    }
    left
}

impl Tie {
    /// How far back along an axis the target lies.
    fn retreat(&self, step: Step) -> Linear {
        step.along(self.falls[step.axis].clone())
    }
}
