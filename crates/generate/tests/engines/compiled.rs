//! Compiled code runs where it can. The tables would be the same if it never did.

use pilebase_generate::testing::Work;
use pilebase_generate::{Game, Generator};

use crate::compare::{CAN_COMPILE, Solution, agreed, assert_same, game, solve, switched};

const EUCLID: &str = "
state a, b in 0..=120
lose if a == 0 or b == 0
move first  for k in 1..=a / b -> [a - k * b, b]
move second for k in 1..=b / a -> [a, b - k * a]
";

const DIGITS: &str = "
state n in 0..=20_000
move take for d in digits(n) if d > 0 -> [n - d]
";

/// Its shift is regular, so the row engine hands over only the rest.
const HALVING: &str = "
state n in 0..=20_000
move take -> [n - 3]
move halve if n > 0 -> [n / 2]
";

const CUTTING: &str = "
state w, h in 1..=25
move across for i in 1..w -> [i, h] + [w - i, h]
move down   for j in 1..h -> [w, j] + [w, h - j]
";

const COLLATZ: &str = "
state n in 0..=3000
value remoteness
lose if n == 1 or n > 3000
move up -> [3 * n + 1]
move down for d in divisors(n) if 1 < d < 6 -> [n / d]
";

/// Panics unless the plan says `compiled` and this work then leaves next to nothing to the
/// interpreter. A build that cannot compile must say so, and interpret.
#[track_caller]
fn assert_compiled(solution: &Solution, work: Work) {
    let Solution {
        plan, trace, table, ..
    } = solution;
    if !CAN_COMPILE {
        return assert_interpreted(solution, "this build lacks the feature `compiled`");
    }
    // Regular moves may win some cells first.
    let cells = table.numbering().cells();
    assert!(solution.plan_says_compiled(), "{plan}");
    assert!(trace.amount(work) >= cells / 2, "{plan}\n{trace:?}");
    assert!(solution.interpreted() <= cells / 1000, "{plan}\n{trace:?}");
}

#[track_caller]
fn assert_interpreted(solution: &Solution, reason: &str) {
    let Solution { plan, trace, .. } = solution;
    assert!(
        plan.contains(&format!("interpreted, because {reason}")),
        "{plan}"
    );
    assert!(
        solution.compiled() == 0 && solution.interpreted() > 0,
        "{plan}\n{trace:?}"
    );
}

#[test]
fn irregular_rows_are_scanned_by_compiled_code() {
    for rules in [EUCLID, DIGITS, HALVING] {
        assert_compiled(&agreed(rules), Work::CompiledScan);
    }
}

#[test]
fn the_general_engine_takes_its_moves_from_compiled_code() {
    let remoteness = format!("{EUCLID}value remoteness");
    let grundy = format!("{DIGITS}value grundy");
    for rules in [&remoteness, &grundy, CUTTING] {
        assert_compiled(&agreed(rules), Work::CompiledMoves);
    }
}

#[test]
fn a_game_with_cycles_takes_its_moves_from_compiled_code() {
    let solution = agreed(COLLATZ);
    let stored = &solution.as_if_large[0];
    assert!(solution.trace.amount(Work::Sweeps) > 0 && stored.trace.amount(Work::Retrograde) > 0);
    assert_compiled(&solution, Work::CompiledMoves);
    assert_compiled(stored, Work::CompiledMoves);
}

#[test]
fn nothing_is_compiled_when_interpreting_is_asked_for() {
    for rules in [EUCLID, DIGITS, HALVING, CUTTING, COLLATZ] {
        let solution = solve(switched(|to| to.interpret = true), &game(rules)).unwrap();
        assert_interpreted(&solution, "that was asked for");
    }
}

#[test]
fn plays_and_lists_of_the_position_are_compiled() {
    for rules in [
        "piles total 12\nplay take with p -> [p - 1]\nplay merge with p, q -> [p + q]",
        "piles total 12\nplay thin if len(piles) > 0 -> [p - 1 for p in piles]",
        "piles total 12\nlose if sum(piles) > 12\nplay grow with p, q -> [p + q + 1]",
        "state n in 0..999\nvalue grundy\nmove m for d = sorted(digits(n))[0] if d > 0 -> [n - d]",
    ] {
        assert_compiled(&agreed(rules), Work::CompiledMoves);
    }
}

