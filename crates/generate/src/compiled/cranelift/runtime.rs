//! The data that compiled code reads, and the functions that it calls.
//!
//! To compiled code a list is the address of its length, which its items follow.

use std::collections::HashMap;
use std::sync::Arc;

use pilebase_rules::ir::{Datum, Op, Primes, Sequence, Unary};
use pilebase_rules::limits::MAX_PRIME;

/// What a function returns if it fails. Where that is the true result, giving up is harmless.
pub(super) const FAILED: i64 = i64::MIN;

/// Everything that compiled code holds an address of. It is boxed so that it never moves.
#[derive(Default)]
#[allow(clippy::vec_box)]
pub(super) struct Data {
    lists: Vec<Vec<i64>>,
    /// The constants that are already laid out, kept alive so that their addresses stay theirs.
    known: HashMap<*const Datum, (Arc<[Datum]>, i64)>,
    functions: Vec<Box<Function>>,
}

/// One use of something that is not worth inlining.
pub(super) enum Function {
    Unary(Unary),
    Binary(Op),
    Sequence(Sequence, Cache),
}

/// The last list that one use of a sequence gave, and its arguments.
#[derive(Default)]
pub(super) struct Cache {
    list: Vec<i64>,
    arguments: Option<(i64, i64)>,
    primes: Primes,
}

impl Data {
    /// A number, or the address of a list.
    pub fn constant(&mut self, datum: &Datum) -> i64 {
        let Datum::List(items) = datum else {
            return datum.number();
        };
        if let Some(&(_, address)) = self.known.get(&items.as_ptr()) {
            return address;
        }
        let list: Vec<i64> = [items.len() as i64]
            .into_iter()
            .chain(items.iter().map(|item| self.constant(item)))
            .collect();
        let address = list.as_ptr() as i64;
        self.lists.push(list);
        self.known.insert(items.as_ptr(), (items.clone(), address));
        address
    }

    /// The first argument of [`call`].
    pub fn function(&mut self, function: Function) -> i64 {
        std::ptr::from_mut::<Function>(self.functions.push_mut(Box::new(function))) as i64
    }
}

/// Whether a longer list of this sequence starts with every shorter one.
pub(super) fn is_prefix(sequence: Sequence) -> bool {
    !matches!(sequence, Sequence::Digits | Sequence::Divisors)
}

/// The result for two arguments. A sequence that [`is_prefix`] may go on past its limit.
pub(super) extern "C" fn call(function: &mut Function, a: i64, b: i64) -> i64 {
    match function {
        Function::Unary(op) => op.apply(a).unwrap_or(FAILED),
        Function::Binary(op) => op.apply(a, b).unwrap_or(FAILED),
        Function::Sequence(sequence, cache) => {
            let prefix = is_prefix(*sequence);
            if !cache
                .arguments
                .is_some_and(|(base, n)| base == a && (n == b || prefix && n > b))
            {
                let n = if prefix {
                    b.saturating_mul(2).min(MAX_PRIME).max(b)
                } else {
                    b
                };
                let Ok(items) = sequence.items(a, n, &mut cache.primes) else {
                    return FAILED;
                };
                cache.list.clear();
                cache.list.extend([0].into_iter().chain(items));
                cache.list[0] = cache.list.len() as i64 - 1;
                cache.arguments = Some((a, n));
            }
            cache.list.as_ptr() as i64
        }
    }
}
