//! Expressions, by precedence climbing.

use super::ast::{ClauseNode, Node, Syntax};
use super::lexer::{self, Token};
use super::parser::Parser;
use crate::Error;
use crate::error::Span;
use crate::ir::{Associativity, Op, Precedence, Unary};
use crate::limits::MAX_CLAUSES;

/// What may stand between two operands.
#[derive(Clone, Copy)]
enum Infix {
    Range { inclusive: bool },
    Or,
    And,
    Op(Op),
}

impl Infix {
    fn of(token: Token) -> Option<Infix> {
        match token {
            Token::Symbol("..") => Some(Infix::Range { inclusive: false }),
            Token::Symbol("..=") => Some(Infix::Range { inclusive: true }),
            Token::Symbol("or") => Some(Infix::Or),
            Token::Symbol("and") => Some(Infix::And),
            Token::Symbol(symbol) => Op::infix(symbol).map(Infix::Op),
            Token::Number(_) | Token::Name(_) | Token::Text(_) | Token::Break => None,
        }
    }

    fn precedence(self) -> Precedence {
        match self {
            Infix::Range { .. } => Precedence::Range,
            Infix::Or => Precedence::Or,
            Infix::And => Precedence::And,
            Infix::Op(op) => op.precedence(),
        }
    }

    fn join(self, left: Box<Node>, right: Box<Node>) -> Syntax {
        match self {
            Infix::Range { inclusive } => Syntax::Range {
                low: left,
                high: right,
                inclusive,
            },
            Infix::Or => Syntax::Or(left, right),
            Infix::And => Syntax::And(left, right),
            Infix::Op(op) => Syntax::Binary(op, left, right),
        }
    }
}

