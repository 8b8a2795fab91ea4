//! The head of a file: the preamble, the header and the directory of sections.

use alloc::vec::Vec;
use core::ops::Range;

use super::header::{Header, Layout};
use super::{BLOCK, CHECKSUM_BYTES, INDEX_ENTRY_BYTES, VERSION};
use crate::Error;

/// The first bytes of every table.
pub const MAGIC: [u8; 8] = *b"\x89PTB\r\n\x1a\n";
/// The most bytes in a head.
pub const MAX_LENGTH: usize = 1 << 16;
/// Sections start on multiples of this.
pub const ALIGNMENT: u64 = 64;

/// The name of a section.
pub type Tag = [u8; 4];
/// The text of the rule file.
pub const RULES: Tag = *b"RULE";
/// A line `name=value` for each parameter.
pub const PARAMETERS: Tag = *b"PARM";
/// A proved period.
pub const PERIOD: Tag = *b"PERD";
/// A proved automaton.
pub const AUTOMATON: Tag = *b"AUTO";
/// The first level of a compact table's index.
pub const TOP: Tag = *b"TOPS";
/// The second level of a compact table's index.
pub const NODES: Tag = *b"NODE";
/// The keys of a sparse table.
pub const KEYS: Tag = *b"KEYS";
/// Nothing. It tells a reader that knows only a few axes that it needs to be newer.
pub const MANY_AXES: Tag = *b"AXES";
/// The cells.
pub const DATA: Tag = *b"DATA";

/// Where the fields of the preamble are.
mod preamble {
    use core::ops::Range;

    pub const SIZE: usize = 32;
    pub const MAGIC: Range<usize> = 0..8;
    pub const VERSION: Range<usize> = 8..12;
    pub const HEADER_LENGTH: Range<usize> = 12..14;
    pub const SECTION_COUNT: Range<usize> = 14..16;
    pub const BODY_LENGTH: Range<usize> = 16..24;
    pub const CHECKSUM: Range<usize> = 28..32;
}

/// Where the fields of an entry in the directory are.
mod entry {
    use core::ops::Range;

    pub const SIZE: usize = 24;
    pub const TAG: Range<usize> = 0..4;
    pub const FLAGS: Range<usize> = 4..8;
    pub const OFFSET: Range<usize> = 8..16;
    pub const LENGTH: Range<usize> = 16..24;
}

/// The flag of a section that a reader must know.
const REQUIRED: u64 = 1;

const BAD_HEADER: Error = Error::Damaged { part: "header" };
pub(crate) const BAD_DIRECTORY: Error = Error::Damaged { part: "directory" };

/// A checked head, with the place of each section in the file. An absent one has an empty range.
#[derive(Clone, Debug)]
pub struct Head {
    /// What the table holds.
    pub header: Header,
    /// The bytes before the block checksums.
    pub body: usize,
    /// See [`RULES`].
    pub rules: Range<usize>,
    /// See [`PARAMETERS`].
    pub parameters: Range<usize>,
    /// See [`PERIOD`].
    pub period: Range<usize>,
    /// See [`AUTOMATON`].
    pub automaton: Range<usize>,
    /// See [`TOP`].
    pub top: Range<usize>,
    /// See [`NODES`].
    pub nodes: Range<usize>,
    /// See [`KEYS`].
    pub keys: Range<usize>,
    /// See [`DATA`].
    pub data: Range<usize>,
}

impl Head {
    /// Whether the section that a lookup reads first has a place for every cell.
    fn covers_cells(&self) -> bool {
        let geometry = self.header.geometry;
        let cells = self.header.rows() * geometry.row_stride;
        let has_every_cell = self.data.len() as u64 == data_length(cells, geometry.width);
        match geometry.layout {
            Layout::Dense => has_every_cell,
            Layout::Sparse => {
                let length = self.header.keys.as_ref().map(|keys| keys.length);
                has_every_cell && length == Some(self.keys.len() as u64)
            }
            Layout::Compact => {
                let entries = cells.div_ceil(1 << (geometry.leaf_shift + geometry.node_shift));
                self.top.len() as u64 == entries * INDEX_ENTRY_BYTES as u64
            }
        }
    }
}

/// The length of a file with `body` bytes before its checksums.
pub fn file_length(body: u64) -> u64 {
    let blocks = body.div_ceil(BLOCK as u64);
    body.saturating_add(blocks * CHECKSUM_BYTES as u64)
}

/// The length of the data section for `cells` cells: whole words, and one more so that
/// any cell can be read with one eight-byte load.
pub fn data_length(cells: u64, width: u8) -> u64 {
    let words = (cells * u64::from(width)).div_ceil(64);
    8 * (words + 1)
}

/// The head of a file with sections of these lengths, and the length of its body.
pub fn encode(header: &Header, sections: &[(Tag, u64)]) -> (Vec<u8>, u64) {
    let header = header.encode();
    let mut head = Vec::from([0; preamble::SIZE]);
    head.extend(&header);

    let mut end = (head.len() + entry::SIZE * sections.len()) as u64;
    for &(tag, length) in sections {
        let offset = end.next_multiple_of(ALIGNMENT);
        head.extend(encode_entry(tag, offset, length));
        end = offset + length;
    }

    head[preamble::MAGIC].copy_from_slice(&MAGIC);
    put(&mut head[preamble::VERSION], VERSION.into());
    put(&mut head[preamble::HEADER_LENGTH], header.len() as u64);
    put(&mut head[preamble::SECTION_COUNT], sections.len() as u64);
    put(&mut head[preamble::BODY_LENGTH], end);
    let checksum = checksum(&head);
    put(&mut head[preamble::CHECKSUM], checksum.into());
    (head, end)
}

