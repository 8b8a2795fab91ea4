//! The smallest tables, which a proof leaves out if they are unlike the rest.
//!
//! A line such as `-> [n - 1, 3]` fails in a table that has no room for it. A loop over `0..=size`
//! misses moves while `size` is less than the bound of another axis. Neither matters from some
//! *floor* on, which is never above what the sizes are set to.

use pilebase_automata::Exhausted;
use pilebase_rules::linear::Linear;

use super::{Model, Step};
use crate::Obstacle;
use crate::logic::{Formula, Solver};
use crate::translate::Fault;

/// The steps for finding the idle guards of one move.
const STEPS_FOR_A_MOVE: u64 = 1 << 22;

impl Model {
    /// Narrows the domain to the sizes from which on nothing fails.
    pub fn rule_out_faults(&mut self, solver: &mut Solver) -> Result<(), Obstacle> {
        for fault in std::mem::take(&mut self.translator.faults) {
            if !self.rise_above(&fault.formula, solver)? {
                let given = self.above(self.highest_floor());
                return Err(self.failure(&fault, &given, solver));
            }
        }
        self.domain = self.domain.and(&self.above(self.floor));
        Ok(())
    }

    /// Narrows it to those from which on as few guards as possible depend on a size, and drops the
    /// guards that then say nothing.
    pub fn drop_idle_guards(&mut self, solver: &mut Solver) {
        let budget = solver.budget.clone();
        for step in std::mem::take(&mut self.steps) {
            solver.budget = budget.with_steps(STEPS_FOR_A_MOVE);
            let guard = self.without_idle_parts(&step.guard, solver);
            let guard = guard.unwrap_or(step.guard);
            self.steps
                .extend((!guard.is_false()).then_some(Step { guard, ..step }));
        }
        solver.budget = budget;
        self.domain = self.domain.and(&self.above(self.floor));
    }

    fn without_idle_parts(
        &mut self,
        guard: &Formula,
        solver: &mut Solver,
    ) -> Result<Formula, Exhausted> {
        let goes_on = self.domain.and(&!self.ending.at_all());
        let (mut doubtful, mut kept): (Vec<_>, Vec<_>) = (guard.conjuncts().iter().cloned())
            .partition(|part| self.sizes.iter().any(|size| part.reads(size.var)));
        if !doubtful.is_empty() && self.rise_above(&goes_on.and(guard), solver)? {
            return Ok(Formula::FALSE);
        }
        while let Some(part) = doubtful.pop() {
            let others = Formula::all(kept.iter().chain(&doubtful).cloned());
            let bites = Formula::all([goes_on.clone(), others, !part.clone()]);
            if !self.rise_above(&bites, solver)? {
                kept.push(part);
            }
        }
        Ok(Formula::all(kept))
    }

    /// Raises the floor just so far that a formula cannot hold, and says whether any floor does that.
    fn rise_above(&mut self, formula: &Formula, solver: &mut Solver) -> Result<bool, Exhausted> {
        let mut is_possible = |floor| solver.is_possible(&formula.and(&self.above(floor)));
        let (mut low, mut high) = (self.floor, self.highest_floor());
        if !is_possible(low)? {
            return Ok(true);
        }
        if is_possible(high)? {
            return Ok(false);
        }
        // Floors are small as a rule, and so are their automata.
        while low + 1 < high {
            let probe = low.midpoint(high).min(low.saturating_mul(2) + 1);
            if is_possible(probe)? {
                low = probe;
            } else {
                high = probe;
            }
        }
        self.floor = high;
        Ok(true)
    }

    fn highest_floor(&self) -> i64 {
        self.free.iter().map(|size| size.value).max().unwrap_or(0)
    }

    /// That no size is less than a floor, or than it is now.
    fn above(&self, floor: i64) -> Formula {
        Formula::all(self.sizes.iter().map(|size| {
            let least = floor.min(size.value.unwrap_or(i64::MAX));
            Formula::at_most(&Linear::constant(least), &Linear::var(size.var))
        }))
    }

    /// The obstacle that a fault is, which can happen where `given` holds.
    pub fn failure(&self, fault: &Fault, given: &Formula, solver: &mut Solver) -> Obstacle {
        match solver.least(&fault.formula.and(given), &self.tracks()) {
            Ok(Some(tracks)) => Obstacle::Fails {
                line: fault.line.clone(),
                fault: fault.what,
                place: self.describe(&tracks),
            },
            Ok(None) | Err(Exhausted) => Obstacle::Exhausted,
        }
    }
}
