//! `NAME_code`: the C function from a position to the code in its cell, or -1 outside the table.
//!
//! Both writers return the function's parameters, and the arguments that pass them on.

use std::io::{self, Write};

use pilebase::position::BagBounds;
use pilebase::position::Grid;

use super::arrays::array;
use crate::Solution;

/// C has no literal for the least number: its digits overflow before the sign applies.
fn literal(number: i64) -> String {
    match number {
        i64::MIN => "INT64_MIN".into(),
        _ => number.to_string(),
    }
}

pub(super) fn coordinates(
    solution: &Solution,
    grid: &Grid,
    name: &str,
    out: &mut impl Write,
) -> io::Result<(String, String)> {
    let axes = grid.axes();
    let list = |prefix| {
        (0..axes.len())
            .map(|at| format!("{prefix}x{at}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    writeln!(
        out,
        "\nstatic inline int64_t {name}_code({}) {{\n    uint64_t cell = 0;",
        list("int64_t ")
    )?;
    if let Some(period) = solution.period() {
        let (first, length, high) = (
            literal(period.preperiod()),
            period.length(),
            literal(axes[0].high()),
        );
        writeln!(
            out,
            "    if (x0 > {high}) x0 = {first} + (int64_t)(((uint64_t)x0 - (uint64_t){first}) % {length}u);"
        )?;
    }
    for (at, axis) in axes.iter().enumerate() {
        let (low, high) = (literal(axis.low()), literal(axis.high()));
        let step = if at + 1 == axes.len() {
            solution.table().cells().geometry.row_stride
        } else {
            axis.size()
        };
        writeln!(out, "    if (x{at} < {low} || x{at} > {high}) return -1;")?;
        writeln!(
            out,
            "    cell = cell * {step}u + (uint64_t)(x{at} - {low});"
        )?;
    }
    for term in grid.constraints() {
        let products: Vec<_> = (0..)
            .zip(&term.coefficients)
            .map(|(at, &c)| format!("{} * x{at}", literal(c)))
            .collect();
        writeln!(
            out,
            "    if ({} > {}) return -1;",
            products.join(" + "),
            literal(term.bound)
        )?;
    }
    writeln!(out, "    return {name}_load(cell);\n}}")?;
    Ok((list("int64_t "), list("")))
}

/// Ranks a bag as docs/format.md says, with `N(t, c, s)` in an array.
pub(super) fn piles(
    bounds: BagBounds,
    name: &str,
    out: &mut impl Write,
) -> io::Result<(String, String)> {
    let [total, count, size] =
        [bounds.total, bounds.count, bounds.size].map(|bound| bound as usize);
    // A bound that the other two imply takes no room in the array.
    let totals = if total < count * size { total + 1 } else { 1 };
    let counts = if count < total || totals == 1 {
        count + 1
    } else {
        1
    };
    let pile_step = if counts > 1 { size + 1 } else { 0 };
    let stone_step = if totals > 1 { counts * (size + 1) } else { 0 };
    let mut within: Vec<u64> = Vec::new();
    for (t, c) in (0..totals).flat_map(|t| (0..counts).map(move |c| (t, c))) {
        within.push(1);
        for s in 1..=size {
            let (at, fits) = (
                within.len(),
                (totals == 1 || s <= t) && (counts == 1 || c > 0),
            );
            within.push(
                within[at - 1]
                    + if fits {
                        within[at - s * stone_step - pile_step]
                    } else {
                        0
                    },
            );
        }
    }
    array(&format!("{name}_bags"), within.iter().copied(), None, out)?;
    let (parameters, start) = (
        "const int64_t *piles, size_t count",
        within.len() - size - 1,
    );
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
    )?;
    Ok((parameters.into(), "piles, count".into()))
}
