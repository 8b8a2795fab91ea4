//! Recognising a move that splits a heap in every way.

use pilebase_logic::{Case, Set};
use pilebase_rules::linear::{Linear, Var};

use super::Split;
use super::recognise::{HEAP, HeapFinder};

/// What the guards say of a split into the heaps `a` and `b`. Each field is a lower bound.
#[derive(Default)]
struct SplitBounds {
    a: Option<i128>,
    b: Option<i128>,
    b_minus_a: Option<i128>,
    a_minus_b: Option<i128>,
    a_plus_b: Option<i128>,
}

/// The same bounds, on the smaller part and the larger.
struct SortedBounds {
    smaller: i128,
    gap: i128,
    sum: Option<i128>,
}

impl HeapFinder<'_> {
    /// A case with two parts as a split, if its loop goes through every way to make one.
    pub(super) fn split(&self, case: &Case) -> Option<Split> {
        let [(a, Set::Integers)] = case.path.loops()[..] else {
            return None;
        };
        // The loop variable becomes the first part.
        let case = case.count_by(a, &case.parts()[0][HEAP], self.budget)?;
        if case.path.has_opaque() {
            return None;
        }
        let left = &case.parts()[0][HEAP] + &case.parts()[1][HEAP];
        let take = (&Linear::var(HEAP) - &left).as_constant()?;

        // The heap's variable becomes the second part.
        let b = HEAP;
        let heap = (&Linear::var(a) + &Linear::var(b)) + take;
        let mut bounds = SplitBounds::default();
        for guard in case.path.essential_guards(self.budget) {
            let guard = guard.substitute(HEAP, &heap).ok()?.tightened();
            let bound = bounds.set_by(&guard, a, b)?;
            *bound = (*bound).max(Some(-guard.constant_term()));
        }

        let SortedBounds { smaller, gap, sum } = bounds.sorted()?;
        // Counted from the origin, each of the two parts grows, and the heap only once.
        let origin = i128::from(self.origin());
        let split = Split {
            from: self.heap(sum.map_or(origin, |sum| (take + sum).max(origin)))?,
            take: self.size(take + origin)?,
            least: self.heap(smaller)?,
            gap: self.size(gap)?,
        };
        let shrinks = split.take > 0 || split.least > 0;
        let largest = split.from.max(split.take).max(split.least).max(split.gap);
        let is_covered = largest as i128 + origin <= self.top.into();
        (shrinks && is_covered && smaller >= self.bottom.into()).then_some(split)
    }
}

impl SplitBounds {
    /// The bound that a guard in lowest terms sets, if it is one of these.
    fn set_by(&mut self, guard: &Linear, a: Var, b: Var) -> Option<&mut Option<i128>> {
        if guard.vars().any(|var| var != a && var != b) {
            return None;
        }
        match (guard.coefficient(a), guard.coefficient(b)) {
            (1, 0) => Some(&mut self.a),
            (0, 1) => Some(&mut self.b),
            (-1, 1) => Some(&mut self.b_minus_a),
            (1, -1) => Some(&mut self.a_minus_b),
            (1, 1) => Some(&mut self.a_plus_b),
            _ => None,
        }
    }

    fn sorted(&self) -> Option<SortedBounds> {
        match (self.b_minus_a, self.a_minus_b) {
            (Some(gap), None) => self.in_one_order(self.a?, gap, self.b),
            (None, Some(gap)) => self.in_one_order(self.b?, gap, self.a),
            (None, None) => self.in_both_orders(self.a?, self.b?),
            (Some(_), Some(_)) => None,
        }
    }

    /// One part leads the other by `gap`. Its own bound, `larger`, may rule out only the first pair.
    fn in_one_order(&self, smaller: i128, gap: i128, larger: Option<i128>) -> Option<SortedBounds> {
        // A loop that runs past the middle only meets some pairs again, in the other order.
        if gap < 0 && larger.is_none_or(|larger| larger < smaller) {
            return None;
        }
        let gap = gap.max(0);
        let larger = larger.unwrap_or(smaller + gap);
        let sum = match larger - (smaller + gap) {
            ..=0 => self.a_plus_b,
            1 => self.a_plus_b.max(Some(smaller + larger)),
            _ => return None,
        };
        Some(SortedBounds { smaller, gap, sum })
    }

    /// Each pair comes in both orders, so a bound that is larger by 1 only says where the move
    /// starts: `a >= 0` and `b >= 1` allow every pair but two empty heaps.
    fn in_both_orders(&self, a: i128, b: i128) -> Option<SortedBounds> {
        if a.abs_diff(b) > 1 {
            return None;
        }
        Some(SortedBounds {
            smaller: a.min(b),
            gap: 0,
            sum: self.a_plus_b.max(Some(a + b)),
        })
    }
}
