//! No text makes the language panic.

use pilebase_rules::interpreter::Walker;
use pilebase_rules::text::decode;
use pilebase_rules::{Game, Settings};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const SEEDS: [&str; 4] = [
    "param size = 9\nparam takes = [ 1 , 3 ]\nstate a , b in 0 ..= size\nwhere b <= 2 * a\nlet gap = abs ( a - b )\nwin if gap == 5\n\
     move take for k in takes , m = k * 2 if m > gap\n -> sorted ( [ a - k , b ] )\nopening n in 1 .. 5 -> [ n , n ]",
    "state n in 1 .. 30\nvalue grundy\nmove cut for k in divisors ( n ) -> [ k ] + sum ( [ d ] for d in digits ( n / k ) )",
    "piles total 8 , count 3\nmisere\ndraw if len ( piles ) > 2\nplay merge with p , q if p ^ q -> [ p + q , piles [ 0 ] % 2 ]",
    "param g = [ [ 1 ] , [ ] ]\nplay thin -> [ p - 1 for p in piles ]\nreduce -> [ xor ( piles ) ]\nstate n in 0 .. len ( g )\n\
     move go for to in g [ n ] -> if to then [ to ] else [ 2 ** n << 1 ]",
];

const STRANGERS: [&str; 14] = [
    "",
    "\n",
    "\n ",
    "\r",
    "#",
    "0",
    "-1",
    "9223372036854775807",
    "-9223372036854775808",
    "[]",
    "[][0]",
    "é",
    "\u{202e}",
    "\t",
];

fn words(text: &str) -> Vec<&str> {
    text.split_inclusive([' ', '\n']).collect()
}

/// A seed with some of its words replaced or added to, by words of any seed or by strangers.
fn mutants() -> impl Strategy<Value = String> {
    let vocabulary: Vec<&str> = SEEDS
        .into_iter()
        .flat_map(words)
        .chain(STRANGERS.repeat(4))
        .collect();
    let edits = prop::collection::vec((any::<Index>(), select(vocabulary), any::<bool>()), 1..3);
    (select(&SEEDS[..]), edits).prop_map(|(seed, edits)| {
        let mut words = words(seed);
        for (at, word, replace) in edits {
            let at = at.index(words.len());
            words.splice(at..at + usize::from(replace), [word]);
        }
        words.concat()
    })
}

/// Runs all that the rules say on a few positions. An error must display, and point into the text.
fn exercise(text: &str) {
    let game = match Game::new(text, &Settings::new()) {
        Ok(game) => game,
        Err(error) => {
            assert!(
                error.help().is_some()
                    && error.line() <= Some(text.split(['\n', '\r', '\u{85}']).count()),
                "{error}"
            );
            return assert!(!error.to_string().contains('\u{202e}'));
        }
    };
    let (mut walker, mut position, mut other) = (Walker::new(&game), Vec::new(), Vec::new());
    walker.limit_work(10_000);
    let mut results = vec![
        walker.openings(|_, _| true),
        walker.reduce(&[3, 1], &mut other).map(drop),
    ];
    results.push(walker.plays(&[3, 1], |play| !play.label().is_empty()));
    let cells = game.numbering().cells();
    for cell in [0, cells / 3, cells / 2, cells - 1] {
        if game.numbering().position(cell, &mut position) {
            results.push(walker.ending(&position).map(drop));
            results.push(walker.targets(&position, |play, _| !play.label().is_empty()));
        }
    }
    for error in results.into_iter().filter_map(Result::err) {
        assert!(error.to_string().contains("rules:"), "{error}");
    }
}

#[test]
fn the_seeds_are_games() {
    for seed in SEEDS {
        crate::game(seed);
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 10_000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn mutated_rules_never_panic(text in mutants()) {
        exercise(&text);
    }

    #[test]
    fn damaged_bytes_never_panic(seed in select(&SEEDS[..]), at: Index, byte: u8, cut: bool) {
        let mut bytes = seed.as_bytes().to_vec();
        let at = at.index(bytes.len());
        bytes[at] = byte;
        bytes.truncate(if cut { at + 1 } else { usize::MAX });
        if let Ok(text) = decode(&bytes) {
            exercise(&text);
        }
    }
}
