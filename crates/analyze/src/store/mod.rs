//! A table's bytes, in memory or in a file. None is given out before it has been checked.

mod cache;
mod file;

pub use file::FileFault;

use std::ops::Range;
use std::path::Path;

use pilebase::format::cells::{BAD_INDEX, LOAD_BYTES};
use pilebase::format::head::Head;
use pilebase::format::{BLOCK, INDEX_ENTRY_BYTES};
use pilebase::{Checked, Layout, Table};

use crate::Error;
use cache::CachedFile;
use file::TableFile;

/// A piece has at most 2^`PIECE_SHIFT` cells.
const PIECE_SHIFT: u8 = 24;

#[derive(Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "a box would cost each lookup a load"
)]
pub(crate) enum Store {
    Memory(Checked),
    File(CachedFile),
}

impl Store {
    pub fn open(path: &Path, available_memory: fn() -> Option<u64>) -> Result<Store, Error> {
        let file = TableFile::open(path)?;
        Ok(Store::File(CachedFile::new(file, available_memory)))
    }

    #[inline]
    pub fn head(&self) -> &Head {
        match self {
            Store::Memory(checked) => checked.table().head(),
            Store::File(cached) => cached.file.head(),
        }
    }

    /// The code in a cell, as the file counts cells.
    #[inline]
    pub fn code(&self, cell: u64) -> Result<u32, Error> {
        match self {
            Store::Memory(checked) => Ok(checked.table().cells().code(cell, &checked.guard())?),
            Store::File(cached) => {
                let head = cached.file.head();
                let bit = self.first_bit(cell)?;
                let bytes = cached.load(within(&head.data, bit / 8, LOAD_BYTES)?.start)?;
                Ok(head.header.geometry.code(bytes, bit))
            }
        }
    }

    /// Eight bytes from an offset in the section of keys.
    #[inline]
    pub fn load_keys(&self, at: u64) -> Result<[u8; LOAD_BYTES], Error> {
        match self {
            Store::Memory(checked) => {
                Ok(checked.table().cells().load_keys(at, &checked.guard())?)
            }
            Store::File(cached) => {
                cached.load(within(&cached.file.head().keys, at, LOAD_BYTES)?.start)
            }
        }
    }

    /// Hands over `count` cells from `cell` on, in pieces. A piece is its bytes, the bit in the
    /// first of them at which it starts, and its number of cells. Any cell of a piece can be read
    /// with an eight-byte load.
    pub fn pieces(
        &self,
        mut cell: u64,
        mut count: u64,
        mut visit: impl FnMut(&[u8], u64, u64),
    ) -> Result<(), Error> {
        let head = self.head();
        let geometry = head.header.geometry;
        // A piece is in one place, so it stays within a leaf.
        let longest: u64 = if geometry.layout != Layout::Compact {
            1 << PIECE_SHIFT
        } else {
            1 << geometry.leaf_shift.min(PIECE_SHIFT)
        };
        while count > 0 {
            let length = count.min(longest - cell % longest);
            let bit = self.first_bit(cell)?;
            let last_cell_bit = bit % 8 + (length - 1) * u64::from(geometry.width);
            let range = within(
                &head.data,
                bit / 8,
                (last_cell_bit / 8) as usize + LOAD_BYTES,
            )?;
            self.scan(range, |bytes| visit(bytes, bit % 8, length))?;
            cell += length;
            count -= length;
        }
        Ok(())
    }

    /// Where in the data section a cell starts.
    #[inline(always)]
    fn first_bit(&self, cell: u64) -> Result<u64, Error> {
        let geometry = &self.head().header.geometry;
        let place = match self {
            Store::Memory(checked) => checked.table().cells().place(cell, &checked.guard())?,
            Store::File(cached) => {
                let head = cached.file.head();
                geometry.place(
                    cell,
                    |at| entry(cached, &head.top, at),
                    |at| entry(cached, &head.nodes, at),
                )?
            }
        };
        Ok(geometry.first_bit(place))
    }

