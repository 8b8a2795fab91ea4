//! `code`: the C function from a position to the code in its cell, or -1 outside the table.

use std::io::{self, Write};

use pilebase::Period;
use pilebase::position::{BagBounds, Constraint, Grid, Numbering, Positions};

use super::arrays::write_narrow_array;
use super::form::StoredCells;
use super::signature::{CSignature, literal};
use super::{CName, classes};
use crate::Solution;
use crate::export::Error;

/// Writes the function, and any array that it needs.
pub(super) fn write(
    solution: &Solution,
    cells: &StoredCells,
    name: &CName,
    out: &mut impl Write,
) -> Result<(), Error> {
    match solution.numbering() {
        Numbering::Grid(grid) => Ok(coordinates(solution, grid, cells, name, out)?),
        Numbering::Ranks(ranks) => Ok(piles(ranks.bounds(), name, out)?),
        Numbering::Classes(_) => classes::write(solution, name, out),
    }
}

/// Writes the function for a grid.
fn coordinates(
    solution: &Solution,
    grid: &Grid,
    cells: &StoredCells,
    name: &CName,
    out: &mut impl Write,
) -> io::Result<()> {
    let name = name.inner();
    let axes = grid.axes();
    let parameters = CSignature::of(solution.positions()).parameters;
    writeln!(out, "\nstatic inline int64_t {name}_code({parameters}) {{")?;
    writeln!(out, "    uint64_t cell = 0;")?;
    if let Some(period) = solution.period() {
        let last_stored = axes[0].low().wrapping_add_unsigned(cells.count - 1);
        write_fold(period, last_stored, out)?;
    }
    let row_stride = cells.geometry.row_stride;
    for (at, axis) in axes.iter().enumerate() {
        let (low, high) = (literal(axis.low()), literal(axis.high()));
        let is_last = at + 1 == axes.len();
        let step = if is_last { row_stride } else { axis.size() };
        writeln!(out, "    if (x{at} < {low} || x{at} > {high}) return -1;")?;
        writeln!(
            out,
            "    cell = cell * {step}u + (uint64_t)(x{at} - {low});"
        )?;
    }
    for constraint in grid.constraints() {
        writeln!(out, "    if ({}) return -1;", violation(constraint))?;
    }
    writeln!(out, "    return {name}_load(cell);\n}}")
}

/// Writes the statement that brings a heap past the last that is stored back among them.
fn write_fold(period: Period, last_stored: i64, out: &mut impl Write) -> io::Result<()> {
    let high = literal(last_stored);
    let first = literal(period.preperiod());
    // Unsigned, the difference cannot overflow.
    let phase = format!("((uint64_t)x0 - (uint64_t){first}) % {}u", period.length());
    writeln!(
        out,
        "    if (x0 > {high}) x0 = {first} + (int64_t)({phase});"
    )
}

/// The condition that holds where a `where` term leaves a position out.
pub(super) fn violation(constraint: &Constraint) -> String {
    let coefficients = constraint.coefficients.iter().enumerate();
    let products: Vec<String> = coefficients
        .map(|(at, &coefficient)| format!("{} * x{at}", literal(coefficient)))
        .collect();
    format!("{} > {}", products.join(" + "), literal(constraint.bound))
}

/// `N(t, c, s)` of docs/format.md: how many bags have at most `t` stones in at most `c` piles of
/// at most `s`. A bound that the other two imply takes no room, and its step is 0.
struct BagCountArray {
    /// With `s` changing fastest, and `t` slowest.
    entries: Vec<u64>,
    /// The entries from one `t` to the next, and from one `c` to the next.
    stone_step: usize,
    pile_step: usize,
}

impl BagCountArray {
    fn new(bounds: BagBounds) -> BagCountArray {
        let total = bounds.total as usize;
        let count = bounds.count as usize;
        let size = bounds.size as usize;
        let totals = if total < count * size { total + 1 } else { 1 };
        let counts = if count < total || totals == 1 {
            count + 1
        } else {
            1
        };
        let pile_step = if counts > 1 { size + 1 } else { 0 };
        let stone_step = if totals > 1 { counts * (size + 1) } else { 0 };

        let mut entries = Vec::new();
        for t in 0..totals {
            for c in 0..counts {
                // Only the empty bag has no pile above 0.
                let mut bags = 1;
                entries.push(bags);
                for s in 1..=size {
                    // Those with a pile of `s` are that pile and any bag that fits beside it.
                    let has_stones = totals == 1 || s <= t;
                    let has_pile = counts == 1 || c > 0;
                    if has_stones && has_pile {
                        bags += entries[entries.len() - s * stone_step - pile_step];
                    }
                    entries.push(bags);
                }
            }
        }
        BagCountArray {
            entries,
            stone_step,
            pile_step,
        }
    }
}

/// Writes the function for bags, which ranks them as docs/format.md says.
fn piles(bounds: BagBounds, name: &CName, out: &mut impl Write) -> io::Result<()> {
    let name = name.inner();
    let BagBounds { total, count, size } = bounds;
    let BagCountArray {
        entries,
        stone_step,
        pile_step,
    } = BagCountArray::new(bounds);
    write_narrow_array(&format!("{name}_bags"), entries.iter().copied(), out)?;
    // Ranking starts with all stones and piles to spare: in the last run of `s`.
    let start = entries.len() - (size as usize + 1);
    let parameters = CSignature::of(Positions::Bags(bounds)).parameters;
    write!(
        out,
        "
// Piles come in any order, and empty ones do not count. The table holds bags of
// up to {total} stones in up to {count} piles of up to {size}.
static inline int64_t {name}_code({parameters}) {{
    int64_t stones = 0, used = 0, pile = 0, at = {start};
    uint64_t cell = 0;
    for (size_t i = 0; i < count; i++) {{
        if (piles[i] < 0 || piles[i] > {size}) return -1;
        stones += piles[i];
        used += piles[i] > 0;
        if (stones > {total} || used > {count}) return -1;
        if (piles[i] > pile) pile = piles[i];
    }}
    while (pile > 0) {{
        int64_t next = 0;
        for (size_t i = 0; i < count; i++) {{
            if (piles[i] == pile) {{
                cell += {name}_bags[at + pile - 1];
                at -= pile * {stone_step} + {pile_step};
            }} else if (piles[i] < pile && piles[i] > next) {{
                next = piles[i];
            }}
        }}
        pile = next;
    }}
    return {name}_load(cell);
}}
"
    )
}
