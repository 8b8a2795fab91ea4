//! Recognising a sweep: a move to another row, or out of the table, for each value of its loop.

use pilebase_logic::prover::{self, Projection};
use pilebase_logic::{Case, Goal, Path, Set};
use pilebase_rules::linear::{Linear, Var};

use super::ShapeFinder;
use crate::plan::curves::is_curved;
use crate::plan::listing::{self, MAX_VALUES};
use crate::plan::rows::{Irregularity, Loop, Region, Shape, SweepTarget};

/// One end of the interval of a row from which a move is legal.
#[derive(Clone, Copy)]
enum RowEnd {
    Start,
    End,
}

/// The order in which a loop takes its values.
#[derive(Clone, Copy, PartialEq)]
enum LoopOrder {
    Ascending,
    Descending,
}

impl ShapeFinder<'_> {
    pub(super) fn sweep(self, case: &Case) -> Result<Shape, Irregularity> {
        let path = &case.path;
        let guards = path.essential_guards(self.budget);
        let source = match &case.goal {
            Goal::Parts(parts) => self.source(path, &parts[0])?,
            Goal::Ended { outcome, .. } => SweepTarget::Ended(*outcome),
        };
        let over = match path.loops().first() {
            Some(&(k, set)) => {
                let over = self.sweep_loop(path, k, set, &guards);
                Some(over.ok_or(Irregularity::TooLarge)?)
            }
            None => None,
        };
        let evaluated: &[&Linear] = match &source {
            SweepTarget::Shift { row, offset } => &[row, offset],
            SweepTarget::Cell { row, column } => &[row, column],
            SweepTarget::Ended(_) => &[],
        };
        let region = Region::with_curves(path, &guards, self.x(), evaluated, self.budget);
        Ok(Shape::Sweep {
            region: region.ok_or(Irregularity::GuardIsNoInterval)?,
            source,
            over,
            reach: self.reach(case),
        })
    }

    fn source(self, path: &Path, target: &[Linear]) -> Result<SweepTarget, Irregularity> {
        let x = self.x();
        let row = self.row_number(target)?;
        let mut outer = self.frame.outer().iter();
        if outer.any(|step| path.depends_on(&target[step.axis], x)) {
            return Err(Irregularity::RowChangesAlongRow);
        }
        let row = row.tame()?;
        let rest = target[x].without(x).tame()?;
        if path.depends_on(&rest, x) {
            return Err(Irregularity::ColumnIsNoShift);
        }
        match target[x].coefficient(x) {
            1 => Ok(SweepTarget::Shift { row, offset: rest }),
            0 => Ok(SweepTarget::Cell { row, column: rest }),
            _ => Err(Irregularity::ColumnIsNoShift),
        }
    }

    /// How to run the loop over `k`; `None` if it is too large to list.
    fn sweep_loop(self, path: &Path, k: Var, set: &Set, guards: &[Linear]) -> Option<Loop> {
        let span = path.loop_range(k, self.budget);
        let bounds = self.bounds_in_row(path, k)?;
        let members = match set {
            Set::Integers => None,
            Set::Listed(_) | Set::Endless { .. } => Some(listing::members(set, span, MAX_VALUES)?),
        };
        // The engine can stop once the interval has shrunk to cells that are already won, so the
        // loop goes the way in which it shrinks.
        let start_rises = self.shrinking_order(path, guards, k, RowEnd::Start);
        let end_falls = self.shrinking_order(path, guards, k, RowEnd::End);
        let order = start_rises.or(end_falls).unwrap_or(LoopOrder::Ascending);
        Some(Loop {
            var: k,
            span,
            bounds,
            members,
            descending: order == LoopOrder::Descending,
            start_rises: start_rises == Some(order),
            end_falls: end_falls == Some(order),
        })
    }

    /// Bounds on `k` that need only what is known at the start of a row.
    fn bounds_in_row(self, path: &Path, k: Var) -> Option<Region> {
        let changes_in_row = |var: Var| var == k || var == self.x();
        let is_known = |var: Var| !path.depends_on_any(&Linear::var(var), changes_in_row);
        let keep = |var: Var| var == k || is_known(var);
        let mut bounds = match prover::project(path.known(), keep, self.budget) {
            Projection::Implies { constraints, .. } => constraints,
            Projection::Impossible => vec![Linear::constant(-1)],
        };
        // These only save time, so any of them can go.
        bounds.retain(Linear::is_tame);
        Region::new(path, &path.essential(&bounds, &[], self.budget), k, &[])
    }

    /// The order of the loop in which one end of the move's interval only ever moves inwards.
    ///
    /// The guard `x - k >= 0` bounds the start, which rises as `k` ascends. The guard
    /// `k - x >= 0` bounds the end, which falls as `k` descends. Either way, the interval shrinks
    /// as the guard's term in `k` falls.
    fn shrinking_order(
        self,
        path: &Path,
        guards: &[Linear],
        k: Var,
        end: RowEnd,
    ) -> Option<LoopOrder> {
        let bounds_it = |guard: &&Linear| match end {
            RowEnd::Start => guard.coefficient(self.x()) > 0,
            RowEnd::End => guard.coefficient(self.x()) < 0,
        };
        if guards.iter().any(|guard| is_curved(path, guard, self.x())) {
            return None;
        }
        let mut agreed = None;
        for guard in guards.iter().filter(bounds_it) {
            if path.depends_on(&guard.without(k), k) {
                return None;
            }
            let order = match guard.coefficient(k) {
                0 => continue,
                ..0 => LoopOrder::Ascending,
                1.. => LoopOrder::Descending,
            };
            if agreed.is_some_and(|agreed| agreed != order) {
                return None;
            }
            agreed = Some(order);
        }
        agreed
    }
}
