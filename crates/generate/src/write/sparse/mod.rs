//! The sections of a sparse table, from its representatives and their codes in any order.
//!
//! Each becomes an entry of a few bytes in the *part* that its key starts with. Keys are spread
//! evenly, so each part can then be sorted within the cache.

mod bits;
mod digits;
mod encoder;
mod entries;

use pilebase::format::keys::Keys;
use pilebase::value::code_width;
use pilebase_rules::Game;

use crate::memory;
use crate::packing::{Packed, Packing};
use crate::{Error, RulesError, threads};
use digits::KeyMaker;
use encoder::{Encoder, Piece};
use entries::Entries;

/// A part has about 2^`PART_BITS` buckets, unless that makes more than 2^`MOST_PARTS_BITS` parts.
const PART_BITS: u32 = 15;
const MOST_PARTS_BITS: u32 = 12;
const POSITIONS_IN_A_TASK: usize = 1 << 14;
const POSITIONS_IN_A_BATCH: usize = 1 << 9;

/// What a file says of its classes.
pub(crate) struct SparseTable {
    pub keys: Keys,
    /// The bits in a cell.
    pub width: u8,
    /// The directory, the buckets and the low bits, each in whole words.
    pub section: [Vec<u64>; 3],
    pub cells: Vec<u64>,
}

pub(crate) struct Collector {
    keys: Keys,
    key_maker: KeyMaker,
    /// The bits of a key below those that pick its part.
    entry_bits: u32,
    workers: Vec<Entries>,
}

impl Collector {
    /// The `levels` are all the representatives, whose classes have so many `positions`.
    pub fn new<const W: usize>(
        game: &Game,
        packing: &Packing,
        levels: &[&[Packed<W>]],
        positions: u64,
        threads: usize,
    ) -> Result<Collector, Error> {
        let classes: u64 = levels.iter().map(|level| level.len() as u64).sum();
        if classes == 0 {
            let error = RulesError::new("the `where` lines leave no position in the table");
            return Err(error.with_help("check the parameters").into());
        }
        let digits = digits::choose(&game.program().fields, packing, levels, threads)?;
        let keys = Keys::new(digits, classes, positions);
        let parts_bits = keys
            .bucket_bits
            .saturating_sub(PART_BITS)
            .min(MOST_PARTS_BITS);
        let entry_bits = keys.digits.bits() - parts_bits;
        let entries = |_| Entries::new(parts_bits, entry_bits, classes / threads as u64);
        Ok(Collector {
            key_maker: KeyMaker::new(&keys, packing),
            entry_bits,
            workers: (0..threads).map(entries).collect(),
            keys,
        })
    }

    /// Takes some representatives, and the code of the one at each place.
    pub fn add<const W: usize>(
        &mut self,
        positions: &[Packed<W>],
        code: impl Fn(usize) -> u32 + Sync,
    ) -> Result<(), Error> {
        let tasks = positions.chunks(POSITIONS_IN_A_TASK).enumerate();
        threads::share(&mut self.workers, tasks, |entries, (task, positions)| {
            let (mut keys, mut first) = (Vec::new(), task * POSITIONS_IN_A_TASK);
            for batch in positions.chunks(POSITIONS_IN_A_BATCH) {
                self.key_maker.keys(batch, &mut keys);
                entries.add(keys.iter().copied().zip((first..).map(&code)))?;
                first += batch.len();
            }
            Ok(())
        })?;
        Ok(())
    }

    pub fn finish(mut self) -> Result<SparseTable, Error> {
        let width = code_width(self.workers.iter().fold(0, |all, own| all | own.code_bits));
        let mut parts = vec![Vec::new(); self.workers[0].parts.len()];
        for worker in &mut self.workers {
            for (part, entries) in parts.iter_mut().zip(worker.parts.drain(..)) {
                part.push(entries);
            }
        }
        let cell_bytes = self.keys.classes * u64::from(width) / 8;
        memory::require(2 * (self.keys.length + cell_bytes))?;
        let mut encoders: Vec<_> = self
            .workers
            .iter()
            .map(|_| Encoder::new(&self.keys, self.entry_bits, width))
            .collect();
        let pieces = threads::share(&mut encoders, parts.into_iter(), |own, part| {
            own.encode(&part)
        })?;

        let mut whole = Piece::default();
        pieces.into_iter().for_each(|piece| whole.append(&piece));
        let Piece {
            directory,
            buckets,
            lows,
            cells,
            ..
        } = whole;
        Ok(SparseTable {
            keys: self.keys,
            width,
            section: [directory, buckets.finish(), lows.finish()],
            cells: cells.finish(),
        })
    }
}
