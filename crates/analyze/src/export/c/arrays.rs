//! A table's sections as C arrays, and the function that reads a cell from them.

use std::io::{self, Write};

use pilebase::format::header::Geometry;
use pilebase::{Layout, Table};

use super::CName;
use crate::export::Error;

/// The most characters in a line of an array.
const LINE: usize = 120;

/// The C code checks neither checksums nor indices, so all of both are checked here.
pub(super) fn check(table: &Table) -> Result<(), Error> {
    table.verify()?;
    if table.layout() != Layout::Dense && !index_stays_inside(table) {
        return Err(Error::DamagedIndex);
    }
    Ok(())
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
    let furthest = |section| u128::from(entries(section).max().unwrap_or(0));
    let nodes_needed = (furthest(cells.top) + 1) << node_shift;

    // A small table has less than one whole leaf.
    let cells_in_leaf = (table.numbering().rows() * row_stride).min(1 << leaf_shift);
    let cells_needed = (furthest(cells.nodes) << leaf_shift) + u128::from(cells_in_leaf);
    // A load may also read the word after its own.
    let words_needed = (cells_needed * u128::from(width)).div_ceil(64) + 1;
    let words = cells.data.len() / size_of::<u64>();
    nodes_needed <= cells.nodes.len() as u128 && words_needed <= words as u128
}

fn entries(section: &[[u8; 4]]) -> impl Iterator<Item = u64> + Clone {
    section
        .iter()
        .map(|entry| u32::from_le_bytes(*entry).into())
}

/// Writes the arrays, and `NAME_load`, which gives the code in a cell.
pub(super) fn write(table: &Table, name: &CName, out: &mut impl Write) -> io::Result<()> {
    let cells = table.cells();
    let mut follow_index = String::new();
    if table.layout() == Layout::Compact {
        write_narrow_array(&format!("{name}_top"), entries(cells.top), out)?;
        write_narrow_array(&format!("{name}_nodes"), entries(cells.nodes), out)?;
        follow_index = index_statements(&cells.geometry, name);
    }
    let (words, _) = cells.data.as_chunks();
    let words = words.iter().map(|word| u64::from_le_bytes(*word));
    write_array(&format!("{name}_data"), u64::BITS, words, out)?;

    let width = cells.geometry.width;
    // A cell may lie across two words. The data ends in a spare one, and two shifts avoid a shift
    // by 64.
    let spill = match 64 % width {
        0 => String::new(),
        _ => format!("\n    word |= ({name}_data[bit / 64 + 1] << 1) << (63 - bit % 64);"),
    };
    let code_mask = mask(width);
    write!(
        out,
        "
static inline int64_t {name}_load(uint64_t cell) {{
    {follow_index}uint64_t bit = cell * {width};
    uint64_t word = {name}_data[bit / 64] >> (bit % 64);{spill}
    return (int64_t)(word & {code_mask});
}}
"
    )
}

/// The C that turns `cell` from a cell of the table into one of the data.
fn index_statements(geometry: &Geometry, name: &CName) -> String {
    let Geometry {
        leaf_shift,
        node_shift,
        ..
    } = *geometry;
    let top_shift = leaf_shift + node_shift;
    let (node_mask, leaf_mask) = (mask(node_shift), mask(leaf_shift));
    format!(
        "uint64_t node = {name}_top[cell >> {top_shift}];
    uint64_t leaf = {name}_nodes[(node << {node_shift}) | ((cell >> {leaf_shift}) & {node_mask})];
    cell = (leaf << {leaf_shift}) | (cell & {leaf_mask});
    "
    )
}

/// The literal with so many low bits set.
fn mask(bits: u8) -> String {
    format!("{:#x}u", (1u64 << bits) - 1)
}

/// Writes an array of the narrowest unsigned type that holds its items.
pub(super) fn write_narrow_array(
    name: &str,
    items: impl Iterator<Item = u64> + Clone,
    out: &mut impl Write,
) -> io::Result<()> {
    let largest = items.clone().fold(u8::MAX.into(), u64::max);
    let bits = (largest.ilog2() + 1).next_power_of_two();
    write_array(name, bits, items, out)
}

fn write_array(
    name: &str,
    bits: u32,
    items: impl Iterator<Item = u64>,
    out: &mut impl Write,
) -> io::Result<()> {
    write!(out, "\nstatic const uint{bits}_t {name}[] = {{")?;
    // The first item starts a line too.
    let mut column = LINE;
    for item in items {
        // Hexadecimal needs no suffix to be unsigned, and is shorter for large numbers.
        let text = if i32::try_from(item).is_ok() {
            format!("{item},")
        } else {
            format!("{item:#x},")
        };
        if column + text.len() > LINE {
            column = 0;
            writeln!(out)?;
        }
        column += text.len();
        out.write_all(text.as_bytes())?;
    }
    writeln!(out, "\n}};")
}
