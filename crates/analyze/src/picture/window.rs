//! What a user asks to see.

use std::num::NonZeroU64;
use std::str::FromStr;

use super::CutError;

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
    pub(crate) axis: String,
    /// Both are included. `None` is the end of the axis.
    pub(crate) low: Option<i64>,
    pub(crate) high: Option<i64>,
    pub(super) is_range: bool,
}

impl Window {
    /// Whether it asks for a single axis.
    pub(super) fn is_of_one_axis(&self) -> bool {
        self.wrap.is_some() || self.scatter
    }
}

impl FromStr for Cut {
    type Err = CutError;

    fn from_str(text: &str) -> Result<Cut, CutError> {
        let (axis, value) = text.split_once('=').ok_or(CutError::NoAxis)?;
        let axis = axis.trim().to_string();
        let Some((start, end)) = value.split_once("..") else {
            let fixed = Some(number(value)?);
            return Ok(Cut {
                axis,
                low: fixed,
                high: fixed,
                is_range: false,
            });
        };
        let low = number_or_blank(start)?;
        let high = match end.strip_prefix('=') {
            Some(last) => Some(number(last)?),
            None => number_or_blank(end)?.map(|end| end.saturating_sub(1)),
        };
        Ok(Cut {
            axis,
            low,
            high,
            is_range: true,
        })
    }
}

fn number(word: &str) -> Result<i64, CutError> {
    let digits = word.trim().replace('_', "");
    digits
        .parse()
        .map_err(|_| CutError::NotANumber(word.into()))
}

fn number_or_blank(word: &str) -> Result<Option<i64>, CutError> {
    if word.trim().is_empty() {
        return Ok(None);
    }
    number(word).map(Some)
}
