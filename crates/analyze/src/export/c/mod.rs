//! One C header with a table's bits, in the layout that they have, and inline lookups.
//!
//! No user's text becomes an identifier but the checked [`CName`]. The rest goes through
//! [`comment`].

mod arrays;
mod locate;

use std::io::Write;
use std::str::FromStr;

use pilebase::position::Numbering;
use pilebase::{Outcome, ValueKind};

use super::{ENDLESS, OUTSIDE, outcome_number};
use crate::Solution;
use crate::export::Error;

/// What every name in a header starts with.
#[derive(Clone, Debug)]
pub struct CName(String);

impl CName {
    /// The nearest name to any text: `three-piles` gives `three_piles`.
    pub fn like(text: &str) -> CName {
        let words: Vec<_> = text
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let has_letter_first = words
            .first()
            .is_some_and(|word| word.starts_with(char::is_alphabetic));
        CName(
            [&["game"][usize::from(has_letter_first)..], &words]
                .concat()
                .join("_"),
        )
    }
}

impl FromStr for CName {
    type Err = String;

    fn from_str(text: &str) -> Result<CName, String> {
        Some(CName::like(text))
            .filter(|name| name.0 == text)
            .ok_or_else(|| {
                format!(
                    "use ASCII letters, digits and single `_`, as in `{}`",
                    CName::like(text).0
                )
            })
    }
}

/// Writes the header, which is valid C99 and C++11.
pub fn c(solution: &Solution, CName(name): &CName, out: &mut impl Write) -> Result<(), Error> {
    let (table, upper) = (solution.table(), name.to_uppercase());
    arrays::check(table)?;
    introduce(solution, out)?;
    let [lose, win, draw] = [Outcome::Lose, Outcome::Win, Outcome::Draw].map(outcome_number);
    write!(
        out,
        "
#ifndef PILEBASE_TABLE_{name}_H
#define PILEBASE_TABLE_{name}_H

#include <stddef.h>
#include <stdint.h>

// Outcomes are for the player to move. Every lookup gives {upper}_OUTSIDE for a position that is not in the table.
enum {{ {upper}_ENDLESS = {ENDLESS}, {upper}_OUTSIDE = {OUTSIDE}, {upper}_LOSE = {lose}, {upper}_WIN = {win}, {upper}_DRAW = {draw} }};
"
    )?;
    arrays::write(table, name, out)?;
    let (parameters, arguments) = match solution.numbering() {
        Numbering::Grid(grid) => locate::coordinates(solution, grid, name, out)?,
        Numbering::Ranks(bags) => locate::piles(bags.bounds(), name, out)?,
    };
    let mut lookup = |returns: &str, what: &str, remark: &str, answer: &str| {
        write!(
            out,
            "
{remark}static inline {returns} {name}_{what}({parameters}) {{
    int64_t code = {name}_code({arguments});
    if (code < 0) return {upper}_OUTSIDE;
    {answer};
}}
"
        )
    };
    let (drawn, lost) = match table.value_kind() {
        ValueKind::Grundy => (None, "code == 0"),
        ValueKind::Remoteness => (Some("code == 0"), "code % 2 == 0"),
        _ => (Some("code >= 2"), "code == 1"),
    };
    let drawn = drawn.map_or(String::new(), |drawn| format!("{drawn} ? {upper}_DRAW : "));
    lookup(
        "int",
        "outcome",
        "",
        &format!("return {drawn}{lost} ? {upper}_LOSE : {upper}_WIN"),
    )?;
    match table.value_kind() {
        ValueKind::Grundy => lookup("int64_t", "grundy", "", "return code")?,
        ValueKind::Remoteness => lookup(
            "int64_t",
            "remoteness",
            &format!("// The moves left in perfect play, or {upper}_ENDLESS for a draw.\n"),
            &format!("if (code == 0) return {upper}_ENDLESS;\n    return (code - 1) / 2"),
        )?,
        _ => {}
    }
    Ok(writeln!(out, "\n#endif")?)
}

/// What the table is, and what its lookups take.
fn introduce(solution: &Solution, out: &mut impl Write) -> Result<(), Error> {
    let table = solution.table();
    let mut lines = Vec::from_iter(
        solution
            .game()
            .map(|game| game.description())
            .filter(|text| !text.is_empty()),
    );
    let play = if table.is_misere() {
        "misere"
    } else {
        "normal"
    };
    lines.push(format!(
        "Written by `pilebase export`: {}, {play} play, {} layout.",
        table.value_kind(),
        table.layout()
    ));
    lines.extend(
        table
            .parameters()?
            .map(|(name, value)| format!("  param {name} = {value}")),
    );
    for (at, axis) in table.axes().iter().enumerate() {
        lines.push(format!(
            "  x{at} is {}, from {} to {}",
            axis.name(),
            axis.low(),
            axis.high()
        ));
    }
    if let Some(period) = solution.period() {
        lines.push(format!(
            "  or larger: from {} on, values have period {}",
            period.preperiod(),
            period.length()
        ));
    }
    Ok(lines
        .iter()
        .try_for_each(|line| writeln!(out, "// {}", comment(line)))?)
}

/// Text that cannot leave its `//` line: without line ends, a backslash, the trigraph `??/` for
/// one, or anything that changes the direction of writing.
fn comment(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || (c.is_ascii_graphic() && c != '\\');
    text.chars()
        .map(|c| if is_plain(c) { c } else { ' ' })
        .collect::<String>()
        .replace("??", "? ? ")
        .trim_end()
        .into()
}
