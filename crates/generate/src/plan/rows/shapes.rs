//! Recognising a case as a shift, a jump, a slide or a set of steps along the row.
//!
//! Here every axis is counted from the end at which solving starts, so moves lead to lower numbers.

use std::collections::BTreeMap;

use super::slides::slide;
use crate::plan::cases::{Case, Goal};
use crate::plan::linear::{Linear, Var};
use crate::plan::path::{Kind, Set};
use crate::plan::prover;
use crate::plan::regions::{self, essential, form, region};
use crate::plan::rows::{Frame, Loop, Region, Shape, Source, StepSet};

/// The most groups of steps with different guards in one case.
const MAX_GROUPS: usize = 8;

/// Why a case is not regular.
pub(crate) type Reason = &'static str;

const HUGE: Reason = "its numbers are too large";
const GUARD: Reason = "its guard does not pick an interval of the row";

/// The case in the frame's coordinates.
pub(crate) fn reframe(case: &Case, frame: &Frame) -> Option<Case> {
    let mut case = case.clone();
    for step in &frame.order {
        let (origin, sign) = (
            i128::from(frame.origin(*step)),
            if step.descending { -1 } else { 1 },
        );
        let bounds = (0, i128::from(frame.size(step.axis)) - 1);
        case = case.substitute(
            step.axis,
            &(Linear::var(step.axis).times(sign)? + origin),
            bounds,
        )?;
        if let Goal::Parts(parts) = &mut case.goal {
            for part in parts {
                part[step.axis] = (part[step.axis].clone() - origin).times(sign)?;
            }
        }
    }
    Some(case)
}

/// The number of the row that holds a position.
fn row_number(frame: &Frame, position: &[Linear]) -> Option<Linear> {
    frame
        .outer()
        .iter()
        .try_fold(Linear::default(), |row, step| {
            row.combine(frame.size(step.axis).into(), &position[step.axis], 1)
        })
}

/// At least how many rows back a reframed case can lead.
pub(crate) fn reach(case: &Case, frame: &Frame) -> u64 {
    let back = case
        .parts()
        .first()
        .map_or(Some(Linear::default()), |target| {
            row_number(frame, &retreats(target))?.tame()
        });
    back.map_or(u64::MAX, |back| {
        case.path.range(&back).1.clamp(0, u64::MAX.into()) as u64
    })
}

/// At least how far ahead along the row a reframed case can lead.
pub(crate) fn lead(case: &Case, frame: &Frame) -> u64 {
    let ahead = |target: &Vec<Linear>| {
        case.path
            .value_range(&-&retreats(target)[frame.row_axis()])
            .1
            .max(0) as u64
    };
    case.parts().first().map_or(0, ahead)
}

/// How far back along each axis a target lies.
pub(crate) fn retreats(target: &[Linear]) -> Vec<Linear> {
    target
        .iter()
        .enumerate()
        .map(|(axis, to)| &Linear::var(axis) - to)
        .collect()
}

/// Where in a row an end line's reframed case holds.
pub(crate) fn ending(case: &Case, frame: &Frame) -> Option<Region> {
    let case = regions::without_roots(case.clone(), frame.row_axis());
    region(
        &case.path,
        &essential(&case.path, &case.path.guards, &[]),
        frame.row_axis(),
        &[],
    )
    .filter(|_| !case.path.has_opaque())
}

/// The shapes that together are a reframed case of a move.
pub(crate) fn recognise(case: &Case, frame: &Frame) -> Result<Vec<Shape>, Reason> {
    if case.path.has_opaque() {
        return Err("it uses digits, divisors, an indexed list or a function over a list");
    }
    if case.path.loops().len() > 1 {
        return Err("it has more than one long loop");
    }
    let case = regions::without_roots(case.clone(), frame.row_axis());
    let Some(target) = case.parts().first() else {
        return Ok(vec![sweep(&case, frame)?]);
    };
    let back = retreats(target);
    let outer = || frame.outer().iter().map(|step| &back[step.axis]);
    // The order makes the first outer axis that changes go back, so none changes if none goes back.
    let own_row = outer().try_fold(case.path.clone(), |path, back| {
        if path.implies(&-back) {
            Some(path)
        } else {
            path.assume(-back)
        }
    });
    let Some(own_row) = own_row else {
        return Ok(vec![
            slide(&case, frame).map_or_else(|| sweep(&case, frame), Ok)?,
        ]);
    };

    let mut shapes = within_row(
        &Case {
            path: own_row,
            ..case.clone()
        },
        frame,
    )?;
    let mut tied = Some(case.path.clone());
    for back in outer() {
        let Some(path) = tied else { break };
        if let Some(path) = path.clone().assume(back.clone() - 1) {
            let piece = Case {
                path,
                ..case.clone()
            };
            shapes.push(slide(&piece, frame).map_or_else(|| sweep(&piece, frame), Ok)?);
        }
        tied = path.assume(-back);
    }
    Ok(shapes)
}

/// The case, then the same with its loop counting how far back it goes along each axis.
pub(crate) fn spellings(case: &Case) -> impl Iterator<Item = Case> {
    let counted = match (&case.path.loops()[..], case.parts()) {
        (&[(k, Set::Integers)], [target]) => retreats(target)
            .iter()
            .filter_map(|back| case.count_by(k, back))
            .collect(),
        _ => Vec::new(),
    };
    std::iter::once(case.clone()).chain(counted)
}

