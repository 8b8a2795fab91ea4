//! A move as a player types it: `part 2: take k=3 -> 17 6`, or any piece of that which tells it.

use std::ops::Range;

use pilebase_rules::interpreter::{Argument, Sieve};
use pilebase_rules::ir::Datum;
use pilebase_rules::text::{is_in_name, is_same_name, nearest};

use super::position::NO_PARTS;
use super::{Adviser, Choice, Excerpt, Mistake, MoveError, PartNotation, Position, Words};
use crate::Solution;

/// As much of a move as a player has typed.
pub(super) struct TypedMove<'t> {
    /// The indices of the parts that it may be in.
    pub parts: Range<usize>,
    name: Option<&'t str>,
    arguments: Words,
    target: Option<Position>,
}

impl<'t> TypedMove<'t> {
    /// Reads a move from `position`.
    pub fn new(
        solution: &Solution,
        position: &Position,
        text: &'t str,
    ) -> Result<TypedMove<'t>, MoveError> {
        if let Some(typed) = TypedMove::on_board(solution, position, text) {
            return Ok(typed);
        }
        let (parts, text) = match text.split_once(':') {
            Some((label, text)) => {
                let part = part_index(label, position.part_count())?;
                (part..part + 1, text)
            }
            None => (0..position.part_count(), text),
        };
        let first_part = position.parts().nth(parts.start);
        let notation = first_part.map_or(PartNotation::Coordinates, |part| part.notation);

        let pieces = MoveText::new(text);
        if let Some(name) = pieces.name {
            check_name(solution, notation, name)?;
        }
        let mut arguments = Words::default();
        arguments
            .split(pieces.arguments.as_bytes())
            .map_err(Mistake::Misspelt)?;
        let target = match pieces.target {
            Some(text) => Some(read_target(solution, notation, text)?),
            None => None,
        };
        Ok(TypedMove {
            parts,
            name: pieces.name,
            arguments,
            target,
        })
    }

    /// A whole board, whose symbols may look like a name; or else bare numbers, which are too few for
    /// one and so are a move's arguments.
    fn on_board(solution: &Solution, position: &Position, text: &str) -> Option<TypedMove<'t>> {
        let notation =
            Some(solution.notation()).filter(|own| own.has_arrays() || own.has_symbols())?;
        let mut typed = TypedMove {
            parts: 0..position.part_count(),
            name: None,
            arguments: Words::default(),
            target: None,
        };
        let mut target = Position::default();
        if notation.read(text, &mut target).is_ok() {
            typed.target = Some(target);
            return Some(typed);
        }
        typed.arguments.split(text.as_bytes()).ok()?;
        (1..solution.axes().len())
            .contains(&typed.arguments.numbers.len())
            .then_some(typed)
    }

    /// Whether it gives only the position that the move leaves.
    pub fn is_only_target(&self) -> bool {
        self.name.is_none() && self.target.is_some()
    }

    /// What spares a walk the moves that cannot fit.
    pub fn sieve(&self) -> Sieve {
        let Words { numbers, names, .. } = &self.arguments;
        let argument = |(place, &value)| Argument {
            name: names
                .iter()
                .find(|name| name.index == place)
                .map(|name| name.text.clone()),
            place,
            value,
        };
        let numbers_of = |target: &Position| {
            target
                .parts()
                .flat_map(|part| part.numbers)
                .copied()
                .collect()
        };
        Sieve {
            name: self.name.map(String::from),
            arguments: numbers.iter().enumerate().map(argument).collect(),
            target: self.target.as_ref().map(numbers_of),
            ..Sieve::default()
        }
    }

    /// Whether the player may mean this move.
    pub fn fits(&self, choice: &Choice) -> bool {
        if self
            .name
            .is_some_and(|name| !is_same_name(name, &choice.name))
        {
            return false;
        }
        let Some(target) = &self.target else {
            return self.arguments_fit(choice);
        };
        // Lists are not compared, so a move that names one is told by its target alone.
        target.has_same_parts(&choice.target) && (names_list(choice) || self.arguments_fit(choice))
    }

    /// Whether each number is what the move binds: under its name, or else in its place.
    fn arguments_fit(&self, choice: &Choice) -> bool {
        let Words { numbers, names, .. } = &self.arguments;
        numbers.iter().enumerate().all(|(index, &number)| {
            let binding = match names.iter().find(|name| name.index == index) {
                Some(typed) => choice
                    .bindings
                    .iter()
                    .find(|(name, _)| is_same_name(name, &typed.text)),
                None => choice.bindings.get(index),
            };
            binding.is_some_and(|(_, value)| *value == Datum::Number(number))
        })
    }
}

