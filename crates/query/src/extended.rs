//! Lookups that go on past a table's edge, as far as what it has proved allows.

use core::fmt;

use crate::format::automaton::Automaton;
use crate::{Error, Outcome, Period, Storage, Table, Value};

/// A table, with the answers that its proof or its period gives past its edge.
///
/// `pilebase generate --prove` stores a proof. Any other position outside the table is the error
/// that it is for the [`Table`] itself. Lookups allocate nothing.
///
/// ```
/// use pilebase::{Outcome, Table};
///
/// let table = Table::read("tests/fixtures/v1-wythoff-proved.ptb")?;
/// let position = [1_618_033_988_749_894_848, 2_618_033_988_749_894_848];
/// assert!(table.outcome(&position).is_err());
/// assert_eq!(table.extended()?.outcome(&position)?, Outcome::Lose);
/// # Ok::<(), pilebase::Error>(())
/// ```
pub struct Extended<'a, B = Storage> {
    table: &'a Table<B>,
    period: Option<Period>,
    automaton: Option<Automaton<'a>>,
}

impl<'a, B: AsRef<[u8]>> Extended<'a, B> {
    pub(crate) fn new(table: &'a Table<B>) -> Result<Extended<'a, B>, Error> {
        Ok(Extended {
            table,
            period: table.period()?,
            automaton: Automaton::decode(table.automaton()?, &table.head.header)?,
        })
    }

    /// Whether the table has a proof or a period, and so answers some positions past its edge.
    pub fn passes_edge(&self) -> bool {
        self.period.is_some() || self.automaton.is_some()
    }

    /// As [`Table::outcome`].
    #[inline]
    pub fn outcome(&self, position: &[i64]) -> Result<Outcome, Error> {
        self.value(position).map(Value::outcome)
    }

    /// As [`Table::value`]. A Grundy value past the edge may need [`Value::wide_grundy`].
    #[inline]
    pub fn value(&self, position: &[i64]) -> Result<Value, Error> {
        let header = &self.table.head.header;
        if let (Some(period), &[heap]) = (self.period, position) {
            return self.table.value(&[period.fold(heap)]);
        }
        let is_point = position.len() == self.table.axes().len() && !position.is_empty();
        if let Some(automaton) = &self.automaton
            && is_point
            && header.numbering.index(position).is_none()
            && let Some(value) = automaton.value(header, position)?
        {
            return Ok(value);
        }
        self.table.value(position)
    }

    /// As [`Table::bag_outcome`].
    pub fn bag_outcome(&self, piles: &[i64]) -> Result<Outcome, Error> {
        self.bag_value(piles).map(Value::outcome)
    }

    /// As [`Table::bag_value`]. A proof holds for bags of as many piles as the table does.
    pub fn bag_value(&self, piles: &[i64]) -> Result<Value, Error> {
        match (self.table.bag_value(piles), &self.automaton) {
            (Err(outside @ Error::Outside { .. }), Some(automaton)) => {
                let value = automaton.value(&self.table.head.header, piles)?;
                value.ok_or(outside)
            }
            (answer, _) => answer,
        }
    }
}

impl<B> Clone for Extended<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B> Copy for Extended<'_, B> {}

impl<B: AsRef<[u8]>> fmt::Debug for Extended<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Extended").field(self.table).finish()
    }
}
