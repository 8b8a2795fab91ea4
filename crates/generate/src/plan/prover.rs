//! What linear constraints imply, by Fourier-Motzkin elimination.
//!
//! Every answer errs on one side only: a constraint that is too large to handle, or that comes
//! after the budget is spent, is dropped. So "impossible" and "implied" are always true, and a
//! range is never too narrow.

use std::cell::Cell;

use super::linear::{Linear, Var};

/// Constraints kept after each elimination.
const MOST: usize = 256;

thread_local! {
    /// The constraints that may still be handled. It is counted, not timed, so that plans repeat.
    static BUDGET: Cell<u64> = const { Cell::new(0) };
}

/// Starts the planning of a table of so many cells, which bound what it is worth.
pub(crate) fn allow_for(cells: u64) {
    BUDGET.set((cells / 8).clamp(1 << 21, 1 << 25));
}

fn spend(work: usize) -> bool {
    BUDGET.set(BUDGET.get().saturating_sub(work as u64));
    BUDGET.get() > 0
}

/// What the constraints say of the variables that `keep` chooses; `None` if they cannot all hold.
pub(crate) fn project(
    constraints: impl IntoIterator<Item = Linear>,
    keep: impl Fn(Var) -> bool,
) -> Option<Vec<Linear>> {
    let mut rows: Vec<Linear> = constraints.into_iter().map(Linear::tightened).collect();
    loop {
        if rows
            .iter()
            .any(|row| row.as_constant().is_some_and(|constant| constant < 0))
        {
            return None;
        }
        rows.retain(|row| !row.terms.is_empty());
        if !spend(rows.len()) {
            return Some(Vec::new());
        }
        // Of constraints with equal terms, the tightest sorts first.
        rows.sort_unstable();
        rows.dedup_by(|later, earlier| later.terms == earlier.terms);
        if rows.len() > MOST {
            rows.sort_by_key(|row| row.terms.len());
            rows.truncate(MOST);
        }

        let mut signs: Vec<[usize; 2]> = Vec::new();
        for &(var, coefficient) in rows
            .iter()
            .flat_map(|row| &row.terms)
            .filter(|&&(var, _)| !keep(var))
        {
            signs.resize(signs.len().max(var + 1), [0; 2]);
            signs[var][usize::from(coefficient < 0)] += 1;
        }
        let cheapest = (0..signs.len())
            .filter(|&var| signs[var] != [0; 2])
            .min_by_key(|&var| signs[var][0] * signs[var][1]);
        let Some(var) = cheapest else {
            return Some(rows);
        };

        let bounds: Vec<Linear> = rows
            .extract_if(.., |row| row.coefficient(var) != 0)
            .collect();
        for lower in bounds.iter().filter(|row| row.coefficient(var) > 0) {
            let uppers = bounds.iter().filter(|row| row.coefficient(var) < 0);
            let joined = uppers.filter_map(|upper| {
                lower.combine(-upper.coefficient(var), upper, lower.coefficient(var))
            });
            rows.extend(joined.map(Linear::tightened));
        }
    }
}

pub(crate) fn impossible(constraints: impl IntoIterator<Item = Linear>) -> bool {
    project(constraints, |_| false).is_none()
}

pub(crate) fn implies(constraints: impl IntoIterator<Item = Linear>, claim: &Linear) -> bool {
    claim.as_constant().is_some_and(|constant| constant >= 0)
        || impossible(constraints.into_iter().chain([claim.complement()]))
}

/// The least and greatest value of an expression, given a variable that nothing mentions.
/// `None` if the constraints cannot all hold.
pub(crate) fn range(
    constraints: impl IntoIterator<Item = Linear>,
    of: &Linear,
    spare: Var,
) -> Option<(i128, i128)> {
    let gap = of - &Linear::var(spare);
    let bounds = project(constraints.into_iter().chain([-&gap, gap]), |var| {
        var == spare
    })?;
    let (mut low, mut high) = (i128::MIN, i128::MAX);
    for bound in bounds {
        if bound.coefficient(spare) > 0 {
            low = low.max(-bound.constant)
        } else {
            high = high.min(bound.constant)
        }
    }
    (low <= high).then_some((low, high))
}
