//! The benchmark's other spellings of a game give the same answers, on an engine of the same kind.

use std::fs;

use pilebase_generate::inspect::explain;
use pilebase_generate::{Game, Generator, Settings};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn a_move_is_recognised_by_what_it_means() {
    let files: Vec<_> = fs::read_dir(format!("{ROOT}/benches/spellings"))
        .unwrap()
        .map(|file| file.unwrap())
        .collect();
    assert!(files.len() >= 14);
    for file in files {
        let name = file.file_name().into_string().unwrap();
        let (original, way) = name.trim_end_matches(".game").split_once('.').unwrap();
        let settings = match original {
            "merge" => Settings::new().set("max_piles", 70).set("max_stones", 20),
            "squares" | "digits" => Settings::new().set("size", 100_000),
            "three-piles" => Settings::new().set("size", 40),
            _ => Settings::new().set("size", 300),
        };
        let games = [format!("{ROOT}/games/{original}.game").into(), file.path()]
            .map(|path| Game::read(path, &settings).unwrap());

        let [usual, spelt] = games
            .each_ref()
            .map(|game| explain(&Generator::new(), game));
        for slow in [
            "cell by cell",
            "loop of shifts",
            "even after a win",
            "end lines: at every cell",
            "engine: general",
        ] {
            assert_eq!(
                spelt.contains(slow),
                usual.contains(slow),
                "{name}:\n{spelt}"
            );
        }

        let [usual, spelt] = games
            .each_ref()
            .map(|game| Generator::new().solve(game).unwrap());
        let mut position = Vec::new();
        for cell in 0..games[0].numbering().cells() {
            games[0].numbering().position(cell, &mut position);
            let expected = usual.outcome(&position).ok();
            match way {
                "swapped" => position.reverse(),
                "upwards" => position.iter_mut().for_each(|x| *x = 300 - *x),
                _ => {}
            }
            assert_eq!(
                spelt.outcome(&position).ok(),
                expected,
                "{name} at {position:?}"
            );
        }
    }
}
