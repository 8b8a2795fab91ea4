//! A position's value from the values that its moves lead to.

use super::grundy::ValuesLeft;
use super::outcome::OutcomesLeft;
use super::remoteness::DistancesLeft;
use super::{Outcome, Valuation, Value};

/// How the moves of one position combine, in one kind of value. [`Judge`] documents each call.
pub(super) trait Tally {
    fn add(&mut self, after: Value);
    fn is_settled(&self) -> bool;
    /// `stuck` is the result for a player without a move.
    fn verdict(&mut self, stuck: Outcome) -> Value;
}

#[derive(Clone, Debug)]
enum AnyTally {
    Outcome(OutcomesLeft),
    Grundy(ValuesLeft),
    Remoteness(DistancesLeft),
}

/// Calls a method of whichever [`Tally`] this is.
macro_rules! of_tally {
    ($tally:expr, $($call:tt)+) => {
        match $tally {
            AnyTally::Outcome(tally) => tally.$($call)+,
            AnyTally::Grundy(tally) => tally.$($call)+,
            AnyTally::Remoteness(tally) => tally.$($call)+,
        }
    };
}

/// The result for a player who has no move.
#[inline]
pub fn stuck_outcome(misere: bool) -> Outcome {
    if misere { Outcome::Win } else { Outcome::Lose }
}

/// Takes the value after each move of one position, then gives that position's own.
#[derive(Clone, Debug)]
pub struct Judge {
    tally: AnyTally,
    stuck: Outcome,
}

impl Judge {
    /// A judge that has seen no move.
    pub fn new(valuation: Valuation, misere: bool) -> Judge {
        let tally = match valuation {
            Valuation::Outcome => AnyTally::Outcome(OutcomesLeft::default()),
            Valuation::Grundy => AnyTally::Grundy(ValuesLeft::default()),
            Valuation::Remoteness => AnyTally::Remoteness(DistancesLeft::default()),
        };
        Judge {
            tally,
            stuck: stuck_outcome(misere),
        }
    }

    /// Takes the value that a move leaves the other player.
    #[inline]
    pub fn add(&mut self, after: Value) {
        of_tally!(&mut self.tally, add(after));
    }

    /// Whether no further move can change the verdict.
    #[inline]
    pub fn is_settled(&self) -> bool {
        of_tally!(&self.tally, is_settled())
    }

    /// The position's value. The judge is then ready for the next one.
    #[inline]
    pub fn verdict(&mut self) -> Value {
        of_tally!(&mut self.tally, verdict(self.stuck))
    }
}
