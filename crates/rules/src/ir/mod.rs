//! Checked rules: names are slots, parameters are constants, and `let` names are written out.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.

mod datum;
mod expr;
mod field;
mod operators;
mod print;
mod program;
mod symmetry;

pub use datum::Datum;
pub use expr::{Clause, Expr, Fold, Sequence, Slot};
pub use field::{Field, ROW_BREAK};
pub use operators::{Associativity, Notation, Op, Precedence, Unary};
pub use program::{End, FOR_SUMS, LengthCheck, Opening, Part, Program, Rule, Start, Symmetry};

pub use crate::error::Span;
pub use crate::eval::{Bounds, Items, Primes, Undefined};
