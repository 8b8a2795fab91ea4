//! Limits on rule files, far above real use. docs/speed.md states those that games may meet.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.

/// Bytes in a rule file.
pub const MAX_FILE: usize = 4 << 20;
/// Levels of brackets and operators in one expression, with its `let` names written out.
pub const MAX_DEPTH: usize = 200;
/// Terms that writing out `let` names and chained comparisons may add to a file.
pub const MAX_EXPANSION: usize = 200_000;
/// `for` and `if` clauses in one statement or list, arguments of a function, and piles of a play.
pub const MAX_CLAUSES: usize = 32;
/// Changes in one target.
pub const MAX_CHANGES: usize = 160;
/// Statements in a file.
pub const MAX_STATEMENTS: usize = 10_000;
/// Items in a list that is held in memory.
pub const MAX_LIST: usize = 1 << 24;
/// Items in a range that is looped over.
pub const MAX_RANGE: i64 = 1 << 32;
/// The largest argument of `primes`.
pub const MAX_PRIME: i64 = 1_000_000_000;
/// Loop steps spent on the parameters and bounds of one file, which is done whenever a table is
/// opened. Each item of a loop is a step, and costly work counts for more: sieves, `divisors`,
/// `is_prime` and `gcd` of large numbers, and long expressions.
pub const MAX_CONSTANT_WORK: u64 = 1 << 25;
/// Items in all the parameters of one file, which a table stores.
pub const MAX_PARAMETER_ITEMS: usize = 1 << 25;
/// Bytes in a name.
pub const MAX_NAME: usize = pilebase::position::MAX_NAME;
