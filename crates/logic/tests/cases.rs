//! The cases of random rules against the interpreter, at every position.

use std::collections::BTreeSet;

use fastrand::Rng;
use pilebase::position::Positions;
use pilebase_logic::{
    Analysis, Budget, Case, Construct, Doubt, Goal, Path, Premise, Role, Set, Unreadable, analyse,
};
use pilebase_rules::interpreter::{Target, Walker};
use pilebase_rules::ir::Primes;
use pilebase_rules::linear::Linear;
use pilebase_rules::{Game, Settings};

const AMPLE: u64 = 1 << 20;

/// A case whose loops and opaque values leave more choices than this is not enumerated.
const MOST_CHOICES: i128 = 400;

fn read(rules: &str, premise: Premise, budget: u64) -> (Game, Analysis) {
    let game = Game::new(rules, &Settings::new()).unwrap_or_else(|error| panic!("{error}"));
    let analysis = match game.positions() {
        Positions::Coordinates(own) => analyse(&game, own, premise, &Budget::new(budget)),
        Positions::Bags(_) => unreachable!("these games have axes"),
    };
    (game, analysis)
}

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "A", "A", "A", "A", "N", "N", "(A + N)", "(A - N)", "(E + E)", "(E - E)", "(N * E)", "(A * A)",
    "(E / N)", "(E % N)", "(E / A)", "(E % A)", "(E / -N)", "min(E, E)", "max(E, E)", "abs(E)",
    "isqrt(E)", "gcd(E, E)", "popcount(E)", "is_prime(E)", "(E & E)", "(E ^ E)", "(E >> N)",
    "(A << N)", "(A ** 2)", "(if C then E else E)", "[3, 1, 4][E]", "sum(digits(A))",
    "max(i for i in 0..A)",
];
#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "E < E", "E <= E", "E > E", "E >= E", "E == E", "E != E", "A > N", "A == N", "E", "(C and C)",
    "(C or C)", "(not C)",
];
#[rustfmt::skip]
const CLAUSES: &[&str] = &[
    "for k = E", "for k in 1..=A", "for k in E..E", "for k in 1..=N", "for k in [N, A]",
    "for k in max(1, A)..=min(E, A)", "for k in squares(E)", "for k in primes(A)",
    "for k in powers(2, A)", "for k in fibonacci(A)", "for k in divisors(A)",
    "for k in [i * i for i in 0..18]", "for k in [[1, 2], [3], []][A % 3]",
];
#[rustfmt::skip]
const TARGETS: &[&str] = &[
    "[a - k, b]", "[a, b - k]", "[a - k, E]", "[a - N, b + k]", "[min(E, 6), k % 5]",
    "[a - k, b] + [k - N, b + 1]",
];

/// One of the templates, with its capitals filled in: an axis, a number, an expression or a
/// condition.
fn pick(rng: &mut Rng, templates: &[&str], depth: u32) -> String {
    let mut text = String::new();
    for letter in rng.choice(templates).unwrap().chars() {
        text += &match letter {
            'A' => pick(rng, &["a", "b"], depth),
            'N' => rng.u32(1..=4).to_string(),
            'E' if depth >= 2 => pick(rng, &["A", "N"], depth),
            'E' => pick(rng, NUMBERS, depth + 1),
            'C' => pick(rng, CONDITIONS, depth + 1),
            other => other.to_string(),
        };
    }
    text
}

fn random_rules(rng: &mut Rng) -> String {
    let lines = [
        pick(rng, &["state a in 0..=7\nstate b in -1..=6"], 0),
        pick(rng, &["", "", "where a + N * b <= 12"], 0),
        pick(rng, &["", "lose if C", "lose if C\nlose if b > 5"], 0),
        format!(
            "move m {} {} -> {}",
            pick(rng, CLAUSES, 0),
            pick(rng, &["", "if C", "if k <= A"], 0),
            pick(rng, TARGETS, 0)
        ),
    ];
    lines.join("\n")
}

/// Where a move leads.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Landing {
    /// The coordinates of each part, end to end.
    Inside(Vec<i64>),
    /// Past the edge, where this end line decides.
    Ended(usize),
}

