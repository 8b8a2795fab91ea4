//! Loops over lists and clauses as code. Short constant loops are unrolled.

use std::mem;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use pilebase_rules::ir::{Clause, Expr, Op};
use pilebase_rules::limits::MAX_RANGE;

use super::arithmetic::UNSATURATED;
use super::emitter::{Emit, Emitter};
use super::knowledge::Form;

/// The most turns of a loop that is unrolled.
const MAX_UNROLLED: u64 = 64;

/// Emits the code for one item. It may be asked more than once, for copies of a loop's body.
pub(super) type Body<'b, 'a> = dyn FnMut(&mut Emitter<'a>, Value) -> Emit + 'b;

impl<'a> Emitter<'a> {
    /// Runs `body` for each item of a list, in any order unless `is_ordered`.
    pub(super) fn each_ordered_if(
        &mut self,
        is_ordered: bool,
        list: &Expr,
        body: &mut Body<'_, 'a>,
    ) -> Emit {
        let outer = mem::replace(&mut self.keeps_order, is_ordered);
        let emitted = self.each(list, body);
        self.keeps_order = outer;
        emitted
    }

    fn each(&mut self, list: &Expr, body: &mut Body<'_, 'a>) -> Emit {
        self.check_size()?;
        match list {
            Expr::Range {
                low,
                high,
                inclusive,
            } => self.range(low, high, *inclusive, body),
            Expr::List(items) => self.unrolled(items.len(), |this, at| this.item(&items[at], body)),
            Expr::Comprehension(item, clauses) => {
                self.clauses(clauses, &mut |this| this.item(item, body))
            }
            Expr::If(parts) => self.each_of_either(parts, body),
            Expr::Sorted(list) if self.proved && !self.keeps_order => self.each(list, body),
            Expr::Sequence(sequence, base, n) => {
                let (base, n) = (self.value(base)?, self.value(n)?);
                self.sequence(*sequence, base, n, body)
            }
            _ => {
                let list = self.value(list)?;
                self.stored(list, body)
            }
        }
    }

    fn item(&mut self, item: &Expr, body: &mut Body<'_, 'a>) -> Emit {
        let item = self.value(item)?;
        body(self, item)
    }

    fn may_unroll(&self, turns: u64) -> bool {
        turns <= self.copies.min(MAX_UNROLLED)
    }

    /// Emits each turn of a loop, which share the copies that may still be made.
    fn unrolled(&mut self, turns: usize, mut turn: impl FnMut(&mut Self, usize) -> Emit) -> Emit {
        let share = (self.copies / turns.max(1) as u64).max(1);
        let outer = mem::replace(&mut self.copies, share);
        let emitted = (0..turns).try_for_each(|at| turn(self, at));
        self.copies = outer;
        emitted
    }

    fn range(&mut self, low: &Expr, high: &Expr, inclusive: bool, body: &mut Body<'_, 'a>) -> Emit {
        let first = self.value(low)?;
        let mut last = self.value(high)?;
        self.branch_outside(last, UNSATURATED, self.give_up);
        if !inclusive {
            let one = self.int(1);
            last = self.binary(Op::Subtract, last, one);
        }
        let widest = i128::from(self.bounds(last).high) - i128::from(self.bounds(first).low);
        if let (Some(first), Some(_)) = (self.constant(first), self.constant(last))
            && let Ok(turns) = u64::try_from((widest + 1).max(0))
            && self.may_unroll(turns)
        {
            return self.unrolled(turns as usize, |this, at| {
                let item = this.int(first + at as i64);
                body(this, item)
            });
        }
        if !self.proved && widest >= MAX_RANGE.into() {
            let top = self.builder.ins().smax(first, last);
            let width = self.builder.ins().isub(top, first);
            self.branch_on(
                width,
                IntCC::UnsignedGreaterThanOrEqual,
                MAX_RANGE,
                self.give_up,
            );
        }
        self.count(first, last, &mut |this, item, _| body(this, item))
    }

    fn each_of_either(
        &mut self,
        [condition, yes, no]: &[Expr; 3],
        body: &mut Body<'_, 'a>,
    ) -> Emit {
        self.either(condition, |this, holds| {
            this.each(if holds { yes } else { no }, body)?;
            Ok(this.int(0))
        })?;
        Ok(())
    }

    /// The items of a list in memory.
    pub(super) fn stored(&mut self, list: Value, body: &mut Body<'_, 'a>) -> Emit {
        let length = self.length(list);
        if matches!(
            self.form(list),
            Form::ConstantList(_) | Form::WrittenList(_)
        ) && let Some(turns) = self.constant(length)
            && self.may_unroll(turns as u64)
        {
            return self.unrolled(turns as usize, |this, at| {
                let index = this.int(at as i64);
                let item = this.index(list, index);
                body(this, item)
            });
        }
        let (first, last) = (self.int(0), self.plus(length, -1));
        self.count(first, last, &mut |this, index, _| {
            let item = this.item_at(list, index);
            body(this, item)
        })
    }

    /// Runs `body` for each way of satisfying the clauses.
    pub fn clauses(&mut self, clauses: &[Clause], body: &mut dyn FnMut(&mut Self) -> Emit) -> Emit {
        let [clause, rest @ ..] = clauses else {
            return body(self);
        };
        match clause {
            Clause::If(condition) if self.foregone(condition) == Some(false) => Ok(()),
            Clause::If(condition) => {
                let after = self.block();
                self.require(condition, after)?;
                self.clauses(rest, body)?;
                self.enter(after);
                Ok(())
            }
            Clause::Let(slot, value) => {
                self.slots[*slot] = self.value(value)?;
                self.clauses(rest, body)
            }
            Clause::For(slot, list) => self.each(list, &mut |this, item| {
                this.slots[*slot] = item;
                this.with_own_lists(|this| this.clauses(rest, body))
            }),
        }
    }
}
