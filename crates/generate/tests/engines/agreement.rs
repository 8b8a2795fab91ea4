//! Every engine gives the reference engine's bytes, or its error.

use std::collections::BTreeMap;

use pilebase_generate::inspect::{Engine, explain};
use pilebase_generate::testing::{Simd, Switches};
use pilebase_generate::{Game, Generator, Layout, Settings};

use crate::random::Source;

fn bytes(generator: Generator, game: &Game) -> Result<Vec<u8>, String> {
    generator
        .layout(Layout::Dense)
        .solve(game)
        .map(|table| table.as_bytes().to_vec())
        .map_err(|error| error.to_string())
}

fn switched(change: impl FnOnce(&mut Switches)) -> Generator<'static> {
    let mut switches = Switches::default();
    change(&mut switches);
    Generator::new().switches(switches)
}

/// Panics unless all engines agree. Gives the plan, or the error.
pub fn compare(rules: &str) -> String {
    let Ok(game) = Game::new(rules, &Settings::new()) else {
        return "refused".into();
    };
    let expected = bytes(Generator::new().engine(Engine::Reference), &game);
    let engines = [
        switched(|to| to.interpret = true),
        switched(|to| to.search = true),
    ];
    for generator in Simd::available()
        .into_iter()
        .map(|simd| switched(|to| to.simd = Some(simd)))
        .chain(engines)
    {
        let plan = explain(&generator, &game);
        let actual = bytes(generator, &game);
        assert!(
            actual == expected,
            "{rules}\n{plan}\nexpected {:?}\nactual {:?}",
            expected.as_ref().err(),
            actual.as_ref().err()
        );
    }
    expected.map_or_else(
        |error| format!("error: {error}"),
        |_| explain(&Generator::new(), &game),
    )
}

/// `PILEBASE_SEEDS=n` runs n times as many random games.
fn seeds() -> u64 {
    std::env::var("PILEBASE_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}

/// Compares `count` random games, and checks that each of `wanted` was in some plan or error.
fn compare_many(count: u64, make: fn(&mut Source) -> String, wanted: &[&str]) {
    let mut seen: BTreeMap<&str, u32> = wanted.iter().map(|&words| (words, 0)).collect();
    for seed in 0..count * seeds() {
        let plan = compare(&format!("# seed {seed}\n{}", make(&mut Source::new(seed))));
        seen.iter_mut()
            .for_each(|(words, count)| *count += u32::from(plan.contains(words)));
    }
    println!("{seen:#?}");
    assert!(
        seen.values().all(|&count| count > 0),
        "the random games miss something: {seen:#?}"
    );
}

#[test]
fn random_games() {
    let wanted = [
        ": shift",
        "loop of shifts",
        ": jump to one cell",
        "loop of jumps",
        ": slide\n",
        "slide along the row",
        "step set",
        "jump along the row",
        "ends the game",
        "cell by cell",
        "even after a win",
        "end lines: at every cell",
        "one Grundy value at a time",
        "the whole table is kept",
        " down",
        "no axis order",
        "outside the table",
        "division by zero",
        "overflows",
        "with a cycle",
    ];
    compare_many(1000, Source::game, &wanted);
}

#[test]
fn random_games_with_long_rows() {
    compare_many(12, Source::long_rows, &["step set", "shift"]);
}

#[test]
fn threads_that_share_the_rows_change_nothing() {
    let mut shared = 0;
    for seed in 0..40 * seeds() {
        let rules = Source::new(seed).wide();
        let game = Game::new(&rules, &Settings::new()).unwrap();
        let expected = bytes(switched(|to| to.search = true), &game);
        for threads in [1, 2, 3, 5] {
            let generator = switched(|to| to.share_rows = true).threads(threads);
            shared += usize::from(explain(&generator, &game).contains("successive rows"));
            assert!(
                bytes(generator, &game) == expected,
                "{threads} threads on\n{rules}"
            );
        }
    }
    assert!(shared > 50, "{shared}");
}

#[test]
fn random_games_with_sums() {
    compare_many(
        200,
        Source::sums,
        &["engine: splitting", "engine: search", "outside the table"],
    );
}

#[test]
fn large_step_sets_pull_by_step_and_by_loss() {
    for steps in [
        "primes(n)",
        "1..=300",
        "[7 * i + i % 3 for i in 1..400]",
        "[2 * i for i in 1..300]",
    ] {
        let plan = compare(&format!(
            "state n in 0..=6000\nmove take for k in {steps} -> [n - k]"
        ));
        assert!(plan.contains("step set"), "{plan}");
    }
}

#[test]
fn steps_of_millions_are_pulled_for_many_chunks_at_once() {
    let moves = "move near for k in [1, 7] -> [n - k]\nmove far for k in [70_001, 1_048_576, 1_048_579, 2_100_002] -> [n - k]";
    for more in ["", "value grundy", "lose if 1_500_000 <= n <= 1_500_003"] {
        let game = Game::new(
            &format!("state n in 0..=2_300_000\n{moves}\n{more}"),
            &Settings::new(),
        )
        .unwrap();
        assert!(
            bytes(Generator::new(), &game) == bytes(switched(|to| to.search = true), &game),
            "{more}"
        );
    }
}

#[test]
fn tables_that_are_solved_sideways_come_out_in_declared_order() {
    let moves = "move down if b < 149 -> [min(a + 1, 199), b + 1]\nmove along -> [a - 1, b]\nmove far -> [a - 70, b]";
    let plan = compare(&format!("state a in 0..200\nstate b in 0..150\n{moves}"));
    assert!(plan.contains("order: b down, then a up"), "{plan}");
}

#[test]
fn a_period_is_kept_only_if_the_rules_hold_past_the_table() {
    let period = |moves: &str| {
        let game = Game::new(
            &format!("param size = 50\nstate n in 0..=size\n{moves}"),
            &Settings::new(),
        )
        .unwrap();
        Generator::new()
            .solve(&game)
            .unwrap()
            .period()
            .unwrap()
            .map(|period| period.length())
    };
    assert_eq!(period("move take for k in [1, 2] -> [n - k]"), Some(3));
    assert_eq!(
        period("move take for to in 0..n if n - to <= 3 -> [to]"),
        Some(4)
    );
    for moves in [
        "move take for k in [1, 2] if 2**n > 0 -> [n - k]",
        "move take for k in 1..=size / 25 -> [n - k]",
        "move take for k in [1, 2] -> [n - k]\nlose if n == 10**15",
        "move take for k in primes(min(n, 10**9)) -> [n - k]",
    ] {
        assert_eq!(period(moves), None, "{moves}");
    }
    let tied = Game::new(
        "param size = 100\nparam most = 2\nstate n in 0..=size",
        &Settings::new().set("most", "size / 50"),
    );
    assert!(tied.unwrap_err().message().contains("is not a number"));
}
