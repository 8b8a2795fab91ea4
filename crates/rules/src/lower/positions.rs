//! The positions of the table: `state`, `where` and `piles` lines.

use pilebase::position::{
    BagBounds, BagRanks, Constraint, Coordinates, CoordinatesFault, Grid, MAX_CELLS,
    MAX_COEFFICIENTS, MAX_CONSTRAINTS, MAX_COUNTS, MAX_NAMES, NumberingFault,
};

use super::scope::{Context, Scope};
use crate::Error;
use crate::error::{Span, suggest};
use crate::ir::{Expr, Fold, Op, Unary};
use crate::linear::Linear;
use crate::syntax::ast::{Identifier, Node};

const WHERE_HELP: &str = "`where` compares sums of axes times constants, as in \
    `where a + 2 * b <= size`; put other conditions on the moves or in an end line";

/// The bounds that a `piles` line can give.
const BAG_WORDS: [&str; 3] = ["total", "count", "size"];
const BAG_HELP: &str = "write `piles total 40`, or `piles count 4, size 30`";

impl Scope {
    /// The least and greatest coordinate of a `state` line.
    pub(super) fn bounds(&mut self, range: &Node) -> Result<(i64, i64), Error> {
        let (low, high, inclusive) = self.ends_of_axis(range)?;
        let high = self.evaluate(&high, range.span)?.number();
        if inclusive && low <= high {
            return Ok((low, high));
        }
        if !inclusive && low < high {
            return Ok((low, high - 1));
        }
        let dots = if inclusive { "..=" } else { ".." };
        let message = format!("the axis {low}{dots}{high} is empty");
        Err(Error::at(range.span, message).with_help("raise the parameter that bounds it"))
    }

    /// The low end of a `state` line, its high end, and whether that is a coordinate.
    pub(super) fn ends_of_axis(&mut self, range: &Node) -> Result<(i64, Expr, bool), Error> {
        self.context = Context::Constant;
        let (expr, _) = self.expression(range)?;
        let Expr::Range {
            low,
            high,
            inclusive,
        } = expr
        else {
            return Err(Error::at(range.span, "an axis runs over a range")
                .with_help("write it like `0..=size`"));
        };
        self.refuse_sizes(&low, range.span)?;
        Ok((self.evaluate(&low, range.span)?.number(), *high, inclusive))
    }

    /// Refuses an expression that must have a value, and reads a parameter that has none.
    pub(super) fn refuse_sizes(&self, expr: &Expr, span: Span) -> Result<(), Error> {
        if self.reads_size(expr) {
            return Err(Error::at(span, "this cannot change with a size"));
        }
        Ok(())
    }

    /// The terms of a `where` line, in a game with this many axes.
    pub(super) fn constraints(
        &mut self,
        node: &Node,
        axes: usize,
    ) -> Result<Vec<Constraint>, Error> {
        self.context = Context::Axes;
        let condition = self.number(node)?;
        let mut found = Vec::new();
        add_terms(&condition, axes, &mut found).map_err(|fault| fault.at(node.span))?;
        Ok(found)
    }

    /// The numbering of the bags that a `piles` line allows.
    pub(super) fn bags(
        &mut self,
        limits: &[(Identifier, Node)],
        span: Span,
    ) -> Result<BagRanks, Error> {
        let [total, count, size] = self.bag_limits(limits, Scope::bag_limit)?;
        let is_finite = total.is_some() || (count.is_some() && size.is_some());
        if !is_finite {
            let error = Error::at(span, "these bounds allow endlessly many bags");
            return Err(error.with_help(BAG_HELP));
        }
        let bounds = BagBounds {
            total: total.unwrap_or(u64::MAX),
            count: count.unwrap_or(u64::MAX),
            size: size.unwrap_or(u64::MAX),
        };
        BagRanks::new(bounds).map_err(|fault| too_many_bags(fault, span))
    }

    /// What `read` makes of the bound that is given for each of [`BAG_WORDS`].
    pub(super) fn bag_limits<T>(
        &mut self,
        limits: &[(Identifier, Node)],
        read: impl Fn(&mut Scope, &Node) -> Result<T, Error>,
    ) -> Result<[Option<T>; 3], Error> {
        let mut given = [const { None }; 3];
        for (word, value) in limits {
            let unused = || (0..BAG_WORDS.len()).filter(|&at| given[at].is_none());
            let Some(at) = unused().find(|&at| BAG_WORDS[at] == word.text) else {
                let message = format!("`{}` is not a bound on piles, or is given twice", word.text);
                let others = unused().map(|at| BAG_WORDS[at]);
                let help = suggest(&word.text, others, BAG_HELP.into());
                return Err(Error::at(word.span, message).with_help(help));
            };
            given[at] = Some(read(self, value)?);
        }
        Ok(given)
    }

    fn bag_limit(&mut self, value: &Node) -> Result<u64, Error> {
        u64::try_from(self.constant_number(value)?)
            .map_err(|_| Error::at(value.span, "this bound is negative").with_help(BAG_HELP))
    }
}

fn too_many_bags(fault: NumberingFault, span: Span) -> Error {
    let message = match fault {
        NumberingFault::TooManyCells(u64::MAX) => {
            format!("these bounds allow more than {} bags", u64::MAX)
        }
        NumberingFault::TooManyCells(bags) => {
            format!("these bounds allow {bags} bags, and a table holds at most {MAX_CELLS}")
        }
        NumberingFault::TooManyCounts => {
            format!("numbering the bags within these bounds takes more than {MAX_COUNTS} counters")
        }
    };
    Error::at(span, message)
        .with_help("lower the bounds; for a few large piles, use `state` axes")
        .for_size()
}

