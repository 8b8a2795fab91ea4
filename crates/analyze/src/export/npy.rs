//! NumPy's `.npy`, version 1.0: an array with the table's axes.

use std::io::{self, Write};

use pilebase::ValueKind;
use pilebase::value::Valuation;

use super::{ENDLESS, OUTSIDE, number, outcome_number};
use crate::Solution;
use crate::export::Error;

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The array starts on a multiple of this.
const ALIGNMENT: usize = 64;

/// Writes the whole box of cells, with [`OUTSIDE`] where `where` leaves one out. Bags make one axis.
pub fn npy(solution: &Solution, out: &mut impl Write) -> Result<(), Error> {
    let (numbering, kind) = (solution.numbering(), solution.table().value_kind());
    // A sign bit besides the cell's bits, of which a remoteness spends one on the outcome.
    let bits = solution.table().head().header.geometry.width + u8::from(kind == ValueKind::Grundy);
    let size = usize::from(bits.div_ceil(8).next_power_of_two());
    let (fields, item) = match kind {
        ValueKind::Remoteness => (
            format!("[('outcome', '|i1'), ('remoteness', '<i{size}')]"),
            1 + size,
        ),
        _ => (format!("'<i{size}'"), size),
    };
    let sizes = numbering.grid().map_or(vec![numbering.cells()], |grid| {
        grid.axes().iter().map(|axis| axis.size()).collect()
    });
    let shape: String = sizes.iter().map(|size| format!("{size},")).collect();
    let header = format!("{{'descr': {fields}, 'fortran_order': False, 'shape': ({shape})}}");
    let length = (MAGIC.len() + 2 + header.len() + 1).next_multiple_of(ALIGNMENT) - MAGIC.len() - 2;
    out.write_all(MAGIC)?;
    out.write_all(&(length as u16).to_le_bytes())?;
    writeln!(out, "{header:0$}", length - 1)?;

    // Every byte of -1 is -1, whatever its size.
    let skip = |cells: u64, out: &mut dyn Write| {
        io::copy(
            &mut io::Read::take(io::repeat(OUTSIDE as u8), cells * item as u64),
            out,
        )
    };
    let (mut next, mut codes, mut bytes) = (0, Vec::new(), Vec::new());
    solution.spans(|_, cells| {
        skip(cells.start - next, out)?;
        next = cells.end;
        solution.codes(cells, &mut codes)?;
        bytes.clear();
        for value in codes
            .iter()
            .map(|&stored| Valuation::from(kind).decode(stored))
        {
            if kind != ValueKind::Grundy {
                bytes.push(outcome_number(value.outcome()) as u8);
            }
            if kind != ValueKind::Outcome {
                bytes.extend(
                    &number(value)
                        .map_or(ENDLESS.into(), i64::from)
                        .to_le_bytes()[..size],
                );
            }
        }
        out.write_all(&bytes)?;
        Ok(true)
    })?;
    skip(numbering.cells() - next, out)?;
    Ok(())
}
