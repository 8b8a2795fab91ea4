//! Lookups that never answer from damaged bytes.

use alloc::boxed::Box;
use core::fmt;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::format::BLOCK;
use crate::format::cells::Guard;
use crate::{Error, Outcome, Storage, Table, Value};

/// A table that checks each block's checksum the first time that a lookup touches it.
///
/// It opens without reading the values, and damage gives an error in place of an answer.
///
/// ```
/// let mut bytes = std::fs::read("tests/fixtures/v1-merge-dense.ptb")?;
/// let last = bytes.len() - 20;
/// bytes[last] ^= 1;
/// let table = pilebase::Table::from_bytes(bytes)?.checked();
/// assert!(table.outcome(&[2, 2]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Checked<B = Storage> {
    table: Table<B>,
    /// A bit for each block that has passed. The bytes never change, so no ordering is needed.
    passed: Box<[AtomicU32]>,
}

impl<B: AsRef<[u8]>> Checked<B> {
    pub(crate) fn new(table: Table<B>) -> Checked<B> {
        let passed = (0..table.head.body.div_ceil(32 * BLOCK))
            .map(|_| AtomicU32::new(0))
            .collect();
        Checked { table, passed }
    }

    /// The table, for what it says of itself. Its own lookups stay unchecked.
    #[inline]
    pub fn table(&self) -> &Table<B> {
        &self.table
    }

    /// As [`Table::outcome`].
    #[inline]
    pub fn outcome(&self, position: &[i64]) -> Result<Outcome, Error> {
        self.value(position).map(Value::outcome)
    }

    /// As [`Table::value`].
    #[inline]
    pub fn value(&self, position: &[i64]) -> Result<Value, Error> {
        self.table
            .value_of(self.table.locate(position)?, &self.guard())
    }

    /// As [`Table::bag_outcome`].
    pub fn bag_outcome(&self, piles: &[i64]) -> Result<Outcome, Error> {
        self.bag_value(piles).map(Value::outcome)
    }

    /// As [`Table::bag_value`].
    pub fn bag_value(&self, piles: &[i64]) -> Result<Value, Error> {
        self.table
            .value_of(self.table.locate_bag(piles)?, &self.guard())
    }

    /// The guard to read this table's `cells` with.
    #[doc(hidden)]
    #[inline]
    pub fn guard(&self) -> impl Guard {
        #[inline(always)]
        move |offset: usize, length: usize| {
            let (first, last) = (offset / BLOCK, (offset + length.max(1) - 1) / BLOCK);
            if first == last && self.has_passed(first) {
                Ok(())
            } else {
                self.check(first, last)
            }
        }
    }

    #[inline]
    fn has_passed(&self, block: usize) -> bool {
        self.passed
            .get(block / 32)
            .is_some_and(|word| word.load(Relaxed) >> (block % 32) & 1 == 1)
    }

    #[cold]
    fn check(&self, first: usize, last: usize) -> Result<(), Error> {
        for block in (first..=last).filter(|&block| !self.has_passed(block)) {
            self.table.verify_block(block)?;
            if let Some(word) = self.passed.get(block / 32) {
                word.fetch_or(1 << (block % 32), Relaxed);
            }
        }
        Ok(())
    }
}

impl<B: AsRef<[u8]>> fmt::Debug for Checked<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Checked").field(&self.table).finish()
    }
}
