//! Why a picture could not be drawn.

use pilebase_rules::text::printable;

/// Why a picture could not be drawn.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The table could not be read, or the picture could not be encoded.
    #[error(transparent)]
    Solution(#[from] crate::Error),
    /// The window does not suit the table.
    #[error(transparent)]
    Window(#[from] WindowError),
}

/// How a [`Window`](super::Window) does not suit a table.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// A cut names an axis that the table lacks.
    #[error("there is no axis `{axis}`{}; the axes are: {}", suggest(.nearest), .axes.join(", "))]
    UnknownAxis {
        /// The name that was given.
        axis: String,
        /// The name that was likely meant.
        nearest: Option<String>,
        /// All that could be given.
        axes: Vec<String>,
    },
    /// Two cuts name one axis.
    #[error("`{axis}` is given twice; keep one")]
    RepeatedAxis {
        /// Its name.
        axis: String,
    },
    /// A cut reaches past an end of its axis.
    #[error(
        "{axis} = {value} is outside the table, where it runs from {low} to {high}; \
         narrow the window or generate a larger table"
    )]
    Outside {
        /// The name of the axis.
        axis: String,
        /// The end of the cut that is outside.
        value: i64,
        /// The least coordinate in the table.
        low: i64,
        /// The greatest.
        high: i64,
    },
    /// A range ends before it starts.
    #[error("the range of `{axis}` is empty; `a..b` leaves `b` out, and `a..=b` takes it in")]
    EmptyRange {
        /// The name of the axis.
        axis: String,
    },
    /// A single axis is to be wrapped or scattered, and a second has a range too.
    #[error("a wrap or a scatter draws one axis; {0}")]
    SecondRange(SpareRange),
    /// Three axes have ranges.
    #[error("a picture has two axes; {0}")]
    ThirdRange(SpareRange),
    /// Bags are to be wrapped or scattered.
    #[error("bags of piles lie on no axis, so they are drawn by `count` and `total`")]
    BagsOnOneAxis,
    /// Values that have no number are to be scattered.
    #[error("a scatter needs numbers, and this table holds outcomes")]
    NothingToScatter,
}

/// A range for which a picture has no side left. It displays as the remedy.
#[derive(Debug, thiserror::Error)]
#[error("give `{axis}` a fixed value, such as `{axis}={low}`")]
pub struct SpareRange {
    /// The name of the axis.
    pub axis: String,
    /// The start of the range.
    pub low: i64,
}

/// Why a text is no [`Cut`](super::Cut).
#[derive(Debug, thiserror::Error)]
pub enum CutError {
    /// It has no `=`.
    #[error("{HOW_TO_CUT}")]
    NoAxis,
    /// This word stands where a number should.
    #[error("`{}` is not a number; {HOW_TO_CUT}", printable(.0))]
    NotANumber(String),
}

const HOW_TO_CUT: &str = "write a range like `a=0..30` or `a=0..=30`, or a fixed value like `a=5`";

fn suggest(nearest: &Option<String>) -> String {
    match nearest {
        Some(name) => format!(" (did you mean `{name}`?)"),
        None => String::new(),
    }
}
