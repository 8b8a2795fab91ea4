//! Recognising a slide: a move by any multiple of one vector, as far as the table goes.

use std::ops::RangeInclusive;

use pilebase_logic::{Budget, Case, Set, prover, retreats};
use pilebase_rules::linear::{Linear, TooLarge, Var};

use super::ShapeFinder;
use crate::plan::rows::{Lines, Region, Shape, StepSet};

/// How many cases may be joined into one slide, and the questions that the prover may be asked to
/// show that they leave no position out.
const JOINED_CASES: RangeInclusive<usize> = 2..=16;
const COVER_QUESTIONS: usize = 500;

/// A case that is a slide from wherever `guards` hold.
struct Ray {
    case: Case,
    /// The loop variable, and its value for the shortest move.
    k: Var,
    first: i128,
    /// How far back the shortest move goes on each axis.
    direction: Vec<i64>,
    guards: Vec<Linear>,
}

/// The slides that several cases make between them.
#[derive(Default)]
pub(super) struct WholeSlides {
    pub shapes: Vec<Shape>,
    /// The places of those cases.
    pub covered: Vec<usize>,
}

impl ShapeFinder<'_> {
    /// A case as a slide through other rows, or as every step along its own.
    pub(super) fn slide(self, case: &Case) -> Option<Shape> {
        let ray = Ray::find(case, self.budget)?;
        self.slide_where(&ray, &ray.guards)
    }

    /// The slide in a ray's direction, from wherever `guards` hold.
    fn slide_where(self, ray: &Ray, guards: &[Linear]) -> Option<Shape> {
        let path = &ray.case.path;
        let region = Region::with_curves(path, guards, self.x(), &[], self.budget)?;
        let mut outer = self.frame.outer().iter();
        if outer.all(|step| ray.direction[step.axis] == 0) {
            let steps = StepSet::All;
            return (ray.direction[self.x()] == 1).then_some(Shape::Steps { region, steps });
        }
        // The table is convex, so a slide has a move if its shortest is one.
        let mut has_move = guards.to_vec();
        for limit in ray.limits_on_shortest() {
            has_move.push(limit.ok()?);
        }
        Some(Shape::Slide {
            region,
            legal: self.region(path, &has_move, &[])?,
            lines: Lines::new(self.frame, &ray.direction)?,
        })
    }

    /// Finds the cases that between them are one slide from every position, as those of
    /// `for k in 1..=max(a, b)` are.
    pub(super) fn whole_slides(self, cases: &[Case]) -> WholeSlides {
        let axes = self.frame.order.len();
        let mut rays = Vec::new();
        for (at, case) in cases.iter().enumerate() {
            // Only the axes mean the same in every case.
            if let Some(ray) = Ray::find(case, self.budget)
                && ray.guards.iter().flat_map(Linear::vars).all(|v| v < axes)
            {
                rays.push((at, ray));
            }
        }
        rays.sort_by(|(_, a), (_, b)| a.direction.cmp(&b.direction));

        let mut whole = WholeSlides::default();
        for group in rays.chunk_by(|(_, a), (_, b)| a.direction == b.direction) {
            let parallel: Vec<&Ray> = group.iter().map(|(_, ray)| ray).collect();
            if let Some(shape) = self.join(&parallel) {
                whole.shapes.push(shape);
                whole.covered.extend(group.iter().map(|&(at, _)| at));
            }
        }
        whole
    }

    /// One slide without guards, if at every position some one of these rays has its guards met.
    fn join(self, parallel: &[&Ray]) -> Option<Shape> {
        if !JOINED_CASES.contains(&parallel.len()) {
            return None;
        }
        let ray = parallel[0];
        // Where the shortest move leaves the table, nothing needs covering.
        let mut given = ray.case.path.domain().to_vec();
        given.extend(ray.limits_on_shortest().filter_map(Result::ok));
        let mut questions = COVER_QUESTIONS;
        if !covers(parallel, given, &mut questions, self.budget) {
            return None;
        }
        self.slide_where(ray, &[])
    }
}

impl Ray {
    fn find(case: &Case, budget: &Budget) -> Option<Ray> {
        let mut spellings = case.spellings(budget).into_iter();
        spellings.find_map(|case| Ray::as_spelt(case, budget))
    }

    fn as_spelt(case: Case, budget: &Budget) -> Option<Ray> {
        let path = &case.path;
        let [(k, Set::Integers)] = path.loops()[..] else {
            return None;
        };
        if path.has_opaque() {
            return None;
        }
        let guards = path.guards().iter().cloned();
        let (on_length, on_position): (Vec<Linear>, Vec<Linear>) =
            guards.partition(|guard| path.depends_on(guard, k));
        let lower_bounds = on_length.iter().filter(|guard| guard.terms() == [(k, 1)]);
        let first = lower_bounds.map(|guard| -guard.constant_term()).max()?;
        let direction = direction(case.parts().first()?, k, first)?;

        // Nothing but the table's edge may stop the slide.
        let mut given = [path.domain(), &case.inside, &on_position].concat();
        given.push(Linear::var(k) - first);
        let follows = |guard: &Linear| prover::prove(given.clone(), guard, budget).is_ok();
        if !on_length.iter().all(follows) {
            return None;
        }
        Some(Ray {
            k,
            first,
            direction,
            guards: path.essential(&on_position, &[], budget),
            case,
        })
    }

    /// What it takes for the shortest move to stay in the table.
    fn limits_on_shortest(&self) -> impl Iterator<Item = Result<Linear, TooLarge>> {
        let first = Linear::constant(self.first);
        let limits = self.case.inside.iter();
        limits.map(move |limit| limit.substitute(self.k, &first))
    }
}

/// The vector by which a target goes back once when `k` is `first`, and once more for each
/// further count.
fn direction(target: &[Linear], k: Var, first: i128) -> Option<Vec<i64>> {
    let mut direction = Vec::new();
    for back in retreats(target) {
        let each = back.coefficient(k);
        let at_first = each.checked_mul(first)? + back.without(k).as_constant()?;
        if at_first != each {
            return None;
        }
        direction.push(i64::try_from(each).ok()?);
    }
    Some(direction)
}

/// Whether, wherever `given` holds, all the guards of some ray do. It gives up when `questions`
/// runs out.
fn covers(rays: &[&Ray], given: Vec<Linear>, questions: &mut usize, budget: &Budget) -> bool {
    *questions = questions.saturating_sub(1);
    if *questions == 0 {
        return false;
    }
    if prover::refute(given.clone(), budget).is_ok() {
        return true;
    }
    let [ray, others @ ..] = rays else {
        return false;
    };
    // Wherever one of this ray's guards fails, the others must cover.
    for guard in &ray.guards {
        let uncovered = [&given[..], &[guard.complement()]].concat();
        if !covers(others, uncovered, questions, budget) {
            return false;
        }
    }
    true
}
