//! The operations on numbers, and how the rules write each.
//!
//! [`Op::notation`] and [`Unary::notation`] are the one table of symbols and precedence, for all
//! that reads or prints an expression. What the operations give is in `eval/arithmetic.rs`.

/// How tightly a form of expression binds, loosest first. The order is Python's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// `if C then A else B`, and so any expression.
    Choice,
    /// `..` and `..=`.
    Range,
    /// `or`.
    Or,
    /// `and`.
    And,
    /// `not`.
    Not,
    /// `==`, `!=`, `<`, `<=`, `>` and `>=`.
    Comparison,
    /// `|`.
    BitOr,
    /// `^`.
    BitXor,
    /// `&`.
    BitAnd,
    /// `<<` and `>>`.
    Shift,
    /// `+` and `-`.
    Sum,
    /// `*`, `/` and `%`.
    Product,
    /// `-` before a number.
    Sign,
    /// `**`.
    Power,
    /// What never needs brackets: a name, a call, a list, an item of a list.
    Atom,
}

/// How a run of operators of one precedence is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    /// `a - b - c` is `(a - b) - c`.
    Left,
    /// `a ** b ** c` is `a ** (b ** c)`.
    Right,
    /// `a < b < c` is `a < b and b < c`.
    Chain,
}

impl Precedence {
    /// The next level up, if there is one.
    pub fn tighter(self) -> Precedence {
        match self {
            Precedence::Choice => Precedence::Range,
            Precedence::Range => Precedence::Or,
            Precedence::Or => Precedence::And,
            Precedence::And => Precedence::Not,
            Precedence::Not => Precedence::Comparison,
            Precedence::Comparison => Precedence::BitOr,
            Precedence::BitOr => Precedence::BitXor,
            Precedence::BitXor => Precedence::BitAnd,
            Precedence::BitAnd => Precedence::Shift,
            Precedence::Shift => Precedence::Sum,
            Precedence::Sum => Precedence::Product,
            Precedence::Product => Precedence::Sign,
            Precedence::Sign => Precedence::Power,
            Precedence::Power | Precedence::Atom => Precedence::Atom,
        }
    }

    /// How a run of the infix operators of this level is read.
    pub fn associativity(self) -> Associativity {
        match self {
            Precedence::Comparison => Associativity::Chain,
            Precedence::Power => Associativity::Right,
            _ => Associativity::Left,
        }
    }

    /// The loosest form that needs no brackets on the left of an infix operator of this level.
    pub fn left_operand(self) -> Precedence {
        match self.associativity() {
            Associativity::Left => self,
            Associativity::Right | Associativity::Chain => self.tighter(),
        }
    }

    /// The loosest form that needs no brackets on the right of an infix operator of this level.
    pub fn right_operand(self) -> Precedence {
        match self.associativity() {
            // An exponent may have a sign.
            Associativity::Right => Precedence::Sign,
            Associativity::Left | Associativity::Chain => self.tighter(),
        }
    }
}

/// How the rules write an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// A symbol or a word, before one operand or between two.
    Operator(&'static str, Precedence),
    /// A name, with the operands in brackets after it.
    Function(&'static str),
}

impl Notation {
    fn spelling(self) -> &'static str {
        match self {
            Notation::Operator(text, _) | Notation::Function(text) => text,
        }
    }

    fn precedence(self) -> Precedence {
        match self {
            Notation::Operator(_, precedence) => precedence,
            Notation::Function(_) => Precedence::Atom,
        }
    }
}

/// An operation on one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// The opposite.
    Negate,
    /// 1 for 0, and 0 for any other.
    Not,
    /// The distance from 0.
    Abs,
    /// The square root, rounded down.
    Isqrt,
    /// The number of ones in binary.
    Popcount,
    /// The number of digits in binary, without the sign. That of 0 is 0.
    BitLength,
    /// 1 for a prime, and 0 for any other.
    IsPrime,
}

impl Unary {
    /// How the rules write it.
    pub fn notation(self) -> Notation {
        use Notation::{Function, Operator};
        match self {
            Unary::Not => Operator("not", Precedence::Not),
            Unary::Negate => Operator("-", Precedence::Sign),
            Unary::Abs => Function("abs"),
            Unary::Isqrt => Function("isqrt"),
            Unary::Popcount => Function("popcount"),
            Unary::BitLength => Function("bit_length"),
            Unary::IsPrime => Function("is_prime"),
        }
    }

