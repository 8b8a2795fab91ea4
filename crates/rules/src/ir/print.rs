//! An expression as text in the rule language, which parses back to the same values.
//!
//! It has the brackets that precedence needs, and a few more: around bit operations and around the
//! operand of `not`. C gives those another precedence, and people paste formulas into C.

use super::{Clause, Datum, Expr, Fold, Notation, Op, Precedence, Unary};

impl Expr {
    /// The text, in brackets if it binds less tightly than `loosest`. `names` has the name of each
    /// slot that the expression reads or binds.
    pub fn print(&self, names: &[&str], loosest: Precedence) -> String {
        Printer { names }.within(loosest, self)
    }

    /// How tightly its text binds.
    fn precedence(&self) -> Precedence {
        match self {
            Expr::Constant(Datum::Number(..0)) => Precedence::Sign,
            Expr::Unary(op, _) => op.precedence(),
            Expr::Binary(op, ..) => op.precedence(),
            Expr::And(..) => Precedence::And,
            Expr::Or(..) => Precedence::Or,
            Expr::If(_) => Precedence::Choice,
            Expr::Range { .. } => Precedence::Range,
            Expr::Constant(_)
            | Expr::Variable(_)
            | Expr::ListVariable(_)
            | Expr::Piles
            | Expr::Fold(..)
            | Expr::Index(..)
            | Expr::List(_)
            | Expr::Sequence(..)
            | Expr::Sorted(_)
            | Expr::Comprehension(..) => Precedence::Atom,
        }
    }
}

struct Printer<'a> {
    names: &'a [&'a str],
}

