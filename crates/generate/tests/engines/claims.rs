//! Random `reduce` claims are accepted exactly if a brute force finds them right.

use fastrand::Rng;
use pilebase_generate::ValueKind::{Grundy, Outcome, Remoteness};

use crate::census::Census;
use crate::census::Sign::*;
use crate::compare::{Fate, compare};
use crate::model::piles::{self, stones};
use crate::model::{Filled, Model, Phrase, Position, Space, Target};
use crate::random::seeds;

/// The generator checks a thousand bags, which covers those of up to so many stones.
const STONES: i64 = 16;

/// That these plays are worth those moves on the axis `a`. The axis `b` stays at 0.
struct Reduction {
    plays: Phrase<Vec<Target>>,
    reduce: Phrase<i64>,
    moves: Phrase<Vec<Target>>,
}

const COUNT_DOWN: Phrase<Vec<Target>> = Phrase {
    text: "move down -> [a - 1, b]",
    meaning: |at, _| vec![vec![vec![at[0] - 1, at[1]]]],
};

const NIM_HEAP: Phrase<Vec<Target>> = Phrase {
    text: "move take for to in 0..a -> [to, b]",
    meaning: |at, _| (0..at[0]).map(|to| vec![vec![to, at[1]]]).collect(),
};

const REDUCTIONS: &[Reduction] = &[
    // These four count the moves that are left, so they are right for every kind of value.
    Reduction {
        plays: piles::TAKE_ONE,
        reduce: Phrase {
            text: "sum(piles)",
            meaning: |piles, _| stones(piles),
        },
        moves: COUNT_DOWN,
    },
    Reduction {
        plays: piles::SPLIT,
        reduce: Phrase {
            text: "sum(piles) - len(piles)",
            meaning: |piles, _| stones(piles) - piles.len() as i64,
        },
        moves: COUNT_DOWN,
    },
    Reduction {
        plays: piles::THIN,
        reduce: Phrase {
            text: "if len(piles) > 0 then max(piles) else 0",
            meaning: |piles, _| piles.first().copied().unwrap_or(0),
        },
        moves: COUNT_DOWN,
    },
    Reduction {
        plays: piles::MERGE,
        reduce: Phrase {
            text: "max(0, len(piles) - 1)",
            meaning: |piles, _| (piles.len() as i64 - 1).max(0),
        },
        moves: COUNT_DOWN,
    },
    // Right in normal play, but for remoteness.
    Reduction {
        plays: piles::TAKE_SOME,
        reduce: Phrase {
            text: "xor(p % (N + 1) for p in piles)",
            meaning: |piles, n| piles.iter().fold(0, |sum, p| sum ^ (p % (n + 1))),
        },
        moves: NIM_HEAP,
    },
    // Wrong only for a large pile, which for N = 4 is past the bags that are checked.
    Reduction {
        plays: piles::TAKE_ONE,
        reduce: Phrase {
            text: "sum(min(p, 5 * N) for p in piles)",
            meaning: |piles, n| piles.iter().map(|&p| p.min(5 * n)).sum(),
        },
        moves: COUNT_DOWN,
    },
];

struct RandomClaim {
    bags: Model,
    reduce: Filled<i64>,
    table: Model,
}

impl RandomClaim {
    /// One in three takes its plays from another reduction, and is then nearly always wrong.
    fn new(rng: &mut Rng) -> RandomClaim {
        let n = rng.i64(1..=4);
        let own = rng.choice(REDUCTIONS).unwrap();
        let played = if rng.u32(..3) == 0 {
            rng.choice(REDUCTIONS).unwrap()
        } else {
            own
        };
        let mut bags = Model::blank(rng, piles::up_to(STONES));
        bags.moves.push(Filled::new(&played.plays, n));
        let table = Model {
            space: Space::Axes([0..=STONES, 0..=0]),
            ends: Vec::new(),
            moves: vec![Filled::new(&own.moves, n)],
            ..bags
        };
        let reduce = Filled::new(&own.reduce, n);
        RandomClaim {
            bags,
            reduce,
            table,
        }
    }

    fn rules(&self) -> String {
        let plays = self.bags.moves[0].text();
        let reduce = self.reduce.text();
        format!("{}{plays}\nreduce -> [{reduce}, 0]\n", self.table.rules())
    }

    /// The bags with the fewest stones on which the claim is wrong.
    fn smallest_counterexamples(&self) -> Vec<Position> {
        let played = self.bags.solve().unwrap();
        let claimed = self.table.solve().unwrap();
        let mut wrong = self.bags.space.positions();
        wrong.retain(|bag| played[bag] != claimed[&vec![self.reduce.at(bag), 0]]);
        let fewest = wrong.iter().map(|bag| stones(bag)).min();
        wrong.retain(|bag| Some(stones(bag)) == fewest);
        wrong
    }
}

fn blames(message: &str, bag: &[i64]) -> bool {
    let sizes: Vec<String> = bag.iter().map(i64::to_string).collect();
    message.contains(&format!("`reduce` is wrong for piles {}:", sizes.join(" ")))
}

#[test]
fn a_wrong_claim_is_refused_for_a_smallest_bag_and_a_right_one_is_not() {
    let mut census = Census::default();
    for seed in seeds(70) {
        let claim = RandomClaim::new(&mut Rng::with_seed(seed));
        let rules = claim.rules();
        let wrong = claim.smallest_counterexamples();
        let fate = compare(&rules);
        match &fate {
            Fate::Solved(_) => assert!(wrong.is_empty(), "{rules}\nis wrong for {wrong:?}"),
            Fate::Failed(message) => assert!(
                wrong.iter().any(|bag| blames(message, bag)),
                "{rules}\nis wrong for {wrong:?}, and gives\n{message}"
            ),
            Fate::Refused => panic!("these rules are refused:\n{rules}"),
        }
        census.add(fate);
    }
    census.assert_floors(&[
        (10, &[Holds(Outcome)]),
        (7, &[Holds(Grundy)]),
        (4, &[Holds(Remoteness)]),
        (7, &[Misere]),
        (18, &[Fails("`reduce` is wrong")]),
    ]);
}
