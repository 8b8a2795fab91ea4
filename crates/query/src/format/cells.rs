//! From a cell's number to its bits, in any layout.

use core::hint::black_box;
use core::ops::Range;

use super::INDEX_ENTRY_BYTES;
use super::head::Head;
use super::header::{Geometry, Layout};
use crate::Error;

/// The error for an index that leads out of its section.
pub const BAD_INDEX: Error = Error::Damaged { part: "index" };

/// The bytes of the one load that reads a cell.
pub const LOAD_BYTES: usize = 8;

/// Approves the bytes of the file at an offset and of a length, before they are used.
pub trait Guard: Fn(usize, usize) -> Result<(), Error> {}
impl<F: Fn(usize, usize) -> Result<(), Error>> Guard for F {}

/// The guard of lookups that trust the file.
#[inline(always)]
pub fn trust(_offset: usize, _length: usize) -> Result<(), Error> {
    Ok(())
}

/// The sections that hold a table's values. Every index into them is checked.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    /// Where a cell's bits are.
    pub geometry: Geometry,
    /// In a compact table, the node of each run of leaves.
    pub top: &'a [[u8; INDEX_ENTRY_BYTES]],
    /// In a compact table, each node's leaves.
    pub nodes: &'a [[u8; INDEX_ENTRY_BYTES]],
    /// In a sparse table, the keys.
    pub keys: &'a [u8],
    /// The cells, or in a compact table the leaves.
    pub data: &'a [u8],
    head: &'a Head,
}

impl<'a> Cells<'a> {
    /// The sections of the file that has this head.
    #[inline]
    pub fn new(head: &'a Head, file: &'a [u8]) -> Cells<'a> {
        let section = |range: &Range<usize>| file.get(range.clone()).unwrap_or(&[]);
        Cells {
            geometry: head.header.geometry,
            top: section(&head.top).as_chunks().0,
            nodes: section(&head.nodes).as_chunks().0,
            keys: section(&head.keys),
            data: section(&head.data),
            head,
        }
    }

    /// The cell of some coordinates, as the file counts cells.
    #[inline(always)]
    pub fn locate(&self, position: &[i64], guard: &impl Guard) -> Result<u64, Error> {
        let load = |at| self.load_keys(at, guard);
        let touch = |cell| _ = black_box(self.code(cell, &trust).ok());
        self.head.header.locate_touching(position, &load, touch)
    }

    /// Eight bytes from an offset in the section of keys.
    #[inline(always)]
    pub fn load_keys(&self, at: u64, guard: &impl Guard) -> Result<[u8; LOAD_BYTES], Error> {
        let at = usize::try_from(at).unwrap_or(usize::MAX);
        let Some(bytes) = self.keys.get(at..).and_then(<[u8]>::first_chunk) else {
            return Err(BAD_INDEX);
        };
        guard(self.head.keys.start + at, LOAD_BYTES)?;
        Ok(*bytes)
    }

    /// Where in the data section a cell is stored, counted in cells.
    #[inline(always)]
    pub fn place(&self, cell: u64, guard: &impl Guard) -> Result<u64, Error> {
        self.geometry.place(
            cell,
            #[inline(always)]
            |at| entry(self.top, &self.head.top, at, guard),
            #[inline(always)]
            |at| entry(self.nodes, &self.head.nodes, at, guard),
        )
    }

    /// The code in a cell.
    #[inline(always)]
    pub fn code(&self, cell: u64, guard: &impl Guard) -> Result<u32, Error> {
        let bit = self.geometry.first_bit(self.place(cell, guard)?);
        let Ok(at) = usize::try_from(bit / 8) else {
            return Err(BAD_INDEX);
        };
        let Some(bytes) = self.data.get(at..).and_then(<[u8]>::first_chunk) else {
            return Err(BAD_INDEX);
        };
        guard(self.head.data.start + at, LOAD_BYTES)?;
        Ok(self.geometry.code(*bytes, bit))
    }
}

impl Geometry {
    /// Where in the data section a cell is stored, counted in cells. `top` and `nodes` give the
    /// entries of the index.
    #[inline(always)]
    pub fn place<E>(
        &self,
        cell: u64,
        top: impl FnOnce(u64) -> Result<u64, E>,
        nodes: impl FnOnce(u64) -> Result<u64, E>,
    ) -> Result<u64, E> {
        if self.layout != Layout::Compact {
            return Ok(cell);
        }
        // From the top down, a cell's number is: which node, which leaf of it, which cell of that.
        let leaf = cell >> self.leaf_shift;
        let stored_node = top(leaf >> self.node_shift)?;
        let stored_leaf =
            nodes((stored_node << self.node_shift) | low_bits(leaf, self.node_shift))?;
        Ok((stored_leaf << self.leaf_shift) | low_bits(cell, self.leaf_shift))
    }

    /// The bit of the data section at which a place starts. A damaged index may make this wrap.
    #[inline(always)]
    pub fn first_bit(&self, place: u64) -> u64 {
        place.wrapping_mul(self.width.into())
    }

    /// The code that starts at a bit, from the bytes that start with that bit's.
    #[inline(always)]
    pub fn code(&self, bytes: [u8; LOAD_BYTES], bit: u64) -> u32 {
        low_bits(u64::from_le_bytes(bytes) >> (bit % 8), self.width) as u32
    }
}

/// An entry of one level of the index, which fills `section` of the file.
#[inline(always)]
fn entry(
    entries: &[[u8; INDEX_ENTRY_BYTES]],
    section: &Range<usize>,
    at: u64,
    guard: &impl Guard,
) -> Result<u64, Error> {
    let Ok(at) = usize::try_from(at) else {
        return Err(BAD_INDEX);
    };
    let Some(entry) = entries.get(at) else {
        return Err(BAD_INDEX);
    };
    guard(section.start + INDEX_ENTRY_BYTES * at, INDEX_ENTRY_BYTES)?;
    Ok(u32::from_le_bytes(*entry).into())
}

#[inline(always)]
fn low_bits(number: u64, count: u8) -> u64 {
    number & !(u64::MAX << count)
}