fn encode_entry(tag: Tag, offset: u64, length: u64) -> [u8; entry::SIZE] {
    let flags = match tag {
        TOP | NODES | KEYS | MANY_AXES | DATA => REQUIRED,
        _ => 0,
    };
    let mut bytes = [0; entry::SIZE];
    bytes[entry::TAG].copy_from_slice(&tag);
    put(&mut bytes[entry::FLAGS], flags);
    put(&mut bytes[entry::OFFSET], offset);
    put(&mut bytes[entry::LENGTH], length);
    bytes
}

/// Reads the head from the first bytes of a file that has `length` in all.
pub fn decode(bytes: &[u8], length: usize) -> Result<Head, Error> {
    let actual = length as u64;
    let preamble = Preamble::decode(bytes, actual)?;
    let head = first(bytes, preamble.directory.end, actual)?;
    if u64::from(checksum(head)) != number(&head[preamble::CHECKSUM]) {
        return Err(BAD_HEADER);
    }
    let expected = file_length(preamble.body);
    if expected != actual {
        return Err(Error::WrongLength { expected, actual });
    }

    // The body is within `length`, so from here on every offset inside it fits a `usize`.
    let tags = [
        RULES, PARAMETERS, PERIOD, AUTOMATON, TOP, NODES, KEYS, MANY_AXES, DATA,
    ];
    let [
        rules,
        parameters,
        period,
        automaton,
        top,
        nodes,
        keys,
        _,
        data,
    ] = find_sections(head, &preamble, tags)?;
    let header = &head[preamble::SIZE..preamble.directory.start];
    let head = Head {
        header: Header::decode(header).ok_or(BAD_HEADER)?,
        body: preamble.body as usize,
        rules,
        parameters,
        period,
        automaton,
        top,
        nodes,
        keys,
        data,
    };
    if !head.covers_cells() {
        return Err(BAD_DIRECTORY);
    }
    Ok(head)
}

/// What the preamble says, before the checksum has vouched for it.
struct Preamble {
    version: u32,
    /// The header ends where this starts, and the head where this ends.
    directory: Range<usize>,
    body: u64,
}

impl Preamble {
    fn decode(bytes: &[u8], file_length: u64) -> Result<Preamble, Error> {
        if bytes.is_empty() {
            return Err(Error::Empty);
        }
        // A file that ends within the magic is a truncated table.
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err(Error::NotATable);
        }
        let bytes = first(bytes, preamble::SIZE, file_length)?;
        let version = number(&bytes[preamble::VERSION]) as u32;
        if version > VERSION {
            return Err(Error::NewerFormat { version });
        }
        let start = preamble::SIZE + number(&bytes[preamble::HEADER_LENGTH]) as usize;
        let end = start + entry::SIZE * number(&bytes[preamble::SECTION_COUNT]) as usize;
        let body = number(&bytes[preamble::BODY_LENGTH]);
        if version == 0 || end > MAX_LENGTH || end as u64 > body {
            return Err(BAD_HEADER);
        }
        Ok(Preamble {
            version,
            directory: start..end,
            body,
        })
    }
}

/// The place of each of the `known` sections, once the whole directory is checked.
fn find_sections<const N: usize>(
    head: &[u8],
    preamble: &Preamble,
    known: [Tag; N],
) -> Result<[Range<usize>; N], Error> {
    let mut places = [const { None }; N];
    let mut end = head.len() as u64;
    for entry in head[preamble.directory.clone()].chunks_exact(entry::SIZE) {
        let offset = number(&entry[entry::OFFSET]);
        if offset < end {
            return Err(BAD_DIRECTORY);
        }
        let slot = known.iter().position(|tag| *tag == entry[entry::TAG]);
        if slot.is_none() && number(&entry[entry::FLAGS]) & REQUIRED != 0 {
            let version = preamble.version;
            return Err(Error::NewerFormat { version });
        }
        end = offset.saturating_add(number(&entry[entry::LENGTH]));
        if end > preamble.body {
            return Err(BAD_DIRECTORY);
        }
        let Some(slot) = slot else {
            continue;
        };
        if places[slot].is_some() {
            return Err(BAD_DIRECTORY);
        }
        places[slot] = Some(offset as usize..end as usize);
    }
    Ok(places.map(Option::unwrap_or_default))
}

/// The first `count` bytes of a file, or the error that it is shorter.
fn first(bytes: &[u8], count: usize, file_length: u64) -> Result<&[u8], Error> {
    bytes.get(..count).ok_or(Error::WrongLength {
        expected: count as u64,
        actual: file_length,
    })
}

/// Of the whole head but the field that holds it.
fn checksum(head: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&head[..preamble::CHECKSUM.start]);
    hasher.update(&head[preamble::CHECKSUM.end..]);
    hasher.finalize()
}

/// Reads a little-endian field of up to eight bytes.
fn number(field: &[u8]) -> u64 {
    let mut bytes = [0; 8];
    bytes[..field.len()].copy_from_slice(field);
    u64::from_le_bytes(bytes)
}

/// Writes a little-endian field of up to eight bytes.
fn put(field: &mut [u8], number: u64) {
    field.copy_from_slice(&number.to_le_bytes()[..field.len()]);
}
