//! Bounds on an expression, while some of its variables are known only by their bounds.
//!
//! They hold of every evaluation that succeeds, and say nothing of whether one does.

use super::Machine;
use crate::ir::{Datum, Expr, Op, Slot, Unary};

/// The numbers from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The least.
    pub low: i64,
    /// The greatest.
    pub high: i64,
}

/// The variables whose values the machine does not hold. Lists among them have [`Bounds::ANY`].
pub(crate) type Unknowns = Vec<(Slot, Bounds)>;

impl Bounds {
    /// Every number.
    pub const ANY: Bounds = Bounds::new(i64::MIN, i64::MAX);
    const FALSE: Bounds = Bounds::exactly(0);
    const TRUE: Bounds = Bounds::exactly(1);

    /// From `low` to `high`.
    pub const fn new(low: i64, high: i64) -> Bounds {
        Bounds { low, high }
    }

    /// One number alone.
    pub const fn exactly(number: i64) -> Bounds {
        Bounds::new(number, number)
    }

    /// Whether this number is among them.
    pub fn contains(self, number: i64) -> bool {
        self.low <= number && number <= self.high
    }

    /// As a condition.
    pub fn is_false(self) -> bool {
        self == Bounds::FALSE
    }

    /// As a condition.
    pub fn is_true(self) -> bool {
        !self.contains(0)
    }

    /// Of a condition that is known to hold `always`, or `never`, or neither.
    pub fn truth(always: bool, never: bool) -> Bounds {
        Bounds::new(always.into(), (!never).into())
    }

