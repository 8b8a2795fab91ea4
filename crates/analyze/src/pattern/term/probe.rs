//! A term's value at one position after another.
//!
//! The rules' interpreter gives it, unless the term has a loop. The interpreter's loops are too
//! general for millions of positions: with them, checking `xor(piles) == 0` on 9 million bags took
//! 3.7 times as long, a sum of digits 3.4 times, and membership of the Fibonacci numbers 4.6 times.
//! So the loops that finders build are run here, with the operators that lead down to them.

use pilebase_rules::interpreter::ExprEvaluator;
use pilebase_rules::ir::{Clause, Expr, Fold, Op, Sequence};

use super::factors::{PrimeCounter, PrimeLoop, multiplicity_of, prime_factors, times_divisible};
use super::lists::Membership;
use super::{PILE, Term};

/// A term, with the working memory for evaluating it.
pub(in crate::pattern) struct Probe<'a> {
    term: &'a Term,
    input: ProbeInput,
    interpreter: ExprEvaluator,
    primes: PrimeCounter,
}

/// What the numbers of a position are.
enum ProbeInput {
    Coordinates,
    Piles,
}

impl<'a> Probe<'a> {
    pub fn on_coordinates(term: &'a Term) -> Probe<'a> {
        Probe::new(term, ProbeInput::Coordinates)
    }

    pub fn on_bags(term: &'a Term) -> Probe<'a> {
        Probe::new(term, ProbeInput::Piles)
    }

    fn new(term: &'a Term, input: ProbeInput) -> Probe<'a> {
        Probe {
            term,
            input,
            interpreter: ExprEvaluator::new(term.slots),
            primes: PrimeCounter::default(),
        }
    }

    /// The value at a position; `None` where the language fails.
    #[inline]
    pub fn at(&mut self, position: &[i64]) -> Option<i64> {
        let expr = &self.term.expr;
        let piles = match self.input {
            ProbeInput::Coordinates => {
                self.interpreter.set_variables(position);
                if !self.term.has_loop {
                    return self.interpreter.number(expr);
                }
                &[]
            }
            ProbeInput::Piles => position,
        };
        self.descend(expr, piles)
    }

    /// The value of an expression that may have loops somewhere inside.
    fn descend(&mut self, expr: &Expr, piles: &[i64]) -> Option<i64> {
        let mut value = |operand: &Expr| self.descend(operand, piles);
        match expr {
            Expr::Constant(_) | Expr::Variable(_) => self.interpreter.number(expr),
            Expr::Unary(op, a) => op.apply(value(a)?).ok(),
            Expr::Binary(op, a, b) => op.apply(value(a)?, value(b)?).ok(),
            Expr::And(a, b) => Some((value(a)? != 0 && value(b)? != 0).into()),
            Expr::Or(a, b) => Some((value(a)? != 0 || value(b)? != 0).into()),
            Expr::If(parts) => {
                let [test, yes, no] = &**parts;
                let branch = if value(test)? != 0 { yes } else { no };
                value(branch)
            }
            Expr::Index(list, index) if let Expr::Constant(list) = &**list => {
                let index = usize::try_from(value(index)?).ok()?;
                Some(list.items().get(index)?.number())
            }
            _ => self.run_loop(expr, piles),
        }
    }

    /// Runs the loops that `lists.rs` and `factors.rs` build, and leaves anything else to the interpreter.
    fn run_loop(&mut self, expr: &Expr, piles: &[i64]) -> Option<i64> {
        if let Some(membership) = Membership::of(expr) {
            let number = self.descend(membership.number, piles)?;
            return Some(membership.has_member_within(number, number).into());
        }
        if let Some(prime_loop) = PrimeLoop::of(expr) {
            return self.over_prime_factors(&prime_loop, piles);
        }
        if let Some((base, number)) = multiplicity_of(expr) {
            return times_divisible(self.descend(number, piles)?, self.descend(base, piles)?);
        }
        let Expr::Fold(fold, list) = expr else {
            return self.interpret(expr, piles);
        };
        match (*fold, &**list) {
            (Fold::Count, Expr::Piles) => Some(piles.len() as i64),
            (Fold::Count, Expr::Sequence(Sequence::Primes, _, n)) => {
                let n = self.descend(n, piles)?;
                self.primes.up_to(n)
            }
            (Fold::With(op), Expr::Piles) => join(op, piles, Some),
            (Fold::With(Op::Add), Expr::Sequence(Sequence::Digits, _, n)) => {
                digit_sum(self.descend(n, piles)?)
            }
            (_, Expr::Comprehension(each, clauses)) => match (*fold, &clauses[..]) {
                (Fold::With(op), [Clause::For(PILE, Expr::Piles)]) => {
                    join(op, piles, |pile| self.of_pile(each, pile))
                }
                (Fold::Count, [Clause::For(PILE, Expr::Piles), Clause::If(test)]) => {
                    join(Op::Add, piles, |pile| {
                        Some((self.of_pile(test, pile)? != 0).into())
                    })
                }
                _ => self.interpret(expr, piles),
            },
            _ => self.interpret(expr, piles),
        }
    }

    fn over_prime_factors(&mut self, prime_loop: &PrimeLoop, piles: &[i64]) -> Option<i64> {
        let factors = prime_factors(self.descend(prime_loop.number, piles)?)?;
        let mut items = Vec::new();
        for prime in factors {
            self.interpreter.set_variable(PILE, prime);
            if let Some(test) = prime_loop.test
                && self.descend(test, piles)? == 0
            {
                continue;
            }
            items.push(self.descend(prime_loop.each, piles)?);
        }
        match prime_loop.fold {
            Fold::With(op) => join(op, &items, Some),
            Fold::Count => Some(items.len() as i64),
            Fold::Any => Some(items.iter().any(|&item| item != 0).into()),
            Fold::All => Some(items.iter().all(|&item| item != 0).into()),
        }
    }

    /// The value of an expression that reads one pile.
    #[inline]
    fn of_pile(&mut self, expr: &Expr, pile: i64) -> Option<i64> {
        self.interpreter.set_variable(PILE, pile);
        self.interpreter.number(expr)
    }

    fn interpret(&mut self, expr: &Expr, piles: &[i64]) -> Option<i64> {
        self.interpreter.set_piles(piles);
        self.interpreter.number(expr)
    }
}

/// `each` of every pile, joined as [`Fold::With`] joins them.
#[inline]
fn join(op: Op, piles: &[i64], mut each: impl FnMut(i64) -> Option<i64>) -> Option<i64> {
    let (mut total, rest) = match op {
        Op::Min | Op::Max => (each(*piles.first()?)?, &piles[1..]),
        _ => (0, piles),
    };
    for &pile in rest {
        total = op.apply(total, each(pile)?).ok()?;
    }
    Some(total)
}

/// `None` for a negative number, which has no digits.
fn digit_sum(n: i64) -> Option<i64> {
    let mut rest = u64::try_from(n).ok()?;
    let mut sum = 0;
    while rest > 0 {
        sum += rest % 10;
        rest /= 10;
    }
    Some(sum as i64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::term::PrimeKind;

    #[test]
    fn loops_over_factors_agree_with_the_interpreter() {
        let n = || Term::coordinate(0);
        let mut terms = vec![n().least_prime_index(), n().greatest_prime_index()];
        for primes in [PrimeKind::Any, PrimeKind::Odd] {
            terms.extend([n().prime_factors(primes), n().distinct_primes(primes)]);
        }
        terms.extend([1, 2, 6, 16].map(|base| n().multiplicity(base.into())));
        for term in &terms {
            let mut probe = Probe::on_coordinates(term);
            for n in (-3..1100).chain([9973 * 9973, 3 << 20]) {
                let given = probe.at(&[n]);
                let expected = probe.interpret(&term.expr, &[]);
                assert_eq!(given, expected, "{} at {n}", term.spell(&["n".into()]));
            }
        }
    }

    #[test]
    fn loops_over_piles_agree_with_the_interpreter() {
        let mut terms = vec![
            Term::pile_count(),
            Term::pile_at(1),
            Term::count_piles(Term::pile().at_least(2)),
            (Term::pile_count() - 1).index_into(&[7, 8]),
        ];
        for op in [Op::Add, Op::BitXor, Op::Min, Op::Max, Op::Gcd] {
            terms.push(Term::over_piles(op, Term::pile()).among_fibonacci_numbers());
            terms.push(Term::over_piles(op, Term::pile()).digit_sum());
            terms.push(Term::over_piles(op, Term::pile() % 3 - 4));
        }
        let bags: [&[i64]; 4] = [&[], &[5], &[12, 8], &[9, 3, 1, 1]];
        for term in &terms {
            let mut probe = Probe::on_bags(term);
            for bag in bags {
                let expected = probe.interpret(&term.expr, bag);
                assert_eq!(probe.at(bag), expected, "{} on {bag:?}", term.spell(&[]));
            }
        }
    }
}
