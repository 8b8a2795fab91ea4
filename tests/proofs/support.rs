//! Proving rules, and holding what is proved against tables.

use std::time::Duration;

use pilebase::Table;
use pilebase::format::automaton::Automaton;
use pilebase::position::Numbering;
use pilebase_generate::inspect::prove;
use pilebase_generate::{Game, Generator, Settings};
use pilebase_proof::{Goal, Obstacle, Proof};
use pilebase_rules::family::Family;

/// So long that a search which ends by itself is never cut short.
pub const AMPLE: Duration = Duration::from_secs(600);

pub fn sized(size: i64) -> Settings {
    Settings::new().set("size", size)
}

/// A game of the catalogue, or rules in which `; ` stands for the end of a line.
pub fn text(rules: &str) -> String {
    if rules.contains(' ') {
        return rules.replace("; ", "\n");
    }
    std::fs::read_to_string(format!("{}/games/{rules}.game", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn family(rules: &str, settings: &Settings) -> Family {
    Family::new(&text(rules), settings).unwrap()
}

pub fn attempt(rules: &str, settings: &Settings, time: Duration) -> Result<Proof, Obstacle> {
    prove(&family(rules, settings), &Goal::within(time))
}

#[track_caller]
pub fn proof(rules: &str, settings: &Settings) -> Proof {
    attempt(rules, settings, AMPLE).unwrap_or_else(|obstacle| panic!("{rules}: {obstacle}"))
}

#[track_caller]
pub fn table(rules: &str, settings: &Settings) -> Table {
    let game = Game::new(&text(rules), settings).unwrap();
    (Generator::new().solve(&game)).unwrap_or_else(|error| panic!("{rules}: {error}"))
}

/// A table that stores its proof.
#[track_caller]
pub fn proved_table(rules: &str, settings: &Settings) -> Table {
    let game = Game::new(&text(rules), settings).unwrap();
    let table = Generator::new().prove(true).solve(&game);
    table.unwrap_or_else(|error| panic!("{rules}: {error}"))
}

/// A proof stands for every table, so it must give each value of this one.
#[track_caller]
pub fn assert_gives(proof: &Proof, table: &Table, rules: &str) {
    let (section, header) = (proof.to_bytes().unwrap(), &table.head().header);
    let automaton = Automaton::decode(&section, header).unwrap().unwrap();
    let numbering = table.numbering();
    let mut position = Vec::new();
    for cell in 0..numbering.cells() {
        if !numbering.position(cell, &mut position) {
            continue;
        }
        let expected = match numbering {
            Numbering::Grid(_) | Numbering::Classes(_) => table.value(&position),
            Numbering::Ranks(_) => table.bag_value(&position),
        };
        let given = automaton.value(header, &position).unwrap();
        assert_eq!(given, Some(expected.unwrap()), "{rules}\nat {position:?}");
    }
}