/// A move to another row, or out of the table, for each value of its loop.
fn sweep(case: &Case, frame: &Frame) -> Result<Shape, Reason> {
    let (path, x) = (&case.path, frame.row_axis());
    let guards = essential(path, &path.guards, &[]);
    let (source, extra) = match &case.goal {
        Goal::Ended(_, outcome) => (Source::Ended(*outcome), Vec::new()),
        Goal::Parts(parts) => {
            let (row, column) = (
                row_number(frame, &parts[0]).ok_or(HUGE)?,
                parts[0][x].without(x),
            );
            if frame
                .outer()
                .iter()
                .any(|step| path.depends(&parts[0][step.axis], &|var| var == x))
            {
                return Err("the row that it leads to changes along the row");
            }
            let forms = (form(&row).ok_or(HUGE)?, form(&column).ok_or(HUGE)?);
            let source = match (
                parts[0][x].coefficient(x),
                path.depends(&column, &|var| var == x),
            ) {
                (1, false) => Source::Shift {
                    row: forms.0,
                    offset: forms.1,
                },
                (0, false) => Source::Cell {
                    row: forms.0,
                    column: forms.1,
                },
                _ => return Err("its target neither shifts with the row nor stays put"),
            };
            (source, vec![row, column])
        }
    };
    let over = path
        .loops()
        .first()
        .map(|&(k, set)| looping(case, k, set, &guards, x).ok_or(HUGE))
        .transpose()?;
    let region = region(path, &guards, x, &extra.iter().collect::<Vec<_>>()).ok_or(GUARD)?;
    Ok(Shape::Sweep {
        region,
        source,
        over,
        reach: reach(case, frame),
    })
}

fn looping(case: &Case, k: Var, set: &Set, guards: &[Linear], x: Var) -> Option<Loop> {
    let path = &case.path;
    let span = regions::loop_range(path, k);
    let is_ready =
        |var: Var| var == k || var != x && !path.atom_depends(var, &|var| var == k || var == x);
    let mut bounds =
        prover::project(path.known(), is_ready).unwrap_or_else(|| vec![Linear::constant(-1)]);
    bounds.retain(|bound| {
        bound.clone().tame().is_some() && bound.vars().all(|var| path.vars[var].0 != Kind::Opaque)
    });
    // Whether the row's interval only ever shrinks from one side, as the loop goes one way.
    let shrinks = |side: i128, way: i128| {
        let mut sided = guards
            .iter()
            .filter(|guard| guard.coefficient(x) * side > 0);
        sided.clone().any(|guard| guard.coefficient(k) != 0)
            && sided.all(|guard| {
                guard.coefficient(k) * way <= 0 && !path.depends(&guard.without(k), &|var| var == k)
            })
    };
    let way = if shrinks(1, -1) || !shrinks(1, 1) && shrinks(-1, -1) {
        -1
    } else {
        1
    };
    Some(Loop {
        var: k,
        span,
        bounds: region(path, &essential(path, &bounds, &[]), k, &[])?,
        members: if *set == Set::Integers {
            None
        } else {
            Some(regions::members(set, span, usize::MAX)?)
        },
        descending: way < 0,
        start_rises: shrinks(1, way),
        end_falls: shrinks(-1, way),
    })
}

/// A move to an earlier cell of its own row.
fn within_row(case: &Case, frame: &Frame) -> Result<Vec<Shape>, Reason> {
    let (path, x) = (&case.path, frame.row_axis());
    let column = &case.parts()[0][x];
    if path.loops().is_empty() && !path.depends(column, &|var| var == x) {
        let region =
            region(path, &essential(path, &path.guards, &[]), x, &[column]).ok_or(GUARD)?;
        return Ok(vec![Shape::Jump {
            region,
            column: form(column).ok_or(HUGE)?,
        }]);
    }
    if let Some(shape @ Shape::Steps { .. }) = slide(case, frame) {
        return Ok(vec![shape]);
    }
    spellings(case)
        .find_map(|case| steps(&case, frame))
        .ok_or("its steps along the row are not one fixed set")
}

fn steps(case: &Case, frame: &Frame) -> Option<Vec<Shape>> {
    let (path, x) = (&case.path, frame.row_axis());
    let last = frame.row_length() as i64 - 1;
    // A step that leaves the table reads no loss, so guards that only keep it inside can go,
    // unless they might be what holds the target in this row.
    let backs = retreats(&case.parts()[0]);
    let stays = frame
        .outer()
        .iter()
        .all(|step| backs[step.axis] == Linear::default());
    let inside = if stays { &case.inside[..] } else { &[] };
    let is_loop = |var: Var| matches!(path.vars[var].0, Kind::Loop(_));
    let (each, shared): (Vec<Linear>, Vec<Linear>) = essential(path, &path.guards, inside)
        .into_iter()
        .partition(|guard| path.depends(guard, &is_loop));
    let mut groups: BTreeMap<(i64, i64), Vec<usize>> = BTreeMap::new();
    for (low, high, step) in regions::enumerate(path, &each, x, (0, last), &backs[x], usize::MAX)? {
        if (1..=high).contains(&step) {
            groups
                .entry((if low <= step { 0 } else { low }, high))
                .or_default()
                .push(step as usize);
            (groups.len() <= MAX_GROUPS).then_some(())?;
        }
    }
    let shape = |((low, high), steps): ((i64, i64), Vec<usize>)| {
        let guards = [
            &shared[..],
            &[Linear::var(x) - low.into(), -&Linear::var(x) + high.into()],
        ]
        .concat();
        Some(Shape::Steps {
            region: region(path, &essential(path, &guards, &[]), x, &[])?,
            steps: StepSet::Listed(steps),
        })
    };
    groups.into_iter().map(shape).collect()
}
