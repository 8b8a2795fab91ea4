//! Expressions, by precedence climbing.

use super::ast::{Clause, Kind, Name, Node};
use super::lexer::{self, Token};
use super::parser::Parser;
use crate::Error;
use crate::eval::arithmetic::{Op, Unary};
use crate::limits::MAX_CLAUSES;

const RANGE: u8 = 1;
const NOT: u8 = 4;
const COMPARE: u8 = 5;
const NEGATE: u8 = 12;
const POWER: u8 = 13;

/// How tightly an infix symbol binds, and its operation where it is arithmetic.
fn infix(token: Token) -> Option<(u8, Option<Op>)> {
    let Token::Symbol(symbol) = token else {
        return None;
    };
    let (level, op) = match symbol {
        ".." | "..=" => return Some((RANGE, None)),
        "or" => return Some((2, None)),
        "and" => return Some((3, None)),
        "==" => (COMPARE, Op::Equal),
        "!=" => (COMPARE, Op::NotEqual),
        "<" => (COMPARE, Op::Less),
        "<=" => (COMPARE, Op::LessEqual),
        ">" => (COMPARE, Op::Greater),
        ">=" => (COMPARE, Op::GreaterEqual),
        "|" => (6, Op::BitOr),
        "^" => (7, Op::BitXor),
        "&" => (8, Op::BitAnd),
        "<<" => (9, Op::ShiftLeft),
        ">>" => (9, Op::ShiftRight),
        "+" => (10, Op::Add),
        "-" => (10, Op::Subtract),
        "*" => (11, Op::Multiply),
        "/" => (11, Op::Divide),
        "%" => (11, Op::Remainder),
        "**" => (POWER, Op::Power),
        _ => return None,
    };
    Some((level, Some(op)))
}

