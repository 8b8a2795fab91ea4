//! The interpreter, which defines what every expression means.
//!
//! Sequences are walked, not built, unless a list is indexed, sorted or named.

mod arithmetic;
mod fault;
mod primes;
mod sequences;

use std::sync::Arc;

use crate::ir::{Clause, Datum, Expr, Fold, Op, Slot};
use crate::limits::{MAX_LIST, MAX_RANGE};
pub use fault::Undefined;
pub use primes::Primes;
pub use sequences::Items;

/// Why evaluation ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// An error, which `Machine::fault` describes.
    Fault,
    /// The visitor has seen enough.
    Enough,
}

pub(crate) type Flow<T = ()> = Result<T, Stop>;

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub numbers: Vec<i64>,
    pub lists: Vec<Datum>,
    pub piles: Vec<i64>,
    /// Room for the piles that a play leaves alone.
    pub spare: Vec<i64>,
    primes: Primes,
    /// Loop steps left.
    pub fuel: u64,
    pub fault: String,
    /// Of a range that is longer than twice this, only so many items at each end are walked.
    pub window: i64,
    pub abridged: bool,
    /// Whether a target below an axis is visited like a move.
    pub keeps_below: bool,
}

impl Machine {
    pub fn new(slots: usize) -> Machine {
        let mut machine = Machine {
            numbers: Vec::new(),
            lists: Vec::new(),
            piles: Vec::new(),
            spare: Vec::new(),
            primes: Primes::default(),
            fuel: u64::MAX,
            fault: String::new(),
            window: i64::MAX,
            abridged: false,
            keeps_below: false,
        };
        machine.grow(slots);
        machine
    }

    pub fn grow(&mut self, slots: usize) {
        self.numbers.resize(slots, 0);
        self.lists.resize(slots, Datum::Number(0));
    }

    #[cold]
    pub fn fail<T>(&mut self, fault: impl FnOnce() -> String) -> Flow<T> {
        self.fault = fault();
        Err(Stop::Fault)
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Flow {
        let (left, empty) = self.fuel.overflowing_sub(steps);
        self.fuel = if empty { 0 } else { left };
        if empty {
            self.fail(|| "this takes too long to work out".into())
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn number(&mut self, expr: &Expr) -> Flow<i64> {
        match expr {
            Expr::Constant(datum) => Ok(datum.number()),
            Expr::Variable(slot) => Ok(self.numbers[*slot]),
            _ => self.compute(expr),
        }
    }

    fn compute(&mut self, expr: &Expr) -> Flow<i64> {
        Ok(match expr {
            Expr::Binary(op, a, b) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                self.apply(*op, a, b)?
            }
            Expr::Unary(op, a) => {
                let a = self.number(a)?;
                op.apply(a)
                    .or_else(|why| self.fail(|| format!("{}: {why}", op.show(a))))?
            }
            Expr::And(a, b) => (self.number(a)? != 0 && self.number(b)? != 0).into(),
            Expr::Or(a, b) => (self.number(a)? != 0 || self.number(b)? != 0).into(),
            Expr::Fold(fold, list) => self.fold(*fold, list)?,
            _ => self.datum(expr)?.number(),
        })
    }

    #[inline(always)]
    fn apply(&mut self, op: Op, a: i64, b: i64) -> Flow<i64> {
        op.apply(a, b)
            .or_else(|why| self.fail(|| format!("{}: {why}", op.show(a, b))))
    }

    #[inline(never)]
    pub fn datum(&mut self, expr: &Expr) -> Flow<Datum> {
        match expr {
            Expr::Constant(datum) => Ok(datum.clone()),
            Expr::ListVariable(slot) => Ok(self.lists[*slot].clone()),
            Expr::If(parts) => self.choose(parts).and_then(|branch| self.datum(branch)),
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
            | Expr::Comprehension(..) => Ok(Datum::List(Arc::from(self.collect(expr)?))),
            _ => self.number(expr).map(Datum::Number),
        }
    }

    #[inline(always)]
    fn item(&mut self, expr: &Expr) -> Flow<Datum> {
        match expr {
            Expr::Variable(_) | Expr::Binary(..) => self.number(expr).map(Datum::Number),
            _ => self.datum(expr),
        }
    }

    fn choose<'e>(&mut self, [condition, yes, no]: &'e [Expr; 3]) -> Flow<&'e Expr> {
        Ok(if self.number(condition)? != 0 {
            yes
        } else {
            no
        })
    }

