//! An order of the axes in which every move leads to a position that is already solved.

use crate::plan::cases::Analysis;
use crate::plan::linear::Linear;
use crate::plan::path::Path;
use crate::plan::rows::Step;

/// The order whose last axis is `row`, outermost first; or else the move line that stands in the way.
///
/// An axis can come next if no move that leaves the earlier ones alone goes forwards along it.
/// Taking one never spoils another, so the first that fits will do, and the declared order wins if it can.
pub(crate) fn find(analysis: &Analysis, axes: usize, row: usize) -> Result<Vec<Step>, usize> {
    let mut tied: Vec<(usize, Path, &[Linear])> = Vec::new();
    for (line, reading) in analysis.moves.iter().enumerate() {
        for case in reading.cases.as_ref().ok_or(line)? {
            tied.extend(
                case.parts()
                    .iter()
                    .map(|part| (line, case.path.clone(), &part[..])),
            );
        }
    }
    let mut order: Vec<Step> = Vec::new();
    while order.len() < axes {
        let last = order.len() + 1 == axes;
        let free = (0..axes)
            .filter(|&axis| (axis == row) == last && order.iter().all(|step| step.axis != axis));
        let mut steps =
            free.flat_map(|axis| [false, true].map(|descending| Step { axis, descending }));
        let mut culprit = None;
        let step = steps.find(|&step| {
            let against = tied.iter().find(|(_, path, target)| {
                !path.implies(&(retreat(step, target) - i128::from(last)))
            });
            culprit = culprit.or(against.map(|&(line, ..)| line));
            against.is_none()
        });
        let step = step.ok_or(culprit.unwrap_or(0))?;
        tied = tied
            .into_iter()
            .filter_map(|(line, path, target)| {
                Some((line, path.assume(-&retreat(step, target))?, target))
            })
            .collect();
        order.push(step);
    }
    Ok(order)
}

/// How far back along an axis a target lies.
fn retreat(step: Step, target: &[Linear]) -> Linear {
    let own = Linear::var(step.axis);
    if step.descending {
        &target[step.axis] - &own
    } else {
        &own - &target[step.axis]
    }
}
