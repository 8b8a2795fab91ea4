//! Why a sound table has no answer to a question.

use std::fmt;

use pilebase::Outcome;
use pilebase::value::Valuation;
use pilebase_rules::text::printable;

use super::Remedy;
use crate::ProofStatus;

/// Why a sound table has no answer. The message leaves out what only a front end can word: a
/// [`Remedy`], and how to ask for Grundy values.
#[derive(Debug, thiserror::Error)]
pub enum Unanswerable {
    /// The position is below an axis, which no larger table mends.
    #[error("{0}")]
    Below(Absence),
    /// The position is above an axis of a board, whose table does not grow as one of piles does.
    #[error("{0}\n  help: check the position, or generate a table with other parameters")]
    OffBoard(Absence),
    /// Play cannot reach the position, which is given as messages name it.
    #[error(
        "play cannot reach {0}, so the table does not hold it\n  \
         help: check the position and whose turn it is, or add a `start` line for it"
    )]
    Unreachable(String),
    /// The position is past the table, where an end line holds.
    #[error("{absence}\n  help: the game is already over there, by a `{outcome} if` line")]
    GameOver {
        /// Why the table lacks it.
        absence: Absence,
        /// What the end line says.
        outcome: Outcome,
    },
    /// The position is past the table, and play goes on there.
    #[error("{absence}")]
    Beyond {
        /// Why the table lacks it.
        absence: Absence,
        /// How to get a table that holds it.
        remedy: Remedy,
        /// Why no proof answers.
        proof: ProofStatus,
    },
    /// The `opening` line does not list a number.
    #[error("opening {opening} is outside the table")]
    OpeningBeyond {
        /// The number.
        opening: i64,
        /// How to get a table that holds it.
        remedy: Remedy,
        /// Why no proof answers.
        proof: ProofStatus,
    },
    /// The position is a sum, and the table's values do not add up.
    #[error(
        "a sum{} needs Grundy values, and this table holds only the {held}: \
         two won parts may add up to a win or to a loss{}",
        if *.on_one_axis { " (several numbers on one axis are a sum)" } else { "" },
        help_against(.obstacle.as_ref())
    )]
    SumWithoutGrundy {
        /// What the table holds.
        held: Valuation,
        /// Whether the game has one axis, where a sum needs no `+` and may not have been meant.
        on_one_axis: bool,
        /// Why these rules can have no table of Grundy values; `None` if nothing says so.
        obstacle: Option<pilebase_rules::Error>,
    },
    /// Moves were asked for, and judging them takes Grundy values.
    #[error("a move that makes a sum cannot be judged from outcomes")]
    MovesWithoutGrundy,
    /// Moves were asked for, and the table has no rules.
    #[error("this table's game was defined in Rust, so it carries no rules to find moves with")]
    MovesWithoutRules,
    /// Openings were asked for, and the game has none.
    #[error("this game has no `opening` line")]
    NoOpenings,
}

fn help_against(obstacle: Option<&pilebase_rules::Error>) -> String {
    match obstacle {
        Some(error) => format!("\n  help: {}", error.message()),
        None => String::new(),
    }
}

/// That a position is not in the table.
#[derive(Debug)]
pub struct Absence {
    /// What `reduce` made of it, as messages name a position, if it was given as piles.
    pub reduced_to: Option<String>,
    /// What keeps it out.
    pub exclusion: Exclusion,
}

impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.reduced_to {
            write!(f, "the piles reduce to {place}, and ")?;
        }
        self.exclusion.fmt(f)
    }
}

/// What keeps a position out of the table.
#[derive(Debug, thiserror::Error)]
pub enum Exclusion {
    /// A coordinate, or a measure of a bag, is out of its range.
    #[error(
        "{} = {value} is outside the table, which holds {low} to {high}",
        printable(.name)
    )]
    Range {
        /// The first axis or measure at fault.
        name: String,
        /// What the position has of it.
        value: i64,
        /// The least that the table holds.
        low: i64,
        /// The most that the table holds.
        high: i64,
    },
    /// A `where` term does not hold.
    #[error("{place} is outside the table: a `where` line leaves it out")]
    Where {
        /// The position, as messages name it.
        place: String,
    },
}
