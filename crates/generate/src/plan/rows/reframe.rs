//! Rewriting cases in a frame's counts, in which every move leads to lower numbers.

use pilebase_logic::{Case, Interval};
use pilebase_rules::linear::{Linear, TooLarge};

use super::Frame;
use crate::plan::skew::Shear;

/// The cases with both the position and the target as counts.
pub(super) fn reframe(cases: &[Case], frame: &Frame) -> Result<Vec<Case>, TooLarge> {
    cases.iter().map(|case| reframe_one(case, frame)).collect()
}

fn reframe_one(case: &Case, frame: &Frame) -> Result<Case, TooLarge> {
    let mut case = case.clone();
    for &shear in frame.skew.shears() {
        case = shear_position(case, shear)?;
    }
    for target in case.parts_mut() {
        *target = frame.skew.apply(std::mem::take(target));
    }
    for &step in &frame.order {
        let counts = Interval::new(0, i128::from(frame.size(step.axis)) - 1);
        case = case.substitute(step.axis, &frame.coordinate_of_count(step), counts)?;
        for target in case.parts_mut() {
            let from_origin = target[step.axis].clone() - frame.origin(step).into();
            target[step.axis] = step.along(from_origin);
        }
    }
    Ok(case)
}

fn shear_position(case: Case, shear: Shear) -> Result<Case, TooLarge> {
    let (own, other) = (Linear::var(shear.axis), Linear::var(shear.other));
    let factor = i128::from(shear.factor);
    let bounds = case.path.rough_range(&own.combine(1, &other, factor)?);
    case.substitute(shear.axis, &own.combine(1, &other, -factor)?, bounds)
}
