//! A table together with the rules that it carries.

use pilebase::position::{Numbering, Positions};
use pilebase::value::Valuation;
use pilebase::{Checked, Period, Table, Value};
use pilebase_rules::Game;

use crate::answer::SumPart;
use crate::{Error, PeriodicTail};

/// A solved game. Every read through it is checked against the table's checksums.
///
/// Cells are numbered as in [`Numbering`], whatever the layout.
#[derive(Debug)]
pub struct Solution {
    checked: Checked,
    game: Option<Game>,
    tail: Option<PeriodicTail>,
}

impl Solution {
    /// Reads the table's rules and period, and none of its values.
    pub fn new(table: Table) -> Result<Solution, Error> {
        // Asked first, so that damage is reported as damage and not as a fault in the rules.
        table.rules()?;
        drop(table.parameters()?);

        let game = Game::from_table(&table)?;
        // A table gives a period only if it has exactly one axis.
        let period = table.period()?;
        let tail = period.map(|period| PeriodicTail::new(period, &table.axes()[0]));
        Ok(Solution {
            checked: table.checked(),
            game,
            tail,
        })
    }

    /// For lookups of positions inside the table.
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
    #[inline]
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// The rules, if they have an `opening` line.
    pub fn game_with_openings(&self) -> Option<&Game> {
        self.game().filter(|game| game.program().opening.is_some())
    }

    /// The proved period, if there is one.
    pub fn period(&self) -> Option<Period> {
        self.tail.map(PeriodicTail::period)
    }

    /// The heaps past the table, if a proved period answers them.
    #[inline]
    pub fn tail(&self) -> Option<PeriodicTail> {
        self.tail
    }

    /// What a position is.
    #[inline]
    pub fn positions(&self) -> Positions<'_> {
        self.numbering().positions()
    }

    /// Which cell holds which position.
    #[inline]
    pub fn numbering(&self) -> &Numbering {
        self.table().numbering()
    }

    /// What the table holds for each position.
    #[inline]
    pub fn valuation(&self) -> Valuation {
        self.table().valuation()
    }

    /// The bits that a cell takes in the file.
    pub fn cell_width(&self) -> u8 {
        self.table().head().header.geometry.width
    }

    /// Whether some moves make sums, whose values do not follow from those that the table holds.
    pub fn lacks_values_of_sums(&self) -> bool {
        self.game().is_some_and(Game::has_sums) && !self.valuation().adds_up()
    }

    /// A position as messages name it: `a=5 b=8`, or without rules just `5 8`.
    pub fn describe(&self, position: &[i64]) -> String {
        match self.game() {
            Some(game) => game.describe(position),
            None => SumPart::coordinates(position).to_string(),
        }
    }

    /// The value of a position in the table or in its tail, or why there is none. The piles of a
    /// bag may come in any order.
    #[inline]
    pub fn value(&self, position: &[i64]) -> Result<Value, pilebase::Error> {
        match self.positions() {
            Positions::Coordinates(_) => self.value_of_coordinates(position),
            Positions::Bags(_) => self.checked.bag_value(position),
        }
    }

    /// As [`value`](Solution::value), but a position outside is no error, and a bag must be sorted.
    #[inline]
    pub(crate) fn value_if_held(&self, position: &[i64]) -> Result<Option<Value>, Error> {
        match self.numbering() {
            Numbering::Grid(_) => match self.value_of_coordinates(position) {
                Ok(value) => Ok(Some(value)),
                Err(pilebase::Error::Outside { .. } | pilebase::Error::LeftOut) => Ok(None),
                Err(error) => Err(error.into()),
            },
            Numbering::Ranks(ranks) => {
                let cell = ranks.index(position);
                cell.map(|cell| self.value_at(cell)).transpose()
            }
        }
    }

    #[inline]
    fn value_of_coordinates(&self, coordinates: &[i64]) -> Result<Value, pilebase::Error> {
        self.checked.value(self.folded(coordinates, &mut 0))
    }

    /// The position to look up in place of `position`: itself, unless it is a heap in the tail.
    /// That is folded into `room`.
    #[inline]
    pub(crate) fn folded<'a>(&self, position: &'a [i64], room: &'a mut i64) -> &'a [i64] {
        match (self.tail, position) {
            (Some(tail), &[heap]) => {
                *room = tail.fold(heap);
                std::slice::from_ref(room)
            }
            _ => position,
        }
    }

    /// The value in a cell.
    #[inline]
    pub fn value_at(&self, cell: u64) -> Result<Value, Error> {
        let cells = self.table().cells();
        let code = cells.code(self.stored(cell), &self.checked.guard())?;
        Ok(self.valuation().decode(code))
    }

    /// A cell's number in the file, whose rows may be padded.
    #[inline]
    pub(crate) fn stored(&self, cell: u64) -> u64 {
        let row_length = self.numbering().row_length();
        let row_stride = self.table().head().header.geometry.row_stride;
        if row_length == row_stride {
            return cell;
        }
        cell / row_length * row_stride + cell % row_length
    }
}