/// `None` if the move fails.
fn interpreted(game: &Game, position: &[i64]) -> Option<BTreeSet<Landing>> {
    let mut found = BTreeSet::new();
    let mut second = Walker::new(game);
    let walked = Walker::new(game).targets(position, |play, targets| {
        found.insert(match targets {
            [Target::Ended(_)] => Landing::Ended(second.end_line(play.target).unwrap().unwrap()),
            _ => Landing::Inside(play.target.to_vec()),
        });
        true
    });
    walked.is_ok().then_some(found)
}

/// The values that the next variable of a path can take, given those before it.
fn candidates(path: &Path, values: &[i64]) -> Vec<i64> {
    let variable = &path.variables()[values.len()];
    let (low, high) = (variable.bounds.low as i64, variable.bounds.high as i64);
    match &variable.role {
        Role::Axis => unreachable!("the axes come first"),
        Role::Atom(atom) => Vec::from_iter(atom.evaluate(values)),
        Role::Opaque | Role::Loop(Set::Integers) => (low..=high).collect(),
        Role::Loop(Set::Listed(items)) => items.to_vec(),
        Role::Loop(Set::Endless { sequence, base }) => {
            let items = sequence.items(*base, high, &mut Primes::default());
            items.unwrap().collect()
        }
    }
}

/// Adds where a case leads, for every way to complete `values`.
fn enumerate(case: &Case, values: &mut Vec<i64>, found: &mut BTreeSet<Landing>) {
    let path = &case.path;
    let is_broken = |own: &Linear| own.vars().all(|v| v < values.len()) && own.evaluate(values) < 0;
    if path.guards().iter().any(is_broken) {
        return;
    }
    if values.len() < path.variables().len() {
        for value in candidates(path, values) {
            values.push(value);
            enumerate(case, values, found);
            values.pop();
        }
        return;
    }
    if path.facts().iter().any(is_broken) {
        assert!(path.has_opaque(), "a false fact at {values:?} in {case:?}");
        return;
    }
    assert!(!case.inside.iter().any(is_broken), "{values:?} in {case:?}");
    found.insert(match &case.goal {
        Goal::Parts(parts) => {
            Landing::Inside(parts.iter().flatten().map(|x| x.wrapping(values)).collect())
        }
        Goal::Ended { line, .. } => Landing::Ended(*line),
    });
}

fn can_enumerate(case: &Case) -> bool {
    let mut choices: i128 = 1;
    for variable in case.path.variables() {
        if let Role::Opaque | Role::Loop(_) = variable.role {
            choices = choices.saturating_mul(variable.bounds.high - variable.bounds.low + 1);
        }
    }
    choices <= MOST_CHOICES && case.path.known().all(|own| own.is_tame())
}

/// Checks that the cases give `expected`: exactly, unless one of them is opaque.
fn compare(cases: &[Case], position: &[i64], expected: &BTreeSet<Landing>, rules: &str) {
    if !cases.iter().all(can_enumerate) {
        return;
    }
    let mut found = BTreeSet::new();
    for case in cases {
        enumerate(case, &mut position.to_vec(), &mut found);
    }
    if cases.iter().any(|case| case.path.has_opaque()) {
        assert!(found.is_superset(expected), "at {position:?} of\n{rules}");
    } else {
        assert_eq!(&found, expected, "at {position:?} of\n{rules}");
    }
}

fn check(rules: &str, game: &Game, analysis: &Analysis) {
    let mut walker = Walker::new(game);
    let mut position = Vec::new();
    for cell in 0..game.numbering().cells() {
        if !game.numbering().position(cell, &mut position) {
            continue;
        }
        let end_line = walker.end_line(&position);
        if let Some(cases) = analysis.ends.safe() {
            let line = end_line.clone().expect(rules);
            let expected = line.into_iter().map(Landing::Ended).collect();
            compare(cases, &position, &expected, rules);
        }
        if let (Some(cases), Ok(None)) = (analysis.moves[0].safe(), end_line) {
            let expected = interpreted(game, &position).expect(rules);
            compare(cases, &position, &expected, rules);
        }
    }
}