#[test]
fn rules_that_cannot_be_compiled_say_why() {
    let rules = "state n in 0..99\nmove take for k = sorted(sorted(sorted(sorted(sorted(\
                 digits(n))))))[0] -> [n - k - 1]";
    let reason = if CAN_COMPILE {
        "the rules would make too much code"
    } else {
        ""
    };
    assert_interpreted(&agreed(rules), reason);
}

#[test]
fn divisors_are_right_in_a_window_and_outside_one() {
    for argument in [
        "n",
        "n + 4_294_950_000 - 2 ** 16",
        "n * 7919 % 1_000_003",
        "n * n",
    ] {
        let size = if argument == "n" { 40_000 } else { 700 };
        let rules = format!(
            "state n in 0..={size}\nvalue grundy\n\
             move m for all = divisors({argument}), i in 0..len(all) -> [n - 1 - (all[i] + i) % 23]"
        );
        let game = game(&rules);
        let expected = solve(switched(|to| to.interpret = true), &game);
        assert_same(&game, &expected, &solve(Generator::new(), &game));
    }
}

#[test]
fn regular_rules_need_neither_compiled_code_nor_the_interpreter() {
    let rules = "state n in 0..=999\nmove take for k in squares(n) -> [n - k]";
    let solution = solve(Generator::new(), &game(rules)).unwrap();
    assert!(!solution.plan_says_compiled(), "{}", solution.plan);
    assert_eq!(solution.compiled() + solution.interpreted(), 0);
}

/// Rows of several stripes, with a step from this sequence. It depends on the cell, so that the
/// threads ask for different items at the same time.
fn rows_with_steps_from(sequence: &str) -> Game {
    game(&format!(
        "state a in 0..=7\nstate b in 0..=6000\n\
         move down if b % 3 == 0 -> [a - 1, b]\n\
         move take for k in {sequence} if k > 1 -> [a - k % 2, b - k]"
    ))
}

#[test]
fn threads_share_compiled_code_and_keep_their_own_sequences() {
    for sequence in [
        "divisors(a + b)",
        "primes((a * b) % 60)",
        "digits(b * (a + 1))",
        "[d + p for d in digits(a + b) for p in divisors(b % 12 + a)]",
    ] {
        let game = rows_with_steps_from(sequence);
        let expected = solve(switched(|to| to.interpret = true).threads(1), &game);
        for threads in [2, 5] {
            let shared = solve(switched(|to| to.share_rows = true).threads(threads), &game);
            assert_same(&game, &expected, &shared);
            let shared = shared.unwrap();
            assert_eq!(shared.trace.amount(Work::SharedRows), 8, "{}", shared.plan);
            assert_compiled(&shared, Work::CompiledScan);
        }
    }
}

#[test]
fn dividing_by_a_constant_is_exact_at_both_ends_of_31_bits() {
    for low in [0, (1i64 << 31) - 200, (1 << 31) - 100, -100] {
        for d in [
            3i64,
            7,
            100,
            641,
            65_537,
            (1 << 30) + 1,
            (1 << 31) - 1,
            (1 << 31) + 1,
        ] {
            let rules = format!(
                "state n in {low}..{low} + 200\nvalue grundy\n\
                 move a if n % {d} == 0 or n % {d} == {d} - 1 -> [n - 1]\n\
                 move b if n % {d} and n % {d} != 2 -> [n - 2]\n\
                 move c -> [n - 3 - (n / {d} + n % {d} + gcd(n, {d}) + isqrt(abs(n))) % 5]"
            );
            let game = game(&rules);
            let expected = solve(switched(|to| to.interpret = true), &game);
            assert_same(
                &game,
                &expected,
                &solve(switched(|to| to.general = true), &game),
            );
        }
    }
}
