//! Loops over sequences and clauses as code.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use pilebase_rules::ir::{Clause, Datum, Expr, Sequence, Unary};
use pilebase_rules::limits::MAX_RANGE;

use super::emitter::{Emit, Emitter};
use super::runtime::{self, Function};

/// Emits the code for one item. It may be asked more than once, for copies of a loop's body.
pub(super) type Body<'b, 'a> = dyn FnMut(&mut Emitter<'a>, Value) -> Emit + 'b;

impl<'a> Emitter<'a> {
    pub fn each(&mut self, list: &Expr, body: &mut Body<'_, 'a>) -> Emit {
        self.check_size()?;
        match list {
            Expr::Range {
                low,
                high,
                inclusive,
            } => {
                let (first, mut last) = (self.value(low)?, self.value(high)?);
                if !inclusive {
                    self.branch_on(last, IntCC::Equal, i64::MIN, self.give_up);
                    last = self.plus(last, -1);
                }
                if !self.proved {
                    let top = self.builder.ins().smax(first, last);
                    let length = self.builder.ins().isub(top, first);
                    self.branch_on(
                        length,
                        IntCC::UnsignedGreaterThanOrEqual,
                        MAX_RANGE,
                        self.give_up,
                    );
                }
                self.count(first, last, &mut |this, item, _| body(this, item))
            }
            Expr::List(items) => items
                .iter()
                .try_for_each(|item| self.value(item).and_then(|item| body(self, item))),
            Expr::Comprehension(item, clauses) => self.clauses(clauses, &mut |this| {
                this.value(item).and_then(|item| body(this, item))
            }),
            Expr::If(parts) => self
                .either(&parts[0], |this, holds| {
                    this.each(&parts[if holds { 1 } else { 2 }], body)
                        .map(|()| this.int(0))
                })
                .map(drop),
            // Where nothing can fail, no result depends on the order of a loop.
            Expr::Sorted(list) if self.proved => self.each(list, body),
            Expr::Sequence(Sequence::Digits, _, n) if self.proved => self
                .value(n)
                .and_then(|n| self.digits_from_the_last(n, body)),
            Expr::Sequence(Sequence::Squares, _, n) => {
                let (n, zero, one) = (self.value(n)?, self.int(0), self.int(1));
                let n = self.builder.ins().smax(n, zero);
                let last = self.call(Function::Unary(Unary::Isqrt), n, n);
                self.count(one, last, &mut |this, root, _| {
                    let square = this.builder.ins().imul(root, root);
                    body(this, square)
                })
            }
            // These have few items in 64 bits, so all of them are laid out beforehand.
            Expr::Sequence(sequence @ (Sequence::Powers | Sequence::Fibonacci), base, n)
                if let Expr::Constant(Datum::Number(base)) = **base
                    && let Ok(items) = sequence.items(base, i64::MAX, &mut Default::default()) =>
            {
                let (all, n) = (
                    self.value(&Expr::Constant(Datum::List(
                        items.map(Datum::Number).collect(),
                    )))?,
                    self.value(n)?,
                );
                self.stored(all, Some(n), body)
            }
            Expr::Sequence(sequence, base, n) if runtime::is_prefix(*sequence) => {
                let (base, n) = (self.value(base)?, self.value(n)?);
                let list = self.call(Function::Sequence(*sequence, Default::default()), base, n);
                self.stored(list, Some(n), body)
            }
            _ => self
                .value(list)
                .and_then(|list| self.stored(list, None, body)),
        }
    }

    /// The items of a list in memory, as far as any that is above `limit`.
    fn stored(&mut self, list: Value, limit: Option<Value>, body: &mut Body<'_, 'a>) -> Emit {
        let (one, length) = (self.int(1), self.load(list, 0));
        self.count(one, length, &mut |this, index, exit| {
            let address = this.times_plus(index, 8, list);
            let item = this.load(address, 0);
            if let Some(limit) = limit {
                let is_past = this
                    .builder
                    .ins()
                    .icmp(IntCC::SignedGreaterThan, item, limit);
                this.branch_if(is_past, exit);
            }
            body(this, item)
        })
    }

    fn digits_from_the_last(&mut self, n: Value, body: &mut Body<'_, 'a>) -> Emit {
        let (head, rest) = (self.block(), self.variable(n));
        self.enter(head);
        let (number, ten) = (self.builder.use_var(rest), self.int(10));
        let tens = self.builder.ins().udiv(number, ten);
        let digit = self.times_plus(tens, -10, number);
        body(self, digit)?;
        self.builder.def_var(rest, tens);
        self.branch_if(tens, head);
        Ok(())
    }

    /// Runs `body` for each way of satisfying the clauses.
    pub fn clauses(&mut self, clauses: &[Clause], body: &mut dyn FnMut(&mut Self) -> Emit) -> Emit {
        let [clause, rest @ ..] = clauses else {
            return body(self);
        };
        match clause {
            Clause::If(condition) => {
                let after = self.block();
                self.require(condition, after)?;
                self.clauses(rest, body).map(|()| self.enter(after))
            }
            Clause::Let(slot, value) => {
                self.slots[*slot] = self.value(value)?;
                self.clauses(rest, body)
            }
            Clause::For(slot, list) => self.each(list, &mut |this, item| {
                this.slots[*slot] = item;
                this.clauses(rest, body)
            }),
        }
    }
}
