//! How the commands that prove something read their budget, and fail.

use std::time::Duration;

use pilebase_analyze::Error;
use pilebase_analyze::answer::Unanswerable;
use pilebase_front::Fault;
use pilebase_front::proving::budget;
use pilebase_proof::{Obstacle, Question};
use pilebase_rules::family::Family;

use super::wording::Wording;
use crate::failure::Failure;

/// Reads the value of `--budget`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    budget(text.parse().unwrap_or(0.0))
}

/// The failure of a table that is too large, with why no proof answers in its place.
pub fn unproved(too_large: Failure, obstacle: Obstacle) -> Failure {
    match (too_large, unless_rules_fail(obstacle)) {
        (_, Err(failure)) => failure,
        (Failure::Failed(message), Ok(obstacle)) => Failure::Failed(format!(
            "{message}\n  note: no proof answers in its place: {obstacle}"
        )),
        (other, Ok(_)) => other,
    }
}

/// An obstacle is an answer, but faulty rules are an error.
pub fn unless_rules_fail(obstacle: Obstacle) -> Result<Obstacle, Failure> {
    match obstacle {
        Obstacle::Rules(error) => Err(error.into()),
        obstacle => Ok(obstacle),
    }
}

/// Refuses a slip in a question's expressions before any long search.
pub fn check_question(family: &Family, question: &Question) -> Result<(), Failure> {
    pilebase_front::proving::check_question(family, question).map_err(as_usage)
}

/// To ask for openings where there are none is wrong usage.
pub fn as_usage(fault: Fault) -> Failure {
    match fault {
        Fault::Solution(Error::Unanswerable(why)) if matches!(*why, Unanswerable::NoOpenings) => {
            Failure::Usage(Wording::UNNAMED.unanswerable(&why))
        }
        other => other.into(),
    }
}
