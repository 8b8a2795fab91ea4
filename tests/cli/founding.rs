//! The two founding games: every shipped cell against a theorem, and every move against real play.

use std::collections::BTreeSet;

use pilebase::games::{Fibonacci, Merge, MergeMove};
use pilebase::{Outcome, Table};

use crate::common::*;

fn shipped(name: &str) -> Table {
    Table::read(format!("{SHIPPED}/{name}.ptb")).unwrap()
}

/// Whinihan: the mover wins exactly when the smallest Zeckendorf term may be taken.
fn fibonacci_wins(mut stones: i64, limit: i64) -> bool {
    while stones > 0 {
        let (mut term, mut next) = (1, 2);
        while next <= stones {
            (term, next) = (next, term + next);
        }
        if term == stones {
            return term <= limit;
        }
        stones -= term;
    }
    false
}

fn after(piles: &[i64], play: MergeMove) -> Vec<i64> {
    let mut piles = piles.to_vec();
    match play {
        MergeMove::Take(at) => piles[at] -= 1,
        MergeMove::Merge(a, b) => (piles[a], piles[b]) = (piles[a] + piles[b], 0),
    }
    bag(piles)
}

fn merge_moves(count: usize) -> impl Iterator<Item = MergeMove> {
    (0..count)
        .map(MergeMove::Take)
        .chain((0..count).flat_map(|b| (0..b).map(move |a| MergeMove::Merge(a, b))))
}

fn merge_by_brute_force() -> Brute<impl Fn(&[i64]) -> Vec<Vec<i64>>> {
    Brute::new(|piles: &[i64]| {
        merge_moves(piles.len())
            .map(|play| after(piles, play))
            .collect()
    })
}

#[test]
fn every_cell_of_merge_has_its_closed_form() {
    let table = shipped("merge");
    for (ones, rest) in (0..=50).flat_map(|ones| (0..=50_050).map(move |rest| (ones, rest))) {
        let expected = (rest + 2 * ones <= 50_050).then(|| merge_wins(ones, rest));
        assert_eq!(
            table
                .outcome(&[ones, rest])
                .ok()
                .map(|outcome| outcome == Outcome::Win),
            expected,
            "{ones} {rest}"
        );
    }
}

#[test]
fn every_cell_of_fibonacci_follows_zeckendorf() {
    let table = shipped("fibonacci");
    for (stones, limit) in
        (0..=1000).flat_map(|stones| (1..=1000).map(move |limit| (stones, limit)))
    {
        let wins = table.outcome(&[stones, limit]).unwrap() == Outcome::Win;
        assert_eq!(wins, fibonacci_wins(stones, limit), "{stones} {limit}");
    }
}

#[test]
fn query_gives_exactly_the_winning_plays_of_real_bags() {
    let (all, mut brute) = (bags(18, 18), merge_by_brute_force());
    let out = feed(
        "query merge --moves",
        all.iter()
            .map(|piles| spaced(piles) + "\n")
            .collect::<String>(),
    )
    .ok();
    assert_eq!(answers(&out).len(), all.len());
    for (piles, (value, lines)) in all.iter().zip(answers(&out)) {
        assert_eq!(value, word(brute.wins(piles)), "{piles:?}");
        let winning = merge_moves(piles.len())
            .filter(|&play| !brute.wins(&after(piles, play)))
            .map(|play| {
                let label = match play {
                    MergeMove::Take(a) => format!("take p={}", piles[a]),
                    MergeMove::Merge(a, b) => format!("merge p={} q={}", piles[a], piles[b]),
                };
                format!("{label} -> {}", spaced(&after(piles, play)))
            });
        let (expected, mut lines) = (Vec::from_iter(winning.collect::<BTreeSet<_>>()), lines);
        lines.sort();
        assert_eq!(lines, expected, "{piles:?}");
    }
}

#[test]
fn the_merge_front_suggests_moves_that_leave_a_loss() {
    let (table, mut brute) = (shipped("merge"), merge_by_brute_force());
    let merge = Merge::new(&table).unwrap();
    for mut piles in bags(18, 18) {
        let wins = brute.wins(&piles);
        piles.reverse();
        let play = merge.winning_move(&piles).unwrap();
        assert_eq!(
            (
                merge.outcome(&piles).unwrap() == Outcome::Win,
                play.is_some()
            ),
            (wins, wins),
            "{piles:?}"
        );
        if let Some(play) = play {
            assert!(
                merge_moves(piles.len()).any(|legal| legal == play)
                    && !brute.wins(&after(&piles, play))
            );
        }
    }
}

#[test]
fn every_suggested_take_is_legal_and_leaves_a_loss() {
    let table = shipped("fibonacci");
    let front = Fibonacci::new(&table).unwrap();
    let asked: Vec<_> = (0..=1000)
        .flat_map(|stones| [1, 2, 7, 100, 1000].map(|limit| (stones, limit)))
        .collect();
    let out = feed(
        "query fibonacci --moves",
        asked
            .iter()
            .map(|(a, b)| format!("{a} {b}\n"))
            .collect::<String>(),
    )
    .ok();
    assert_eq!(answers(&out).len(), asked.len());
    for (&(stones, limit), (value, lines)) in asked.iter().zip(answers(&out)) {
        let takes: Vec<i64> = (1..=limit.min(stones))
            .filter(|k| !fibonacci_wins(stones - k, 2 * k))
            .collect();
        let expected: Vec<_> = takes
            .iter()
            .map(|k| format!("take k={k} -> {} {}", stones - k, 1000.min(2 * k)))
            .collect();
        assert_eq!(
            (value, lines),
            (
                word(!takes.is_empty()),
                expected.iter().map(String::as_str).collect()
            )
        );
        assert_eq!(
            front.winning_move(stones, limit).unwrap(),
            takes.first().copied()
        );
    }
}

#[test]
fn candy_is_big_on_the_fibonacci_numbers_from_two() {
    let big = [2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987];
    let expected: String = (1..=1000)
        .map(|n| if big.contains(&n) { "Big\n" } else { "Small\n" })
        .collect();
    assert_eq!(
        feed("judge candy", spaced(&Vec::from_iter(1..=1000))).ok(),
        expected
    );
    assert_eq!(
        feed("judge candy", "610\n987\n1\n").ok(),
        "Big\nBig\nSmall\n"
    );
    assert_eq!(numbers(&run("list fibonacci --openings").ok()), big);
}

#[test]
fn hdu4111_agrees_with_brute_force() {
    let (all, mut brute) = (bags(14, 14), merge_by_brute_force());
    let cases: String = all[1..]
        .iter()
        .map(|piles| format!("{}\n{}\n", piles.len(), spaced(piles)))
        .collect();
    let winner = |(case, piles): (usize, &Vec<i64>)| {
        format!(
            "Case #{case}: {}\n",
            if brute.wins(piles) { "Alice" } else { "Bob" }
        )
    };
    let expected: String = all.iter().enumerate().skip(1).map(winner).collect();
    assert_eq!(
        feed("judge hdu4111", format!("{}\n{cases}", all.len() - 1)).ok(),
        expected
    );
}

#[test]
fn the_shipped_tables_are_what_the_rules_give() {
    let desk = Desk::new();
    desk.run("generate --all -o .").ok();
    assert_eq!(
        desk.files().len(),
        std::fs::read_dir(SHIPPED).unwrap().count()
    );
    for name in desk.files() {
        let same = desk.read(&name) == std::fs::read(format!("{SHIPPED}/{name}")).unwrap();
        assert!(
            same,
            "{name} is stale: run `cargo run -- generate --all -o tables`"
        );
    }
}
