//! Compiled code that judges positions, with no list of their moves in between.

#[cfg(not(feature = "compiled"))]
mod absent;
#[cfg(feature = "compiled")]
mod cells;
#[cfg(feature = "compiled")]
mod moves;
#[cfg(feature = "compiled")]
mod runner;
#[cfg(feature = "compiled")]
mod tallies;
#[cfg(feature = "compiled")]
mod walks;

#[cfg(not(feature = "compiled"))]
pub(super) use absent::{Machine, Runner};
#[cfg(feature = "compiled")]
pub(super) use runner::{Machine, Runner};

/// Why the code returned. Unless it is done, what is left of the stretch starts with that position.
#[cfg_attr(not(feature = "compiled"), allow(dead_code))]
pub(super) enum Stop {
    /// With the key that a look found.
    Done {
        key: u32,
    },
    /// With the least key that the other moves lead to, except in Grundy values.
    Waiting {
        least: u32,
    },
    GaveUp,
}
