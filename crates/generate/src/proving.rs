//! The search for a proof, with the engines making its tables.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pilebase::{Layout, Table};
use pilebase_proof::{Goal, Obstacle, Proof};
use pilebase_rules::Game;
use pilebase_rules::family::Family;

use crate::{Error, Generator};

/// How long a proof is sought, unless the user says. docs/proofs.md states it.
pub const PROOF_TIME: Duration = Duration::from_secs(15);

/// Proves the values of every table of a family.
pub fn prove(family: &Family, goal: &Goal) -> Result<Proof, Obstacle> {
    pilebase_proof::prove(family, goal, &solve_by)
}

/// Solves a game into memory; `None` if that takes too long or too much memory.
pub fn solve_by(game: &Game, deadline: Instant) -> Result<Option<Table>, String> {
    let generator = Generator::new().layout(Layout::Dense).progress(|_| {
        if Instant::now() < deadline {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    match generator.solve(game) {
        Ok(table) => Ok(Some(table)),
        Err(Error::Cancelled | Error::Memory { .. }) => Ok(None),
        Err(Error::Rules(error)) => Err(error.message().into()),
        Err(error) => Err(error.to_string()),
    }
}
