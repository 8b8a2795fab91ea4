//! Games whose values come from the factors or the last digits of a pile.

use pilebase_analyze::pattern::Subject::{self, Grundy, Losses};

use crate::support::{best, grundy, lasting_formula, painted_on, solve};

/// The words of a finding at size 400, whose formula must also hold at 2,000.
#[track_caller]
fn described(least: i64, moves: &str, subject: Subject) -> String {
    let rules = format!("param size = 1\nstate n in {least}..=size\nmove play {moves}\n");
    let [small, large] = [400, 2000].map(|size| solve(&rules, &grundy(size)));
    assert!(lasting_formula(&small, &large, subject).is_some());
    best(&small, subject).statement
}

#[test]
fn dividing_counts_prime_factors() {
    for (moves, words) in [
        ("if d > 1 -> [n / d]", "prime factors"),
        (
            "if d > 1 and gcd(d, n / d) == 1 -> [n / d]",
            "distinct prime factors",
        ),
        ("if d > 1 and d % 2 == 1 -> [n / d]", "odd prime factors"),
        (
            "if d > 1 and d % 2 == 1 and gcd(d, n / d) == 1 -> [n / d]",
            "distinct odd prime factors",
        ),
        (
            "if d > 1 -> sum([n / d] for copy in 0..2 - d % 2)",
            "prime factors (2 at most once)",
        ),
    ] {
        assert_eq!(
            described(1, &format!("for d in divisors(n) {moves}"), Grundy),
            format!("Grundy values equal the number of {words} of n")
        );
    }
    assert_eq!(
        described(1, "for p in divisors(n) if is_prime(p) -> [n / p]", Losses),
        "losing positions are those where the number of prime factors of n, modulo 2, is 0"
    );
}

#[test]
fn taking_a_coprime_number_gives_the_index_of_the_least_prime() {
    let words = described(0, "for k in 1..=n if gcd(n, k) == 1 -> [n - k]", Grundy);
    assert!(
        words.contains("index of the least prime factor of n"),
        "{words}"
    );
}

#[test]
fn trailing_zeros_are_found_in_any_base() {
    for base in 2..=16 {
        let moves = format!("for k in powers({base}, n) if k > 1 and n % k == 0 -> [n / k]");
        assert_eq!(
            described(1, &moves, Grundy),
            format!("Grundy values equal the number of trailing zeros in base {base} of n")
        );
    }
    assert_eq!(
        described(0, "for d in divisors(n) -> [n - d]", Grundy),
        "Grundy values equal the number of trailing zeros in base 2 of n, plus 1, except at n = 0"
    );
}

#[test]
fn a_set_of_trailing_zeros_is_not_taken_for_a_period() {
    for base in [2, 3, 10] {
        let has_even_zeros = |at: &[i64]| {
            let powers = (1..).map(|exponent| i64::pow(base, exponent));
            powers.take_while(|power| at[0] % power == 0).count() % 2 == 0
        };
        let [small, large] =
            [999, 20_000].map(|size| painted_on([("x", 1..=size)], has_even_zeros));
        assert!(lasting_formula(&small, &large, Losses).is_some());
    }
}

#[test]
fn taking_up_to_half_gives_half_an_odd_part() {
    assert_eq!(
        described(0, "for k in 1..=n / 2 -> [n - k]", Grundy),
        "Grundy values equal half the odd part of (n + 1)"
    );
}

#[test]
fn the_variable_of_a_loop_hides_no_axis() {
    let is_semiprime = |n: i64| {
        let divisors: Vec<i64> = (2..n).filter(|d| n % d == 0).collect();
        matches!(divisors[..], [_]) || matches!(divisors[..], [p, q] if p * p != q)
    };
    for name in ["p", "k"] {
        let solution = painted_on([(name, 1..=2000)], |at| is_semiprime(at[0]));
        let finding = best(&solution, Losses);
        assert!(finding.statement.contains("prime factors"), "{finding}");
    }
}