#[test]
fn safe_cases_are_the_interpreters_moves() {
    let mut safe = 0;
    let mut doubtful = 0;
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let rules = random_rules(&mut rng);
        // Some have a fault in a constant, which is found before any position is.
        if Game::new(&rules, &Settings::new()).is_err() {
            continue;
        }
        let premise = *rng
            .choice(&[Premise::WhereNeeded, Premise::Always])
            .unwrap();
        let budget = if seed % 4 == 0 { rng.u64(..500) } else { AMPLE };
        let (game, analysis) = read(&rules, premise, budget);
        check(&rules, &game, &analysis);
        let reading = &analysis.moves[0];
        safe += usize::from(
            reading
                .safe()
                .is_some_and(|own| own.iter().all(can_enumerate)),
        );
        doubtful += usize::from(reading.doubt.is_some());
    }
    assert!(safe > 200 && doubtful > 100, "{safe} and {doubtful}");
}

fn doubt(line: &str, premise: Premise) -> Option<Doubt> {
    let (_, analysis) = read(&format!("state n in 0..=100\n{line}"), premise, AMPLE);
    assert!(analysis.moves[0].cases.is_ok(), "{line}");
    analysis.moves[0].doubt
}

#[test]
fn each_error_has_its_doubt() {
    let doubts = [
        ("move m for k in 0..n << 40 -> [0]", Doubt::LongRange),
        (
            "move m if n + 9223372036854775800 > 5 -> [0]",
            Doubt::Overflow,
        ),
        ("move m if 2 ** n > 5 -> [0]", Doubt::Growth),
        ("move m if 7 / n > 0 -> [0]", Doubt::Division),
        ("move m if isqrt(n - 1) > 0 -> [0]", Doubt::Domain),
        ("move m -> [n + 1]", Doubt::Outside),
    ];
    for (line, expected) in doubts {
        assert_eq!(doubt(line, Premise::WhereNeeded), Some(expected), "{line}");
    }
    let ruled_out = "lose if n == 0\nmove m if 7 / n > 0 -> [0]";
    assert_eq!(doubt(ruled_out, Premise::WhereNeeded), None);
}

#[test]
fn unbounded_axes_excuse_only_what_huge_numbers_cause() {
    let doubt = |line| doubt(line, Premise::Unbounded);
    assert_eq!(doubt("move m for k in 1..=2 * n -> [n - k]"), None);
    assert_eq!(doubt("move m if 2 ** n > 5 -> [0]"), Some(Doubt::Growth));
    let both = "move m for k in 1..=2 * n if 7 / (n - 1) > 0 -> [n - k]";
    assert_eq!(doubt(both), Some(Doubt::Division));
}

#[test]
fn each_failure_has_its_reason() {
    let reason = |line: &str, budget| {
        let rules = format!("state n in 0..=1000000\n{line}");
        let (_, analysis) = read(&rules, Premise::WhereNeeded, budget);
        analysis.moves[0].cases.as_ref().err().copied()
    };
    let guarded = |terms: u32, term: fn(u32) -> String| {
        let terms: Vec<String> = (1..=terms).map(term).collect();
        format!("move m if {} > 0 -> [0]", terms.join(" + "))
    };
    let nested = |body: &str| format!("move m for i in [{}] {body}", ["n"; 700].join(", "));
    let failures = [
        ("move m -> [n * 2 ** 60]".into(), Unreadable::TooLarge),
        (nested("-> [0]"), Unreadable::TooManyPaths),
        (
            guarded(60, |k| format!("is_prime(n + {k})")),
            Unreadable::TooManyVariables,
        ),
        (
            format!(
                "move m for i in [{}] if {} < 0 -> [0]",
                ["n"; 500].join(", "),
                ["n"; 20].join(" + ")
            ),
            Unreadable::OutOfFuel,
        ),
        (
            "move m -> [[[k] for k in 0..n][0][0]]".into(),
            Construct::ComputedList.into(),
        ),
        (
            "move m for k in powers(n, 9) -> [0]".into(),
            Construct::ComputedBase.into(),
        ),
        (
            "move m -> sum([i] for i in 0..n)".into(),
            Construct::ComputedSum.into(),
        ),
    ];
    for (line, expected) in failures {
        assert_eq!(reason(&line, AMPLE), Some(expected), "{line}");
    }

    // Only the prover can tell that most ways through these comparisons are impossible.
    let staircase = guarded(12, |k| format!("(n > {k})"));
    assert_eq!(reason(&staircase, AMPLE), None);
    assert_eq!(reason(&staircase, 0), Some(Unreadable::BudgetSpent));
}
