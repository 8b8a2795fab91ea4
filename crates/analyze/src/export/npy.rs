//! NumPy's `.npy`, version 1.0: an array with the table's axes.

use std::io::{self, Read, Write};

use pilebase::Value;
use pilebase::position::{Grid, Numbering, Positions};
use pilebase::value::Valuation;

use super::{ENDLESS, Error, OUTSIDE, outcome_number};
use crate::Solution;

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The array starts on a multiple of this.
const ALIGNMENT: usize = 64;

/// What the array holds for a cell. Each `size` is the bytes of a signed integer.
#[derive(Clone, Copy)]
enum ArrayElement {
    Outcome,
    Grundy { size: usize },
    OutcomeAndRemoteness { size: usize },
}

/// The most points in the box of a sparse table.
const MOST_POINTS: u64 = 1 << 32;

/// Writes the whole box of cells, with [`OUTSIDE`] where the table lacks one. Bags make one axis.
pub fn npy(solution: &Solution, out: &mut impl Write) -> Result<(), Error> {
    let valuation = solution.valuation();
    let element = ArrayElement::of(solution);
    let numbering = numbering_of_array(solution)?;
    write_header(&numbering, element, out)?;

    let mut written = 0;
    let mut codes = Vec::new();
    let mut bytes = Vec::new();
    solution.spans(|first, cells| {
        let start = numbering.index(first).unwrap_or(written);
        element.write_outside(start - written, out)?;
        written = start + (cells.end - cells.start);
        solution.codes(cells, &mut codes)?;
        bytes.clear();
        for &code in &codes {
            element.push(valuation.decode(code), &mut bytes);
        }
        out.write_all(&bytes)?;
        Ok(true)
    })?;
    Ok(element.write_outside(numbering.cells() - written, out)?)
}

fn numbering_of_array(solution: &Solution) -> Result<Numbering, Error> {
    let Some(classes) = solution.numbering().classes() else {
        return Ok(solution.numbering().clone());
    };
    let grid = Grid::new(classes.coordinates().clone()).ok();
    let grid = grid.filter(|grid| grid.cells() <= MOST_POINTS);
    grid.map(Numbering::Grid).ok_or(Error::ArrayTooLarge)
}

fn write_header(
    numbering: &Numbering,
    element: ArrayElement,
    out: &mut impl Write,
) -> io::Result<()> {
    let sizes = match numbering.positions() {
        Positions::Coordinates(own) => own.axes().iter().map(|axis| axis.size()).collect(),
        Positions::Bags(_) => vec![numbering.cells()],
    };
    let shape: String = sizes.iter().map(|size| format!("{size},")).collect();
    let dtype = element.dtype();
    let header = format!("{{'descr': {dtype}, 'fortran_order': False, 'shape': ({shape})}}");

    // The header comes after its length, and is padded with spaces before a line end.
    let before = MAGIC.len() + size_of::<u16>();
    let length = (before + header.len() + 1).next_multiple_of(ALIGNMENT) - before;
    out.write_all(MAGIC)?;
    out.write_all(&(length as u16).to_le_bytes())?;
    writeln!(out, "{header:padded$}", padded = length - 1)
}

impl ArrayElement {
    fn of(solution: &Solution) -> ArrayElement {
        let width = solution.cell_width();
        let size = |bits: u8| usize::from(bits.div_ceil(8).next_power_of_two());
        match solution.valuation() {
            Valuation::Outcome => ArrayElement::Outcome,
            // A sign takes one bit more.
            Valuation::Grundy => ArrayElement::Grundy {
                size: size(width + 1),
            },
            // The bit that a cell spends on the outcome serves as the sign.
            Valuation::Remoteness => ArrayElement::OutcomeAndRemoteness { size: size(width) },
        }
    }

    /// The type, as NumPy writes it.
    fn dtype(self) -> String {
        match self {
            ArrayElement::Outcome => "'<i1'".into(),
            ArrayElement::Grundy { size } => format!("'<i{size}'"),
            ArrayElement::OutcomeAndRemoteness { size } => {
                format!("[('outcome', '|i1'), ('remoteness', '<i{size}')]")
            }
        }
    }

    fn bytes(self) -> usize {
        match self {
            ArrayElement::Outcome => 1,
            ArrayElement::Grundy { size } => size,
            ArrayElement::OutcomeAndRemoteness { size } => 1 + size,
        }
    }

    #[inline]
    fn push(self, value: Value, bytes: &mut Vec<u8>) {
        let outcome = outcome_number(value.outcome()) as u8;
        let number = value
            .number()
            .map_or(ENDLESS.into(), u64::cast_signed)
            .to_le_bytes();
        match self {
            ArrayElement::Outcome => bytes.push(outcome),
            ArrayElement::Grundy { size } => bytes.extend(&number[..size]),
            ArrayElement::OutcomeAndRemoteness { size } => {
                bytes.push(outcome);
                bytes.extend(&number[..size]);
            }
        }
    }

    /// Writes [`OUTSIDE`] for so many cells. It is -1, of which every byte is -1 at any size.
    fn write_outside(self, cells: u64, out: &mut dyn Write) -> io::Result<()> {
        let mut filling = io::repeat(OUTSIDE as u8).take(cells * self.bytes() as u64);
        io::copy(&mut filling, out)?;
        Ok(())
    }
}
