//! A table together with the rules that it carries.

use pilebase::position::Numbering;
use pilebase::value::Valuation;
use pilebase::{Checked, Period, Table, Value};
use pilebase_rules::Game;

use crate::Error;

/// A solved game. Every read through it is checked against the table's checksums.
///
/// Cells are numbered as in [`Numbering`], whatever the layout.
#[derive(Debug)]
pub struct Solution {
    checked: Checked,
    game: Option<Game>,
    period: Option<Period>,
}

impl Solution {
    /// Reads the table's rules and period, and none of its values.
    pub fn new(table: Table) -> Result<Solution, Error> {
        // Asked first, so that damage is reported as damage and not as a fault in the rules.
        table.rules()?;
        drop(table.parameters()?);
        let (game, period) = (Game::from_table(&table)?, table.period()?);
        Ok(Solution {
            checked: table.checked(),
            game,
            period,
        })
    }

    /// For lookups by position.
    #[inline]
    pub fn checked(&self) -> &Checked {
        &self.checked
    }

    /// For what the table says of itself. Its own lookups are not checked.
    #[inline]
    pub fn table(&self) -> &Table {
        self.checked.table()
    }

    /// The rules; `None` for a game defined in Rust.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// The proved period, if there is one.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The table's positions.
    #[inline]
    pub fn numbering(&self) -> &Numbering {
        &self.table().head().header.numbering
    }

    /// The value in a cell.
    #[inline]
    pub fn value_at(&self, cell: u64) -> Result<Value, Error> {
        let stored = self
            .table()
            .cells()
            .code(self.stored(cell), &self.checked.guard())?;
        Ok(Valuation::from(self.table().value_kind()).decode(stored))
    }

    /// A cell's number in the file, whose rows may be padded.
    #[inline]
    pub(crate) fn stored(&self, cell: u64) -> u64 {
        let (row, stride) = (
            self.numbering().row_length(),
            self.table().head().header.geometry.row_stride,
        );
        if row == stride {
            cell
        } else {
            cell / row * stride + cell % row
        }
    }
}
