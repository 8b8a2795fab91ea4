//! What is reported of a small table is true of a much larger one.

use pilebase_analyze::pattern::Subject::{Grundy, Losses};

use crate::support::{findings, grundy, lasting_formula, painted, sized, solve};

const INNER_DIVISORS: &str = include_str!("../../benches/games/inner-divisors.game");
const RULER: &str = "param size = 1\nstate n in 1..=size
move turn for k in 1..=n -> sum([j] for j in k..n)\n";

/// Two piles, and a move for each pair of numbers to take from them.
fn taking(pairs: &[[i64; 2]]) -> String {
    let line = |[a, b]: &[i64; 2]| format!("move take -> [a - {a}, b - {b}]\n");
    let moves: String = pairs.iter().map(line).collect();
    format!("param size = 1\nstate a, b in 0..=size\n{moves}")
}

#[test]
fn inner_divisors_lose_at_odd_numbers_and_odd_powers_of_two() {
    let large = solve(INNER_DIVISORS, &sized(40_000));
    let formula = |size| lasting_formula(&solve(INNER_DIVISORS, &sized(size)), &large, Losses);
    for size in 1..128 {
        assert_eq!(formula(size), None, "size {size}");
    }
    let expected = "n % 2 == 1 or n % 2 == 0 and any(n / 2 == k for k in powers(4, n / 2))";
    for size in [128, 200, 500, 511, 512, 1000, 2047, 3000, 10_000] {
        assert_eq!(formula(size).as_deref(), Some(expected), "size {size}");
    }
}

#[test]
fn the_ruler_game_has_the_lowest_bit_and_no_period() {
    let large = solve(RULER, &sized(520));
    for size in [40, 63, 64, 100, 127, 200, 255, 256, 300, 500] {
        let formula = lasting_formula(&solve(RULER, &sized(size)), &large, Grundy);
        assert_eq!(formula.as_deref(), Some("n & -n"), "size {size}");
    }
}

#[test]
fn the_edge_of_the_table_makes_no_exceptions() {
    let one_way = taking(&[[2, 1], [1, 3]]);
    let either_way = taking(&[[2, 1], [1, 3], [1, 2], [3, 1]]);
    for rules in [one_way, either_way] {
        for settings in [sized, grundy] {
            let large = solve(&rules, &settings(250));
            for size in (1..=40).chain([60, 100]) {
                let formula = lasting_formula(&solve(&rules, &settings(size)), &large, Losses);
                assert!(formula.is_some() || size < 60, "size {size} of {rules}");
            }
        }
    }
}

#[test]
fn a_period_is_not_taken_for_a_slope_close_to_it() {
    let rules = "param size = 1\nstate n in 1..=size\nmove take for k in powers(4, n) -> [n - k]\n";
    let large = solve(rules, &sized(5000));
    for size in (100..300).step_by(20) {
        assert!(lasting_formula(&solve(rules, &sized(size)), &large, Losses).is_some());
    }
}

#[test]
fn a_long_period_is_taken_for_no_slope_and_no_sum_of_digits() {
    let seventeen = "param size = 1\nstate n in 1..=size
move take for k in [1, 16, 18] if n > 0 or n % k == 7 -> [n - k]\n";
    let [small, large] = [200, 5000].map(|size| solve(seventeen, &sized(size)));
    lasting_formula(&small, &large, Losses);

    let nine = "param size = 1\nstate a, b in 0..=size
move pairs for k in 1..=2 -> [a - 2 * k, b - 2 * k]
move both for k in 1..=size -> [a - k, b - k]
move triples for k in 1..=2 -> [a, b - 3 * k]\n";
    let large = solve(nine, &sized(300));
    for size in [40, 80] {
        assert!(lasting_formula(&solve(nine, &sized(size)), &large, Losses).is_some());
    }
}

#[test]
fn an_exception_beyond_the_low_part_refutes_a_guess() {
    let with_exception = |at: i64| findings(&painted(&[999], |x| (x[0] % 5 == 1) != (x[0] == at)));
    assert_eq!(with_exception(249)[0].exceptions, [[249]]);
    assert!(with_exception(250).is_empty());
    assert!(with_exception(999).is_empty());
}

#[test]
fn exceptions_that_may_only_be_thinning_out_are_not_excused() {
    let breaks = [3, 20, 150];
    let up_to = |size| {
        findings(&painted(&[size], |x| {
            (x[0] % 7 == 1) != breaks.contains(&x[0])
        }))
    };
    assert!(up_to(999).is_empty());
    assert_eq!(up_to(5000)[0].exceptions.len(), breaks.len());
}

#[test]
fn bags_of_many_stones_are_held_out() {
    let with_loss = |stones: i64| {
        let rules = format!(
            "piles total 24\nplay take with p -> [p - 1]
lose if len(piles) == 1 and sum(piles) == {stones}
lose if sum(piles) % 2 == 0\nwin if sum(piles) % 2 == 1\n"
        );
        findings(&solve(&rules, &Default::default()))
    };
    assert_eq!(with_loss(3)[0].exceptions, [[3]]);
    assert!(with_loss(23).is_empty());
}
