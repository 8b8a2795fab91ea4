//! The value of a setting: an expression, or a list as people keep one.

use super::scope::Scope;
use super::types::Type;
use crate::Error;
use crate::error::Span;
use crate::ir::Datum;
use crate::syntax::parse_expression;
use crate::text::{normalise, on_one_line, printable, without_comment};

/// The most characters of a setting that a message repeats.
const QUOTED_LENGTH: usize = 60;

/// A value and its type.
type Typed = (Datum, Type);

/// Reads a value of the default's type.
pub(super) fn read_setting(text: &str, wanted: Type) -> Result<Typed, Error> {
    if wanted == Type::NUMBERS
        && let Some(list) = stored_numbers(text)
    {
        return Ok((list, wanted));
    }
    let line = on_one_line(text);
    check_slips(&line)?;
    let value = match read_lines(text, wanted)? {
        Some(list) => wanted.is_list().then_some(list),
        None => read_line(&line, wanted)?,
    };
    value.ok_or_else(|| unreadable(&line, wanted))
}

/// A list as a table stores it, `[1,3,4]`, which may be too long to go through the parser.
fn stored_numbers(text: &str) -> Option<Datum> {
    let items = text.strip_prefix('[')?.strip_suffix(']')?.split(',');
    let number = |item: &str| {
        let is_plain = item == "0" || !item.starts_with(['0', '+']);
        item.parse().ok().filter(|_| is_plain).map(Datum::Number)
    };
    Some(Datum::List(items.map(number).collect::<Option<_>>()?))
}

/// Refuses what would be read, but not as it is meant.
fn check_slips(text: &str) -> Result<(), Error> {
    if text.contains('^') {
        let help = "write `**` for a power, as in 10**6";
        return Err(Error::new("`^` is XOR, not a power").with_help(help));
    }
    let words: Vec<&str> = text.split(is_separator).collect();
    if let Some(pair) = words.windows(2).find(|pair| is_grouped(pair[0], pair[1])) {
        let (before, group) = (pair[0], pair[1]);
        let message = format!("`{group}` after `{before}` looks like a group of thousands");
        let help = "write one number with no separator, or two with no leading zeros";
        return Err(Error::new(message).with_help(help));
    }
    Ok(())
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']')
}

/// Whether two words are like `1` and `000`.
fn is_grouped(before: &str, group: &str) -> bool {
    let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let could_lead = matches!(before.as_bytes(), [b'1'..=b'9', ..]) && before.len() <= 3;
    could_lead && is_digits(before) && matches!(group.as_bytes(), [b'0', _, _]) && is_digits(group)
}

/// The list that several lines give, if each holds whole items. Read as one expression, the lines
/// `5` and `-3` would be 2.
fn read_lines(text: &str, wanted: Type) -> Result<Option<Typed>, Error> {
    let text = normalise(text);
    let lines = text.lines().map(|line| without_comment(line).trim());
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    if lines.len() < 2 {
        return Ok(None);
    }
    let mut common = if wanted.is_list() {
        wanted
    } else {
        Type::NUMBERS
    };
    let mut items = Vec::new();
    for line in lines {
        let Some((list, found)) = read_items(line, common)? else {
            return Ok(None);
        };
        items.extend_from_slice(list.items());
        common = found;
    }
    Ok(Some((Datum::List(items.into()), common)))
}

/// The items on one of several lines. In a list of lists, a line of numbers is one item.
fn read_items(line: &str, wanted: Type) -> Result<Option<Typed>, Error> {
    if wanted.item().is_list()
        && let Some((item, found)) = read_line(line, wanted.item())?
    {
        return Ok(Some((Datum::List([item].into()), found.list())));
    }
    read_line(line, wanted)
}

/// An expression; or a list without its outer brackets, and perhaps without its commas.
fn read_line(text: &str, wanted: Type) -> Result<Option<Typed>, Error> {
    let value = read_as(text, wanted)?;
    if value.is_some() || !wanted.is_list() {
        return Ok(value);
    }
    if let Some(list) = read_as(&format!("[{text}]"), wanted)? {
        return Ok(Some(list));
    }
    // A no-break space may group thousands, so only these part numbers.
    let words = text.split([' ', '\t', ';']).filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse().ok().map(Datum::Number));
    let list = numbers.collect::<Option<_>>().map(Datum::List);
    Ok(list.zip(wanted.unify(Type::NUMBERS)))
}

/// The value of `text`, or `None` if it is no expression of the wanted type.
fn read_as(text: &str, wanted: Type) -> Result<Option<Typed>, Error> {
    // A table stores only the result, so a setting that used another parameter could not be
    // repeated.
    let mut scope = Scope::new(0);
    scope.admit(text);
    let Ok((expr, found)) = parse_expression(text).and_then(|node| scope.expression(&node)) else {
        return Ok(None);
    };
    let Some(both) = wanted.unify(found) else {
        return Ok(None);
    };
    Ok(Some((scope.evaluate(&expr, Span::default())?, both)))
}

fn unreadable(text: &str, wanted: Type) -> Error {
    let quoted: String = text.chars().take(QUOTED_LENGTH).collect();
    let example = match wanted.depth {
        0 => "5000, 5_000 or 5*10**3",
        1 => "1,3,4",
        _ => "[[1,2],[0]]",
    };
    Error::new(format!("`{}` is not {wanted}", printable(&quoted))).with_help(format!(
        "write it like {example}; numbers are whole and fit in 64 bits, and no parameter may appear"
    ))
}
