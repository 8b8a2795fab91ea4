//! Why a turn of a match gives no move.

use super::{Choice, Excerpt, Misread, Misspelling, Unanswerable};
use crate::Error;

/// Why what a player typed gives no move.
#[derive(Debug, thiserror::Error)]
pub enum MoveError {
    /// The player may try again.
    #[error(transparent)]
    Mistake(Box<Mistake>),
    /// The table is damaged or its rules fail, so the match cannot go on.
    #[error(transparent)]
    Other(#[from] Error),
}

/// What is wrong with a move as a player typed it.
#[derive(Debug, thiserror::Error)]
pub enum Mistake {
    /// What stands before the colon is not the number of a part.
    #[error("the parts are numbered from 1 to {parts}")]
    NoSuchPart {
        /// How many parts there are.
        parts: usize,
    },
    /// The rules have no line of that name.
    #[error("there is no move `{name}`{}", guess(.nearest.as_deref()))]
    NoSuchMove {
        /// The name.
        name: Excerpt,
        /// The line that it may be a slip for.
        nearest: Option<String>,
    },
    /// There is neither a name nor a target.
    #[error("name a move, or the position that it leaves")]
    Blank,
    /// The arguments or the target cannot be read.
    #[error(transparent)]
    Misspelt(Box<Misspelling>),
    /// The target reads as an opening that the table lacks.
    #[error(transparent)]
    UnknownTarget(Box<Unanswerable>),
    /// No legal move fits this name and what follows it.
    #[error("`{0}` is not a legal move here")]
    Illegal(Excerpt),
    /// No legal move has this target.
    #[error("no legal move leaves `{0}`")]
    Unreachable(Excerpt),
    /// No move fits this text, among those that were tried.
    #[error("`{0}` was not found among too many moves to try; give its name and all its numbers")]
    IllegalOrUntried(Excerpt),
    /// Moves with different results fit.
    #[error("`{text}` could be `{one}` or `{other}`")]
    Ambiguous {
        /// What was typed.
        text: Excerpt,
        /// The first move that fits.
        one: Box<Choice>,
        /// The second.
        other: Box<Choice>,
    },
    /// The move is legal, and the table has no value for its target.
    #[error("that move is legal, but the table cannot play on from it: {0}")]
    LeavesTable(Error),
}

fn guess(nearest: Option<&str>) -> String {
    match nearest {
        Some(name) => format!("; did you mean `{name}`?"),
        None => String::new(),
    }
}

impl From<Mistake> for MoveError {
    fn from(mistake: Mistake) -> MoveError {
        MoveError::Mistake(Box::new(mistake))
    }
}

impl From<Misread> for MoveError {
    fn from(misread: Misread) -> MoveError {
        match misread {
            Misread::Spelling(misspelling) => Mistake::Misspelt(misspelling).into(),
            Misread::Other(Error::Unanswerable(why)) => Mistake::UnknownTarget(why).into(),
            Misread::Other(error) => error.into(),
        }
    }
}

/// Why the table has no move of perfect play, in a game that is not over.
#[derive(Debug, thiserror::Error)]
pub enum NoBestMove {
    /// Only a move whose target is outside the table can be one.
    #[error("the best move leaves the table: {0}")]
    LeavesTable(Error),
    /// None was among those that were tried.
    #[error("there are too many moves to find the best one")]
    TooManyMoves,
    /// The position's value does not follow from its moves, so the table must be wrong.
    #[error("no move keeps the table's value")]
    ValueNotKept,
    /// The table is damaged, or its rules fail.
    #[error(transparent)]
    Other(#[from] Error),
}