/// Parses text that is one expression and nothing more.
pub(crate) fn parse_expression(text: &str) -> Result<Node, Error> {
    let mut parser = Parser::new(text)?;
    let node = parser.expression()?;
    if parser.peek() == Token::Break {
        parser.advance();
    }
    if !parser.is_done() {
        return Err(parser.unexpected("the end", "write one expression"));
    }
    Ok(node)
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Node, Error> {
        self.binding(Precedence::Choice)
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    fn binding(&mut self, loosest: Precedence) -> Result<Node, Error> {
        self.depth += 1;
        let deepest_outside = std::mem::take(&mut self.deepest);
        self.reach(self.depth)?;

        let start = self.span();
        let mut node = self.operand()?;
        loop {
            // Each operator pushes all that came before it one level down.
            let pushed_down = self.deepest + 1;
            let syntax = match Infix::of(self.peek()) {
                Some(infix) if infix.precedence() >= loosest => self.operator(node, infix)?,
                None if self.eat("[") => self.index(node)?,
                None if Precedence::Comparison >= loosest && self.is_at_membership() => {
                    self.membership(node)?
                }
                _ => break,
            };
            self.reach(pushed_down)?;
            node = self.node(syntax, start);
        }

        self.deepest = self.deepest.max(deepest_outside);
        self.depth -= 1;
        Ok(node)
    }

    /// What follows `list[`.
    fn index(&mut self, list: Node) -> Result<Syntax, Error> {
        let index = self.expression()?;
        self.expect("]", "an index is one number: `list[i]`, or `list[i][j]`")?;
        Ok(Syntax::Index(list.into(), index.into()))
    }

    /// Takes the next token, which is `infix`, and its right operand.
    fn operator(&mut self, left: Node, infix: Infix) -> Result<Syntax, Error> {
        let precedence = infix.precedence();
        if precedence.associativity() == Associativity::Chain {
            return self.comparisons(left);
        }
        self.advance();
        let right = self.binding(precedence.right_operand())?;
        Ok(infix.join(left.into(), right.into()))
    }

    /// What follows `a` in `a < b <= c`.
    fn comparisons(&mut self, first: Node) -> Result<Syntax, Error> {
        let mut links = Vec::new();
        while let Some(Infix::Op(op)) = Infix::of(self.peek())
            && op.is_comparison()
        {
            self.advance();
            links.push((op, self.binding(op.precedence().right_operand())?));
            // Lowering nests each link inside the one before it.
            self.reach(self.depth + links.len())?;
        }
        self.refuse_chained_membership()?;
        Ok(Syntax::Compare(first.into(), links))
    }

    fn is_at_membership(&self) -> bool {
        matches!(
            (self.peek(), self.ahead(1)),
            (Token::Symbol("in"), _) | (Token::Symbol("not"), Token::Symbol("in"))
        )
    }

    /// What follows `x` in `x in LIST` or `x not in LIST`.
    fn membership(&mut self, item: Node) -> Result<Syntax, Error> {
        let start = item.span;
        let is_negated = self.eat("not");
        self.advance();
        let test = Syntax::In(item.into(), self.list_to_search()?.into());
        self.refuse_chained_membership()?;
        if is_negated {
            return Ok(Syntax::Unary(Unary::Not, self.node(test, start).into()));
        }
        Ok(test)
    }

    /// After `in`, a range binds as tightly as a list does: `x in 1..=3 and y > 0`.
    fn list_to_search(&mut self) -> Result<Node, Error> {
        let start = self.span();
        let tightness = Precedence::Comparison.right_operand();
        let list = self.binding(tightness)?;
        let Some(range @ Infix::Range { .. }) = Infix::of(self.peek()) else {
            return Ok(list);
        };
        self.advance();
        let high = self.binding(tightness)?;
        Ok(self.node(range.join(list.into(), high.into()), start))
    }

    /// Python reads `a < b in LIST` as a chain, which few who write it mean.
    fn refuse_chained_membership(&self) -> Result<(), Error> {
        let compares = matches!(Infix::of(self.peek()), Some(Infix::Op(op)) if op.is_comparison());
        if compares || self.is_at_membership() {
            let error = Error::at(self.span(), "`in` cannot be part of a chain of comparisons");
            return Err(error.with_help("join the tests with `and`, or put one in brackets"));
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<Node, Error> {
        let start = self.span();
        let syntax = match self.peek() {
            Token::Number(number) => self.number(number)?,
            Token::Name(text) => self.name_or_call(text)?,
            Token::Symbol("if") => self.conditional()?,
            Token::Symbol("(") => self.bracketed()?,
            Token::Symbol("[") => {
                self.advance();
                self.items("]")?
            }
            Token::Symbol("~") => self.complement()?,
            Token::Symbol(symbol) if let Some(op) = Unary::prefix(symbol) => self.prefixed(op)?,
            Token::Symbol(_) | Token::Text(_) | Token::Break => {
                return Err(self.unexpected_operand());
            }
        };
        Ok(self.node(syntax, start))
    }

    fn unexpected_operand(&self) -> Error {
        let help = "write a number, a name, a list or a function call here";
        self.unexpected("an expression", help)
    }

    fn number(&mut self, number: u64) -> Result<Syntax, Error> {
        let number = i64::try_from(number).map_err(|_| lexer::too_large(self.span()))?;
        self.advance();
        Ok(Syntax::Number(number))
    }

    fn name_or_call(&mut self, text: &str) -> Result<Syntax, Error> {
        let name = self.take_name(text);
        if self.eat("(") {
            Ok(Syntax::Call(name, self.arguments()?))
        } else {
            Ok(Syntax::Name(name.text))
        }
    }

    /// Takes the next token, which is `op`, and its operand.
    fn prefixed(&mut self, op: Unary) -> Result<Syntax, Error> {
        self.advance();
        // The least number is read with its sign, since it is too large without.
        let is_least_number = op == Unary::Negate
            && self.peek() == Token::Number(i64::MIN.unsigned_abs())
            && self.ahead(1) != Token::Symbol(Op::Power.spelling());
        if is_least_number {
            self.advance();
            return Ok(Syntax::Number(i64::MIN));
        }
        let operand = self.binding(op.precedence())?;
        Ok(Syntax::Unary(op, operand.into()))
    }

    /// `~a`, which is `-1 - a`.
    fn complement(&mut self) -> Result<Syntax, Error> {
        let sign = self.span();
        self.advance();
        let all_ones = self.node(Syntax::Number(-1), sign);
        let operand = self.binding(Precedence::Sign)?;
        Ok(Syntax::Binary(
            Op::Subtract,
            all_ones.into(),
            operand.into(),
        ))
    }

    /// `(A)`.
    fn bracketed(&mut self) -> Result<Syntax, Error> {
        self.advance();
        let inner = self.expression()?;
        self.expect(")", "close the bracket; lists and positions go in `[ ]`")?;
        Ok(inner.syntax)
    }

    /// `if C then A else B`.
    fn conditional(&mut self) -> Result<Syntax, Error> {
        const HELP: &str = "a choice is written `if C then A else B`";
        let condition = self.expression_after("if", HELP)?;
        let yes = self.expression_after("then", HELP)?;
        let no = self.expression_after("else", HELP)?;
        Ok(Syntax::If([condition, yes, no].into()))
    }

    /// What follows `name(`. A comprehension there is one argument, and needs no `[ ]`.
    fn arguments(&mut self) -> Result<Vec<Node>, Error> {
        let start = self.span();
        match self.items(")")? {
            Syntax::List(arguments) => Ok(arguments),
            comprehension => Ok(vec![self.node(comprehension, start)]),
        }
    }

    /// A list or a comprehension, up to and including `close`.
    fn items(&mut self, close: &'static str) -> Result<Syntax, Error> {
        const HELP: &str =
            "separate items with commas, and close the bracket; a choice is `if C then A else B`";
        let mut items = Vec::new();
        while !self.eat(close) {
            let item = self.expression()?;
            if items.is_empty() && self.peek() == Token::Symbol("for") {
                let clauses = self.clauses()?;
                self.expect(close, HELP)?;
                return Ok(Syntax::Comprehension(item.into(), clauses));
            }
            items.push(item);
            if !self.eat(",") {
                self.expect(close, HELP)?;
                break;
            }
        }
        Ok(Syntax::List(items))
    }

    /// Any `for x in SEQ, y = EXPR` and `if COND`, in order.
    pub(super) fn clauses(&mut self) -> Result<Vec<ClauseNode>, Error> {
        let mut clauses = Vec::new();
        loop {
            if self.eat("if") {
                clauses.push(ClauseNode::If(self.expression()?));
            } else if self.eat("for") || (!clauses.is_empty() && self.eat(",")) {
                clauses.push(self.naming_clause()?);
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

    /// `x in SEQ` or `y = EXPR`.
    fn naming_clause(&mut self) -> Result<ClauseNode, Error> {
        const HELP: &str =
            "write `for x in SEQUENCE`, and `, y in SEQUENCE` or `, y = VALUE` for more";
        let name = self.name(HELP)?;
        if self.eat("=") {
            Ok(ClauseNode::Let(name, self.expression()?))
        } else {
            Ok(ClauseNode::For(name, self.expression_after("in", HELP)?))
        }
    }

    /// The expression after a symbol that must come next.
    pub(super) fn expression_after(
        &mut self,
        symbol: &'static str,
        help: &str,
    ) -> Result<Node, Error> {
        self.expect(symbol, help)?;
        self.expression()
    }

    /// The node that began at `start` and ends with the last token taken.
    fn node(&self, syntax: Syntax, start: Span) -> Node {
        let span = self.since(start);
        Node { syntax, span }
    }
}
