//! The search for a proof, with the engines making its tables.

use std::ops::ControlFlow;
use std::time::Duration;

use pilebase::{Layout, Table};
use pilebase_proof::clock::Instant;
use pilebase_proof::{Goal, Obstacle, Proof};
use pilebase_rules::Game;
use pilebase_rules::family::Family;
use pilebase_rules::text::printable;

use crate::{Error, Generator};

/// How long a proof is sought, unless the user says. docs/proofs.md states it.
pub const PROOF_TIME: Duration = Duration::from_secs(15);

/// Proves the values of every table of a family.
pub fn prove(family: &Family, goal: &Goal) -> Result<Proof, Obstacle> {
    pilebase_proof::prove(family, goal, &solve_by)
}

/// The proof that a table of this game stores. It must be one that the table's own rules and
/// parameters give again.
pub(crate) fn proof_to_store(game: &Game) -> Result<Proof, Error> {
    if let Some(name) = game.disguised_follower().map(printable) {
        let reason = format!(
            "`{name}` is set to the value of its default, so the table could not tell that it stays \
             as the size grows; leave it unset, or choose another size"
        );
        return Err(Error::NotProved { reason });
    }
    Ok(prove(&Family::of(game)?, &Goal::within(PROOF_TIME))?)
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
