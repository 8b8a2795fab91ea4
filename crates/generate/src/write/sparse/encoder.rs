//! Sorting the entries of a part, and laying them out as the file has them.

use pilebase::format::keys::{BUCKETS_IN_A_GROUP, Keys};

use super::bits::Bits;
use super::entries;
use crate::{Error, memory};

/// What some parts add to each section.
#[derive(Default)]
pub(super) struct Piece {
    classes: u64,
    pub directory: Vec<u64>,
    pub buckets: Bits,
    pub lows: Bits,
    pub cells: Bits,
}

impl Piece {
    pub fn append(&mut self, next: &Piece) {
        self.directory
            .extend(next.directory.iter().map(|first| self.classes + first));
        self.classes += next.classes;
        self.buckets.append(&next.buckets);
        self.lows.append(&next.lows);
        self.cells.append(&next.cells);
    }
}

/// How many bits each field of an entry has.
#[derive(Clone, Copy)]
struct Widths {
    key: u32,
    low: u32,
    code: u32,
}

/// A key without the bits of its part, and its code. Entries are ordered by their keys.
trait Entry: Copy + Default + Ord {
    fn new(key: u128, code: u32, widths: Widths) -> Self;
    fn bucket(self, widths: Widths) -> usize;
    /// Adds its low bits and its code.
    fn write(self, widths: Widths, piece: &mut Piece);
}

impl Entry for u64 {
    #[inline(always)]
    fn new(key: u128, code: u32, widths: Widths) -> u64 {
        (key as u64) << widths.code | u64::from(code)
    }

    #[inline(always)]
    fn bucket(self, widths: Widths) -> usize {
        (self >> widths.code >> widths.low) as usize
    }

    #[inline(always)]
    fn write(self, widths: Widths, piece: &mut Piece) {
        piece.lows.push(self >> widths.code, widths.low);
        piece.cells.push(self, widths.code);
    }
}

/// The high and the low half of the key, and the code.
impl Entry for (u64, u64, u32) {
    #[inline(always)]
    fn new(key: u128, code: u32, _: Widths) -> Self {
        ((key >> 64) as u64, key as u64, code)
    }

    #[inline(always)]
    fn bucket(self, widths: Widths) -> usize {
        (u128::from(self.0) << 64 | u128::from(self.1)).unbounded_shr(widths.low) as usize
    }

    #[inline(always)]
    fn write(self, widths: Widths, piece: &mut Piece) {
        piece.lows.push(self.1, widths.low.min(64));
        piece.lows.push(self.0, widths.low.saturating_sub(64));
        piece.cells.push(self.2.into(), widths.code);
    }
}

/// One thread's working memory for turning parts into pieces.
pub(super) struct Encoder {
    widths: Widths,
    narrow: EntrySorter<u64>,
    wide: EntrySorter<(u64, u64, u32)>,
}

impl Encoder {
    pub fn new(keys: &Keys, entry_bits: u32, width: u8) -> Encoder {
        Encoder {
            widths: Widths {
                key: entry_bits,
                low: keys.low_bits,
                code: width.into(),
            },
            narrow: EntrySorter::default(),
            wide: EntrySorter::default(),
        }
    }

    /// A part is the entries that each thread has for it.
    pub fn encode(&mut self, part: &[Vec<u8>]) -> Result<Piece, Error> {
        if self.widths.key + self.widths.code <= u64::BITS {
            return self.narrow.encode(part, self.widths);
        }
        self.wide.encode(part, self.widths)
    }
}

#[derive(Default)]
struct EntrySorter<E> {
    entries: Vec<E>,
    sorted: Vec<E>,
    /// Where each bucket starts among the sorted entries.
    starts: Vec<u32>,
}

impl<E: Entry> EntrySorter<E> {
    fn encode(&mut self, part: &[Vec<u8>], widths: Widths) -> Result<Piece, Error> {
        self.entries.clear();
        for bytes in part {
            entries::each(bytes, widths.key, |key, code| {
                self.entries.push(E::new(key, code, widths))
            });
        }
        self.sort_into_buckets(widths)?;
        sort_nearly_sorted(&mut self.sorted);

        let directory = self.starts.iter().step_by(BUCKETS_IN_A_GROUP as usize);
        let mut piece = Piece {
            classes: self.sorted.len() as u64,
            directory: directory.map(|&start| start.into()).collect(),
            buckets: Bits::zeros(self.sorted.len() + self.starts.len()),
            ..Piece::default()
        };
        for (cell, entry) in self.sorted.iter().enumerate() {
            piece.buckets.set(cell + entry.bucket(widths));
            entry.write(widths, &mut piece);
        }
        Ok(piece)
    }

    fn sort_into_buckets(&mut self, widths: Widths) -> Result<(), Error> {
        memory::refill(&mut self.starts, 1 << (widths.key - widths.low), 0)?;
        memory::refill(&mut self.sorted, self.entries.len(), E::default())?;
        let (starts, sorted) = (&mut self.starts[..], &mut self.sorted[..]);
        for entry in &self.entries {
            starts[entry.bucket(widths)] += 1;
        }
        let mut end = 0;
        for start in starts.iter_mut() {
            end += *start;
            *start = end;
        }
        for &entry in &self.entries {
            let start = &mut starts[entry.bucket(widths)];
            *start -= 1;
            sorted[*start as usize] = entry;
        }
        Ok(())
    }
}

/// Two passes of a bubble sort have no branch to mispredict, and leave an insertion sort little to do.
fn sort_nearly_sorted<E: Entry>(entries: &mut [E]) {
    for _ in 0..2 {
        let mut greatest = entries.first().copied().unwrap_or_default();
        for next in 1..entries.len() {
            entries[next - 1] = greatest.min(entries[next]);
            greatest = greatest.max(entries[next]);
        }
        if let Some(last) = entries.last_mut() {
            *last = greatest;
        }
    }
    for next in 1..entries.len() {
        let mut place = next;
        while place > 0 && entries[place - 1] > entries[place] {
            entries.swap(place - 1, place);
            place -= 1;
        }
    }
}
