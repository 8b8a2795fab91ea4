//! Where there is no pattern none is reported, and whatever is reported is true.

use pilebase::ValueKind;
use pilebase_generate::Settings;

use crate::support::{findings, grundy, painted, random, sized, solve};

#[test]
fn subtract_a_square_has_no_formula_at_any_size() {
    for size in (0..=130).chain([200, 500, 1000, 5000, 20_000, 100_000]) {
        let found = findings(&solve("squares", &sized(size)));
        assert!(found.is_empty(), "size {size}: {}", found[0]);
    }
    for size in (0..=130).chain([1000, 10_000]) {
        let found = findings(&solve("squares", &grundy(size)));
        assert!(found.is_empty(), "Grundy values to {size}: {}", found[0]);
    }
}

#[test]
fn random_bits_have_no_formula() {
    let lines = (0..70)
        .chain([100, 300, 1000, 10_000])
        .map(|size| vec![size]);
    let boxes = (1..12)
        .chain([30, 100])
        .flat_map(|side| [vec![side, side], vec![side, 1], vec![side.min(20); 3]]);
    for sizes in lines.chain(boxes).chain([vec![1; 6], vec![3; 5]]) {
        for (seed, one_in) in (0..).zip([2, 2, 2, 2, 3, 5]) {
            let seed = random(seed, &sizes);
            let found = findings(&painted(&sizes, |at| {
                random(seed, at).is_multiple_of(one_in)
            }));
            assert!(found.is_empty(), "{sizes:?}, seed {seed}: {}", found[0]);
        }
    }
}

/// Rules with a few moves that each go in a fixed direction, one step or any number.
fn random_rules(seed: u64) -> String {
    let pick = |index: i64, bound: u64| (random(seed, &[index]) % bound) as i64;
    let low = pick(0, 5) - 2;
    let depth = if seed.is_multiple_of(3) { 0 } else { 45 };
    let mut rules = format!("state a in {low}..=90\nstate b in 0..={depth}\n");
    for index in 1..3 + pick(1, 3) {
        let b = pick(10 * index + 1, 3);
        // A move must change something.
        let a = pick(10 * index, 5).max(1 - b);
        let reach = if pick(10 * index + 2, 4) == 0 { 99 } else { 1 };
        rules += &format!("move step for k in 1..={reach} -> [a - k * {a}, b - k * {b}]\n");
    }
    rules
}

/// Games with a few fixed moves have many kinds of pattern. `findings` checks each claim.
#[test]
fn claims_about_random_games_are_true() {
    let mut found = 0;
    for seed in 0..120 {
        let rules = random_rules(seed);
        let settings = match seed % 4 {
            0 => Settings::new().value(ValueKind::Grundy),
            other => Settings::new().misere(other == 1),
        };
        found += usize::from(!findings(&solve(&rules, &settings)).is_empty());
    }
    assert!(found > 60, "only {found} games were explained");
}

#[test]
fn axes_at_the_ends_of_the_integers_do_not_overflow() {
    for low in [i64::MIN + 2, -(1 << 62), 1 << 62, i64::MAX - 300] {
        let axis = format!("in {low}..={}", low + 300);
        let line = format!("state n {axis}\nmove take for k in 1..=2 -> [n - k]\n");
        assert!(!findings(&solve(&line, &Settings::new())).is_empty());
        let nim = format!("state n {axis}\nmove take for k in 1..=n - {low} -> [n - k]\n");
        findings(&solve(&format!("{nim}value grundy\n"), &Settings::new()));
        let plane =
            format!("state a, b {axis}\nmove left -> [a - 1, b]\nmove down -> [a, b - 1]\n");
        assert!(!findings(&solve(&plane, &Settings::new())).is_empty());
    }
}
