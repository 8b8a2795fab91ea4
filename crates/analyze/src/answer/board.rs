//! Reading a position that has arrays, symbols or the word `start`.
//!
//! Each name of the `state` lines takes a word of its symbols, or its numbers. Either all come in
//! order, or each follows its `name=`.

use std::collections::VecDeque;

use pilebase_rules::ir::{Field, ROW_BREAK};
use pilebase_rules::text::{find_name, printable};

use super::notation::BoardNames;
use super::{Excerpt, Misspelling, Notation, PartNotation, Position};

const START: &str = "start";
/// What people and programs put around and between numbers.
const PUNCTUATION: [char; 9] = [',', ';', '"', '\'', '[', ']', '(', ')', ROW_BREAK];

/// What is wrong with some text.
type Cause = String;

impl Notation {
    /// Replaces `position` by the one in some text, which must not be blank.
    pub(super) fn read(&self, text: &str, position: &mut Position) -> Result<(), Misspelling> {
        let Some(names) = &self.0 else {
            return Err(Misspelling::NotANumber(Excerpt::new(text)));
        };
        let words: Vec<&str> = text
            .split(|c: char| c.is_whitespace() || c == '\u{feff}')
            .filter(|word| !word.is_empty())
            .collect();
        // A lone `+` may also be a symbol.
        let parts = names.part(&words).map(|only| vec![only]).or_else(|cause| {
            let parts = words.split(|&word| word == "+");
            if words.contains(&"+") {
                parts.map(|part| names.part(part)).collect()
            } else {
                Err(cause)
            }
        });
        let parts = parts.map_err(|cause| Misspelling::NotABoard {
            cause,
            example: self.write_coordinates(names.starts.first().unwrap_or(&names.least)),
            has_start: !names.starts.is_empty(),
        })?;
        position.clear();
        parts
            .iter()
            .for_each(|part| position.push(PartNotation::Coordinates, part));
        Ok(())
    }
}

impl BoardNames {
    fn part(&self, words: &[&str]) -> Result<Vec<i64>, Cause> {
        match (self.in_order(words), words) {
            (Err(_), [START]) => self
                .starts
                .first()
                .cloned()
                .ok_or("the rules have no `start` line".into()),
            (Err(_), [first, ..]) if self.name_in(first).is_some() => self.by_name(words),
            (Err(cause), _) => Err(self.named_cell(words).unwrap_or(cause)),
            (read, _) => read,
        }
    }

    /// What is wrong with `p[0]=1`, if that is how the words begin.
    fn named_cell(&self, words: &[&str]) -> Option<Cause> {
        let (cell, _) = words.first()?.split_once("]=")?;
        let (name, _) = cell.split_once('[')?;
        find_name(name, self.fields.iter().map(|field| field.name.as_str()))?;
        Some(format!(
            "an array is given whole, after `{name}=`, and not cell by cell"
        ))
    }

    fn in_order(&self, words: &[&str]) -> Result<Vec<i64>, Cause> {
        read_fields(&self.fields, words)
    }

    fn by_name(&self, words: &[&str]) -> Result<Vec<i64>, Cause> {
        let mut given: Vec<Vec<&str>> = vec![Vec::new(); self.fields.len()];
        let mut field = 0;
        for &word in words {
            let value;
            (field, value) = self.name_in(word).unwrap_or((field, word));
            given[field].push(value);
        }
        let mut position = Vec::new();
        for (field, words) in self.fields.chunks(1).zip(&given) {
            position.extend(read_fields(field, words)?);
        }
        Ok(position)
    }

    /// The field that `name=value` names, and the value.
    fn name_in<'w>(&self, word: &'w str) -> Option<(usize, &'w str)> {
        let (name, value) = word.split_once('=')?;
        Some((
            find_name(name, self.fields.iter().map(|field| field.name.as_str()))?,
            value,
        ))
    }
}

