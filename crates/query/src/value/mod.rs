//! What a table says about a position, and the kinds of value that it can hold.
//!
//! For the sibling crates: but for the three types that the crate's root exports, this is not
//! part of the public API, and may change in any release.
//!
//! Each kind has a file, which owns its codes, its ended value, and how moves combine and compare.
//! Other code asks a [`Valuation`] or a [`Judge`].

pub mod grundy;
mod judge;
mod outcome;
pub mod remoteness;
mod valuation;

pub use judge::{Judge, stuck_outcome};
pub use valuation::{Valuation, code_width};

use core::fmt;
use serde::{Deserialize, Serialize};

/// The result of perfect play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move wins.
    Win,
    /// The player to move loses.
    Lose,
    /// Neither player can force a win.
    Draw,
}

impl Outcome {
    /// The same result, as the other player sees it.
    fn for_the_other_player(self) -> Outcome {
        match self {
            Outcome::Win => Outcome::Lose,
            Outcome::Lose => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Win => "win",
            Outcome::Lose => "lose",
            Outcome::Draw => "draw",
        })
    }
}

/// What a table holds for each position. Every kind gives the outcome.
// The order of the variants is part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ValueKind {
    /// Win, lose or draw.
    Outcome,
    /// The Grundy value, which is 0 exactly in lost positions.
    Grundy,
    /// The outcome, and the moves left when the winner hurries and the loser stalls.
    Remoteness,
}

impl fmt::Display for ValueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Valuation::from(*self).fmt(f)
    }
}

/// All that a table holds for one position.
///
/// ```
/// use pilebase::{Outcome, Value};
///
/// let value = Value::from_grundy(3);
/// assert_eq!((value.outcome(), value.grundy()), (Outcome::Win, Some(3)));
/// assert_eq!(value.to_string(), "win 3");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value {
    outcome: Outcome,
    /// What `number` is. Beside an outcome alone it is 0.
    kind: ValueKind,
    number: u64,
}

impl Value {
    /// An outcome and nothing more.
    #[inline]
    pub const fn from_outcome(outcome: Outcome) -> Value {
        Value {
            outcome,
            kind: ValueKind::Outcome,
            number: 0,
        }
    }

    /// A Grundy value, and the outcome that follows from it.
    #[inline]
    pub const fn from_grundy(grundy: u32) -> Value {
        Value::from_wide_grundy(grundy as u64)
    }

    /// As [`from_grundy`](Value::from_grundy), for a value past a table's edge.
    #[doc(hidden)]
    #[inline]
    pub const fn from_wide_grundy(grundy: u64) -> Value {
        let outcome = if grundy == 0 {
            Outcome::Lose
        } else {
            Outcome::Win
        };
        Value {
            outcome,
            kind: ValueKind::Grundy,
            number: grundy,
        }
    }

    /// An outcome that is `moves` away. A draw has no remoteness, and drops the number.
    #[inline]
    pub const fn from_remoteness(outcome: Outcome, moves: u32) -> Value {
        if matches!(outcome, Outcome::Draw) {
            return Value::from_outcome(outcome);
        }
        Value {
            outcome,
            kind: ValueKind::Remoteness,
            number: moves as u64,
        }
    }

    /// Win, lose or draw for the player to move.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        self.outcome
    }

    /// The Grundy value, if the table holds them. Past its edge one may be too large for this, and
    /// only [`wide_grundy`](Value::wide_grundy) gives it.
    #[inline]
    pub const fn grundy(self) -> Option<u32> {
        match self.wide_grundy() {
            Some(grundy) if grundy <= u32::MAX as u64 => Some(grundy as u32),
            _ => None,
        }
    }

    /// The Grundy value however large, if the table holds them.
    ///
    /// ```
    /// let nim = pilebase::Table::read("tests/fixtures/v1-nim-proved.ptb")?;
    /// let value = nim.extended()?.value(&[1 << 60, 1 << 40, 1])?;
    /// assert_eq!(value.wide_grundy(), Some(1 << 60 | 1 << 40 | 1));
    /// # Ok::<(), pilebase::Error>(())
    /// ```
    #[inline]
    pub const fn wide_grundy(self) -> Option<u64> {
        match self.kind {
            ValueKind::Grundy => Some(self.number),
            ValueKind::Outcome | ValueKind::Remoteness => None,
        }
    }

    /// The moves left in perfect play, if the table holds them and this is no draw.
    #[inline]
    pub const fn remoteness(self) -> Option<u32> {
        match self.kind {
            ValueKind::Remoteness => Some(self.number as u32),
            ValueKind::Outcome | ValueKind::Grundy => None,
        }
    }

    /// The number that goes with the outcome, whichever kind it is of.
    #[doc(hidden)]
    #[inline]
    pub fn number(self) -> Option<u64> {
        match self.kind {
            ValueKind::Grundy | ValueKind::Remoteness => Some(self.number),
            ValueKind::Outcome => None,
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Value")
            .field("outcome", &self.outcome)
            .field("grundy", &self.wide_grundy())
            .field("remoteness", &self.remoteness())
            .finish()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number() {
            Some(number) => write!(f, "{} {number}", self.outcome),
            None => write!(f, "{}", self.outcome),
        }
    }
}
