//! The sections of a sparse table, from its representatives and their codes in any order.
//!
//! Each becomes an entry of a few bytes in the *part* that its key starts with. Keys are spread
//! evenly, so each part can then be sorted within the cache.

mod digits;

use pilebase::format::keys::{BUCKETS_IN_A_GROUP, Keys};
use pilebase::value::code_width;
use pilebase_rules::Game;

use crate::memory::{self, Allowance};
use crate::packing::{Packed, Packing};
use crate::{Error, RulesError, threads};
use digits::Numberer;

/// A part has about 2^`PART_BITS` buckets, unless that makes more than 2^`MOST_PARTS_BITS` parts.
const PART_BITS: u32 = 15;
const MOST_PARTS_BITS: u32 = 12;
const POSITIONS_IN_A_TASK: usize = 1 << 14;
/// The most bytes of an entry: a key, and a code in groups of seven bits.
const LONGEST_ENTRY: usize = 16 + 5;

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
    numberer: Numberer,
    /// The bits of a key below those that pick its part.
    entry_bits: u32,
    workers: Vec<Entries>,
}

/// One thread's entries.
struct Entries {
    parts: Vec<Vec<u8>>,
    /// Every bit that some code has.
    code_bits: u32,
    allowance: Allowance,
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
        let entries = |_| Entries {
            parts: vec![Vec::new(); 1 << parts_bits],
            code_bits: 0,
            allowance: Allowance::default(),
        };
        Ok(Collector {
            numberer: Numberer::new(&keys.digits, packing),
            entry_bits: keys.digits.bits() - parts_bits,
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
            for (place, &position) in (task * POSITIONS_IN_A_TASK..).zip(positions) {
                let key = self.keys.key(self.numberer.number(position));
                entries.add(key, self.entry_bits, code(place))?;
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
            .map(|_| Encoder::new(&self, width))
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

impl Entries {
    #[inline(always)]
    fn add(&mut self, key: u128, entry_bits: u32, mut code: u32) -> Result<(), Error> {
        self.code_bits |= code;
        let part = &mut self.parts[key.unbounded_shr(entry_bits) as usize];
        if part.capacity() - part.len() < LONGEST_ENTRY {
            self.allowance
                .reserve(part, (part.len() / 2).max(4 * LONGEST_ENTRY))?;
        }
        let end = part.len() + entry_bits.div_ceil(8) as usize;
        part.extend_from_slice(&key.to_le_bytes());
        part.truncate(end);
        while code >= 0x80 {
            part.push(code as u8 | 0x80);
            code >>= 7;
        }
        part.push(code as u8);
        Ok(())
    }
}

/// What some parts add to each section.
#[derive(Default)]
struct Piece {
    classes: u64,
    directory: Vec<u64>,
    buckets: Bits,
    lows: Bits,
    cells: Bits,
}

impl Piece {
    fn append(&mut self, next: &Piece) {
        self.directory
            .extend(next.directory.iter().map(|first| self.classes + first));
        self.classes += next.classes;
        self.buckets.append(&next.buckets);
        self.lows.append(&next.lows);
        self.cells.append(&next.cells);
    }
}

/// A key without the bits of its part, and its code.
type Entry = ([u64; 2], u32);

/// One thread's working memory for turning parts into pieces.
struct Encoder {
    entry_bits: u32,
    low_bits: u32,
    width: u32,
    entries: Vec<Entry>,
    sorted: Vec<Entry>,
    ends: Vec<u32>,
}

impl Encoder {
    fn new(collector: &Collector, width: u8) -> Encoder {
        Encoder {
            entry_bits: collector.entry_bits,
            low_bits: collector.keys.low_bits,
            width: width.into(),
            entries: Vec::new(),
            sorted: Vec::new(),
            ends: Vec::new(),
        }
    }

    fn encode(&mut self, part: &[Vec<u8>]) -> Result<Piece, Error> {
        self.entries.clear();
        part.iter().for_each(|bytes| self.decode(bytes));
        self.sort()?;

        let groups = self.ends.len().div_ceil(BUCKETS_IN_A_GROUP as usize);
        let first_of_group = |group: usize| match group * BUCKETS_IN_A_GROUP as usize {
            0 => 0,
            bucket => u64::from(self.ends[bucket - 1]),
        };
        let mut piece = Piece {
            classes: self.sorted.len() as u64,
            directory: (0..groups).map(first_of_group).collect(),
            buckets: Bits::zeros(self.sorted.len() + self.ends.len()),
            ..Piece::default()
        };
        for (cell, &([high, low], code)) in self.sorted.iter().enumerate() {
            piece.buckets.set(cell + self.bucket([high, low]));
            piece.lows.push(low, self.low_bits.min(64));
            piece.lows.push(high, self.low_bits.saturating_sub(64));
            piece.cells.push(code.into(), self.width);
        }
        Ok(piece)
    }

    fn decode(&mut self, mut bytes: &[u8]) {
        let key_bytes = self.entry_bits.div_ceil(8) as usize;
        let mask = u128::MAX >> (u128::BITS - self.entry_bits);
        while !bytes.is_empty() {
            let padded = || std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
            let key =
                u128::from_le_bytes(bytes.first_chunk().copied().unwrap_or_else(padded)) & mask;
            let (mut code, mut length) = (0, 0);
            for &byte in &bytes[key_bytes..] {
                code |= u32::from(byte & 0x7f) << (7 * length);
                length += 1;
                if byte < 0x80 {
                    break;
                }
            }
            self.entries.push(([(key >> 64) as u64, key as u64], code));
            bytes = &bytes[key_bytes + length..];
        }
    }

    #[inline(always)]
    fn bucket(&self, [high, low]: [u64; 2]) -> usize {
        (u128::from(high) << 64 | u128::from(low)).unbounded_shr(self.low_bits) as usize
    }

    /// A counting sort into buckets, and then a sort of each.
    fn sort(&mut self) -> Result<(), Error> {
        memory::refill(&mut self.ends, 1 << (self.entry_bits - self.low_bits), 0)?;
        memory::refill(&mut self.sorted, self.entries.len(), Entry::default())?;
        for &(key, _) in &self.entries {
            let bucket = self.bucket(key);
            self.ends[bucket] += 1;
        }
        let mut total = 0;
        for end in &mut self.ends {
            total += std::mem::replace(end, total);
        }
        for &entry in &self.entries {
            let bucket = self.bucket(entry.0);
            self.sorted[self.ends[bucket] as usize] = entry;
            self.ends[bucket] += 1;
        }
        for next in 1..self.sorted.len() {
            let mut place = next;
            while place > 0 && self.sorted[place - 1].0 > self.sorted[place].0 {
                self.sorted.swap(place - 1, place);
                place -= 1;
            }
        }
        Ok(())
    }
}

/// Bits end to end, the first in the lowest of the first word.
#[derive(Default)]
struct Bits {
    full: Vec<u64>,
    /// The word that is being filled, and how many of its bits are.
    last: u64,
    used: u32,
}

impl Bits {
    fn zeros(count: usize) -> Bits {
        Bits {
            full: vec![0; count / 64],
            last: 0,
            used: (count % 64) as u32,
        }
    }

    #[inline(always)]
    fn set(&mut self, bit: usize) {
        *self.full.get_mut(bit / 64).unwrap_or(&mut self.last) |= 1 << (bit % 64);
    }

    /// Adds the lowest `count` bits of a word.
    #[inline(always)]
    fn push(&mut self, word: u64, count: u32) {
        let word = word & !u64::MAX.unbounded_shl(count);
        self.last |= word << self.used;
        self.used += count;
        if self.used >= 64 {
            self.full.push(self.last);
            self.used -= 64;
            self.last = word.unbounded_shr(count - self.used);
        }
    }

    fn append(&mut self, next: &Bits) {
        next.full.iter().for_each(|&word| self.push(word, 64));
        self.push(next.last, next.used);
    }

    fn finish(mut self) -> Vec<u64> {
        self.full.extend((self.used > 0).then_some(self.last));
        self.full
    }
}
