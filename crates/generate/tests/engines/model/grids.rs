//! Models on the two axes `a` and `b`, which are `at[0]` and `at[1]`.

use fastrand::Rng;
use pilebase_generate::ValueKind;

use super::piles::only_if;
use super::{Filled, Model, Phrase, Space, Target};

pub fn random(rng: &mut Rng) -> Model {
    let axes = [
        rng.i64(-1..=1)..=rng.i64(2..=7),
        rng.i64(0..=1)..=rng.i64(6..=16),
    ];
    let mut model = Model::blank(rng, Space::Axes(axes));
    model.add_ends(rng, CONDITIONS);
    for _ in 0..rng.u32(1..=2) {
        model.moves.push(Filled::random(rng, MOVES));
    }
    if model.kind == ValueKind::Grundy && rng.u32(..4) > 0 {
        model.moves.push(Filled::random(rng, SUMS));
    } else if rng.u32(..3) > 0 {
        model.moves.push(Filled::random(rng, MOVES_BACK));
    }
    model
}

/// The target that is this one position.
fn to(a: i64, b: i64) -> Target {
    vec![vec![a, b]]
}

const MOVES: &[Phrase<Vec<Target>>] = &[
    Phrase {
        text: "move m -> [a - 1, b - N]",
        meaning: |at, n| vec![to(at[0] - 1, at[1] - n)],
    },
    Phrase {
        text: "move m for k in 1..=N -> [a, b - k]",
        meaning: |at, n| (1..=n).map(|k| to(at[0], at[1] - k)).collect(),
    },
    Phrase {
        text: "move m for k in 1..=b -> [a - k, b - k]",
        meaning: |at, _| (1..=at[1]).map(|k| to(at[0] - k, at[1] - k)).collect(),
    },
    Phrase {
        text: "move m if b > 0 -> [a, b / 2]",
        meaning: |at, _| only_if(at[1] > 0, to(at[0], at[1] / 2)),
    },
    Phrase {
        text: "move m -> [a - 1, (a * b + N) % 7]",
        meaning: |at, n| vec![to(at[0] - 1, (at[0] * at[1] + n).rem_euclid(7))],
    },
];

/// Moves that may lead round in a cycle, or out of the table.
const MOVES_BACK: &[Phrase<Vec<Target>>] = &[
    Phrase {
        text: "move back if b % 5 == N -> [a, b]",
        meaning: |at, n| only_if(at[1] % 5 == n, to(at[0], at[1])),
    },
    Phrase {
        text: "move back if b == N -> [2, 6]",
        meaning: |at, n| only_if(at[1] == n, to(2, 6)),
    },
    Phrase {
        text: "move back if b > 2 -> [a, b + N]",
        meaning: |at, n| only_if(at[1] > 2, to(at[0], at[1] + n)),
    },
];

const SUMS: &[Phrase<Vec<Target>>] = &[
    Phrase {
        text: "move cut for j in 1..b -> [a, j] + [a, b - j]",
        meaning: |at, _| {
            let cut = |j| [to(at[0], j), to(at[0], at[1] - j)].concat();
            (1..at[1]).map(cut).collect()
        },
    },
    Phrase {
        text: "move fork -> [a - 1, b] + [a, b - N] + [a - 1, b / 2]",
        meaning: |at, n| {
            let parts = [
                to(at[0] - 1, at[1]),
                to(at[0], at[1] - n),
                to(at[0] - 1, at[1] / 2),
            ];
            vec![parts.concat()]
        },
    },
    Phrase {
        text: "move shatter if b > 1 -> sum([a, j] for j in N..b)",
        meaning: |at, n| only_if(at[1] > 1, (n..at[1]).map(|j| vec![at[0], j]).collect()),
    },
];

const CONDITIONS: &[Phrase<bool>] = &[
    Phrase {
        text: "b > N + 2",
        meaning: |at, n| at[1] > n + 2,
    },
    Phrase {
        text: "a + b == N",
        meaning: |at, n| at[0] + at[1] == n,
    },
    Phrase {
        text: "a * b % 7 == N",
        meaning: |at, n| (at[0] * at[1]).rem_euclid(7) == n,
    },
];
