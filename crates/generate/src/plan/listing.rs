//! Listing the values of a loop while planning.

use std::sync::Arc;

use pilebase_logic::{Budget, Path, Role, Set};
use pilebase_rules::ir::{Primes, Sequence};
use pilebase_rules::limits::MAX_PRIME;
use pilebase_rules::linear::{Linear, Var};

use super::regions::Region;

/// The most values of a loop that are ever listed.
pub(super) const MAX_VALUES: u32 = 1 << 26;

/// More than one number in so many is prime, as far as primes are listed.
const PRIME_SPACING: i64 = 21;

/// The members of a set within bounds, ascending.
///
/// `None` for the integers, or if there may be many more than `most`.
pub(super) fn members(set: &Set, (low, high): (i64, i64), most: u32) -> Option<Arc<[i64]>> {
    let within = |item: &i64| (low..=high).contains(item);
    match *set {
        Set::Integers => None,
        Set::Listed(ref items) => Some(items.iter().copied().filter(within).collect()),
        Set::Endless { sequence, base } => {
            if is_too_long(sequence, high, most.into()) {
                return None;
            }
            let items = sequence.items(base, high, &mut Primes::default()).ok()?;
            Some(items.filter(within).collect())
        }
    }
}

fn is_too_long(sequence: Sequence, high: i64, most: i64) -> bool {
    match sequence {
        Sequence::Primes => high > MAX_PRIME.min(PRIME_SPACING * most),
        Sequence::Squares => high.max(0).isqrt() > most,
        Sequence::Fibonacci | Sequence::Powers | Sequence::Divisors | Sequence::Digits => false,
    }
}

/// What a case says for one value of its loop.
pub(super) struct Instance {
    /// The least and greatest x that the guards allow.
    pub low: i64,
    pub high: i64,
    /// The value that was asked for.
    pub value: i64,
}

/// Lists the instances of a path with at most one loop, along the axis `x`.
pub(super) struct Lister<'a> {
    pub x: Var,
    /// The least and greatest x to consider.
    pub span: (i64, i64),
    /// The most values of the loop.
    pub most: u32,
    pub budget: &'a Budget,
}

impl Lister<'_> {
    /// For each value of the loop for which the guards allow some x, the value of `of`.
    ///
    /// `None` if either depends on another axis, or `of` on x, or if there are too many.
    pub fn instances(&self, path: &Path, guards: &[Linear], of: &Linear) -> Option<Vec<Instance>> {
        let is_other_axis = |var: Var| var != self.x && *path.role(var) == Role::Axis;
        let mut all = guards.iter().chain([of]);
        if all.any(|own| path.depends_on_any(own, is_other_axis)) {
            return None;
        }
        if path.depends_on(of, self.x) || !of.is_tame() {
            return None;
        }
        let region = Region::new(path, guards, self.x, &[of])?;

        let mut values = vec![0; path.variables().len()];
        let instance = |values: &mut [i64]| {
            let (low, high) = region.interval(values, self.span)?;
            let value = of.wrapping(values);
            Some(Instance { low, high, value })
        };
        let (k, set) = match path.loops()[..] {
            [] => return Some(Vec::from_iter(instance(&mut values))),
            [only] => only,
            _ => return None,
        };
        let mut found = Vec::new();
        for item in self.loop_values(path, k, set)? {
            values[k] = item;
            found.extend(instance(&mut values));
        }
        Some(found)
    }

    fn loop_values(&self, path: &Path, k: Var, set: &Set) -> Option<Box<dyn Iterator<Item = i64>>> {
        let (low, high) = path.loop_range(k, self.budget);
        if *set == Set::Integers {
            if high.abs_diff(low) >= self.most.into() {
                return None;
            }
            return Some(Box::new(low..=high));
        }
        let items = members(set, (low, high), self.most)?;
        if items.len() as u64 > self.most.into() {
            return None;
        }
        Some(Box::new((0..items.len()).map(move |at| items[at])))
    }
}
