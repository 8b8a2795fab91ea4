//! From a cell's number to its bits, in either layout.

use super::head::Head;
use super::header::{Geometry, Layout};
use crate::Error;

const BAD_INDEX: Error = Error::Damaged { part: "index" };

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
    pub geometry: Geometry,
    pub top: &'a [[u8; 4]],
    pub nodes: &'a [[u8; 4]],
    pub data: &'a [u8],
    head: &'a Head,
}

impl<'a> Cells<'a> {
    #[inline]
    pub fn new(head: &'a Head, file: &'a [u8]) -> Cells<'a> {
        let section = |range: &core::ops::Range<usize>| file.get(range.clone()).unwrap_or(&[]);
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
        let Geometry {
            layout,
            leaf_shift,
            node_shift,
            ..
        } = self.geometry;
        if layout == Layout::Dense {
            return Ok(cell);
        }
        let descend = |entries: &[[u8; 4]], start: usize, at: u64, shift: u8, low: u64| {
            let Some(entry) = usize::try_from(at).ok().and_then(|at| entries.get(at)) else {
                return Err(BAD_INDEX);
            };
            guard(start + 4 * at as usize, 4)?;
            Ok(u64::from(u32::from_le_bytes(*entry)) << shift | low & !(u64::MAX << shift))
        };
        let leaf = cell >> leaf_shift;
        let at = descend(
            self.top,
            self.head.top.start,
            leaf >> node_shift,
            node_shift,
            leaf,
        )?;
        descend(self.nodes, self.head.nodes.start, at, leaf_shift, cell)
    }

    /// The code in a cell.
    #[inline(always)]
    pub fn code(&self, cell: u64, guard: &impl Guard) -> Result<u32, Error> {
        let bit = self
            .place(cell, guard)?
            .wrapping_mul(self.geometry.width.into());
        let bytes = self.bytes(bit / 8, 8, guard)?;
        let word = bytes
            .first_chunk()
            .map_or(0, |word| u64::from_le_bytes(*word));
        Ok((word >> (bit % 8) & !(u64::MAX << self.geometry.width)) as u32)
    }

    #[inline(always)]
    fn bytes(&self, at: u64, length: usize, guard: &impl Guard) -> Result<&'a [u8], Error> {
        let Some(bytes) = usize::try_from(at)
            .ok()
            .and_then(|at| self.data.get(at..at.checked_add(length)?))
        else {
            return Err(BAD_INDEX);
        };
        guard(self.head.data.start + at as usize, length)?;
        Ok(bytes)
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
        let Geometry {
            layout,
            leaf_shift,
            width,
            ..
        } = self.geometry;
        let longest = if layout == Layout::Dense {
            1 << 24
        } else {
            1 << leaf_shift.min(24)
        };
        while count > 0 {
            let length = count.min(longest - cell % longest);
            let first = self.place(cell, guard)?.wrapping_mul(width.into());
            let span = (first % 8 + (length - 1) * u64::from(width)) / 8 + 8;
            visit(
                self.bytes(first / 8, span as usize, guard)?,
                (first % 8) as u32,
                length,
            );
            (cell, count) = (cell + length, count - length);
        }
        Ok(())
    }
}
