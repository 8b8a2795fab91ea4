//! What has an automaton in one numeration only: bits, digits, powers and Fibonacci numbers.

use pilebase_automata::Numeration;
use pilebase_rules::ir::{Expr, Fold, Op, Sequence, Unary};
use pilebase_rules::linear::{Linear, Var};

use super::cases::Signed;
use super::numbers::Number;
use super::{Case, Cases, Reach, Translated, Translator};
use crate::logic::{Formula, Predicate};

const DECIMAL: Numeration = Numeration::Base(10);
const LARGEST_BASE: u8 = 16;
/// The largest modulus of a digit sum, and the largest number that one is compared with.
const LARGEST_DIGIT_SUM: i64 = 200;

/// `popcount(of)` or `sum(digits(of))`.
struct DigitSum<'e> {
    of: &'e Expr,
    numeration: Numeration,
}

impl Translator {
    pub(super) fn bitwise(&mut self, op: Op, a: &Linear, b: Linear) -> Number {
        if let (Some(a), Some(b)) = (self.values_of(a), self.values_of(&b))
            && a.len() * b.len() <= 16
        {
            let (a, b) = (
                Case::map(a, Linear::constant),
                Case::map(b, Linear::constant),
            );
            if a.len() * b.len() > 1 {
                return self.on_pairs(a, b, |own, a, b| own.binary(op, a, b));
            }
        }
        self.need(Numeration::BINARY, "a bit operator")?;
        let (firsts, seconds) = (
            self.named(&Case::only(a.clone())),
            self.named(&Case::only(b)),
        );
        self.then(firsts, |own, a| {
            own.then(seconds.clone(), |own, b| Ok(vec![own.on_bits(op, a, b)]))
        })
    }

    fn on_bits(&mut self, op: Op, a: Signed, b: Signed) -> Case<Linear> {
        let bit = |x: bool, y: bool| {
            let (x, y) = (x != a.is_negative, y != b.is_negative);
            op.apply(x.into(), y.into()) == Ok(1)
        };
        // Leading zeros give the sign, and the variable has the bits that differ from that.
        let is_negative = bit(false, false);
        let entry = |at: u8| u8::from(bit(at >= 2, at % 2 == 1) != is_negative) << at;
        let table = (0..4).map(entry).sum();
        let reach = self.reach_of(&(&Linear::var(a.var) + &Linear::var(b.var)));
        let var = self.new_var(reach);
        Case {
            vars: vec![var],
            guard: Formula::Holds(Predicate::Bitwise(table), vec![a.var, b.var, var]),
            value: Signed { var, is_negative }.form(),
        }
    }

    /// Each item of a built-in sequence.
    pub(super) fn sequence(&mut self, sequence: Sequence, base: &Expr, n: &Expr) -> Number {
        let (bases, ends) = (self.number(base)?, self.number(n)?);
        self.on_pairs(bases, ends, |own, base, n| {
            match (sequence, base.as_constant()) {
                (Sequence::Powers, Some(..2)) => own.failure("takes powers of a base below 2"),
                (Sequence::Powers, Some(base)) if let Some((root, stride)) = root_of(base) => {
                    own.need(Numeration::Base(root), "`powers`")?;
                    Ok(own.weights_up_to(&n, stride))
                }
                (Sequence::Fibonacci, _) => {
                    own.need(Numeration::FIBONACCI, "`fibonacci`")?;
                    Ok(own.weights_up_to(&n, 1))
                }
                (Sequence::Digits, _) => {
                    own.need(DECIMAL, "`digits`")?;
                    own.on_digits(Case::only(n), 0..10, |digit, var| {
                        Formula::Holds(Predicate::HasDigit(digit as u8), vec![var])
                    })
                }
                _ => own.short_sequence(sequence, base, &n),
            }
        })
    }

    fn weights_up_to(&mut self, n: &Linear, stride: u32) -> Cases<Linear> {
        let var = self.new_var(self.reach_of(n));
        let is_weight = Formula::Holds(Predicate::Weight(stride), vec![var]);
        let value = Linear::var(var);
        let guard = is_weight.and(&Formula::at_most(&value, n));
        vec![Case {
            vars: vec![var],
            guard,
            value,
        }]
    }

    /// A case for each of some values, which a natural number has where `test` says so.
    fn on_digits(
        &mut self,
        number: Cases<Linear>,
        values: std::ops::Range<u32>,
        test: impl Fn(u32, Var) -> Formula,
    ) -> Number {
        let signs = self.named(&number);
        self.then(signs, |own, Signed { var, is_negative }| {
            if is_negative {
                return own.failure("takes the digits of a negative number");
            }
            let case = |value| Case::when(test(value, var), Linear::constant(value));
            Ok(values.clone().map(case).collect())
        })
    }

