//! Known patterns are found. `support::findings` runs every claim through the interpreter.

use pilebase::{Theorem, ValueKind};
use pilebase_analyze::Solution;
use pilebase_analyze::pattern::Subject::{self, Draws, Grundy, Losses, Openings};
use pilebase_generate::{Game, Generator, Layout, Settings};
use pilebase_rules::interpreter::Formula;

use crate::support::{best, findings, grundy, painted, painted_on, random, sized, solve};

const TWO_PILES: &str = "param size = 1\nstate a, b in 0..=size
move first for k in 1..=a -> [a - k, b]
move second for k in 1..=b -> [a, b - k]\n";
const BOUNDED: &str = "param size = 1\nparam most = [3, 3, 3]\nstate a, b, c in 0..=size
move first for k in 1..=most[0] -> [a - k, b, c]
move second for k in 1..=most[1] -> [a, b - k, c]
move third for k in 1..=most[2] -> [a, b, c - k]\n";
const TAKE_AWAY: &str =
    "param size = 1\nparam factor = 2\nstate stones in 0..=size\nstate limit in 1..=size
move take for k in 1..=min(limit, stones) -> [stones - k, min(factor * k, size)]
opening n in 2..=size -> [n, n - 1]\n";

fn heap(moves: &str) -> String {
    format!("param size = 1\nstate n in 0..=size\n{moves}\n")
}

fn bag(plays: &str) -> String {
    format!("param size = 1\npiles total size\n{plays}\n")
}

#[track_caller]
fn expect(solution: Solution, subject: Subject, formula: &str) {
    assert_eq!(best(&solution, subject).formula.as_deref(), Some(formula));
}

#[track_caller]
fn expect_words(solution: &Solution, subject: Subject, words: &str) {
    let finding = best(solution, subject);
    assert!(finding.statement.contains(words), "{finding}");
}

#[test]
fn merge_has_parity_past_two_and_thirds_before() {
    let formula = "if rest == 0 or rest == 2 then ones % 3 == 0 \
                   else if rest == 1 then ones % 3 == 2 \
                   else ones % 2 == 0 and rest % 2 == 0";
    let settings = Settings::new().set("max_piles", 40).set("max_stones", 10);
    expect(solve("merge", &settings), Losses, formula);
    best(&solve("merge", &settings.clone().misere(true)), Losses);
    best(&solve("merge", &settings.value(ValueKind::Grundy)), Grundy);
}

#[test]
fn openings_are_named_or_given_a_recurrence() {
    expect(
        solve("fibonacci", &sized(400)),
        Openings,
        "any(n == k for k in fibonacci(n)) and n != 1",
    );
    let with = |factor| {
        best(
            &solve(TAKE_AWAY, &sized(300).set("factor", factor)),
            Openings,
        )
        .statement
    };
    assert_eq!(with(1), "losing openings are the powers of two");
    // Each is the last plus the least earlier one that is at least a third of it:
    // 8 = 6 + 2, and 11 = 8 + 3.
    assert!(
        with(3).ends_with("2, 3, 4, 6, ... by the recurrence x(k) = x(k-1) + x(k-4)"),
        "{}",
        with(3)
    );
}

#[test]
fn halving_loses_on_powers_of_two() {
    let rules = "state n in 1..=3000\nmove take for k in 1..=n / 2 -> [n - k]\n";
    expect(
        solve(rules, &Settings::new()),
        Losses,
        "any(n + 1 == k for k in powers(2, n + 1))",
    );
    let formula = "(n + 1) % 3 == 0 and any((n + 1) / 3 == k for k in powers(2, (n + 1) / 3))";
    expect(solve(rules, &Settings::new().misere(true)), Losses, formula);
}

#[test]
fn wythoffs_claim_holds_far_past_the_table() {
    for size in [40, 150] {
        let finding = best(&solve("wythoff", &sized(size)), Losses);
        assert!(
            finding.statement.contains("1.618034 = (1 + sqrt(5)) / 2"),
            "{finding}"
        );
        let mut claim = Formula::new(&finding.claim.unwrap(), None, &["a", "b"]).unwrap();
        // Pairs of Fibonacci numbers F(2k), F(2k + 1) lose; F(2k + 1), F(2k + 2) do not.
        assert_eq!(claim.evaluate(&[], &[102_334_155, 165_580_141]).unwrap(), 1);
        assert_eq!(claim.evaluate(&[], &[165_580_141, 267_914_296]).unwrap(), 0);
    }
    assert_eq!(
        best(&solve("wythoff", &sized(100).misere(true)), Losses)
            .exceptions
            .len(),
        6
    );
}

