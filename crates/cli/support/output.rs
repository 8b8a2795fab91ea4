//! Printing answers: buffered, and without the formatting machinery where there are millions.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use pilebase::{Outcome, Value};
use pilebase_analyze::answer::Position;
use pilebase_rules::text::is_obeyed;
use serde_json::json;

use crate::failure::Failure;

pub type Out = BufWriter<StdoutLock<'static>>;

const BUFFER: usize = 1 << 16;

/// Runs `print` on the standard output. What it printed is written out even if it then fails.
pub fn printing(print: impl FnOnce(&mut Out) -> Result<(), Failure>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(BUFFER, io::stdout().lock());
    let printed = print(&mut out);
    printed.and(out.flush().map_err(Failure::from))
}

/// Prints one line, and sends it at once.
pub fn print_line(line: impl Display) -> Result<(), Failure> {
    printing(|out| Ok(writeln!(out, "{line}")?))
}

/// Prints JSON, with whatever a terminal would obey as an escape. It can only be in a string.
pub fn print_json(json: impl Display) -> Result<(), Failure> {
    let mut safe = String::new();
    for c in json.to_string().chars() {
        if is_obeyed(c) && c != '\n' {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    print_line(safe)
}

#[inline]
pub fn number(out: &mut impl Write, number: impl itoa::Integer) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(number).as_bytes())
}

/// Coordinates or piles, with spaces between them. The empty bag is `0`.
#[inline]
pub fn numbers(out: &mut impl Write, numbers: &[i64]) -> io::Result<()> {
    let (&first, rest) = numbers.split_first().unwrap_or((&0, &[]));
    number(out, first)?;
    for &next in rest {
        out.write_all(b" ")?;
        number(out, next)?;
    }
    Ok(())
}

/// What `Value` displays as, and the end of the line.
#[inline]
pub fn value_line(out: &mut impl Write, value: Value) -> io::Result<()> {
    let line: &[u8] = match value.outcome() {
        Outcome::Win => b"win\n",
        Outcome::Lose => b"lose\n",
        Outcome::Draw => b"draw\n",
    };
    let Some(more) = value.number() else {
        return out.write_all(line);
    };
    out.write_all(line.trim_ascii_end())?;
    out.write_all(b" ")?;
    number(out, more)?;
    out.write_all(b"\n")
}

/// Adds `outcome` to a JSON object, and `grundy` or `remoteness` if there is one.
pub fn with_value(mut object: serde_json::Value, value: Value) -> serde_json::Value {
    object["outcome"] = value.outcome().to_string().into();
    if let Some(grundy) = value.wide_grundy() {
        object["grundy"] = grundy.into();
    }
    if let Some(remoteness) = value.remoteness() {
        object["remoteness"] = remoteness.into();
    }
    object
}

/// A position of a table in JSON, with its opening number if it has one, and its value.
pub fn item_json(opening: Option<i64>, position: &[i64], value: Value) -> serde_json::Value {
    let object = match opening {
        Some(opening) => json!({ "opening": opening, "position": position }),
        None => json!({ "position": position }),
    };
    with_value(object, value)
}

/// A list of parts, each a list of numbers.
pub fn parts_json(position: &Position) -> serde_json::Value {
    position.parts().map(|part| json!(part.numbers)).collect()
}

/// A parameter or a move's binding in JSON. Numbers and lists are written alike in both languages.
pub fn datum_json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

/// An object with each parameter's value under its name.
pub fn parameters_json<'a>(
    parameters: impl Iterator<Item = (&'a str, &'a str)>,
) -> serde_json::Value {
    parameters
        .map(|(name, value)| (name, datum_json(value)))
        .collect()
}
