//! A proved period holds in a much larger table.
//!
//! All engines share the prover, so their agreement says nothing of it. The larger table comes from
//! search, which works out every cell and copies none.

use pilebase::{Period, Theorem};
use pilebase_generate::{Game, Generator, Settings, Table};

use crate::compare::{game, switched};
use crate::random::{Source, scale, seeds};

/// The least `size` that every random heap allows.
const SMALLEST: i64 = 5;
/// A false proof may come and go as the table grows, so every size up to this is tried.
const ALL_UP_TO: i64 = 40;
/// The larger table is so many times the size of the one that gave the proof.
const FACTOR: i64 = 30;
/// It also reaches well past the last heap at which random rules change.
const PAST_EXCEPTIONS: i64 = 600;

fn table_of_size(generator: Generator, rules: &str, size: i64) -> Table {
    let game = Game::new(rules, &Settings::new().set("size", size))
        .unwrap_or_else(|error| panic!("{rules}\n{error}"));
    let table = generator.threads(1).solve(&game);
    table.unwrap_or_else(|error| panic!("size {size} of\n{rules}\n{error}"))
}

/// A table, and the period that it claims.
struct Proof {
    size: i64,
    table: Table,
    period: Period,
}

impl Proof {
    fn at(rules: &str, size: i64) -> Option<Proof> {
        // Compiling would take longer than these tables do.
        let table = table_of_size(switched(|to| to.interpret = true), rules, size);
        let period = table.period().unwrap()?;
        Some(Proof {
            size,
            table,
            period,
        })
    }

    /// The proof that has the least to go on, among tables up to `largest`.
    fn smallest(rules: &str, largest: i64) -> Option<Proof> {
        if let Some(proof) = (SMALLEST..=ALL_UP_TO).find_map(|size| Proof::at(rules, size)) {
            return Some(proof);
        }
        let mut too_small = ALL_UP_TO;
        let mut best = Proof::at(rules, largest)?;
        while best.size - too_small > 1 {
            let middle = too_small.midpoint(best.size);
            match Proof::at(rules, middle) {
                Some(proof) => best = proof,
                None => too_small = middle,
            }
        }
        Some(best)
    }

    /// Panics unless the period gives every value of `larger`, and could start no earlier.
    fn assert_holds_in(&self, larger: &Table, rules: &str) {
        let Proof {
            size,
            table,
            period,
        } = self;
        let truth = |heap: i64| larger.value(&[heap]).unwrap();
        let axis = &larger.axes()[0];
        for heap in axis.low()..=axis.high() {
            let folded = table.value(&[period.fold(heap)]).unwrap();
            assert_eq!(
                folded,
                truth(heap),
                "heap {heap}, {period:?}, size {size} of\n{rules}"
            );
        }
        let before = period.preperiod() - 1;
        if before >= axis.low() {
            let later = before + period.length() as i64;
            assert_ne!(
                truth(before),
                truth(later),
                "{period:?}, size {size} of\n{rules}"
            );
        }
    }
}

/// Checks the periods of so many random games, with tables up to `largest`, and gives the proofs.
fn check_periods(count: u64, make: fn(&mut Source) -> String, largest: i64) -> Vec<Proof> {
    let mut proofs = Vec::new();
    for seed in seeds(count) {
        let rules = format!("# seed {seed}\n{}", make(&mut Source::new(seed)));
        let Some(proof) = Proof::smallest(&rules, largest) else {
            continue;
        };
        let size = (FACTOR * proof.size).max(PAST_EXCEPTIONS);
        let larger = table_of_size(switched(|to| to.general = true), &rules, size);
        proof.assert_holds_in(&larger, &rules);

        // At this size the splitting engine has begun to copy.
        let later = Proof::at(&rules, size / 2).expect("a larger table keeps the proof");
        assert_eq!(later.period, proof.period, "{rules}");
        later.assert_holds_in(&larger, &rules);
        proofs.push(proof);
    }
    proofs
}

#[track_caller]
fn assert_floor(proofs: &[Proof], floor: u64, what: &str, is_wanted: fn(&Proof) -> bool) {
    let count = proofs.iter().filter(|proof| is_wanted(proof)).count() as u64;
    println!("{count:5} periods {what}");
    assert!(count >= floor * scale(), "only {count} periods {what}");
}

fn starts_off_zero(proof: &Proof) -> bool {
    proof.table.axes()[0].low() != 0
}

fn starts_late(proof: &Proof) -> bool {
    proof.period.preperiod() > proof.table.axes()[0].low()
}

#[test]
fn periods_of_subtraction_games_hold() {
    let proofs = check_periods(250, Source::subtraction_game, 500);
    assert_floor(&proofs, 125, "rest on the window theorem", |proof| {
        proof.period.theorem() == Theorem::Window
    });
    assert_floor(&proofs, 25, "are in misère play", |proof| {
        proof.table.is_misere()
    });
    assert_floor(&proofs, 30, "are on an axis off zero", starts_off_zero);
    assert_floor(&proofs, 30, "have a preperiod", starts_late);
}

#[test]
fn periods_of_splitting_games_hold() {
    let proofs = check_periods(150, Source::splitting_game, 70);
    assert_floor(&proofs, 25, "rest on Guy and Smith's theorem", |proof| {
        proof.period.theorem() == Theorem::GuySmith
    });
    assert_floor(&proofs, 2, "are on an axis off zero", starts_off_zero);
    assert_floor(&proofs, 8, "have a preperiod", starts_late);
}

#[test]
fn a_period_is_kept_only_if_the_rules_hold_past_the_table() {
    let period = |moves: &str| {
        let game = game(&format!("param size = 50\nstate n in 0..=size\n{moves}"));
        let table = Generator::new().solve(&game).unwrap();
        table.period().unwrap().map(|period| period.length())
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