    /// Its symbol, or the name of its function.
    pub fn spelling(self) -> &'static str {
        self.notation().spelling()
    }

    /// How tightly it binds.
    pub fn precedence(self) -> Precedence {
        self.notation().precedence()
    }

    /// The operation that this symbol stands for before a number.
    pub(crate) fn prefix(symbol: &str) -> Option<Unary> {
        [Unary::Not, Unary::Negate]
            .into_iter()
            .find(|op| op.spelling() == symbol)
    }

    /// An application that failed, as a message shows it.
    pub(crate) fn show(self, a: i64) -> String {
        format!("{}({a})", self.spelling())
    }
}

/// An operation on two numbers, `a` and `b`. A comparison gives 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The sum.
    Add,
    /// The difference.
    Subtract,
    /// The product.
    Multiply,
    /// The quotient, rounded down.
    Divide,
    /// What `Divide` leaves, which has the sign of `b`.
    Remainder,
    /// `a` to the power `b`.
    Power,
    /// The bits of either.
    BitOr,
    /// The bits of exactly one.
    BitXor,
    /// The bits of both.
    BitAnd,
    /// `a` doubled `b` times.
    ShiftLeft,
    /// `a` halved `b` times, rounded down.
    ShiftRight,
    /// The lesser.
    Min,
    /// The greater.
    Max,
    /// The greatest common divisor, which is never negative.
    Gcd,
    /// Whether they are the same.
    Equal,
    /// Whether they differ.
    NotEqual,
    /// Whether `a` is below `b`.
    Less,
    /// Whether `a` is at most `b`.
    LessEqual,
    /// Whether `a` is above `b`.
    Greater,
    /// Whether `a` is at least `b`.
    GreaterEqual,
}

impl Op {
    /// Those that are written between their operands.
    const INFIX: [Op; 17] = [
        Op::Equal,
        Op::NotEqual,
        Op::Less,
        Op::LessEqual,
        Op::Greater,
        Op::GreaterEqual,
        Op::BitOr,
        Op::BitXor,
        Op::BitAnd,
        Op::ShiftLeft,
        Op::ShiftRight,
        Op::Add,
        Op::Subtract,
        Op::Multiply,
        Op::Divide,
        Op::Remainder,
        Op::Power,
    ];

    /// How the rules write it.
    #[inline]
    pub fn notation(self) -> Notation {
        use Notation::{Function, Operator};
        match self {
            Op::Equal => Operator("==", Precedence::Comparison),
            Op::NotEqual => Operator("!=", Precedence::Comparison),
            Op::Less => Operator("<", Precedence::Comparison),
            Op::LessEqual => Operator("<=", Precedence::Comparison),
            Op::Greater => Operator(">", Precedence::Comparison),
            Op::GreaterEqual => Operator(">=", Precedence::Comparison),
            Op::BitOr => Operator("|", Precedence::BitOr),
            Op::BitXor => Operator("^", Precedence::BitXor),
            Op::BitAnd => Operator("&", Precedence::BitAnd),
            Op::ShiftLeft => Operator("<<", Precedence::Shift),
            Op::ShiftRight => Operator(">>", Precedence::Shift),
            Op::Add => Operator("+", Precedence::Sum),
            Op::Subtract => Operator("-", Precedence::Sum),
            Op::Multiply => Operator("*", Precedence::Product),
            Op::Divide => Operator("/", Precedence::Product),
            Op::Remainder => Operator("%", Precedence::Product),
            Op::Power => Operator("**", Precedence::Power),
            Op::Min => Function("min"),
            Op::Max => Function("max"),
            Op::Gcd => Function("gcd"),
        }
    }

    /// Its symbol, or the name of its function.
    pub fn spelling(self) -> &'static str {
        self.notation().spelling()
    }

    /// How tightly it binds, which also tells its [associativity](Precedence::associativity).
    pub fn precedence(self) -> Precedence {
        self.notation().precedence()
    }

    /// Whether it gives 1 or 0 by the order of its operands.
    pub fn is_comparison(self) -> bool {
        self.precedence() == Precedence::Comparison
    }

    /// The operation that this symbol stands for between two numbers.
    pub(crate) fn infix(symbol: &str) -> Option<Op> {
        Op::INFIX.into_iter().find(|op| op.spelling() == symbol)
    }

    /// An application that failed, as a message shows it.
    pub(crate) fn show(self, a: i64, b: i64) -> String {
        match self.notation() {
            Notation::Operator(symbol, _) => format!("{a} {symbol} {b}"),
            Notation::Function(name) => format!("{name}({a}, {b})"),
        }
    }
}
