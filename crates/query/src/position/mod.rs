//! The kinds of position, and how each is numbered.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.
//!
//! [`Positions`] says what a position is, which is all that rules, parsing and printing need.
//! [`Numbering`] says which cell of a table holds it. Both are exhaustive and have no shortcut to
//! one variant, so that the compiler lists every place that a further kind must reach.

mod bags;
mod coordinates;
mod edge;
mod numbering;
mod symmetries;

pub use bags::BagBounds;
pub use coordinates::{Axis, Constraint, Coordinates, CoordinatesFault};
pub use coordinates::{FEW_AXES, MAX_AXES, MAX_COEFFICIENTS, MAX_CONSTRAINTS, MAX_NAME, MAX_NAMES};
pub use edge::{Limit, Side};
pub use numbering::{BagRanks, Classes, Grid, MAX_CELLS, MAX_COUNTS, Numbering, NumberingFault};
pub use symmetries::{MAX_SYMMETRIES, Permutation, Symmetries, SymmetryFault, image};

pub(crate) use coordinates::weigh;
pub(crate) use numbering::greatest_number;

/// What the positions of a game are. Every kind is written as a slice of numbers.
#[derive(Clone, Copy, Debug)]
pub enum Positions<'a> {
    /// One number for each axis.
    Coordinates(&'a Coordinates),
    /// Positive piles, largest first.
    Bags(BagBounds),
}

impl<'a> Positions<'a> {
    /// What the public API gives as the axes. Never tell the kind from these: match on it.
    #[inline]
    pub fn axes(self) -> &'a [Axis] {
        match self {
            Positions::Coordinates(coordinates) => coordinates.axes(),
            Positions::Bags(_) => &[],
        }
    }
}
