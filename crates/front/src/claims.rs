//! A formula that a user believes, checked on a table.

use pilebase::{Outcome, Value};
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Expression, Selection, Unanswerable};
use pilebase_analyze::verify::{self, Crew, TrueOf, Verdict};
use pilebase_generate::inspect::compile_formula;
use pilebase_proof::{About, Question};

use crate::Fault;

/// An expression, and which positions it is said to be true of.
pub struct Claim {
    /// In the rule language.
    pub text: String,
    /// Of the positions that the condition leaves.
    pub true_of: TrueOf,
    /// It is only about where this expression holds.
    pub condition: Option<String>,
    /// Whether it is about the openings.
    pub openings: bool,
}

impl Claim {
    /// From an expression for the `losses`, or else one that `holds` everywhere.
    pub fn new(
        losses: Option<String>,
        holds: Option<String>,
        condition: Option<String>,
        openings: bool,
    ) -> Option<Claim> {
        let (text, true_of) = match losses {
            Some(text) => (text, TrueOf::Losses),
            None => (holds?, TrueOf::All),
        };
        Some(Claim {
            text,
            true_of,
            condition,
            openings,
        })
    }

    /// The same, as a proof is asked it.
    pub fn question(&self) -> Question {
        Question {
            openings: self.openings,
            condition: self.condition.clone(),
            about: match self.true_of {
                TrueOf::Losses => About::Exactly(Outcome::Lose, self.text.clone()),
                TrueOf::All => About::All(self.text.clone()),
            },
        }
    }

    /// What the expression is at a counterexample that has this value.
    pub fn is_true_where_wrong(&self, value: Value) -> bool {
        self.true_of == TrueOf::Losses && value.outcome() != Outcome::Lose
    }

    /// Checks it on all positions of a table, on all cores.
    pub fn check(&self, solution: &Solution) -> Result<Verdict, Fault> {
        if self.openings && solution.game_with_openings().is_none() {
            return Err(Fault::Solution(Unanswerable::NoOpenings.into()));
        }
        let read =
            |text: &str| expression(solution, text, self.openings).map_err(Fault::Expression);
        let selection = Selection {
            outcome: None,
            openings: self.openings,
            condition: self.condition.as_deref().map(read).transpose()?,
        };
        let (claim, crew) = (read(&self.text)?, Crew::quiet(0));
        Ok(verify::claim(
            solution,
            &selection,
            &claim,
            self.true_of,
            &crew,
        )?)
    }
}

/// An expression about a table's positions or `openings`, compiled where that is possible.
pub fn expression(
    solution: &Solution,
    text: &str,
    openings: bool,
) -> Result<Expression, pilebase_rules::Error> {
    let mut expression = Expression::new(solution, text, openings)?;
    if !openings {
        expression.compile(solution, compile_formula);
    }
    Ok(expression)
}