impl Printer<'_> {
    /// The text, in brackets if it binds less tightly than `loosest`.
    fn within(&self, loosest: Precedence, expr: &Expr) -> String {
        let text = self.bare(expr);
        if expr.precedence() < loosest {
            format!("({text})")
        } else {
            text
        }
    }

    /// The text beside a keyword such as `then` or `for`, where an `if` would be hard to read.
    fn beside_keyword(&self, expr: &Expr) -> String {
        self.within(Precedence::Choice.tighter(), expr)
    }

    fn bare(&self, expr: &Expr) -> String {
        match expr {
            Expr::Constant(datum) => constant(datum),
            Expr::Variable(slot) | Expr::ListVariable(slot) => self.names[*slot].into(),
            Expr::Piles => "piles".into(),
            Expr::Unary(op, a) => self.unary(*op, a),
            Expr::Binary(op, a, b) => self.binary(*op, a, b),
            Expr::And(a, b) => self.connective(a, "and", b, Precedence::And),
            Expr::Or(a, b) => self.connective(a, "or", b, Precedence::Or),
            Expr::If(parts) => self.choice(parts),
            Expr::Fold(fold, list) => self.fold(*fold, list),
            Expr::Index(list, index) => {
                format!(
                    "{}[{}]",
                    self.within(Precedence::Atom, list),
                    self.bare(index)
                )
            }
            Expr::Range {
                low,
                high,
                inclusive,
            } => {
                let end = |expr| self.within(Precedence::Range.tighter(), expr);
                let dots = if *inclusive { "..=" } else { ".." };
                format!("{}{dots}{}", end(low), end(high))
            }
            Expr::List(items) => bracketed(items.iter().map(|item| self.bare(item))),
            Expr::Sequence(sequence, base, n) if sequence.has_base() => {
                format!("{}({}, {})", sequence.name(), self.bare(base), self.bare(n))
            }
            Expr::Sequence(sequence, _, n) => self.call(sequence.name(), n),
            Expr::Sorted(list) => self.call("sorted", list),
            Expr::Comprehension(item, clauses) => {
                format!("[{}]", self.comprehension(item, clauses))
            }
        }
    }

    fn unary(&self, op: Unary, a: &Expr) -> String {
        match op.notation() {
            Notation::Function(name) => self.call(name, a),
            Notation::Operator(symbol, _) => {
                let is_word = symbol.starts_with(char::is_alphabetic);
                let space = if is_word { " " } else { "" };
                format!("{symbol}{space}{}", self.within(Precedence::Atom, a))
            }
        }
    }

    fn binary(&self, op: Op, a: &Expr, b: &Expr) -> String {
        let (symbol, level) = match op.notation() {
            Notation::Function(name) => return format!("{name}({})", self.arguments(op, a, b)),
            Notation::Operator(symbol, level) => (symbol, level),
        };
        let is_on_bits = (Precedence::BitOr..=Precedence::Shift).contains(&level);
        let continues_xor = op == Op::BitXor && matches!(a, Expr::Binary(Op::BitXor, ..));
        let (left, right) = if op.is_comparison() {
            (Precedence::Sum, Precedence::Sum)
        } else if continues_xor {
            (level, Precedence::Sign)
        } else if is_on_bits {
            (Precedence::Atom, Precedence::Sign)
        } else {
            (level.left_operand(), level.right_operand())
        };
        format!(
            "{} {symbol} {}",
            self.within(left, a),
            self.within(right, b)
        )
    }

    /// `a, b, c` for `max(max(a, b), c)`.
    fn arguments(&self, op: Op, a: &Expr, b: &Expr) -> String {
        let earlier = match a {
            Expr::Binary(inner, a, b) if *inner == op => self.arguments(op, a, b),
            _ => self.bare(a),
        };
        format!("{earlier}, {}", self.bare(b))
    }

    /// A run of `and` or of `or` means the same however it is grouped.
    fn connective(&self, a: &Expr, word: &str, b: &Expr, level: Precedence) -> String {
        format!("{} {word} {}", self.within(level, a), self.within(level, b))
    }

    fn choice(&self, [test, yes, no]: &[Expr; 3]) -> String {
        let (test, yes) = (self.beside_keyword(test), self.beside_keyword(yes));
        format!("if {test} then {yes} else {}", self.bare(no))
    }

    fn fold(&self, fold: Fold, list: &Expr) -> String {
        let is_length = fold == Fold::Count && !matches!(list, Expr::Comprehension(..));
        self.call(if is_length { "len" } else { fold.name() }, list)
    }

    /// A comprehension that is the only argument needs no brackets of its own.
    fn call(&self, name: &str, argument: &Expr) -> String {
        let argument = match argument {
            Expr::Comprehension(item, clauses) => self.comprehension(item, clauses),
            _ => self.bare(argument),
        };
        format!("{name}({argument})")
    }

    fn comprehension(&self, item: &Expr, clauses: &[Clause]) -> String {
        let mut text = self.beside_keyword(item);
        for clause in clauses {
            let (introduction, expr) = match clause {
                Clause::For(slot, list) => (format!("for {} in", self.names[*slot]), list),
                Clause::Let(slot, value) => (format!("for {} =", self.names[*slot]), value),
                Clause::If(test) => ("if".into(), test),
            };
            text += &format!(" {introduction} {}", self.beside_keyword(expr));
        }
        text
    }
}

fn constant(datum: &Datum) -> String {
    match datum {
        Datum::Number(number) => number.to_string(),
        Datum::List(items) => bracketed(items.iter().map(constant)),
    }
}

