//! The list of the kinds of value, and what each must say of itself.

use core::fmt;

use super::grundy::GrundyValues;
use super::outcome::Outcomes;
use super::remoteness::Remoteness;
use super::{Outcome, Value, ValueKind};

/// All that one kind of value decides. [`Valuation`] documents each item, and passes calls on.
pub(super) trait Scheme {
    const NAME: &str;
    const WIDEST: u8;
    const HAS_NUMBER: bool;
    const ADDS_UP: bool;
    const NEEDS_NORMAL_PLAY: bool;
    const RANKS_DEFENCES: bool;

    fn encode(value: Value) -> u32;
    fn decode(code: u32) -> Value;
    fn ended(outcome: Outcome) -> Value;
    fn is_best(before: Value, after: Value) -> bool;
    fn haste(after: Value) -> u32;
}

/// A kind of value: [`ValueKind`], but exhaustive and with its meaning.
///
/// It cannot be compared, on purpose. Ask it a question, or match on it without a wildcard.
#[derive(Clone, Copy, Debug)]
pub enum Valuation {
    /// See [`ValueKind::Outcome`].
    Outcome,
    /// See [`ValueKind::Grundy`].
    Grundy,
    /// See [`ValueKind::Remoteness`].
    Remoteness,
}

/// An item of the [`Scheme`] of a valuation.
macro_rules! of_scheme {
    ($valuation:expr, $($item:tt)+) => {
        match $valuation {
            Valuation::Outcome => Outcomes::$($item)+,
            Valuation::Grundy => GrundyValues::$($item)+,
            Valuation::Remoteness => Remoteness::$($item)+,
        }
    };
}

impl Valuation {
    /// Every kind, in the order of the manual.
    pub const ALL: [Valuation; 3] = [Valuation::Outcome, Valuation::Grundy, Valuation::Remoteness];

    /// The kind that rules, options and Python call `name`.
    pub fn named(name: &str) -> Option<Valuation> {
        Valuation::ALL
            .into_iter()
            .find(|valuation| valuation.name() == name)
    }

    /// The word for it in rules, options and Python.
    pub fn name(self) -> &'static str {
        of_scheme!(self, NAME)
    }

    /// The public name of the same kind.
    #[inline]
    pub fn kind(self) -> ValueKind {
        match self {
            Valuation::Outcome => ValueKind::Outcome,
            Valuation::Grundy => ValueKind::Grundy,
            Valuation::Remoteness => ValueKind::Remoteness,
        }
    }

    /// The most bits that a cell may have.
    pub fn widest(self) -> u8 {
        of_scheme!(self, WIDEST)
    }

    /// Whether a value may have a [`number`](Value::number) beside its outcome.
    #[inline]
    pub fn has_number(self) -> bool {
        of_scheme!(self, HAS_NUMBER)
    }

    /// Whether the value of a sum follows from those of its parts, by [`sum`](super::grundy::sum).
    #[inline]
    pub fn adds_up(self) -> bool {
        of_scheme!(self, ADDS_UP)
    }

    /// Whether values exist only if all play ends, and in a loss for the player to move.
    /// That rules out misère play, cycles, and endings that are won or drawn.
    #[inline]
    pub fn needs_normal_play(self) -> bool {
        of_scheme!(self, NEEDS_NORMAL_PLAY)
    }

    /// Whether some moves of a lost position are better than others.
    pub fn ranks_defences(self) -> bool {
        of_scheme!(self, RANKS_DEFENCES)
    }

    /// The code that a cell holds for a value. Every kind can encode its own values, and
    /// [`Outcome`](Valuation::Outcome) those of any kind.
    #[inline]
    pub fn encode(self, value: Value) -> u32 {
        of_scheme!(self, encode(value))
    }

    /// The value that a code stands for. Every number is some value's code.
    #[inline]
    pub fn decode(self, code: u32) -> Value {
        of_scheme!(self, decode(code))
    }

    /// The value of a game that is over, with this result for the player to move.
    #[inline]
    pub fn ended(self, outcome: Outcome) -> Value {
        of_scheme!(self, ended(outcome))
    }

    /// Whether perfect play may move from a position of one value to a position of the other.
    pub fn is_best(self, before: Value, after: Value) -> bool {
        of_scheme!(self, is_best(before, after))
    }

    /// A key that sorts winning moves by the values that they leave, the best first.
    pub fn haste(self, after: Value) -> u32 {
        of_scheme!(self, haste(after))
    }
}

impl From<ValueKind> for Valuation {
    #[inline]
    fn from(kind: ValueKind) -> Valuation {
        match kind {
            ValueKind::Outcome => Valuation::Outcome,
            ValueKind::Grundy => Valuation::Grundy,
            ValueKind::Remoteness => Valuation::Remoteness,
        }
    }
}

impl fmt::Display for Valuation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The bits that a cell needs to hold codes up to `largest`.
pub fn code_width(largest: u32) -> u8 {
    largest.max(1).ilog2() as u8 + 1
}
