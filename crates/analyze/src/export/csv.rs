//! Comma-separated values: a line of column names, then a line for each position.

use std::io::{self, Write};

use pilebase::Value;
use pilebase::position::Positions;
use pilebase::value::Valuation;
use pilebase_rules::text::{is_in_name, printable};

use super::Error;
use crate::Solution;

/// What makes a spreadsheet read a field that starts with it as a formula.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// Writes every position with its value.
pub fn csv(solution: &Solution, out: &mut impl Write) -> Result<(), Error> {
    let positions = solution.positions();
    let valuation = solution.valuation();
    writeln!(out, "{}", column_names(positions, valuation).join(","))?;
    solution.each(None, |position, value| {
        write_position(positions, position, out)?;
        write_value(valuation, value, out)?;
        Ok(true)
    })?;
    Ok(())
}

fn column_names(positions: Positions, valuation: Valuation) -> Vec<String> {
    let mut names = match positions {
        Positions::Coordinates(coordinates) => coordinates
            .axes()
            .iter()
            .map(|axis| text_field(axis.name()))
            .collect(),
        Positions::Bags(_) => vec!["piles".to_string()],
    };
    push_distinct(&mut names, "outcome");
    if valuation.has_number() {
        push_distinct(&mut names, valuation.name());
    }
    names
}

/// An axis keeps its name, so a value's column gives way.
fn push_distinct(names: &mut Vec<String>, name: &str) {
    let mut name = name.to_string();
    while names.contains(&name) {
        name.push('_');
    }
    names.push(name);
}

fn write_position(positions: Positions, position: &[i64], out: &mut impl Write) -> io::Result<()> {
    match positions {
        Positions::Coordinates(_) => write_joined(position, b",", out),
        // Without its brackets, a spreadsheet takes a bag such as `3 2 1` for a date.
        Positions::Bags(_) => {
            out.write_all(b"[")?;
            write_joined(position, b" ", out)?;
            out.write_all(b"]")
        }
    }
}

fn write_joined(numbers: &[i64], separator: &[u8], out: &mut impl Write) -> io::Result<()> {
    for (at, number) in numbers.iter().enumerate() {
        if at > 0 {
            out.write_all(separator)?;
        }
        write!(out, "{number}")?;
    }
    Ok(())
}

/// Writes the rest of a line.
fn write_value(valuation: Valuation, value: Value, out: &mut impl Write) -> io::Result<()> {
    let outcome = value.outcome();
    match value.number() {
        Some(number) => writeln!(out, ",{outcome},{number}"),
        None if valuation.has_number() => writeln!(out, ",{outcome},"),
        None => writeln!(out, ",{outcome}"),
    }
}

/// A field that a spreadsheet reads as text. Only a game defined in Rust has names that need this.
fn text_field(name: &str) -> String {
    let is_plain =
        name.starts_with(|c: char| c.is_alphabetic() || c == '_') && name.chars().all(is_in_name);
    if is_plain {
        return name.into();
    }
    // An apostrophe disarms a formula.
    let mut field = String::from('"');
    if !name.starts_with(char::is_alphabetic) {
        field.push('\'');
    }
    for c in printable(name).chars() {
        // Where lists are separated by semicolons the quotes are not honoured, so a field may
        // start after any semicolon.
        let may_start_field = field.trim_end_matches([' ', '"']).ends_with(';');
        if c == '"' {
            field.push('"');
        } else if may_start_field && FORMULA_SIGNS.contains(&c) {
            field.push('\'');
        }
        field.push(c);
    }
    field + "\""
}
