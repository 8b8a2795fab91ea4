//! Games on a bag of piles, and the check of a `reduce` claim.

use std::collections::HashMap;

use pilebase::{Outcome, ValueKind};
use pilebase_rules::internal::{Evidence, check_reduction};
use pilebase_rules::{Error, Game, Settings};

use crate::{assert_mentions, game, moves, solve, solve_cell};

fn plays(line: &str, piles: &[i64]) -> String {
    moves(&game(&format!("piles total 20\n{line}")), piles)
}

#[test]
fn with_picks_different_piles_and_tries_equal_ones_once() {
    let merge = "play merge with p, q -> [p + q]";
    assert_eq!(plays(merge, &[3]), "");
    assert_eq!(
        plays(merge, &[3, 1, 1]),
        "merge p=3 q=1 -> [4, 1]; merge p=1 q=3 -> [4, 1]; merge p=1 q=1 -> [3, 2]"
    );
}

#[test]
fn piles_is_the_whole_bag_largest_first() {
    assert_eq!(
        plays(
            "play top with p if p == piles[0] -> [len(piles)]",
            &[5, 4, 1]
        ),
        "top p=5 -> [4, 3, 1]"
    );
}

#[test]
fn empty_piles_vanish_and_a_negative_one_is_no_move() {
    assert_eq!(
        plays("play take with p for k in 1..=3 -> [p - k]", &[2]),
        "take p=2 k=1 -> [1]; take p=2 k=2 -> []"
    );
    assert_eq!(
        plays("play thin -> [p - 1 for p in piles]", &[3, 2, 2, 1, 1, 1]),
        "thin -> [2, 1, 1]"
    );
    assert_eq!(
        plays("play thin -> [p - 2 for p in piles]", &[3, 2, 2, 2, 2, 1]),
        ""
    );
}

#[test]
fn bounds_count_the_bags() {
    // The partitions of 0 to 10, and the ways to choose 4 of 31 sizes with repeats.
    for (bounds, bags) in [
        ("total 10", 139),
        ("count 4, size 30", 46_376),
        ("size 2, total 3, count 2", 5),
        ("total 0", 1),
    ] {
        assert_eq!(
            game(&format!("piles {bounds}\nplay take with p -> [p - 1]"))
                .space()
                .cells(),
            bags,
            "{bounds}"
        );
    }
}

#[test]
fn a_play_past_the_bounds_needs_an_end_line() {
    let rules = "piles total 4\nplay grow with p -> [2 * p]\n";
    assert_mentions(
        solve(&game(rules), &[3]).unwrap_err().message(),
        "from piles 3 to piles 6, which is outside",
    );
    assert_eq!(
        solve(&game(&format!("{rules}lose if sum(piles) > 4")), &[3])
            .unwrap()
            .outcome(),
        Outcome::Win
    );
}

fn evidence(rules: &str, settings: Settings) -> Result<Option<Evidence>, Error> {
    let (game, mut known) = (Game::new(rules, &settings)?, HashMap::new());
    check_reduction(&game, 139, |cell| solve_cell(&game, cell, &mut known))
}

/// Taking one stone at a time, only the number of stones matters.
fn one_by_one(reduce: &str) -> String {
    format!(
        "play take with p -> [p - 1]\nreduce -> [{reduce}]\nstate n in 0..=50\nmove take -> [n - 1]\n"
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

    let nim = "play take with p for k in 1..=p -> [p - k]\nreduce -> [xor(piles)]\nstate n in 0..16\nmove take for k in 1..=n -> [n - k]";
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
