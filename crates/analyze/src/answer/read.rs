//! What the numbers of a position mean: coordinates, named coordinates, piles, an opening or a sum.

use pilebase::Axis;
use pilebase::position::Positions;
use pilebase_rules::ir::Program;
use pilebase_rules::text::{find_name, is_same_name, nearest};

use super::words::{EmptyCells, NumberName};
use super::{Adviser, AxisNames, Excerpt, Misread, Misspelling, PartNotation, Position, Words};
use crate::Error;

impl<'s> Adviser<'s> {
    /// Replaces `position` by the one on a line of text. A blank line gives one without parts.
    #[inline]
    pub fn read(&mut self, line: &[u8], position: &mut Position) -> Result<(), Misread> {
        if self.solution.notation().is_of_board() {
            return self.read_board(line, position);
        }
        self.read_numbers(line, position)
    }

    /// Whatever reads as numbers on any table does so on a board too.
    fn read_board(&mut self, line: &[u8], position: &mut Position) -> Result<(), Misread> {
        let Err(why) = self
            .solution
            .notation()
            .read(&String::from_utf8_lossy(line), position)
        else {
            return Ok(());
        };
        match self.read_numbers(line, position) {
            Err(Misread::Spelling(_)) => Err(why.into()),
            other => other,
        }
    }

    #[inline]
    fn read_numbers(&mut self, line: &[u8], position: &mut Position) -> Result<(), Misread> {
        position.clear();
        let mut words = self.words.take().unwrap_or_default();
        let read = match words.split(line) {
            Ok(()) => self.interpret(&words, position),
            Err(misspelling) => Err(misspelling.into()),
        };
        self.words = Some(words);
        read
    }

    #[inline]
    fn interpret(&mut self, words: &Words, position: &mut Position) -> Result<(), Misread> {
        if !words.doubtful.is_empty() {
            self.check_commas(words)?;
        }
        if words.empty_cells != EmptyCells::None {
            self.check_empty_cells(words)?;
        }
        let mut later_names = &words.names[..];
        for part in &words.parts {
            let named = later_names.partition_point(|name| name.index < part.end);
            let (names, rest) = later_names.split_at(named);
            later_names = rest;

            let numbers = &words.numbers[part.clone()];
            if names.is_empty() {
                self.add(numbers, position)?;
            } else {
                self.add_named(names, numbers, position)?;
            }
        }
        Ok(())
    }

    /// An empty cell is harmless only where the numbers are a whole position without it. `13,` must
    /// not pass for an opening, nor `,` for a blank line.
    fn check_empty_cells(&self, words: &Words) -> Result<(), Misread> {
        let axes = self.axes().len();
        let lacks_coordinates =
            !self.takes_piles() && words.parts.iter().any(|part| part.len() < axes);
        if words.parts.is_empty() || lacks_coordinates {
            return Err(Misspelling::EmptyCell.into());
        }
        Ok(())
    }

    /// A run such as `1,234` is safe only as a whole part that one number could not be.
    fn check_commas(&self, words: &Words) -> Result<(), Misread> {
        let axes = self.axes().len();
        let one_will_do = self.takes_piles() || self.opening_name().is_some() || axes == 1;
        for run in &words.doubtful {
            if one_will_do || !words.is_whole_part(run) {
                let ambiguous = Misspelling::Ambiguous {
                    numbers: words.numbers[run.clone()].to_vec(),
                    fits_axes: one_will_do && run.len() == axes,
                };
                return Err(ambiguous.into());
            }
        }
        Ok(())
    }

    /// Adds what bare numbers stand for to `position`.
    #[inline]
    pub fn add(&mut self, numbers: &[i64], position: &mut Position) -> Result<(), Misread> {
        if let &[opening] = numbers
            && self.opening_name().is_some()
        {
            return Ok(self.add_opening(opening, position)?);
        }
        if self.takes_piles() {
            return add_piles(numbers, position);
        }
        let axes = self.axes().len();
        if numbers.len() == axes {
            position.push(PartNotation::Coordinates, numbers);
            return Ok(());
        }
        if axes == 1 && numbers.len() > 1 {
            return self.add_heaps(numbers, position);
        }
        Err(self.wrong_count(numbers.len()))
    }

    /// On one axis, several numbers are a sum.
    fn add_heaps(&mut self, heaps: &[i64], position: &mut Position) -> Result<(), Misread> {
        for &heap in heaps {
            self.add(&[heap], position)?;
        }
        Ok(())
    }

