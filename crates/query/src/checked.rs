//! Lookups that never answer from damaged bytes.

use alloc::boxed::Box;
use core::fmt;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::format::BLOCK;
use crate::format::cells::Guard;
use crate::{Error, Outcome, Storage, Table, Value};

/// The blocks that one word of [`Checked::passed`] stands for.
const BLOCKS_PER_WORD: usize = u32::BITS as usize;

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
        let words = table.head.body.div_ceil(BLOCKS_PER_WORD * BLOCK);
        let passed = (0..words).map(|_| AtomicU32::new(0)).collect();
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
        let cell = self.table.locate(position, &self.guard())?;
        self.table.value_of(cell, &self.guard())
    }

    /// As [`Table::bag_outcome`].
    pub fn bag_outcome(&self, piles: &[i64]) -> Result<Outcome, Error> {
        self.bag_value(piles).map(Value::outcome)
    }

    /// As [`Table::bag_value`].
    pub fn bag_value(&self, piles: &[i64]) -> Result<Value, Error> {
        let cell = self.table.head.header.locate_bag(piles)?;
        self.table.value_of(cell, &self.guard())
    }

    /// The guard to read this table's `cells` with.
    #[doc(hidden)]
    #[inline]
    pub fn guard(&self) -> impl Guard {
        #[inline(always)]
        move |offset: usize, length: usize| {
            let first = offset / BLOCK;
            let last = (offset + length.max(1) - 1) / BLOCK;
            if first == last && self.has_passed(first) {
                return Ok(());
            }
            self.check(first, last)
        }
    }

    #[cold]
    fn check(&self, first: usize, last: usize) -> Result<(), Error> {
        for block in first..=last {
            if !self.has_passed(block) {
                self.table.verify_block(block)?;
                self.mark_passed(block);
            }
        }
        Ok(())
    }

    #[inline]
    fn has_passed(&self, block: usize) -> bool {
        let word = self.passed.get(block / BLOCKS_PER_WORD);
        word.is_some_and(|word| (word.load(Relaxed) >> (block % BLOCKS_PER_WORD)) & 1 == 1)
    }

    /// Small processors have no `fetch_or`. Without it two threads may lose each other's mark,
    /// which only has that block checked again.
    fn mark_passed(&self, block: usize) {
        if let Some(word) = self.passed.get(block / BLOCKS_PER_WORD) {
            let mark = 1 << (block % BLOCKS_PER_WORD);
            word.store(word.load(Relaxed) | mark, Relaxed);
        }
    }
}

impl<B: AsRef<[u8]>> fmt::Debug for Checked<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Checked").field(&self.table).finish()
    }
}
