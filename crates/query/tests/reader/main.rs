//! The reader, on tables that earlier releases wrote and on damaged copies of them.

mod bags;
mod damage;
mod embedding;
mod exercise;
mod extended;
mod fronts;
mod messages;
mod sparse;
mod values;

use pilebase::format::head::{self, Tag};
use pilebase::format::header::Header;
use pilebase::position::Positions;
use pilebase::{Error, Layout, Table, Value};

const MERGE: &[u8] = include_bytes!("../fixtures/v1-merge-dense.ptb");
const FIBONACCI: &[u8] = include_bytes!("../fixtures/v1-fibonacci-compact.ptb");
const KAYLES: &[u8] = include_bytes!("../fixtures/v1-kayles-grundy.ptb");
const CANDY: &[u8] = include_bytes!("../fixtures/v1-candy-bags.ptb");
const DRAWS: &[u8] = include_bytes!("../fixtures/v1-pass-draws.ptb");
const REMOTENESS: &[u8] = include_bytes!("../fixtures/v1-pass-remoteness.ptb");
const WYTHOFF: &[u8] = include_bytes!("../fixtures/v1-wythoff-proved.ptb");
const NIM: &[u8] = include_bytes!("../fixtures/v1-nim-proved.ptb");
const LASKER: &[u8] = include_bytes!("../fixtures/v1-lasker-proved.ptb");
const MOORE: &[u8] = include_bytes!("../fixtures/v1-moore-proved.ptb");
const TIC_TAC_TOE: &[u8] = include_bytes!("../fixtures/v1-tic-tac-toe-sparse.ptb");
const WIDE: &[u8] = include_bytes!("../fixtures/v1-wide-sparse.ptb");
const COINS: &[u8] = include_bytes!("../fixtures/v1-coins-many-axes.ptb");
const FIXTURES: [&[u8]; 13] = [
    MERGE,
    FIBONACCI,
    KAYLES,
    CANDY,
    DRAWS,
    REMOTENESS,
    WYTHOFF,
    NIM,
    LASKER,
    MOORE,
    TIC_TAC_TOE,
    WIDE,
    COINS,
];

fn open(bytes: &[u8]) -> Table<&[u8]> {
    Table::from_bytes(bytes).unwrap()
}

/// About `count` of a table's positions or bags, evenly spread.
fn sample(table: &Table<&[u8]>, count: u64) -> Vec<Vec<i64>> {
    match (table.layout(), table.axes().len()) {
        (Layout::Sparse, 2) => return (0..10).map(|n| vec![(1 << 62) + n; 2]).collect(),
        (Layout::Sparse, _) => return sparse::games_played(count as usize),
        _ => {}
    }
    let numbering = table.numbering();
    let step = (numbering.cells() / count) as usize | 1;
    let mut positions = Vec::new();
    for cell in (0..numbering.cells()).step_by(step) {
        let mut position = Vec::new();
        if numbering.position(cell, &mut position) {
            positions.push(position);
        }
    }
    positions
}

fn value(table: &Table<&[u8]>, position: &[i64]) -> Result<Value, Error> {
    match table.numbering().positions() {
        Positions::Coordinates(_) => table.value(position),
        Positions::Bags(_) => table.bag_value(position),
    }
}

type Sections = Vec<(Tag, Vec<u8>)>;

/// A table with its header or its sections changed, under right checksums.
fn rebuild(bytes: &[u8], change: impl FnOnce(&mut Header, &mut Sections)) -> Vec<u8> {
    let old = open(bytes).head().clone();
    let places = [
        (head::RULES, old.rules),
        (head::PARAMETERS, old.parameters),
        (head::PERIOD, old.period),
        (head::AUTOMATON, old.automaton),
        (head::TOP, old.top),
        (head::NODES, old.nodes),
        (head::KEYS, old.keys),
        (head::DATA, old.data),
    ];
    let mut sections: Sections = places.map(|(tag, place)| (tag, bytes[place].into())).into();
    let mut header = old.header;
    change(&mut header, &mut sections);
    sections.retain(|(_, bytes)| !bytes.is_empty());
    let lengths: Vec<_> = sections
        .iter()
        .map(|(tag, bytes)| (*tag, bytes.len() as u64))
        .collect();
    let (mut body, _) = head::encode(&header, &lengths);
    for (_, bytes) in sections {
        body.resize(body.len().next_multiple_of(64), 0);
        body.extend(bytes);
    }
    exercise::seal(&body)
}

/// A table with other contents in one section.
fn replace(bytes: &[u8], tag: Tag, contents: &[u8]) -> Vec<u8> {
    rebuild(bytes, |_, sections| {
        let section = sections.iter_mut().find(|(other, _)| *other == tag);
        let (_, old_contents) = section.unwrap();
        *old_contents = contents.into();
    })
}