    /// Adds the position of an opening, also of one past the table if a proof answers there.
    pub fn add_opening(&mut self, opening: i64, position: &mut Position) -> Result<(), Error> {
        let is_listed = match &mut self.walker {
            Some(walker) => walker.opening(opening, &mut self.scratch)?,
            None => false,
        };
        if !is_listed {
            self.solution.seek_proof(None);
            let past_edge = self.solution.past_edge();
            let far = past_edge.and_then(|past_edge| past_edge.opening(opening));
            self.scratch = far.ok_or_else(|| self.no_opening(opening))?;
        }
        position.push(PartNotation::Coordinates, &self.scratch);
        Ok(())
    }

    fn add_named(
        &mut self,
        names: &[NumberName],
        numbers: &[i64],
        position: &mut Position,
    ) -> Result<(), Misread> {
        let axes = match self.solution.positions() {
            Positions::Coordinates(coordinates) => coordinates.axes(),
            Positions::Bags(_) => return Err(Misspelling::NamedPile.into()),
        };
        if let ([name], &[opening]) = (names, numbers)
            && self.means_opening(&name.text)
        {
            return Ok(self.add_opening(opening, position)?);
        }
        check_names(axes, names)?;
        let Some(coordinates) = in_order_of_axes(axes, names, numbers) else {
            return Err(Misspelling::PartlyNamed(AxisNames::new(axes)).into());
        };
        position.push(PartNotation::Coordinates, &coordinates);
        Ok(())
    }

    /// Whether `name=N` alone is an opening. If the only axis has that name too, the axis is meant.
    fn means_opening(&self, name: &str) -> bool {
        let is_only_axis = matches!(self.axes(), [axis] if is_same_name(axis.name(), name));
        self.opening_name()
            .is_some_and(|own| is_same_name(own, name))
            && !is_only_axis
    }

    #[cold]
    fn wrong_count(&self, count: usize) -> Misread {
        let misspelling = Misspelling::WrongCount {
            count,
            axes: AxisNames::new(self.axes()),
            has_openings: self.opening_name().is_some(),
            may_be_sum: self.solution.valuation().adds_up() && count > self.axes().len(),
        };
        misspelling.into()
    }

    #[inline]
    pub(super) fn takes_piles(&self) -> bool {
        match self.solution.positions() {
            Positions::Coordinates(_) => self
                .rules_for_bare_numbers()
                .is_some_and(|rules| !rules.plays.is_empty()),
            Positions::Bags(_) => true,
        }
    }

    #[inline]
    pub(super) fn opening_name(&self) -> Option<&'s str> {
        let opening = self.rules_for_bare_numbers()?.opening.as_ref()?;
        Some(&opening.name)
    }

    /// The rules, if they may give bare numbers a meaning other than coordinates.
    #[inline]
    fn rules_for_bare_numbers(&self) -> Option<&'s Program> {
        if self.only_coordinates {
            return None;
        }
        Some(self.solution.game()?.program())
    }
}

#[inline]
pub(super) fn add_piles(piles: &[i64], position: &mut Position) -> Result<(), Misread> {
    if let Some(&size) = piles.iter().find(|&&pile| pile < 0) {
        return Err(Misspelling::NegativePile(size).into());
    }
    position.push(PartNotation::Piles, piles);
    Ok(())
}

/// Refuses the first name that is not that of an axis.
fn check_names(axes: &[Axis], names: &[NumberName]) -> Result<(), Misread> {
    for name in names {
        if !axes
            .iter()
            .any(|axis| is_same_name(axis.name(), &name.text))
        {
            let unknown = Misspelling::UnknownAxis {
                name: Excerpt::new(&name.text),
                nearest: nearest(&name.text, axes.iter().map(Axis::name)).map(String::from),
                axes: AxisNames::new(axes),
            };
            return Err(unknown.into());
        }
    }
    Ok(())
}

/// The numbers as coordinates, if each has a name and every axis is named once.
fn in_order_of_axes(axes: &[Axis], names: &[NumberName], numbers: &[i64]) -> Option<Vec<i64>> {
    if names.len() != numbers.len() || names.len() != axes.len() {
        return None;
    }
    let coordinate = |axis: &Axis| {
        let at = find_name(axis.name(), names.iter().map(|name| name.text.as_str()))?;
        Some(numbers[at])
    };
    axes.iter().map(coordinate).collect()
}
