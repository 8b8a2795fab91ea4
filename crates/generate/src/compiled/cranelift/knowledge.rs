//! What is known of each value while code is emitted. It folds constants and spares checks.

use cranelift_codegen::ir::Value;
use pilebase_rules::ir::{Bounds, Datum, Expr};
use pilebase_rules::linear::Linear;

use super::emitter::Emitter;

#[derive(Clone)]
pub(super) struct Knowledge {
    /// Of a number, or of all the numbers in a list at any depth.
    bounds: Bounds,
    form: Form,
}

#[derive(Clone)]
pub(super) enum Form {
    Unknown,
    /// A sum of multiples of other values. Each variable is the number of a [`Value`].
    Linear(Linear),
    /// What is left of 31 bits by a constant of 31 bits that is no power of two.
    Remainder {
        of: Value,
        divisor: i64,
    },
    ConstantList(Datum),
    /// A list of exactly these values.
    WrittenList(Vec<Value>),
}

impl Emitter<'_> {
    /// Notes bounds that hold wherever the value is used, and gives the value back.
    pub fn bounded(&mut self, value: Value, bounds: Bounds) -> Value {
        self.known_as(value, bounds, Form::Unknown)
    }

    pub(super) fn known_as(&mut self, value: Value, bounds: Bounds, form: Form) -> Value {
        self.known.insert(value, Knowledge { bounds, form });
        value
    }

    pub fn bounds(&self, value: Value) -> Bounds {
        let known = self.known.get(&value);
        known.map_or(Bounds::ANY, |known| known.bounds)
    }

    /// The value of a number, if it is always the same.
    pub(super) fn constant(&self, number: Value) -> Option<i64> {
        self.bounds(number).only()
    }

    pub(super) fn form(&self, value: Value) -> &Form {
        let known = self.known.get(&value);
        known.map_or(&Form::Unknown, |known| &known.form)
    }

    /// A number in terms of values that are not known to be linear.
    pub(super) fn as_linear(&self, number: Value) -> Linear {
        match (self.constant(number), self.form(number)) {
            (Some(constant), _) => Linear::constant(constant),
            (None, Form::Linear(linear)) => linear.clone(),
            (None, _) => Linear::var(number.as_u32() as usize),
        }
    }

    /// The wrapping value of `linear`, whose variable `n` is `values[n]`.
    ///
    /// Like terms are gathered, and those that were worked out first are added first. So all that
    /// does not change in a loop is one sum, which Cranelift lifts out of it.
    pub fn linear(&mut self, linear: &Linear, values: &[Value]) -> Value {
        let forms: Vec<Linear> = values.iter().map(|&own| self.as_linear(own)).collect();
        let Ok(gathered) = linear.substitute_all(&forms) else {
            return self.add_up(linear, |var| values[var]);
        };
        let sum = self.add_up(&gathered, |var| Value::from_u32(var as u32));
        match self.known.get(&sum) {
            Some(_) => sum,
            None => self.known_as(sum, Bounds::ANY, Form::Linear(gathered)),
        }
    }

    fn add_up(&mut self, linear: &Linear, value_of: impl Fn(usize) -> Value) -> Value {
        let mut sum = self.int(linear.constant_term() as i64);
        for &(var, coefficient) in linear.terms() {
            sum = self.times_plus(value_of(var), coefficient as i64, sum);
        }
        sum
    }

    /// Bounds on a number wherever working it out succeeds. This emits nothing.
    pub(super) fn estimate(&self, expr: &Expr) -> Bounds {
        match expr {
            Expr::Constant(datum) => Bounds::exactly(datum.number()),
            Expr::Variable(slot) => self.bounds(self.slots[*slot]),
            Expr::Unary(op, a) => self.estimate(a).after_unary(*op),
            Expr::Binary(op, a, b) => self.estimate(a).after_binary(*op, self.estimate(b)),
            Expr::And(a, b) => {
                let (a, b) = (self.estimate(a), self.estimate(b));
                Bounds::truth(a.is_true() && b.is_true(), a.is_false() || b.is_false())
            }
            Expr::Or(a, b) => {
                let (a, b) = (self.estimate(a), self.estimate(b));
                Bounds::truth(a.is_true() || b.is_true(), a.is_false() && b.is_false())
            }
            _ => match self.constant_datum(expr) {
                Some(datum) => Bounds::exactly(datum.number()),
                None => Bounds::ANY,
            },
        }
    }

    /// A constant list, or an item of one at a constant index.
    fn constant_datum(&self, expr: &Expr) -> Option<Datum> {
        match expr {
            Expr::Constant(datum) => Some(datum.clone()),
            Expr::ListVariable(slot) => match self.form(self.slots[*slot]) {
                Form::ConstantList(list) => Some(list.clone()),
                _ => None,
            },
            Expr::Index(list, index) => {
                let at = usize::try_from(self.estimate(index).only()?).ok()?;
                self.constant_datum(list)?.items().get(at).cloned()
            }
            _ => None,
        }
    }
}