/// Why a `where` line is refused.
enum WhereFault {
    NeverHolds,
    NoComparison,
    NotLinear,
}

impl WhereFault {
    fn at(self, span: Span) -> Error {
        let (message, help) = match self {
            WhereFault::NeverHolds => (
                "this leaves no position in the table",
                "check the parameters",
            ),
            WhereFault::NoComparison => ("this is not a comparison of linear terms", WHERE_HELP),
            WhereFault::NotLinear => ("this is not linear in the axes, or overflows", WHERE_HELP),
        };
        Error::at(span, message).with_help(help)
    }
}

/// Adds the terms that together say `condition`, from left to right.
fn add_terms(condition: &Expr, axes: usize, found: &mut Vec<Constraint>) -> Result<(), WhereFault> {
    let term = |smaller: &Expr, gap: i64, larger: &Expr| {
        at_most(smaller, gap, larger, axes).ok_or(WhereFault::NotLinear)
    };
    match condition {
        Expr::And(a, b) => {
            add_terms(a, axes, found)?;
            add_terms(b, axes, found)?;
        }
        Expr::Constant(datum) if datum.number() == 0 => return Err(WhereFault::NeverHolds),
        Expr::Constant(_) => {}
        Expr::Binary(Op::Less, a, b) | Expr::Binary(Op::Greater, b, a) => {
            found.push(term(a, 1, b)?);
        }
        Expr::Binary(Op::LessEqual, a, b) | Expr::Binary(Op::GreaterEqual, b, a) => {
            found.push(term(a, 0, b)?);
        }
        Expr::Binary(Op::Equal, a, b) => found.extend([term(a, 0, b)?, term(b, 0, a)?]),
        _ => return Err(WhereFault::NoComparison),
    }
    Ok(())
}

/// The term that says `smaller + gap <= larger`.
fn at_most(smaller: &Expr, gap: i64, larger: &Expr, axes: usize) -> Option<Constraint> {
    let excess = add_multiple(Linear::constant(gap), 1, smaller)?;
    let excess = add_multiple(excess, -1, larger)?;
    (-&excess).to_constraint(axes).ok()
}

/// `sum + factor * expr`, if `expr` is linear and, as everywhere in the rules, every step fits in
/// 64 bits.
fn add_multiple(sum: Linear, factor: i64, expr: &Expr) -> Option<Linear> {
    match expr {
        Expr::Constant(datum) => {
            let amount = factor.checked_mul(datum.number())?;
            let sum = sum + amount.into();
            i64::try_from(sum.constant_term()).is_ok().then_some(sum)
        }
        &Expr::Variable(axis) => {
            let sum = sum.combine(1, &Linear::var(axis), factor.into()).ok()?;
            i64::try_from(sum.coefficient(axis)).is_ok().then_some(sum)
        }
        Expr::Unary(Unary::Negate, a) => add_multiple(sum, factor.checked_neg()?, a),
        Expr::Binary(Op::Add, a, b) => {
            let sum = add_multiple(sum, factor, a)?;
            add_multiple(sum, factor, b)
        }
        Expr::Binary(Op::Subtract, a, b) => {
            let sum = add_multiple(sum, factor, a)?;
            add_multiple(sum, factor.checked_neg()?, b)
        }
        Expr::Fold(Fold::With(Op::Add), list) if let Expr::List(items) = &**list => {
            let add = |sum, item| add_multiple(sum, factor, item);
            items.iter().try_fold(sum, add)
        }
        Expr::Binary(Op::Multiply, a, b) => match (&**a, &**b) {
            (Expr::Constant(scale), other) | (other, Expr::Constant(scale)) => {
                add_multiple(sum, factor.checked_mul(scale.number())?, other)
            }
            _ => None,
        },
        _ => None,
    }
}

/// The numbering of a game's coordinates. `state` is the line to blame.
pub(super) fn grid(coordinates: Coordinates, is_board: bool, state: Span) -> Result<Grid, Error> {
    let cells: f64 = coordinates
        .axes()
        .iter()
        .map(|axis| axis.size() as f64)
        .product();
    let help = if is_board {
        "add a `start` line, so that it holds only what play can reach, or use a smaller board"
    } else {
        "lower the parameters that bound them"
    };
    Grid::new(coordinates).map_err(|_| {
        let message =
            format!("the axes span {cells:.3e} positions, and a table holds at most {MAX_CELLS}");
        Error::at(state, message).with_help(help).for_size()
    })
}

pub(super) fn bad_coordinates(fault: CoordinatesFault, span: Span) -> Error {
    match fault {
        CoordinatesFault::ConstraintOverflows => {
            Error::at(span, "a `where` term overflows 64 bits inside the axes")
                .with_help("use smaller coefficients")
                .for_size()
        }
        CoordinatesFault::Malformed => {
            let message = format!(
                "a table has at most {MAX_CONSTRAINTS} `where` comparisons, {MAX_COEFFICIENTS} for all its \
                 axes together, and {MAX_NAMES} bytes of names"
            );
            Error::at(span, message)
                .with_help("drop the comparisons that others imply, or shorten the names")
        }
    }
}