    /// The number, if there is just one.
    pub fn only(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    /// Whether all of these numbers are among the others.
    pub fn is_within(self, other: Bounds) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// Bounds on the results of an operation on one of these numbers.
    pub fn after_unary(self, op: Unary) -> Bounds {
        unary(op, self)
    }

    /// The same with a second operand. A result that may overflow reaches an end of the numbers.
    pub fn after_binary(self, op: Op, other: Bounds) -> Bounds {
        binary(op, self, other)
    }

    /// The least bounds that hold both.
    pub fn hull(self, other: Bounds) -> Bounds {
        Bounds::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Of a function that rises or falls with each argument, whatever the other is.
    fn at_corners(self, other: Bounds, function: impl Fn(i64, i64) -> i64) -> Bounds {
        let at = |a| {
            Bounds::exactly(function(a, other.low)).hull(Bounds::exactly(function(a, other.high)))
        };
        at(self.low).hull(at(self.high))
    }
}

impl Machine {
    /// Bounds on an expression that gives a number.
    pub fn bounds(&mut self, expr: &Expr, unknowns: &Unknowns) -> Bounds {
        match expr {
            Expr::Variable(slot) if let Some(bounds) = look_up(unknowns, *slot) => bounds,
            Expr::Unary(op, a) => unary(*op, self.bounds(a, unknowns)),
            Expr::Binary(op, a, b) => {
                binary(*op, self.bounds(a, unknowns), self.bounds(b, unknowns))
            }
            Expr::And(a, b) => match self.bounds(a, unknowns) {
                a if a.is_false() => Bounds::FALSE,
                a => {
                    let b = self.bounds(b, unknowns);
                    Bounds::truth(a.is_true() && b.is_true(), b.is_false())
                }
            },
            Expr::Or(a, b) => match self.bounds(a, unknowns) {
                a if a.is_true() => Bounds::TRUE,
                a => {
                    let b = self.bounds(b, unknowns);
                    Bounds::truth(b.is_true(), a.is_false() && b.is_false())
                }
            },
            Expr::If(parts) => self.bounds_of_choice(parts, unknowns),
            _ if reads_any(expr, unknowns) => Bounds::ANY,
            _ => self.number(expr).map_or(Bounds::ANY, Bounds::exactly),
        }
    }

    fn bounds_of_choice(&mut self, [test, yes, no]: &[Expr; 3], unknowns: &Unknowns) -> Bounds {
        match self.bounds(test, unknowns) {
            test if test.is_true() => self.bounds(yes, unknowns),
            test if test.is_false() => self.bounds(no, unknowns),
            _ => self.bounds(yes, unknowns).hull(self.bounds(no, unknowns)),
        }
    }

    /// Bounds on the items of a list; `None` if it is sure to have none.
    pub fn bounds_of_items(&mut self, list: &Expr, unknowns: &Unknowns) -> Option<Bounds> {
        /// Longer lists are not searched, since each halving of a range asks again.
        const SHORT: usize = 64;
        match list {
            Expr::Range {
                low,
                high,
                inclusive,
            } => {
                let first = self.bounds(low, unknowns).low;
                let last = self
                    .bounds(high, unknowns)
                    .high
                    .checked_sub((!inclusive).into())?;
                (first <= last).then_some(Bounds::new(first, last))
            }
            Expr::Constant(list) if list.items().len() <= SHORT => {
                let of_item = |item: &Datum| match item {
                    Datum::Number(number) => Bounds::exactly(*number),
                    Datum::List(_) => Bounds::ANY,
                };
                list.items().iter().map(of_item).reduce(Bounds::hull)
            }
            _ => Some(Bounds::ANY),
        }
    }
}

fn look_up(unknowns: &Unknowns, slot: Slot) -> Option<Bounds> {
    let &(_, bounds) = unknowns.iter().find(|&&(other, _)| other == slot)?;
    Some(bounds)
}

fn reads_any(expr: &Expr, unknowns: &Unknowns) -> bool {
    expr.has_term(&mut |term| match term {
        Expr::Variable(slot) | Expr::ListVariable(slot) => look_up(unknowns, *slot).is_some(),
        _ => false,
    })
}

fn unary(op: Unary, a: Bounds) -> Bounds {
    let at = |a: i64| op.apply(a).unwrap_or(0);
    let negated = Bounds::new(a.high.saturating_neg(), a.low.saturating_neg());
    match op {
        _ if let Some(a) = a.only() => op.apply(a).map_or(Bounds::ANY, Bounds::exactly),
        Unary::Negate => negated,
        Unary::Not => Bounds::truth(false, a.is_true()),
        Unary::Abs => Bounds::new(a.low.max(negated.low).max(0), a.high.max(negated.high)),
        Unary::Isqrt => Bounds::new(at(a.low), at(a.high)),
        Unary::BitLength if a.low >= 0 => Bounds::new(at(a.low), at(a.high)),
        Unary::BitLength | Unary::Popcount => Bounds::new(0, i64::BITS.into()),
        Unary::IsPrime => Bounds::truth(false, a.high < 2),
    }
}

fn binary(op: Op, a: Bounds, b: Bounds) -> Bounds {
    // Where the arguments are not negative, only a result that is too large can fail.
    let saturating = |a, b| op.apply(a, b).unwrap_or(i64::MAX);
    let are_natural = a.low >= 0 && b.low >= 0;
    let are_apart = a.high < b.low || b.high < a.low;
    match op {
        _ if let (Some(a), Some(b)) = (a.only(), b.only()) => {
            op.apply(a, b).map_or(Bounds::ANY, Bounds::exactly)
        }
        Op::Add => a.at_corners(b, i64::saturating_add),
        Op::Subtract => a.at_corners(b, i64::saturating_sub),
        Op::Multiply => a.at_corners(b, i64::saturating_mul),
        Op::Min | Op::Max => a.at_corners(b, saturating),
        Op::Divide if b.low > 0 => a.at_corners(b, saturating),
        Op::Remainder if b.low > 0 => remainder(a, b),
        Op::Power if a.low > 0 && b.low >= 0 => a.at_corners(b, saturating),
        Op::ShiftLeft | Op::ShiftRight if are_natural => a.at_corners(b, saturating),
        Op::BitAnd if are_natural => Bounds::new(0, a.high.min(b.high)),
        Op::BitAnd if a.low >= 0 => Bounds::new(0, a.high),
        Op::BitAnd if b.low >= 0 => Bounds::new(0, b.high),
        Op::BitOr if are_natural => Bounds::new(a.low.max(b.low), most_of_merged_bits(a, b)),
        Op::BitXor if are_natural => {
            let least = (a.low - b.high).max(b.low - a.high).max(0);
            Bounds::new(least, most_of_merged_bits(a, b))
        }
        Op::Gcd if are_natural => Bounds::new(0, a.high.max(b.high)),
        Op::Equal => Bounds::truth(false, are_apart),
        Op::NotEqual => Bounds::truth(are_apart, false),
        Op::Less => Bounds::truth(a.high < b.low, a.low >= b.high),
        Op::LessEqual => Bounds::truth(a.high <= b.low, a.low > b.high),
        Op::Greater => binary(Op::Less, b, a),
        Op::GreaterEqual => binary(Op::LessEqual, b, a),
        Op::Divide
        | Op::Remainder
        | Op::Power
        | Op::ShiftLeft
        | Op::ShiftRight
        | Op::BitAnd
        | Op::BitOr
        | Op::BitXor
        | Op::Gcd => Bounds::ANY,
    }
}

/// Of `|` and `^` on numbers that are not negative, which set no bit above the highest of either.
fn most_of_merged_bits(a: Bounds, b: Bounds) -> i64 {
    let all_ones = i64::MAX >> ((a.high | b.high | 1).leading_zeros() - 1);
    all_ones.min(a.high.saturating_add(b.high))
}

/// For a positive divisor. While the quotient stays the same, the remainder is linear.
fn remainder(a: Bounds, b: Bounds) -> Bounds {
    match a.at_corners(b, i64::div_euclid).only() {
        Some(_) => a.at_corners(b, i64::rem_euclid),
        None => Bounds::new(0, b.high - 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_is_within_its_bounds() {
        use {Op::*, Unary::*};
        let starts = [i64::MIN, -9, -2, -1, 0, 1, 2, 7, 61, 1 << 32, i64::MAX - 3];
        let all: Vec<Bounds> = starts
            .iter()
            .flat_map(|&low| [0, 1, 3].map(|more| Bounds::new(low, low + more)))
            .collect();
        let ops = [
            Add,
            Subtract,
            Multiply,
            Divide,
            Remainder,
            Power,
            BitOr,
            BitXor,
            BitAnd,
            ShiftLeft,
            ShiftRight,
            Min,
            Max,
            Gcd,
            Equal,
            NotEqual,
            Less,
            LessEqual,
            Greater,
            GreaterEqual,
        ];
        for (&a, x) in all
            .iter()
            .flat_map(|a| (a.low..=a.high).map(move |x| (a, x)))
        {
            for op in [Negate, Not, Abs, Isqrt, Popcount, BitLength, IsPrime] {
                let is_within = |result| unary(op, a).contains(result);
                assert!(op.apply(x).ok().is_none_or(is_within), "{op:?} {a:?}");
            }
            for (&b, y) in all
                .iter()
                .flat_map(|b| (b.low..=b.high).map(move |y| (b, y)))
            {
                for op in ops {
                    let is_within = |result| binary(op, a, b).contains(result);
                    assert!(
                        op.apply(x, y).ok().is_none_or(is_within),
                        "{op:?} {a:?} {b:?}"
                    );
                }
            }
        }
    }
}
