//! The value and the moves of a position.

use pilebase::Outcome;
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Adviser, Choice, MoveList, PartNotation, Position, SumPart};
use pilebase_front::json::{move_json, parts_json, with_value};
use pilebase_front::positions;
use pilebase_front::wording::{Dialect, doubt};
use serde_json::{Value, json};

use crate::OpenTable;
use crate::errors::Thrown;
use crate::request::Written;

pub fn read(solution: &Solution, written: &Written) -> Result<Position, Thrown> {
    let mut position = Position::default();
    match written {
        Written::Text(text) => Adviser::new(solution).read(text.as_bytes(), &mut position)?,
        Written::Numbers(words) => {
            let too_large = |word| {
                Thrown::position(format!(
                    "{word} is outside the table: numbers have 64 bits and a sign"
                ))
            };
            let numbers = words
                .iter()
                .map(|word| word.parse().map_err(|_| too_large(word)));
            let (parts, notation) = (
                [numbers.collect::<Result<_, _>>()?],
                PartNotation::of(solution.positions()),
            );
            position = positions::from_numbers(solution, notation, &parts, Dialect::JAVASCRIPT)
                .map_err(Thrown::position)?;
        }
    }
    if position.part_count() == 0 {
        return Err(Thrown::position("the position is blank; write its numbers"));
    }
    Ok(position)
}

/// Text that is read as this position. Where bare numbers would be piles or an opening, they get names.
pub fn typed(solution: &Solution, position: &Position) -> String {
    let has_piles = solution
        .game()
        .is_some_and(|game| game.program().reduce.is_some());
    let has_lone_opening = solution.game_with_openings().is_some() && solution.axes().len() == 1;
    let part = |part: SumPart| match part.notation {
        PartNotation::Coordinates if has_piles || has_lone_opening => {
            solution.describe(part.numbers)
        }
        PartNotation::Coordinates => solution.notation().write_coordinates(part.numbers),
        PartNotation::Piles => part.to_string(),
    };
    Vec::from_iter(position.parts().map(part)).join(" + ")
}

pub fn position_json(solution: &Solution, position: &Position, value: pilebase::Value) -> Value {
    let only_part = position
        .parts()
        .next()
        .filter(|_| position.part_count() == 1);
    let coordinates = only_part.filter(|own| own.notation == PartNotation::Coordinates);
    let object = json!({
        "position": typed(solution, position),
        "parts": parts_json(position),
        "coordinates": coordinates.map(|own| own.numbers),
    });
    with_value(object, value)
}

/// A move, with the whole position that it leaves.
pub fn choice_json(solution: &Solution, from: &Position, choice: &Choice) -> Value {
    let (before, after) = (
        from.parts().take(choice.part),
        from.parts().skip(choice.part + 1),
    );
    let left = before.chain(choice.target.parts()).chain(after).collect();
    let mut object = move_json(choice);
    object["part"] = choice.part.into();
    object["text"] = choice.to_string().into();
    object["position"] = typed(solution, &left).into();
    object
}

pub fn value(table: &OpenTable, written: &Written) -> Result<Value, Thrown> {
    let solution = &table.solution;
    let position = read(solution, written)?;
    let value = Adviser::new(solution).value(&position)?;
    let warnings = table.cautions.all(solution, &position)?;
    Ok(json!({ "answer": position_json(solution, &position, value), "warnings": warnings }))
}

pub fn moves(
    table: &OpenTable,
    written: &Written,
    list: MoveList,
    limit: Option<usize>,
) -> Result<Value, Thrown> {
    let (solution, mut guide) = (&table.solution, table.guide()?);
    let position = read(solution, written)?;
    let outcome = guide.value(&position)?.outcome();
    let mut warnings = table.cautions.all(solution, &position)?;
    let (mut moves, limit) = (Vec::new(), limit.unwrap_or(usize::MAX));
    if limit > 0 && (list != MoveList::Winning || outcome == Outcome::Win) {
        let advice = guide.list_moves(&position, list, |choice| {
            moves.push(choice_json(solution, &position, choice));
            moves.len() < limit
        })?;
        warnings.extend(doubt(&advice, list));
    }
    Ok(json!({ "answer": moves, "warnings": warnings }))
}
