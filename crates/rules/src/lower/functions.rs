//! Calls: the functions of the language, and the arguments that each takes.

use super::calls::Rearrangement;
use super::scope::Scope;
use super::types::Type;
use crate::Error;
use crate::error::{Span, suggest};
use crate::ir::{Expr, Fold, Op, Sequence, Unary};
use crate::syntax::ast::{Identifier, Node};

#[derive(Clone, Copy)]
enum Builtin {
    Unary(Unary),
    Fold(Fold),
    /// Another name for `count`.
    Len,
    Sequence(Sequence),
    Sorted,
    Rearrange(Rearrangement),
}

/// Every function, with the arguments of an example.
const BUILTINS: [(Builtin, &str); 24] = [
    (Builtin::Unary(Unary::Abs), "n"),
    (Builtin::Unary(Unary::Isqrt), "n"),
    (Builtin::Unary(Unary::Popcount), "n"),
    (Builtin::Unary(Unary::BitLength), "n"),
    (Builtin::Unary(Unary::IsPrime), "n"),
    (Builtin::Fold(Fold::With(Op::Min)), "a, b"),
    (Builtin::Fold(Fold::With(Op::Max)), "a, b"),
    (Builtin::Fold(Fold::With(Op::Gcd)), "a, b"),
    (Builtin::Fold(Fold::With(Op::Add)), "x for x in SEQ"),
    (Builtin::Fold(Fold::With(Op::BitXor)), "x for x in SEQ"),
    (Builtin::Fold(Fold::Any), "x > 0 for x in SEQ"),
    (Builtin::Fold(Fold::All), "x > 0 for x in SEQ"),
    (Builtin::Fold(Fold::Count), "x for x in SEQ if x > 0"),
    (Builtin::Len, "SEQ"),
    (Builtin::Sequence(Sequence::Squares), "n"),
    (Builtin::Sequence(Sequence::Primes), "n"),
    (Builtin::Sequence(Sequence::Fibonacci), "n"),
    (Builtin::Sequence(Sequence::Powers), "base, n"),
    (Builtin::Sequence(Sequence::Divisors), "n"),
    (Builtin::Sequence(Sequence::Digits), "n"),
    (Builtin::Sorted, "SEQ"),
    (Builtin::Rearrange(Rearrangement::Lines), "board, 3"),
    (Builtin::Rearrange(Rearrangement::Reversed), "board"),
    (Builtin::Rearrange(Rearrangement::Transposed), "board"),
];

/// Up to this many arguments, `min(a, b, c)` becomes `min(min(a, b), c)`, which the planner can
/// read.
const LONGEST_CHAIN: usize = 4;

/// The base of a sequence that reads none.
const UNUSED_BASE: i64 = 2;

impl Builtin {
    fn name(self) -> &'static str {
        match self {
            Builtin::Unary(op) => op.spelling(),
            Builtin::Fold(fold) => fold.name(),
            Builtin::Len => "len",
            Builtin::Sequence(sequence) => sequence.name(),
            Builtin::Sorted => "sorted",
            Builtin::Rearrange(how) => how.name(),
        }
    }
}

fn find(name: &str) -> Option<(Builtin, &'static str)> {
    BUILTINS
        .into_iter()
        .find(|(builtin, _)| builtin.name() == name)
}

pub(super) fn exists(name: &str) -> bool {
    find(name).is_some()
}

impl Scope {
    pub(super) fn call(
        &mut self,
        name: &Identifier,
        arguments: &[Node],
        span: Span,
    ) -> Result<(Expr, Type), Error> {
        // The rules' own come first, so that a new built-in function changes no file's meaning.
        if let Some((visible, function)) = self.function(&name.text) {
            if function.parameters.len() != arguments.len() {
                let names: Vec<&str> = function.parameters.iter().map(|own| &*own.text).collect();
                return Err(wrong_arguments(
                    &name.text,
                    arguments.len(),
                    &names.join(", "),
                    span,
                ));
            }
            return self.call_defined(visible, &function, arguments);
        }
        let (builtin, example) = find(&name.text).ok_or_else(|| self.unknown_function(name))?;
        let expr = match (builtin, arguments) {
            (Builtin::Rearrange(how), [list, numbers @ ..]) if numbers.len() == how.numbers() => {
                return self.rearrange(how, list, numbers);
            }
            (Builtin::Unary(op), [a]) => Expr::Unary(op, self.number(a)?.into()),
            (Builtin::Fold(Fold::Count) | Builtin::Len, [list]) => {
                let (list, _) = self.list(list)?;
                Expr::Fold(Fold::Count, list.into())
            }
            (Builtin::Fold(fold), [list]) => Expr::Fold(fold, self.numbers(list)?.into()),
            (Builtin::Fold(Fold::With(op)), [first, rest @ ..]) => self.join(op, first, rest)?,
            (Builtin::Sequence(sequence), [base, n]) if sequence.has_base() => {
                let base = self.number(base)?;
                Expr::Sequence(sequence, base.into(), self.number(n)?.into())
            }
            (Builtin::Sequence(sequence), [n]) if !sequence.has_base() => {
                let base = Expr::number(UNUSED_BASE);
                Expr::Sequence(sequence, base.into(), self.number(n)?.into())
            }
            (Builtin::Sorted, [list]) => Expr::Sorted(self.numbers(list)?.into()),
            _ => return Err(wrong_arguments(&name.text, arguments.len(), example, span)),
        };
        let result = match builtin {
            Builtin::Unary(_) | Builtin::Fold(_) | Builtin::Len => Type::NUMBER,
            Builtin::Sequence(_) | Builtin::Sorted | Builtin::Rearrange(_) => Type::NUMBERS,
        };
        Ok((expr, result))
    }

    /// A fold of numbers that are given as separate arguments.
    fn join(&mut self, op: Op, first: &Node, rest: &[Node]) -> Result<Expr, Error> {
        let first = self.number(first)?;
        let mut others = Vec::new();
        for node in rest {
            others.push(self.number(node)?);
        }
        if others.len() < LONGEST_CHAIN {
            let link = |chain, next| Expr::binary(op, chain, next);
            return Ok(others.into_iter().fold(first, link));
        }
        let items = std::iter::once(first).chain(others).collect();
        Ok(Expr::Fold(Fold::With(op), Expr::List(items).into()))
    }

    fn unknown_function(&self, name: &Identifier) -> Error {
        let help = match name.text.as_str() {
            own if self.defining.as_deref() == Some(own) => {
                "a function cannot call itself; loop with `for`".into()
            }
            "range" => "write `a..b`, which leaves `b` out, or `a..=b`".into(),
            "pow" => "write `a ** b`".into(),
            other => {
                let mut names = BUILTINS.map(|(builtin, _)| builtin.name()).to_vec();
                names.extend(self.function_names());
                let all = format!("the functions are: {}", names.join(", "));
                suggest(other, names, all)
            }
        };
        Error::at(name.span, format!("unknown function `{}`", name.text)).with_help(help)
    }
}

fn wrong_arguments(name: &str, count: usize, example: &str, span: Span) -> Error {
    Error::at(span, format!("`{name}` does not take {count} argument(s)"))
        .with_help(format!("write it like `{name}({example})`"))
}