/// The pieces of `take k=3 -> 17 6`.
struct MoveText<'t> {
    name: Option<&'t str>,
    arguments: &'t str,
    target: Option<&'t str>,
}

impl<'t> MoveText<'t> {
    fn new(text: &'t str) -> MoveText<'t> {
        let (name, rest) = match split_name(text) {
            Some((name, rest)) => (Some(name), rest),
            None => (None, text),
        };
        let (arguments, target) = match rest.split_once("->") {
            Some((arguments, target)) if name.is_some() => (arguments, Some(target)),
            Some((arguments, target)) => (arguments.trim_start(), Some(target)),
            None if name.is_some() => (rest, None),
            None => ("", Some(rest)),
        };
        MoveText {
            name,
            arguments,
            target,
        }
    }
}

/// The name of a move at the start of `text`, and what follows it. The `a` of `a=5` is none.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let end = text.find(|c| !is_in_name(c));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    let is_name = word.starts_with(|c: char| !c.is_numeric());
    let names_number = rest.trim_start().starts_with('=');
    (is_name && !names_number).then_some((word, rest))
}

/// The part that `2` or `part 2 (20 19)` means: its first number counts from 1.
fn part_index(label: &str, parts: usize) -> Result<usize, MoveError> {
    let mut digit_runs = label.split(|c: char| !c.is_ascii_digit());
    let digits = digit_runs.find(|digits| !digits.is_empty());
    match digits.map(str::parse::<usize>) {
        Some(Ok(number)) if (1..=parts).contains(&number) => Ok(number - 1),
        _ => Err(Mistake::NoSuchPart { parts }.into()),
    }
}

/// Refuses a name that none of the lines for such a part has.
fn check_name(solution: &Solution, notation: PartNotation, name: &str) -> Result<(), MoveError> {
    let lines = match (solution.game(), notation) {
        (Some(game), PartNotation::Coordinates) => game.program().moves.as_slice(),
        (Some(game), PartNotation::Piles) => game.program().plays.as_slice(),
        (None, _) => &[],
    };
    if lines.iter().any(|line| is_same_name(&line.name, name)) {
        return Ok(());
    }
    let known = lines.iter().map(|line| line.name.as_str());
    let mistake = Mistake::NoSuchMove {
        name: Excerpt::new(name),
        nearest: nearest(name, known).map(String::from),
    };
    Err(mistake.into())
}

/// A target is written as the part is that it comes from.
fn read_target(
    solution: &Solution,
    notation: PartNotation,
    text: &str,
) -> Result<Position, MoveError> {
    let mut target = Position::default();
    if text.trim() == NO_PARTS {
        return Ok(target);
    }
    let mut reader = Adviser::new(solution).coordinates(notation == PartNotation::Coordinates);
    reader.read(text.as_bytes(), &mut target)?;
    if target.part_count() == 0 {
        return Err(Mistake::Blank.into());
    }
    Ok(target)
}

fn names_list(choice: &Choice) -> bool {
    let mut values = choice.bindings.iter().map(|(_, value)| value);
    values.any(|value| matches!(value, Datum::List(_)))
}
