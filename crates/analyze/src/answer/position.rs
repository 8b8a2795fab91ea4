//! A position as it is asked about: one part, or a sum of them.

use std::fmt;

/// What the numbers of a part stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// One number for each axis.
    Coordinates,
    /// Positive piles, largest first.
    Piles,
}

/// One independent part of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part<'a> {
    /// What the numbers stand for.
    pub form: Form,
    /// The coordinates or the piles.
    pub numbers: &'a [i64],
}

/// A sum of parts; mostly of just one. It displays as it is read: `3 4 + 5 5`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    numbers: Vec<i64>,
    /// Each part's form, and where its numbers end.
    parts: Vec<(Form, usize)>,
}

impl Position {
    /// Removes every part and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.numbers.clear();
        self.parts.clear();
    }

    /// Adds a part. Piles come in any order, and only the positive ones count.
    #[inline]
    pub fn push(&mut self, form: Form, numbers: &[i64]) {
        let start = self.numbers.len();
        self.numbers.extend(
            numbers
                .iter()
                .filter(|&&number| number > 0 || form == Form::Coordinates),
        );
        if form == Form::Piles {
            self.numbers[start..].sort_unstable_by(|a, b| b.cmp(a));
        }
        self.parts.push((form, self.numbers.len()));
    }

    /// The part at an index below the number of [`parts`](Position::parts).
    #[inline]
    pub fn part(&self, index: usize) -> Part<'_> {
        let (form, end) = self.parts[index];
        let start = index
            .checked_sub(1)
            .map_or(0, |before| self.parts[before].1);
        Part {
            form,
            numbers: &self.numbers[start..end],
        }
    }

    /// The parts, in order.
    #[inline]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part<'_>> {
        (0..self.parts.len()).map(|index| self.part(index))
    }
}

impl<'a> FromIterator<Part<'a>> for Position {
    fn from_iter<I: IntoIterator<Item = Part<'a>>>(parts: I) -> Position {
        let mut position = Position::default();
        parts
            .into_iter()
            .for_each(|part| position.push(part.form, part.numbers));
        position
    }
}

impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.numbers.split_first() else {
            return f.write_str("0");
        };
        write!(f, "{first}")?;
        rest.iter().try_for_each(|number| write!(f, " {number}"))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.parts();
        let Some(first) = parts.next() else {
            return f.write_str("nothing");
        };
        write!(f, "{first}")?;
        parts.try_for_each(|part| write!(f, " + {part}"))
    }
}