    fn index(&mut self, list: &Expr, index: &Expr) -> Flow<Datum> {
        let list = if *list == Expr::Piles {
            None
        } else {
            Some(self.datum(list)?)
        };
        let index = self.number(index)?;
        let length = list
            .as_ref()
            .map_or(self.piles.len(), |list| list.items().len());
        match usize::try_from(index) {
            Ok(at) if at < length => Ok(list.map_or_else(
                || Datum::Number(self.piles[at]),
                |list| list.items()[at].clone(),
            )),
            _ => self.fail(|| {
                format!("index {index} is outside a list of {length} item(s), which counts from 0")
            }),
        }
    }

    fn collect(&mut self, list: &Expr) -> Flow<Vec<Datum>> {
        let mut items = Vec::new();
        self.each(list, &mut |machine, item| {
            items.push(item);
            machine.bound_list(items.len())
        })?;
        Ok(items)
    }

    pub fn bound_list(&mut self, length: usize) -> Flow {
        if length > MAX_LIST {
            self.fail(|| format!("a list may hold at most {MAX_LIST} items"))
        } else {
            Ok(())
        }
    }

    /// Appends a list of numbers to `out`.
    #[inline]
    pub fn extend(&mut self, list: &Expr, out: &mut Vec<i64>) -> Flow {
        if let Expr::List(items) = list {
            return items
                .iter()
                .try_for_each(|item| self.number(item).map(|number| out.push(number)));
        }
        self.each(list, &mut |machine, item| {
            out.push(item.number());
            machine.bound_list(out.len())
        })
    }

    /// The first and last item of a range; `None` if it is empty.
    pub fn range(&mut self, low: &Expr, high: &Expr, inclusive: bool) -> Flow<Option<(i64, i64)>> {
        let (low, high) = (self.number(low)?, self.number(high)?);
        Ok(high
            .checked_sub((!inclusive).into())
            .filter(|&last| low <= last)
            .map(|last| (low, last)))
    }

    pub fn each(
        &mut self,
        list: &Expr,
        visit: &mut dyn FnMut(&mut Machine, Datum) -> Flow,
    ) -> Flow {
        self.walk(list, visit)
    }

    #[inline(always)]
    fn walk(&mut self, list: &Expr, mut visit: impl FnMut(&mut Machine, Datum) -> Flow) -> Flow {
        let mut step =
            |machine: &mut Machine, item| machine.spend(1).and_then(|()| visit(machine, item));
        match list {
            Expr::Range {
                low,
                high,
                inclusive,
            } => match self.range(low, high, *inclusive)? {
                Some((first, last))
                    if self.window < i64::MAX && last.abs_diff(first) / 2 >= self.window as u64 =>
                {
                    self.abridged = true;
                    let ends = (first..first + self.window).chain(last - self.window + 1..=last);
                    ends.map(Datum::Number)
                        .try_for_each(|item| step(self, item))
                }
                Some((first, last)) if last.abs_diff(first) >= MAX_RANGE as u64 => self
                    .fail(|| format!("the range {first}..={last} has more than {MAX_RANGE} items")),
                Some((first, last)) => {
                    (first..=last).try_for_each(|item| step(self, Datum::Number(item)))
                }
                None => Ok(()),
            },
            Expr::Piles => {
                (0..self.piles.len()).try_for_each(|at| step(self, Datum::Number(self.piles[at])))
            }
            Expr::List(items) => items
                .iter()
                .try_for_each(|item| self.item(item).and_then(|item| step(self, item))),
            Expr::Sequence(sequence, base, n) => {
                let (base, n) = (self.number(base)?, self.number(n)?);
                self.spend(sequence.start_up(n, &self.primes))?;
                match sequence.items(base, n, &mut self.primes) {
                    Ok(mut items) => items.try_for_each(|item| step(self, Datum::Number(item))),
                    Err(why) => self.fail(|| format!("{}: {why}", sequence.show(base, n))),
                }
            }
            Expr::Comprehension(item, clauses) => self.clauses(clauses, &mut |machine| {
                machine.item(item).and_then(|item| step(machine, item))
            }),
            Expr::If(parts) => self
                .choose(parts)
                .and_then(|branch| self.each(branch, &mut step)),
            _ => self
                .datum(list)?
                .items()
                .iter()
                .try_for_each(|item| step(self, item.clone())),
        }
    }

