//! Loops whose targets lie evenly spaced among the keys, as the cuts of a sheet of paper do.
//!
//! Such a loop needs its bounds checked only at its ends, and no branch for each move. So small
//! Grundy values are gathered by a loop in Rust, which its compiler unrolls.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use pilebase_rules::ir::{Clause, Expr, Op, Rule, Slot};

/// A shorter loop is not worth the call.
pub(super) const SHORTEST: i64 = 8;

/// A move to one or two parts, whose last clause is a range that their coordinates are linear in.
pub(super) struct Walk<'a> {
    pub outer: &'a [Clause],
    pub slot: Slot,
    pub low: &'a Expr,
    pub high: &'a Expr,
    pub inclusive: bool,
}

impl Walk<'_> {
    pub fn of(rule: &Rule) -> Option<Walk<'_>> {
        let (
            &Clause::For(
                slot,
                Expr::Range {
                    ref low,
                    ref high,
                    inclusive,
                },
            ),
            outer,
        ) = rule.clauses.split_last()?
        else {
            return None;
        };
        let is_even = |position: &Expr| match position {
            Expr::List(coordinates) => coordinates.iter().all(|own| is_linear(own, slot)),
            _ => false,
        };
        let mut parts = rule.parts.iter();
        let is_walk = parts.len() <= 2
            && parts.all(|part| part.clauses.is_empty() && is_even(&part.position));
        is_walk.then_some(Walk {
            outer,
            slot,
            low,
            high,
            inclusive,
        })
    }
}

fn is_linear(expr: &Expr, slot: Slot) -> bool {
    let is_fixed = |expr: &Expr| !expr.has_term(&mut |term| *term == Expr::Variable(slot));
    match expr {
        Expr::Variable(_) => true,
        Expr::Binary(Op::Add | Op::Subtract, a, b) => is_linear(a, slot) && is_linear(b, slot),
        Expr::Binary(Op::Multiply, a, b) if is_fixed(a) => is_linear(b, slot),
        Expr::Binary(Op::Multiply, a, b) if is_fixed(b) => is_linear(a, slot),
        _ => is_fixed(expr),
    }
}

/// A bit for the Grundy value after each of `count` moves, whose `PARTS` start at the indices `a`
/// and `b`. It is 0 if any of them is unsolved, or is not among the keys.
///
/// # Safety
///
/// `keys` must be the address of so many `cells` of a byte each.
#[allow(unsafe_code)]
pub(super) unsafe extern "C" fn values_seen<const PARTS: usize>(
    keys: *const AtomicU8,
    cells: i64,
    count: i64,
    a: i64,
    a_step: i64,
    b: i64,
    b_step: i64,
) -> u64 {
    let parts = [(a, a_step), (b, b_step)];
    let is_inside = |&(first, step): &(i64, i64)| {
        let last = i128::from(first) + i128::from(step) * (i128::from(count) - 1);
        (0..cells).contains(&first) && (0..cells.into()).contains(&last)
    };
    if !parts[..PARTS].iter().all(is_inside) {
        return 0;
    }
    let (mut seen, mut common) = (0u64, u8::MAX);
    for turn in 0..count {
        let mut sum = 0;
        for (first, step) in &parts[..PARTS] {
            // SAFETY: the index lies between the first and the last, which are among the keys.
            let key = unsafe { &*keys.add((first + step * turn) as usize) }.load(Relaxed);
            common &= key;
            sum ^= key;
        }
        seen |= 1u64.wrapping_shl(sum.into());
    }
    // Solved keys have the top bit in common, and an unsolved one is 0.
    if common == 0 { 0 } else { seen }
}
