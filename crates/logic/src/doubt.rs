//! The ways in which a line of the rules might fail.

use std::fmt;

/// An error that could not be ruled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// A range or a list may be longer than the interpreter allows.
    LongRange,
    /// Something linear may not fit in 64 bits.
    Overflow,
    /// Something that is not linear may not fit in 64 bits, which small numbers can cause.
    Growth,
    /// A divisor may be 0.
    Division,
    /// An argument or an index may be out of range.
    Domain,
    /// A target may be past the table's edge, where no end line decides.
    Outside,
}

impl Doubt {
    /// Whether the error comes only from the interpreter's limits on size, so that the rules have a
    /// meaning all the same when numbers are unbounded.
    pub fn needs_huge_numbers(self) -> bool {
        match self {
            Doubt::LongRange | Doubt::Overflow => true,
            Doubt::Growth | Doubt::Division | Doubt::Domain | Doubt::Outside => false,
        }
    }

    /// Of several doubts the gravest is named. That decides the wording and nothing else.
    pub(crate) fn gravity(self) -> u8 {
        match self {
            Doubt::LongRange => 0,
            Doubt::Overflow => 1,
            Doubt::Growth => 2,
            Doubt::Division => 3,
            Doubt::Domain => 4,
            Doubt::Outside => 5,
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Doubt::LongRange => "a range may be too long",
            Doubt::Overflow | Doubt::Growth => "it may overflow",
            Doubt::Division => "it may divide by zero",
            Doubt::Domain => "an argument or an index may be out of range",
            Doubt::Outside => "it may lead outside the table",
        })
    }
}
