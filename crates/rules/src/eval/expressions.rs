//! The value of an expression, as a number or as a list in memory.

use super::{EvalFault, Flow, Machine, primes};
use crate::ir::{Datum, Expr, Op, Unary};

/// Above this, `is_prime` and `gcd` take far longer than a loop step.
const LARGE: i64 = u32::MAX as i64;
const STEPS_OF_LARGE_GCD: u64 = 16;

impl Machine {
    /// The value of an expression that gives a number. The commonest two take no call.
    #[inline(always)]
    pub fn number(&mut self, expr: &Expr) -> Flow<i64> {
        match expr {
            Expr::Constant(datum) => Ok(datum.number()),
            Expr::Variable(slot) => Ok(self.numbers[*slot]),
            _ => self.compute(expr),
        }
    }

    #[inline(always)]
    pub fn holds(&mut self, condition: &Expr) -> Flow<bool> {
        Ok(self.number(condition)? != 0)
    }

    fn compute(&mut self, expr: &Expr) -> Flow<i64> {
        match expr {
            Expr::Binary(op, a, b) => {
                let a = self.number(a)?;
                let b = self.number(b)?;
                self.binary(*op, a, b)
            }
            Expr::Unary(op, a) => {
                let a = self.number(a)?;
                self.unary(*op, a)
            }
            Expr::And(a, b) => Ok((self.holds(a)? && self.holds(b)?).into()),
            Expr::Or(a, b) => Ok((self.holds(a)? || self.holds(b)?).into()),
            Expr::Fold(fold, list) => self.fold(*fold, list),
            _ => Ok(self.datum(expr)?.number()),
        }
    }

    #[inline(always)]
    fn unary(&mut self, op: Unary, a: i64) -> Flow<i64> {
        if op == Unary::IsPrime && a > LARGE {
            return self.test_large_prime(a);
        }
        op.apply(a)
            .or_else(|why| self.fail(EvalFault::Unary { op, a, why }))
    }

    #[inline(always)]
    pub(super) fn binary(&mut self, op: Op, a: i64, b: i64) -> Flow<i64> {
        if op == Op::Gcd && a.unsigned_abs().min(b.unsigned_abs()) > LARGE as u64 {
            self.spend_on_call(STEPS_OF_LARGE_GCD)?;
        }
        op.apply(a, b)
            .or_else(|why| self.fail(EvalFault::Binary { op, a, b, why }))
    }

    #[inline(never)]
    fn test_large_prime(&mut self, n: i64) -> Flow<i64> {
        let is_prime = primes::is_prime(n);
        self.spend_on_call(primes::steps_of_test(n, is_prime))?;
        Ok(is_prime.into())
    }

    #[inline(never)]
    fn spend_on_call(&mut self, steps: u64) -> Flow {
        self.spend(if self.weighs_work { steps } else { 0 })
    }

    /// The value of any expression.
    #[inline(never)]
    pub fn datum(&mut self, expr: &Expr) -> Flow<Datum> {
        match expr {
            Expr::Constant(datum) => Ok(datum.clone()),
            Expr::ListVariable(slot) => Ok(self.lists[*slot].clone()),
            Expr::If(parts) => {
                let branch = self.choose(parts)?;
                self.datum(branch)
            }
            Expr::Index(list, index) => self.index(list, index),
            Expr::Sorted(list) => {
                let mut items = self.collect(list)?;
                items.sort_unstable_by_key(Datum::number);
                Ok(Datum::List(items.into()))
            }
            Expr::Piles
            | Expr::Range { .. }
            | Expr::List(_)
            | Expr::Sequence(..)
            | Expr::Comprehension(..) => Ok(Datum::List(self.collect(expr)?.into())),
            Expr::Variable(_)
            | Expr::Unary(..)
            | Expr::Binary(..)
            | Expr::And(..)
            | Expr::Or(..)
            | Expr::Fold(..) => self.number(expr).map(Datum::Number),
        }
    }

    /// As `datum`, with a short cut for what is most often bound or listed.
    #[inline(always)]
    pub(super) fn item(&mut self, expr: &Expr) -> Flow<Datum> {
        match expr {
            Expr::Variable(_) | Expr::Binary(..) => self.number(expr).map(Datum::Number),
            _ => self.datum(expr),
        }
    }

    /// The branch that an `if` takes.
    pub(super) fn choose<'e>(&mut self, [condition, yes, no]: &'e [Expr; 3]) -> Flow<&'e Expr> {
        Ok(if self.holds(condition)? { yes } else { no })
    }

    fn index(&mut self, list: &Expr, index: &Expr) -> Flow<Datum> {
        // The piles are read in place, where any other list is built.
        if let Expr::Piles = list {
            let at = self.place_among(self.piles.len(), index)?;
            return Ok(Datum::Number(self.piles[at]));
        }
        if let Some(item) = self.item_of_array(list, index)? {
            return self.item(item);
        }
        let list = self.datum(list)?;
        let at = self.place_among(list.items().len(), index)?;
        Ok(list.items()[at].clone())
    }

    /// An item of an array or of one of its rows, which need not be built; `None` for other lists.
    fn item_of_array<'e>(&mut self, list: &'e Expr, index: &Expr) -> Flow<Option<&'e Expr>> {
        let array = match list {
            Expr::Index(outer, row) => self.item_of_array(outer, row)?,
            _ => list.is_array().then_some(list),
        };
        let Some(Expr::List(items)) = array else {
            return Ok(None);
        };
        Ok(Some(&items[self.place_among(items.len(), index)?]))
    }

    /// The value of an index into a list of this length.
    #[inline]
    fn place_among(&mut self, length: usize, index: &Expr) -> Flow<usize> {
        let index = self.number(index)?;
        match usize::try_from(index) {
            Ok(at) if at < length => Ok(at),
            _ => self.fail(EvalFault::Index { index, length }),
        }
    }

    fn collect(&mut self, list: &Expr) -> Flow<Vec<Datum>> {
        let mut items = Vec::new();
        self.each(list, &mut |machine, item| {
            items.push(item);
            machine.check_length(items.len())
        })?;
        Ok(items)
    }

    /// Appends a list of numbers to `out`.
    #[inline(always)]
    pub fn append(&mut self, list: &Expr, out: &mut Vec<i64>) -> Flow {
        if let Expr::List(items) = list {
            for item in items {
                out.push(self.number(item)?);
            }
            return Ok(());
        }
        self.each(list, &mut |machine, item| {
            out.push(item.number());
            machine.check_length(out.len())
        })
    }

    /// Appends one position, which must have this many coordinates.
    #[inline(always)]
    pub fn append_coordinates(&mut self, list: &Expr, axes: usize, out: &mut Vec<i64>) -> Flow {
        let before = out.len();
        self.append(list, out)?;
        let found = out.len() - before;
        if found != axes {
            return self.fail(EvalFault::CoordinateCount { found, axes });
        }
        Ok(())
    }
}
