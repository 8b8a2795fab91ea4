//! Operations on numbers as code, with only the checks that their bounds leave necessary.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use pilebase_rules::ir::{Bounds, Op, Unary};
use pilebase_rules::linear::Linear;

use super::emitter::Emitter;
use super::knowledge::Form;
use super::runtime::Function;

pub(super) const NATURAL: Bounds = Bounds::new(0, i64::MAX);
const POSITIVE: Bounds = Bounds::new(1, i64::MAX);
/// A result that may overflow has bounds that reach further than these.
pub(super) const UNSATURATED: Bounds = Bounds::new(i64::MIN + 1, i64::MAX - 1);
/// The product of two such numbers fits in a word, with a bit to spare.
const HALF_WORD: Bounds = Bounds::new(0, i32::MAX as i64);
/// The square root of such a number, in floating point, rounds down to the right one.
const EXACT_ROOTS: Bounds = Bounds::new(0, 1 << 52);
const PLACES: Bounds = Bounds::new(0, 63);

/// Up to this exponent, a power is a few products.
const MAX_FACTORS: i64 = 8;
/// `is_prime` reads a sieve up to this, or up to a few times the cells, and no further than a cap.
const SMALL_SIEVE: u64 = 1 << 16;
const SIEVED_PER_CELL: u64 = 16;
const LARGEST_SIEVE: u64 = 1 << 28;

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
    pub(super) fn unary(&mut self, op: Unary, a: Value) -> Value {
        if let Some(Ok(result)) = self.constant(a).map(|a| op.apply(a)) {
            return self.int(result);
        }
        let result = match op {
            Unary::Not => {
                let zero = self.int(0);
                return self.binary(Op::Equal, a, zero);
            }
            Unary::Negate => {
                let zero = self.int(0);
                return self.binary(Op::Subtract, zero, a);
            }
            Unary::Abs => {
                self.branch_outside(a, Bounds::new(-i64::MAX, i64::MAX), self.give_up);
                self.builder.ins().iabs(a)
            }
            Unary::Popcount => {
                self.branch_outside(a, NATURAL, self.give_up);
                self.builder.ins().popcnt(a)
            }
            Unary::BitLength => self.bit_length(a),
            Unary::Isqrt => self.square_root(a),
            Unary::IsPrime => self.is_prime(a),
        };
        self.bounded(result, self.bounds(a).after_unary(op))
    }

    fn bit_length(&mut self, a: Value) -> Value {
        // The least number is its own absolute value, which has the right length.
        let magnitude = self.builder.ins().iabs(a);
        let zeros = self.builder.ins().clz(magnitude);
        let bits = self.int(64);
        self.builder.ins().isub(bits, zeros)
    }

    fn square_root(&mut self, a: Value) -> Value {
        if self.bounds(a).high > EXACT_ROOTS.high {
            return self.call(Function::Unary(Unary::Isqrt), a, a);
        }
        self.branch_outside(a, NATURAL, self.give_up);
        let real = self.builder.ins().fcvt_from_sint(F64, a);
        let root = self.builder.ins().sqrt(real);
        self.builder.ins().fcvt_to_sint_sat(I64, root)
    }

    fn is_prime(&mut self, a: Value) -> Value {
        let cells = self.game.numbering().cells();
        let affordable = (SIEVED_PER_CELL * cells).clamp(SMALL_SIEVE, LARGEST_SIEVE);
        let last = self.bounds(a).high.max(0);
        if last as u64 > affordable {
            return self.call(Function::Unary(Unary::IsPrime), a, a);
        }
        self.data.last_sieved = self.data.last_sieved.max(Some(last));
        let zero = self.int(0);
        let a = self.binary(Op::Max, a, zero);
        self.load_bit(self.sieve, a)
    }

    pub(super) fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        if let (Some(a), Some(b)) = (self.constant(a), self.constant(b))
            && let Ok(result) = op.apply(a, b)
        {
            return self.int(result);
        }
        let bounds = self.bounds(a).after_binary(op, self.bounds(b));
        let operands = self.bounds(a).hull(self.bounds(b));
        let fits = self.proved || bounds.is_within(UNSATURATED);
        let result = match op {
            Op::Equal | Op::NotEqual if let Some(holds) = self.test_remainder(op, a, b) => holds,
            _ if let Some(code) = condition_code(op) => {
                let holds = self.builder.ins().icmp(code, a, b);
                self.builder.ins().uextend(I64, holds)
            }
            Op::Add | Op::Subtract | Op::Multiply => self.ring_operation(op, a, b, fits),
            Op::BitOr => self.builder.ins().bor(a, b),
            Op::BitXor => self.builder.ins().bxor(a, b),
            Op::BitAnd => self.builder.ins().band(a, b),
            Op::Min | Op::Max => self.extreme(op, a, b),
            Op::Divide => self.quotient(a, b),
            Op::Remainder => self.remainder(a, b),
            Op::ShiftLeft | Op::ShiftRight => self.shift(op, a, b, fits),
            Op::Power => self.power(a, b),
            Op::Gcd if operands.is_within(NATURAL) => self.gcd(a, b, operands),
            _ => self.call(Function::Binary(op), a, b),
        };
        // A result that is an operand, or was made of other operations, is known already.
        if self.known.contains_key(&result) {
            return result;
        }
        let form = match self.constant(b) {
            Some(divisor) if op == Op::Remainder && self.has_reciprocal(a, divisor) => {
                Form::Remainder { of: a, divisor }
            }
            _ => self
                .linear_result(op, a, b)
                .map_or(Form::Unknown, Form::Linear),
        };
        self.known_as(result, bounds, form)
    }

    fn has_reciprocal(&self, a: Value, divisor: i64) -> bool {
        self.bounds(a).is_within(HALF_WORD)
            && (3..=HALF_WORD.high).contains(&divisor)
            && divisor.count_ones() > 1
    }

    /// `a % divisor == rest` or its opposite, by one product, if that is what is compared.
    ///
    /// Times 2^64 / divisor, rounded up, a multiple of the divisor wraps round to less than itself,
    /// and any other number of 31 bits to more than 2^32.
    fn test_remainder(&mut self, op: Op, remainder: Value, rest: Value) -> Option<Value> {
        let &Form::Remainder { of, divisor } = self.form(remainder) else {
            return None;
        };
        let rest = self
            .constant(rest)
            .filter(|rest| (0..divisor).contains(rest))?;
        let multiple = self.plus(of, -rest);
        let reciprocal = self.int((u64::MAX / divisor as u64 + 1) as i64);
        let product = self.builder.ins().imul(multiple, reciprocal);
        let code = match op {
            Op::Equal => IntCC::UnsignedLessThanOrEqual,
            _ => IntCC::UnsignedGreaterThan,
        };
        let holds = self.compare(product, code, HALF_WORD.high);
        Some(self.builder.ins().uextend(I64, holds))
    }

    fn linear_result(&self, op: Op, a: Value, b: Value) -> Option<Linear> {
        let (left, right) = (self.as_linear(a), self.as_linear(b));
        let result = match (op, left.as_constant(), right.as_constant()) {
            (Op::Add, ..) => left.combine(1, &right, 1),
            (Op::Subtract, ..) => left.combine(1, &right, -1),
            (Op::Multiply, Some(factor), _) => right.times(factor),
            (Op::Multiply, _, Some(factor)) => left.times(factor),
            _ => return None,
        };
        result.ok()
    }

    fn ring_operation(&mut self, op: Op, a: Value, b: Value, fits: bool) -> Value {
        let instruction = self.builder.ins();
        let (result, overflows) = match op {
            Op::Add if fits => return instruction.iadd(a, b),
            Op::Subtract if fits => return instruction.isub(a, b),
            _ if fits => return instruction.imul(a, b),
            Op::Add => instruction.sadd_overflow(a, b),
            Op::Subtract => instruction.ssub_overflow(a, b),
            _ => instruction.smul_overflow(a, b),
        };
        self.branch_if(overflows, self.give_up);
        result
    }

    /// `min` or `max`.
    fn extreme(&mut self, op: Op, a: Value, b: Value) -> Value {
        let pick = |least, greatest| if op == Op::Min { least } else { greatest };
        if self.bounds(a).high <= self.bounds(b).low {
            return pick(a, b);
        }
        if self.bounds(b).high <= self.bounds(a).low {
            return pick(b, a);
        }
        match op {
            Op::Min => self.builder.ins().smin(a, b),
            _ => self.builder.ins().smax(a, b),
        }
    }

    /// A shift to the left overflows if shifting back gives another number.
    fn shift(&mut self, op: Op, a: Value, places: Value, fits: bool) -> Value {
        self.branch_outside(places, PLACES, self.give_up);
        if op == Op::ShiftRight {
            return self.builder.ins().sshr(a, places);
        }
        let shifted = self.builder.ins().ishl(a, places);
        if !fits {
            let back = self.builder.ins().sshr(shifted, places);
            self.branch_comparing(back, IntCC::NotEqual, a, self.give_up);
        }
        shifted
    }

    fn power(&mut self, base: Value, exponent: Value) -> Value {
        match (self.constant(base), self.constant(exponent)) {
            (_, Some(factors @ 1..=MAX_FACTORS)) => {
                (1..factors).fold(base, |power, _| self.binary(Op::Multiply, power, base))
            }
            (Some(2), _) => {
                let one = self.int(1);
                self.binary(Op::ShiftLeft, one, exponent)
            }
            (Some(base @ 3..), _) => {
                let powers = std::iter::successors(Some(1), |power| base.checked_mul(*power));
                let powers: Vec<i64> = powers.collect();
                let exponents = Bounds::new(0, powers.len() as i64 - 1);
                self.branch_outside(exponent, exponents, self.give_up);
                let table = self.data.array(powers);
                let table = self.int(table);
                let address = self.word_address(table, exponent);
                self.load(address, 0)
            }
            _ => self.call(Function::Binary(Op::Power), base, exponent),
        }
    }

    /// Euclid's algorithm, on numbers that are not negative and are `within` some bounds.
    fn gcd(&mut self, a: Value, b: Value, within: Bounds) -> Value {
        let (head, done) = (self.block(), self.block());
        let (dividend, divisor) = (self.variable(a), self.variable(b));
        self.branch_unless(b, done);
        self.enter(head);
        let [a, b] = [dividend, divisor].map(|own| self.builder.use_var(own));
        let rest = if within.is_within(HALF_WORD) {
            let [a, b] = [a, b].map(|wide| self.builder.ins().ireduce(I32, wide));
            let rest = self.builder.ins().urem(a, b);
            self.builder.ins().uextend(I64, rest)
        } else {
            self.builder.ins().urem(a, b)
        };
        self.builder.def_var(dividend, b);
        self.builder.def_var(divisor, rest);
        self.branch_if(rest, head);
        self.enter(done);
        self.builder.use_var(dividend)
    }

    /// Rounds down. A divisor that is not positive is left to the interpreter.
    fn quotient(&mut self, a: Value, b: Value) -> Value {
        self.branch_outside(b, POSITIVE, self.give_up);
        let is_short = self.bounds(a).is_within(HALF_WORD);
        match self.constant(b) {
            Some(divisor @ 1..) if divisor.count_ones() == 1 => {
                let places = self.int(divisor.ilog2().into());
                self.builder.ins().sshr(a, places)
            }
            Some(divisor) if self.has_reciprocal(a, divisor) => self.times_reciprocal(a, divisor),
            _ if is_short && self.bounds(b).high <= HALF_WORD.high => {
                let [a, b] = [a, b].map(|wide| self.builder.ins().ireduce(I32, wide));
                let quotient = self.builder.ins().udiv(a, b);
                self.builder.ins().uextend(I64, quotient)
            }
            _ if self.bounds(a).is_within(NATURAL) => self.builder.ins().udiv(a, b),
            _ => self.quotient_of_either_sign(a, b),
        }
    }

    /// The quotient of 31 bits by a constant that is no power of two. The reciprocal, rounded up
    /// to 32 bits, is too large by too little to reach the next whole number.
    fn times_reciprocal(&mut self, a: Value, divisor: i64) -> Value {
        let places = 32 + divisor.ilog2();
        let reciprocal = self.int((1i64 << places) / divisor + 1);
        let product = self.builder.ins().imul(a, reciprocal);
        self.shifted_right(product, places)
    }

    /// An unsigned division between two flips of a negative dividend's bits: -7 / 2 is !(6 / 2),
    /// which is -4.
    fn quotient_of_either_sign(&mut self, a: Value, b: Value) -> Value {
        let top = self.int(63);
        let sign = self.builder.ins().sshr(a, top);
        let flipped = self.builder.ins().bxor(a, sign);
        let quotient = self.builder.ins().udiv(flipped, b);
        self.builder.ins().bxor(quotient, sign)
    }

    fn remainder(&mut self, a: Value, b: Value) -> Value {
        let dividend = self.bounds(a);
        match self.constant(b) {
            Some(divisor @ 1..) if divisor.count_ones() == 1 => self.masked(a, divisor - 1),
            // Where it wraps round at most once, the smaller unsigned number is the remainder.
            Some(divisor @ 1..) if dividend.low >= 0 && dividend.high / 2 < divisor => {
                let wrapped = self.builder.ins().isub(a, b);
                self.builder.ins().umin(a, wrapped)
            }
            _ => {
                let quotient = self.quotient(a, b);
                let whole = self.builder.ins().imul(quotient, b);
                self.builder.ins().isub(a, whole)
            }
        }
    }
}
