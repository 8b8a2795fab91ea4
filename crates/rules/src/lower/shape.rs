//! The positions of the table: `state`, `where` and `piles` lines.

use pilebase::Axis;
use pilebase::position::MAX_CELLS;
use pilebase::position::{BagBounds, BagRanks, MAX_COUNTS, NumberingFault};
use pilebase::position::{
    Constraint, Coordinates, CoordinatesFault, Grid, MAX_AXES, MAX_CONSTRAINTS,
};

use super::scope::{Context, Scope};
use crate::Error;
use crate::error::{Span, suggest};
use crate::ir::Expr;
use crate::ir::{Op, Unary};
use crate::syntax::ast::{Name, Node};

const LINEAR: &str = "`where` compares sums of axes times constants, as in `where a + 2 * b <= size`; \
                      put other conditions on the moves or in an end line";

impl Scope {
    /// The least and greatest coordinate of a `state` line.
    pub(super) fn bounds(&mut self, range: &Node) -> Result<(i64, i64), Error> {
        self.context = Context::Constant;
        let (
            Expr::Range {
                low,
                high,
                inclusive,
            },
            _,
        ) = self.expression(range)?
        else {
            return Err(Error::at(range.span, "an axis runs over a range")
                .with_help("write it like `0..=size`"));
        };
        let (low, high) = (
            self.evaluate(&low, range.span)?.number(),
            self.evaluate(&high, range.span)?.number(),
        );
        high.checked_sub((!inclusive).into())
            .filter(|&last| low <= last)
            .map(|last| (low, last))
            .ok_or_else(|| {
                let message = format!(
                    "the axis {low}..{}{high} is empty",
                    if inclusive { "=" } else { "" }
                );
                Error::at(range.span, message).with_help("raise the parameter that bounds it")
            })
    }

    pub(super) fn constraints(
        &mut self,
        node: &Node,
        axes: usize,
    ) -> Result<Vec<Constraint>, Error> {
        self.context = Context::Axes;
        let (mut pending, mut found) = (vec![self.number(node)?], Vec::new());
        while let Some(expr) = pending.pop() {
            let sides: Vec<(&Expr, &Expr, i64)> = match &expr {
                Expr::And(a, b) => {
                    pending.extend([(**b).clone(), (**a).clone()]);
                    continue;
                }
                Expr::Constant(datum) if datum.number() != 0 => continue,
                Expr::Constant(_) => {
                    return Err(Error::at(node.span, "this leaves no position in the table")
                        .with_help("check the parameters"));
                }
                Expr::Binary(Op::Less, a, b) | Expr::Binary(Op::Greater, b, a) => vec![(a, b, 1)],
                Expr::Binary(Op::LessEqual, a, b) | Expr::Binary(Op::GreaterEqual, b, a) => {
                    vec![(a, b, 0)]
                }
                Expr::Binary(Op::Equal, a, b) => vec![(a, b, 0), (b, a, 0)],
                _ => {
                    return Err(
                        Error::at(node.span, "this is not a comparison of linear terms")
                            .with_help(LINEAR),
                    );
                }
            };
            for (smaller, larger, gap) in sides {
                // The coefficients of `smaller - larger + gap`, then its constant.
                let mut sum = vec![0; axes + 1];
                sum[axes] = gap;
                let bound = accumulate(smaller, 1, &mut sum)
                    .and_then(|()| accumulate(larger, -1, &mut sum))
                    .and_then(|()| sum.pop()?.checked_neg())
                    .ok_or_else(|| {
                        Error::at(node.span, "this is not linear in the axes, or overflows")
                            .with_help(LINEAR)
                    })?;
                found.push(Constraint {
                    coefficients: sum,
                    bound,
                });
            }
        }
        Ok(found)
    }