/// Parses text that is one expression and nothing more.
pub(crate) fn parse_expression(text: &str) -> Result<Node, Error> {
    let mut parser = Parser::new(text)?;
    let node = parser.expression()?;
    if parser.peek() == Token::Break {
        parser.advance();
    }
    if parser.is_done() {
        Ok(node)
    } else {
        Err(parser.unexpected("the end", "write one expression"))
    }
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Node, Error> {
        self.binding(0)
    }

    /// An expression whose operators bind at least as tightly as `least`.
    fn binding(&mut self, least: u8) -> Result<Node, Error> {
        self.depth += 1;
        let outer = std::mem::take(&mut self.deepest);
        self.reach(self.depth)?;
        let start = self.span();
        let mut node = self.operand()?;
        loop {
            // Each operator pushes all that came before it one level down.
            let below = self.deepest + 1;
            let token = self.peek();
            let kind = if self.eat("[") {
                let index = self.expression()?;
                self.expect("]", "an index is one number: `list[i]`, or `list[i][j]`")?;
                Kind::Index(node.into(), index.into())
            } else {
                match infix(token) {
                    Some((level, op)) if level >= least => self.operator(node, level, op)?,
                    _ => break,
                }
            };
            self.reach(below)?;
            node = Node {
                kind,
                span: self.since(start),
            };
        }
        self.deepest = self.deepest.max(outer);
        self.depth -= 1;
        Ok(node)
    }

    fn operator(&mut self, left: Node, level: u8, op: Option<Op>) -> Result<Kind, Error> {
        if level == COMPARE {
            let mut links = Vec::new();
            while let Some((COMPARE, Some(op))) = infix(self.peek()) {
                self.advance();
                links.push((op, self.binding(COMPARE + 1)?));
                self.reach(self.depth + links.len())?;
            }
            return Ok(Kind::Compare(left.into(), links));
        }
        let symbol = self.peek();
        self.advance();
        let (left, right) = (
            left.into(),
            self.binding(if level == POWER { NEGATE } else { level + 1 })?
                .into(),
        );
        Ok(match (op, symbol) {
            (Some(op), _) => Kind::Binary(op, left, right),
            (None, Token::Symbol("and")) => Kind::And(left, right),
            (None, Token::Symbol("or")) => Kind::Or(left, right),
            (None, _) => Kind::Range {
                low: left,
                high: right,
                inclusive: symbol == Token::Symbol("..="),
            },
        })
    }

    fn operand(&mut self) -> Result<Node, Error> {
        let (token, start) = (self.peek(), self.span());
        if !matches!(
            token,
            Token::Number(_) | Token::Name(_) | Token::Symbol("-" | "not" | "if" | "(" | "[")
        ) {
            return Err(self.unexpected(
                "an expression",
                "write a number, a name, a list or a function call here",
            ));
        }
        self.advance();
        let kind = match token {
            Token::Number(number) => {
                Kind::Number(number.try_into().map_err(|_| lexer::too_large(start))?)
            }
            Token::Name(text) if self.eat("(") => Kind::Call(
                Name {
                    text: text.into(),
                    span: start,
                },
                self.arguments()?,
            ),
            Token::Name(text) => Kind::Name(text.into()),
            Token::Symbol("-")
                if self.peek() == Token::Number(1 << 63)
                    && self.ahead(1) != Token::Symbol("**") =>
            {
                self.advance();
                Kind::Number(i64::MIN)
            }
            Token::Symbol("-") => Kind::Unary(Unary::Negate, self.binding(NEGATE)?.into()),
            Token::Symbol("not") => Kind::Unary(Unary::Not, self.binding(NOT)?.into()),
            Token::Symbol("if") => self.conditional()?,
            Token::Symbol("(") => {
                let inner = self.expression()?;
                self.expect(")", "close the bracket; lists and positions go in `[ ]`")?;
                inner.kind
            }
            _ => self.items("]")?,
        };
        Ok(Node {
            kind,
            span: self.since(start),
        })
    }

    fn conditional(&mut self) -> Result<Kind, Error> {
        const HELP: &str = "a choice is written `if C then A else B`";
        let condition = self.expression()?;
        self.expect("then", HELP)?;
        let yes = self.expression()?;
        self.expect("else", HELP)?;
        Ok(Kind::If([condition, yes, self.expression()?].into()))
    }

    fn arguments(&mut self) -> Result<Vec<Node>, Error> {
        let start = self.span();
        Ok(match self.items(")")? {
            Kind::List(items) => items,
            kind => vec![Node {
                kind,
                span: self.since(start),
            }],
        })
    }

    /// A list or a comprehension, up to and including `close`.
    fn items(&mut self, close: &'static str) -> Result<Kind, Error> {
        const HELP: &str =
            "separate items with commas, and close the bracket; a choice is `if C then A else B`";
        let mut items = Vec::new();
        while !self.eat(close) {
            let item = self.expression()?;
            if items.is_empty() && self.peek() == Token::Symbol("for") {
                let clauses = self.clauses()?;
                self.expect(close, HELP)?;
                return Ok(Kind::Comprehension(item.into(), clauses));
            }
            items.push(item);
            if !self.eat(",") {
                self.expect(close, HELP)?;
                break;
            }
        }
        Ok(Kind::List(items))
    }

    /// Any `for x in SEQ, y = EXPR` and `if COND`, in order.
    pub(super) fn clauses(&mut self) -> Result<Vec<Clause>, Error> {
        const HELP: &str =
            "write `for x in SEQUENCE`, and `, y in SEQUENCE` or `, y = VALUE` for more";
        let mut clauses = Vec::new();
        loop {
            if self.eat("if") {
                clauses.push(Clause::If(self.expression()?));
            } else if self.eat("for") || (!clauses.is_empty() && self.eat(",")) {
                let name = self.name(HELP)?;
                clauses.push(if self.eat("=") {
                    Clause::Let(name, self.expression()?)
                } else {
                    self.expect("in", HELP)?;
                    Clause::For(name, self.expression()?)
                });
            } else {
                return Ok(clauses);
            }
            if clauses.len() > MAX_CLAUSES {
                let message =
                    format!("there are more than {MAX_CLAUSES} `for` and `if` clauses here");
                return Err(Error::at(self.span(), message).with_help("join conditions with `and`"));
            }
        }
    }
}
