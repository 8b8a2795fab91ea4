//! The functions of the language, by name.

use super::scope::{Scope, Type};
use crate::Error;
use crate::error::{Span, suggest};
use crate::eval::arithmetic::{Op, Unary};
use crate::eval::sequences::Sequence;
use crate::ir::{Expr, Fold};
use crate::syntax::ast::{Name, Node};

#[derive(Clone, Copy)]
enum Function {
    Unary(Unary),
    Fold(Fold),
    Sequence(Sequence),
    Sorted,
}

/// Each function's name, meaning and usage.
const FUNCTIONS: [(&str, Function, &str); 20] = [
    ("abs", Function::Unary(Unary::Abs), "abs(n)"),
    ("isqrt", Function::Unary(Unary::Isqrt), "isqrt(n)"),
    ("popcount", Function::Unary(Unary::Popcount), "popcount(n)"),
    ("is_prime", Function::Unary(Unary::IsPrime), "is_prime(n)"),
    ("min", Function::Fold(Fold::With(Op::Min)), "min(a, b)"),
    ("max", Function::Fold(Fold::With(Op::Max)), "max(a, b)"),
    ("gcd", Function::Fold(Fold::With(Op::Gcd)), "gcd(a, b)"),
    (
        "sum",
        Function::Fold(Fold::With(Op::Add)),
        "sum(x for x in SEQ)",
    ),
    (
        "xor",
        Function::Fold(Fold::With(Op::BitXor)),
        "xor(x for x in SEQ)",
    ),
    ("any", Function::Fold(Fold::Any), "any(x > 0 for x in SEQ)"),
    ("all", Function::Fold(Fold::All), "all(x > 0 for x in SEQ)"),
    (
        "count",
        Function::Fold(Fold::Count),
        "count(x for x in SEQ if x > 0)",
    ),
    ("len", Function::Fold(Fold::Count), "len(SEQ)"),
    (
        "squares",
        Function::Sequence(Sequence::Squares),
        "squares(n)",
    ),
    ("primes", Function::Sequence(Sequence::Primes), "primes(n)"),
    (
        "fibonacci",
        Function::Sequence(Sequence::Fibonacci),
        "fibonacci(n)",
    ),
    (
        "powers",
        Function::Sequence(Sequence::Powers),
        "powers(base, n)",
    ),
    (
        "divisors",
        Function::Sequence(Sequence::Divisors),
        "divisors(n)",
    ),
    ("digits", Function::Sequence(Sequence::Digits), "digits(n)"),
    ("sorted", Function::Sorted, "sorted(SEQ)"),
];

/// Up to this many arguments, `min(a, b, c)` becomes `min(min(a, b), c)`, which the planner can read.
const CHAIN: usize = 4;

pub(super) fn exists(name: &str) -> bool {
    FUNCTIONS.iter().any(|(other, ..)| *other == name)
}

impl Scope {
    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: &[Node],
        span: Span,
    ) -> Result<(Expr, Type), Error> {
        let Some(&(_, function, usage)) = FUNCTIONS.iter().find(|(other, ..)| *other == name.text)
        else {
            let names = FUNCTIONS.map(|(name, ..)| name);
            let help = match name.text.as_str() {
                "range" => "write `a..b`, which leaves `b` out, or `a..=b`".into(),
                "pow" => "write `a ** b`".into(),
                other => suggest(
                    other,
                    names,
                    format!("the functions are: {}", names.join(", ")),
                ),
            };
            return Err(
                Error::at(name.span, format!("unknown function `{}`", name.text)).with_help(help),
            );
        };
        Ok(match (function, arguments) {
            (Function::Unary(op), [a]) => (Expr::Unary(op, self.number(a)?.into()), Type::NUMBER),
            (Function::Fold(Fold::Count), [list]) => (
                Expr::Fold(Fold::Count, self.list(list)?.0.into()),
                Type::NUMBER,
            ),
            (Function::Fold(fold), [list]) => (
                Expr::Fold(fold, self.typed(list, Type::NUMBERS)?.into()),
                Type::NUMBER,
            ),
            (Function::Fold(Fold::With(op)), [first, rest @ ..]) if rest.len() < CHAIN => {
                let first = self.number(first)?;
                (
                    rest.iter()
                        .try_fold(first, |a, b| self.number(b).map(|b| Expr::binary(op, a, b)))?,
                    Type::NUMBER,
                )
            }
            (Function::Fold(fold @ Fold::With(_)), [_, ..]) => {
                let items = arguments
                    .iter()
                    .map(|item| self.number(item))
                    .collect::<Result<_, _>>()?;
                (Expr::Fold(fold, Expr::List(items).into()), Type::NUMBER)
            }
            (Function::Sequence(Sequence::Powers), [base, n]) => (
                Expr::Sequence(
                    Sequence::Powers,
                    self.number(base)?.into(),
                    self.number(n)?.into(),
                ),
                Type::NUMBERS,
            ),
            (Function::Sequence(sequence), [n]) if sequence != Sequence::Powers => (
                Expr::Sequence(sequence, Expr::number(2).into(), self.number(n)?.into()),
                Type::NUMBERS,
            ),
            (Function::Sorted, [list]) => (
                Expr::Sorted(self.typed(list, Type::NUMBERS)?.into()),
                Type::NUMBERS,
            ),
            _ => {
                let message = format!(
                    "`{}` does not take {} argument(s)",
                    name.text,
                    arguments.len()
                );
                return Err(Error::at(span, message).with_help(format!("write it like `{usage}`")));
            }
        })
    }
}