    /// Runs `body` for each way of satisfying the clauses.
    #[inline]
    pub fn clauses(
        &mut self,
        mut clauses: &[Clause],
        body: &mut dyn FnMut(&mut Machine) -> Flow,
    ) -> Flow {
        while let [clause, rest @ ..] = clauses {
            match clause {
                Clause::If(condition) if self.number(condition)? == 0 => return Ok(()),
                Clause::If(_) => {}
                Clause::Let(slot, value) => {
                    self.item(value).map(|value| self.bind(*slot, value))?
                }
                Clause::For(slot, list) => return self.repeat(*slot, list, rest, body),
            }
            clauses = rest;
        }
        body(self)
    }

    fn repeat(
        &mut self,
        slot: Slot,
        list: &Expr,
        rest: &[Clause],
        body: &mut dyn FnMut(&mut Machine) -> Flow,
    ) -> Flow {
        self.walk(list, |machine, item| {
            machine.bind(slot, item);
            machine.clauses(rest, body)
        })
    }

    #[inline(always)]
    fn bind(&mut self, slot: Slot, value: Datum) {
        match value {
            Datum::Number(number) => self.numbers[slot] = number,
            list => self.lists[slot] = list,
        }
    }

    #[inline(never)]
    fn fold(&mut self, fold: Fold, list: &Expr) -> Flow<i64> {
        match (fold, list) {
            (Fold::Count, Expr::Piles) => Ok(self.piles.len() as i64),
            (Fold::Count, Expr::Constant(_) | Expr::ListVariable(_) | Expr::Index(..)) => {
                Ok(self.datum(list)?.items().len() as i64)
            }
            (Fold::Count, _) => {
                let mut count = 0;
                self.walk(list, |_, _| {
                    count += 1;
                    Ok(())
                })?;
                Ok(count)
            }
            (Fold::Any | Fold::All, _) => {
                let wanted = fold == Fold::Any;
                match self.walk(list, |_, item| {
                    if (item.number() != 0) == wanted {
                        Err(Stop::Enough)
                    } else {
                        Ok(())
                    }
                }) {
                    Ok(()) => Ok((!wanted).into()),
                    Err(Stop::Enough) => Ok(wanted.into()),
                    Err(fault) => Err(fault),
                }
            }
            (Fold::With(op), _) => {
                let mut total = (!matches!(op, Op::Min | Op::Max)).then_some(0);
                self.walk(list, |machine, item| {
                    total = Some(total.map_or(Ok(item.number()), |total| {
                        machine.apply(op, total, item.number())
                    })?);
                    Ok(())
                })?;
                let name = if op == Op::Min { "min" } else { "max" };
                total.map_or_else(
                    || self.fail(|| format!("`{name}` of nothing: the sequence is empty")),
                    Ok,
                )
            }
        }
    }
}
