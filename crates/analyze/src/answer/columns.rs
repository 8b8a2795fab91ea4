//! Rows under a header, whose columns are matched by name. Other columns are not read.

use std::ops::Range;

use pilebase_rules::text::find_name;

use super::read::add_piles;
use super::words::SAFE_DIGITS;
use super::{Adviser, Excerpt, Misread, Misspelling, PartNotation, Position, Words};

/// The column of a bag, as an export names it.
const PILES: &str = "piles";

/// Which columns hold the position.
enum PositionColumns {
    /// One for each axis, in their order.
    Coordinates(Vec<usize>),
    Opening(usize),
    Piles(usize),
}

/// What stands between two cells.
#[derive(Clone, Copy)]
enum Separator {
    Byte(u8),
    Spaces,
    /// There is one column.
    None,
}

pub(super) struct Columns {
    separator: Separator,
    count: usize,
    wanted: PositionColumns,
    /// Working memory for a row.
    cells: Vec<Range<usize>>,
    words: Words,
    coordinates: Vec<i64>,
}

impl Columns {
    /// `None` if the line names no part of a position, and so is no header.
    pub fn of_header(adviser: &Adviser, line: &[u8]) -> Result<Option<Columns>, Misread> {
        let separator = Separator::of(line);
        let mut cells = Vec::new();
        separator.split(line, &mut cells);
        let header = ColumnNames(
            cells
                .iter()
                .map(|cell| column_name(&line[cell.clone()]))
                .collect(),
        );
        let columns = header.position_columns(adviser)?.map(|wanted| Columns {
            separator,
            count: cells.len(),
            wanted,
            cells,
            words: Words::default(),
            coordinates: Vec::new(),
        });
        Ok(columns)
    }

    /// Replaces `position` by that of a row. A blank line gives one without parts.
    pub fn read(
        &mut self,
        adviser: &mut Adviser,
        line: &[u8],
        position: &mut Position,
    ) -> Result<(), Misread> {
        position.clear();
        self.separator.split(line, &mut self.cells);
        if self.cells.len() <= 1 && self.words.is_blank(line) {
            return Ok(());
        }
        if self.cells.len() != self.count {
            let (cells, columns) = (self.cells.len(), self.count);
            return Err(Misspelling::UnevenRow { cells, columns }.into());
        }
        let cell = |column: usize| &line[self.cells[column].clone()];
        match self.wanted {
            PositionColumns::Coordinates(ref columns) => {
                self.coordinates.clear();
                for &column in columns {
                    self.coordinates
                        .push(one_number(&mut self.words, cell(column))?);
                }
                position.push(PartNotation::Coordinates, &self.coordinates);
                Ok(())
            }
            PositionColumns::Opening(column) => {
                Ok(adviser.add_opening(one_number(&mut self.words, cell(column))?, position)?)
            }
            PositionColumns::Piles(column) => {
                add_piles(numbers(&mut self.words, cell(column))?, position)
            }
        }
    }
}

/// Those of a cell that is not empty. With brackets, there may be none.
#[inline]
fn numbers<'w>(words: &'w mut Words, cell: &[u8]) -> Result<&'w [i64], Misread> {
    words.plain_numbers(cell)?;
    if words.parts.is_empty() {
        return Err(Misspelling::EmptyCell.into());
    }
    Ok(&words.numbers)
}

#[inline]
fn one_number(words: &mut Words, cell: &[u8]) -> Result<i64, Misread> {
    // Nearly every cell is a few digits, which take no splitting.
    if (1..=SAFE_DIGITS).contains(&cell.len()) && cell.iter().all(u8::is_ascii_digit) {
        return Ok(cell
            .iter()
            .fold(0, |number, digit| 10 * number + i64::from(digit - b'0')));
    }
    match *numbers(words, cell)? {
        [number] => Ok(number),
        _ => Err(Misspelling::CrowdedCell(Excerpt::new(cell)).into()),
    }
}

