//! A term in the rule language.

use pilebase_rules::ir::{Op, Unary};

use super::{Listing, Term};

// How tightly each form binds, loosest first.
const IF: u8 = 0;
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const BITS: u8 = 5;
const SUM: u8 = 6;
const PRODUCT: u8 = 7;
const SIGN: u8 = 8;
const ATOM: u8 = 9;

impl Term {
    /// The text, given the names of the axes. Bags have none.
    pub fn spell(&self, names: &[String]) -> String {
        self.form(names).0
    }

    /// The text as one side of a comparison.
    pub fn spell_operand(&self, names: &[String]) -> String {
        self.within(SUM, names)
    }

    /// The text, in brackets if it binds less tightly than `least`.
    fn within(&self, least: u8, names: &[String]) -> String {
        let (text, strength) = self.form(names);
        if strength < least {
            format!("({text})")
        } else {
            text
        }
    }

    fn form(&self, names: &[String]) -> (String, u8) {
        let call = |function: &str, a: &Term| (format!("{function}({})", a.spell(names)), ATOM);
        match self {
            Term::Number(n) => (n.to_string(), if *n < 0 { SIGN } else { ATOM }),
            Term::Coordinate(at) => (
                names
                    .get(*at)
                    .cloned()
                    .unwrap_or_else(|| format!("piles[{at}]")),
                ATOM,
            ),
            Term::Unary(Unary::Negate, a) => (format!("-{}", a.within(ATOM, names)), SIGN),
            Term::Unary(Unary::Not, a) => (format!("not {}", a.within(ATOM, names)), NOT),
            Term::Unary(Unary::Abs, a) => call("abs", a),
            Term::Unary(Unary::Isqrt, a) => call("isqrt", a),
            Term::Unary(Unary::Popcount, a) => call("popcount", a),
            Term::Unary(Unary::IsPrime, a) => call("is_prime", a),
            Term::Binary(op, a, b) => binary(*op, a, b, names),
            Term::And(a, b) => (
                format!("{} and {}", a.within(AND, names), b.within(AND, names)),
                AND,
            ),
            Term::Or(a, b) => (
                format!("{} or {}", a.within(OR, names), b.within(OR, names)),
                OR,
            ),
            Term::If(test, yes, no) => (
                format!(
                    "if {} then {} else {}",
                    test.within(OR, names),
                    yes.within(OR, names),
                    no.spell(names)
                ),
                IF,
            ),
            Term::Item(list, index) => (format!("{list:?}[{}]", index.spell(names)), ATOM),
            Term::Among(a, list, listing) => {
                let mut item = "k".to_string();
                while names.contains(&item) {
                    item.push('k');
                }
                let list = match listing {
                    Listing::Literal => format!("{list:?}"),
                    Listing::Fibonacci => format!("fibonacci({})", a.spell(names)),
                    Listing::Powers(base) => format!("powers({base}, {})", a.spell(names)),
                };
                (
                    format!(
                        "any({} == {item} for {item} in {list})",
                        a.within(SUM, names)
                    ),
                    ATOM,
                )
            }
            Term::DigitSum(a) => (format!("sum(digits({}))", a.spell(names)), ATOM),
            Term::Piles(op, each) => (over_piles(*op, each), ATOM),
        }
    }
}

fn binary(op: Op, a: &Term, b: &Term, names: &[String]) -> (String, u8) {
    let (symbol, strength) = match op {
        Op::Min | Op::Max | Op::Gcd => {
            return (
                format!("{}({})", function(op), arguments(op, a, b, names)),
                ATOM,
            );
        }
        Op::Add => ("+", SUM),
        Op::Subtract => ("-", SUM),
        Op::Multiply => ("*", PRODUCT),
        Op::Divide => ("/", PRODUCT),
        Op::Remainder => ("%", PRODUCT),
        Op::Power => ("**", BITS),
        Op::BitOr => ("|", BITS),
        Op::BitXor => ("^", BITS),
        Op::BitAnd => ("&", BITS),
        Op::ShiftLeft => ("<<", BITS),
        Op::ShiftRight => (">>", BITS),
        Op::Equal => ("==", COMPARISON),
        Op::NotEqual => ("!=", COMPARISON),
        Op::Less => ("<", COMPARISON),
        Op::LessEqual => ("<=", COMPARISON),
        Op::Greater => (">", COMPARISON),
        Op::GreaterEqual => (">=", COMPARISON),
    };
    // Bit operations get brackets on all sides, so that a formula means the same when pasted into C.
    let (left, right) = match strength {
        COMPARISON => (SUM, SUM),
        BITS if op == Op::BitXor && matches!(a, Term::Binary(Op::BitXor, ..)) => (BITS, SIGN),
        BITS => (ATOM, SIGN),
        _ => (strength, strength + 1),
    };
    (
        format!(
            "{} {symbol} {}",
            a.within(left, names),
            b.within(right, names)
        ),
        strength,
    )
}

/// `a, b, c` for `max(max(a, b), c)`.
fn arguments(op: Op, a: &Term, b: &Term, names: &[String]) -> String {
    let first = match a {
        Term::Binary(inner, a, b) if *inner == op => arguments(op, a, b, names),
        _ => a.spell(names),
    };
    format!("{first}, {}", b.spell(names))
}

fn function(op: Op) -> &'static str {
    match op {
        Op::Min => "min",
        Op::Max => "max",
        Op::Gcd => "gcd",
        Op::BitXor => "xor",
        _ => "sum",
    }
}

fn over_piles(op: Op, each: &Term) -> String {
    let text = each.within(OR, &["p".into()]);
    match (op, each) {
        (Op::Add, Term::Number(1)) => "len(piles)".into(),
        (Op::Add, Term::Binary(test, ..)) if test.is_comparison() => {
            format!("count(p for p in piles if {text})")
        }
        (_, Term::Coordinate(_)) => format!("{}(piles)", function(op)),
        _ => format!("{}({text} for p in piles)", function(op)),
    }
}
