//! The compiled engine: irregular rules as machine code, by Cranelift.
//!
//! Compiled code never reports an error. It gives up on any cell that it cannot finish and the
//! interpreter takes that cell, so errors are the reference engine's by construction. Without
//! the feature `compiled`, or for rules that it cannot translate, the interpreter takes them all.

#[cfg(not(feature = "compiled"))]
mod absent;
#[cfg(feature = "compiled")]
mod cranelift;

#[cfg(not(feature = "compiled"))]
pub(crate) use absent::{Expander, Scanner};
#[cfg(feature = "compiled")]
pub(crate) use cranelift::{Expander, Scanner};

/// Why rules are interpreted.
pub(crate) type Unsupported = &'static str;
