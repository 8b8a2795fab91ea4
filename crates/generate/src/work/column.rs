//! A numbered series of chunks of items, in memory or in the work folder.

use std::ops::Range;

use bytemuck::Pod;

use super::folder::Folder;
use super::record::{Record, RecordWriter};
use crate::memory::{self, Items};
use crate::{Error, threads};

/// A thread copies at least so many bytes.
const BYTES_IN_A_TASK: usize = 1 << 21;

pub(crate) struct Column<T: Pod> {
    /// The number of the first chunk.
    first: usize,
    places: Vec<Place>,
    home: Home<T>,
}

enum Home<T: Pod> {
    /// Blocks of successive chunks.
    Memory(Vec<Items<T>>),
    Disk(Vec<Record>),
}

/// Where a chunk of `length` items is: from item `at` of a block on, or in chunk `at` of a record.
#[derive(Clone, Copy)]
struct Place {
    source: usize,
    at: usize,
    length: usize,
}

impl<T: Pod> Column<T> {
    /// The chunks that an earlier run has saved, if all are there and sound. Any number of ranks may
    /// have saved them.
    pub fn restore(
        folder: &Folder,
        subject: &str,
        chunks: Range<usize>,
        mut tick: impl FnMut() -> Result<(), Error>,
    ) -> Result<Option<Column<T>>, Error> {
        let (mut places, mut records) = (Vec::new(), Vec::new());
        while places.len() < chunks.len() {
            let next = chunks.start + places.len();
            let wanted = |has: &Range<usize>| next - has.start..has.end.min(chunks.end) - has.start;
            let check = |record: &Record, has: &Range<usize>| {
                wanted(has).try_for_each(|at| record.chunk(at).and_then(|_| tick()))
            };
            let Some((record, has)) = folder.find(subject, next, check)? else {
                return Ok(None);
            };
            places.extend(wanted(&has).map(|at| Place {
                source: records.len(),
                at,
                length: record.length(at) / size_of::<T>(),
            }));
            records.push(record);
        }
        Ok(Some(Column {
            first: chunks.start,
            places,
            home: Home::Disk(records),
        }))
    }

    pub fn chunks(&self) -> Range<usize> {
        self.first..self.first + self.places.len()
    }

    pub fn length(&self, chunk: usize) -> usize {
        self.places[chunk - self.first].length
    }

    /// The items in all chunks.
    pub fn items(&self) -> u64 {
        self.places.iter().map(|own| own.length as u64).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.items() * size_of::<T>() as u64
    }

    pub fn is_in_memory(&self) -> bool {
        matches!(self.home, Home::Memory(_))
    }

    /// A chunk, which is read into `buffer` if need be.
    pub fn get<'a>(&'a self, chunk: usize, buffer: &'a mut Vec<T>) -> Result<&'a [T], Error> {
        let Place { source, at, length } = self.places[chunk - self.first];
        if let Home::Memory(blocks) = &self.home {
            return Ok(&blocks[source][at..][..length]);
        }
        let items = memory::at_least(buffer, length)?;
        self.read(chunk, items)?;
        Ok(items)
    }

    /// Fills `items`, which is as long as the chunk.
    pub fn read(&self, chunk: usize, items: &mut [T]) -> Result<(), Error> {
        let Place { source, at, length } = self.places[chunk - self.first];
        match &self.home {
            Home::Memory(blocks) => items.copy_from_slice(&blocks[source][at..][..length]),
            Home::Disk(records) => records[source].read(at, bytemuck::cast_slice_mut(items))?,
        }
        Ok(())
    }

