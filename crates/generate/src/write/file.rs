//! The bytes of a table file, in order: the head, the sections and the block checksums.

use crc32fast::Hasher;
use pilebase::format::BLOCK;
use pilebase::format::head::{self, ALIGNMENT, Tag};
use pilebase::format::header::{Geometry, Header};

use super::{Description, Output};
use crate::Error;

pub(super) struct FileWriter<'a> {
    output: &'a mut dyn Output,
    written: u64,
    block: Hasher,
    checksums: Vec<u8>,
}

impl<'a> FileWriter<'a> {
    pub fn new(output: &'a mut dyn Output) -> FileWriter<'a> {
        FileWriter {
            output,
            written: 0,
            block: Hasher::new(),
            checksums: Vec::new(),
        }
    }

    /// Writes everything before the data, of which `data_length` bytes must follow.
    /// `index` is the top and the nodes of a compact table.
    pub fn start(
        &mut self,
        table: &Description,
        geometry: Geometry,
        index: [&[u32]; 2],
        data_length: u64,
    ) -> Result<(), Error> {
        let header = Header {
            numbering: table.numbering.clone(),
            valuation: table.kind.into(),
            misere: table.misere,
            geometry,
        };
        let period = table
            .period
            .map_or(Vec::new(), |period| period.to_bytes().into());
        let [top, nodes] = index.map(|entries| {
            entries
                .iter()
                .flat_map(|entry| entry.to_le_bytes())
                .collect::<Vec<u8>>()
        });
        let mut sections: Vec<(Tag, &[u8])> = vec![
            (head::RULES, table.rules.as_bytes()),
            (head::PARAMETERS, table.parameters.as_bytes()),
            (head::PERIOD, &period),
            (head::TOP, &top),
            (head::NODES, &nodes),
        ];
        sections.retain(|(_, bytes)| !bytes.is_empty());
        let lengths = sections
            .iter()
            .map(|&(tag, bytes)| (tag, bytes.len() as u64))
            .chain([(head::DATA, data_length)]);
        let (head, body) = head::encode(&header, &lengths.collect::<Vec<_>>());
        self.output.reserve(head::file_length(body))?;
        for bytes in [&head[..]]
            .into_iter()
            .chain(sections.iter().map(|&(_, bytes)| bytes))
        {
            self.bytes(bytes)?;
            self.bytes(
                &[0; ALIGNMENT as usize][..(self.written.wrapping_neg() % ALIGNMENT) as usize],
            )?;
        }
        Ok(())
    }

    pub fn words(&mut self, words: &[u64]) -> Result<(), Error> {
        if cfg!(target_endian = "little") {
            return self.bytes(bytemuck::cast_slice(words));
        }
        self.bytes(
            &words
                .iter()
                .flat_map(|word| word.to_le_bytes())
                .collect::<Vec<u8>>(),
        )
    }

    fn bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mut rest = bytes;
        while !rest.is_empty() {
            let room = BLOCK - (self.written % BLOCK as u64) as usize;
            let (piece, later) = rest.split_at(room.min(rest.len()));
            self.block.update(piece);
            self.written += piece.len() as u64;
            if piece.len() == room {
                self.end_block();
            }
            rest = later;
        }
        self.output.append(bytes)
    }

    fn end_block(&mut self) {
        self.checksums
            .extend(std::mem::take(&mut self.block).finalize().to_le_bytes());
    }

    /// Ends the data with its spare word, and writes the checksums.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.words(&[0])?;
        if !self.written.is_multiple_of(BLOCK as u64) {
            self.end_block();
        }
        self.output.append(&self.checksums)?;
        self.output.finish()
    }
}
