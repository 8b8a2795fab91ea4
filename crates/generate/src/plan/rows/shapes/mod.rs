//! Recognising a case as a sweep, a slide, a jump or a set of steps along the row.
//!
//! The cases here are reframed: every axis is counted from the end at which solving starts, so
//! moves lead to lower numbers. `x` is the count along the row. No move makes a sum.

mod along;
mod slides;
mod sweeps;

use pilebase_logic::{Budget, Case, Path, retreats};
use pilebase_rules::linear::{Linear, TooLarge, Var};

use super::{Frame, Irregularity, Region, Shape};
use crate::plan::curves::factors_along;

/// A case is split by the signs of at most so many factors.
const MAX_FACTORS: usize = 3;

/// Answers questions about the cases of one frame.
#[derive(Clone, Copy)]
pub(super) struct ShapeFinder<'a> {
    pub frame: &'a Frame,
    pub budget: &'a Budget,
}

impl ShapeFinder<'_> {
    /// The shapes that together are the cases of a move.
    pub fn shapes(self, cases: &[Case]) -> Result<Vec<Shape>, Irregularity> {
        let whole = self.whole_slides(cases);
        let mut shapes = whole.shapes;
        for (at, case) in cases.iter().enumerate() {
            if !whole.covered.contains(&at) {
                shapes.extend(self.whole_or_in_parts(case, |part| self.shapes_of(part))?);
            }
        }
        Ok(shapes)
    }

    /// Where in a row the case of an end line holds.
    pub fn ending(self, case: &Case) -> Option<Vec<Region>> {
        let regions = self.whole_or_in_parts(case, |Case { mut path, .. }| {
            path.square_out_roots(self.x(), self.budget);
            let region = self
                .region(&path, path.guards(), &[])
                .filter(|_| !path.has_opaque());
            Ok(vec![region.ok_or(Irregularity::GuardIsNoInterval)?])
        });
        regions.ok()
    }

    /// What `recognise` makes of a case, or else of each part in which the factors in its guards
    /// keep their signs. So `(x - 5) ** 2` is a falling curve and then a rising one.
    fn whole_or_in_parts<T>(
        self,
        case: &Case,
        recognise: impl Fn(Case) -> Result<Vec<T>, Irregularity>,
    ) -> Result<Vec<T>, Irregularity> {
        let why = match recognise(case.clone()) {
            Ok(whole) => return Ok(whole),
            Err(why) => why,
        };
        let mut factors = factors_along(&case.path, self.x());
        factors.retain(|factor| case.path.rough_range(factor).low < 0);
        if !(1..=MAX_FACTORS).contains(&factors.len()) {
            return Err(why);
        }
        let mut paths = vec![case.path.clone()];
        for factor in factors {
            let signs = [factor.complement(), factor];
            let split = |path: &Path| {
                signs
                    .clone()
                    .map(|sign| path.clone().assume(sign, self.budget))
            };
            paths = paths.iter().flat_map(split).flatten().collect();
        }
        let mut found = Vec::new();
        for path in paths {
            found.extend(recognise(case.narrowed_to(path)).map_err(|_| why)?);
        }
        Ok(found)
    }

    /// At least how many rows back a case can lead.
    pub fn reach(self, case: &Case) -> u64 {
        let Some(target) = case.parts().first() else {
            return 0;
        };
        let Ok(back) = self.row_number(&retreats(target)).and_then(Linear::tame) else {
            return u64::MAX;
        };
        saturate(case.path.range(&back, self.budget).high)
    }

    /// At least how far ahead along the row a case can lead.
    pub fn lead(self, case: &Case) -> u64 {
        let Some(target) = case.parts().first() else {
            return 0;
        };
        let ahead = &target[self.x()] - &Linear::var(self.x());
        saturate(case.path.value_range(&ahead, self.budget).high)
    }

    fn shapes_of(self, mut case: Case) -> Result<Vec<Shape>, Irregularity> {
        if case.path.has_opaque() {
            return Err(Irregularity::Opaque);
        }
        if case.path.loops().len() > 1 {
            return self.shapes_of_unrolled(&case);
        }
        case.path.square_out_roots(self.x(), self.budget);
        let Some(target) = case.parts().first() else {
            return Ok(vec![self.sweep(&case)?]);
        };
        let outer = self.outer_retreats(target);
        let Some(in_own_row) = self.staying_in_row(&case.path, &outer) else {
            return Ok(vec![self.across_rows(&case)?]);
        };
        let mut shapes = self.along_row(&case.narrowed_to(in_own_row))?;

        // The rest of the case has one piece for each outer axis that can be the first to go back.
        let mut tied = case.path.clone();
        for back in &outer {
            if let Some(piece) = tied.clone().assume(back.clone() - 1, self.budget) {
                shapes.push(self.across_rows(&case.narrowed_to(piece))?);
            }
            match tied.assume(-back, self.budget) {
                Some(still_tied) => tied = still_tied,
                None => break,
            }
        }
        Ok(shapes)
    }

    fn shapes_of_unrolled(self, case: &Case) -> Result<Vec<Shape>, Irregularity> {
        let mut shapes = Vec::new();
        for part in case
            .unrolled(self.budget)
            .ok_or(Irregularity::SeveralLoops)?
        {
            shapes.extend(self.shapes_of(part)?);
        }
        Ok(shapes)
    }

    /// The part of a path on which the target is in the position's own row.
    ///
    /// The order makes the first outer axis that changes go back, so none changes if none goes
    /// back.
    fn staying_in_row(self, path: &Path, outer_retreats: &[Linear]) -> Option<Path> {
        let mut path = path.clone();
        for back in outer_retreats {
            let stays = -back;
            if !path.implies(&stays, self.budget) {
                path = path.assume(stays, self.budget)?;
            }
        }
        Some(path)
    }

    /// A case that always leads to an earlier row.
    fn across_rows(self, case: &Case) -> Result<Shape, Irregularity> {
        match self.slide(case) {
            Some(slide) => Ok(slide),
            None => self.sweep(case),
        }
    }

    fn x(self) -> Var {
        self.frame.row_axis()
    }

    /// The cells of a row that satisfy those of the guards that are essential.
    fn region(self, path: &Path, guards: &[Linear], extra: &[&Linear]) -> Option<Region> {
        let essential = path.essential(guards, &[], self.budget);
        Region::with_curves(path, &essential, self.x(), extra, self.budget)
    }

    /// How far back a target lies on each outer axis, outermost first.
    fn outer_retreats(self, target: &[Linear]) -> Vec<Linear> {
        let all = retreats(target);
        let outer = self.frame.outer().iter();
        outer.map(|step| all[step.axis].clone()).collect()
    }

    /// The number of the row that holds a position.
    fn row_number(self, position: &[Linear]) -> Result<Linear, TooLarge> {
        let mut row = Linear::default();
        for step in self.frame.outer() {
            let size = self.frame.size(step.axis);
            row = row.combine(size.into(), &position[step.axis], 1)?;
        }
        Ok(row)
    }
}

fn saturate(distance: i128) -> u64 {
    u64::try_from(distance.max(0)).unwrap_or(u64::MAX)
}
