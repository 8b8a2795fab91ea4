//! Games on a bag of piles.

use pilebase::Outcome;

use crate::{assert_mentions, game, moves, solve};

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
                .numbering()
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
