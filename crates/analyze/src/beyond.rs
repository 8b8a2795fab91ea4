//! The positions past a table's edge that a proof answers: one that the file holds, or one that is
//! sought when the first such position comes up.

use std::sync::OnceLock;

use pilebase::format::automaton::Automaton;
use pilebase::format::header::Header;
use pilebase_proof::{Obstacle, PastEdge};
use pilebase_rules::Game;

use crate::Error;

/// Seeks a proof, if possible one that reaches a position, and gives its automaton as a table would
/// store it.
pub type Prover = fn(&Game, Option<&[i64]>) -> Result<Vec<u8>, Obstacle>;

/// Whether a table has a proof.
#[derive(Debug)]
pub enum ProofStatus {
    /// The file holds none, and none was sought.
    NotSought,
    /// None was found.
    Failed(Obstacle),
    /// It has one.
    Found,
}

#[derive(Debug, Default)]
pub(crate) struct Beyond {
    pub prover: Option<Prover>,
    /// The section, or why none was found.
    section: OnceLock<Result<Vec<u8>, Obstacle>>,
    past_edge: OnceLock<Option<PastEdge>>,
}

impl Beyond {
    /// For a file's section, which may be empty.
    pub fn stored(section: Vec<u8>, header: &Header) -> Result<Beyond, Error> {
        let mut beyond = Beyond::default();
        if let Some(automaton) = Automaton::decode(&section, header)? {
            automaton.check()?;
            beyond.section = Ok(section).into();
        }
        Ok(beyond)
    }

    /// Seeks a proof, unless one was stored or sought before.
    pub fn seek(&self, game: &Game, position: Option<&[i64]>) {
        if let Some(prover) = self.prover {
            self.section.get_or_init(|| prover(game, position));
        }
    }

    #[inline]
    pub fn section(&self) -> Option<&[u8]> {
        self.section.get()?.as_deref().ok()
    }

    #[inline]
    pub fn automaton(&self, header: &Header) -> Option<Automaton<'_>> {
        Automaton::decode(self.section()?, header).ok()?
    }

    pub fn status(&self) -> ProofStatus {
        match self.section.get() {
            None => ProofStatus::NotSought,
            Some(Ok(_)) => ProofStatus::Found,
            Some(Err(obstacle)) => ProofStatus::Failed(obstacle.clone()),
        }
    }

    pub fn past_edge(&self, game: &Game, header: &Header) -> Option<&PastEdge> {
        let automaton = self.automaton(header)?;
        let past_edge = self
            .past_edge
            .get_or_init(|| PastEdge::new(game, &automaton).ok());
        past_edge.as_ref()
    }
}
