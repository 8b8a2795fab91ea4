//! Loops over sequences and clauses as code.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use pilebase_rules::ir::{Clause, Datum, Expr, Primes, Sequence, Unary};
use pilebase_rules::limits::MAX_RANGE;

use super::emitter::{Emit, Emitter, WORD};
use super::runtime::{self, Function};

/// Emits the code for one item. It may be asked more than once, for copies of a loop's body.
pub(super) type Body<'b, 'a> = dyn FnMut(&mut Emitter<'a>, Value) -> Emit + 'b;

impl<'a> Emitter<'a> {
    /// Runs `body` for each item of a list.
    pub(super) fn each(&mut self, list: &Expr, body: &mut Body<'_, 'a>) -> Emit {
        self.check_size()?;
        match list {
            Expr::Range {
                low,
                high,
                inclusive,
            } => self.range(low, high, *inclusive, body),
            Expr::List(items) => items.iter().try_for_each(|item| self.item(item, body)),
            Expr::Comprehension(item, clauses) => {
                self.clauses(clauses, &mut |this| this.item(item, body))
            }
            Expr::If(parts) => self.each_of_either(parts, body),
            // Where nothing can fail, no result depends on the order of a loop.
            Expr::Sorted(list) if self.proved => self.each(list, body),
            Expr::Sequence(sequence, base, n) => self.sequence(*sequence, base, n, body),
            _ => {
                let list = self.value(list)?;
                self.stored(list, None, body)
            }
        }
    }

    fn item(&mut self, item: &Expr, body: &mut Body<'_, 'a>) -> Emit {
        let item = self.value(item)?;
        body(self, item)
    }

    fn range(&mut self, low: &Expr, high: &Expr, inclusive: bool, body: &mut Body<'_, 'a>) -> Emit {
        let first = self.value(low)?;
        let mut last = self.value(high)?;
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

    fn sequence(
        &mut self,
        sequence: Sequence,
        base: &Expr,
        n: &Expr,
        body: &mut Body<'_, 'a>,
    ) -> Emit {
        if let Some(all) = all_items(sequence, base) {
            let all = self.value(&all)?;
            let limit = self.value(n)?;
            return self.stored(all, Some(limit), body);
        }
        let base = self.value(base)?;
        let n = self.value(n)?;
        match sequence {
            Sequence::Digits if self.proved => self.digits_from_the_last(n, body),
            Sequence::Squares => self.squares(n, body),
            _ => {
                let list = self.call(Function::sequence(sequence), base, n);
                let limit = runtime::is_prefix(sequence).then_some(n);
                self.stored(list, limit, body)
            }
        }
    }

    fn squares(&mut self, limit: Value, body: &mut Body<'_, 'a>) -> Emit {
        let (zero, one) = (self.int(0), self.int(1));
        let limit = self.builder.ins().smax(limit, zero);
        let last = self.call(Function::Unary(Unary::Isqrt), limit, limit);
        self.count(one, last, &mut |this, root, _| {
            let square = this.builder.ins().imul(root, root);
            body(this, square)
        })
    }

    /// The items of a list in memory, as far as any that is above `limit`.
    fn stored(&mut self, list: Value, limit: Option<Value>, body: &mut Body<'_, 'a>) -> Emit {
        let one = self.int(1);
        let length = self.load(list, 0);
        self.count(one, length, &mut |this, index, exit| {
            let address = this.times_plus(index, WORD, list);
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
        let head = self.block();
        let rest = self.variable(n);
        self.enter(head);
        let number = self.builder.use_var(rest);
        let ten = self.int(10);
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
                this.clauses(rest, body)
            }),
        }
    }
}

/// A sequence without its limit, as a constant, if it has few items in 64 bits.
fn all_items(sequence: Sequence, base: &Expr) -> Option<Expr> {
    let (Sequence::Powers | Sequence::Fibonacci, &Expr::Constant(Datum::Number(base))) =
        (sequence, base)
    else {
        return None;
    };
    let items = sequence
        .items(base, i64::MAX, &mut Primes::default())
        .ok()?;
    Some(Expr::Constant(Datum::List(
        items.map(Datum::Number).collect(),
    )))
}
