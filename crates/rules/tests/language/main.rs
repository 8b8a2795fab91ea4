//! The rule language against its reference, docs/rules.md.

mod bags;
mod boards;
mod expressions;
mod limits;
mod messages;
mod mutations;
mod saved_forms;
mod sieve;
mod statements;

use std::collections::HashMap;

use pilebase::Value;
use pilebase_rules::interpreter::Walker;
use pilebase_rules::{Error, Game, Settings};

#[track_caller]
fn game(rules: &str) -> Game {
    Game::new(rules, &Settings::new()).unwrap()
}

#[track_caller]
fn refusal(rules: &str) -> Error {
    Game::new(rules, &Settings::new()).expect_err(rules)
}

#[track_caller]
fn assert_mentions(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} does not mention {part:?}");
}

/// The moves of a position, as `take k=1 -> [2]`, separated by `; `.
#[track_caller]
fn moves(game: &Game, position: &[i64]) -> String {
    let mut found = Vec::new();
    let visited = Walker::new(game).moves(position, |play| {
        let parts: Vec<String> = play.parts().map(|part| format!("{part:?}")).collect();
        found.push(format!("{} -> {}", play.label(), parts.join(" + ")));
        true
    });
    visited.unwrap();
    found.join("; ")
}

/// The value of a position of a small game without cycles.
fn solve(game: &Game, position: &[i64]) -> Result<Value, Error> {
    solve_cell(
        game,
        game.numbering()
            .index(position)
            .expect("the position is in the table"),
        &mut HashMap::new(),
    )
}

fn solve_cell(game: &Game, cell: u64, known: &mut HashMap<u64, Value>) -> Result<Value, Error> {
    if let Some(&value) = known.get(&cell) {
        return Ok(value);
    }
    let mut position = Vec::new();
    game.numbering().position(cell, &mut position);
    let value = Walker::new(game).value(&position, |target| solve_cell(game, target, known))?;
    known.insert(cell, value);
    Ok(value)
}

/// The values along a game's one axis, separated by `, `.
#[track_caller]
fn values(game: &Game) -> String {
    let axis = &game.axes()[0];
    (axis.low()..=axis.high())
        .map(|n| solve(game, &[n]).unwrap().to_string())
        .collect::<Vec<_>>()
        .join(", ")
}
