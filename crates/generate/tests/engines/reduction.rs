//! The check of a `reduce` claim against the plays.

use std::collections::HashMap;

use pilebase::{Value, ValueKind};
use pilebase_generate::inspect::{Evidence, check_reduction};
use pilebase_rules::interpreter::Walker;
use pilebase_rules::{Error, Game, Settings};

#[track_caller]
fn assert_mentions(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} does not mention {part:?}");
}

/// The generator would refuse a wrong claim, so the table's side is solved here.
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

fn evidence(rules: &str, settings: Settings) -> Result<Option<Evidence>, Error> {
    let (game, mut known) = (Game::new(rules, &settings)?, HashMap::new());
    check_reduction(&game, 139, |cell| solve_cell(&game, cell, &mut known))
}

/// Taking one stone at a time, only the number of stones matters.
fn one_by_one(reduce: &str) -> String {
    format!(
        "play take with p -> [p - 1]\nreduce -> [{reduce}]\nstate n in 0..=50\n\
         move take -> [n - 1]\n"
    )
}

#[test]
fn a_right_claim_is_checked_as_far_as_the_budget_goes() {
    assert_eq!(
        evidence(&one_by_one("sum(piles)"), Settings::new()),
        Ok(Some(Evidence {
            bags: 139,
            stones: 10
        }))
    );
    assert_eq!(evidence("state n in 0..9", Settings::new()), Ok(None));
    // End lines speak of the axes, and stop the plays too.
    assert!(
        evidence(
            &(one_by_one("sum(piles)") + "lose if n == 3"),
            Settings::new()
        )
        .is_ok()
    );
}

#[test]
fn a_wrong_claim_fails_on_the_smallest_bag() {
    let error = evidence(
        &one_by_one("sum(min(p, 4) for p in piles)"),
        Settings::new(),
    )
    .unwrap_err();
    assert_eq!(
        error.message(),
        "`reduce` is wrong for piles 5: the plays give `win`, and n=4 is `lose`"
    );
    assert_eq!(error.line(), Some(2));
}

#[test]
fn a_claim_is_checked_for_the_value_and_the_play_asked_for() {
    let parity = one_by_one("sum(piles) % 2");
    assert!(evidence(&parity, Settings::new()).is_ok());
    assert_mentions(
        evidence(&parity, Settings::new().value(ValueKind::Remoteness))
            .unwrap_err()
            .message(),
        "is wrong",
    );

    let nim = "play take with p for k in 1..=p -> [p - k]\nreduce -> [xor(piles)]\n\
        state n in 0..16\nmove take for k in 1..=n -> [n - k]";
    assert!(evidence(nim, Settings::new().value(ValueKind::Grundy)).is_ok());
    assert_mentions(
        evidence(nim, Settings::new().misere(true))
            .unwrap_err()
            .message(),
        "wrong for piles 2 2",
    );
}

#[test]
fn a_claim_that_cannot_be_checked_says_so() {
    let growing = one_by_one("sum(piles)") + "play add -> [sum(piles) + 1]";
    assert_mentions(
        &evidence(&growing, Settings::new())
            .unwrap()
            .unwrap()
            .to_string(),
        "unchecked",
    );
}

#[test]
fn plays_that_cycle_have_no_grundy_values() {
    let passing = one_by_one("sum(piles)") + "play pass with p -> [p]";
    assert_mentions(
        evidence(&passing, Settings::new().value(ValueKind::Grundy))
            .unwrap_err()
            .message(),
        "cycle",
    );
}
