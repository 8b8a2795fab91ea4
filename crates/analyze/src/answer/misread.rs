//! Why text gives no position.

use std::fmt;

use pilebase::Axis;
use pilebase_rules::text::printable;

use crate::Error;

/// The most bytes of a user's word that a message repeats.
const MAX_EXCERPT: usize = 40;

/// Why text gives no position.
#[derive(Debug, thiserror::Error)]
pub enum Misread {
    /// It is not written as a position of this table is.
    #[error(transparent)]
    Spelling(#[from] Box<Misspelling>),
    /// It is, but the rules fail on it or have no such opening.
    #[error(transparent)]
    Other(#[from] Error),
}

impl From<Misspelling> for Misread {
    #[cold]
    fn from(misspelling: Misspelling) -> Misread {
        Misread::Spelling(Box::new(misspelling))
    }
}

/// How text differs from a position as it must be written.
#[derive(Debug, thiserror::Error)]
pub enum Misspelling {
    /// A word is neither a number nor a name before `=`.
    #[error("`{0}` is not a whole number; write digits only, as in `1000` or `1_000`")]
    NotANumber(Excerpt),
    /// A number does not fit 64 bits with a sign.
    #[error("`{0}` is too large; numbers go up to {most}", most = i64::MAX)]
    TooLarge(Excerpt),
    /// Three digits that start with a zero follow a short number, as in `1 000`.
    #[error(
        "`{group}` after `{before}` looks like a group of thousands; \
         write one number with no separator, or two with no leading zeros"
    )]
    GroupOfThousands {
        /// The short number.
        before: Excerpt,
        /// The three digits.
        group: Excerpt,
    },
    /// Commas may part numbers or group thousands, as in `1,234`.
    #[error(
        "`{}` may be one number or several; write `{}` or `{}`",
        joined(.numbers, ","), joined(.numbers, ""), joined(.numbers, " ")
    )]
    Ambiguous {
        /// What stands between the commas.
        numbers: Vec<i64>,
        /// Whether an adviser that reads only [`coordinates`](super::Adviser::coordinates) would
        /// take them for those.
        fits_axes: bool,
    },
    /// A cell of a row is empty, where a number belongs.
    #[error("a cell is empty, so a number is missing; fill it in, or remove the row")]
    EmptyCell,
    /// A cell that must hold one number holds several.
    #[error("the cell `{0}` is not one number")]
    CrowdedCell(Excerpt),
    /// A row does not have a cell for each column.
    #[error("this row has {cells} cell(s), and the header has {columns}")]
    UnevenRow {
        /// Those of the row.
        cells: usize,
        /// Those of the header.
        columns: usize,
    },
    /// A header names some of the axes, and not this one.
    #[error("the header has no column `{0}`; it needs one for each axis")]
    MissingColumn(Excerpt),
    /// A header names an axis twice.
    #[error("the header has two columns `{0}`; rename the one that is not the position's")]
    RepeatedColumn(Excerpt),
    /// A closing bracket has no opening one.
    #[error("a bracket is closed that was never opened")]
    UnopenedBracket,
    /// An opening bracket has no closing one.
    #[error("a bracket is not closed; a position must be on one line")]
    UnclosedBracket,
    /// A `+` lacks a part before it or after it.
    #[error("`+` needs a position on each side, as in `3 4 + 5 5`")]
    LonePlus,
    /// An `=` follows no name.
    #[error("`=` needs a name before it, as in `a=5`")]
    EqualsWithoutName,
    /// No number follows a name and its `=`.
    #[error("`{0}=` needs a number after it")]
    NameWithoutNumber(Excerpt),
    /// A line that must hold plain numbers has a sum or a name.
    #[error("only numbers belong here, with no `+` or `=`")]
    NotOnlyNumbers,
    /// A pile has this negative size.
    #[error("a pile cannot hold {0} stones; sizes start at 0")]
    NegativePile(i64),
    /// A number has a name, in a table of bags.
    #[error("this table holds bags of piles, which have no names; write the sizes, as in `3 1 1`")]
    NamedPile,
    /// A name is not that of an axis.
    #[error("the table has no axis `{name}`; {}", guess_or_template(.nearest.as_deref(), .axes))]
    UnknownAxis {
        /// The name.
        name: Excerpt,
        /// The axis that it may be a slip for.
        nearest: Option<String>,
        /// The axes that there are.
        axes: AxisNames,
    },
    /// Some coordinates have names, and an axis is left out, repeated or not named.
    #[error("name every axis once, or none: write `{0}`")]
    PartlyNamed(AxisNames),
    /// The text does not have the arrays and the axes of a board.
    #[error("{cause}; write it like `{example}`{}", if *.has_start { ", or `start`" } else { "" })]
    NotABoard {
        /// What is wrong with it.
        cause: String,
        /// Some position.
        example: String,
        /// Whether the rules have a `start` line.
        has_start: bool,
    },
    /// There is not one number for each axis.
    #[error(
        "a position has {}, not {count}; write `{axes}` or just the numbers{}{}",
        .axes.as_count(),
        if *.has_openings { ", or one number for an opening" } else { "" },
        if *.may_be_sum { ", with `+` between the parts of a sum" } else { "" }
    )]
    WrongCount {
        /// How many numbers there are.
        count: usize,
        /// The axes that need one each.
        axes: AxisNames,
        /// Whether one number would have been an opening.
        has_openings: bool,
        /// Whether the numbers may be meant as a sum that the table can answer.
        may_be_sum: bool,
    },
}

fn joined(numbers: &[i64], separator: &str) -> Excerpt {
    let numbers: Vec<_> = numbers.iter().map(i64::to_string).collect();
    Excerpt::new(numbers.join(separator))
}

fn guess_or_template(nearest: Option<&str>, axes: &AxisNames) -> String {
    match nearest {
        Some(name) => format!("did you mean `{}`?", printable(name)),
        None => format!("write `{axes}`"),
    }
}

/// The start of a user's word, safe to print.
#[derive(Debug)]
pub struct Excerpt(String);

impl Excerpt {
    pub(super) fn new(word: impl AsRef<[u8]>) -> Excerpt {
        let word = word.as_ref();
        let (start, rest) = word.split_at(word.len().min(MAX_EXCERPT));
        let mut text = printable(&String::from_utf8_lossy(start)).into_owned();
        if !rest.is_empty() {
            text += "...";
        }
        Excerpt(text)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The names of a table's axes. They display as a position with the numbers left out: `a=N b=N`.
#[derive(Debug)]
pub struct AxisNames(Vec<String>);

impl AxisNames {
    pub(super) fn new(axes: &[Axis]) -> AxisNames {
        AxisNames(axes.iter().map(|axis| axis.name().into()).collect())
    }

    fn as_count(&self) -> String {
        match self.0.len() {
            1 => "1 coordinate".into(),
            count => format!("{count} coordinates"),
        }
    }
}

impl fmt::Display for AxisNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blanks = self.0.iter().map(|name| format!("{}=N", printable(name)));
        f.write_str(&blanks.collect::<Vec<_>>().join(" "))
    }
}
