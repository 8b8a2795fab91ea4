//! What the general engine and the lanes do only for large values, long paths or many cells.

use pilebase_generate::testing::Work;
use pilebase_generate::{Generator, Outcome};

use crate::compare::{agreed, assert_same, game, solve, switched};

#[test]
fn cells_widen_as_values_grow() {
    for (rules, widenings) in [
        ("state n in 0..=125\nvalue remoteness\nmove m -> [n - 1]", 0),
        ("state n in 0..=126\nvalue remoteness\nmove m -> [n - 1]", 1),
        (
            "state n in 0..=126\nvalue remoteness\nmisere\nmove m -> [n - 1]",
            1,
        ),
        (
            "state n in 0..=32_765\nvalue remoteness\nmove m -> [n - 1]",
            1,
        ),
        (
            "state n in 0..=32_766\nvalue remoteness\nmove m -> [n - 1]",
            2,
        ),
        (
            "state n in 0..=63\nvalue grundy\n\
             move m for k in 1..=n if sum(digits(n + k)) > 0 -> [n - k]",
            0,
        ),
        (
            "state n in 0..=64\nvalue grundy\n\
             move m for k in 1..=n if sum(digits(n + k)) > 0 -> [n - k]",
            1,
        ),
        (
            "state n in 0..999\nvalue remoteness\nlose if n == 1\nmove m -> [max(0, n - 1)]",
            1,
        ),
    ] {
        for run in agreed(rules).as_if_large {
            // Stored moves give the farthest position at once.
            if run.trace.amount(Work::Retrograde) == 0 {
                assert_eq!(run.trace.amount(Work::Widening), widenings, "{rules}");
            }
        }
    }
}

#[test]
fn threads_share_the_legs_and_change_nothing() {
    for rules in [
        "state w, h in 1..=150\nmove a for i in 1..w -> [i, h] + [w - i, h]\n\
         move b for j in 1..h -> [w, j] + [w, h - j]",
        "state s in 0..2 ** 17\nvalue remoteness\n\
         move m for i in 0..17 if s >> i & 1 -> [s ^ 1 << i]",
        "piles total 35\nplay take with p -> [p - 1]\nplay merge with p, q -> [p + q]",
        "state x, y in 0..=250\nwhere x + y <= 250\nvalue grundy\n\
         move a for i in 1..=x if i % 3 != y % 3 -> [x - 2 * i, y + i]\n\
         move b for i in 1..=y -> [x + i, y - 2 * i]",
    ] {
        let game = game(rules);
        let expected = solve(Generator::new().threads(1), &game);
        for threads in [2, 5] {
            let shared = solve(Generator::new().threads(threads), &game);
            assert_same(&game, &expected, &shared);
            let shared = shared.unwrap();
            assert!(shared.plan.contains("side by side"), "{}", shared.plan);
            assert_eq!(shared.trace.amount(Work::Search), 0, "{}", shared.plan);
        }
    }
}

#[test]
fn a_chain_of_positions_gets_one_thread() {
    let game =
        game("state n in 0..400_000\nvalue grundy\nmove m for d in digits(n) if d > 0 -> [n - d]");
    let plan = solve(Generator::new().threads(4), &game).unwrap().plan;
    assert!(!plan.contains("side by side"), "{plan}");
}

#[test]
fn a_circle_is_solved_without_storing_its_moves() {
    let rules = "state n in 0..5000\nlose if n == 0\nmove m for k in 1..=40 -> [(n + k) % 5000]";
    let solution = agreed(rules);
    assert_eq!(solution.trace.amount(Work::Retrograde), 0);
    for n in 1..5000 {
        let is_lost = solution.table.outcome(&[n]).unwrap() == Outcome::Lose;
        assert_eq!(is_lost, (5000 - n) % 41 == 0, "{n}");
    }
}

#[test]
fn moves_are_stored_once_sweeps_are_slow() {
    // Position 0 moves to itself, and the others make one chain through scattered cells.
    let rules = "state n in 0..1009\nlose if n == 1\nmove on -> [n * 11 % 1009]";
    for value in ["outcome", "remoteness"] {
        let rules = format!("{rules}\nvalue {value}");
        let solution = agreed(&rules);
        let done = [Work::Sweeps, Work::Retrograde].map(|work| solution.trace.amount(work));
        assert!(done[0] > 0 && done[1] > 0, "{done:?}");
    }
}

#[test]
fn a_search_that_outgrows_its_stack_is_still_right() {
    // From 0, play leads through all the cells of a permutation.
    let rules = "state n in 0..1 << 20\nmove m for to = (5 * n + 1) % 2 ** 20 if to != 0 -> [to]";
    for value in ["outcome", "grundy"] {
        let game = game(&format!("{rules}\nvalue {value}"));
        let solution = solve(switched(|to| to.general = true), &game).unwrap();
        let mut n = 0;
        for moves_left in (0..1 << 20).rev() {
            let is_lost = solution.table.outcome(&[n]).unwrap() == Outcome::Lose;
            assert_eq!(is_lost, moves_left % 2 == 0);
            n = (5 * n + 1) % (1 << 20);
        }
    }
}

#[test]
fn long_loops_with_evenly_spaced_targets_are_right_in_any_order() {
    for moves in [
        "move m for i in 1..a -> [i, b] + [a - i, b]\n\
         move n for j in 2..=b / 2 -> [a, j] + [a, b - j]",
        "move m for t in 1..=2, i in 1..=(a - 1) / t -> [a - i * t, b] + [i, b / 2 + 1]",
        "move m if a % 3 for i in 1..=(b - 1) / a -> [a, b - a * i]\nmove n if a * b % 7 == 1 -> [a - 1, b]",
        // Where `a` is 17, the order that a sample suggests is wrong.
        "move m if a == 17 and b == 1 for i in 2..30 -> [a, i] + [i + 1, 40]\n\
         move n if b > 2 and a % 2 for i in 2..b -> [a, i]",
    ] {
        let solution = agreed(&format!("state a, b in 1..=40\nvalue grundy\n{moves}"));
        assert!(
            solution.plan.contains("engine: general"),
            "{}",
            solution.plan
        );
    }
}
