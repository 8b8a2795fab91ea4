//! Random games that are written twice: as a rule file, and as Rust functions for a brute force.
//!
//! The reference engine shares the interpreter, the judging of a position and the numbering of bags
//! with the other engines. A model shares none of them.

mod brute;
pub mod grids;
pub mod piles;

use std::ops::RangeInclusive;

use fastrand::Rng;
use pilebase_generate::{Outcome, ValueKind};

use crate::compare::{Fate, compare};

pub use brute::Fault;

/// Coordinates, or piles with the largest first.
pub type Position = Vec<i64>;
/// What a move leaves: one position, or the parts of a sum.
pub type Target = Vec<Position>;

/// A piece of a rule file that may use a number `N`, and what it means at a position.
pub struct Phrase<T> {
    pub text: &'static str,
    pub meaning: fn(&[i64], i64) -> T,
}

/// A phrase whose `N` is chosen.
pub struct Filled<T: 'static> {
    phrase: &'static Phrase<T>,
    n: i64,
}

impl<T> Filled<T> {
    pub fn new(phrase: &'static Phrase<T>, n: i64) -> Filled<T> {
        Filled { phrase, n }
    }

    fn random(rng: &mut Rng, phrases: &'static [Phrase<T>]) -> Filled<T> {
        Filled::new(rng.choice(phrases).unwrap(), rng.i64(1..=4))
    }

    pub fn text(&self) -> String {
        self.phrase.text.replace('N', &self.n.to_string())
    }

    pub fn at(&self, position: &[i64]) -> T {
        (self.phrase.meaning)(position, self.n)
    }
}

/// The positions of a table.
pub enum Space {
    /// The axes `a` and `b`.
    Axes([RangeInclusive<i64>; 2]),
    Bags {
        total: i64,
        count: i64,
        size: i64,
    },
}

impl Space {
    fn text(&self) -> String {
        match *self {
            Space::Axes([ref a, ref b]) => format!("state a in {a:?}\nstate b in {b:?}\n"),
            Space::Bags { total, count, size } if count == total && size == total => {
                format!("piles total {total}\n")
            }
            Space::Bags { total, count, size } if total == count * size => {
                format!("piles count {count}, size {size}\n")
            }
            Space::Bags { total, count, size } => {
                format!("piles total {total}, count {count}, size {size}\n")
            }
        }
    }

    pub fn positions(&self) -> Vec<Position> {
        match *self {
            Space::Axes([ref a, ref b]) => {
                let row = |a| b.clone().map(move |b| vec![a, b]);
                a.clone().flat_map(row).collect()
            }
            Space::Bags { total, count, size } => bags_within(total, count, size),
        }
    }

    pub fn contains(&self, position: &[i64]) -> bool {
        match *self {
            Space::Axes([ref a, ref b]) => a.contains(&position[0]) && b.contains(&position[1]),
            Space::Bags { total, count, size } => {
                position.iter().sum::<i64>() <= total
                    && position.len() as i64 <= count
                    && position.iter().all(|&pile| pile <= size)
            }
        }
    }

    /// The position that a move names; `None` if that makes it no move.
    pub fn land(&self, mut written: Position) -> Option<Position> {
        let is_below = match self {
            Space::Axes([a, b]) => written[0] < *a.start() || written[1] < *b.start(),
            Space::Bags { .. } => {
                written.retain(|&pile| pile != 0);
                written.sort_by(|p, q| q.cmp(p));
                written.iter().any(|&pile| pile < 0)
            }
        };
        if is_below { None } else { Some(written) }
    }
}

fn bags_within(total: i64, count: i64, size: i64) -> Vec<Position> {
    let mut bags = vec![Vec::new()];
    if count == 0 {
        return bags;
    }
    for largest in 1..=size.min(total) {
        for rest in bags_within(total - largest, count - 1, largest) {
            bags.push([vec![largest], rest].concat());
        }
    }
    bags
}

pub struct Model {
    pub space: Space,
    pub ends: Vec<(Outcome, Filled<bool>)>,
    pub moves: Vec<Filled<Vec<Target>>>,
    pub kind: ValueKind,
    pub misere: bool,
}

impl Model {
    /// A game without moves or end lines, of any kind of value and of play that go together.
    pub fn blank(rng: &mut Rng, space: Space) -> Model {
        let kinds = [ValueKind::Outcome, ValueKind::Grundy, ValueKind::Remoteness];
        let kind = rng.choice(kinds).unwrap();
        Model {
            space,
            ends: Vec::new(),
            moves: Vec::new(),
            kind,
            misere: kind != ValueKind::Grundy && rng.u32(..3) == 0,
        }
    }

    /// Adds up to two end lines.
    fn add_ends(&mut self, rng: &mut Rng, conditions: &'static [Phrase<bool>]) {
        let outcomes: &[Outcome] = if self.kind == ValueKind::Grundy {
            &[Outcome::Lose]
        } else {
            &[Outcome::Lose, Outcome::Lose, Outcome::Win, Outcome::Draw]
        };
        for _ in 0..rng.u32(0..=2) {
            let outcome = *rng.choice(outcomes).unwrap();
            self.ends.push((outcome, Filled::random(rng, conditions)));
        }
    }

    pub fn rules(&self) -> String {
        let mut rules = self.space.text() + &format!("value {}\n", self.kind);
        if self.misere {
            rules += "misere\n";
        }
        for (outcome, condition) in &self.ends {
            rules += &format!("{outcome} if {}\n", condition.text());
        }
        for line in &self.moves {
            rules += &format!("{}\n", line.text());
        }
        rules
    }

    /// The result of the first end line that holds.
    pub fn ending(&self, position: &[i64]) -> Option<Outcome> {
        let first = self.ends.iter().find(|(_, holds)| holds.at(position));
        first.map(|&(outcome, _)| outcome)
    }

    /// The targets as the rules write them, with those that are no move.
    pub fn targets(&self, position: &[i64]) -> impl Iterator<Item = Target> {
        self.moves.iter().flat_map(move |line| line.at(position))
    }

    /// Panics unless every engine gives the values of the brute force, or fails for its reason.
    pub fn compare(&self) -> Fate {
        let rules = self.rules();
        let fate = compare(&rules);
        match (&fate, self.solve()) {
            (Fate::Solved(solution), Ok(values)) => {
                let table = &solution.table;
                let positions = self.space.positions();
                assert_eq!(table.numbering().cells(), positions.len() as u64, "{rules}");
                for position in positions {
                    let value = match self.space {
                        Space::Axes(_) => table.value(&position),
                        Space::Bags { .. } => table.bag_value(&position),
                    };
                    assert_eq!(
                        value.unwrap(),
                        values[&position],
                        "{position:?} of\n{rules}"
                    );
                }
            }
            (Fate::Failed(message), Err(fault)) => {
                assert!(message.contains(fault.words()), "{rules}\n{message}");
            }
            (Fate::Solved(_), Err(fault)) => panic!("{rules}\nis solved in spite of {fault:?}"),
            (Fate::Failed(message), Ok(_)) => panic!("{rules}\n{message}"),
            (Fate::Refused, _) => panic!("these rules are refused:\n{rules}"),
        }
        fate
    }
}
