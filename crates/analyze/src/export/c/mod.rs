//! One C header with a table's bits and inline lookups.
//!
//! No user's text becomes an identifier but the checked [`CName`]. The rest goes through
//! [`comment`].

mod arrays;
mod form;
mod locate;
mod name;

use std::io::{self, Write};

use pilebase::position::Numbering;
use pilebase::value::Valuation;
use pilebase::{Layout, Outcome};
use pilebase_rules::text::is_in_name;

pub use form::CLayouts;
pub use name::{CName, InvalidCName};

use super::{ENDLESS, Error, OUTSIDE, outcome_number};
use crate::Solution;
use locate::CSignature;

/// The most characters of a comment, which may be of a parameter with a million items.
const LONGEST_COMMENT: usize = 400;

/// A function that users of the header call.
struct CLookup {
    /// The comment above it, with its line end, or nothing.
    remark: String,
    returns: &'static str,
    /// What follows the header's name in its own.
    suffix: &'static str,
    /// The statements that give the result from a cell's `code`.
    body: String,
}

/// Writes the header, which is valid C99 and C++11, and says which layout it has.
pub fn c(
    solution: &Solution,
    layouts: CLayouts,
    name: &CName,
    out: &mut impl Write,
) -> Result<Layout, Error> {
    let table = solution.table()?;
    let (cells, spelling) = form::shortest(solution, layouts, name)?;
    let layout = cells.geometry.layout;
    for line in introduction(solution, layout) {
        writeln!(out, "// {}", comment(&line))?;
    }
    let fingerprint = crc32fast::hash(&table.as_bytes()[..table.head().body]);
    write_preamble(name, fingerprint, out)?;
    arrays::write(&cells, spelling, name, out)?;
    let signature = match solution.numbering() {
        Numbering::Grid(grid) => locate::coordinates(solution, grid, &cells, name, out)?,
        Numbering::Ranks(ranks) => locate::piles(ranks.bounds(), name, out)?,
    };
    for lookup in lookups(solution.valuation(), name) {
        lookup.write(name, &signature, out)?;
    }
    writeln!(out, "\n#endif")?;
    Ok(layout)
}

/// What the table is, and what its lookups take.
fn introduction(solution: &Solution, layout: Layout) -> Vec<String> {
    let mut lines = Vec::new();
    let description = solution.game().map(|game| game.description());
    lines.extend(description.filter(|text| !text.is_empty()));

    let play = if solution.is_misere() {
        "misere"
    } else {
        "normal"
    };
    lines.push(format!(
        "Written by `pilebase export`: {}, {play} play, {layout} layout.",
        solution.valuation(),
    ));
    for (name, value) in solution.parameters() {
        lines.push(format!("  param {name} = {value}"));
    }
    for (at, axis) in solution.axes().iter().enumerate() {
        let (name, low, high) = (axis.name(), axis.low(), axis.high());
        lines.push(format!("  x{at} is {name}, from {low} to {high}"));
    }
    if let Some(period) = solution.period() {
        let (start, length) = (period.preperiod(), period.length());
        lines.push(format!(
            "  or larger: from {start} on, values have period {length}"
        ));
    }
    lines
}

/// Text that cannot leave its `//` line: without line ends, a backslash, the trigraph `??/` for
/// one, or anything that changes the direction of writing.
fn comment(text: &str) -> String {
    let is_plain = |c: char| is_in_name(c) || (c.is_ascii_graphic() && c != '\\');
    let (start, rest) = text.split_at(text.floor_char_boundary(LONGEST_COMMENT));
    let plain = start.replace(|c| !is_plain(c), " ") + if rest.is_empty() { "" } else { "..." };
    plain.replace("??", "? ? ").trim_end().into()
}

/// The include guard, the includes and the constants.
///
/// A plain guard would pass over another table of the same name, and answer for it from this one.
/// The constants have a guard of their own, since `nim` and `Nim` share them.
fn write_preamble(name: &CName, fingerprint: u32, out: &mut impl Write) -> io::Result<()> {
    let upper = name.upper();
    let [lose, win, draw] = [Outcome::Lose, Outcome::Win, Outcome::Draw].map(outcome_number);
    write!(
        out,
        "
#ifdef PILEBASE_TABLE_{name}_H
#if PILEBASE_TABLE_{name}_H + 0 != {fingerprint:#x}
#error \"another table is also named {name}; export one of them under another name\"
#endif
#else
#define PILEBASE_TABLE_{name}_H {fingerprint:#x}

#include <stddef.h>
#include <stdint.h>

#ifndef PILEBASE_OUTCOMES_{upper}
#define PILEBASE_OUTCOMES_{upper}
// Outcomes are for the player to move. \
Every lookup gives {upper}_OUTSIDE for a position that is not in the table.
enum {{ {upper}_ENDLESS = {ENDLESS}, {upper}_OUTSIDE = {OUTSIDE}, \
{upper}_LOSE = {lose}, {upper}_WIN = {win}, {upper}_DRAW = {draw} }};
#endif
"
    )
}

/// The lookups of one kind of value. They do in C what [`Valuation::decode`] does.
fn lookups(valuation: Valuation, name: &CName) -> Vec<CLookup> {
    let upper = name.upper();
    let decided = |is_lost: &str| format!("{is_lost} ? {upper}_LOSE : {upper}_WIN");
    let outcome = |expression: String| CLookup {
        remark: String::new(),
        returns: "int",
        suffix: "outcome",
        body: format!("return {expression};"),
    };
    match valuation {
        Valuation::Outcome => {
            vec![outcome(format!(
                "code >= 2 ? {upper}_DRAW : {}",
                decided("code == 1")
            ))]
        }
        Valuation::Grundy => vec![
            outcome(decided("code == 0")),
            CLookup {
                remark: String::new(),
                returns: "int64_t",
                suffix: "grundy",
                body: "return code;".into(),
            },
        ],
        Valuation::Remoteness => vec![
            outcome(format!(
                "code == 0 ? {upper}_DRAW : {}",
                decided("code % 2 == 0")
            )),
            CLookup {
                remark: format!(
                    "// The moves left in perfect play, or {upper}_ENDLESS for a draw.\n"
                ),
                returns: "int64_t",
                suffix: "remoteness",
                body: format!("if (code == 0) return {upper}_ENDLESS;\n    return (code - 1) / 2;"),
            },
        ],
    }
}

impl CLookup {
    fn write(&self, name: &CName, signature: &CSignature, out: &mut impl Write) -> io::Result<()> {
        let CLookup {
            remark,
            returns,
            suffix,
            body,
        } = self;
        let CSignature {
            parameters,
            arguments,
        } = signature;
        let (upper, inner) = (name.upper(), name.inner());
        write!(
            out,
            "
{remark}static inline {returns} {name}_{suffix}({parameters}) {{
    int64_t code = {inner}_code({arguments});
    if (code < 0) return {upper}_OUTSIDE;
    {body}
}}
"
        )
    }
}
