//! Tables of every value kind, layout and shape, with the positions to ask of them.

use std::sync::LazyLock;

use pilebase::position::{Grid, Numbering};
use pilebase::{Layout, Table, Value, ValueKind};
use pilebase_generate::{Game, Generator, Settings};

const PASS: &str = include_str!("../../crates/query/tests/fixtures/pass.game");
const WIDE: &str = include_str!("../../crates/query/tests/fixtures/wide.game");
const COINS: &str = include_str!("../../crates/query/tests/fixtures/coins.game");
const NIM: &str = "play take with p for k in 1..=p -> [p - k]";

fn game(name: &str) -> String {
    std::fs::read_to_string(format!("{}/games/{name}.game", crate::ROOT)).unwrap()
}

pub static TABLES: LazyLock<Vec<Table>> = LazyLock::new(|| {
    let plain = Settings::new;
    let far = "state a in -9223372036854775807 - 1..=-9223372036854775805\n\
               state b in 9223372036854775800..=9223372036854775807\nmove take -> [a, b - 1]";
    let games = [
        (
            game("merge"),
            plain().set("max_piles", 5).set("max_stones", 300),
        ),
        (
            game("chomp3"),
            plain().set("size", 9).value(ValueKind::Remoteness),
        ),
        (
            game("wythoff"),
            plain().set("size", 30).value(ValueKind::Grundy),
        ),
        (game("kayles"), plain().set("size", 200)),
        (
            game("subtraction"),
            plain().set("size", 9000).value(ValueKind::Grundy),
        ),
        (
            game("subtraction"),
            plain()
                .set("size", 2000)
                .value(ValueKind::Remoteness)
                .misere(true),
        ),
        (PASS.into(), plain()),
        (PASS.into(), plain().value(ValueKind::Remoteness)),
        (far.into(), plain()),
        (
            format!("piles total 14\n{NIM}"),
            plain().value(ValueKind::Grundy),
        ),
        (
            format!("piles count 3, size 9\n{NIM}"),
            plain().value(ValueKind::Remoteness),
        ),
        (format!("piles total 15, count 4, size 7\n{NIM}"), plain()),
        (format!("piles total 0\n{NIM}"), plain()),
    ];
    let games = games.map(|(rules, settings)| Game::new(&rules, &settings).unwrap());
    let solve = |game, layout| Generator::new().layout(layout).solve(game).unwrap();
    let tables: Vec<_> = games
        .iter()
        .flat_map(|game| [Layout::Dense, Layout::Compact].map(|layout| solve(game, layout)))
        .collect();
    assert!(
        tables
            .iter()
            .filter(|table| table.cells().nodes.len() > 1)
            .count()
            >= 3,
        "some tables must share blocks"
    );
    tables
        .into_iter()
        .chain(proved_tables())
        .chain(boards())
        .collect()
});

/// Sparse tables with symmetries, listed digits and wide keys, and a dense one of many axes.
fn boards() -> Vec<Table> {
    let games = [
        (game("cram"), Settings::new().set("rows", 2)),
        (game("chomp"), Settings::new().value(ValueKind::Remoteness)),
        (
            game("connect-four"),
            Settings::new().set("width", 2).set("height", 4),
        ),
        (WIDE.into(), Settings::new()),
        (COINS.into(), Settings::new()),
    ];
    let solve = |(rules, settings): (String, Settings)| {
        let game = Game::new(&rules, &settings).unwrap();
        Generator::new().solve(&game).unwrap()
    };
    games.map(solve).into()
}

/// Each numeration and form of automaton: labels, registers, bags, and axes that are bounded or
/// start below 0.
fn proved_tables() -> Vec<Table> {
    let small = || Settings::new().set("size", 6);
    let bounded = "param size = 1\nstate a in -3..=size\nstate b in 2..=4\n\
                   move slide for k in 1..=2 -> [a - k, b]\nmove drop -> [a, b - 1]";
    let games = [
        (game("wythoff"), small()),
        (game("nim"), small().value(ValueKind::Grundy)),
        (game("lasker"), small()),
        (game("lasker"), small().value(ValueKind::Outcome)),
        (game("digits"), small()),
        (game("moore"), small()),
        (bounded.into(), small().value(ValueKind::Grundy)),
    ];
    let solve = |(rules, settings): (String, Settings)| {
        let game = Game::new(&rules, &settings).unwrap();
        Generator::new().prove(true).solve(&game).unwrap()
    };
    games.map(solve).into()
}

/// Whether this is the table of [`WIDE`], whose box is too large to go through.
pub fn is_wide(table: &Table) -> bool {
    table.rules().unwrap() == Some(WIDE)
}

/// Every point of the box in order, also those that the table leaves out; or every bag.
pub fn cells(table: &Table) -> Vec<Vec<i64>> {
    if is_wide(table) {
        let near_top = || (1 << 62) - 2..(1 << 62) + 10;
        return near_top()
            .flat_map(|a| near_top().map(move |b| vec![a, b]))
            .collect();
    }
    let numbering = match table.numbering().classes() {
        Some(classes) => Numbering::Grid(Grid::new(classes.coordinates().clone()).unwrap()),
        None => table.numbering().clone(),
    };
    let mut position = Vec::new();
    let mut at = |cell| {
        numbering.position(cell, &mut position);
        position.clone()
    };
    (0..numbering.cells()).map(&mut at).collect()
}

/// Every cell, and positions just outside the table and far from it. Bags also come unsorted and
/// with empty piles.
pub fn questions(table: &Table) -> Vec<Vec<i64>> {
    let mut all = cells(table);
    for mut position in [
        all[0].clone(),
        all[all.len() / 2].clone(),
        all[all.len() - 1].clone(),
    ] {
        if table.axes().is_empty() {
            position.push(0);
            position.reverse();
            all.extend([position.clone(), [&position[..], &[1; 4]].concat()]);
        }
        for at in 0..position.len() {
            for x in [
                i64::MIN,
                position[at].saturating_sub(1),
                position[at].saturating_add(1),
                1 << 32,
                679_891_637_638_612_258,
                i64::MAX - 1,
                i64::MAX,
            ] {
                all.push([&position[..at], &[x], &position[at + 1..]].concat());
            }
        }
    }
    all
}

/// What the library says, past the table's edge too.
pub fn answer(table: &Table, position: &[i64]) -> Option<Value> {
    let extended = table.extended().unwrap();
    match table.axes() {
        [] => extended.bag_value(position).ok(),
        _ => extended.value(position).ok(),
    }
}

/// The outcome and the Grundy value or remoteness, as docs/commands.md numbers them.
pub fn numbers(value: Option<Value>) -> [i64; 2] {
    value.map_or([-1, -1], |value| {
        let outcome = ["lose", "win", "draw"]
            .iter()
            .position(|word| *word == value.outcome().to_string())
            .unwrap();
        let number = value.wide_grundy().or(value.remoteness().map(u64::from));
        [
            outcome as i64,
            number.map_or(-2, |own| own.try_into().unwrap_or(-1)),
        ]
    })
}
