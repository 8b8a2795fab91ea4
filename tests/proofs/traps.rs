//! Rules whose small tables mislead. Each must be refused, or proved right.

use std::time::Duration;

use pilebase::{Outcome, ValueKind};
use pilebase_generate::Settings;
use pilebase_proof::Obstacle;

use crate::support::{AMPLE, assert_gives, attempt, proof, proved_table, sized, table};

const ONE_PILE: &str = "param size = 50; state n in 0..=size";
const TWO_PILES: &str = "param size = 20; state a, b in 0..=size";

/// Why there is no proof, where the search sees that by itself.
#[track_caller]
fn refusal(rules: &str) -> String {
    match attempt(rules, &Settings::new(), AMPLE) {
        Ok(proof) => panic!("{rules}\nproved: {proof}"),
        Err(obstacle) => obstacle.to_string(),
    }
}

/// Checks a proof against the table at the rules' own settings, and at others.
#[track_caller]
fn assert_right(rules: &str, others: &Settings) {
    let proof = proof(rules, &Settings::new());
    for settings in [&Settings::new(), others] {
        assert_gives(&proof, &table(rules, settings), rules);
    }
}

#[test]
fn a_rule_that_first_bites_far_out_is_not_passed_over() {
    let take = "move take for k in 1..=2 -> [n - k]";
    // 3,000,000,000 is a loss without the second line, and a win with it.
    let twists = [
        "move leap if n == 3_000_000_000 -> [0]",
        "move leap if n >= 1_000_000_000 -> [n - 3]",
        "move leap for k in 1_000_000_002..=n if k == 3_000_000_000 -> [n - k]",
        "move leap if n / 1_000_000_000 == 3 -> [n % 3]",
        "move leap if n >> 31 & 1 == 1 -> [0]",
        "win if n == 3_000_000_000",
    ];
    let tried = twists.map(|twist| {
        let rules = format!("{ONE_PILE}; {take}; {twist}");
        let attempt = attempt(&rules, &Settings::new(), Duration::from_millis(500));
        attempt.err().is_some_and(|own| own.may_yield_to_time())
    });
    assert_eq!(tried, [true; 6]);
}

#[test]
fn a_far_rule_that_changes_nothing_is_no_obstacle() {
    let rules = format!(
        "{ONE_PILE}; move take for k in 1..=2 -> [n - k]; move leap if n > 10 ** 9 -> [n - 4]"
    );
    let table = proved_table(&rules, &Settings::new());
    let outcome = |n| table.extended().unwrap().outcome(&[n]).unwrap();
    assert_eq!(outcome(3_000_000_000), Outcome::Lose);
    assert_eq!(outcome(3_000_000_001), Outcome::Win);
}

#[test]
fn a_rule_that_bites_past_the_first_tables_is_learnt() {
    let rules = format!("{ONE_PILE}; move take for k in 1..=2 -> [n - k]; win if n == 6000");
    assert_right(&rules, &sized(1_000_000));
}

#[test]
fn a_cap_with_its_own_parameter_is_held() {
    let rules = "param size = 40; param cap = 6; state n in 0..=size; state limit in 1..=cap; \
                 move take for k in 1..=min(limit, n) -> [n - k, min(2 * k, cap)]";
    let proof = proof(rules, &Settings::new());
    assert_eq!(proof.endless_axes().unwrap(), ["n"]);
    assert_gives(&proof, &table(rules, &sized(100_000)), rules);
    let stored = proved_table(rules, &Settings::new());
    assert!(stored.extended().unwrap().outcome(&[1 << 40, 7]).is_err());
}

#[test]
fn a_game_that_changes_with_its_size_is_refused() {
    let changes = [
        "move take for k in 1..=size / 10 -> [n - k]",
        "move take -> [n - 1]; move leap if n == size and n > 0 -> [0]",
        "let most = size / 10; move take for k in 1..=most -> [n - k]",
        "param most = size / 10; move take for k in 1..=most -> [n - k]",
        "move add for k in 1..=2 if n + k <= size -> [n + k]",
        "move add for k in 1..=2 -> [n + k]; lose if n >= size",
    ];
    for change in changes {
        let refusal = refusal(&format!("{ONE_PILE}; {change}"));
        assert!(refusal.contains("changes with `size`"), "{refusal}");
    }
}

#[test]
fn a_size_may_be_derived_or_written_as_a_number() {
    let take = "move take for k in [1, 3, 4] -> [n - k]";
    let large = table(&format!("{ONE_PILE}; {take}"), &sized(100_000));
    let extents = [
        "state n in 0..=50",
        "let top = 50; state n in 0..top",
        "param rows = 7; param top = rows * rows; state n in 0..=top",
        "param bits = 6; state n in 0..2 ** bits",
    ];
    for extent in extents {
        let rules = format!("{extent}; {take}");
        assert_gives(&proof(&rules, &Settings::new()), &large, &rules);
    }
}

#[test]
fn tables_too_small_for_a_move_are_left_out() {
    let rules = format!("{TWO_PILES}; move take -> [a, b - 2]; move refill -> [a - 1, 4]");
    assert_eq!(proof(&rules, &Settings::new()).floor(), 4);
    assert_right(&rules, &sized(4));
}

