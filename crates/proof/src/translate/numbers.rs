//! Arithmetic.

use pilebase_rules::ir::{Expr, Op, Unary};
use pilebase_rules::linear::Linear;

use super::{Case, Cases, Item, Reach, Translated, Translator};
use crate::logic::Formula;

pub(super) type Number = Translated<Cases<Linear>>;

impl Translator {
    /// An expression that gives a number.
    pub fn number(&mut self, expr: &Expr) -> Number {
        if let Some(&(_, var)) = self.opaque.iter().find(|(own, _)| own == expr) {
            return Ok(Case::only(Linear::var(var)));
        }
        if let Some(cases) = self.digit_function(expr)? {
            return Ok(cases);
        }
        let cases = match expr {
            Expr::Unary(Unary::Not, _) | Expr::And(..) | Expr::Or(..) => self.truth(expr)?,
            Expr::Binary(op, ..) if op.is_comparison() => self.truth(expr)?,
            Expr::Unary(op, a) => {
                let a = self.number(a)?;
                self.then(a, |own, a| own.unary(*op, a))?
            }
            Expr::Binary(op, a, b) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                self.on_pairs(a, b, |own, a, b| own.binary(*op, a, b))?
            }
            Expr::Fold(fold, list) => self.fold(*fold, list)?,
            _ => Case::map(self.item(expr)?, Item::into_number),
        };
        Ok(self.merged(cases))
    }

    pub(super) fn on_pairs<T>(
        &mut self,
        firsts: Cases<Linear>,
        seconds: Cases<Linear>,
        mut join: impl FnMut(&mut Translator, &Linear, Linear) -> Translated<Cases<T>>,
    ) -> Translated<Cases<T>> {
        self.then(firsts, |own, a| {
            own.then(seconds.clone(), |own, b| join(own, &a, b))
        })
    }

    fn truth(&mut self, condition: &Expr) -> Number {
        Ok(one_if(self.condition(condition)?))
    }

    fn unary(&mut self, op: Unary, a: Linear) -> Number {
        match op {
            Unary::Negate => self.result(-&a),
            Unary::Abs => Ok(Case::either(
                Formula::not_negative(a.clone()),
                a.clone(),
                -&a,
            )),
            _ => {
                let what = format!("`{}` of a large number", op.spelling());
                let values = self.values_of(&a).ok_or_else(|| self.no_automaton(&what))?;
                self.then(values, |own, a| {
                    own.constant(i64::try_from(a).ok().and_then(|a| op.apply(a).ok()))
                })
            }
        }
    }

    pub(super) fn binary(&mut self, op: Op, a: &Linear, b: Linear) -> Number {
        let as_i64 = |form: &Linear| i64::try_from(form.as_constant()?).ok();
        if let (Some(a), Some(b)) = (as_i64(a), as_i64(&b))
            && let Ok(result) = op.apply(a, b)
        {
            return self.constant(Some(result));
        }
        match op {
            Op::Add => self.result(a + &b),
            Op::Subtract => self.result(a - &b),
            Op::Min => Ok(Case::either(Formula::at_most(a, &b), a.clone(), b)),
            Op::Max => Ok(Case::either(Formula::at_most(&b, a), a.clone(), b)),
            Op::BitAnd | Op::BitOr | Op::BitXor => self.bitwise(op, a, b),
            Op::Multiply => self.product(a, &b),
            _ => {
                let values = self.values_of(&b).ok_or_else(|| self.not_linear(op))?;
                self.then(values, |own, b| own.with_constant(op, a, b))
            }
        }
    }

    /// Splits on the factor that has fewer values.
    fn product(&mut self, a: &Linear, b: &Linear) -> Number {
        let splits = [(self.values_of(a), b), (self.values_of(b), a)];
        let splits = splits
            .into_iter()
            .filter_map(|(values, other)| Some((values?, other)));
        let (values, other) = (splits.min_by_key(|(values, _)| values.len()))
            .ok_or_else(|| self.no_automaton("a product of two large variables"))?;
        self.then(values, |own, factor| own.result(other.times(factor)?))
    }

    fn with_constant(&mut self, op: Op, a: &Linear, b: i128) -> Number {
        match (op, b) {
            (Op::Divide | Op::Remainder, 0) => self.failure("divides by zero"),
            (Op::ShiftLeft | Op::ShiftRight, ..0) => self.failure("shifts by a negative number"),
            (Op::Divide, 1) | (Op::Power, 1) => Ok(Case::only(a.clone())),
            (Op::Divide, 1..) => self.quotient(a, b),
            (Op::Divide, _) => self.quotient(&-a, -b),
            (Op::Remainder, 1..) => Ok(Case::map(self.divide(a, b)?, |(_, rest)| rest)),
            (Op::Remainder, _) => Ok(Case::map(self.divide(&-a, -b)?, |(_, rest)| -&rest)),
            (Op::ShiftLeft, 0..56) => self.result(a.times(1 << b)?),
            (Op::ShiftRight, 0..56) => self.quotient(a, 1 << b),
            _ => {
                let values = self.values_of(a).ok_or_else(|| self.not_linear(op))?;
                let apply = |a: i128| op.apply(a.try_into().ok()?, b.try_into().ok()?).ok();
                self.then(values, |own, a| own.constant(apply(a)))
            }
        }
    }

    fn quotient(&mut self, dividend: &Linear, divisor: i128) -> Number {
        self.suggest_base(divisor);
        Ok(Case::map(self.divide(dividend, divisor)?, |(whole, _)| {
            whole
        }))
    }

    /// The quotient and the remainder by a positive divisor.
    fn divide(&mut self, dividend: &Linear, divisor: i128) -> Translated<Cases<(Linear, Linear)>> {
        let signs = Case::either(Formula::not_negative(dividend.clone()), false, true);
        self.then(signs, |own, is_negative| {
            let size = if is_negative {
                dividend.complement()
            } else {
                dividend.clone()
            };
            let mut reach = own.reach_of(&size);
            reach.most /= divisor;
            let vars = vec![own.new_var(reach), own.new_var(Reach::up_to(divisor - 1))];
            let (whole, rest) = (Linear::var(vars[0]), Linear::var(vars[1]));
            let whole = if is_negative {
                whole.complement()
            } else {
                whole
            };
            let adds_up = Formula::equal(dividend, &whole.combine(divisor, &rest, 1)?.tame()?);
            let guard = adds_up.and(&Formula::less(&rest, &Linear::constant(divisor)));
            Ok(vec![Case {
                vars,
                guard,
                value: (whole, rest),
            }])
        })
    }

    /// The result of an operation that may overflow.
    fn result(&mut self, form: Linear) -> Number {
        let span = self.span(&form);
        let fits = i64::try_from(span.least).is_ok() && i64::try_from(span.most).is_ok();
        match form.tame() {
            Ok(form) if fits || !self.minds_overflow => Ok(Case::only(form)),
            _ => Err(self.refusal("numbers that may overflow 64 bits in a large table")),
        }
    }

    /// What the interpreter has worked out, or failed to.
    fn constant(&mut self, result: Option<i64>) -> Number {
        match result {
            Some(number) => Ok(Case::only(Linear::constant(number))),
            None => self.failure("overflows or has no value"),
        }
    }

    pub(super) fn failure<T>(&mut self, what: &'static str) -> Translated<Cases<T>> {
        self.fail_if(Formula::TRUE, what);
        Ok(Vec::new())
    }

    fn not_linear(&self, op: Op) -> crate::Obstacle {
        self.no_automaton(&format!("`{}` with a large variable", op.spelling()))
    }
}

/// 1 where a formula holds, and 0 elsewhere.
pub(super) fn one_if(formula: Formula) -> Cases<Linear> {
    Case::either(formula, Linear::constant(1), Linear::constant(0))
}