fn read_fields(fields: &[Field], words: &[&str]) -> Result<Vec<i64>, Cause> {
    let mut words: VecDeque<&str> = words
        .iter()
        .copied()
        .filter(|word| !word.is_empty())
        .collect();
    let mut position = Vec::new();
    for field in fields {
        position.extend(read_field(field, &mut words)?);
    }
    match words
        .iter()
        .find(|word| !word.trim_matches(PUNCTUATION).is_empty())
    {
        Some(extra) => Err(format!(
            "`{}` is more than a position has",
            Excerpt::new(extra)
        )),
        None => Ok(position),
    }
}

/// Takes the coordinates of a field from the first words.
fn read_field(field: &Field, words: &mut VecDeque<&str>) -> Result<Vec<i64>, Cause> {
    let name = &field.name;
    let first = *words
        .front()
        .ok_or_else(|| format!("`{name}` is missing"))?;
    if field.symbols.is_empty() {
        return take_numbers(field, words);
    }
    // In a row of a spreadsheet, the next field follows a comma.
    let is_break = |c: char| matches!(c, ',' | ';') && !field.symbols.contains(&c);
    let (word, rest) = first.split_once(is_break).unwrap_or((first, ""));
    let is_quote = |c: char| matches!(c, '"' | '\'') && !field.symbols.contains(&c);
    match read_word(field, word.trim_matches(is_quote)) {
        Ok(coordinates) => {
            words.pop_front();
            if !rest.is_empty() {
                words.push_front(rest);
            }
            Ok(coordinates)
        }
        Err(cause) => take_numbers(field, words)
            .map_err(|other| if is_numbers(first) { other } else { cause }),
    }
}

fn is_numbers(word: &str) -> bool {
    let is_plain = |piece: &str| piece.is_empty() || number(piece).is_some();
    word.split(PUNCTUATION).all(is_plain)
}

/// A leading zero is more likely a symbol, or a group of thousands.
fn number(word: &str) -> Option<i64> {
    word.parse()
        .ok()
        .filter(|_| word == "0" || !word.starts_with(['0', '+']))
}

fn take_numbers(field: &Field, words: &mut VecDeque<&str>) -> Result<Vec<i64>, Cause> {
    let (name, wanted) = (&field.name, field.axes().len());
    let mut numbers = Vec::new();
    while numbers.len() < wanted {
        let too_few = || format!("`{name}` has {wanted} number(s), not {}", numbers.len());
        let word = words.pop_front().ok_or_else(too_few)?;
        let (piece, rest) = word.split_once(PUNCTUATION).unwrap_or((word, ""));
        if !rest.is_empty() {
            words.push_front(rest);
        }
        if !piece.is_empty() {
            let no_number = || format!("`{}` is not a number for `{name}`", Excerpt::new(piece));
            numbers.push(number(piece).ok_or_else(no_number)?);
        }
    }
    Ok(numbers)
}

/// The rows may also be written without their breaks, and a letter in the other case.
fn read_word(field: &Field, word: &str) -> Result<Vec<i64>, Cause> {
    let name = &field.name;
    let coordinate = |symbol: char| {
        let place = |is_it: &dyn Fn(&char) -> bool| field.symbols.iter().position(is_it);
        let found = place(&|&own| own == symbol)
            .or_else(|| place(&|own| own.eq_ignore_ascii_case(&symbol)));
        found.map(|at| at as i64).ok_or_else(|| {
            let (symbol, symbols) = (symbol.to_string(), String::from_iter(&field.symbols));
            format!(
                "`{}` is not a symbol of `{name}`, which has `{symbols}`",
                printable(&symbol)
            )
        })
    };
    let rows = word
        .split(ROW_BREAK)
        .map(|row| row.chars().map(coordinate).collect());
    let rows: Vec<Vec<i64>> = rows.collect::<Result<_, _>>()?;
    let (cells, columns) = (field.axes().len(), field.columns());
    let is_even = rows.len() == 1 || rows.iter().all(|row| row.len() == columns);
    if !is_even || rows.iter().map(Vec::len).sum::<usize>() != cells {
        let rows = cells / columns;
        return Err(format!(
            "`{name}` has {rows} row(s) of {columns}, and `{}` does not",
            Excerpt::new(word)
        ));
    }
    Ok(rows.concat())
}
