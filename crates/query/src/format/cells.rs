//! From a cell's number to its bits, in either layout.

use core::ops::Range;

use super::INDEX_ENTRY_BYTES;
use super::head::Head;
use super::header::{Geometry, Layout};
use crate::Error;

pub(crate) const BAD_INDEX: Error = Error::Damaged { part: "index" };

/// The bytes of the one load that reads a cell.
const LOAD_BYTES: usize = 8;
/// A piece has at most 2^`PIECE_SHIFT` cells.
const PIECE_SHIFT: u8 = 24;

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
            data: section(&head.data),
            head,
        }
    }

    /// Where in the data section a cell is stored, counted in cells.
    #[inline(always)]
    pub fn place(&self, cell: u64, guard: &impl Guard) -> Result<u64, Error> {
        if self.geometry.layout == Layout::Dense {
            return Ok(cell);
        }
        // From the top down, a cell's number is: which node, which leaf of it, which cell of that.
        let leaf_shift = self.geometry.leaf_shift;
        let node_shift = self.geometry.node_shift;
        let leaf = cell >> leaf_shift;
        let stored_node = entry(self.top, &self.head.top, leaf >> node_shift, guard)?;
        let slot = (stored_node << node_shift) | low_bits(leaf, node_shift);
        let stored_leaf = entry(self.nodes, &self.head.nodes, slot, guard)?;
        Ok((stored_leaf << leaf_shift) | low_bits(cell, leaf_shift))
    }

    /// The code in a cell.
    #[inline(always)]
    pub fn code(&self, cell: u64, guard: &impl Guard) -> Result<u32, Error> {
        let bit = self.first_bit(cell, guard)?;
        let bytes = self.bytes(bit / 8, LOAD_BYTES, guard)?;
        let word = bytes
            .first_chunk()
            .map_or(0, |word| u64::from_le_bytes(*word));
        Ok(low_bits(word >> (bit % 8), self.geometry.width) as u32)
    }

    /// Hands over `count` cells from `cell` on, in pieces. A piece is its bytes, the bit in
    /// the first of them at which it starts, and its number of cells. Any cell of a piece
    /// can be read with an eight-byte load.
    pub fn pieces(
        &self,
        mut cell: u64,
        mut count: u64,
        guard: &impl Guard,
        mut visit: impl FnMut(&'a [u8], u32, u64),
    ) -> Result<(), Error> {
        // A piece is in one place, so it stays within a leaf.
        let longest: u64 = match self.geometry.layout {
            Layout::Dense => 1 << PIECE_SHIFT,
            Layout::Compact => 1 << self.geometry.leaf_shift.min(PIECE_SHIFT),
        };
        while count > 0 {
            let length = count.min(longest - cell % longest);
            let bit = self.first_bit(cell, guard)?;
            let last_cell_bit = bit % 8 + (length - 1) * u64::from(self.geometry.width);
            let span = (last_cell_bit / 8) as usize + LOAD_BYTES;
            visit(self.bytes(bit / 8, span, guard)?, (bit % 8) as u32, length);
            cell += length;
            count -= length;
        }
        Ok(())
    }

    /// Where in the data section a cell starts. A damaged index may make this wrap.
    #[inline(always)]
    fn first_bit(&self, cell: u64, guard: &impl Guard) -> Result<u64, Error> {
        let place = self.place(cell, guard)?;
        Ok(place.wrapping_mul(self.geometry.width.into()))
    }

    /// Bytes of the data section, once the guard has approved them.
    #[inline(always)]
    fn bytes(&self, at: u64, length: usize, guard: &impl Guard) -> Result<&'a [u8], Error> {
        let Ok(at) = usize::try_from(at) else {
            return Err(BAD_INDEX);
        };
        let end = at.checked_add(length);
        let Some(bytes) = end.and_then(|end| self.data.get(at..end)) else {
            return Err(BAD_INDEX);
        };
        guard(self.head.data.start + at, length)?;
        Ok(bytes)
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
