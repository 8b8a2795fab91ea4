//! What the numbers of a position mean: coordinates, named coordinates, piles, an opening, or a sum.

use pilebase::ValueKind;
use pilebase_rules::text::{nearest, printable};

use super::words::{ambiguous, excerpt};
use super::{Adviser, Form, Misread, Position, Words};

impl Adviser<'_> {
    /// Replaces `position` by the one on a line of text. A blank line gives one without parts.
    #[inline]
    pub fn read(&mut self, line: &[u8], position: &mut Position) -> Result<(), Misread> {
        position.clear();
        let mut words = self.words.take().unwrap_or_default();
        let read = words
            .split(line)
            .and_then(|()| self.interpret(&words, position));
        self.words = Some(words);
        read
    }

    #[inline]
    fn interpret(&mut self, words: &Words, position: &mut Position) -> Result<(), Misread> {
        // A run such as `1,234` is safe only as a whole part that one number could not be.
        let one_will_do =
            self.takes_piles() || self.opening_name().is_some() || self.axes().len() == 1;
        let is_part = |run: &std::ops::Range<usize>| {
            words
                .parts
                .binary_search_by_key(&(run.start, run.end), |part| (part.start, part.end))
                .is_ok()
        };
        if let Some(run) = words
            .doubtful
            .iter()
            .find(|run| one_will_do || !is_part(run))
        {
            let or_else = if one_will_do && run.len() == self.axes().len() {
                ", or pass --coordinates"
            } else {
                ""
            };
            return Err(ambiguous(&words.numbers[run.clone()], or_else));
        }
        let mut names = &words.names[..];
        for part in &words.parts {
            let (own, rest) = names.split_at(names.partition_point(|(index, _)| *index < part.end));
            names = rest;
            match own {
                [] => self.add(&words.numbers[part.clone()], position)?,
                _ => self.add_named(own, &words.numbers[part.clone()], position)?,
            }
        }
        Ok(())
    }

    /// Adds what bare numbers stand for to `position`.
    #[inline]
    pub fn add(&mut self, numbers: &[i64], position: &mut Position) -> Result<(), Misread> {
        match numbers {
            &[n] if self.opening_name().is_some() => self.add_opening(n, position)?,
            _ if self.takes_piles() => {
                if let Some(size) = numbers.iter().find(|&&pile| pile < 0) {
                    return Err(Misread::Spelling(format!(
                        "a pile cannot hold {size} stones; sizes start at 0"
                    )));
                }
                position.push(Form::Piles, numbers);
            }
            _ if numbers.len() == self.axes().len() => position.push(Form::Coordinates, numbers),
            [_, _, ..] if self.axes().len() == 1 => {
                numbers.iter().try_for_each(|&n| self.add(&[n], position))?
            }
            _ => return Err(self.wrong_count(numbers.len())),
        }
        Ok(())
    }

    fn add_opening(&mut self, n: i64, position: &mut Position) -> Result<(), Misread> {
        let Some(walker) = &mut self.walker else {
            return Ok(());
        };
        if !walker
            .opening(n, &mut self.scratch)
            .map_err(|error| Misread::Other(error.into()))?
        {
            return Err(Misread::Other(self.no_opening(n)));
        }
        position.push(Form::Coordinates, &self.scratch);
        Ok(())
    }

    fn add_named(
        &mut self,
        names: &[(usize, String)],
        numbers: &[i64],
        position: &mut Position,
    ) -> Result<(), Misread> {
        let (axes, refuse) = (self.axes(), |text: String| Err(Misread::Spelling(text)));
        if axes.is_empty() {
            return refuse(
                "this table holds bags of piles, which have no names; write the sizes, as in `3 1 1`".into(),
            );
        }
        let is_axis = |name: &str| axes.iter().any(|axis| axis.name() == name);
        if let ([(_, name)], &[n]) = (names, numbers)
            && self.opening_name() == Some(name)
            && !(is_axis(name) && axes.len() == 1)
        {
            return self.add_opening(n, position);
        }
        if let Some((_, name)) = names.iter().find(|(_, name)| !is_axis(name)) {
            let help = match nearest(name, axes.iter().map(|axis| axis.name())) {
                Some(other) => format!("did you mean `{}`?", printable(other)),
                None => format!("write {}", self.template()),
            };
            return refuse(format!(
                "the table has no axis `{}`; {help}",
                excerpt(name.as_bytes())
            ));
        }
        let value = |axis: &pilebase::Axis| {
            names
                .iter()
                .position(|(_, name)| name == axis.name())
                .map(|at| numbers[at])
        };
        let complete = names.len() == numbers.len() && names.len() == axes.len();
        match complete
            .then(|| axes.iter().map(value).collect::<Option<Vec<_>>>())
            .flatten()
        {
            Some(coordinates) => position.push(Form::Coordinates, &coordinates),
            None => {
                return refuse(format!(
                    "name every axis once, or none: write {}",
                    self.template()
                ));
            }
        }
        Ok(())
    }

    /// A position by name, with the numbers left out.
    fn template(&self) -> String {
        let names: Vec<_> = self
            .axes()
            .iter()
            .map(|axis| format!("{}=N", printable(axis.name())))
            .collect();
        format!("`{}`", names.join(" "))
    }

    #[cold]
    fn wrong_count(&self, count: usize) -> Misread {
        let axes = self.axes().len();
        let sum = self.solution.table().value_kind() == ValueKind::Grundy && count > axes;
        Misread::Spelling(format!(
            "a position has {axes} coordinate{}, not {count}; write {} or just the numbers{}{}",
            if axes == 1 { "" } else { "s" },
            self.template(),
            if self.opening_name().is_some() {
                ", or one number for an opening"
            } else {
                ""
            },
            if sum {
                ", with `+` between the parts of a sum"
            } else {
                ""
            },
        ))
    }

    #[inline]
    fn takes_piles(&self) -> bool {
        self.axes().is_empty()
            || self
                .bare_rules()
                .is_some_and(|rules| !rules.plays.is_empty())
    }

    #[inline]
    fn opening_name(&self) -> Option<&String> {
        self.bare_rules()?
            .opening
            .as_ref()
            .map(|opening| &opening.name)
    }
}
