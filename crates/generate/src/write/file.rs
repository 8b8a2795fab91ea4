//! The bytes of a table file, in order: the head, the sections and the block checksums.

use std::io::{self, Read};
use std::mem;

use crc32fast::Hasher;
use pilebase::Layout;
use pilebase::format::BLOCK;
use pilebase::format::head::{self, ALIGNMENT, Tag};
use pilebase::format::header::{Geometry, Header};
use pilebase::format::keys::Keys;
use pilebase::position::FEW_AXES;

use super::packer::{Consumer, LONG_BATCH};
use super::{Description, Output, Written};
use crate::Error;
use crate::work::{Loader, Saver};

/// What the layout decides of a file.
pub(super) struct Contents<'a> {
    pub geometry: Geometry,
    /// The two levels of a compact table's index. A dense table has neither.
    pub top: &'a [u32],
    pub nodes: &'a [u32],
    /// Those of a sparse table, whose section is written next.
    pub keys: Option<Keys>,
    /// The bytes of the data section, with its spare word.
    pub data_length: u64,
}

pub(super) struct FileWriter<'a> {
    output: &'a mut dyn Output,
    written: u64,
    /// Those of the header, once it is written.
    layout: Layout,
    cells: u64,
    /// The checksum of the block that is being written, and those of the blocks before it.
    checksum: Hasher,
    checksums: Vec<u8>,
}

impl<'a> FileWriter<'a> {
    pub fn new(output: &'a mut dyn Output) -> FileWriter<'a> {
        FileWriter {
            output,
            written: 0,
            layout: Layout::Dense,
            cells: 0,
            checksum: Hasher::new(),
            checksums: Vec::new(),
        }
    }

    /// Writes everything before the keys and the data.
    pub fn start(&mut self, table: &Description, contents: Contents) -> Result<(), Error> {
        self.layout = contents.geometry.layout;
        let header = Header {
            numbering: table.numbering.clone(),
            valuation: table.valuation,
            misere: table.misere,
            geometry: contents.geometry,
            keys: contents.keys.clone(),
        };
        self.cells = header.cells();
        let sections = sections_before_data(table, &contents);
        let mut lengths: Vec<(Tag, u64)> = sections
            .iter()
            .map(|(tag, bytes)| (*tag, bytes.len() as u64))
            .collect();
        lengths.extend(contents.keys.map(|keys| (head::KEYS, keys.length)));
        lengths.push((head::DATA, contents.data_length));

        let (head, body_length) = head::encode(&header, &lengths);
        self.output.reserve(head::file_length(body_length))?;
        self.aligned_bytes(&head)?;
        for (_, bytes) in &sections {
            self.aligned_bytes(bytes)?;
        }
        Ok(())
    }

    /// Writes the next words of the keys or the data.
    pub fn words(&mut self, words: &[u64]) -> Result<(), Error> {
        if cfg!(target_endian = "little") {
            return self.bytes(bytemuck::cast_slice(words));
        }
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        self.bytes(&bytes)
    }

    /// Ends the keys with their spare word.
    pub fn end_keys(&mut self) -> Result<(), Error> {
        self.aligned_bytes(&[0; 8])
    }

    /// Ends the data with its spare word, and writes the checksums.
    pub fn finish(mut self) -> Result<Written, Error> {
        self.words(&[0])?;
        if !self.written.is_multiple_of(BLOCK as u64) {
            self.end_block();
        }
        self.output.append(&self.checksums)?;
        self.output.finish()?;
        Ok(Written {
            bytes: self.written + self.checksums.len() as u64,
            layout: self.layout,
            cells: self.cells,
        })
    }

    pub fn is_started(&self) -> bool {
        self.written > 0
    }

    pub fn save(&mut self, saver: &mut Saver) -> Result<(), Error> {
        saver.number(self.written)?;
        if !self.is_started() {
            return Ok(());
        }
        let is_compact = self.layout == Layout::Compact;
        let checksum = self.checksum.clone().finalize();
        saver.items(&[self.cells, is_compact.into(), checksum.into()])?;
        saver.list(&self.checksums)?;
        self.output.save(saver)
    }

    /// Changes nothing if the bytes that were written are no longer to be had.
    pub fn load(&mut self, loader: &mut Loader) -> Result<bool, Error> {
        let written = loader.number()?;
        if written == 0 {
            return Ok(true);
        }
        let (cells, is_compact) = (loader.number()?, loader.number()? == 1);
        let (checksum, checksums) = (loader.number()? as u32, loader.list::<u8>()?);
        let is_sound = |bytes: &mut dyn Read| {
            let whole = checksums
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(u32::from_le_bytes);
            has_checksums(bytes, written, whole.chain([checksum]))
        };
        if !self.output.load(loader, &is_sound)? {
            return Ok(false);
        }
        self.layout = if is_compact {
            Layout::Compact
        } else {
            Layout::Dense
        };
        (self.written, self.cells, self.checksums) = (written, cells, checksums);
        self.checksum = Hasher::new_with_initial(checksum);
        Ok(true)
    }

    /// Writes bytes, and then zeros up to where a section may start.
    fn aligned_bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.bytes(bytes)?;
        let gap = self.written.next_multiple_of(ALIGNMENT) - self.written;
        self.bytes(&[0; ALIGNMENT as usize][..gap as usize])
    }

    fn bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mut rest = bytes;
        while !rest.is_empty() {
            let room = BLOCK - (self.written % BLOCK as u64) as usize;
            let (piece, later) = rest.split_at(room.min(rest.len()));
            self.checksum.update(piece);
            self.written += piece.len() as u64;
            if piece.len() == room {
                self.end_block();
            }
            rest = later;
        }
        self.output.append(bytes)
    }

    fn end_block(&mut self) {
        let checksum = mem::take(&mut self.checksum).finalize();
        self.checksums.extend(checksum.to_le_bytes());
    }
}

/// Whether the blocks of so many bytes have these checksums. The last block is short, or empty.
fn has_checksums(
    bytes: &mut dyn Read,
    mut left: u64,
    checksums: impl Iterator<Item = u32>,
) -> io::Result<bool> {
    let mut block = vec![0; BLOCK];
    for checksum in checksums {
        let block = &mut block[..left.min(BLOCK as u64) as usize];
        bytes.read_exact(block)?;
        left -= block.len() as u64;
        if crc32fast::hash(block) != checksum {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Consumer for FileWriter<'_> {
    fn batch_length(&self) -> usize {
        LONG_BATCH
    }

    fn push(&mut self, batch: Vec<u64>) -> Result<Vec<u64>, Error> {
        self.words(&batch)?;
        Ok(batch)
    }
}

/// In the order of the file, without those that would say nothing.
fn sections_before_data(table: &Description, contents: &Contents) -> Vec<(Tag, Vec<u8>)> {
    let period = table.period.map(|period| period.to_bytes().to_vec());
    let index_bytes = |entries: &[u32]| entries.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut sections = vec![
        (head::RULES, table.rules.as_bytes().to_vec()),
        (head::PARAMETERS, table.parameters.as_bytes().to_vec()),
        (head::PERIOD, period.unwrap_or_default()),
        (head::AUTOMATON, table.automaton.to_vec()),
        (head::TOP, index_bytes(contents.top)),
        (head::NODES, index_bytes(contents.nodes)),
    ];
    sections.retain(|(_, bytes)| !bytes.is_empty());
    if table.numbering.positions().axes().len() > FEW_AXES {
        sections.push((head::MANY_AXES, Vec::new()));
    }
    sections
}
