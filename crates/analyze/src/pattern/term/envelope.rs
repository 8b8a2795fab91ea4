//! What is certain of a term along a stretch of a row: bounds on its values, and how they repeat.
//!
//! Every function here gives `None` if the term may fail on the stretch, or if it cannot tell.

use num_integer::Integer;
use pilebase_rules::ir::{Datum, Expr, Op, Unary};

use super::lists::Membership;

/// The longest period that is tracked, which keeps products of two far from overflow.
const LONGEST_PERIOD: i64 = 1 << 16;
/// Of a list, at most this many items are searched for their bounds, since each halving asks again.
const MOST_SEARCHED: usize = 64;

/// Positions that differ only in their last coordinate.
pub(super) struct RowPart<'a> {
    /// All but the last coordinate.
    pub outer: &'a [i64],
    /// The least and the greatest of the last.
    pub low: i64,
    pub high: i64,
}

/// The values are in `low..=high`.
#[derive(Clone, Copy)]
pub(super) struct Envelope {
    low: i64,
    high: i64,
    pub repeat: Option<Repeat>,
}

/// Each value is that of `period` cells before, plus `step`.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub period: i64,
    pub step: i64,
}

impl RowPart<'_> {
    pub fn envelope(&self, expr: &Expr) -> Option<Envelope> {
        match expr {
            Expr::Constant(number) => Some(Envelope::exactly(number.number())),
            Expr::Variable(axis) if *axis == self.outer.len() => {
                Some(Envelope::new(self.low, self.high, Some(Repeat::COUNTING)))
            }
            Expr::Variable(axis) => self.outer.get(*axis).copied().map(Envelope::exactly),
            Expr::Unary(op, a) => unary(*op, self.envelope(a)?),
            Expr::Binary(op, a, b) => binary(*op, self.envelope(a)?, self.envelope(b)?),
            // In a term, the operands of `and` and `or` give 1 or 0.
            Expr::And(a, b) => self.choice(a, b, &const { Expr::Constant(Datum::Number(0)) }),
            Expr::Or(a, b) => self.choice(a, &const { Expr::Constant(Datum::Number(1)) }, b),
            Expr::If(parts) => {
                let [test, yes, no] = &**parts;
                self.choice(test, yes, no)
            }
            Expr::Index(list, index) => match &**list {
                Expr::Constant(list) => item(list.items(), self.envelope(index)?),
                _ => None,
            },
            _ => self.membership(&Membership::of(expr)?),
        }
    }

    fn choice(&self, test: &Expr, yes: &Expr, no: &Expr) -> Option<Envelope> {
        let test = self.envelope(test)?;
        if let Some(settled) = test.constant() {
            return self.envelope(if settled == 0 { no } else { yes });
        }
        let (yes, no) = (self.envelope(yes)?, self.envelope(no)?);
        let (low, high) = (yes.low.min(no.low), yes.high.max(no.high));
        Some(Envelope::new(low, high, Repeat::shared(&[test, yes, no])))
    }

    fn membership(&self, membership: &Membership) -> Option<Envelope> {
        let number = self.envelope(membership.number)?;
        let may_hold = membership.has_member_within(number.low, number.high);
        let always = may_hold && number.constant().is_some();
        Some(Envelope::truth(always, !may_hold, &[number]))
    }
}

impl Envelope {
    fn new(low: i64, high: i64, repeat: Option<Repeat>) -> Envelope {
        let repeat = if low == high {
            Some(Repeat::CONSTANT)
        } else {
            repeat.filter(|repeat| repeat.period <= LONGEST_PERIOD)
        };
        Envelope { low, high, repeat }
    }

    fn exactly(n: i64) -> Envelope {
        Envelope::new(n, n, None)
    }

    /// Of a condition on `operands` that may be known to hold always, or never.
    fn truth(always: bool, never: bool, operands: &[Envelope]) -> Envelope {
        Envelope::new(always.into(), (!never).into(), Repeat::shared(operands))
    }

    /// The value, if there is only one.
    pub fn constant(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    fn negated(self) -> Option<Envelope> {
        self.times(-1)
    }

    fn times(self, factor: i64) -> Option<Envelope> {
        let a = self.low.checked_mul(factor)?;
        let b = self.high.checked_mul(factor)?;
        let repeat = self.repeat.and_then(|repeat| repeat.times(factor));
        Some(Envelope::new(a.min(b), a.max(b), repeat))
    }

    fn plus(self, other: Envelope) -> Option<Envelope> {
        let low = self.low.checked_add(other.low)?;
        let high = self.high.checked_add(other.high)?;
        let repeat = self.repeat.zip(other.repeat).and_then(|(a, b)| a.plus(b));
        Some(Envelope::new(low, high, repeat))
    }

    /// The quotient by a positive number.
    fn over(self, divisor: i64) -> Envelope {
        let (low, high) = (self.low.div_euclid(divisor), self.high.div_euclid(divisor));
        let repeat = self.repeat.and_then(|repeat| repeat.over(divisor));
        Envelope::new(low, high, repeat)
    }

    /// The remainder by a positive number.
    fn modulo(self, divisor: i64) -> Envelope {
        let wraps = self.low.div_euclid(divisor) != self.high.div_euclid(divisor);
        if !wraps {
            let (low, high) = (self.low.rem_euclid(divisor), self.high.rem_euclid(divisor));
            return Envelope::new(low, high, self.repeat);
        }
        let of_quotient = self.repeat.and_then(|repeat| repeat.over(divisor));
        let repeat = of_quotient.map(|repeat| Repeat { step: 0, ..repeat });
        Envelope::new(0, divisor - 1, repeat)
    }
}

impl Repeat {
    const CONSTANT: Repeat = Repeat { period: 1, step: 0 };
    const COUNTING: Repeat = Repeat { period: 1, step: 1 };

