//! Claims, counts and sums that a proof answers, against tables.

use pilebase::{Outcome, Table, ValueKind};
use pilebase_generate::Settings;
use pilebase_generate::inspect::prove;
use pilebase_proof::{About, Goal, Proof, Question};

use crate::support::{AMPLE, family, sized, table};

fn question(condition: Option<&str>, about: About) -> Question {
    Question {
        openings: false,
        condition: condition.map(String::from),
        about,
    }
}

#[track_caller]
fn proof_for(game: &str, settings: &Settings, question: &Question) -> Proof {
    let goal = Goal::within(AMPLE).answering(question);
    prove(&family(game, settings), &goal).unwrap()
}

/// The least position at which a question's claim is false.
#[track_caller]
fn counterexample(game: &str, settings: &Settings, question: &Question) -> Option<Vec<i128>> {
    let refuted = proof_for(game, settings, question).refute(question, AMPLE);
    refuted.unwrap().map(|example| example.position)
}

#[test]
fn a_claim_is_proved_or_gets_its_least_counterexample() {
    let claims: [(&str, &str, Option<&[i128]>); 7] = [
        ("nim", "a ^ b ^ c == 0", None),
        (
            "nim",
            "a + b == c or a + c == b or b + c == a",
            Some(&[1, 1, 2]),
        ),
        ("take-and-put", "abs(x - y) <= 1", None),
        ("take-and-put", "x == y", Some(&[0, 1])),
        ("bachet", "n % 11 == 0", None),
        (
            "bachet",
            "n % 11 == 0 and n < 10 ** 15",
            Some(&[1_000_000_000_000_001]),
        ),
        ("wythoff", "a == 0 and b == 0", Some(&[1, 2])),
    ];
    for (game, claim, least) in claims {
        let question = question(None, About::Exactly(Outcome::Lose, claim.into()));
        let found = counterexample(game, &Settings::new(), &question);
        assert_eq!(found.as_deref(), least, "{game}: {claim}");
    }
}

#[test]
fn a_claim_may_be_about_grundy_values_and_some_positions() {
    let grundy = Settings::new().value(ValueKind::Grundy);
    let holds = |condition, claim: &str| question(condition, About::All(claim.into()));
    assert_eq!(
        counterexample("nim", &grundy, &holds(None, "grundy == a ^ b ^ c")),
        None
    );
    let formula = "grundy == n + [-1, 0, 0, 1][n % 4]";
    assert_eq!(
        counterexample("lasker", &grundy, &holds(None, formula)),
        Some(vec![0])
    );
    assert_eq!(
        counterexample("lasker", &grundy, &holds(Some("n > 0"), formula)),
        None
    );
}

/// The count and the sum of `term` over the positions of a table that pass a test.
fn tally(
    table: &Table,
    keeps: impl Fn(&[i64], Outcome) -> bool,
    term: impl Fn(&[i64]) -> i64,
) -> [String; 2] {
    let (mut count, mut sum, mut position) = (0_i64, 0, Vec::new());
    for cell in 0..table.numbering().cells() {
        if !table.numbering().position(cell, &mut position) {
            continue;
        }
        let outcome = match table.axes() {
            [] => table.bag_outcome(&position),
            _ => table.outcome(&position),
        };
        if keeps(&position, outcome.unwrap()) {
            (count, sum) = (count + 1, sum + term(&position));
        }
    }
    [count, sum].map(|own| own.to_string())
}

#[track_caller]
fn totals(game: &str, settings: &Settings, question: &Question) -> [String; 2] {
    let totals = proof_for(game, settings, question).totals(question, AMPLE);
    let totals = totals.unwrap();
    [totals.count, totals.sum].map(|own| own.to_string())
}

#[test]
fn counts_and_sums_are_those_of_the_table() {
    let below_zero = "param size = 9; state a, b in -4..=size; where a - b <= size; \
                      move take for k in [1, 4] -> [a - k, b]; move both -> [a - 1, b - 1]";
    let games = [
        ("wythoff", sized(377)),
        ("fibonacci", sized(300)),
        ("take-and-put", Settings::new().set("total", 255)),
        (below_zero, sized(101)),
    ];
    for (game, settings) in games {
        let table = table(game, &settings);
        let [x, y] = [0, 1].map(|axis| table.axes()[axis].name());
        let condition = format!("({x} + {y}) % 3 != 1 and {x} < 2 * {y} + 5");
        let term = format!("3 * {x} - max({x}, {y}) - 7");
        for outcome in [Some(Outcome::Lose), Some(Outcome::Win), None] {
            let keeps = |own: &[i64], found| {
                let is_selected = (own[0] + own[1]).rem_euclid(3) != 1 && own[0] < 2 * own[1] + 5;
                is_selected && outcome.is_none_or(|wanted| wanted == found)
            };
            let expected = tally(&table, keeps, |own| 3 * own[0] - own[0].max(own[1]) - 7);
            let question = question(Some(&condition), About::Sum(outcome, term.clone()));
            assert_eq!(
                totals(game, &settings, &question),
                expected,
                "{game} {outcome:?}"
            );
        }
    }
}

#[test]
fn each_bag_counts_once() {
    let losses = |_: &[i64], outcome| outcome == Outcome::Lose;
    let expected = tally(&table("moore", &sized(21)), losses, |piles| {
        piles.iter().sum()
    });
    let question = question(None, About::Sum(Some(Outcome::Lose), "sum(piles)".into()));
    assert_eq!(totals("moore", &sized(21), &question), expected);
}

/// Nim on piles below 2^k has 4^k losses, and each pile's mean among them is (2^k - 1) / 2.
#[test]
fn totals_pass_64_bits() {
    let question = question(None, About::Sum(Some(Outcome::Lose), "a".into()));
    let (count, most) = (1_u128 << 80, (1 << 40) - 1);
    let expected = [count, count / 2 * most as u128].map(|own| own.to_string());
    assert_eq!(totals("nim", &sized(most), &question), expected);
}
