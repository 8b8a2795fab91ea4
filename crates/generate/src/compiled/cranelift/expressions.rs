//! Expressions as code. A value is a number, or the address of a list.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use pilebase_rules::ir::{Datum, Expr, Fold, Op, Unary};

use super::Unsupported;
use super::emitter::{Emit, Emitter, WORD};
use super::runtime::{self, Function};

fn condition_code(op: Op) -> Option<IntCC> {
    Some(match op {
        Op::Equal => IntCC::Equal,
        Op::NotEqual => IntCC::NotEqual,
        Op::Less => IntCC::SignedLessThan,
        Op::LessEqual => IntCC::SignedLessThanOrEqual,
        Op::Greater => IntCC::SignedGreaterThan,
        Op::GreaterEqual => IntCC::SignedGreaterThanOrEqual,
        _ => return None,
    })
}

impl Emitter<'_> {
    pub fn value(&mut self, expr: &Expr) -> Emit<Value> {
        self.check_size()?;
        Ok(match expr {
            Expr::Constant(datum) => {
                let word = self.data.constant(datum);
                self.int(word)
            }
            Expr::Variable(slot) | Expr::ListVariable(slot) => self.slots[*slot],
            Expr::Unary(op, a) => {
                let a = self.value(a)?;
                self.unary(*op, a)
            }
            Expr::Binary(op, a, b) => {
                let is_positive = matches!(**b, Expr::Constant(Datum::Number(1..)));
                let (a, b) = (self.value(a)?, self.value(b)?);
                self.binary(*op, a, b, is_positive)
            }
            Expr::And(..) | Expr::Or(..) => {
                self.either(expr, |this, holds| Ok(this.int(holds.into())))?
            }
            Expr::If(parts) => self.either(&parts[0], |this, holds| {
                this.value(&parts[if holds { 1 } else { 2 }])
            })?,
            Expr::Fold(fold, list) => self.fold(*fold, list)?,
            Expr::Index(list, index) => self.index(list, index)?,
            Expr::Sequence(sequence, base, n) if !runtime::is_prefix(*sequence) => {
                let (base, n) = (self.value(base)?, self.value(n)?);
                self.call(Function::sequence(*sequence), base, n)
            }
            Expr::Piles
            | Expr::Range { .. }
            | Expr::List(_)
            | Expr::Sequence(..)
            | Expr::Sorted(_)
            | Expr::Comprehension(..) => return Err(Unsupported::ListInMemory),
        })
    }

    fn index(&mut self, list: &Expr, index: &Expr) -> Emit<Value> {
        let list = self.value(list)?;
        let index = self.value(index)?;
        let length = self.load(list, 0);
        let is_outside = self
            .builder
            .ins()
            .icmp(IntCC::UnsignedGreaterThanOrEqual, index, length);
        self.branch_if(is_outside, self.give_up);
        let item = self.times_plus(index, WORD, list);
        Ok(self.load(item, 1))
    }

    /// The value of `branch`, which is emitted once for each truth of the condition.
    pub fn either(
        &mut self,
        condition: &Expr,
        mut branch: impl FnMut(&mut Self, bool) -> Emit<Value>,
    ) -> Emit<Value> {
        let otherwise = self.block();
        let join = self.block();
        let result = self.builder.declare_var(I64);
        self.require(condition, otherwise)?;
        for (holds, next) in [(true, otherwise), (false, join)] {
            let value = branch(self, holds)?;
            self.builder.def_var(result, value);
            self.jump_then(join, next);
        }
        Ok(self.builder.use_var(result))
    }

    /// Goes on if the condition holds, and to `otherwise` if not.
    pub fn require(&mut self, condition: &Expr, otherwise: Block) -> Emit {
        match condition {
            Expr::And(a, b) => {
                self.require(a, otherwise)?;
                self.require(b, otherwise)?;
            }
            Expr::Or(a, b) => {
                let (second, holds) = (self.block(), self.block());
                self.require(a, second)?;
                self.jump_then(holds, second);
                self.require(b, otherwise)?;
                self.enter(holds);
            }
            _ => {
                let value = self.value(condition)?;
                self.branch_unless(value, otherwise);
            }
        }
        Ok(())
    }

    fn unary(&mut self, op: Unary, a: Value) -> Value {
        match op {
            Unary::Not => {
                let is_zero = self.compare(a, IntCC::Equal, 0);
                self.builder.ins().uextend(I64, is_zero)
            }
            Unary::Negate | Unary::Abs => {
                self.branch_on(a, IntCC::Equal, i64::MIN, self.give_up);
                if op == Unary::Abs {
                    self.builder.ins().iabs(a)
                } else {
                    self.builder.ins().ineg(a)
                }
            }
            Unary::Popcount => {
                self.branch_on(a, IntCC::SignedLessThan, 0, self.give_up);
                self.builder.ins().popcnt(a)
            }
            Unary::BitLength => {
                // The least number is its own absolute value, which has the right length.
                let magnitude = self.builder.ins().iabs(a);
                let zeros = self.builder.ins().clz(magnitude);
                let bits = self.builder.ins().iconst(I64, 64);
                self.builder.ins().isub(bits, zeros)
            }
            Unary::Isqrt | Unary::IsPrime => self.call(Function::Unary(op), a, a),
        }
    }

    fn binary(&mut self, op: Op, a: Value, b: Value, b_is_positive: bool) -> Value {
        if let Some(code) = condition_code(op) {
            let holds = self.builder.ins().icmp(code, a, b);
            return self.builder.ins().uextend(I64, holds);
        }
        let instruction = self.builder.ins();
        let (result, overflows) = match op {
            Op::Add if self.proved => return instruction.iadd(a, b),
            Op::Subtract if self.proved => return instruction.isub(a, b),
            Op::Multiply if self.proved => return instruction.imul(a, b),
            Op::Add => instruction.sadd_overflow(a, b),
            Op::Subtract => instruction.ssub_overflow(a, b),
            Op::Multiply => instruction.smul_overflow(a, b),
            Op::BitOr => return instruction.bor(a, b),
            Op::BitXor => return instruction.bxor(a, b),
            Op::BitAnd => return instruction.band(a, b),
            Op::Min => return instruction.smin(a, b),
            Op::Max => return instruction.smax(a, b),
            Op::Divide | Op::Remainder => return self.divide(op, a, b, b_is_positive),
            Op::ShiftLeft | Op::ShiftRight => return self.shift(op, a, b),
            _ => return self.call(Function::Binary(op), a, b),
        };
        self.branch_if(overflows, self.give_up);
        result
    }

    /// A shift to the left overflows if shifting back gives another number.
    fn shift(&mut self, op: Op, a: Value, places: Value) -> Value {
        self.branch_on(places, IntCC::UnsignedGreaterThan, 63, self.give_up);
        if op == Op::ShiftRight {
            return self.builder.ins().sshr(a, places);
        }
        let shifted = self.builder.ins().ishl(a, places);
        let back = self.builder.ins().sshr(shifted, places);
        let overflows = self.builder.ins().icmp(IntCC::NotEqual, back, a);
        self.branch_if(overflows, self.give_up);
        shifted
    }

    /// With a positive divisor, rounding down is an unsigned division between two flips of a
    /// negative dividend's bits: -7 / 2 is !(6 / 2), which is -4.
    fn divide(&mut self, op: Op, a: Value, b: Value, b_is_positive: bool) -> Value {
        if !b_is_positive {
            self.branch_on(b, IntCC::SignedLessThanOrEqual, 0, self.give_up);
        }
        let top = self.int(63);
        let sign = self.builder.ins().sshr(a, top);
        let flipped = self.builder.ins().bxor(a, sign);
        let quotient = self.builder.ins().udiv(flipped, b);
        let quotient = self.builder.ins().bxor(quotient, sign);
        if op == Op::Divide {
            return quotient;
        }
        let whole = self.builder.ins().imul(quotient, b);
        self.builder.ins().isub(a, whole)
    }

    fn fold(&mut self, fold: Fold, list: &Expr) -> Emit<Value> {
        if let (Fold::Count, Expr::Constant(_) | Expr::ListVariable(_) | Expr::Index(..)) =
            (fold, list)
        {
            let list = self.value(list)?;
            return Ok(self.load(list, 0));
        }
        let start = match fold {
            Fold::All => 1,
            Fold::With(Op::Min) => i64::MAX,
            Fold::With(Op::Max) => i64::MIN,
            _ => 0,
        };
        let total = self.variable_of(start);
        let done = self.block();
        self.each(list, &mut |this, item| {
            let before = this.builder.use_var(total);
            let after = match fold {
                Fold::Count => this.plus(before, 1),
                Fold::With(op) => this.binary(op, before, item, false),
                Fold::Any | Fold::All => {
                    let is_true = this.compare(item, IntCC::NotEqual, 0);
                    this.builder.ins().uextend(I64, is_true)
                }
            };
            this.builder.def_var(total, after);
            if matches!(fold, Fold::Any | Fold::All) {
                this.branch_on(after, IntCC::NotEqual, start, done);
            }
            Ok(())
        })?;
        self.enter(done);
        let total = self.builder.use_var(total);
        // The start is left if the list is empty, which is an error.
        if matches!(fold, Fold::With(Op::Min | Op::Max)) {
            self.branch_on(total, IntCC::Equal, start, self.give_up);
        }
        Ok(total)
    }
}
