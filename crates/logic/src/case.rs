//! The normal form of the rules: linear guards, and linear targets.

use pilebase::Outcome;
use pilebase_rules::linear::{Linear, TooLarge, Var};

use crate::{Budget, Interval, Path, Set};

/// The most cases that [`Case::unrolled`] makes of one.
const MOST_UNROLLED: i128 = 32;

/// Where a case leads.
#[derive(Clone, Debug)]
pub enum Goal {
    /// To the sum of these parts, each given by its coordinates and inside the table.
    Parts(Vec<Vec<Linear>>),
    /// To the end of the game. For a move, that is past the table's edge.
    Ended {
        /// The first end line that holds, by its place among the end lines.
        line: usize,
        /// That line's result for the player who is then to move.
        outcome: Outcome,
    },
}

/// Where the guards of `path` hold, a move leads to `goal`; or, for an end line, the game is over.
#[derive(Clone, Debug)]
pub struct Case {
    /// The variables and the guards.
    pub path: Path,
    /// Where it leads.
    pub goal: Goal,
    /// What it takes for the parts to be in the table. The path implies it.
    pub inside: Vec<Linear>,
}

impl Case {
    /// The coordinates of each part; none if the game ends.
    pub fn parts(&self) -> &[Vec<Linear>] {
        match &self.goal {
            Goal::Parts(parts) => parts,
            Goal::Ended { .. } => &[],
        }
    }

    /// As [`parts`](Case::parts), to change them.
    pub fn parts_mut(&mut self) -> &mut [Vec<Linear>] {
        match &mut self.goal {
            Goal::Parts(parts) => parts,
            Goal::Ended { .. } => &mut [],
        }
    }

    /// The same case on another path, which must be its own with more guards.
    pub fn narrowed_to(&self, path: Path) -> Case {
        Case {
            path,
            goal: self.goal.clone(),
            inside: self.inside.clone(),
        }
    }

    /// Changes a variable: the old one is `value`, which speaks of the new one, and `bounds` hold
    /// of the new one.
    pub fn substitute(
        mut self,
        var: Var,
        value: &Linear,
        bounds: Interval,
    ) -> Result<Case, TooLarge> {
        self.path.substitute(var, value, bounds)?;
        for coordinate in self.parts_mut().iter_mut().flatten() {
            *coordinate = coordinate.substitute(var, value)?.tame()?;
        }
        for limit in &mut self.inside {
            *limit = limit.substitute(var, value)?.tame()?;
        }
        Ok(self)
    }

    /// The same case with `k`, a loop over the integers, changed so that it equals `value`.
    /// There is one only if `value` has `k` once or minus once, and the numbers stay small.
    pub fn count_by(&self, k: Var, value: &Linear, budget: &Budget) -> Option<Case> {
        let sign = value.coefficient(k);
        let rest = value.without(k);
        if sign.abs() != 1 || self.path.depends_on(&rest, k) {
            return None;
        }
        // From `new = sign * old + rest` follows `old = sign * (new - rest)`.
        let old = Linear::var(k).combine(sign, &rest, -sign).ok()?;
        let bounds = self.path.value_range(value, budget);
        self.clone().substitute(k, &old, bounds).ok()
    }

    /// The case with one loop fewer, once for each value of a sum of loop variables that the guards
    /// keep within a few values. So `abs(k - j) <= 1` leaves `k = j - 1`, `k = j` and `k = j + 1`.
    pub fn unrolled(&self, budget: &Budget) -> Option<Vec<Case>> {
        let (counted, k) = (self.path.guards().iter())
            .find_map(|guard| self.count_by_few(&self.path.loop_terms(guard), budget))?;
        let Interval { low, high } = counted.path.variables()[k].bounds;
        let mut cases = Vec::new();
        for item in low..=high {
            let fixed = Linear::constant(item);
            let case = counted
                .clone()
                .substitute(k, &fixed, Interval::new(item, item));
            let case = case.ok()?;
            let path = case.path.clone().without_loop(k, budget);
            cases.extend(path.map(|path| case.narrowed_to(path)));
        }
        Some(cases)
    }

    /// The same case with some loop changed so that it equals `value`, if that has few values.
    fn count_by_few(&self, value: &Linear, budget: &Budget) -> Option<(Case, Var)> {
        let range = self.path.value_range(value, budget);
        if range.high - range.low >= MOST_UNROLLED {
            return None;
        }
        let mut loops = self.path.loops().into_iter();
        loops.find_map(|(k, set)| match set {
            Set::Integers => Some((self.count_by(k, value, budget)?, k)),
            Set::Listed(_) | Set::Endless { .. } => None,
        })
    }

    /// The case, then the same with its one loop counting how far back it goes along each axis.
    ///
    /// This makes `for t in 0..n -> [t]` read as `for k in 1..=n -> [n - k]`.
    pub fn spellings(&self, budget: &Budget) -> Vec<Case> {
        let mut spellings = vec![self.clone()];
        if let [(k, Set::Integers)] = self.path.loops()[..]
            && let [target] = self.parts()
        {
            for back in retreats(target) {
                spellings.extend(self.count_by(k, &back, budget));
            }
        }
        spellings
    }
}

/// How far below the position a target lies, on each axis.
pub fn retreats(target: &[Linear]) -> Vec<Linear> {
    let axes = target.iter().enumerate();
    axes.map(|(axis, to)| &Linear::var(axis) - to).collect()
}
