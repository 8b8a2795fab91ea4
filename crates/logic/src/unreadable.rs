//! Why a line of the rules has no cases.

use pilebase_rules::linear::TooLarge;

/// What kept a line from being followed to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// The line, or those before it, used up the steps that are allowed.
    #[error("it takes too many steps to follow")]
    OutOfFuel,
    /// An expression branches too often.
    #[error("it branches into too many paths")]
    TooManyPaths,
    /// One path has too many loops and operations that are not linear.
    #[error("it has too many loops and operations that are not linear")]
    TooManyVariables,
    /// A coefficient or a constant is too large to handle exactly.
    #[error("its numbers are too large")]
    TooLarge,
    /// It uses something that has no linear form.
    #[error("it uses {0}")]
    Unsupported(Construct),
    /// Steps or paths ran out after the prover's budget did, when branches that no position takes
    /// could no longer be cut off. A larger budget may help.
    #[error("the prover's budget is spent")]
    BudgetSpent,
}

/// A part of the rule language that cannot be run on unknown coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Construct {
    /// The piles of a bag.
    #[error("piles")]
    Piles,
    /// A list of lists, whose number changes with the position, that is named or indexed.
    #[error("a computed list of lists as a value")]
    ComputedList,
    /// `powers` of a base that is not a constant of at least 2.
    #[error("powers of a base that is not a constant of at least 2")]
    ComputedBase,
    /// A target whose coordinates cannot be followed one by one.
    #[error("a target that is not written as coordinates")]
    ComputedTarget,
    /// `sum(... for ...)` as a target, over anything but a short written list.
    #[error("a sum of any number of parts")]
    ComputedSum,
    /// A list in place of a number or the reverse, which checked rules never have.
    #[error("a value of the wrong type")]
    WrongType,
}

impl From<TooLarge> for Unreadable {
    fn from(_: TooLarge) -> Unreadable {
        Unreadable::TooLarge
    }
}

impl From<Construct> for Unreadable {
    fn from(construct: Construct) -> Unreadable {
        Unreadable::Unsupported(construct)
    }
}