    /// Any function of operands that repeat with nothing added does so too.
    fn shared(operands: &[Envelope]) -> Option<Repeat> {
        let mut period = 1;
        for operand in operands {
            let repeat = operand.repeat.filter(|repeat| repeat.step == 0)?;
            period = common_period(period, repeat.period);
        }
        Some(Repeat { period, step: 0 })
    }

    fn times(self, factor: i64) -> Option<Repeat> {
        let step = self.step.checked_mul(factor)?;
        Some(Repeat { step, ..self })
    }

    fn plus(self, other: Repeat) -> Option<Repeat> {
        let period = common_period(self.period, other.period);
        let gain = |repeat: Repeat| repeat.step.checked_mul(period / repeat.period);
        let step = gain(self)?.checked_add(gain(other)?)?;
        Some(Repeat { period, step })
    }

    /// Of the quotient by a positive number: as many periods as add a multiple of it.
    fn over(self, divisor: i64) -> Option<Repeat> {
        let common = self.step.gcd(&divisor);
        Some(Repeat {
            period: self.period.checked_mul(divisor / common)?,
            step: self.step / common,
        })
    }
}

fn common_period(a: i64, b: i64) -> i64 {
    // Most periods are 1, and need no division.
    if a == 1 || b == 1 { a * b } else { a.lcm(&b) }
}

fn item(list: &[Datum], index: Envelope) -> Option<Envelope> {
    let first = usize::try_from(index.low).ok()?;
    let last = usize::try_from(index.high).ok()?;
    let items = list.get(first..=last)?;
    let repeat = Repeat::shared(&[index]);
    if items.len() > MOST_SEARCHED {
        return Some(Envelope::new(i64::MIN, i64::MAX, repeat));
    }
    let numbers = || items.iter().map(Datum::number);
    Some(Envelope::new(numbers().min()?, numbers().max()?, repeat))
}

fn unary(op: Unary, a: Envelope) -> Option<Envelope> {
    if let Some(n) = a.constant() {
        return op.apply(n).ok().map(Envelope::exactly);
    }
    let within = |low, high| Some(Envelope::new(low, high, Repeat::shared(&[a])));
    match op {
        Unary::Negate => a.negated(),
        Unary::Not => binary(Op::Equal, a, Envelope::exactly(0)),
        Unary::Abs if a.low >= 0 => Some(a),
        Unary::Abs if a.high <= 0 => a.negated(),
        Unary::Abs => within(0, a.high.max(a.low.checked_neg()?)),
        Unary::Isqrt => within(op.apply(a.low).ok()?, op.apply(a.high).ok()?),
        Unary::Popcount | Unary::BitLength | Unary::IsPrime => None,
    }
}

fn binary(op: Op, a: Envelope, b: Envelope) -> Option<Envelope> {
    if let (Some(a), Some(b)) = (a.constant(), b.constant()) {
        return op.apply(a, b).ok().map(Envelope::exactly);
    }
    let within = |low, high| Some(Envelope::new(low, high, Repeat::shared(&[a, b])));
    let truth = |always, never| Some(Envelope::truth(always, never, &[a, b]));
    let divisor = || b.constant().filter(|&divisor| divisor > 0);
    let are_apart = a.high < b.low || b.high < a.low;
    match op {
        Op::Add => a.plus(b),
        Op::Subtract => a.plus(b.negated()?),
        Op::Multiply => product(a, b),
        Op::Divide => Some(a.over(divisor()?)),
        Op::Remainder => Some(a.modulo(divisor()?)),
        Op::Min if a.high <= b.low => Some(a),
        Op::Min if b.high <= a.low => Some(b),
        Op::Min => within(a.low.min(b.low), a.high.min(b.high)),
        Op::Max if a.high <= b.low => Some(b),
        Op::Max if b.high <= a.low => Some(a),
        Op::Max => within(a.low.max(b.low), a.high.max(b.high)),
        Op::BitXor => xor(a, b),
        Op::Equal => truth(false, are_apart),
        Op::NotEqual => truth(are_apart, false),
        Op::Less => truth(a.high < b.low, a.low >= b.high),
        Op::LessEqual => truth(a.high <= b.low, a.low > b.high),
        Op::Greater => binary(Op::Less, b, a),
        Op::GreaterEqual => binary(Op::LessEqual, b, a),
        Op::Power | Op::BitOr | Op::BitAnd | Op::ShiftLeft | Op::ShiftRight | Op::Gcd => None,
    }
}

fn product(a: Envelope, b: Envelope) -> Option<Envelope> {
    if let Some(factor) = a.constant() {
        return b.times(factor);
    }
    if let Some(factor) = b.constant() {
        return a.times(factor);
    }
    let (first, second) = (a.times(b.low)?, a.times(b.high)?);
    let (low, high) = (first.low.min(second.low), first.high.max(second.high));
    Some(Envelope::new(low, high, Repeat::shared(&[a, b])))
}

/// Above the highest bit that varies in either operand, the result does not vary: 9..=10 is `10xx`
/// in binary, so its XOR with 4 is `11xx`, or 12..=15.
fn xor(a: Envelope, b: Envelope) -> Option<Envelope> {
    if a.low < 0 || b.low < 0 {
        return None;
    }
    let differing = (a.low ^ a.high) | (b.low ^ b.high);
    let varying = i64::MAX >> (differing.leading_zeros() - 1);
    let fixed = (a.low ^ b.low) & !varying;
    let repeat = Repeat::shared(&[a, b]);
    Some(Envelope::new(fixed, fixed | varying, repeat))
}
