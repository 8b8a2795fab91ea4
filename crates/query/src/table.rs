//! An open table: lookups, what it was made from, and its checksums.

use core::fmt;
use core::hint::black_box;
use core::ops::Range;

use crate::format::cells::{self, Cells, Guard};
use crate::format::head::{self, BAD_DIRECTORY, Head};
use crate::format::{BLOCK, sections};
use crate::position::Numbering;
use crate::value::Valuation;
use crate::{
    Axis, Checked, Error, Extended, Layout, Outcome, Period, Storage, Value, ValueKind, View,
};

/// The solved positions of one game.
///
/// A position is its coordinates, in the order of the rule file's `state` lines, arrays row by
/// row. One that is outside the table, or that play cannot reach from a `start`, is an error, never
/// an answer.
///
/// Lookups here trust the bytes. No bytes make them panic, but damaged ones may give a
/// wrong answer unless the table came from [`read`](Table::read) or has passed
/// [`verify`](Table::verify); [`checked`](Table::checked) needs neither.
#[derive(Clone)]
pub struct Table<B = Storage> {
    pub(crate) bytes: B,
    pub(crate) head: Head,
}

impl<B: AsRef<[u8]>> Table<B> {
    /// Opens a table over bytes of any alignment, checking the header and the lengths.
    ///
    /// ```
    /// let bytes = std::fs::read("tests/fixtures/v1-merge-dense.ptb")?;
    /// let table = pilebase::Table::from_bytes(&bytes)?;
    /// table.verify()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_bytes(bytes: B) -> Result<Table<B>, Error> {
        let head = head::decode(bytes.as_ref(), bytes.as_ref().len())?;
        Ok(Table { bytes, head })
    }

    /// Win, lose or draw for the player to move.
    ///
    /// A position is a coordinate for each axis. In merge those are `ones` and `rest`;
    /// [`Merge`](crate::games::Merge) takes real piles.
    ///
    /// ```
    /// # let table = pilebase::Table::read("tests/fixtures/v1-merge-dense.ptb")?;
    /// assert_eq!(table.outcome(&[2, 2])?, pilebase::Outcome::Win);
    /// assert!(table.outcome(&[2, 1_000_000]).is_err());
    /// # Ok::<(), pilebase::Error>(())
    /// ```
    #[inline]
    pub fn outcome(&self, position: &[i64]) -> Result<Outcome, Error> {
        self.value(position).map(Value::outcome)
    }

    /// The outcome, with the Grundy value or the remoteness if the table holds it.
    ///
    /// ```
    /// let kayles = pilebase::Table::read("tests/fixtures/v1-kayles-grundy.ptb")?;
    /// assert_eq!(kayles.value(&[5])?.grundy(), Some(4));
    /// # Ok::<(), pilebase::Error>(())
    /// ```
    #[inline]
    pub fn value(&self, position: &[i64]) -> Result<Value, Error> {
        self.value_of(self.locate(position, &cells::trust)?, &cells::trust)
    }

    /// The outcome of a bag, in a table of bags. Piles come in any order, and empty ones do not
    /// count.
    ///
    /// ```
    /// let table = pilebase::Table::read("tests/fixtures/v1-candy-bags.ptb")?;
    /// assert_eq!(table.bag_outcome(&[1, 2, 3])?, pilebase::Outcome::Lose);
    /// # Ok::<(), pilebase::Error>(())
    /// ```
    pub fn bag_outcome(&self, piles: &[i64]) -> Result<Outcome, Error> {
        self.bag_value(piles).map(Value::outcome)
    }

    /// As [`bag_outcome`](Table::bag_outcome), with the Grundy value or the remoteness if the
    /// table holds it.
    pub fn bag_value(&self, piles: &[i64]) -> Result<Value, Error> {
        self.value_of(self.head.header.locate_bag(piles)?, &cells::trust)
    }

    /// A view for hot loops over a table of `N` axes.
    pub fn view<const N: usize>(&self) -> Result<View<'_, N>, Error> {
        View::new(&self.head, self.cells())
    }

    /// Lookups that also answer past the edge, where the table has a proof or a period. Keep the
    /// result: each call checks those afresh.
    pub fn extended(&self) -> Result<Extended<'_, B>, Error> {
        Extended::new(self)
    }

    /// Lookups that check each block's checksum when they first touch it.
    pub fn checked(self) -> Checked<B> {
        Checked::new(self)
    }

    /// Checks every byte of the table against its checksum.
    pub fn verify(&self) -> Result<(), Error> {
        self.verify_range(&(0..self.head.body))
    }

    /// The axes, in order. A table of bags has none.
    pub fn axes(&self) -> &[Axis] {
        self.head.header.numbering.positions().axes()
    }

    /// What the table holds for each position.
    pub fn value_kind(&self) -> ValueKind {
        self.valuation().kind()
    }

    /// Whether a player without a move wins.
    pub fn is_misere(&self) -> bool {
        self.head.header.misere
    }

    /// How the values are laid out.
    pub fn layout(&self) -> Layout {
        self.head.header.geometry.layout
    }

    /// The rule file that the table was made from; `None` for a game defined in Rust.
    pub fn rules(&self) -> Result<Option<&str>, Error> {
        sections::rules(self.section(&self.head.rules)?)
    }

    /// Each parameter's name and value, as a rule file would write them.
    ///
    /// ```
    /// # let table = pilebase::Table::read("tests/fixtures/v1-kayles-grundy.ptb")?;
    /// assert_eq!(table.parameters()?.collect::<Vec<_>>(), [("size", "200")]);
    /// # Ok::<(), pilebase::Error>(())
    /// ```
    pub fn parameters(&self) -> Result<impl Iterator<Item = (&str, &str)>, Error> {
        sections::parameters(self.section(&self.head.parameters)?)
    }

    /// The proved period of a one-axis table, if it has one. Keep the result: each call checks it
    /// afresh.
    pub fn period(&self) -> Result<Option<Period>, Error> {
        sections::period(
            self.section(&self.head.period)?,
            self.numbering().positions(),
        )
    }

    /// The section that holds a proved automaton, which may be empty.
    #[doc(hidden)]
    pub fn automaton(&self) -> Result<&[u8], Error> {
        self.section(&self.head.automaton)
    }

    /// The whole file.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// As [`value_kind`](Table::value_kind), with the kind's meaning.
    #[doc(hidden)]
    #[inline]
    pub fn valuation(&self) -> Valuation {
        self.head.header.valuation
    }

    /// The positions, and the cell of each.
    #[doc(hidden)]
    #[inline]
    pub fn numbering(&self) -> &Numbering {
        &self.head.header.numbering
    }

    /// The header, and where the sections are.
    #[doc(hidden)]
    #[inline]
    pub fn head(&self) -> &Head {
        &self.head
    }

    /// The sections that hold the values.
    #[doc(hidden)]
    #[inline]
    pub fn cells(&self) -> Cells<'_> {
        Cells::new(&self.head, self.as_bytes())
    }

    /// As [`Cells::locate`], but only a sparse table finds its sections first, which would slow
    /// every other lookup.
    #[inline]
    pub(crate) fn locate(&self, position: &[i64], guard: &impl Guard) -> Result<u64, Error> {
        let load = |at| self.cells().load_keys(at, guard);
        let touch = |cell| _ = black_box(self.cells().code(cell, &cells::trust).ok());
        self.head.header.locate_touching(position, &load, touch)
    }

    #[inline]
    pub(crate) fn value_of(&self, cell: u64, guard: &impl Guard) -> Result<Value, Error> {
        let code = self.cells().code(cell, guard)?;
        Ok(self.valuation().decode(code))
    }

    pub(crate) fn verify_block(&self, block: usize) -> Result<(), Error> {
        let (body, checksums) = self
            .as_bytes()
            .split_at_checked(self.head.body)
            .unwrap_or_default();
        let bytes = body.chunks(BLOCK).nth(block).unwrap_or_default();
        sections::check_block(block, bytes, checksums.as_chunks().0.get(block))
    }

    fn verify_range(&self, range: &Range<usize>) -> Result<(), Error> {
        for block in range.start / BLOCK..range.end.div_ceil(BLOCK) {
            self.verify_block(block)?;
        }
        Ok(())
    }

    /// Bytes of the file, once their blocks have passed their checksums.
    fn section(&self, range: &Range<usize>) -> Result<&[u8], Error> {
        if !range.is_empty() {
            self.verify_range(range)?;
        }
        self.as_bytes().get(range.clone()).ok_or(BAD_DIRECTORY)
    }
}

impl<B: AsRef<[u8]>> fmt::Debug for Table<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("axes", &self.axes())
            .field("value_kind", &self.value_kind())
            .field("layout", &self.layout())
            .finish_non_exhaustive()
    }
}
