//! Games against the table.

use pilebase_analyze::answer::{Adviser, Choice, Match};
use serde_json::{Value, json};

use crate::OpenTable;
use crate::asking::{choice_json, position_json, read};
use crate::errors::Thrown;
use crate::request::{Step, Written};

/// Gives the number of the new match.
pub fn begin(
    table: &OpenTable,
    written: &Written,
    matches: &mut Vec<Match>,
) -> Result<Value, Thrown> {
    let position = read(&table.solution, written)?;
    matches.push(Match::new(&mut table.guide()?, position)?);
    Ok((matches.len() - 1).into())
}

/// Takes a step, and says how the game then stands.
pub fn take(
    table: &OpenTable,
    game: &mut Match,
    step: Step,
    limit: usize,
) -> Result<Value, Thrown> {
    let (solution, mut guide) = (&table.solution, table.guide()?);
    let choice = match step {
        Step::Look => None,
        Step::Listed(number) => Some(listed(game, &mut guide, number)?),
        Step::Typed(text) => Some(game.find(&mut guide, &text)?),
        Step::Best => game.best_move(&mut guide)?,
        Step::Back(moves) => {
            game.take_back(moves);
            None
        }
    };
    let last = (choice.as_ref()).map(|own| choice_json(solution, game.position(), own));
    if let Some(choice) = &choice {
        game.make(&mut guide, choice)?;
    }

    let (moves, has_more) = game.legal_moves(&mut guide, limit)?;
    let moves = moves
        .iter()
        .map(|own| choice_json(solution, game.position(), own));
    let mut state = position_json(solution, game.position(), game.value(&mut guide)?);
    state["moves"] = moves.collect();
    state["more"] = has_more.into();
    state["over"] = game.result(&mut guide)?.is_some().into();
    state["movesMade"] = game.moves_made().into();
    state["last"] = json!(last);
    Ok(state)
}

fn listed(game: &Match, guide: &mut Adviser, number: usize) -> Result<Choice, Thrown> {
    let (moves, _) = game.legal_moves(guide, number.saturating_add(1))?;
    let choice = moves.into_iter().nth(number);
    let choice =
        choice.ok_or_else(|| Thrown::position(format!("there is no move number {number}")))?;
    match guide.why_outside(&choice) {
        Some(why) => Err(why.into()),
        None => Ok(choice),
    }
}
