//! The positions of a table: a grid of coordinates, or bags of piles.

use alloc::vec::Vec;

use super::bags::Bags;
use super::grid::{Axis, Grid};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Space {
    Grid(Grid),
    Bags(Bags),
}

impl Space {
    /// The number of cells, with those that `where` leaves out.
    pub fn cells(&self) -> u64 {
        match self {
            Space::Grid(grid) => grid.cells(),
            Space::Bags(bags) => bags.cells(),
        }
    }

    /// The cells in a row. Bags make one row.
    pub fn row_length(&self) -> u64 {
        self.grid().map_or(self.cells(), Grid::row_length)
    }

    pub fn rows(&self) -> u64 {
        self.cells() / self.row_length()
    }

    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Space::Grid(grid) => Some(grid),
            Space::Bags(_) => None,
        }
    }

    /// The axes; bags have none.
    pub fn axes(&self) -> &[Axis] {
        self.grid().map_or(&[], Grid::axes)
    }

    /// The cell of coordinates, or of piles sorted largest first, if they are in the table.
    #[inline]
    pub fn index(&self, position: &[i64]) -> Option<u64> {
        match self {
            Space::Grid(grid) => grid.index(position),
            Space::Bags(bags) => bags.index(position),
        }
    }

    /// Writes the position of a cell, and says whether it is in the table.
    #[inline]
    pub fn position(&self, index: u64, position: &mut Vec<i64>) -> bool {
        match self {
            Space::Grid(grid) => {
                position.resize(grid.axes().len(), 0);
                grid.position(index, position)
            }
            Space::Bags(bags) => {
                bags.position(index, position);
                true
            }
        }
    }
}
