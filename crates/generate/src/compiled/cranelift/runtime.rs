//! The data that compiled code reads, and the functions that it calls.
//!
//! To compiled code a list is the address of its length, which its items follow.

use std::collections::HashMap;
use std::sync::Arc;

use pilebase_rules::ir::{Datum, Op, Primes, Sequence, Unary};
use pilebase_rules::limits::MAX_PRIME;

/// What a function returns if it fails. Where that is the true result, giving up is harmless.
pub(super) const FAILED: i64 = i64::MIN;

/// What belongs to some code besides its instructions. Running the code changes none of it.
#[derive(Default)]
pub(super) struct Data {
    /// Constant lists, whose addresses are in the code.
    lists: Vec<Vec<i64>>,
    /// Those lists by the address of the constant, which is kept alive so that it stays its own.
    known: HashMap<usize, (Arc<[Datum]>, i64)>,
    /// Each thread calls its own copy of these.
    functions: Vec<Function>,
}

impl Data {
    /// A number, or the address of a list.
    pub fn constant(&mut self, datum: &Datum) -> i64 {
        let items = match datum {
            Datum::Number(number) => return *number,
            Datum::List(items) => items,
        };
        let key = items.as_ptr().addr();
        if let Some(&(_, address)) = self.known.get(&key) {
            return address;
        }
        let mut list = vec![items.len() as i64];
        list.extend(items.iter().map(|item| self.constant(item)));
        let address = list.as_ptr() as i64;
        self.lists.push(list);
        self.known.insert(key, (items.clone(), address));
        address
    }

    /// Adds a function, and gives its distance in bytes from the first.
    pub fn add_function(&mut self, function: Function) -> i64 {
        let offset = size_of_val(&self.functions[..]);
        self.functions.push(function);
        offset as i64
    }

    pub fn functions(&self) -> &[Function] {
        &self.functions
    }
}

/// One use of something that is not worth inlining.
#[derive(Clone)]
pub(super) enum Function {
    Unary(Unary),
    Binary(Op),
    Sequence(CachedSequence),
}

impl Function {
    pub fn sequence(sequence: Sequence) -> Function {
        Function::Sequence(CachedSequence {
            sequence,
            list: Vec::new(),
            arguments: None,
            primes: Primes::default(),
        })
    }
}

/// The result for two arguments. A sequence that [`is_prefix`] may go on past its limit.
pub(super) extern "C" fn call(function: &mut Function, a: i64, b: i64) -> i64 {
    let result = match function {
        Function::Unary(op) => op.apply(a).ok(),
        Function::Binary(op) => op.apply(a, b).ok(),
        Function::Sequence(cached) => cached.list(a, b),
    };
    result.unwrap_or(FAILED)
}

/// Whether a longer list of this sequence starts with every shorter one.
pub(super) fn is_prefix(sequence: Sequence) -> bool {
    match sequence {
        Sequence::Squares | Sequence::Primes | Sequence::Fibonacci | Sequence::Powers => true,
        Sequence::Digits | Sequence::Divisors => false,
    }
}

/// One use of a sequence, with the last list that it gave.
#[derive(Clone)]
pub(super) struct CachedSequence {
    sequence: Sequence,
    list: Vec<i64>,
    /// The base and the argument of that list.
    arguments: Option<(i64, i64)>,
    primes: Primes,
}

impl CachedSequence {
    /// The address of a list that serves for these arguments, unless they are at fault.
    fn list(&mut self, base: i64, n: i64) -> Option<i64> {
        if !self.serves(base, n) {
            // Going twice as far spares a list for each of the next positions.
            let ahead = n.saturating_mul(2).min(MAX_PRIME).max(n);
            let n = if is_prefix(self.sequence) { ahead } else { n };
            let items = self.sequence.items(base, n, &mut self.primes).ok()?;
            self.list.clear();
            self.list.push(0);
            self.list.extend(items);
            self.list[0] = self.list.len() as i64 - 1;
            self.arguments = Some((base, n));
        }
        Some(self.list.as_ptr() as i64)
    }

    fn serves(&self, base: i64, n: i64) -> bool {
        let Some((own_base, own_n)) = self.arguments else {
            return false;
        };
        own_base == base && (own_n == n || own_n > n && is_prefix(self.sequence))
    }
}
