//! From text to tokens, with a `Break` after each statement.

use crate::Error;
use crate::error::{Span, printable};
use crate::limits::MAX_NAME;

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 26] = [
    "..=", "..", "->", "==", "!=", "<=", ">=", "<<", ">>", "**", "<", ">", "=", "+", "-", "*", "/",
    "%", "|", "^", "&", "(", ")", "[", "]", ",",
];
const RESERVED: [&str; 8] = ["if", "then", "else", "for", "in", "and", "or", "not"];

/// What other languages and word processors write, and what this one does.
const SLIPS: [(&str, &str); 25] = [
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("//", "`/` already rounds down, and `#` starts a comment"),
    ("/*", "`#` starts a comment"),
    ("=>", "write `->` before a target, or `>=` to compare"),
    ("=<", "write `<=`"),
    ("<>", "write `!=`"),
    ("...", "write `..`, which leaves the end out, or `..=`"),
    ("!", "write `not`"),
    (";", "a statement ends with its line"),
    ("?", "write `if C then A else B`"),
    (":", "statements take no colon"),
    ("{", "lists and positions go in `[ ]`"),
    (".", "numbers are whole, and a range is `a..b` or `a..=b`"),
    ("→", "write `->`"),
    ("≤", "write `<=`"),
    ("≥", "write `>=`"),
    ("≠", "write `!=`"),
    ("−", "write `-`"),
    ("–", "write `-`"),
    ("—", "write `-`"),
    ("×", "write `*`"),
    ("…", "write `..` or `..=`"),
    ("\"", "the language has no strings"),
    ("\u{fffd}", "save the file as UTF-8 or UTF-16"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Number(u64),
    Name(&'a str),
    /// Punctuation or a reserved word.
    Symbol(&'static str),
    Break,
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn tokenize(text: &str) -> Result<Vec<(Token<'_>, Span)>, Error> {
    let mut tokens: Vec<(Token, Span)> = Vec::new();
    // The first statement sets the margin, so that rules may sit indented in a program's source.
    let mut margin = None;
    let mut start = 0;
    for line in text.split('\n') {
        let code = line.split('#').next().unwrap_or(line);
        let mut rest = code.trim_start_matches(is_space);
        if !rest.is_empty() {
            let indent = code[..code.len() - rest.len()]
                .chars()
                .filter(|c| c.is_whitespace())
                .count();
            if indent <= *margin.get_or_insert(indent) && !rest.starts_with([']', ')']) {
                end_statement(&mut tokens);
            }
        }
        while !rest.is_empty() {
            let (token, span) = next_token(rest, start + code.len() - rest.len())?;
            tokens.push((token, span));
            rest = rest[span.end - span.start..].trim_start_matches(is_space);
        }
        start += line.len() + 1;
    }
    end_statement(&mut tokens);
    Ok(tokens)
}

fn end_statement(tokens: &mut Vec<(Token, Span)>) {
    if let Some(&(_, Span { end, .. })) = tokens.last() {
        tokens.push((Token::Break, Span { start: end, end }));
    }
}

fn next_token(rest: &str, start: usize) -> Result<(Token<'_>, Span), Error> {
    let span = |length: usize| Span {
        start,
        end: start + length,
    };
    let word = &rest[..rest
        .find(|c: char| !c.is_alphanumeric() && c != '_')
        .unwrap_or(rest.len())];
    if word.len() > MAX_NAME {
        return Err(Error::at(
            span(word.len()),
            format!("this word is longer than {MAX_NAME} bytes"),
        )
        .with_help("shorten it"));
    }
    if word.starts_with(char::is_numeric) {
        return Ok((
            Token::Number(number(word, span(word.len()))?),
            span(word.len()),
        ));
    }
    if !word.is_empty() {
        let token = RESERVED
            .iter()
            .find(|&&other| other == word)
            .map_or(Token::Name(word), |word| Token::Symbol(word));
        return Ok((token, span(word.len())));
    }
    let symbol = SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol));
    let slip = SLIPS
        .iter()
        .find(|(slip, _)| rest.starts_with(slip) && symbol.is_none_or(|s| s.len() < slip.len()));
    match (symbol, slip) {
        (_, Some((slip, help))) => {
            Err(Error::at(span(slip.len()), format!("unexpected `{slip}`")).with_help(*help))
        }
        (Some(symbol), None) => Ok((Token::Symbol(symbol), span(symbol.len()))),
        (None, None) => {
            let odd = rest.chars().next().unwrap_or(' ');
            let help = match char::from_u32(u32::from(odd).wrapping_sub(0xfee0)) {
                Some(plain @ '!'..='~') => {
                    format!("that is a full-width character; write `{plain}`")
                }
                _ => "remove it, or put it in a comment after `#`".into(),
            };
            let message = format!(
                "unexpected `{}` (U+{:04X})",
                printable(&odd.to_string()),
                u32::from(odd)
            );
            Err(Error::at(span(odd.len_utf8()), message).with_help(help))
        }
    }
}

fn number(word: &str, span: Span) -> Result<u64, Error> {
    if !word
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'_')
    {
        let help =
            "write plain decimal digits, such as 1_000_000 or 10**6, and `2 * k` for a product";
        return Err(Error::at(span, format!("`{word}` is not a number")).with_help(help));
    }
    word.replace('_', "").parse().map_err(|_| too_large(span))
}

pub(super) fn too_large(span: Span) -> Error {
    Error::at(span, "this number does not fit in 64 bits")
        .with_help(format!("the largest is {}", i64::MAX))
}
