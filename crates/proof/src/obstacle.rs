//! Why something was not proved.

use pilebase::position::FEW_AXES;
use pilebase_automata::Exhausted;
use pilebase_rules::linear::TooLarge;

/// Why there is no proof. It displays as the words after `not proved:`.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Obstacle {
    /// A line has no exact automaton.
    #[error("{line} uses {what}")]
    Untranslatable {
        /// Such as "move `take`".
        line: String,
        /// Such as "`squares`, which no automaton reads".
        what: String,
    },
    /// A line fails at some size.
    #[error("{line} {fault} at {place}")]
    Fails {
        /// Such as "move `take`".
        line: String,
        /// Such as "divides by zero".
        fault: &'static str,
        /// The first position where it does.
        place: String,
    },
    /// Remoteness was asked for.
    #[error("remoteness has no automaton; outcomes or Grundy values may have one")]
    Remoteness,
    /// The positions are not those of a box that grows.
    #[error(
        "proofs are for piles that grow, not for rules with a `start`, a `symmetry` or more than {FEW_AXES} axes"
    )]
    Board,
    /// The bags have no bound on their piles.
    #[error("the bags have any number of piles, and a proof needs a `count` in the `piles` line")]
    CountlessPiles,
    /// The tables do not grow, or not without changing the game.
    #[error("no parameter makes the table grow without end while the game stays the same")]
    NoSize,
    /// Tables of two sizes differ.
    #[error("the game changes with {sizes}: tables of two sizes differ at {place}")]
    ChangesWithSize {
        /// Their names.
        sizes: String,
        /// A position that both hold.
        place: String,
    },
    /// An end line, or `reduce`, reads a size.
    #[error("the game changes with `{0}`, which an end line or `reduce` reads")]
    EndReadsSize(String),
    /// No table, however large, holds the position that the proof was wanted for.
    #[error("no table of these rules holds that position")]
    OutOfReach,
    /// Nothing shows that play ends.
    #[error("play may go round in a cycle: no order of the positions falls with every move")]
    MayNotEnd,
    /// A table could not be made.
    #[error("a table of these rules fails: {0}")]
    Unsolved(String),
    /// No guess passed.
    #[error("no automaton that fits tables of up to {cells} cells passed the check")]
    NoAutomaton {
        /// Of the largest table that was solved.
        cells: u64,
    },
    /// The work ran out elsewhere.
    #[error("the automata of the rules outgrew the time or the memory allowed")]
    Exhausted,
    /// A question is about no position.
    #[error("no position is selected, so the claim says nothing")]
    NothingSelected,
    /// The automaton is right, and the file format has no room for it.
    #[error("the automaton is too large to be stored")]
    TooLargeToStore,
    /// The rules, or a user's expression, are at fault.
    #[error(transparent)]
    Rules(#[from] pilebase_rules::Error),
}

impl Obstacle {
    /// Whether a longer search might find a proof.
    pub fn may_yield_to_time(&self) -> bool {
        matches!(self, Obstacle::NoAutomaton { .. } | Obstacle::Exhausted)
    }
}

impl From<Exhausted> for Obstacle {
    fn from(_: Exhausted) -> Obstacle {
        Obstacle::Exhausted
    }
}

impl From<TooLarge> for Obstacle {
    fn from(_: TooLarge) -> Obstacle {
        Obstacle::Exhausted
    }
}