#[test]
fn cycles_are_refused_however_far_out() {
    let take = "move take for k in 1..=2 -> [n - k]";
    let cycles = [
        format!("{ONE_PILE}; {take}; move wait if n == 10 ** 9 -> [n]"),
        format!("{ONE_PILE}; {take}; move back if n == 10 ** 9 and n < size -> [n + 1]"),
        format!("{TWO_PILES}; move swap if a != b -> [b, a]"),
    ];
    for rules in cycles {
        assert!(refusal(&rules).contains("cycle"), "{rules}");
    }
}

#[test]
fn endless_growth_is_refused() {
    let growths = [
        format!("{ONE_PILE}; move grow if n > 10 ** 9 -> [2 * n]; move take -> [n - 1]"),
        format!("{TWO_PILES}; move trade if a > 0 -> [a - 1, b + 2]"),
    ];
    for rules in growths {
        assert!(
            refusal(&rules).contains("leads outside the table"),
            "{rules}"
        );
    }
}

#[test]
fn a_move_that_fails_only_far_out_is_named() {
    let faults = [
        (
            "if 1 / (if n == 10 ** 12 then 0 else 1) > 0",
            "divides by zero at n=1000000000000",
        ),
        (
            "if [1, 1][if n < 2 * 10 ** 9 then 0 else 2] > 0",
            "at n=2000000000",
        ),
        ("if n * 10 ** 15 >= 0", "may overflow 64 bits"),
    ];
    for (guard, fault) in faults {
        let refusal = refusal(&format!("{ONE_PILE}; move take {guard} -> [n - 1]"));
        assert!(
            refusal.starts_with("move `take`") && refusal.contains(fault),
            "{refusal}"
        );
    }
}

#[test]
fn what_no_automaton_reads_is_named() {
    let uses = [
        ("for k in squares(n) -> [n - k]", "`squares`"),
        ("for k in primes(n) -> [n - k]", "`primes`"),
        ("for k in divisors(n) if k < n -> [n - k]", "`divisors`"),
        ("if n > 0 -> [n - isqrt(n)]", "`isqrt`"),
    ];
    for (clauses, name) in uses {
        let refusal = refusal(&format!("{ONE_PILE}; move take {clauses}"));
        assert!(refusal.contains(name), "{refusal}");
    }
    let remoteness = attempt("nim", &sized(5).value(ValueKind::Remoteness), AMPLE);
    assert!(matches!(remoteness, Err(Obstacle::Remoteness)));
    assert!(refusal("merge-bags").contains("any number of piles"));
}

#[test]
fn ends_turns_and_axes_below_zero_are_exact() {
    let nim = "move first for k in 1..=a -> [a - k, b]; move second for k in 1..=b -> [a, b - k]";
    let games = [
        format!("{TWO_PILES}; {nim}; misere"),
        format!("{TWO_PILES}; {nim}; draw if a == 3 and b == 3; win if a + b == 1"),
        format!(
            "{TWO_PILES}; where b <= a; move take for k in 1..=a - b -> [a - k, b]; move both -> [a - 1, b - 1]"
        ),
        "param size = 20; state a, b in -3..=size; move half if a > 0 -> [a / 2 - 2, b]; \
         move take for k in [2, 3] if a % 3 != 1 -> [a, b - k]"
            .into(),
        "param size = 20; state n in 0..=size; state turn in 0..=1; \
         move left if turn == 0 for k in [1, 4] -> [n - k, 1]; \
         move right if turn == 1 for k in [2, 3] -> [n - k, 0]"
            .into(),
    ];
    for rules in games {
        assert_right(&rules, &sized(400));
    }
}

#[test]
fn digits_are_read_in_the_base_that_suits() {
    let games = [
        ("for k in powers(2, n) -> [n - k]", "base 2"),
        ("for k in powers(3, n) -> [n - k]", "base 3"),
        ("if n > 0 -> [n & n - 1]", "base 2"),
        ("for d in digits(n) if d > 0 -> [n - d]", "base 10"),
        (
            "for k in fibonacci(n) if k == max(fibonacci(n)) -> [n - k]",
            "Fibonacci",
        ),
    ];
    for (clauses, numeration) in games {
        let rules = format!("{ONE_PILE}; move take {clauses}");
        let proof = proof(&rules, &Settings::new());
        assert!(proof.name().contains(numeration), "{proof}");
        assert_gives(&proof, &table(&rules, &sized(200_000)), &rules);
    }
}

#[test]
fn bags_and_sums_are_exact() {
    let bags =
        "param size = 8; piles count 3, size size; play take with p for k in 1..=p -> [p - k]";
    assert_right(bags, &sized(70));
    assert_right(&format!("{bags}; misere"), &sized(70));
    let merging = "param size = 8; piles count 3, total size; \
                   play take with p -> [p - 1]; play merge with p, q -> [p + q]";
    assert_right(merging, &sized(120));
    let splitting = format!(
        "{ONE_PILE}; move take -> [n - 1]; move split for k in 1..n if k % 2 == 1 -> [k] + [n - k]"
    );
    assert_right(&splitting, &sized(3000));
}
