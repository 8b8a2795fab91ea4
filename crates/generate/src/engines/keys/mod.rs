//! A number for each cell, in no more bits than its values need, for the engines that do not work
//! on rows of single bits.
//!
//! A cell holds a *key*: 0 while it is unsolved, and then one that [`Cipher`] gives its value.

mod cipher;
mod losses;
mod shared;
mod table;

pub(crate) use cipher::{Cipher, Width};
pub(crate) use shared::SharedKeys;
pub(crate) use table::KeyTable;

use crate::Error;
use crate::memory::Buffer;

/// The key of a cell that is not solved, or is no position.
pub(crate) const UNSOLVED: u32 = 0;

/// The keys of a frame or of bags, by index.
pub(crate) struct Keys {
    pub cipher: Cipher,
    words: Buffer<u64>,
    cells: u64,
}

impl Keys {
    pub fn bytes(cipher: Cipher, cells: u64) -> u64 {
        8 * (cells * u64::from(cipher.width.bits())).div_ceil(64)
    }

    pub fn unsolved(cipher: Cipher, cells: u64) -> Result<Keys, Error> {
        Ok(Keys {
            cipher,
            words: Buffer::zeroed(Keys::bytes(cipher, cells) / 8)?,
            cells,
        })
    }

    pub fn share(&mut self) -> SharedKeys<'_> {
        SharedKeys::new(self.cipher, &mut self.words, self.cells)
    }

    /// The keys as numbers of their own width.
    pub fn lanes<T: bytemuck::Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.words)
    }

    /// The same values in the next wider cells.
    pub fn widened(mut self) -> Result<Keys, Error> {
        let mut wider = Keys::unsolved(self.cipher.wider()?, self.cells)?;
        // A value outgrows its cell early, so most words hold nothing yet.
        let cells_in_a_word = u64::from(u64::BITS / self.cipher.width.bits());
        let used = self
            .words
            .iter()
            .rposition(|&word| word != 0)
            .map_or(0, |last| last + 1);
        let (from, to) = (self.share(), wider.share());
        for index in 0..from.cells().min(used as u64 * cells_in_a_word) {
            if let Some(key) = from.value(index).and_then(|value| to.cipher.key(value)) {
                to.set(index, key);
            }
        }
        Ok(wider)
    }
}
