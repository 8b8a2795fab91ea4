//! That no line fails, in any table but the smallest.

use pilebase_automata::Exhausted;
use pilebase_rules::linear::Linear;

use super::Model;
use crate::Obstacle;
use crate::logic::{Formula, Solver};
use crate::translate::Fault;

/// The floors that are tried, since rules such as `-> [n - 1, 3]` need some room.
const FLOORS: [i64; 6] = [0, 4, 16, 64, 1024, i64::MAX];

impl Model {
    /// Narrows the domain to the sizes from which on nothing fails.
    pub fn rule_out_faults(&mut self, solver: &mut Solver) -> Result<(), Obstacle> {
        let mut faults = std::mem::take(&mut self.translator.faults);
        let largest = self.free.iter().map(|size| size.value).max().unwrap_or(0);
        for floor in FLOORS.map(|floor| floor.min(largest)) {
            self.floor = floor;
            faults = self.possible(faults, solver)?;
            if faults.is_empty() {
                self.domain = self.domain.and(&self.above_floor());
                return Ok(());
            }
        }
        Err(self.failure(&faults[0], &self.above_floor(), solver))
    }

    fn above_floor(&self) -> Formula {
        Formula::all(self.sizes.iter().map(|size| {
            let least = self.floor.min(size.value.unwrap_or(i64::MAX));
            Formula::at_most(&Linear::constant(least), &Linear::var(size.var))
        }))
    }

    fn possible(&self, faults: Vec<Fault>, solver: &mut Solver) -> Result<Vec<Fault>, Exhausted> {
        let mut possible = Vec::new();
        for fault in faults {
            if solver.is_possible(&fault.formula.and(&self.above_floor()))? {
                possible.push(fault);
            }
        }
        Ok(possible)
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
