//! Rules as machine code, by Cranelift. This knows no engine: each emits its own loop with the
//! pieces here.
//!
//! Compiled code never reports an error. It gives up on any cell that it cannot finish and the
//! interpreter takes that cell, so errors are the reference engine's by construction. Without
//! the feature `compiled`, or for rules that it cannot translate, the interpreter takes them all.
//!
//! A [`Code`] never changes, so threads share it. Each calls it through its own [`Caller`].

#[cfg(not(feature = "compiled"))]
mod absent;
#[cfg(feature = "compiled")]
mod cranelift;

#[cfg(not(feature = "compiled"))]
pub(crate) use absent::{Caller, Code};
#[cfg(feature = "compiled")]
pub(crate) use cranelift::{BagInHand, Caller, Code, Emit, Emitter, Exits};

use crate::options::Options;

/// Why rules are interpreted.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[allow(
    dead_code,
    reason = "which of these can happen depends on the feature `compiled`"
)]
pub(crate) enum Unsupported {
    #[error("this build lacks the feature `compiled`")]
    Absent,
    #[error("that was asked for")]
    Asked,
    #[error("Cranelift cannot make code for this machine")]
    Machine,
    #[error("the system does not allow generated code to run")]
    Forbidden,
    #[error("the rules would make too much code")]
    TooLarge,
}

pub(crate) fn allowed(options: &Options) -> Result<(), Unsupported> {
    if options.switches.interpret {
        Err(Unsupported::Asked)
    } else {
        Ok(())
    }
}

/// How rules will run, for `--explain`.
pub(crate) fn describe<T>(code: &Result<T, Unsupported>) -> String {
    match code {
        Ok(_) => "compiled".into(),
        Err(why) => format!("interpreted, because {why}"),
    }
}
