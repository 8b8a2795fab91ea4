//! From text to tokens, with a `Break` after each statement.

use super::slips;
use crate::Error;
use crate::error::Span;
use crate::limits::MAX_NAME;
use crate::text::{is_in_name, without_comment};

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 27] = [
    "..=", "..", "->", "==", "!=", "<=", ">=", "<<", ">>", "**", "<", ">", "=", "+", "-", "*", "/",
    "%", "|", "^", "&", "~", "(", ")", "[", "]", ",",
];
const RESERVED: [&str; 8] = ["if", "then", "else", "for", "in", "and", "or", "not"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// Without a sign, so that it can hold the digits of `i64::MIN`.
    Number(u64),
    Name(&'a str),
    /// What is between quotes.
    Text(&'a str),
    /// Punctuation or a reserved word.
    Symbol(&'static str),
    /// The end of a statement.
    Break,
}

/// A token, and where it is written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme<'a> {
    pub token: Token<'a>,
    pub span: Span,
}

pub(super) fn tokenize(text: &str) -> Result<Vec<Lexeme<'_>>, Error> {
    let mut lexer = Lexer::default();
    let mut start = 0;
    for line in text.split('\n') {
        lexer.line(without_comment(line), start)?;
        start += line.len() + 1;
    }
    lexer.end_statement();
    Ok(lexer.lexemes)
}

#[derive(Default)]
struct Lexer<'a> {
    lexemes: Vec<Lexeme<'a>>,
    /// The indent of the first statement, so that rules may sit indented in a program's source.
    margin: Option<usize>,
}

impl<'a> Lexer<'a> {
    /// Adds a line without its comment, which is at byte `start` of the text.
    fn line(&mut self, code: &'a str, start: usize) -> Result<(), Error> {
        let mut rest = code.trim_start_matches(is_space);
        if rest.is_empty() {
            return Ok(());
        }

        let leading = &code[..code.len() - rest.len()];
        let indent = leading.chars().filter(|c| c.is_whitespace()).count();
        let margin = *self.margin.get_or_insert(indent);
        let continues_statement = indent > margin || rest.starts_with([']', ')']);
        if !continues_statement {
            self.end_statement();
        }

        while !rest.is_empty() {
            let lexeme = first_lexeme(rest, start + code.len() - rest.len())?;
            self.lexemes.push(lexeme);
            rest = rest[lexeme.span.len()..].trim_start_matches(is_space);
        }
        Ok(())
    }

    fn end_statement(&mut self) {
        if let Some(last) = self.lexemes.last() {
            let span = Span::of("", last.span.end);
            self.lexemes.push(Lexeme {
                token: Token::Break,
                span,
            });
        }
    }
}

/// White space, and the characters of no width that come with pasted text.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// The first token of `rest`, which is at byte `start` of the text.
fn first_lexeme(rest: &str, start: usize) -> Result<Lexeme<'_>, Error> {
    let word_length = rest.find(|c| !is_in_name(c)).unwrap_or(rest.len());
    if word_length > 0 {
        let word = &rest[..word_length];
        let span = Span::of(word, start);
        let token = word_token(word, span)?;
        return Ok(Lexeme { token, span });
    }

    if let Some((text, _)) = rest.strip_prefix('"').and_then(|own| own.split_once('"')) {
        return Ok(Lexeme {
            token: Token::Text(text),
            span: Span::of(&rest[..text.len() + 2], start),
        });
    }

    let symbol = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol));
    slips::check(rest, start, symbol)?;
    let Some(symbol) = symbol else {
        return Err(slips::stray(rest.chars().next().unwrap_or(' '), start));
    };
    Ok(Lexeme {
        token: Token::Symbol(symbol),
        span: Span::of(symbol, start),
    })
}

/// A number, a reserved word or a name.
fn word_token(word: &str, span: Span) -> Result<Token<'_>, Error> {
    if word.len() > MAX_NAME {
        let message = format!("this word is longer than {MAX_NAME} bytes");
        return Err(Error::at(span, message).with_help("shorten it"));
    }
    if word.starts_with(char::is_numeric) {
        return Ok(Token::Number(number(word, span)?));
    }
    let reserved = RESERVED.into_iter().find(|&reserved| reserved == word);
    Ok(reserved.map_or(Token::Name(word), Token::Symbol))
}

fn number(word: &str, span: Span) -> Result<u64, Error> {
    let plain = word.replace('_', "");
    let (digits, radix) = match plain.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0o" | "0O", digits)) => (digits, 8),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (plain.as_str(), 10),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        let help = slips::respell_word(word).unwrap_or_else(|| {
            "write it like 1_000_000, 10**6, 0xff or 0b101, and `2 * k` for a product".into()
        });
        return Err(Error::at(span, format!("`{word}` is not a number")).with_help(help));
    }
    u64::from_str_radix(digits, radix).map_err(|_| too_large(span))
}

pub(super) fn too_large(span: Span) -> Error {
    Error::at(span, "this number does not fit in 64 bits")
        .with_help(format!("the largest is {}", i64::MAX))
}
