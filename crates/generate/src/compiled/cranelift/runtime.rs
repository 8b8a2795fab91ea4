//! The data that compiled code reads, and the functions that it calls.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use pilebase_rules::ir::{Bounds, Datum, Op, Primes, Sequence, Unary};
use pilebase_rules::limits::MAX_PRIME;

use super::divisors::DivisorSieve;

/// What a function returns if it fails. Where that is the true result, giving up is harmless.
pub(super) const FAILED: i64 = i64::MIN;

/// What belongs to some code besides its instructions. Running the code changes none of it.
#[derive(Default)]
pub(super) struct Data {
    /// Constant arrays, whose addresses are in the code.
    arrays: Vec<Vec<i64>>,
    /// Those that are lists, by the address of the constant.
    lists: HashMap<usize, StoredList>,
    /// The last number that the code looks up in the sieve, if it has one, and a bit for each,
    /// set if it is prime. That waits until the code runs, so that planning stays quick.
    pub last_sieved: Option<i64>,
    sieve: OnceLock<Vec<u64>>,
    /// Each thread calls its own copy of these.
    functions: Vec<Function>,
    /// The room that each thread needs for the lists that the code builds.
    pub words_for_lists: usize,
}

struct StoredList {
    /// Kept alive, so that its address stays its own.
    _constant: Arc<[Datum]>,
    address: i64,
    bounds: Bounds,
}

impl Data {
    /// A number or the address of a list, with bounds on the numbers in it.
    pub fn constant(&mut self, datum: &Datum) -> (i64, Bounds) {
        let items = match datum {
            Datum::Number(number) => return (*number, Bounds::exactly(*number)),
            Datum::List(items) => items,
        };
        let key = items.as_ptr().addr();
        if let Some(list) = self.lists.get(&key) {
            return (list.address, list.bounds);
        }
        let mut words = vec![items.len() as i64];
        let mut hull: Option<Bounds> = None;
        for item in items.iter() {
            let (word, own) = self.constant(item);
            words.push(word);
            hull = Some(hull.map_or(own, |hull| hull.hull(own)));
        }
        let (address, bounds) = (self.array(words), hull.unwrap_or(Bounds::new(0, 1)));
        let list = StoredList {
            _constant: items.clone(),
            address,
            bounds,
        };
        self.lists.insert(key, list);
        (address, bounds)
    }

    /// The address of these words.
    pub fn array(&mut self, words: Vec<i64>) -> i64 {
        let address = words.as_ptr() as i64;
        self.arrays.push(words);
        address
    }

    /// The address of the sieve.
    pub fn sieve(&self) -> i64 {
        let bits = self
            .sieve
            .get_or_init(|| self.last_sieved.map_or(Vec::new(), prime_bits));
        bits.as_ptr() as i64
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

fn prime_bits(last: i64) -> Vec<u64> {
    let mut words = vec![0; last as usize / 64 + 1];
    let primes = Sequence::Primes.items(0, last, &mut Primes::default());
    for prime in primes.expect("no sieve is longer than `primes` allows") {
        words[prime as usize / 64] |= 1 << (prime % 64);
    }
    words
}

/// One use of something that is not worth inlining.
#[derive(Clone)]
pub(super) enum Function {
    Unary(Unary),
    Binary(Op),
    Sequence(CachedSequence),
    Divisors(DivisorSieve),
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
        Function::Divisors(sieve) => Some(sieve.column(a as u32)),
    };
    result.unwrap_or(FAILED)
}

/// The items of a list that compiled code has built.
///
/// # Safety
///
/// `list` must be the address of a length and so many items, which nothing else is using.
#[allow(unsafe_code)]
pub(super) unsafe fn items<'a>(list: *mut i64) -> &'a mut [i64] {
    // SAFETY: as the caller promises.
    unsafe { std::slice::from_raw_parts_mut(list.add(1), *list as usize) }
}

/// Sorts a list in place, least first.
///
/// # Safety
///
/// As for [`items`].
#[allow(unsafe_code)]
pub(super) unsafe extern "C" fn sort(list: *mut i64) -> i64 {
    // SAFETY: as the caller promises.
    unsafe { items(list) }.sort_unstable();
    0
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
