//! What the planner hands to the row engine.
//!
//! Forms read a vector of values: the frame's count on each axis, then loop variables and atoms.

use std::sync::Arc;

use pilebase::Outcome;
use pilebase_rules::ir::{Op, Unary};

use super::frame::Frame;
use super::lines::Lines;

/// A linear expression.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub terms: Vec<(usize, i64)>,
    pub constant: i128,
}

impl Form {
    /// Exact: the planner keeps coefficients small enough for any values.
    #[inline(always)]
    fn exact(&self, values: &[i64]) -> i128 {
        self.terms.iter().fold(self.constant, |sum, &(var, c)| {
            sum + i128::from(c) * i128::from(values[var])
        })
    }

    /// For a result that is known to fit.
    #[inline(always)]
    pub fn wrapping(&self, values: &[i64]) -> i64 {
        self.terms
            .iter()
            .fold(self.constant as i64, |sum, &(var, c)| {
                sum.wrapping_add(c.wrapping_mul(values[var]))
            })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Unary(Unary, Form),
    Binary(Op, Form, Form),
}

impl Operation {
    fn value(&self, values: &[i64]) -> Option<i64> {
        let argument = |form: &Form| i64::try_from(form.exact(values)).ok();
        match self {
            Operation::Unary(op, a) => op.apply(argument(a)?).ok(),
            Operation::Binary(op, a, b) => op.apply(argument(a)?, argument(b)?).ok(),
        }
    }
}

/// An interval of one variable x, which depends on the others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Region {
    /// Values to work out first. The rules cannot fail where the bounds hold, so if one of
    /// these does, the interval is empty.
    pub atoms: Vec<(usize, Operation)>,
    /// Each says that `c * x + form >= 0`.
    pub bounds: Vec<(i64, Form)>,
}

impl Region {
    #[inline(always)]
    pub fn is_everywhere(&self) -> bool {
        self.atoms.is_empty() && self.bounds.is_empty()
    }

    /// The least and greatest x within `span`.
    #[inline]
    pub fn interval(&self, values: &mut [i64], span: (i64, i64)) -> Option<(i64, i64)> {
        for (var, operation) in &self.atoms {
            values[*var] = operation.value(values)?;
        }
        let (mut low, mut high) = (i128::from(span.0), i128::from(span.1));
        for (c, form) in &self.bounds {
            let rest = form.exact(values);
            match *c {
                0 if rest < 0 => return None,
                0 => {}
                1 => low = low.max(-rest),
                -1 => high = high.min(rest),
                2.. => low = low.max(-rest.div_euclid((*c).into())),
                _ => high = high.min(rest.div_euclid((-c).into())),
            }
        }
        (low <= high).then_some((low as i64, high as i64))
    }
}

/// What a move finds at its target.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// Cell x looks at cell `x + offset` of an earlier row.
    Shift { row: Form, offset: Form },
    /// Every cell looks at one cell of an earlier row.
    Cell { row: Form, column: Form },
    /// The move leaves the table, where the other player has this result.
    Ended(Outcome),
}

#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub var: usize,
    /// The values that can matter in any row, and those of them that can in this one.
    pub span: (i64, i64),
    pub bounds: Region,
    /// The only values that it takes, ascending, unless it takes every integer.
    pub members: Option<Arc<[i64]>>,
    pub descending: bool,
    /// Whether the move's interval never starts earlier, or never ends later, as the loop goes on.
    pub start_rises: bool,
    pub end_falls: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum StepSet {
    All,
    Listed(Vec<usize>),
}

/// A regular move, from the cells of a row that lie in `region`.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// To at most `reach` rows back, for each value of a loop if there is one.
    Sweep {
        region: Region,
        source: Source,
        over: Option<Loop>,
        reach: u64,
    },
    /// To every earlier cell on a line through other rows. There is one from the cells in `legal`.
    Slide {
        region: Region,
        legal: Region,
        lines: Lines,
    },
    /// Back along the row by each of these steps.
    Steps { region: Region, steps: StepSet },
    /// To one earlier cell of the row.
    Jump { region: Region, column: Form },
}

impl Shape {
    pub fn region(&self) -> &Region {
        let (Shape::Sweep { region, .. }
        | Shape::Slide { region, .. }
        | Shape::Steps { region, .. }
        | Shape::Jump { region, .. }) = self;
        region
    }
}

#[derive(Debug)]
pub(crate) struct Program {
    pub frame: Frame,
    /// The length of the vector of values.
    pub vars: usize,
    /// The cells that `where` keeps.
    pub kept: Region,
    pub shapes: Vec<Shape>,
    /// Where the game is over, in regions that do not overlap; `None` if each cell must be asked.
    pub ends: Option<Vec<(Region, Outcome)>>,
    /// The `move` lines that are run cell by cell: those that might fail, and those that cannot.
    pub doubtful: Vec<usize>,
    pub irregular: Vec<usize>,
    /// How many rows back those can lead.
    pub scalar_reach: u64,
    /// How many cells ahead along the row any move can lead.
    pub lead: u64,
}

impl Program {
    /// How many rows back a move other than a slide can lead.
    pub fn reach(&self) -> u64 {
        let sweeps = self.shapes.iter().map(|shape| {
            if let Shape::Sweep { reach, .. } = shape {
                *reach
            } else {
                0
            }
        });
        sweeps.fold(self.scalar_reach, u64::max)
    }

    pub fn scalar_lines(&self) -> Vec<usize> {
        [&self.doubtful[..], &self.irregular].concat()
    }

    pub fn has_scalar(&self) -> bool {
        self.visits_all() || !self.irregular.is_empty()
    }

    /// Whether even cells that a regular move wins must be looked at.
    pub fn visits_all(&self) -> bool {
        self.ends.is_none() || !self.doubtful.is_empty()
    }
}
