//! What a user asks to see.

use std::num::NonZeroU64;
use std::str::FromStr;

use pilebase_rules::text::printable;

/// The part of a table to draw, and how to lay out a single axis.
#[derive(Clone, Debug, Default)]
pub struct Window {
    /// If two give ranges, the first makes the rows and the second the columns.
    pub cuts: Vec<Cut>,
    /// Draw one axis in rows of this many positions.
    pub wrap: Option<NonZeroU64>,
    /// Draw one axis against its Grundy values or remoteness.
    pub scatter: bool,
}

/// A range or a fixed value on one axis: `a=5`, `a=0..30`, `a=0..=30`, `a=100..` or `a=..`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cut {
    pub(super) axis: String,
    /// Both are included. `None` is the end of the axis.
    pub(super) low: Option<i64>,
    pub(super) high: Option<i64>,
    pub(super) is_range: bool,
}

impl FromStr for Cut {
    type Err = String;

    fn from_str(text: &str) -> Result<Cut, String> {
        let help = "write a range like `a=0..30` or `a=0..=30`, or a fixed value like `a=5`";
        let (axis, value) = text.split_once('=').ok_or(help)?;
        let number = |word: &str| {
            word.trim()
                .replace('_', "")
                .parse::<i64>()
                .map_err(|_| format!("`{}` is not a number; {help}", printable(word)))
        };
        let bound = |word: &str| {
            Some(word)
                .filter(|word| !word.trim().is_empty())
                .map(number)
                .transpose()
        };
        let (low, high) = match value.split_once("..") {
            None => number(value).map(|x| (Some(x), Some(x)))?,
            Some((low, high)) => match high.strip_prefix('=') {
                Some(high) => (bound(low)?, Some(number(high)?)),
                None => (bound(low)?, bound(high)?.map(|end| end.saturating_sub(1))),
            },
        };
        Ok(Cut {
            axis: axis.trim().into(),
            low,
            high,
            is_range: value.contains(".."),
        })
    }
}