#[test]
fn other_slopes_are_found() {
    let rules = format!(
        "{TWO_PILES}move both for k in 1..=a, l in k - 1..=k + 1 if l > 0 -> [a - k, b - l]\n"
    );
    expect_words(&solve(&rules, &sized(80)), Losses, "1.414214 = sqrt(2)");
    expect_words(
        &solve("euclid", &sized(150)),
        Losses,
        "ratio below 1.618034",
    );
    for (slope, words, has_claim) in [
        (3f64.sqrt(), "1.732051", true),
        (2.618_033_988_749_895, "2.618034", true),
        (std::f64::consts::E, "about 2.718", false),
    ] {
        let members: Vec<i64> = (1..4000).map(|k| (f64::from(k) * slope) as i64).collect();
        let all = findings(&painted(&[4000], |at| {
            members.binary_search(&at[0]).is_ok()
        }));
        let words = format!("Beatty sequence in x with slope {words}");
        assert!(all[0].statement.contains(&words), "{}", all[0]);
        assert_eq!(all[0].claim.is_some(), has_claim);
    }
}

#[test]
fn nim_is_an_xor() {
    let formulas: Vec<_> = findings(&solve(TWO_PILES, &sized(30)))
        .into_iter()
        .filter_map(|found| found.formula)
        .collect();
    assert_eq!(formulas, ["a == b", "(a ^ b) == 0"]);
    expect(solve("nim", &sized(12)), Losses, "(a ^ b ^ c) == 0");
    expect(solve("nim", &grundy(12)), Grundy, "a ^ b ^ c");
    expect(
        solve("nim", &sized(12).misere(true)),
        Losses,
        "(a ^ b ^ c) == (max(a, b, c) <= 1)",
    );
    expect(
        solve(BOUNDED, &sized(20)),
        Losses,
        "((a % 4) ^ (b % 4) ^ (c % 4)) == 0",
    );
    expect(
        solve(BOUNDED, &grundy(20).set("most", "2,4,5")),
        Grundy,
        "(a % 3) ^ (b % 5) ^ (c % 6)",
    );
    expect(painted(&[5; 4], |at| at[0] == at[2]), Losses, "x == z");
}

#[test]
fn periods_come_with_their_preperiod() {
    expect(
        solve("subtraction", &sized(200_000)),
        Losses,
        "n % 7 == 0 or n % 7 == 2",
    );
    expect(
        solve("subtraction", &sized(500).misere(true)),
        Losses,
        "n % 7 == 1 or n % 7 == 3",
    );
    expect(solve("digits", &sized(5000)), Losses, "n % 10 == 0");
    let kayles = best(&solve("kayles", &sized(400)), Grundy);
    assert_eq!(
        kayles.statement,
        "Grundy values repeat with period 12 and preperiod 71 in n"
    );
    assert_eq!(kayles.condition.as_deref(), Some("n >= 71"));
}

#[test]
fn a_table_alone_proves_only_by_a_theorem() {
    let theorem = |solution, subject| best(&solution, subject).warrant.map(|own| own.means);
    assert_eq!(
        theorem(solve("kayles", &sized(400)), Grundy),
        Some(Theorem::GuySmith.to_string())
    );
    assert_eq!(
        theorem(solve("subtraction", &sized(30)), Losses),
        Some(Theorem::Window.to_string())
    );
    assert_eq!(theorem(solve("digits", &sized(5000)), Losses), None);
    assert_eq!(theorem(painted(&[500], |at| at[0] % 7 == 0), Losses), None);
    // Takes of 2, 4 and 7 give 0 0 1 1 2 2 0 3, then 1 0 2 for ever. The zeros settle sooner.
    let solution = solve("subtraction", &grundy(200).set("takes", "2,4,7"));
    expect_words(&solution, Grundy, "period 3 and preperiod 8");
    expect_words(&solution, Losses, "period 3 and preperiod 4");
}

#[test]
fn a_constant_may_be_added_each_period() {
    let take = "move take for k in 1..=n -> [n - k]";
    expect(solve(&heap(take), &grundy(200)), Grundy, "n");
    expect(solve(&heap(take), &grundy(200)), Losses, "n == 0");
    expect(
        solve("lasker", &sized(200)),
        Grundy,
        "if n == 0 then 0 else n + [-1, 0, 0, 1][n % 4]",
    );
    expect(
        solve(&heap("move take for k in 2..=n -> [n - k]"), &grundy(200)),
        Grundy,
        "n / 2",
    );
}

