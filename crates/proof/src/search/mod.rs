//! The search for a proof: which sizes to leave free, and how to share the time.

mod attempt;
mod forecast;
mod sampler;

use std::time::Duration;

use pilebase::Table;
use pilebase::format::automaton::Automaton as Stored;
use pilebase::value::Valuation;
use pilebase_automata::clock::Instant;
use pilebase_automata::{Budget, Numeration};
use pilebase_rules::Game;
use pilebase_rules::family::{Family, Size};

use crate::values::Values;
use crate::{Obstacle, Proof, Question, store};
use attempt::Attempt;

/// The most choices of free sizes that are tried.
const MOST_ATTEMPTS: usize = 8;

/// Solves a game into memory. Gives `None` if it is not done by the deadline, or else a message.
pub type Solve<'a> = &'a dyn Fn(&Game, Instant) -> Result<Option<Table>, String>;

/// What a proof is wanted for, and how long it may take.
#[derive(Clone, Debug)]
pub struct Goal {
    time: Duration,
    position: Option<Vec<i64>>,
    question: Option<Question>,
    /// The sizes to leave free, if there is no choice.
    free: Option<Vec<String>>,
    guess: Option<Values>,
}

impl Goal {
    /// Any proof, within this time.
    pub fn within(time: Duration) -> Goal {
        Goal {
            time,
            position: None,
            question: None,
            free: None,
            guess: None,
        }
    }

    /// One that gives the value of these coordinates or piles, if any are given.
    pub fn reaching(mut self, position: Option<&[i64]>) -> Goal {
        self.position = position.map(Vec::from);
        self
    }

    /// One in a numeration in which this can be asked.
    pub fn answering(mut self, question: &Question) -> Goal {
        self.question = Some(question.clone());
        self
    }

    /// One like that which a table stores, whose automaton is tried first.
    pub fn like(mut self, stored: &Stored) -> Goal {
        self.free = Some(stored.sizes.lines().map(String::from).collect());
        self.guess = store::decode(stored, &Budget::unlimited()).ok().flatten();
        self
    }
}

/// Proves the values of every table of a family, with as many sizes free as it can.
pub fn prove(family: &Family, goal: &Goal, solve: Solve) -> Result<Proof, Obstacle> {
    if family.is_board() {
        return Err(Obstacle::Board);
    }
    let deadline = Instant::now() + goal.time;
    let family = &family.with_valuation(match family.valuation() {
        Valuation::Remoteness => return Err(Obstacle::Remoteness),
        // The outcome of a sum takes Grundy values.
        _ if family.has_sums() => Valuation::Grundy,
        own => own,
    });
    let choices = choices_of_sizes(family.sizes(), goal.free.as_deref());
    let attempts = choices
        .iter()
        .map(|free| Attempt::new(family, free, goal, deadline));
    let attempts: Vec<_> = attempts.collect();

    let mut left = attempts.iter().flatten().count();
    let mut obstacles = Vec::new();
    for attempt in attempts {
        let proof = attempt.and_then(|attempt| {
            left -= 1;
            attempt.run(
                solve,
                if left == 0 {
                    deadline
                } else {
                    share(deadline, 2)
                },
            )
        });
        match proof {
            Ok(proof) => return Ok(proof),
            Err(obstacle) => obstacles.push(obstacle),
        }
    }
    Err(most_telling(obstacles))
}

/// The first, unless that only says why a size had to be held and a later one says more.
fn most_telling(obstacles: Vec<Obstacle>) -> Obstacle {
    let vagueness = |obstacle: &Obstacle| match obstacle {
        Obstacle::NoSize | Obstacle::OutOfReach => 2,
        Obstacle::ChangesWithSize { .. } | Obstacle::EndReadsSize(_) => 1,
        _ => 0,
    };
    obstacles
        .into_iter()
        .min_by_key(vagueness)
        .unwrap_or(Obstacle::NoSize)
}

/// All sizes, then all but one, and so on. Among as many, the smallest are held first.
fn choices_of_sizes(sizes: &[Size], only: Option<&[String]>) -> Vec<Vec<Size>> {
    let mut first = sizes.to_vec();
    first.retain(|size| only.is_none_or(|names| names.contains(&size.name)));
    let mut choices = vec![first];
    let mut done = 0;
    while only.is_none() && done < choices.len() && choices.len() < MOST_ATTEMPTS {
        let mut held: Vec<Size> = choices[done].clone();
        held.sort_by_key(|size| size.value);
        for size in held {
            let mut fewer = choices[done].clone();
            fewer.retain(|own| *own != size);
            if !fewer.is_empty() && !choices.contains(&fewer) {
                choices.push(fewer);
            }
        }
        done += 1;
    }
    choices
}

/// The moment at which one of so many equal shares of the time left is used up.
fn share(deadline: Instant, shares: u32) -> Instant {
    let now = Instant::now();
    now + deadline.saturating_duration_since(now) / shares
}

/// Every numeration that is worth trying: base 2 and those that the rules suggest come first.
/// A power of a base has automata for the same sets as the base, and is left out.
pub fn numerations(hints: &[Numeration]) -> Vec<Numeration> {
    let metallic = (1..=6).map(Numeration::Metallic);
    let bases = [3, 5, 6, 7, 10, 11, 12, 13, 14, 15].map(Numeration::Base);
    let mut all = vec![Numeration::BINARY];
    for numeration in hints.iter().copied().chain(metallic).chain(bases) {
        if !all.contains(&numeration) {
            all.push(numeration);
        }
    }
    all
}
