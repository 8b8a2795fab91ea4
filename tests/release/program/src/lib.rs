//! A user of release 0.1.0, who calls all that `cargo doc` shows of `pilebase`, `pilebase-rules`
//! and `pilebase-generate`, and nothing that it hides.
//!
//! `signatures` and `traits` need only compile. The other modules check answers.

#![cfg(test)]

mod custom;
mod errors;
mod fronts;
mod generating;
mod reading;
mod rules;
mod signatures;
mod traits;
mod values;

use pilebase::Table;
use pilebase_generate::Generator;
use pilebase_rules::{Game, Settings};

type Checks = Result<(), Box<dyn std::error::Error>>;

/// Bachet's game, where the Grundy value of n is n mod (`most` + 1).
const BACHET: &str = "# Take a few
# stones.
param size = 100
param most = 3
state n in 0..=size
move take for k in 1..=most -> [n - k]
";

/// Nim on bags, which is lost where the XOR of the piles is 0.
const NIM: &str = "piles total 12\nplay take with p for k in 1..=p -> [p - k]";

fn solve(rules: &str, settings: &Settings) -> Table {
    let game = Game::new(rules, settings).unwrap();
    Generator::new().solve(&game).unwrap()
}
