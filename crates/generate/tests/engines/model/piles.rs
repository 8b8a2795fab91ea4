//! Models on bags of piles.

use fastrand::Rng;

use super::{Filled, Model, Phrase, Position, Space, Target};

pub fn random(rng: &mut Rng) -> Model {
    let space = random_space(rng);
    let mut model = Model::blank(rng, space);
    model.add_ends(rng, CONDITIONS);
    for _ in 0..rng.u32(1..=2) {
        model.moves.push(Filled::random(rng, PLAYS));
    }
    if rng.u32(..3) == 0 {
        model.moves.push(Filled::random(rng, PLAYS_BACK));
    }
    model
}

fn random_space(rng: &mut Rng) -> Space {
    let total = rng.i64(4..=11);
    let count = rng.i64(1..=4);
    let size = rng.i64(2..=6);
    match rng.u32(..4) {
        0 => Space::Bags { total, count, size },
        1 => Space::Bags {
            total: count * size,
            count,
            size,
        },
        _ => up_to(total),
    }
}

/// Every bag of up to so many stones.
pub fn up_to(total: i64) -> Space {
    Space::Bags {
        total,
        count: total,
        size: total,
    }
}

pub fn stones(piles: &[i64]) -> i64 {
    piles.iter().sum()
}

/// The plays that pick up one pile, and put back any of `replacements` of it.
fn with_one(piles: &[i64], replacements: impl Fn(i64) -> Vec<Position>) -> Vec<Target> {
    let mut targets = Vec::new();
    for at in 0..piles.len() {
        let mut rest = piles.to_vec();
        for put_back in replacements(rest.remove(at)) {
            targets.push(vec![[rest.clone(), put_back].concat()]);
        }
    }
    targets
}

/// As [`with_one`], for two different piles in either order.
fn with_two(piles: &[i64], replacements: impl Fn(i64, i64) -> Vec<Position>) -> Vec<Target> {
    let mut targets = Vec::new();
    for at in 0..piles.len() {
        let mut rest = piles.to_vec();
        let p = rest.remove(at);
        targets.extend(with_one(&rest, |q| replacements(p, q)));
    }
    targets
}

/// The one item, if the condition holds.
pub fn only_if<T>(condition: bool, item: T) -> Vec<T> {
    if condition { vec![item] } else { Vec::new() }
}

pub const TAKE_ONE: Phrase<Vec<Target>> = Phrase {
    text: "play take with p -> [p - 1]",
    meaning: |piles, _| with_one(piles, |p| vec![vec![p - 1]]),
};

pub const TAKE_SOME: Phrase<Vec<Target>> = Phrase {
    text: "play take with p for k in 1..=N -> [p - k]",
    meaning: |piles, n| with_one(piles, |p| (1..=n).map(|k| vec![p - k]).collect()),
};

pub const SPLIT: Phrase<Vec<Target>> = Phrase {
    text: "play split with p for k in 1..p -> [k, p - k]",
    meaning: |piles, _| with_one(piles, |p| (1..p).map(|k| vec![k, p - k]).collect()),
};

pub const THIN: Phrase<Vec<Target>> = Phrase {
    text: "play thin if len(piles) > 0 -> [p - 1 for p in piles]",
    meaning: |piles, _| {
        only_if(
            !piles.is_empty(),
            vec![piles.iter().map(|p| p - 1).collect()],
        )
    },
};

pub const MERGE: Phrase<Vec<Target>> = Phrase {
    text: "play merge with p, q -> [p + q]",
    meaning: |piles, _| with_two(piles, |p, q| vec![vec![p + q]]),
};

const PLAYS: &[Phrase<Vec<Target>>] = &[
    TAKE_ONE,
    TAKE_SOME,
    SPLIT,
    THIN,
    MERGE,
    Phrase {
        text: "play bowl with p for left in 0..=p - N -> [left, p - N - left]",
        meaning: |piles, n| with_one(piles, |p| (0..=p - n).map(|l| vec![l, p - n - l]).collect()),
    },
    Phrase {
        text: "play both with p, q for k in 1..=N -> [p - k, q - 1]",
        meaning: |piles, n| with_two(piles, |p, q| (1..=n).map(|k| vec![p - k, q - 1]).collect()),
    },
    Phrase {
        text: "play cancel with p, q if p == q -> []",
        meaning: |piles, _| with_two(piles, |p, q| only_if(p == q, Vec::new())),
    },
    Phrase {
        text: "play halve with p if p == piles[0] -> [p / 2]",
        meaning: |piles, _| with_one(piles, |p| only_if(p == piles[0], vec![p / 2])),
    },
];

/// Plays that may lead round in a cycle, or out of the table.
const PLAYS_BACK: &[Phrase<Vec<Target>>] = &[
    Phrase {
        text: "play pour with p, q if p > N -> [p - 1, q + 1]",
        meaning: |piles, n| with_two(piles, |p, q| only_if(p > n, vec![p - 1, q + 1])),
    },
    Phrase {
        text: "play pass with p if p == N -> [p]",
        meaning: |piles, n| with_one(piles, |p| only_if(p == n, vec![p])),
    },
    Phrase {
        text: "play grow with p if p == N -> [p + 1]",
        meaning: |piles, n| with_one(piles, |p| only_if(p == n, vec![p + 1])),
    },
    Phrase {
        text: "play refill if sum(piles) == N - 1 -> [2, 1]",
        meaning: |piles, n| only_if(stones(piles) == n - 1, vec![vec![2, 1]]),
    },
];

const CONDITIONS: &[Phrase<bool>] = &[
    Phrase {
        text: "sum(piles) == N",
        meaning: |piles, n| stones(piles) == n,
    },
    Phrase {
        text: "sum(piles) > N + 4",
        meaning: |piles, n| stones(piles) > n + 4,
    },
    Phrase {
        text: "len(piles) > N",
        meaning: |piles, n| piles.len() as i64 > n,
    },
    Phrase {
        text: "any(p > N + 1 for p in piles)",
        meaning: |piles, n| piles.iter().any(|&p| p > n + 1),
    },
    Phrase {
        text: "len(piles) > 1 and piles[1] == N",
        meaning: |piles, n| piles.get(1) == Some(&n),
    },
];
