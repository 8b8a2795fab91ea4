//! Recognising a slide: a move by any multiple of one vector, as far as the table goes.

use super::shapes::{retreats, spellings};
use crate::plan::cases::Case;
use crate::plan::linear::{Linear, Var};
use crate::plan::path::Set;
use crate::plan::prover;
use crate::plan::regions::{essential, region};
use crate::plan::rows::{Frame, Lines, Shape, StepSet};

/// A case that is a slide from wherever `guards` hold. Its loop variable `k` starts at `first`.
struct Ray {
    case: Case,
    k: Var,
    first: i128,
    direction: Vec<i64>,
    guards: Vec<Linear>,
}

fn ray(case: &Case) -> Option<Ray> {
    spellings(case).find_map(|case| {
        let (path, target) = (&case.path, case.parts().first()?);
        let [(k, Set::Integers)] = path.loops()[..] else {
            return None;
        };
        let (own, others): (Vec<Linear>, Vec<Linear>) = path
            .guards
            .iter()
            .cloned()
            .partition(|guard| path.depends(guard, &|var| var == k));
        let first = own
            .iter()
            .filter(|guard| guard.terms == [(k, 1)])
            .map(|guard| -guard.constant)
            .max()?;
        let mut direction = Vec::new();
        for back in retreats(target) {
            let (each, start) = (back.coefficient(k), back.without(k).as_constant()?);
            (each.checked_mul(first)? + start == each).then_some(())?;
            direction.push(i64::try_from(each).ok()?);
        }
        let given: Vec<Linear> = path
            .domain
            .iter()
            .chain(&case.inside)
            .chain(&others)
            .cloned()
            .chain([Linear::var(k) - first])
            .collect();
        (!path.has_opaque()
            && own
                .iter()
                .all(|guard| prover::implies(given.clone(), guard)))
        .then_some(())?;
        Some(Ray {
            k,
            first,
            direction,
            guards: essential(path, &others, &[]),
            case,
        })
    })
}

impl Ray {
    fn shape(&self, frame: &Frame) -> Option<Shape> {
        let (path, x) = (&self.case.path, frame.row_axis());
        let own = region(path, &self.guards, x, &[])?;
        if frame
            .outer()
            .iter()
            .all(|step| self.direction[step.axis] == 0)
        {
            return (self.direction[x] == 1).then_some(Shape::Steps {
                region: own,
                steps: StepSet::All,
            });
        }
        // The table is convex, so a slide has a move if its shortest is one.
        let shortest: Option<Vec<Linear>> = self
            .case
            .inside
            .iter()
            .map(|bound| bound.substitute(self.k, &Linear::constant(self.first)))
            .collect();
        let legal = region(
            path,
            &essential(path, &[self.guards.clone(), shortest?].concat(), &[]),
            x,
            &[],
        )?;
        Some(Shape::Slide {
            region: own,
            legal,
            lines: Lines::new(frame, &self.direction)?,
        })
    }
}

pub(crate) fn slide(case: &Case, frame: &Frame) -> Option<Shape> {
    ray(case)?.shape(frame)
}

/// Takes out the cases that between them are one slide from every position, as those of
/// `for k in 1..=max(a, b)` are, and gives those slides.
pub(crate) fn take_whole(cases: &mut Vec<Case>, frame: &Frame) -> Vec<Shape> {
    let is_plain = |ray: &Ray| {
        ray.guards
            .iter()
            .flat_map(Linear::vars)
            .all(|var| var < frame.order.len())
    };
    let mut rays: Vec<(usize, Ray)> = cases
        .iter()
        .enumerate()
        .filter_map(|(at, case)| Some((at, ray(case).filter(is_plain)?)))
        .collect();
    rays.sort_by(|(_, a), (_, b)| a.direction.cmp(&b.direction));
    let (mut shapes, mut taken) = (Vec::new(), Vec::new());
    for group in rays
        .chunk_by_mut(|(_, a), (_, b)| a.direction == b.direction)
        .filter(|group| (2..=16).contains(&group.len()))
    {
        let pieces: Vec<&[Linear]> = group.iter().map(|(_, ray)| &ray.guards[..]).collect();
        // Where the shortest move leaves the table, nothing needs covering.
        let first = &group[0].1;
        let shortest = first
            .case
            .inside
            .iter()
            .filter_map(|bound| bound.substitute(first.k, &Linear::constant(first.first)));
        if covers(
            &pieces,
            first
                .case
                .path
                .domain
                .iter()
                .cloned()
                .chain(shortest)
                .collect(),
            &mut 500,
        ) {
            group[0].1.guards.clear();
            if let Some(shape) = group[0].1.shape(frame) {
                shapes.push(shape);
                taken.extend(group.iter().map(|&(at, _)| at));
            }
        }
    }
    let mut numbers = 0..;
    cases.retain(|_| numbers.next().is_some_and(|at| !taken.contains(&at)));
    shapes
}

/// Whether, wherever `given` holds, all the guards of some piece do. It gives up after `tries` questions.
fn covers(pieces: &[&[Linear]], given: Vec<Linear>, tries: &mut usize) -> bool {
    *tries = tries.saturating_sub(1);
    match pieces {
        _ if *tries == 0 => false,
        _ if prover::impossible(given.clone()) => true,
        [] => false,
        [piece, rest @ ..] => piece
            .iter()
            .all(|guard| covers(rest, [&given[..], &[guard.complement()]].concat(), tries)),
    }
}
