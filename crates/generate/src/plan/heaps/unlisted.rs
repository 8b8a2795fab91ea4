//! Bounding a case that cannot be listed, which is enough for the proof of a period.

use pilebase_logic::{Case, Interval, prover};
use pilebase_rules::linear::Linear;

use super::Unlisted;
use super::recognise::{HEAP, HeapFinder};

impl HeapFinder<'_> {
    pub(super) fn unlisted(&self, case: &Case) -> Option<Unlisted> {
        self.among_small_heaps(case).or_else(|| {
            let spellings = case.spellings(self.budget);
            spellings
                .iter()
                .find_map(|case| self.alike_from_large_heaps(case))
        })
    }

    /// A case that stops at some heap may do anything before that.
    fn among_small_heaps(&self, case: &Case) -> Option<Unlisted> {
        // Not the facts, some of which hold only because numbers have 64 bits.
        let known = case.path.domain().iter().chain(case.path.guards()).cloned();
        let last = prover::range(known, &Linear::var(HEAP), self.budget)?.high;
        if last >= self.top.into() {
            return None;
        }
        Some(Unlisted {
            settled: self.heap(last + 1)?,
            reach: 0,
        })
    }

    /// Moves to one heap, whose amounts or whose targets are the same from every large heap.
    fn alike_from_large_heaps(&self, case: &Case) -> Option<Unlisted> {
        let [target] = case.parts() else {
            return None;
        };
        let rest = self.bounds_without_heap(case, &target[HEAP])?;
        let started = self.first_unhindered(case)?;
        let (settled, reach) = match target[HEAP].coefficient(HEAP) {
            1 if rest.high < 0 => (started, -rest.low),
            0 => (started.max(rest.high + 1), 0),
            _ => return None,
        };
        Some(Unlisted {
            settled: self.heap(settled)?,
            reach: self.size(reach)?,
        })
    }

    /// A coordinate from which on the guards no longer depend on the heap.
    fn first_unhindered(&self, case: &Case) -> Option<i128> {
        let mut first = self.bottom.into();
        for guard in case.path.essential_guards(self.budget) {
            let rest = self.bounds_without_heap(case, &guard)?;
            match guard.coefficient(HEAP) {
                0 => {}
                // `factor * heap + rest >= 0`
                factor @ 1.. => first = i128::max(first, -rest.low.div_euclid(factor)),
                _ => return None,
            }
        }
        Some(first)
    }

    /// Bounds on all but the heap's own term, if the heap has no part in that.
    fn bounds_without_heap(&self, case: &Case, of: &Linear) -> Option<Interval> {
        let rest = of.without(HEAP);
        if case.path.has_opaque() || case.path.depends_on(&rest, HEAP) {
            return None;
        }
        let bounds = case.path.range(&rest, self.budget);
        (bounds.low > i128::MIN && bounds.high < i128::MAX).then_some(bounds)
    }
}
