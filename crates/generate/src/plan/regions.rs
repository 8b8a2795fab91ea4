//! From guards to what an engine evaluates: the interval of one variable, given the others.

use std::sync::Arc;

use pilebase_rules::ir::{Op, Primes, Sequence, Unary};
use pilebase_rules::limits::MAX_PRIME;

use super::cases::Case;
use super::linear::{Linear, Var};
use super::path::{Atom, Kind, Path, Set};
use super::prover;
use crate::plan::rows::{Form, Operation, Region};

/// The most values of a loop that are listed while planning.
const MAX_VALUES: usize = 1 << 26;

pub(crate) fn form(of: &Linear) -> Option<Form> {
    Some(Form {
        terms: of
            .clone()
            .tame()?
            .terms
            .iter()
            .map(|&(var, c)| (var, c as i64))
            .collect(),
        constant: of.constant,
    })
}

/// The values of `x` that satisfy the guards; `None` if they are not an interval. Working it
/// out also leaves the atoms of `extra` ready.
pub(crate) fn region(path: &Path, guards: &[Linear], x: Var, extra: &[&Linear]) -> Option<Region> {
    let mut region = Region::default();
    for (var, atom) in path.atoms(
        &guards
            .iter()
            .chain(extra.iter().copied())
            .collect::<Vec<_>>(),
    ) {
        if path.atom_depends(var, &|var| var == x) {
            return None;
        }
        region.atoms.push(match atom {
            Atom::Unary(op, a) => (var, Operation::Unary(*op, form(a)?)),
            Atom::Binary(op, a, b) => (var, Operation::Binary(*op, form(a)?, form(b)?)),
        });
    }
    for guard in guards {
        region.bounds.push((
            guard.clone().tame()?.coefficient(x) as i64,
            form(&guard.without(x))?,
        ));
    }
    Some(region)
}

/// The guards that the domain, `given` and the other guards do not imply.
pub(crate) fn essential(path: &Path, guards: &[Linear], given: &[Linear]) -> Vec<Linear> {
    let mut kept = guards.to_vec();
    for at in (0..kept.len()).rev() {
        let guard = kept.remove(at);
        if !prover::implies(
            path.domain.iter().chain(given).chain(&kept).cloned(),
            &guard,
        ) {
            kept.insert(at, guard);
        }
    }
    kept
}

/// Rewrites `k <= isqrt(e)` as `k * k <= e` where `e` changes with `x`, which makes it a bound on `x`.
pub(crate) fn without_roots(mut case: Case, x: Var) -> Case {
    let path = &mut case.path;
    for at in 0..path.guards.len() {
        let root = path.guards[at]
            .terms
            .iter()
            .find_map(|&(var, sign)| match &path.vars[var].0 {
                Kind::Atom(Atom::Unary(Unary::Isqrt, e)) if sign == 1 && e.coefficient(x) != 0 => {
                    Some((var, e.clone()))
                }
                _ => None,
            });
        let Some((var, e)) = root else { continue };
        let k = -&path.guards[at].without(var);
        // Only the other guards may show that `k` is not negative, or the new guard would admit more.
        let others = path
            .guards
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != at)
            .map(|(_, guard)| guard.clone());
        if prover::implies(others.chain(path.domain.clone()), &k) {
            let square = Kind::Atom(Atom::Binary(Op::Multiply, k.clone(), k));
            let known = path
                .vars
                .iter()
                .position(|(kind, ..)| *kind == square)
                .map(Linear::var);
            path.guards[at] = &e - &known.unwrap_or_else(|| path.add(square, 0, i128::MAX));
        }
    }
    case
}

/// Bounds on a loop variable, sharpened by those on any square of it.
pub(crate) fn loop_range(path: &Path, k: Var) -> (i64, i64) {
    let mut path = path.clone();
    for var in 0..path.vars.len() {
        if let Kind::Atom(Atom::Binary(Op::Multiply, a, b)) = &path.vars[var].0
            && a == b
        {
            path.facts
                .push(-a + path.value_range(&Linear::var(var)).1.max(0).isqrt());
        }
    }
    let (low, high) = path.value_range(&Linear::var(k));
    (low as i64, high as i64)
}

/// The members of a set within bounds; `None` for the integers, or if there are too many.
pub(crate) fn members(set: &Set, (low, high): (i64, i64), most: usize) -> Option<Arc<[i64]>> {
    let most = most.min(MAX_VALUES) as i64;
    let within = |item: &i64| (low..=high).contains(item);
    match *set {
        Set::Integers => None,
        Set::Listed(ref items) => Some(items.iter().copied().filter(within).collect()),
        // More than one number in 21 is prime, as far as they are listed.
        Set::Endless(Sequence::Primes, _) if high > MAX_PRIME.min(21 * most) => None,
        Set::Endless(Sequence::Squares, _) if high.max(0).isqrt() > most => None,
        Set::Endless(sequence, base) => Some(
            sequence
                .items(base, high, &mut Primes::default())
                .ok()?
                .filter(within)
                .collect(),
        ),
    }
}

/// For each value of the case's loop, if it has one: the interval of `x` within `span` that
/// the guards allow, and the value of `of`. Neither may depend on another axis, nor `of` on `x`.
pub(crate) fn enumerate(
    path: &Path,
    guards: &[Linear],
    x: Var,
    span: (i64, i64),
    of: &Linear,
    most: usize,
) -> Option<Vec<(i64, i64, i64)>> {
    let is_other_axis = |var: Var| var != x && path.vars[var].0 == Kind::Axis;
    if path.depends(of, &|var| var == x)
        || guards
            .iter()
            .chain([of])
            .any(|own| path.depends(own, &is_other_axis))
    {
        return None;
    }
    let (region, of, mut values) = (
        region(path, guards, x, &[of])?,
        form(of)?,
        vec![0; path.vars.len() + 1],
    );
    let (k, items): (Var, Box<dyn Iterator<Item = i64>>) = match path.loops()[..] {
        [] => (path.vars.len(), Box::new(0..=0)),
        [(k, Set::Integers)] => {
            let (low, high) = Some(loop_range(path, k))
                .filter(|(low, high)| high.abs_diff(*low) < most.min(MAX_VALUES) as u64)?;
            (k, Box::new(low..=high))
        }
        [(k, set)] => {
            let items =
                members(set, loop_range(path, k), most).filter(|items| items.len() <= most)?;
            (k, Box::new((0..items.len()).map(move |at| items[at])))
        }
        _ => return None,
    };
    let each = |item| {
        values[k] = item;
        region
            .interval(&mut values, span)
            .map(|(low, high)| (low, high, of.wrapping(&values)))
    };
    Some(items.filter_map(each).collect())
}