    /// Visits all items in order. From the disk, about `window` bytes are read at a time.
    pub fn each_block(
        &self,
        window: usize,
        mut visit: impl FnMut(&[T]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if let Home::Memory(blocks) = &self.home {
            return blocks.iter().try_for_each(|block| visit(block));
        }
        let (mut buffer, mut filled) = (Vec::new(), 0);
        for chunk in self.chunks() {
            let block = memory::at_least(&mut buffer, filled + self.length(chunk))?;
            self.read(chunk, &mut block[filled..])?;
            filled = block.len();
            if size_of_val(block) >= window || chunk + 1 == self.chunks().end {
                visit(block)?;
                filled = 0;
            }
        }
        Ok(())
    }

    /// Keeps a copy for later runs.
    pub fn save(&self, folder: &Folder, subject: &str) -> Result<(), Error> {
        folder.save_if_possible(self.bytes(), |mut writer| {
            let mut buffer = Vec::new();
            for chunk in self.chunks() {
                writer.push(bytemuck::cast_slice(self.get(chunk, &mut buffer)?))?;
            }
            folder.keep(writer, subject, self.chunks()).map(drop)
        })
    }
}

pub(crate) struct ColumnWriter<T: Pod> {
    first: usize,
    places: Vec<Place>,
    blocks: Vec<Items<T>>,
    record: Option<RecordWriter>,
}

impl<T: Pod + Send + Sync> ColumnWriter<T> {
    /// The chunks go to `record`, or without one stay in memory.
    pub fn new(first: usize, record: Option<RecordWriter>) -> ColumnWriter<T> {
        ColumnWriter {
            first,
            places: Vec::new(),
            blocks: Vec::new(),
            record,
        }
    }

    /// Adds some chunks.
    pub fn push(&mut self, chunks: &[&[T]], threads: usize) -> Result<(), Error> {
        let Some(record) = &mut self.record else {
            return self.push_block(chunks, threads);
        };
        for chunk in chunks {
            record.push(bytemuck::cast_slice(chunk))?;
            self.places.push(Place {
                source: 0,
                at: self.places.len(),
                length: chunk.len(),
            });
        }
        Ok(())
    }

    fn push_block(&mut self, chunks: &[&[T]], threads: usize) -> Result<(), Error> {
        let (source, mut at) = (self.blocks.len(), 0);
        for length in chunks.iter().map(|chunk| chunk.len()) {
            self.places.push(Place { source, at, length });
            at += length;
        }
        self.blocks.push(joined(chunks, threads)?);
        Ok(())
    }

    /// A column whose file, if it has one, goes with it.
    pub fn finish(self) -> Result<Column<T>, Error> {
        self.finish_with(RecordWriter::finish)
    }

    /// A column whose file, if it has one, is kept for later runs.
    pub fn keep(self, folder: &Folder, subject: &str) -> Result<Column<T>, Error> {
        let chunks = self.first..self.first + self.places.len();
        self.finish_with(|writer| folder.keep(writer, subject, chunks))
    }

    fn finish_with(
        self,
        close: impl FnOnce(RecordWriter) -> Result<Record, Error>,
    ) -> Result<Column<T>, Error> {
        let home = match self.record {
            Some(writer) => Home::Disk(vec![close(writer)?]),
            None => Home::Memory(self.blocks),
        };
        Ok(Column {
            first: self.first,
            places: self.places,
            home,
        })
    }
}

/// Some chunks end to end. Threads share the copying, most of which is waiting for new pages.
fn joined<T: Pod + Send + Sync>(chunks: &[&[T]], threads: usize) -> Result<Items<T>, Error> {
    let length = |chunks: &[&[T]]| chunks.iter().map(|chunk| chunk.len()).sum();
    let mut block = Items::<T>::zeroed(length(chunks))?;
    let count = (size_of_val(&*block) / BYTES_IN_A_TASK).clamp(1, threads);
    let mut rest = &mut block[..];
    let mut tasks = Vec::new();
    for some in chunks.chunks(chunks.len().div_ceil(count).max(1)) {
        let room;
        (room, rest) = rest.split_at_mut(length(some));
        tasks.push((some, room));
    }
    let copy = |(): &mut (), (chunks, mut room): (&[&[T]], &mut [T])| {
        for chunk in chunks {
            let own;
            (own, room) = room.split_at_mut(chunk.len());
            own.copy_from_slice(chunk);
        }
        Ok(())
    };
    threads::share(&mut vec![(); count], tasks.into_iter(), copy)?;
    Ok(block)
}