/// Without its quotes, and the apostrophe that keeps a spreadsheet from running it.
fn column_name(cell: &[u8]) -> String {
    let text = String::from_utf8_lossy(cell);
    let text = text.trim();
    match text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(quoted) => quoted.trim().trim_start_matches('\'').replace("\"\"", "\""),
        None => text.into(),
    }
}

/// The names of the columns.
struct ColumnNames(Vec<String>);

impl ColumnNames {
    fn position_columns(&self, adviser: &Adviser) -> Result<Option<PositionColumns>, Misread> {
        let axes: Vec<&str> = adviser.axes().iter().map(|axis| axis.name()).collect();
        let mut found = Vec::new();
        for axis in &axes {
            found.extend(self.find(axis, &axes)?);
        }
        if !found.is_empty() && found.len() == axes.len() {
            return Ok(Some(PositionColumns::Coordinates(found)));
        }
        // Beside another axis, the name is more likely that of an axis than of the opening.
        if let Some(name) = adviser.opening_name()
            && let Some(column) = self.find(name, &axes)?
            && found.iter().all(|&own| own == column)
        {
            return Ok(Some(PositionColumns::Opening(column)));
        }
        if adviser.takes_piles()
            && let Some(column) = self.find(PILES, &axes)?
        {
            return Ok(Some(PositionColumns::Piles(column)));
        }
        match axes
            .iter()
            .find(|axis| matches!(self.find(axis, &axes), Ok(None)))
        {
            Some(missing) if !found.is_empty() => {
                Err(Misspelling::MissingColumn(Excerpt::new(missing)).into())
            }
            _ => Ok(None),
        }
    }

    /// The column of that name; or else of that name in other case, unless an axis is so named.
    fn find(&self, name: &str, axes: &[&str]) -> Result<Option<usize>, Misread> {
        let names = self.0.iter().map(String::as_str);
        let in_other_case =
            |own: &str| own.to_lowercase() == name.to_lowercase() && !axes.contains(&own);
        let is_ambiguous = axes
            .iter()
            .any(|axis| *axis != name && axis.to_lowercase() == name.to_lowercase());
        let loosely = || {
            names
                .clone()
                .position(in_other_case)
                .filter(|_| !is_ambiguous)
        };
        let Some(column) = find_name(name, names.clone()).or_else(loosely) else {
            return Ok(None);
        };
        if self.0[column + 1..].contains(&self.0[column]) {
            return Err(Misspelling::RepeatedColumn(Excerpt::new(name)).into());
        }
        Ok(Some(column))
    }
}

impl Separator {
    /// The first that parts a header.
    fn of(header: &[u8]) -> Separator {
        let candidates = [
            Separator::Byte(b'\t'),
            Separator::Byte(b','),
            Separator::Byte(b';'),
            Separator::Spaces,
        ];
        let mut cells = Vec::new();
        let parts_it = |separator: &Separator| {
            separator.split(header, &mut cells);
            cells.len() > 1
        };
        candidates
            .into_iter()
            .find(parts_it)
            .unwrap_or(Separator::None)
    }

    /// Replaces `cells` by those of a line. Nothing in quotes or brackets parts two.
    #[inline]
    fn split(self, line: &[u8], cells: &mut Vec<Range<usize>>) {
        cells.clear();
        let mut start = 0;
        let mut closer = None;
        for (at, &byte) in line.iter().enumerate() {
            match (closer, byte) {
                (Some(own), _) => closer = closer.filter(|_| byte != own),
                (None, b'"') => closer = Some(b'"'),
                (None, b'[') => closer = Some(b']'),
                (None, _) if self.is(byte) => {
                    cells.push(start..at);
                    start = at + 1;
                }
                (None, _) => {}
            }
        }
        cells.push(start..line.len());
        if let Separator::Spaces = self {
            cells.retain(|cell| !cell.is_empty());
        }
    }

    #[inline]
    fn is(self, byte: u8) -> bool {
        match self {
            Separator::Byte(own) => byte == own,
            Separator::Spaces => byte == b' ' || byte == b'\t',
            Separator::None => false,
        }
    }
}