    /// Hands over some bytes of the body.
    #[inline]
    pub fn scan<T>(&self, range: Range<usize>, visit: impl FnOnce(&[u8]) -> T) -> Result<T, Error> {
        match self {
            _ if range.is_empty() => Ok(visit(&[])),
            Store::Memory(checked) => {
                checked.guard()(range.start, range.len())?;
                Ok(visit(&checked.table().as_bytes()[range]))
            }
            Store::File(cached) => cached.scan(range, visit),
        }
    }

    /// Checks whole blocks, as they are now. `buffer` is working memory.
    pub fn check(&self, range: Range<usize>, buffer: &mut Vec<u8>) -> Result<(), Error> {
        match self {
            Store::Memory(_) => self.scan(range, |_| ()),
            Store::File(cached) => {
                buffer.resize(range.len(), 0);
                cached.file.read_blocks(range.start / BLOCK, buffer)
            }
        }
    }

    /// Whether [`table`](Store::table) would leave enough memory for others.
    pub fn fits_in_memory(&self) -> bool {
        match self {
            Store::Memory(_) => true,
            Store::File(cached) => cached.has_room_for(cached.file.head().body),
        }
    }

    /// The whole table in memory, with every byte checked.
    pub fn table(&self) -> Result<&Table, Error> {
        match self {
            Store::Memory(checked) => self.scan(0..self.head().body, |_| checked.table()),
            Store::File(cached) => cached.table(),
        }
    }
}

#[inline(always)]
fn entry(cached: &CachedFile, section: &Range<usize>, at: u64) -> Result<u64, Error> {
    let offset = at.saturating_mul(INDEX_ENTRY_BYTES as u64);
    let bytes = cached.load(within(section, offset, INDEX_ENTRY_BYTES)?.start)?;
    Ok(u32::from_le_bytes(bytes).into())
}

/// Where in the file so many bytes are, from an offset in a section.
#[inline(always)]
fn within(section: &Range<usize>, offset: u64, length: usize) -> Result<Range<usize>, Error> {
    if offset.saturating_add(length as u64) > section.len() as u64 {
        return Err(BAD_INDEX.into());
    }
    let start = section.start + offset as usize;
    Ok(start..start + length)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use pilebase::Storage;

    use super::*;

    const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../query/tests/fixtures");

    /// Some cells, one by one and in pieces.
    fn sample(store: &Store) -> Vec<Result<u32, String>> {
        let row_length = store.head().header.row_length();
        let cells = (0..row_length).step_by(1 + row_length as usize / 50);
        let mut found: Vec<_> = cells.map(|cell| store.code(cell)).collect();
        let scanned = store.pieces(0, row_length, |bytes, _, _| {
            found.push(Ok(crc32fast::hash(bytes)))
        });
        found.push(scanned.map(|()| 0));
        found
            .into_iter()
            .map(|code| code.map_err(|error| error.to_string()))
            .collect()
    }

    #[test]
    fn a_file_reads_as_memory_does_even_with_a_wild_index() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("t.ptb");
        let mut wild = 0;
        for fixture in fs::read_dir(FIXTURES).unwrap() {
            let sound = fs::read(fixture.unwrap().path()).unwrap();
            let Ok(head) = pilebase::format::head::decode(&sound, sound.len()) else {
                continue;
            };
            let index = head.top.clone().take(4).chain(head.nodes.clone().take(4));
            for offset in index.chain([head.data.start]) {
                let mut bytes = sound.clone();
                bytes[offset] ^= 0xff;
                let (body, checksums) = bytes.split_at_mut(head.body);
                for (block, checksum) in body.chunks(BLOCK).zip(checksums.as_chunks_mut().0) {
                    *checksum = crc32fast::hash(block).to_le_bytes();
                }
                fs::write(&path, &bytes).unwrap();
                let from_file = sample(&Store::open(&path, || None).unwrap());
                let table = Table::from_bytes(Storage::from(bytes)).unwrap();
                assert_eq!(from_file, sample(&Store::Memory(table.checked())));
                wild += usize::from(from_file[0].is_err());
            }
        }
        assert!(wild > 0);
    }
}
