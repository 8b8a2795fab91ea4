//! The normal form of the rules: linear guards, and linear targets.

use pilebase::Outcome;
use pilebase_rules::linear::{Linear, TooLarge, Var};

use crate::{Budget, Interval, Path, Set};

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
