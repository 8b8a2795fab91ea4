//! A cursor over tokens, and the errors for finding the wrong one.

use super::ast::Identifier;
use super::lexer::{self, Lexeme, Token};
use crate::Error;
use crate::error::Span;
use crate::limits::MAX_DEPTH;

/// What messages call a [`Token::Break`].
pub(super) const END_OF_STATEMENT: &str = "the end of the statement";

pub(super) struct Parser<'a> {
    lexemes: Vec<Lexeme<'a>>,
    /// The place of the next token.
    at: usize,
    /// The levels above the node being read.
    pub depth: usize,
    /// The greatest depth reached since it was last reset.
    pub deepest: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Result<Parser<'a>, Error> {
        Ok(Parser {
            lexemes: lexer::tokenize(text)?,
            at: 0,
            depth: 0,
            deepest: 0,
        })
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.lexemes.len()
    }

    /// The next token.
    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    /// The token so many after the next. Past the end of the text there are only breaks.
    pub fn ahead(&self, count: usize) -> Token<'a> {
        let lexeme = self.lexemes.get(self.at + count);
        lexeme.map_or(Token::Break, |lexeme| lexeme.token)
    }

    /// The span of the next token, or of the last if there is no next.
    pub fn span(&self) -> Span {
        let lexeme = self.lexemes.get(self.at).or(self.lexemes.last());
        lexeme.map_or(Span::default(), |lexeme| lexeme.span)
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: Span) -> Span {
        let last = self.at.checked_sub(1).and_then(|at| self.lexemes.get(at));
        last.map_or(start, |last| start.to(last.span))
    }

    /// Takes the next token.
    pub fn advance(&mut self) {
        self.at += 1;
    }

    /// Takes the next token if it is this symbol, and says whether it was.
    pub fn eat(&mut self, symbol: &'static str) -> bool {
        let is_next = self.peek() == Token::Symbol(symbol);
        if is_next {
            self.advance();
        }
        is_next
    }

    /// Takes the next token, which must be this symbol.
    pub fn expect(&mut self, symbol: &'static str, help: &str) -> Result<(), Error> {
        if self.eat(symbol) {
            return Ok(());
        }
        // In place of `in`, an `=` is not meant to compare.
        if symbol == "in" && self.peek() == Token::Symbol("=") {
            return Err(self.mismatch("`in`", help));
        }
        Err(self.unexpected(&format!("`{symbol}`"), help))
    }

    /// Takes the next token, which must be a name.
    pub fn name(&mut self, help: &str) -> Result<Identifier, Error> {
        match self.peek() {
            Token::Name(text) => Ok(self.take_name(text)),
            // In place of a name, a symbol is none of the slips that `unexpected` knows.
            Token::Symbol(_) => Err(self.mismatch("a name", help)),
            Token::Number(_) | Token::Text(_) | Token::Break => {
                Err(self.unexpected("a name", help))
            }
        }
    }

    /// Takes the next token, which is the name `text`.
    pub fn take_name(&mut self, text: &str) -> Identifier {
        let span = self.span();
        self.advance();
        Identifier {
            text: text.into(),
            span,
        }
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
            return Err(too_deep(self.span()));
        }
        Ok(())
    }

    /// The next token is not what was wanted. A common slip gets its own remedy in place of `help`.
    pub fn unexpected(&self, wanted: &str, help: &str) -> Error {
        let help = match (self.peek(), self.ahead(1)) {
            (Token::Break, Token::Symbol(_) | Token::Number(_)) => {
                "indent the next line to make it part of this statement"
            }
            (Token::Symbol("="), _) => "write `==` to compare",
            (Token::Text(_), _) => {
                "the language has no strings: quotes hold only the symbols of a `state` line, which \
                 the rules write as 0, 1, 2"
            }
            _ => help,
        };
        self.mismatch(wanted, help)
    }

    fn mismatch(&self, wanted: &str, help: &str) -> Error {
        let found = match self.peek() {
            Token::Symbol(text) | Token::Name(text) => format!("`{text}`"),
            Token::Number(number) => format!("`{number}`"),
            Token::Text(_) => "text in quotes".into(),
            Token::Break => END_OF_STATEMENT.into(),
        };
        Error::at(self.span(), format!("expected {wanted}, found {found}")).with_help(help)
    }
}

pub(crate) fn too_deep(span: Span) -> Error {
    let message = format!("this expression is more than {MAX_DEPTH} levels deep");
    Error::at(span, message)
        .with_help("use `sum`, `any` or `all` over a list in place of a long chain")
}
