//! Sparse tables and tables of many axes, against a search and closed forms.

use std::collections::HashMap;

use pilebase::Outcome::{Draw, Lose, Win};
use pilebase::{Error, Layout, Value};

use crate::*;

/// Nine cells, and whose turn it is.
type Position = [i64; 10];

const START: Position = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

fn search(position: Position, known: &mut HashMap<Position, Value>) -> Value {
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let turn = position[9];
    let is_lost = |line: &[usize; 3]| line.iter().all(|&cell| position[cell] == 3 - turn);
    let value = if LINES.iter().any(is_lost) {
        Value::from_remoteness(Lose, 0)
    } else {
        let after = |cell: usize| {
            let mut next = position;
            (next[cell], next[9]) = (turn, 3 - turn);
            search(next, known)
        };
        best(&Vec::from_iter(
            (0..9).filter(|&cell| position[cell] == 0).map(after),
        ))
    };
    known.insert(position, value);
    value
}

fn best(after: &[Value]) -> Value {
    let lengths = |outcome| {
        let own = after.iter().filter(move |value| value.outcome() == outcome);
        own.map(|value| value.remoteness().unwrap() + 1)
    };
    match (lengths(Lose).min(), lengths(Win).max()) {
        (Some(fastest), _) => Value::from_remoteness(Win, fastest),
        (None, Some(slowest)) if lengths(Win).count() == after.len() => {
            Value::from_remoteness(Lose, slowest)
        }
        (None, _) => Value::from_remoteness(Draw, 0),
    }
}

fn reachable() -> HashMap<Position, Value> {
    let mut known = HashMap::new();
    search(START, &mut known);
    known
}

/// About so many positions of tic-tac-toe.
pub fn games_played(count: usize) -> Vec<Vec<i64>> {
    let mut all: Vec<Vec<i64>> = reachable().into_keys().map(Vec::from).collect();
    all.sort();
    all.iter().step_by(all.len() / count).cloned().collect()
}

#[test]
fn tic_tac_toe_has_exactly_what_play_reaches() {
    let (table, checked, known) = (open(TIC_TAC_TOE), open(TIC_TAC_TOE).checked(), reachable());
    assert_eq!((table.layout(), known.len()), (Layout::Sparse, 5478));
    let view = table.view::<10>().unwrap();
    for number in 0..2 * 3i64.pow(9) {
        let mut position: Position = std::array::from_fn(|at| number / 3i64.pow(at as u32) % 3);
        position[9] += 1;
        for found in [
            table.value(&position),
            checked.value(&position),
            view.value(position),
        ] {
            match (found, known.get(&position)) {
                (Ok(found), Some(&expected)) => assert_eq!(found, expected, "{position:?}"),
                (Err(Error::Unreachable), None) => {}
                other => panic!("{position:?}: {other:?}"),
            }
        }
    }
    assert!(matches!(table.value(&[3; 10]), Err(Error::Outside { .. })));
}

#[test]
fn a_key_may_have_more_than_a_word() {
    let (table, floor) = (open(WIDE), 1 << 62);
    for (a, b) in (0..100).map(|both| (both / 10, both % 10)) {
        let value = table.value(&[floor + a, floor + b]).unwrap();
        assert_eq!(value.grundy(), Some((a ^ b) as u32));
        for other in [floor - 1 - a, a, a - floor] {
            assert!(matches!(
                table.value(&[other, floor + b]),
                Err(Error::Unreachable)
            ));
        }
    }
}

#[test]
fn a_dense_table_may_have_many_axes() {
    for coins in 0..1i64 << 10 {
        let position: Vec<i64> = (0..10).map(|at| coins >> at & 1).chain([5; 8]).collect();
        let expected = if coins.count_ones() % 2 == 1 {
            Win
        } else {
            Lose
        };
        assert_eq!(open(COINS).outcome(&position).unwrap(), expected);
    }
}
