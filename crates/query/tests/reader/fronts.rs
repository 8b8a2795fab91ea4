//! The typed fronts give real winning moves, and refuse tables of other rules.

use pilebase::format::head::RULES;
use pilebase::games::{Fibonacci, Merge, MergeMove};
use pilebase::{Error, Outcome};

use crate::*;

fn edited(bytes: &[u8], from: &str, to: &str) -> Vec<u8> {
    let table = open(bytes);
    let rules = table.rules().unwrap().unwrap();
    assert!(rules.contains(from));
    replace(bytes, RULES, rules.replace(from, to).as_bytes())
}

#[test]
fn other_rules_are_refused() {
    let misere = |bytes| rebuild(bytes, |header, _| header.misere = true);
    let bare = |bytes| replace(bytes, RULES, b"");
    for bytes in [
        FIBONACCI,
        KAYLES,
        CANDY,
        &misere(MERGE),
        &bare(MERGE),
        &edited(MERGE, "rest + 3", "rest + 2"),
    ] {
        assert!(matches!(
            Merge::new(&open(bytes)),
            Err(Error::OtherRules { .. })
        ));
    }
    for bytes in [
        MERGE,
        DRAWS,
        &misere(FIBONACCI),
        &bare(FIBONACCI),
        &edited(FIBONACCI, "2 * k", "3 * k"),
    ] {
        assert!(matches!(
            Fibonacci::new(&open(bytes)),
            Err(Error::OtherRules { .. })
        ));
    }
}

#[test]
fn comments_and_spacing_may_differ() {
    assert!(Fibonacci::new(&open(&edited(FIBONACCI, "2 * k, ", "2*k, # doubled\n    "))).is_ok());
}

#[test]
fn merge_moves_leave_a_loss() {
    let table = open(MERGE);
    let merge = Merge::new(&table).unwrap();
    for mut piles in bags::within(20, 5, 9) {
        match merge.winning_move(&piles).unwrap() {
            Some(MergeMove::Take(at)) => piles[at] -= 1,
            Some(MergeMove::Merge(a, b)) => piles[a] += piles.remove(b),
            None => {}
        }
        assert_eq!(merge.outcome(&piles).unwrap(), Outcome::Lose);
    }
}

#[test]
fn fibonacci_openings_lose_on_fibonacci_numbers() {
    let table = open(FIBONACCI);
    let game = Fibonacci::new(&table).unwrap();
    for stones in 1..=200 {
        match game.opening_move(stones).unwrap() {
            Some(take) => assert_eq!(
                game.outcome(stones - take, 2 * take).unwrap(),
                Outcome::Lose
            ),
            None => assert!([2, 3, 5, 8, 13, 21, 34, 55, 89, 144].contains(&stones)),
        }
    }
    assert_eq!(game.opening_outcome(144).unwrap(), Outcome::Lose);
}
