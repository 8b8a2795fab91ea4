//! The head of a file: the preamble, the header and the directory of sections.

use alloc::vec::Vec;
use core::ops::Range;

use super::header::{Header, Layout};
use super::{BLOCK, VERSION};
use crate::Error;

pub const MAGIC: [u8; 8] = *b"\x89PTB\r\n\x1a\n";
/// The most bytes in a head.
pub const MAX_LENGTH: usize = 1 << 16;
/// Sections start on multiples of this.
pub const ALIGNMENT: u64 = 64;

const PREAMBLE: usize = 32;
const CHECKSUM: Range<usize> = 28..32;
const ENTRY: usize = 24;
const REQUIRED: u64 = 1;

pub type Tag = [u8; 4];
pub const RULES: Tag = *b"RULE";
pub const PARAMETERS: Tag = *b"PARM";
pub const PERIOD: Tag = *b"PERD";
pub const TOP: Tag = *b"TOPS";
pub const NODES: Tag = *b"NODE";
pub const DATA: Tag = *b"DATA";

/// A checked head. An absent section has an empty range.
#[derive(Clone, Debug)]
pub struct Head {
    pub header: Header,
    /// The bytes before the block checksums.
    pub body: usize,
    pub rules: Range<usize>,
    pub parameters: Range<usize>,
    pub period: Range<usize>,
    pub top: Range<usize>,
    pub nodes: Range<usize>,
    pub data: Range<usize>,
}

/// The length of a file with `body` bytes before its checksums.
pub fn file_length(body: u64) -> u64 {
    body.saturating_add(4 * body.div_ceil(BLOCK as u64))
}

/// The length of the data section for `cells` cells: whole words, and one more so that
/// any cell can be read with one eight-byte load.
pub fn data_length(cells: u64, width: u8) -> u64 {
    (cells * u64::from(width)).div_ceil(64) * 8 + 8
}

/// The head of a file with sections of these lengths, and the length of its body.
pub fn encode(header: &Header, sections: &[(Tag, u64)]) -> (Vec<u8>, u64) {
    let header = header.encode();
    let mut end = (PREAMBLE + header.len() + ENTRY * sections.len()) as u64;
    let mut directory = Vec::new();
    for &(tag, length) in sections {
        let offset = end.next_multiple_of(ALIGNMENT);
        directory.extend(tag);
        directory.extend(u32::from(matches!(tag, TOP | NODES | DATA)).to_le_bytes());
        directory.extend(offset.to_le_bytes());
        directory.extend(length.to_le_bytes());
        end = offset + length;
    }
    let mut bytes = Vec::from(MAGIC);
    bytes.extend(VERSION.to_le_bytes());
    bytes.extend((header.len() as u16).to_le_bytes());
    bytes.extend((sections.len() as u16).to_le_bytes());
    bytes.extend(end.to_le_bytes());
    bytes.extend([0; 8]);
    bytes.extend(header);
    bytes.extend(directory);
    let checksum = checksum(&bytes);
    bytes[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    (bytes, end)
}

/// Reads the head from the first bytes of a file that has `actual` in all.
pub fn decode(bytes: &[u8], actual: u64) -> Result<Head, Error> {
    let damaged = |part| Error::Damaged { part };
    let first = |length: usize| {
        bytes.get(..length).ok_or(Error::WrongLength {
            expected: length as u64,
            actual,
        })
    };
    if bytes.is_empty() {
        return Err(Error::Empty);
    }
    if bytes.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
        return Err(Error::NotATable);
    }
    let preamble = first(PREAMBLE)?;
    let version = number(&preamble[8..12]) as u32;
    if version > VERSION {
        return Err(Error::NewerFormat { version });
    }
    let directory = PREAMBLE + number(&preamble[12..14]) as usize;
    let length = directory + ENTRY * number(&preamble[14..16]) as usize;
    let body = number(&preamble[16..24]);
    if version == 0 || length > MAX_LENGTH || length as u64 > body {
        return Err(damaged("header"));
    }
    let head = first(length)?;
    if u64::from(checksum(head)) != number(&preamble[CHECKSUM]) {
        return Err(damaged("header"));
    }
    if file_length(body) != actual || usize::try_from(actual).is_err() {
        return Err(Error::WrongLength {
            expected: file_length(body),
            actual,
        });
    }

    let mut known = [RULES, PARAMETERS, PERIOD, TOP, NODES, DATA].map(|tag| (tag, 0..0));
    let mut end = length as u64;
    for entry in head[directory..].chunks_exact(ENTRY) {
        let offset = number(&entry[8..16]);
        if offset < end {
            return Err(damaged("directory"));
        }
        end = offset.saturating_add(number(&entry[16..]));
        match known.iter_mut().find(|(tag, _)| *tag == entry[..4]) {
            Some((_, range)) if end <= body && range.end == 0 => {
                *range = offset as usize..end as usize
            }
            None if number(&entry[4..8]) & REQUIRED != 0 => {
                return Err(Error::NewerFormat { version });
            }
            None if end <= body => {}
            _ => return Err(damaged("directory")),
        }
    }
    let [rules, parameters, period, top, nodes, data] = known.map(|(_, range)| range);

    let header = Header::decode(&head[PREAMBLE..directory]).ok_or(damaged("header"))?;
    let geometry = header.geometry;
    let cells = header.numbering.rows() * geometry.row_stride;
    let whole = match geometry.layout {
        Layout::Dense => data.len() as u64 == data_length(cells, geometry.width),
        Layout::Compact => {
            top.len() as u64 == 4 * cells.div_ceil(1 << (geometry.leaf_shift + geometry.node_shift))
        }
    };
    if !whole {
        return Err(damaged("directory"));
    }
    Ok(Head {
        header,
        body: body as usize,
        rules,
        parameters,
        period,
        top,
        nodes,
        data,
    })
}

fn checksum(head: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&head[..CHECKSUM.start]);
    hasher.update(&head[CHECKSUM.end..]);
    hasher.finalize()
}

/// A little-endian number of up to eight bytes.
fn number(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .rev()
        .fold(0, |number, &byte| number << 8 | u64::from(byte))
}
