//! One C header with inline lookups, from a table's bits, from its proof's automaton, or from both.
//!
//! No user's text becomes an identifier but the checked [`CName`]. The rest goes through
//! [`comment`].

mod arrays;
mod automaton;
mod classes;
mod form;
mod locate;
mod name;
mod signature;

use std::io::{self, Write};

use pilebase::format::automaton::Automaton;
use pilebase::position::Positions;
use pilebase::value::Valuation;
use pilebase::{Layout, Outcome};
use pilebase_rules::text::is_in_name;

pub use form::CLayouts;
pub use name::{CName, InvalidCName};

use super::{ENDLESS, Error, OUTSIDE, outcome_number};
use crate::Solution;
use automaton::TOO_LARGE;
use signature::CSignature;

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
    /// The result for a Grundy value that has no code, if it is not that of a position outside.
    if_too_large: Option<String>,
}

/// What a header answers from: the cells if it holds the position, and otherwise the automaton.
/// It has at least one of the two.
struct Contents<'a> {
    layout: Option<Layout>,
    automaton: Option<Automaton<'a>>,
}

/// Writes the header, which is valid C99 and C++11, and says which layout its cells have.
///
/// Without `layouts` it has no cells, and answers from the automaton alone.
pub fn c(
    solution: &Solution,
    layouts: Option<CLayouts>,
    name: &CName,
    out: &mut impl Write,
) -> Result<Option<Layout>, Error> {
    let shortest = |layouts| form::shortest(solution, layouts, name);
    let cells = layouts.map(shortest).transpose()?;
    // With its cells, a period answers every heap.
    let is_complete = cells.is_some() && solution.period().is_some();
    let contents = Contents {
        layout: cells.as_ref().map(|(cells, _)| cells.geometry.layout),
        automaton: solution.automaton().filter(|_| !is_complete),
    };
    let mut proved = Vec::new();
    if let Some(automaton) = &contents.automaton {
        automaton.check()?;
        automaton::write(solution, automaton, name, &mut proved)?;
    } else if cells.is_none() {
        return Err(Error::NoProof);
    }
    let fingerprint = fingerprint(solution, &contents, &proved)?;

    for line in introduction(solution, &contents) {
        writeln!(out, "// {}", comment(&line))?;
    }
    write_preamble(name, fingerprint, out)?;
    if let Some((cells, spelling)) = &cells {
        arrays::write(cells, *spelling, name, out)?;
        locate::write(solution, cells, name, out)?;
    }
    out.write_all(&proved)?;
    let signature = CSignature::of(solution.positions());
    for lookup in lookups(solution.valuation(), name) {
        lookup.write(name, &signature, &contents, out)?;
        if solution.notation().has_arrays() {
            lookup.write_for_array(name, solution.axes().len(), out)?;
        }
    }
    writeln!(out, "\n#endif")?;
    Ok(contents.layout)
}

/// A number that differs between headers that answer differently. `proved` is the automaton's C.
fn fingerprint(solution: &Solution, contents: &Contents, proved: &[u8]) -> Result<u32, Error> {
    let mut hasher = crc32fast::Hasher::new();
    if contents.layout.is_some() {
        let table = solution.table()?;
        hasher.update(&table.as_bytes()[..table.head().body]);
    } else {
        hasher.update(solution.valuation().name().as_bytes());
    }
    hasher.update(proved);
    Ok(hasher.finalize())
}

/// What the table is, and what its lookups take.
fn introduction(solution: &Solution, contents: &Contents) -> Vec<String> {
    let mut lines = Vec::new();
    let description = solution.game().map(|game| game.description());
    lines.extend(description.filter(|text| !text.is_empty()));

    let play = if solution.is_misere() {
        "misere"
    } else {
        "normal"
    };
    let form = match contents.layout {
        Some(layout) => format!("{layout} layout"),
        None => "automaton".into(),
    };
    lines.push(format!(
        "Written by `pilebase export`: {}, {play} play, {form}.",
        solution.valuation(),
    ));
    let sizes = contents.automaton.map_or("", |automaton| automaton.sizes);
    for (name, value) in solution.parameters() {
        lines.push(if sizes.lines().any(|size| size == name) {
            format!("  param {name} may be raised: the answers are proved for all")
        } else {
            format!("  param {name} = {value}")
        });
    }
    lines.extend(lines_on_positions(solution, contents));
    lines
}

fn lines_on_positions(solution: &Solution, contents: &Contents) -> Vec<String> {
    let mut lines = Vec::new();
    for (at, axis) in solution.axes().iter().enumerate() {
        let (name, low, high) = (axis.name(), axis.low(), axis.high());
        lines.push(match contents.automaton {
            Some(_) => format!("  x{at} is {name}, from {low}"),
            None => format!("  x{at} is {name}, from {low} to {high}"),
        });
    }
    if let (Positions::Bags(_), Some(automaton)) = (solution.positions(), contents.automaton) {
        let count = automaton.tracks;
        lines.push(format!(
            "  up to {count} piles, in any order; empty ones do not count"
        ));
    }
    if let (Some(period), None) = (solution.period(), contents.automaton) {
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
        if_too_large: Some(format!("{upper}_WIN")),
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
                if_too_large: None,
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
                if_too_large: None,
            },
        ],
    }
}

impl CLookup {
    fn write(
        &self,
        name: &CName,
        signature: &CSignature,
        contents: &Contents,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let CLookup {
            remark,
            returns,
            suffix,
            body,
            ..
        } = self;
        let (parameters, upper) = (&signature.parameters, name.upper());
        let find_code = self.find_code(name, &signature.arguments, contents);
        write!(
            out,
            "
{remark}static inline {returns} {name}_{suffix}({parameters}) {{
    {find_code}
    if (code < 0) return {upper}_OUTSIDE;
    {body}
}}
"
        )
    }

    /// The same lookup for a position that is an array, which a board's many coordinates call for.
    fn write_for_array(&self, name: &CName, axes: usize, out: &mut impl Write) -> io::Result<()> {
        let CLookup {
            returns, suffix, ..
        } = self;
        let arguments = Vec::from_iter((0..axes).map(|at| format!("x[{at}]"))).join(", ");
        write!(
            out,
            "
static inline {returns} {name}_{suffix}_at(const int64_t x[{axes}]) {{
    return {name}_{suffix}({arguments});
}}
"
        )
    }

    /// The statements that set `code`.
    fn find_code(&self, name: &CName, arguments: &str, contents: &Contents) -> String {
        let inner = name.inner();
        let stored = format!("int64_t code = {inner}_code({arguments});");
        let Some(automaton) = &contents.automaton else {
            return stored;
        };
        let proved = format!("code = {inner}_proved({arguments});");
        let statements = match contents.layout {
            Some(_) => format!("{stored}\n    if (code < 0) {proved}"),
            None => format!("int64_t {proved}"),
        };
        match &self.if_too_large {
            Some(result) if automaton.registers > 0 => {
                format!("{statements}\n    if (code == {TOO_LARGE}) return {result};")
            }
            _ => statements,
        }
    }
}
