//! The number that a cell holds for a value.

use crate::{Outcome, Value, ValueKind};

/// The largest remoteness that a code can hold, with `u32::MAX` left over for engines.
pub const MAX_REMOTENESS: u32 = (1 << 31) - 2;

#[inline]
pub fn encode(kind: ValueKind, value: Value) -> u32 {
    let lost = u32::from(value.outcome() == Outcome::Lose);
    match kind {
        ValueKind::Outcome if value.outcome() == Outcome::Draw => 2,
        ValueKind::Outcome => lost,
        ValueKind::Grundy => value.grundy().unwrap_or(0),
        ValueKind::Remoteness => value.remoteness().map_or(0, |moves| 1 + 2 * moves + lost),
    }
}

#[inline]
pub fn decode(kind: ValueKind, code: u32) -> Value {
    match kind {
        ValueKind::Outcome => Value::from_outcome(outcome(kind, code)),
        ValueKind::Grundy => Value::from_grundy(code),
        ValueKind::Remoteness => {
            Value::from_remoteness(outcome(kind, code), code.wrapping_sub(1) / 2)
        }
    }
}

#[inline]
pub fn outcome(kind: ValueKind, code: u32) -> Outcome {
    let (drawn, lost) = match kind {
        ValueKind::Outcome => (code >= 2, code == 1),
        ValueKind::Grundy => (false, code == 0),
        ValueKind::Remoteness => (code == 0, code & 1 == 0),
    };
    match (drawn, lost) {
        (true, _) => Outcome::Draw,
        (false, true) => Outcome::Lose,
        (false, false) => Outcome::Win,
    }
}

/// The bits that a cell needs to hold codes up to `largest`.
pub fn width(largest: u32) -> u8 {
    largest.max(1).ilog2() as u8 + 1
}
