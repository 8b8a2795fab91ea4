//! A position as it is asked about: one part, or a sum of them.

use std::fmt;

use pilebase::position::Positions;

/// What the numbers of a part stand for.
///
/// This need not be what the table's positions are: `reduce` takes piles to coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PartNotation {
    /// One number for each axis.
    Coordinates,
    /// Positive piles, largest first.
    Piles,
}

impl PartNotation {
    /// What a table's own positions are written in.
    pub fn of(positions: Positions) -> PartNotation {
        match positions {
            Positions::Coordinates(_) => PartNotation::Coordinates,
            Positions::Bags(_) => PartNotation::Piles,
        }
    }
}

/// One independent part of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SumPart<'a> {
    /// What the numbers stand for.
    pub notation: PartNotation,
    /// The coordinates or the piles.
    pub numbers: &'a [i64],
}

impl<'a> SumPart<'a> {
    /// The part that has these coordinates.
    pub fn coordinates(numbers: &'a [i64]) -> SumPart<'a> {
        SumPart {
            notation: PartNotation::Coordinates,
            numbers,
        }
    }
}

/// A sum of parts; mostly of just one. It displays as it is read: `3 4 + 5 5`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The numbers of all the parts, end to end.
    numbers: Vec<i64>,
    parts: Vec<PartEnd>,
}

/// A part without its numbers. They start where those of the part before it end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct PartEnd {
    notation: PartNotation,
    end: usize,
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
    pub fn push(&mut self, notation: PartNotation, numbers: &[i64]) {
        match notation {
            PartNotation::Coordinates => self.numbers.extend_from_slice(numbers),
            PartNotation::Piles => {
                let start = self.numbers.len();
                let piles = numbers.iter().filter(|&&pile| pile > 0);
                self.numbers.extend(piles);
                self.numbers[start..].sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        let end = self.numbers.len();
        self.parts.push(PartEnd { notation, end });
    }

    /// How many parts there are.
    #[inline]
    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    /// The part at an index below the [`part_count`](Position::part_count).
    #[inline]
    pub fn part(&self, index: usize) -> SumPart<'_> {
        let PartEnd { notation, end } = self.parts[index];
        let start = match index {
            0 => 0,
            _ => self.parts[index - 1].end,
        };
        SumPart {
            notation,
            numbers: &self.numbers[start..end],
        }
    }

    /// The parts, in order.
    #[inline]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = SumPart<'_>> {
        (0..self.part_count()).map(|index| self.part(index))
    }

    /// Whether two positions have the same numbers in their parts, whatever the parts' order.
    pub(super) fn has_same_parts(&self, other: &Position) -> bool {
        self.sorted_parts() == other.sorted_parts()
    }

    fn sorted_parts(&self) -> Vec<&[i64]> {
        let mut parts: Vec<_> = self.parts().map(|part| part.numbers).collect();
        parts.sort_unstable();
        parts
    }
}

impl<'a> FromIterator<SumPart<'a>> for Position {
    fn from_iter<I: IntoIterator<Item = SumPart<'a>>>(parts: I) -> Position {
        let mut position = Position::default();
        for part in parts {
            position.push(part.notation, part.numbers);
        }
        position
    }
}

impl fmt::Display for SumPart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.numbers.split_first() else {
            return f.write_str("0");
        };
        write!(f, "{first}")?;
        for number in rest {
            write!(f, " {number}")?;
        }
        Ok(())
    }
}

/// How a sum of no parts is written.
pub(super) const NO_PARTS: &str = "nothing";

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.parts();
        let Some(first) = parts.next() else {
            return f.write_str(NO_PARTS);
        };
        write!(f, "{first}")?;
        for part in parts {
            write!(f, " + {part}")?;
        }
        Ok(())
    }
}
