//! Linear equalities between axes, whatever their coefficients.

use pilebase_analyze::pattern::Subject::{Grundy, Losses};

use crate::support::{best, findings, grundy, painted, random, solve};

#[track_caller]
fn expect(sizes: &[i64], loses: impl Fn(&[i64]) -> bool, formula: &str) {
    let found = findings(&painted(sizes, loses));
    let formulas: Vec<_> = found.iter().map(|it| it.formula.as_deref()).collect();
    assert_eq!(formulas, [Some(formula)]);
}

#[test]
fn equalities_are_solved_for() {
    expect(&[100; 2], |at| at[1] == 2 * at[0] + 1, "y == 2 * x + 1");
    expect(&[300; 2], |at| at[1] == 17 * at[0] + 5, "y == 17 * x + 5");
    expect(
        &[300; 2],
        |at| 7 * at[1] != 11 * at[0] - 3,
        "7 * y != 11 * x - 3",
    );
    expect(&[30; 3], |at| at[0] + at[1] == at[2], "x + y == z");
    expect(
        &[40; 3],
        |at| 3 * at[0] + 5 * at[2] == 7 * at[1],
        "3 * x + 5 * z == 7 * y",
    );
    expect(
        &[12; 4],
        |at| at[0] == at[1] && at[2] == at[3],
        "x == y and z == u",
    );
    expect(
        &[200; 2],
        |at| at[0] == 5 * at[1] || at[1] == 5 * at[0],
        "max(x, y) == 5 * min(x, y)",
    );
}

#[test]
fn an_equality_may_have_an_irregular_start() {
    expect(
        &[300; 2],
        |at| at[1] == 9 * at[0] + 2 || at == [1, 1],
        "y == 9 * x + 2 or x == 1 and y == 1",
    );
}

#[test]
fn random_lines_are_found() {
    for seed in 0..20 {
        let pick = |index: i64| 1 + (random(seed, &[index]) % 12) as i64;
        let (p, q, x, y) = (pick(0), pick(1), pick(2), pick(3));
        let solution = painted(&[250; 2], |at| p * (at[0] - x) == q * (at[1] - y));
        assert!(best(&solution, Losses).exceptions.is_empty());
    }
}

#[test]
fn grundy_values_may_be_linear() {
    let rules = "param size = 1\nstate a, b in 0..=size
move fewer for i in 0..=size, j in 0..=size if i + 2 * j < a + 2 * b -> [i, j]\n";
    let finding = best(&solve(rules, &grundy(16)), Grundy);
    assert_eq!(finding.formula.as_deref(), Some("a + 2 * b"));
}
