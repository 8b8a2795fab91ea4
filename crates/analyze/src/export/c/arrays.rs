//! A table's sections as C arrays, and the function that reads a cell from them.

use std::io::{self, Write};

use pilebase::Layout;
use pilebase::format::header::Geometry;

use super::CName;
use super::form::{Spelling, StoredCells};

/// The most characters in a line of numbers.
const LINE: usize = 120;
/// The bytes of data in a line of text, which has a character for every six bits of them.
const BYTES_IN_A_STRING: usize = 96;
const CHARACTERS_IN_A_STRING: usize = BYTES_IN_A_STRING * 8 / 6;

pub(super) fn entries(section: &[[u8; 4]]) -> impl Iterator<Item = u64> + Clone {
    section
        .iter()
        .map(|entry| u32::from_le_bytes(*entry).into())
}

/// Writes the arrays, and the function `load`, which gives the code in a cell.
pub(super) fn write(
    cells: &StoredCells,
    spelling: Spelling,
    name: &CName,
    out: &mut impl Write,
) -> io::Result<()> {
    let inner = name.inner();
    let mut follow_index = String::new();
    if cells.geometry.layout == Layout::Compact {
        write_narrow_array(&format!("{inner}_top"), entries(cells.top), out)?;
        write_narrow_array(&format!("{inner}_nodes"), entries(cells.nodes), out)?;
        follow_index = index_statements(&cells.geometry, &inner);
    }
    let array = format!("{inner}_data");
    let width = cells.geometry.width;
    let read_word = match spelling {
        Spelling::Numbers => write_words(&array, &cells.data, width, out)?,
        Spelling::Text => write_strings(&array, &cells.data, width, out)?,
    };
    let code_mask = mask(width);
    write!(
        out,
        "
static inline int64_t {inner}_load(uint64_t cell) {{
    {follow_index}uint64_t bit = cell * {width};
    {read_word}
    return (int64_t)(word & {code_mask});
}}
"
    )
}

/// Writes the data as numbers, and gives the C that sets `word` to its bits from `bit` on.
fn write_words(array: &str, data: &[u8], width: u8, out: &mut impl Write) -> io::Result<String> {
    let words = data
        .as_chunks()
        .0
        .iter()
        .map(|word| u64::from_le_bytes(*word));
    write_array(array, u64::BITS, words, out)?;
    // A cell may lie across two words. The data ends in a spare one, and two shifts avoid a shift
    // by 64.
    let spill = match 64 % width {
        0 => String::new(),
        _ => format!("\n    word |= ({array}[bit / 64 + 1] << 1) << (63 - bit % 64);"),
    };
    Ok(format!(
        "uint64_t word = {array}[bit / 64] >> (bit % 64);{spill}"
    ))
}

/// As [`write_words`], as strings. Each is short, since compilers limit the length of one.
fn write_strings(array: &str, data: &[u8], width: u8, out: &mut impl Write) -> io::Result<String> {
    let length = CHARACTERS_IN_A_STRING;
    writeln!(out, "\n// The low six bits of each character are data.")?;
    writeln!(out, "static const char {array}[][{}] = {{", length + 1)?;
    for bytes in data.chunks(BYTES_IN_A_STRING) {
        writeln!(out, "\"{}\",", string_of(bytes))?;
    }
    writeln!(out, "}};")?;
    let characters = if 6 % width == 0 {
        1
    } else {
        (width + 5).div_ceil(6)
    };
    Ok(format!(
        "uint64_t word = 0;
    for (uint64_t at = bit / 6 + {characters}; at-- > bit / 6;) {{
        word = word << 6 | (uint64_t)({array}[at / {length}][at % {length}] & 63);
    }}
    word >>= bit % 6;"
    ))
}

/// Four characters for every three bytes: `@` for 0 up to `~` for 62, and `?` for 63.
fn string_of(bytes: &[u8]) -> String {
    let mut text = String::new();
    for three in bytes.chunks(3) {
        let bits = three
            .iter()
            .rfold(0, |bits, &byte| bits << 8 | u32::from(byte));
        for shift in [0, 6, 12, 18] {
            match char::from((bits >> shift & 63) as u8 + b'@') {
                '\\' => text.push_str("\\\\"),
                // Two in a row would start a trigraph.
                '\x7f' if text.ends_with('?') => text.push_str("\\?"),
                '\x7f' => text.push('?'),
                plain => text.push(plain),
            }
        }
    }
    text
}

/// The C that turns `cell` from a cell of the table into one of the data.
fn index_statements(geometry: &Geometry, name: &str) -> String {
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

pub(super) fn write_array(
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