    pub(super) fn bags(&mut self, limits: &[(Name, Node)], span: Span) -> Result<BagRanks, Error> {
        const WORDS: [&str; 3] = ["total", "count", "size"];
        const HELP: &str = "write `piles total 40`, or `piles count 4, size 30`";
        let mut given = [None; 3];
        for (word, value) in limits {
            let Some(at) = WORDS
                .iter()
                .position(|&other| other == word.text)
                .filter(|&at| given[at].is_none())
            else {
                let message = format!("`{}` is not a bound on piles, or is given twice", word.text);
                let unused = (0..3).filter(|&at| given[at].is_none()).map(|at| WORDS[at]);
                return Err(Error::at(word.span, message).with_help(suggest(
                    &word.text,
                    unused,
                    HELP.into(),
                )));
            };
            let bound = u64::try_from(self.constant_number(value)?);
            given[at] =
                Some(bound.map_err(|_| {
                    Error::at(value.span, "this bound is negative").with_help(HELP)
                })?);
        }
        if !matches!(given, [Some(_), _, _] | [_, Some(_), Some(_)]) {
            return Err(Error::at(span, "these bounds allow endlessly many bags").with_help(HELP));
        }
        let [total, count, size] = given.map(|bound| bound.unwrap_or(u64::MAX));
        BagRanks::new(BagBounds { total, count, size }).map_err(|fault| {
            let message = match fault {
                NumberingFault::TooManyCells(u64::MAX) => format!("these bounds allow more than {} bags", u64::MAX),
                NumberingFault::TooManyCells(bags) => {
                    format!("these bounds allow {bags} bags, and a table holds at most {MAX_CELLS}")
                }
                NumberingFault::TooManyCounts => {
                    format!("numbering the bags within these bounds takes more than {MAX_COUNTS} counters")
                }
            };
            Error::at(span, message).with_help("lower the bounds; for a few large piles, use `state` axes")
        })
    }
}

/// Adds `factor` times a linear expression to `sum`, whose last entry is the constant.
fn accumulate(expr: &Expr, factor: i64, sum: &mut [i64]) -> Option<()> {
    let (at, amount) = match expr {
        Expr::Constant(datum) => (sum.len() - 1, factor.checked_mul(datum.number())?),
        Expr::Variable(slot) => (*slot, factor),
        Expr::Unary(Unary::Negate, a) => return accumulate(a, factor.checked_neg()?, sum),
        Expr::Binary(op @ (Op::Add | Op::Subtract), a, b) => {
            accumulate(a, factor, sum)?;
            return accumulate(
                b,
                if *op == Op::Add {
                    factor
                } else {
                    factor.checked_neg()?
                },
                sum,
            );
        }
        Expr::Binary(Op::Multiply, a, b) => {
            let ((Expr::Constant(scale), other) | (other, Expr::Constant(scale))) = (&**a, &**b)
            else {
                return None;
            };
            return accumulate(other, factor.checked_mul(scale.number())?, sum);
        }
        _ => return None,
    };
    sum[at] = sum[at].checked_add(amount)?;
    Some(())
}

/// `state` and `last_where` are the lines to blame.
pub(super) fn grid(
    axes: Vec<Axis>,
    constraints: Vec<Constraint>,
    state: Span,
    last_where: Span,
) -> Result<Grid, Error> {
    let cells: f64 = axes.iter().map(|axis| axis.size() as f64).product();
    let coordinates = Coordinates::new(axes, constraints).map_err(|fault| match fault {
        CoordinatesFault::ConstraintOverflows => Error::at(
            last_where,
            "a `where` term overflows 64 bits inside the axes",
        )
        .with_help("use smaller coefficients"),
        CoordinatesFault::Malformed => Error::at(
            last_where,
            format!(
                "a table has at most {MAX_AXES} axes and {MAX_CONSTRAINTS} `where` comparisons"
            ),
        )
        .with_help("drop those that the others imply"),
    })?;
    Grid::new(coordinates).map_err(|_| {
        Error::at(
            state,
            format!("the axes span {cells:.3e} positions, and a table holds at most {MAX_CELLS}"),
        )
        .with_help("lower the parameters that bound them")
    })
}
