//! Coordinates of which a table holds only some, and of those one for each class.

use super::NumberingFault;
use crate::position::{Axis, Coordinates, Symmetries};

/// The positions of a game with a `start` or a `symmetry` line. Which classes there are is found by
/// solving, so only a table's [keys](crate::format::keys) say which cell holds one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classes {
    coordinates: Coordinates,
    symmetries: Symmetries,
}

impl Classes {
    /// Checks that each point of the box has a number of 128 bits.
    pub fn new(
        coordinates: Coordinates,
        symmetries: Symmetries,
    ) -> Result<Classes, NumberingFault> {
        if greatest_number(coordinates.axes().iter().map(Axis::wide_size)).is_none() {
            return Err(NumberingFault::TooManyCells(u64::MAX));
        }
        Ok(Classes {
            coordinates,
            symmetries,
        })
    }

    /// The box that the positions lie in.
    #[inline]
    pub fn coordinates(&self) -> &Coordinates {
        &self.coordinates
    }

    /// What makes positions one class.
    #[inline]
    pub fn symmetries(&self) -> &Symmetries {
        &self.symmetries
    }
}

/// The greatest number that digits of these radices can write, if it fits.
pub(crate) fn greatest_number(mut radices: impl Iterator<Item = u128>) -> Option<u128> {
    radices.try_fold(0u128, |number, radix| {
        number.checked_mul(radix)?.checked_add(radix - 1)
    })
}
