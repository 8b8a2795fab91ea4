//! Loops over the built-in sequences as code.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I16, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use pilebase_rules::ir::{Bounds, Datum, Op, Primes, Sequence, Unary};

use super::arithmetic::NATURAL;
use super::divisors::{self, DivisorSieve};
use super::emitter::{Emit, Emitter};
use super::loops::Body;
use super::runtime::{self, Function};

impl<'a> Emitter<'a> {
    pub(super) fn sequence(
        &mut self,
        sequence: Sequence,
        base: Value,
        n: Value,
        body: &mut Body<'_, 'a>,
    ) -> Emit {
        if let Some(all) = self
            .constant(base)
            .and_then(|base| all_items(sequence, base))
        {
            let all = self.datum(&all);
            return self.items_up_to(all, n, body);
        }
        match sequence {
            Sequence::Digits if !self.keeps_order => self.digits_from_the_last(n, body),
            Sequence::Squares => self.squares(n, body),
            Sequence::Divisors if self.bounds(n).high <= divisors::LARGEST => {
                self.divisors(n, body)
            }
            _ => {
                let list = self.call(Function::sequence(sequence), base, n);
                self.bounded(list, NATURAL);
                if runtime::is_prefix(sequence) {
                    self.items_up_to(list, n, body)
                } else {
                    self.stored(list, body)
                }
            }
        }
    }

    /// Bounds on positive numbers that do not exceed this one.
    fn positive_up_to(&self, limit: Value) -> Bounds {
        Bounds::new(1, self.bounds(limit).high.max(1))
    }

    /// The items of a positive and ascending list, as far as a limit.
    fn items_up_to(&mut self, list: Value, limit: Value, body: &mut Body<'_, 'a>) -> Emit {
        let length = self.length(list);
        let (first, last) = (self.int(0), self.plus(length, -1));
        self.count(first, last, &mut |this, index, exit| {
            let item = this.item_at(list, index);
            this.branch_comparing(item, IntCC::SignedGreaterThan, limit, exit);
            this.bounded(item, this.positive_up_to(limit));
            body(this, item)
        })
    }

    fn squares(&mut self, limit: Value, body: &mut Body<'_, 'a>) -> Emit {
        let (zero, one) = (self.int(0), self.int(1));
        let limit = self.binary(Op::Max, limit, zero);
        let last = self.unary(Unary::Isqrt, limit);
        self.count(one, last, &mut |this, root, _| {
            let square = this.builder.ins().imul(root, root);
            this.bounded(square, this.positive_up_to(limit));
            body(this, square)
        })
    }

    fn digits_from_the_last(&mut self, n: Value, body: &mut Body<'_, 'a>) -> Emit {
        self.branch_outside(n, NATURAL, self.give_up);
        let head = self.block();
        let rest = self.variable(n);
        self.enter(head);
        let number = self.builder.use_var(rest);
        self.bounded(number, Bounds::new(0, self.bounds(n).high.max(1)));
        let ten = self.int(10);
        let tens = self.binary(Op::Divide, number, ten);
        let digit = self.times_plus(tens, -10, number);
        self.bounded(digit, Bounds::new(0, 9));
        body(self, digit)?;
        self.builder.def_var(rest, tens);
        self.branch_if(tens, head);
        Ok(())
    }

    /// Goes up through the divisors as far as the square root, and down again through them for
    /// their partners.
    fn divisors(&mut self, n: Value, body: &mut Body<'_, 'a>) -> Emit {
        self.branch_outside(n, NATURAL, self.give_up);
        let sieve = Function::Divisors(DivisorSieve::default());
        let column = self.call(sieve, n, n);
        let [first, one] = [0, 1].map(|number| self.int(number));
        let count = self.load_narrow(column, first, I16);
        let mirror = self.plus(count, 1);
        let small_count = self.shifted_right(mirror, 1);
        let divisor = self.builder.declare_var(I64);
        self.count(one, count, &mut |this, place, _| {
            let (large, found) = (this.block(), this.block());
            this.branch_comparing(place, IntCC::SignedGreaterThan, small_count, large);
            let small = this.small_divisor(column, place);
            this.builder.def_var(divisor, small);

            this.jump_then(found, large);
            let partner = this.builder.ins().isub(mirror, place);
            let partner = this.small_divisor(column, partner);
            let large = this.binary(Op::Divide, n, partner);
            this.builder.def_var(divisor, large);

            this.enter(found);
            let item = this.builder.use_var(divisor);
            this.bounded(item, this.positive_up_to(n));
            body(this, item)
        })
    }

    fn small_divisor(&mut self, column: Value, place: Value) -> Value {
        let none = self.int(0);
        let index = self.times_plus(place, divisors::STRIDE as i64, none);
        let divisor = self.load_narrow(column, index, I16);
        self.bounded(divisor, Bounds::new(1, u16::MAX.into()))
    }
}

/// A sequence without its limit, if it has few items in 64 bits.
fn all_items(sequence: Sequence, base: i64) -> Option<Datum> {
    if !matches!(sequence, Sequence::Powers | Sequence::Fibonacci) {
        return None;
    }
    let items = sequence.items(base, i64::MAX, &mut Primes::default());
    Some(Datum::List(items.ok()?.map(Datum::Number).collect()))
}
