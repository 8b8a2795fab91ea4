//! Where an engine puts the bits of a table.

use super::padding::Padder;
use super::relay::Relay;
use crate::Error;
use crate::memory::Buffer;
use crate::work::{Loader, Saver};

/// Whether a state could be loaded. If not, nothing has changed, and this says why.
pub(crate) type Loaded = Result<(), &'static str>;

pub(crate) trait Sink: Send {
    /// Takes the next so many bits of the table, from the start of some words.
    fn push(&mut self, words: &[u64], count: usize) -> Result<(), Error>;

    /// Saves what has become of the bits so far.
    fn save(&mut self, saver: &mut Saver) -> Result<(), Error>;

    /// Goes on from there. It must have been given no bits.
    fn load(&mut self, loader: &mut Loader) -> Result<Loaded, Error>;
}

/// The way to a file.
pub(super) struct Pipeline<'scope, 'env, 'table> {
    pub padder: Padder,
    pub relay: Relay<'scope, 'env, 'table>,
}

impl Sink for Pipeline<'_, '_, '_> {
    #[inline]
    fn push(&mut self, words: &[u64], count: usize) -> Result<(), Error> {
        self.padder.push(words, count, &mut self.relay)
    }

    fn save(&mut self, saver: &mut Saver) -> Result<(), Error> {
        self.relay.writer()?.save(saver)?;
        self.padder.save(saver)
    }

    fn load(&mut self, loader: &mut Loader) -> Result<Loaded, Error> {
        let loaded = self.relay.writer()?.load(loader)?;
        if loaded.is_ok() {
            self.padder.load(loader, &mut self.relay)?;
        }
        Ok(loaded)
    }
}

/// One row in memory. All pieces but the last must be whole words.
pub(crate) struct RowSink {
    pub words: Buffer<u64>,
    filled: usize,
}

impl RowSink {
    pub fn new(cells: u64) -> Result<RowSink, Error> {
        let words = Buffer::zeroed(cells.div_ceil(64))?;
        Ok(RowSink { words, filled: 0 })
    }
}

impl Sink for RowSink {
    fn push(&mut self, words: &[u64], count: usize) -> Result<(), Error> {
        let count = count.div_ceil(64);
        self.words[self.filled..][..count].copy_from_slice(&words[..count]);
        self.filled += count;
        Ok(())
    }

    fn save(&mut self, saver: &mut Saver) -> Result<(), Error> {
        saver.list(&self.words[..self.filled])
    }

    fn load(&mut self, loader: &mut Loader) -> Result<Loaded, Error> {
        self.filled = loader.number()? as usize;
        loader.items(&mut self.words[..self.filled]).map(Ok)
    }
}
