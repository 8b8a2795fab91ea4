//! Rewriting cases in a frame's counts, in which every move leads to lower numbers.

use pilebase_logic::{Case, Interval};
use pilebase_rules::linear::{Linear, TooLarge};

use super::{Frame, Step};

/// The cases with both the position and the target as counts.
pub(super) fn reframe(cases: &[Case], frame: &Frame) -> Result<Vec<Case>, TooLarge> {
    cases.iter().map(|case| reframe_one(case, frame)).collect()
}

fn reframe_one(case: &Case, frame: &Frame) -> Result<Case, TooLarge> {
    let mut case = case.clone();
    for &step in &frame.order {
        let counts = Interval::new(0, i128::from(frame.size(step.axis)) - 1);
        case = case.substitute(step.axis, &old_coordinate(frame, step), counts)?;
        for target in case.parts_mut() {
            let from_origin = target[step.axis].clone() - frame.origin(step).into();
            target[step.axis] = along(step, from_origin);
        }
    }
    Ok(case)
}

/// The coordinate on an axis, where that axis's variable is the frame's count.
pub(super) fn old_coordinate(frame: &Frame, step: Step) -> Linear {
    along(step, Linear::var(step.axis)) + frame.origin(step).into()
}

/// Turns a change of coordinate into a change of count, or the reverse.
fn along(step: Step, change: Linear) -> Linear {
    if step.descending { -&change } else { change }
}
