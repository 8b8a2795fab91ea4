//! Proofs that an automaton gives the values of a game's tables at every size.
//!
//! For the sibling crates: this is not a public API, and may change in any release.
//!
//! Small tables suggest the automaton (`search`). The rules become formulas (`translate`, `model`),
//! and automata decide those (`logic`). Only the last two steps must be right: a wrong guess merely
//! fails. docs/proofs.md says what is proved.

#![forbid(unsafe_code)]

mod logic;
mod model;
mod obstacle;
mod past;
mod question;
mod search;
mod store;
mod translate;
mod values;

use std::fmt;
use std::time::Duration;

use pilebase::Theorem;
use pilebase::value::Valuation;
use pilebase_automata::clock::Instant;
use pilebase_automata::{Automaton, Budget};
use pilebase_rules::family::Size;
use pilebase_rules::text::printable;

pub use obstacle::Obstacle;
pub use past::PastEdge;
pub use pilebase_automata::{Numeration, Totals, clock};
pub use question::{About, Counterexample, Question};
pub use search::{Goal, Solve, numerations, prove};
pub use store::numeration_of;

use logic::Solver;
use model::Model;
use question::Posed;
use values::Values;

/// An automaton with which every table of some rules agrees.
#[derive(Clone, Debug)]
pub struct Proof {
    model: Model,
    values: Values,
    theorem: Option<Theorem>,
    /// For each track, the most that any table has on it.
    edges: Vec<Option<u128>>,
}

impl Proof {
    /// How the automaton reads numbers.
    pub fn numeration(&self) -> Numeration {
        self.values.numeration()
    }

    /// How many states it has, with the dead one.
    pub fn states(&self) -> usize {
        self.values.automaton().states()
    }

    /// What it gives: Grundy values, or outcomes.
    pub fn valuation(&self) -> Valuation {
        self.values.valuation()
    }

    /// The theorem on periods that it rests on, if it was not checked against the moves.
    pub fn theorem(&self) -> Option<Theorem> {
        self.theorem
    }

    /// The sizes that may have any value. Other parameters are held.
    pub fn free_sizes(&self) -> &[Size] {
        &self.model.free
    }

    /// Tables in which a size is less than this are not covered, since the rules fail in some.
    pub fn floor(&self) -> i64 {
        self.model.floor
    }

    /// The axes that have no edge; `None` for bags, whose piles have none.
    pub fn endless_axes(&self) -> Option<Vec<String>> {
        let names = self.model.axis_names()?.into_iter().zip(&self.edges);
        Some(
            names
                .filter(|(_, edge)| edge.is_none())
                .map(|(name, _)| name)
                .collect(),
        )
    }

    /// How many numbers a position is: its axes, or the most piles of a bag.
    pub fn tracks(&self) -> usize {
        self.model.shape.tracks()
    }

    /// Whether the rules have a `reduce` line, of which the proof says nothing.
    pub fn leaves_reduction(&self) -> bool {
        self.model.rules.program.reduce.is_some()
    }

    /// Whether an opening's number stands for the same position in all the tables that it covers.
    pub fn has_fixed_openings(&self) -> bool {
        self.model.rules.has_fixed_openings()
    }

    /// Such as `an automaton of 7 states in base 2`.
    pub fn name(&self) -> String {
        name_of(self.values.automaton())
    }

    /// The tables that it covers, such as `for every size from 4 on`.
    pub fn range(&self) -> String {
        let sizes = self.free_sizes().iter();
        let sizes = and_list(sizes.map(|size| printable(&size.name).into()).collect());
        match self.floor() {
            0 => format!("for every {sizes}"),
            floor => format!("for every {sizes} from {floor} on"),
        }
    }

    /// The section of a table that holds it.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Obstacle> {
        store::encode(&self.values, self.tracks(), self.free_sizes())
    }

    /// The least counterexample to a claim, or `None` if the claim holds at every size.
    pub fn refute(
        &self,
        claim: &Question,
        time: Duration,
    ) -> Result<Option<Counterexample>, Obstacle> {
        let (posed, mut solver) = self.pose(claim, time)?;
        posed.counterexample(&self.model, &self.values, &mut solver)
    }

    /// The count and the sum that a question asks for.
    pub fn totals(&self, question: &Question, time: Duration) -> Result<Totals, Obstacle> {
        let (posed, mut solver) = self.pose(question, time)?;
        posed.totals(&self.model, &self.values, &mut solver)
    }

    fn pose(&self, question: &Question, time: Duration) -> Result<(Posed, Solver), Obstacle> {
        let budget = Budget::new(u64::MAX, Some(Instant::now() + time));
        let mut model = self.model.clone();
        model.translator.budget = budget.clone();
        model.translator.need(self.numeration(), "the values")?;
        let posed = Posed::new(&model, question, self.valuation())?;
        Ok((posed, Solver::new(self.numeration(), budget)))
    }
}

/// What is proved, as the words after `proved:`.
impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = if self.values.is_grundy() {
            "Grundy values"
        } else {
            "outcomes"
        };
        write!(f, "{} gives the {values} {}", self.name(), self.range())?;
        if let Some(theorem) = self.theorem {
            write!(f, ", by {theorem}")?;
        }
        match self.endless_axes() {
            Some(axes) if axes.len() == 1 => write!(f, "; {} has no edge", axes[0]),
            Some(axes) => write!(f, "; {} have no edge", and_list(axes)),
            None => write!(f, "; bags of up to {} piles have no edge", self.tracks()),
        }
    }
}

/// Such as `an automaton of 7 states in base 2`.
pub fn name_of(automaton: &Automaton) -> String {
    let (states, numeration) = (automaton.states(), automaton.numeration());
    let plural = if states == 1 { "" } else { "s" };
    format!("an automaton of {states} state{plural} in {numeration}")
}

/// `a, b and c`.
fn and_list(names: Vec<String>) -> String {
    match &names[..] {
        [] | [_] => names.concat(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}
