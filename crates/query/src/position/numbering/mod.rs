//! Which cell of a table holds which position.

mod classes;
mod grid;
mod ranks;

use alloc::vec::Vec;

pub use classes::Classes;
pub(crate) use classes::greatest_number;
pub use grid::Grid;
pub use ranks::{BagRanks, MAX_COUNTS};

use super::Positions;

/// The most cells in a table, which keeps every bit offset far below 2^64.
pub const MAX_CELLS: u64 = 1 << 52;

/// Why positions cannot be numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberingFault {
    /// They take this many cells, or at least as many if it is `u64::MAX`.
    TooManyCells(u64),
    /// Counting the bags would take more than [`MAX_COUNTS`] entries.
    TooManyCounts,
}

/// A game's positions, each with the number of its cell.
///
/// [`Classes`] have no cells until they are solved, so to the methods that count or number cells
/// they are a table with none. A table's [`Header`](crate::format::header::Header) has the answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// Coordinates, with a cell for each point of their box.
    Grid(Grid),
    /// Bags, in dictionary order.
    Ranks(BagRanks),
    /// Coordinates, with a cell for each class that is found.
    Classes(Classes),
}

impl Numbering {
    /// What is numbered.
    #[inline]
    pub fn positions(&self) -> Positions<'_> {
        match self {
            Numbering::Grid(grid) => Positions::Coordinates(grid.coordinates()),
            Numbering::Ranks(ranks) => Positions::Bags(ranks.bounds()),
            Numbering::Classes(classes) => Positions::Coordinates(classes.coordinates()),
        }
    }

    /// The classes, if that is what is numbered.
    #[inline]
    pub fn classes(&self) -> Option<&Classes> {
        match self {
            Numbering::Classes(classes) => Some(classes),
            Numbering::Grid(_) | Numbering::Ranks(_) => None,
        }
    }

    /// The number of cells, with those that `where` leaves out.
    pub fn cells(&self) -> u64 {
        match self {
            Numbering::Grid(grid) => grid.cells(),
            Numbering::Ranks(ranks) => ranks.cells(),
            Numbering::Classes(_) => 0,
        }
    }

    /// Whether some cells may hold no position.
    pub fn has_gaps(&self) -> bool {
        match self {
            Numbering::Grid(grid) => !grid.constraints().is_empty(),
            Numbering::Ranks(_) | Numbering::Classes(_) => false,
        }
    }

    /// The cells in a row. Bags make one row.
    pub fn row_length(&self) -> u64 {
        match self {
            Numbering::Grid(grid) => grid.row_length(),
            Numbering::Ranks(ranks) => ranks.cells(),
            Numbering::Classes(_) => 1,
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> u64 {
        self.cells() / self.row_length()
    }

    /// The cell of a position, if it is in the table.
    #[inline]
    pub fn index(&self, position: &[i64]) -> Option<u64> {
        match self {
            Numbering::Grid(grid) => grid.index(position),
            Numbering::Ranks(ranks) => ranks.index(position),
            Numbering::Classes(_) => None,
        }
    }

    /// Writes the position of a cell, and says whether it is in the table.
    #[inline]
    pub fn position(&self, index: u64, position: &mut Vec<i64>) -> bool {
        match self {
            Numbering::Grid(grid) => {
                position.resize(grid.axes().len(), 0);
                grid.position(index, position)
            }
            Numbering::Ranks(ranks) => {
                ranks.position(index, position);
                true
            }
            Numbering::Classes(_) => false,
        }
    }
}
