//! The forms in which a header can hold a table's cells, and the choice of the shortest.

use std::borrow::Cow;
use std::io;

use pilebase::format::header::Geometry;
use pilebase::{Layout, Table};

use super::{CName, arrays};
use crate::Solution;
use crate::export::{Counted, Error};

/// The cells that are packed at a time.
const SPAN: u64 = 1 << 16;
/// No byte of a compact table takes more characters than this, so a dense one that is so many
/// times as large cannot be shorter.
const MOST_CHARACTERS: u64 = 3;

/// The layouts that a header may have.
#[derive(Clone, Copy)]
pub enum CLayouts<'a> {
    /// Every cell in turn, and their keys if the table is sparse.
    Dense,
    /// That of this table, which holds the same values, and whose bytes have been checked.
    Compact(&'a Table),
    /// Whichever of the two is shorter.
    Either(&'a Table),
}

/// How the bits of the cells are written.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    /// As words, which is short where most are 0.
    Numbers,
    /// In strings, six to a character.
    Text,
}

#[derive(Clone)]
pub(super) struct StoredCells<'a> {
    pub geometry: Geometry,
    pub top: &'a [[u8; 4]],
    pub nodes: &'a [[u8; 4]],
    /// It ends in a spare word.
    pub data: Cow<'a, [u8]>,
    /// The cells that it holds, which are fewer than the table's if a period gives the others.
    pub count: u64,
}

/// The form that takes the fewest characters.
pub(super) fn shortest<'a>(
    solution: &Solution,
    layouts: CLayouts<'a>,
    name: &CName,
) -> Result<(StoredCells<'a>, Spelling), Error> {
    let dense_bytes = needed_cells(solution) * u64::from(solution.cell_width()) / 8;
    let mut candidates = match layouts {
        CLayouts::Dense => vec![dense(solution)?],
        CLayouts::Either(table)
            if dense_bytes / MOST_CHARACTERS <= table.as_bytes().len() as u64 =>
        {
            vec![dense(solution)?, compact(table)?]
        }
        CLayouts::Compact(table) | CLayouts::Either(table) => vec![compact(table)?],
    };
    let mut best = (u64::MAX, 0, Spelling::Numbers);
    for (at, cells) in candidates.iter().enumerate() {
        for spelling in [Spelling::Numbers, Spelling::Text] {
            let mut counter = Counted::new(io::sink());
            arrays::write(cells, spelling, name, &mut counter)?;
            if counter.bytes < best.0 {
                best = (counter.bytes, at, spelling);
            }
        }
    }
    let (_, at, spelling) = best;
    Ok((candidates.swap_remove(at), spelling))
}

/// With a period, those up to the end of its first round.
fn needed_cells(solution: &Solution) -> u64 {
    match solution.tail() {
        Some(tail) => tail.distance_to(tail.period().preperiod()) + tail.period().length(),
        None => solution.cells(),
    }
}

fn dense(solution: &Solution) -> Result<StoredCells<'static>, Error> {
    let count = needed_cells(solution);
    let width = u64::from(solution.cell_width());
    let row_length = solution.store.head().header.row_length();
    let mut data = vec![0; pilebase::format::head::data_length(count, width as u8) as usize];
    let mut codes = Vec::new();
    let mut cell = 0;
    while cell < count {
        let end = count
            .min(cell + SPAN)
            .min((cell + 1).next_multiple_of(row_length));
        solution.codes(cell..end, &mut codes)?;
        for (cell, &code) in (cell..).zip(&codes).filter(|&(_, &code)| code != 0) {
            let shifted = (u64::from(code) << (cell * width % 8)).to_le_bytes();
            for (byte, bits) in data[(cell * width / 8) as usize..].iter_mut().zip(shifted) {
                *byte |= bits;
            }
        }
        cell = end;
    }
    let geometry = Geometry {
        width: width as u8,
        layout: solution.classes().map_or(Layout::Dense, |_| Layout::Sparse),
        row_stride: row_length,
        leaf_shift: 0,
        node_shift: 0,
    };
    Ok(StoredCells {
        geometry,
        top: &[],
        nodes: &[],
        data: data.into(),
        count,
    })
}

/// The C code checks no index, so all are checked here.
fn compact(table: &Table) -> Result<StoredCells<'_>, Error> {
    if !index_stays_inside(table) {
        return Err(Error::DamagedIndex);
    }
    let cells = table.cells();
    Ok(StoredCells {
        geometry: cells.geometry,
        top: cells.top,
        nodes: cells.nodes,
        data: cells.data.into(),
        count: table.numbering().cells(),
    })
}

/// Whether, in a compact table, the furthest node and leaf that the index names are there whole.
fn index_stays_inside(table: &Table) -> bool {
    let cells = table.cells();
    let Geometry {
        width,
        row_stride,
        leaf_shift,
        node_shift,
        ..
    } = cells.geometry;
    let furthest = |section| u128::from(arrays::entries(section).max().unwrap_or(0));
    let nodes_needed = (furthest(cells.top) + 1) << node_shift;

    // A small table has less than one whole leaf.
    let cells_in_leaf = (table.numbering().rows() * row_stride).min(1 << leaf_shift);
    let cells_needed = (furthest(cells.nodes) << leaf_shift) + u128::from(cells_in_leaf);
    // A load may also read the word after its own.
    let words_needed = (cells_needed * u128::from(width)).div_ceil(64) + 1;
    let words = cells.data.len() / size_of::<u64>();
    nodes_needed <= cells.nodes.len() as u128 && words_needed <= words as u128
}