    /// One side of a comparison. A digit sum is only counted until it passes a constant other side.
    pub(super) fn compared(&mut self, side: &Expr, other: &Expr) -> Number {
        let (Some(sum), Some(limit @ 0..=LARGEST_DIGIT_SUM)) = (digit_sum(side), constant(other))
        else {
            return self.number(side);
        };
        let (number, past) = (self.summed_number(sum)?, limit as u32 + 1);
        self.on_digits(number, 0..past + 1, |sum, var| {
            let reaches = |least| Formula::Holds(Predicate::DigitSumReaches(least), vec![var]);
            let stops = if sum == past {
                Formula::TRUE
            } else {
                !reaches(sum + 1)
            };
            reaches(sum).and(&stops)
        })
    }

    /// The functions of a large number that have an automaton only as a whole: a digit sum modulo a
    /// constant, and `isqrt(5 * x * x)`.
    pub(super) fn digit_function(&mut self, expr: &Expr) -> Translated<Option<Cases<Linear>>> {
        match expr {
            Expr::Binary(Op::Remainder, sum, modulus)
                if let Some(sum) = digit_sum(sum)
                    && let Some(modulus @ 1..=LARGEST_DIGIT_SUM) = constant(modulus) =>
            {
                let (number, modulus) = (self.summed_number(sum)?, modulus as u32);
                let cases = self.on_digits(number, 0..modulus, |sum, var| {
                    Formula::Holds(Predicate::DigitSumModulo { modulus, sum }, vec![var])
                })?;
                Ok(Some(self.merged(cases)))
            }
            Expr::Unary(Unary::Isqrt, square) if let Some(x) = root_of_fifth(square) => {
                let size = self.number(&Expr::Unary(Unary::Abs, x.clone().into()))?;
                self.then(size, Translator::times_root_of_five).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn summed_number(&mut self, sum: DigitSum) -> Number {
        self.need(sum.numeration, "a digit sum")?;
        self.number(sum.of)
    }

    /// With φ = (1 + √5) / 2, x√5 is 2xφ - x. And for m ≥ 1, mφ rounded down is one more than
    /// m - 1 with a 0 after its Fibonacci digits: 4φ = 6.47, and 3 = 100 gives 1000 = 5.
    fn times_root_of_five(&mut self, x: Linear) -> Number {
        if self.minds_overflow {
            return Err(self.refusal("numbers that may overflow 64 bits in a large table"));
        }
        self.need(Numeration::FIBONACCI, "`isqrt(5 * x * x)`")?;
        let vars = vec![self.new_var(Reach::ENDLESS), self.new_var(Reach::ENDLESS)];
        let is_before = Formula::equal(&Linear::var(vars[0]), &(x.times(2)? - 1));
        let positive = Case {
            guard: is_before.and(&Formula::Holds(Predicate::Shifted, vars.clone())),
            value: (&Linear::var(vars[1]) - &x) + 1,
            vars,
        };
        Ok(vec![
            Case::when(Formula::zero(x), Linear::constant(0)),
            positive,
        ])
    }

    /// Notes that the game divides by a number, so that its values may follow the digits in that base.
    pub(super) fn suggest_base(&mut self, divisor: i128) {
        let base = root_of(divisor).map(|(root, _)| Numeration::Base(root));
        self.hints
            .extend(base.filter(|base| !self.hints.contains(base)));
    }
}

/// The least base of which a number is a power, and which power it is.
fn root_of(number: i128) -> Option<(u8, u32)> {
    (2..=LARGEST_BASE).find_map(|root| {
        let exponent = number.checked_ilog(root.into()).filter(|&own| own > 0)?;
        (i128::from(root).pow(exponent) == number).then_some((root, exponent))
    })
}

fn constant(expr: &Expr) -> Option<i64> {
    match expr {
        Expr::Constant(datum) => Some(datum.number()),
        _ => None,
    }
}

fn digit_sum(expr: &Expr) -> Option<DigitSum<'_>> {
    let (of, numeration) = match expr {
        Expr::Unary(Unary::Popcount, of) => (of, Numeration::BINARY),
        Expr::Fold(Fold::With(Op::Add), list)
            if let Expr::Sequence(Sequence::Digits, _, of) = &**list =>
        {
            (of, DECIMAL)
        }
        _ => return None,
    };
    Some(DigitSum { of, numeration })
}

/// The `x` of `5 * x * x`, however its factors are arranged.
fn root_of_fifth(product: &Expr) -> Option<&Expr> {
    fn add_factors<'e>(expr: &'e Expr, factors: &mut Vec<&'e Expr>) {
        match expr {
            Expr::Binary(Op::Multiply, a, b) => [a, b].map(|own| add_factors(own, factors))[0],
            Expr::Binary(Op::Power, x, two) if constant(two) == Some(2) => {
                factors.extend([&**x; 2])
            }
            _ => factors.push(expr),
        }
    }
    let mut factors = Vec::new();
    add_factors(product, &mut factors);
    factors.remove(factors.iter().position(|own| constant(own) == Some(5))?);
    match factors[..] {
        [x, y] if x == y => Some(x),
        _ => None,
    }
}