#[test]
fn bounds_and_congruences_allow_a_few_exceptions() {
    let rules = "state x, y in 0..=90\nwhere x + y <= 90
move left for i in 1..=x / 2 -> [x - 2 * i, y + i]
move right for i in 1..=y / 2 -> [x + i, y - 2 * i]\n";
    expect(solve(rules, &Settings::new()), Losses, "abs(x - y) <= 1");
    expect(
        solve("multiply", &Settings::new()),
        Losses,
        "n >= 4 and n <= 6 or n >= 56 and n <= 111",
    );
    expect(
        painted(&[60, 60], |at| (at[0] + 3 * at[1]) % 7 == 2),
        Losses,
        "(x + 3 * y) % 7 == 2",
    );
    expect(
        painted(&[900], |at| {
            (at[0] % 5 == 1) != [3, 21, 40].contains(&at[0])
        }),
        Losses,
        "x % 5 == 1 and x != 21 or x == 3 or x == 40",
    );
    let odd = [[7, 7], [20, 3]];
    let finding = best(
        &painted(&[60, 60], |at| {
            (at[0] < 2 * at[1]) != odd.contains(&[at[0], at[1]])
        }),
        Losses,
    );
    assert_eq!(finding.exceptions, odd);
}

#[test]
fn digits_may_settle_the_value() {
    expect(
        painted(&[3000], |at| at[0].count_ones() % 2 == 0),
        Losses,
        "popcount(x) % 2 == 0",
    );
    let rules =
        "state n in 1..=2000\nmove take for d in divisors(n) if d < n -> [n - d]\nvalue grundy\n";
    expect(
        solve(rules, &Settings::new()),
        Grundy,
        "popcount(max((n & -n) - 1, 0))",
    );
}

#[test]
fn draws_are_described_apart_from_losses() {
    let rules = heap("move take -> [n - 3]\nmove pass if n % 3 == 1 -> [n]");
    for kind in [ValueKind::Outcome, ValueKind::Remoteness] {
        let solution = solve(&rules, &sized(300).value(kind));
        let draws = best(&solution, Draws);
        assert_eq!(
            (draws.formula.as_deref(), draws.claim),
            (Some("n % 3 == 1"), None)
        );
        expect(solution, Losses, "n % 6 == 0 or n % 6 == 2");
    }
}

#[test]
fn bags_have_xors_and_parities() {
    let nim = bag("play take with p for k in 1..=p -> [p - k]");
    expect(solve(&nim, &grundy(18)), Grundy, "xor(piles)");
    expect(
        solve(&nim, &sized(18).misere(true)),
        Losses,
        "xor(piles) == (count(p for p in piles if p > 1) == 0)",
    );
    expect(
        solve(
            &bag("play take with p for k in 1..=2 -> [p - k]"),
            &sized(18),
        ),
        Losses,
        "xor(p % 3 for p in piles) == 0",
    );
    expect(
        solve(&bag("play clear with p -> []"), &sized(18)),
        Losses,
        "len(piles) % 2 == 0",
    );
    // More bags than are sampled or read at once, under each kind of bound.
    for bounds in ["total 36", "count 6, size 17", "total 50, count 8, size 14"] {
        let rules = format!("piles {bounds}\nplay take with p -> [p - 1]\n");
        expect(
            solve(&rules, &Settings::new()),
            Losses,
            "sum(piles) % 2 == 0",
        );
    }
}

#[test]
fn what_breaks_past_the_sample_is_caught() {
    let formulas = |spoilt: i64| {
        let solution = painted(&[900, 900], |at| {
            ((at[0] + at[1]) % 3 == 0) != (at[0] == 899 && at[1] > 900 - spoilt)
        });
        findings(&solution)
            .into_iter()
            .map(|finding| finding.formula.unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(formulas(0), ["(x + y) % 3 == 0"]);
    assert_eq!(formulas(1), [""; 0]);
}

#[test]
fn a_pattern_may_leave_out_edges_that_have_none() {
    let loses = |at: &[i64]| {
        if at[1] < 3 {
            random(1, at) & 1 == 0
        } else {
            (at[0] + at[1]) % 4 == 1
        }
    };
    let finding = best(&painted(&[100, 100], loses), Losses);
    assert_eq!(
        (finding.condition.as_deref(), finding.positions),
        (Some("y >= 3"), 101 * 98)
    );
}

#[test]
fn layouts_and_negative_coordinates_change_nothing() {
    let rules = "state a in -40..=40\nstate b in -300..=9000
move left -> [a - 1, b]\nmove down for k in 1..=2 -> [a, b - k]\n";
    let game = Game::new(rules, &Settings::new()).unwrap();
    let [dense, compact] = [Layout::Dense, Layout::Compact].map(|layout| {
        let table = Generator::new().layout(layout).solve(&game).unwrap();
        best(&Solution::new(table).unwrap(), Losses).to_string()
    });
    assert_eq!(dense, compact);
}

#[test]
fn an_axis_that_the_language_cannot_name_gets_no_claim() {
    let solution = painted_on([("it's\x1b[2J", 0..=200)], |at| at[0] % 2 == 0);
    let finding = best(&solution, Losses);
    assert!(
        finding.claim.is_none() && !finding.to_string().contains('\x1b'),
        "{finding}"
    );
}
