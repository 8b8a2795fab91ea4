//! Sorting the entries of a part, and laying them out as the file has them.

use pilebase::format::keys::BUCKETS_IN_A_GROUP;

use super::bits::Bits;
use super::entries::{Entry, Wide, Widths};
use crate::work::Bins;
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

    /// A chunk for each section. That of the directory ends with the number of classes.
    pub fn into_chunks(mut self) -> [Vec<u64>; 4] {
        self.directory.push(self.classes);
        let [buckets, lows, cells] = [self.buckets, self.lows, self.cells].map(Bits::into_chunk);
        [self.directory, buckets, lows, cells]
    }
}

/// One thread's working memory for turning parts into pieces.
pub(super) struct Encoder {
    widths: Widths,
    bytes: Vec<u8>,
    narrow: EntrySorter<u64>,
    wide: EntrySorter<Wide>,
}

impl Encoder {
    pub fn new(widths: Widths) -> Encoder {
        Encoder {
            widths,
            bytes: Vec::new(),
            narrow: EntrySorter::default(),
            wide: EntrySorter::default(),
        }
    }

    pub fn encode(&mut self, parts: &Bins, part: usize) -> Result<Piece, Error> {
        let bytes = parts.gather(part, &mut self.bytes)?;
        if self.widths.is_narrow() {
            return self.narrow.encode(bytes, self.widths);
        }
        self.wide.encode(bytes, self.widths)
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
    fn encode(&mut self, bytes: &[u8], widths: Widths) -> Result<Piece, Error> {
        self.entries.clear();
        memory::reserve(&mut self.entries, bytes.len() / widths.bytes())?;
        E::read_all(bytes, widths, &mut self.entries);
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
