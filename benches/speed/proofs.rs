//! Proving games, and asking their automata.

use std::hint::black_box;

use fastrand::Rng;
use pilebase::{Extended, Outcome, Table};

use crate::bench::{Bench, header, row};
use crate::reading::medians;

const GAMES: [&str; 12] = [
    "merge",
    "fibonacci",
    "nim",
    "nim --value grundy",
    "wythoff",
    "take-and-put",
    "bachet",
    "digits",
    "lasker",
    "moore",
    "ROOT/benches/games/wider-wythoff.game --set gap=2",
    "ROOT/benches/games/wider-wythoff.game --set gap=3",
];
const LOOKUPS: usize = 1 << 14;
const QUINTILLION: i64 = 10_i64.pow(18);

pub fn proofs(bench: &Bench) {
    header(&[
        "Game",
        "Numeration",
        "States",
        "`prove`",
        "Memory",
        "Lookup",
    ]);
    for game in GAMES {
        let [timing] = bench.race([&format!("pilebase prove {game} --json")]);
        let proof: serde_json::Value = serde_json::from_str(&timing.output).unwrap();
        bench.once(&format!("pilebase generate {game} --prove -o proved.ptb"));
        let table = Table::read(bench.path("proved.ptb")).unwrap();
        row(&[
            &game.replace("ROOT/benches/games/", ""),
            &proof["numeration"].as_str().unwrap(),
            &proof["states"],
            &timing.time(),
            &timing.memory(),
            &format!("{:.0} ns", 1e9 * lookup_seconds(&table)),
        ]);
    }
}

/// The time of one lookup, where every number is random and near 10^18.
fn lookup_seconds(table: &Table) -> f64 {
    const PILES: usize = 4;
    let is_bag = table.axes().is_empty();
    let width = if is_bag { PILES } else { table.axes().len() };
    let mut random = Rng::with_seed(3);
    let number = |_| random.i64(QUINTILLION / 2..=QUINTILLION);
    let numbers: Vec<i64> = (0..LOOKUPS * width).map(number).collect();
    let extended = table.extended().unwrap();
    let ask_all = || {
        for position in numbers.chunks(width) {
            black_box(outcome(black_box(&extended), position, is_bag));
        }
    };
    let [seconds] = medians(31, [&ask_all]);
    seconds / LOOKUPS as f64
}

fn outcome(extended: &Extended, position: &[i64], is_bag: bool) -> Outcome {
    if is_bag {
        return extended.bag_outcome(position).unwrap();
    }
    extended.outcome(position).unwrap()
}
