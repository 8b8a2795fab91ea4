//! The types of the language: numbers, and lists nested to any depth.

use std::fmt;

use crate::Error;
use crate::error::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Type {
    /// How deeply lists nest. A number has depth 0.
    pub depth: usize,
    /// Whether it came from `[]`, whose items may be anything, and so fits deeper types too.
    is_open: bool,
}

impl Type {
    pub const NUMBER: Type = Type {
        depth: 0,
        is_open: false,
    };
    pub const NUMBERS: Type = Type::NUMBER.list();
    pub const ANY: Type = Type {
        depth: 0,
        is_open: true,
    };

    pub fn is_list(self) -> bool {
        self.depth > 0
    }

    /// The type of a list of these.
    pub const fn list(self) -> Type {
        let depth = self.depth + 1;
        Type { depth, ..self }
    }

    /// The type of an item of this list.
    pub fn item(self) -> Type {
        let depth = self.depth.saturating_sub(1);
        Type { depth, ..self }
    }

    /// The type that fits both.
    pub fn unify(self, other: Type) -> Option<Type> {
        if self.admits(other) {
            Some(other)
        } else if other.admits(self) {
            Some(self)
        } else {
            None
        }
    }

    /// Whether every value of the other type is one of this.
    fn admits(self, other: Type) -> bool {
        self == other || (self.is_open && self.depth <= other.depth)
    }

    /// The type that fits both this, which is wanted, and what was found at `span`.
    pub fn fit(self, found: Type, span: Span) -> Result<Type, Error> {
        if let Some(both) = self.unify(found) {
            return Ok(both);
        }
        let help = if self.depth > found.depth {
            "a list is written `[1, 3, 4]`, and a range `1..=n`"
        } else {
            "take one item with `list[i]`, loop with `for x in list`, or use `sum`, `max` or `len`"
        };
        Err(Error::at(span, format!("expected {self}, found {found}")).with_help(help))
    }
}

/// As a message names it: "a list of lists of numbers".
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_list() {
            return f.write_str("a number");
        }
        write!(f, "a list{}", " of lists".repeat(self.depth - 1))?;
        if !self.is_open {
            f.write_str(" of numbers")?;
        }
        Ok(())
    }
}