fn bracketed(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interpreter::{ExprEvaluator, Formula};
    use crate::ir::Sequence;

    /// Two variables, and one for the loops at each depth.
    const NAMES: [&str; 7] = ["a", "b", "i", "j", "k", "l", "m"];
    const DEPTH: usize = 4;

    /// A seeded stream of expressions of every form but `piles`.
    struct ExprDice(u64);

    impl ExprDice {
        fn below(&mut self, bound: usize) -> usize {
            self.0 = self.0.wrapping_mul(6364136223846793005);
            self.0 = self.0.wrapping_add(1442695040888963407);
            (self.0 >> 33) as usize % bound
        }

        fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
            choices[self.below(choices.len())]
        }

        fn number(&mut self, depth: usize) -> Expr {
            let form = self.below(if depth == 0 { 2 } else { 14 });
            let next = |dice: &mut ExprDice| Box::new(dice.number(depth - 1));
            match form {
                0 => Expr::number(self.pick(&[-2, -1, 0, 1, 2, 3, 5])),
                1 => Expr::Variable(self.below(2)),
                2 | 3 => Expr::Unary(self.unary(), next(self)),
                4 => Expr::And(next(self), next(self)),
                5 => Expr::Or(next(self), next(self)),
                6 => Expr::If([*next(self), *next(self), *next(self)].into()),
                7 => Expr::Fold(self.fold(), self.list(depth - 1).into()),
                8 => Expr::Index(self.list(depth - 1).into(), Expr::number(0).into()),
                _ => Expr::Binary(self.op(), next(self), next(self)),
            }
        }

        fn list(&mut self, depth: usize) -> Expr {
            let form = self.below(if depth == 0 { 1 } else { 7 });
            let next = |dice: &mut ExprDice| dice.number(depth - 1);
            match form {
                0 => Expr::Constant(Datum::List([4, -1, 0].map(Datum::Number).into())),
                1 => Expr::List(vec![next(self), next(self)]),
                2 => Expr::Range {
                    low: Expr::binary(Op::Max, next(self), Expr::number(-9)).into(),
                    high: Expr::binary(Op::Remainder, next(self), Expr::number(9)).into(),
                    inclusive: self.pick(&[false, true]),
                },
                3 => {
                    let sequence = self.pick(&[Sequence::Powers, Sequence::Digits]);
                    Expr::Sequence(sequence, Expr::number(3).into(), next(self).into())
                }
                4 => Expr::Sorted(self.list(depth - 1).into()),
                5 => Expr::If([next(self), self.list(depth - 1), self.list(depth - 1)].into()),
                _ => {
                    let slot = 2 + depth;
                    let shifted = Expr::binary(Op::Add, Expr::Variable(slot), next(self));
                    let clauses = vec![
                        Clause::For(slot, self.list(depth - 1)),
                        Clause::If(next(self)),
                        Clause::Let(slot + 1, shifted),
                    ];
                    Expr::Comprehension(Expr::Variable(slot + 1).into(), clauses)
                }
            }
        }

        fn unary(&mut self) -> Unary {
            use Unary::*;
            self.pick(&[Negate, Not, Abs, Isqrt, Popcount, IsPrime])
        }

        fn op(&mut self) -> Op {
            use Op::*;
            self.pick(&[
                Add,
                Subtract,
                Multiply,
                Divide,
                Remainder,
                Power,
                BitOr,
                BitXor,
                BitAnd,
                ShiftLeft,
                ShiftRight,
                Min,
                Max,
                Gcd,
                Equal,
                NotEqual,
                Less,
                LessEqual,
                Greater,
                GreaterEqual,
            ])
        }

        fn fold(&mut self) -> Fold {
            let join = Fold::With(self.pick(&[Op::Add, Op::BitXor, Op::Min, Op::Max, Op::Gcd]));
            self.pick(&[join, Fold::Any, Fold::All, Fold::Count])
        }
    }

    #[test]
    fn printed_text_parses_to_the_same_values() {
        let mut dice = ExprDice(1);
        let mut evaluator = ExprEvaluator::new(NAMES.len());
        let mut defined = 0;
        for _ in 0..5000 {
            let expr = dice.number(DEPTH);
            let text = expr.print(&NAMES, Precedence::Choice);
            let mut parsed = Formula::new(&text, None, &NAMES[..2]).expect(&text);
            for variables in [[0, 1], [3, 2], [-2, 7], [5, -1]] {
                evaluator.set_variables(&variables);
                let expected = evaluator.number(&expr);
                let actual = parsed.evaluate(&[], &variables).ok();
                assert_eq!(actual, expected, "{text} at {variables:?}");
                defined += usize::from(expected.is_some());
            }
        }
        assert!(defined > 10_000, "only {defined} values were defined");
    }

    #[test]
    fn brackets_keep_the_meaning_in_c_too() {
        let [a, b] = [0, 1].map(|slot| move || Expr::Variable(slot));
        let print = |expr: Expr| expr.print(&NAMES, Precedence::Choice);
        let xor = || Expr::binary(Op::BitXor, a(), b());
        let less = Expr::binary(Op::Less, a(), b());
        assert_eq!(print(Expr::binary(Op::Equal, xor(), a())), "(a ^ b) == a");
        assert_eq!(print(Expr::binary(Op::BitXor, xor(), a())), "a ^ b ^ a");
        assert_eq!(print(Expr::Unary(Unary::Not, less.into())), "not (a < b)");
    }
}
