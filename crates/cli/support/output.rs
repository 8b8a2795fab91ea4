//! Printing answers: buffered, and without the formatting machinery where there are millions.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use pilebase::{Outcome, Value};
use pilebase_rules::text::is_obeyed;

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
