//! Statements.

use pilebase::{Outcome, ValueKind};

use super::ast::{Rule, Statement};
use super::lexer::Token;
use super::parser::Parser;
use crate::Error;
use crate::error::{Span, suggest};
use crate::limits::{MAX_CLAUSES, MAX_STATEMENTS};

/// Each statement's first word, and an example of it.
const FORMS: [(&str, &str); 14] = [
    ("param", "param size = 1000"),
    ("let", "let top = 2 * size"),
    ("state", "state a, b in 0..=size"),
    ("where", "where b <= a"),
    ("move", "move take for k in 1..=3 if k != 2 -> [n - k]"),
    ("win", "win if n == 0"),
    ("lose", "lose if n == 0"),
    ("draw", "draw if n == 0"),
    ("misere", "misere"),
    ("value", "value grundy"),
    ("opening", "opening n in 1..=size -> [n, n - 1]"),
    ("play", "play merge with p, q -> [p + q]"),
    ("piles", "piles count 4, size 30"),
    ("reduce", "reduce -> [len(piles), sum(piles)]"),
];

pub(crate) fn parse_file(text: &str) -> Result<Vec<(Statement, Span)>, Error> {
    let mut parser = Parser::new(text)?;
    let mut statements = Vec::new();
    while !parser.is_done() {
        let start = parser.span();
        if statements.len() == MAX_STATEMENTS {
            let message = format!("there are more than {MAX_STATEMENTS} statements");
            return Err(Error::at(start, message)
                .with_help("put the data in a list, and loop over it with `for`"));
        }
        statements.push((parser.statement()?, parser.since(start)));
        parser.advance();
    }
    Ok(statements)
}

impl Parser<'_> {
    fn statement(&mut self) -> Result<Statement, Error> {
        let word = self.name(
            "a statement starts with its keyword; indent a line that continues the one above",
        )?;
        let keywords = FORMS.map(|(keyword, _)| keyword);
        let Some((keyword, example)) = FORMS.into_iter().find(|&(keyword, _)| keyword == word.text)
        else {
            let help = suggest(
                &word.text,
                keywords,
                format!("a statement starts with one of: {}", keywords.join(", ")),
            );
            return Err(Error::at(
                word.span,
                format!("`{}` does not start a statement", word.text),
            )
            .with_help(help));
        };
        let help = &format!("write it like `{example}`");
        let after = |parser: &mut Self, symbol| {
            parser
                .expect(symbol, help)
                .and_then(|()| parser.expression())
        };
        let statement = match keyword {
            "param" => Statement::Param(self.name(help)?, after(self, "=")?),
            "let" => Statement::Let(self.name(help)?, after(self, "=")?),
            "state" => Statement::State(
                self.separated(|parser| parser.name(help))?,
                after(self, "in")?,
            ),
            "where" => Statement::Where(self.expression()?),
            "move" => Statement::Move(self.rule(false, help)?),
            "play" => Statement::Play(self.rule(true, help)?),
            "win" => Statement::End(Outcome::Win, after(self, "if")?),
            "lose" => Statement::End(Outcome::Lose, after(self, "if")?),
            "draw" => Statement::End(Outcome::Draw, after(self, "if")?),
            "misere" => Statement::Misere,
            "value" => Statement::Value(self.value_kind()?),
            "opening" => {
                Statement::Opening(self.name(help)?, after(self, "in")?, after(self, "->")?)
            }
            "piles" => Statement::Piles(
                self.separated(|parser| Ok((parser.name(help)?, parser.expression()?)))?,
            ),
            _ => Statement::Reduce(after(self, "->")?),
        };
        match self.peek() {
            Token::Break => Ok(statement),
            Token::Name(word) if keywords.contains(&word) => Err(self.unexpected(
                "the end of the statement",
                "start each statement in the first column of a line",
            )),
            _ => Err(self.unexpected("the end of the statement", help)),
        }
    }

    fn rule(&mut self, is_play: bool, help: &str) -> Result<Rule, Error> {
        let name = self.name(help)?;
        let mut with = Vec::new();
        if is_play && self.peek() == Token::Name("with") {
            self.advance();
            with = self.separated(|parser| parser.name(help))?;
        }
        if with.len() > MAX_CLAUSES {
            let message = format!("this play picks up more than {MAX_CLAUSES} piles");
            return Err(
                Error::at(name.span, message).with_help("drop `with`, and list the whole new bag")
            );
        }
        let clauses = self.clauses()?;
        self.expect("->", help)?;
        let target = self.expression()?;
        if matches!(self.peek(), Token::Symbol("if" | "for")) {
            return Err(
                self.unexpected("the end of the statement", "put `for` and `if` before `->`")
            );
        }
        Ok(Rule {
            name,
            with,
            clauses,
            target,
        })
    }

    fn value_kind(&mut self) -> Result<ValueKind, Error> {
        let kind = match self.peek() {
            Token::Name("outcome") => ValueKind::Outcome,
            Token::Name("grundy") => ValueKind::Grundy,
            Token::Name("remoteness") => ValueKind::Remoteness,
            _ => {
                return Err(self.unexpected(
                    "a kind of value",
                    "write `outcome`, `grundy` or `remoteness`",
                ));
            }
        };
        self.advance();
        Ok(kind)
    }
}
