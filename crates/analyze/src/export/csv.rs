//! Comma-separated values: a line of column names, then a line for each position.

use std::io::Write;

use pilebase::ValueKind;
use pilebase_rules::text::printable;

use crate::Solution;
use crate::export::Error;

/// Writes every position with its value.
pub fn csv(solution: &Solution, out: &mut impl Write) -> Result<(), Error> {
    let (axes, kind) = (solution.table().axes(), solution.table().value_kind());
    let mut columns: Vec<String> = axes.iter().map(|axis| text(axis.name())).collect();
    columns.extend(axes.is_empty().then(|| "piles".into()));
    columns.push("outcome".into());
    columns.extend((kind != ValueKind::Outcome).then(|| kind.to_string()));
    writeln!(out, "{}", columns.join(","))?;
    solution.each(None, |position, value| {
        // Without its brackets, a spreadsheet takes a bag such as `3 2 1` for a date.
        let (open, separator, close) = if axes.is_empty() {
            ("[", " ", "]")
        } else {
            ("", ",", "")
        };
        for (at, coordinate) in position.iter().enumerate() {
            write!(
                out,
                "{}{coordinate}",
                if at == 0 { open } else { separator }
            )?;
        }
        write!(
            out,
            "{}{close},{}",
            if position.is_empty() { open } else { "" },
            value.outcome()
        )?;
        match super::number(value) {
            Some(number) => writeln!(out, ",{number}"),
            None if kind == ValueKind::Outcome => writeln!(out),
            None => writeln!(out, ","),
        }?;
        Ok(true)
    })?;
    Ok(())
}

/// A field that a spreadsheet reads as text. Only a game defined in Rust has names that need this.
fn text(name: &str) -> String {
    if name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    {
        return name.into();
    }
    // Where lists are separated by semicolons the quotes are not honoured, so every formula sign is disarmed.
    let mut field = String::from(if name.starts_with(char::is_alphabetic) {
        "\""
    } else {
        "\"'"
    });
    for c in printable(name).chars() {
        match c {
            '"' => field.push('"'),
            '=' | '+' | '-' | '@' if field.trim_end_matches([' ', '"']).ends_with(';') => {
                field.push('\'')
            }
            _ => {}
        }
        field.push(c);
    }
    field + "\""
}
