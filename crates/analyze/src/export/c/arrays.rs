//! A table's sections as C arrays, and the function that reads a cell from them.

use std::io::{self, Write};

use pilebase::format::header::Geometry;
use pilebase::{Layout, Table};

use crate::export::Error;

const LINE: usize = 120;

fn entries(section: &[[u8; 4]]) -> impl Iterator<Item = u64> + Clone {
    section
        .iter()
        .map(|entry| u32::from_le_bytes(*entry).into())
}

/// The C code checks neither checksums nor indices, so all of both are checked here.
pub(super) fn check(table: &Table) -> Result<(), Error> {
    table.verify()?;
    let cells = table.cells();
    let Geometry {
        layout,
        width,
        row_stride,
        leaf_shift,
        node_shift,
    } = cells.geometry;
    let last = |section| u128::from(entries(section).max().unwrap_or(0));
    let leaf = (table.head().header.numbering.rows() * row_stride).min(1 << leaf_shift);
    let bits = ((last(cells.nodes) << leaf_shift) + u128::from(leaf)) * u128::from(width);
    let is_inside = (last(cells.top) + 1) << node_shift <= cells.nodes.len() as u128
        && bits.div_ceil(64) < cells.data.len() as u128 / 8;
    if layout == Layout::Dense || is_inside {
        Ok(())
    } else {
        Err(Error::DamagedIndex)
    }
}

/// Writes the arrays, and `NAME_load`, which gives the code in a cell.
pub(super) fn write(table: &Table, name: &str, out: &mut impl Write) -> io::Result<()> {
    let cells = table.cells();
    let Geometry {
        layout,
        width,
        leaf_shift,
        node_shift,
        ..
    } = cells.geometry;
    let mask = |bits: u8| format!("{:#x}u", (1u64 << bits) - 1);
    let mut steps = String::new();
    if layout == Layout::Compact {
        array(&format!("{name}_top"), entries(cells.top), None, out)?;
        array(&format!("{name}_nodes"), entries(cells.nodes), None, out)?;
        steps = format!(
            "uint64_t node = {name}_top[cell >> {}];
    uint64_t leaf = {name}_nodes[(node << {node_shift}) | ((cell >> {leaf_shift}) & {})];
    cell = (leaf << {leaf_shift}) | (cell & {});
    ",
            leaf_shift + node_shift,
            mask(node_shift),
            mask(leaf_shift)
        );
    }
    array(
        &format!("{name}_data"),
        cells
            .data
            .as_chunks()
            .0
            .iter()
            .map(|word| u64::from_le_bytes(*word)),
        Some(64),
        out,
    )?;
    // A cell may lie across two words. The data ends in a spare one, and two shifts avoid a shift by 64.
    let spill = match 64 % width {
        0 => String::new(),
        _ => format!("\n    word |= ({name}_data[bit / 64 + 1] << 1) << (63 - bit % 64);"),
    };
    write!(
        out,
        "
static inline int64_t {name}_load(uint64_t cell) {{
    {steps}uint64_t bit = cell * {width};
    uint64_t word = {name}_data[bit / 64] >> (bit % 64);{spill}
    return (int64_t)(word & {});
}}
",
        mask(width)
    )
}

/// Writes an array of integers of so many bits, or of the fewest that hold them.
pub(super) fn array(
    name: &str,
    items: impl Iterator<Item = u64> + Clone,
    bits: Option<u32>,
    out: &mut impl Write,
) -> io::Result<()> {
    let bits =
        bits.unwrap_or_else(|| (items.clone().fold(255, u64::max).ilog2() + 1).next_power_of_two());
    write!(out, "\nstatic const uint{bits}_t {name}[] = {{")?;
    let mut column = LINE;
    for item in items {
        // Hexadecimal needs no suffix to be unsigned, and is shorter for large numbers.
        let text = if item < 1 << 31 {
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
