//! A cursor over tokens.

use super::ast::Name;
use super::lexer::{self, Token};
use crate::Error;
use crate::error::Span;
use crate::limits::MAX_DEPTH;

pub(super) struct Parser<'a> {
    tokens: Vec<(Token<'a>, Span)>,
    at: usize,
    /// The levels above the node being read.
    pub depth: usize,
    /// The greatest depth reached since it was last reset.
    pub deepest: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Result<Parser<'a>, Error> {
        Ok(Parser {
            tokens: lexer::tokenize(text)?,
            at: 0,
            depth: 0,
            deepest: 0,
        })
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens
            .get(self.at + count)
            .map_or(Token::Break, |&(token, _)| token)
    }

    /// The span of the next token.
    pub fn span(&self) -> Span {
        self.tokens
            .get(self.at)
            .or(self.tokens.last())
            .map_or(Span::default(), |&(_, span)| span)
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self
            .tokens
            .get(self.at.wrapping_sub(1))
            .map_or(start, |&(_, span)| span))
    }

    pub fn advance(&mut self) {
        self.at += 1;
    }

    pub fn eat(&mut self, symbol: &'static str) -> bool {
        let found = self.peek() == Token::Symbol(symbol);
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, symbol: &'static str, help: &str) -> Result<(), Error> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{symbol}`"), help))
        }
    }

    pub fn name(&mut self, help: &str) -> Result<Name, Error> {
        let Token::Name(text) = self.peek() else {
            return Err(self.unexpected("a name", help));
        };
        let name = Name {
            text: text.into(),
            span: self.span(),
        };
        self.advance();
        Ok(name)
    }

    /// One or more of something, separated by commas.
    pub fn separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Notes that the tree reaches `depth`.
    pub fn reach(&mut self, depth: usize) -> Result<(), Error> {
        self.deepest = self.deepest.max(depth);
        if depth > MAX_DEPTH {
            Err(too_deep(self.span()))
        } else {
            Ok(())
        }
    }

    pub fn unexpected(&self, wanted: &str, help: &str) -> Error {
        let (found, help) = match self.peek() {
            Token::Break if matches!(self.ahead(1), Token::Symbol(_) | Token::Number(_)) => (
                "the end of the statement".into(),
                "indent the next line to make it part of this statement",
            ),
            Token::Break => ("the end of the statement".into(), help),
            Token::Symbol(text) if wanted == "a name" => (format!("`{text}`"), help),
            Token::Symbol("=") if wanted != "`in`" => ("`=`".into(), "write `==` to compare"),
            Token::Symbol("in") => (
                "`in`".into(),
                "to test for an item, write `any(y == x for y in LIST)`",
            ),
            Token::Symbol(text) => (format!("`{text}`"), help),
            Token::Name(text) => (format!("`{text}`"), help),
            Token::Number(number) => (format!("`{number}`"), help),
        };
        Error::at(self.span(), format!("expected {wanted}, found {found}")).with_help(help)
    }
}

pub(crate) fn too_deep(span: Span) -> Error {
    Error::at(
        span,
        format!("this expression is more than {MAX_DEPTH} levels deep"),
    )
    .with_help("use `sum`, `any` or `all` over a list in place of a long chain")
}
