//! Whatever is typed gives a position or an error, and a position that is printed reads back.

use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Adviser, Match, PartNotation, Position};
use pilebase_generate::{Game, Generator, Settings};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const PIECES: &[&str] = &[
    "0",
    "1",
    "2",
    "7",
    "234",
    "000",
    "9223372036854775807",
    "-",
    "_",
    ",",
    ",",
    " ",
    " ",
    " ",
    "+",
    "=",
    "(",
    ")",
    "[",
    "]",
    "n",
    "a",
    "b",
    "p",
    "take",
    "bowl",
    "->",
    ":",
    "é",
    "\u{202f}",
    "３",
    "nothing",
];

#[test]
fn no_text_panics() {
    let small = Settings::new().set("size", 9);
    let games = [
        (
            include_str!("../../games/kayles.game"),
            small.clone(),
            "3 4",
        ),
        (include_str!("../../games/fibonacci.game"), small, "7"),
        (
            "piles total 9\nplay take with p -> [p - 1]",
            Settings::new(),
            "2 1",
        ),
    ];
    for (rules, settings, start) in games {
        let solution = Solution::new(
            Generator::new()
                .solve(&Game::new(rules, &settings).unwrap())
                .unwrap(),
        )
        .unwrap();
        let config = Config {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        let texts = prop::collection::vec(prop::sample::select(PIECES), 0..7)
            .prop_map(|pieces| pieces.concat());
        let check = |text: String| {
            let (mut adviser, mut position, mut again) = (
                Adviser::new(&solution),
                Position::default(),
                Position::default(),
            );
            if adviser.read(text.as_bytes(), &mut position).is_ok() && position.parts().len() > 0 {
                let coordinates = position.part(0).notation == PartNotation::Coordinates;
                Adviser::new(&solution)
                    .coordinates(coordinates)
                    .read(position.to_string().as_bytes(), &mut again)
                    .unwrap();
                prop_assert_eq!(&again, &position);
            }
            adviser.read(start.as_bytes(), &mut position).unwrap();
            let game = Match::new(&mut adviser, position).unwrap();
            if let Ok(choice) = game.find(&mut adviser, &text) {
                let legal = game.legal_moves(&mut adviser, usize::MAX).unwrap().0;
                prop_assert!(legal.iter().any(|other| other.target == choice.target));
            }
            Ok(())
        };
        TestRunner::new(config).run(&texts, check).unwrap();
    }
}
