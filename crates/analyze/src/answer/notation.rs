//! How the positions of one game are written: in numbers, or with arrays as words of symbols.

use std::sync::Arc;

use pilebase_rules::Game;
use pilebase_rules::ir::Field;

use super::{PartNotation, Position, SumPart};

/// What a game's `state` and `start` lines say of writing its positions. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notation(pub(super) Option<Arc<BoardNames>>);

/// Those of a game that has arrays, symbols or starts.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct BoardNames {
    pub fields: Vec<Field>,
    pub starts: Vec<Vec<i64>>,
    /// The low end of each axis.
    pub least: Vec<i64>,
}

impl Notation {
    pub(crate) fn of(game: Option<&Game>) -> Notation {
        let names = |game: &Game| BoardNames {
            fields: game.program().fields.clone(),
            starts: (game.program().starts.iter())
                .map(|own| own.position.clone())
                .collect(),
            least: game.axes().iter().map(|axis| axis.low()).collect(),
        };
        let notation = Notation(game.map(names).map(Arc::new));
        let is_of_board =
            notation.has_arrays() || notation.has_symbols() || !notation.starts().is_empty();
        if is_of_board {
            notation
        } else {
            Notation(None)
        }
    }

    /// Whether a position may be written in more than numbers.
    #[inline]
    pub fn is_of_board(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn fields(&self) -> &[Field] {
        self.0.as_ref().map_or(&[], |names| &names.fields)
    }

    /// Whether some `state` line has an array.
    pub fn has_arrays(&self) -> bool {
        self.fields().iter().any(|field| !field.shape.is_empty())
    }

    /// Whether some `state` line has symbols.
    #[inline]
    pub fn has_symbols(&self) -> bool {
        self.fields().iter().any(|field| !field.symbols.is_empty())
    }

    /// The coordinates of each `start` line.
    pub fn starts(&self) -> &[Vec<i64>] {
        self.0.as_ref().map_or(&[], |names| &names.starts)
    }

    /// The position that the word `start` stands for.
    pub fn start(&self) -> Option<Position> {
        let first = self.starts().first()?;
        Some(Position::from_iter([SumPart::coordinates(first)]))
    }

    /// A position as it is typed: `X.O/.X./..O 1`, or `3 4 + 5 5`.
    pub fn write(&self, position: &Position) -> String {
        if !self.has_symbols() || position.part_count() == 0 {
            return position.to_string();
        }
        let write = |part: SumPart| match part.notation {
            PartNotation::Coordinates => self.write_coordinates(part.numbers),
            PartNotation::Piles => part.to_string(),
        };
        position.parts().map(write).collect::<Vec<_>>().join(" + ")
    }

    /// The same for one part.
    pub fn write_coordinates(&self, coordinates: &[i64]) -> String {
        let in_numbers = |numbers: &[i64]| SumPart::coordinates(numbers).to_string();
        let axes = self.fields().last().map(|field| field.axes().end);
        if axes != Some(coordinates.len()) {
            return in_numbers(coordinates);
        }
        let write = |field: &Field| {
            let word = field.word(coordinates);
            word.unwrap_or_else(|| in_numbers(&coordinates[field.axes()]))
        };
        self.fields()
            .iter()
            .map(write)
            .collect::<Vec<_>>()
            .join(" ")
    }
}
