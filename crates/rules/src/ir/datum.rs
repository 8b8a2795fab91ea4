//! What an expression gives.

use std::fmt;
use std::sync::Arc;

/// A number or a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    /// A whole number. As a condition, 0 is false and any other is true.
    Number(i64),
    /// Items of one type.
    List(Arc<[Datum]>),
}

impl Datum {
    /// The number; checked rules never ask this of a list.
    #[inline]
    pub fn number(&self) -> i64 {
        match self {
            Datum::Number(number) => *number,
            Datum::List(_) => 0,
        }
    }

    /// The items; checked rules never ask this of a number.
    pub fn items(&self) -> &[Datum] {
        match self {
            Datum::Number(_) => &[],
            Datum::List(items) => items,
        }
    }
}

/// Without spaces, as a table stores a parameter: `[1,3,4]`.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = match self {
            Datum::Number(number) => return number.fmt(f),
            Datum::List(items) => items,
        };
        f.write_str("[")?;
        for (at, item) in items.iter().enumerate() {
            if at > 0 {
                f.write_str(",")?;
            }
            write!(f, "{item}")?;
        }
        f.write_str("]")
    }
}
