//! One C header with a table's bits, in the layout that they have, and inline lookups.
//!
//! No user's text becomes an identifier but the checked [`CName`]. The rest goes through
//! [`comment`].

mod arrays;
mod locate;
mod name;

use std::io::{self, Write};

use pilebase::Outcome;
use pilebase::position::Numbering;
use pilebase::value::Valuation;

pub use name::{CName, InvalidCName};

use super::{ENDLESS, Error, OUTSIDE, outcome_number};
use crate::Solution;
use locate::CSignature;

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

/// Writes the header, which is valid C99 and C++11.
pub fn c(solution: &Solution, name: &CName, out: &mut impl Write) -> Result<(), Error> {
    let table = solution.table();
    arrays::check(table)?;
    for line in introduction(solution)? {
        writeln!(out, "// {}", comment(&line))?;
    }
    write_preamble(name, out)?;
    arrays::write(table, name, out)?;
    let signature = match solution.numbering() {
        Numbering::Grid(grid) => locate::coordinates(solution, grid, name, out)?,
        Numbering::Ranks(ranks) => locate::piles(ranks.bounds(), name, out)?,
    };
    for lookup in lookups(table.valuation(), name) {
        lookup.write(name, &signature, out)?;
    }
    Ok(writeln!(out, "\n#endif")?)
}

/// What the table is, and what its lookups take.
fn introduction(solution: &Solution) -> Result<Vec<String>, Error> {
    let table = solution.table();
    let mut lines = Vec::new();
    let description = solution.game().map(|game| game.description());
    lines.extend(description.filter(|text| !text.is_empty()));

    let play = if table.is_misere() {
        "misere"
    } else {
        "normal"
    };
    lines.push(format!(
        "Written by `pilebase export`: {}, {play} play, {} layout.",
        table.valuation(),
        table.layout()
    ));
    for (name, value) in table.parameters()? {
        lines.push(format!("  param {name} = {value}"));
    }
    for (at, axis) in table.axes().iter().enumerate() {
        let (name, low, high) = (axis.name(), axis.low(), axis.high());
        lines.push(format!("  x{at} is {name}, from {low} to {high}"));
    }
    if let Some(period) = solution.period() {
        let (start, length) = (period.preperiod(), period.length());
        lines.push(format!(
            "  or larger: from {start} on, values have period {length}"
        ));
    }
    Ok(lines)
}

/// Text that cannot leave its `//` line: without line ends, a backslash, the trigraph `??/` for
/// one, or anything that changes the direction of writing.
fn comment(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || (c.is_ascii_graphic() && c != '\\');
    let plain = text.replace(|c| !is_plain(c), " ");
    plain.replace("??", "? ? ").trim_end().into()
}

/// The include guard, the includes and the constants.
fn write_preamble(name: &CName, out: &mut impl Write) -> io::Result<()> {
    let upper = name.upper();
    let [lose, win, draw] = [Outcome::Lose, Outcome::Win, Outcome::Draw].map(outcome_number);
    write!(
        out,
        "
#ifndef PILEBASE_TABLE_{name}_H
#define PILEBASE_TABLE_{name}_H

#include <stddef.h>
#include <stdint.h>

// Outcomes are for the player to move. \
Every lookup gives {upper}_OUTSIDE for a position that is not in the table.
enum {{ {upper}_ENDLESS = {ENDLESS}, {upper}_OUTSIDE = {OUTSIDE}, \
{upper}_LOSE = {lose}, {upper}_WIN = {win}, {upper}_DRAW = {draw} }};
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
        let upper = name.upper();
        write!(
            out,
            "
{remark}static inline {returns} {name}_{suffix}({parameters}) {{
    int64_t code = {name}_code({arguments});
    if (code < 0) return {upper}_OUTSIDE;
    {body}
}}
"
        )
    }
}
