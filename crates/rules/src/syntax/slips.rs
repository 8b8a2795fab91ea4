//! Text that is no token, and what to write in its place.

use crate::Error;
use crate::error::Span;
use crate::text::printable;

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

/// How far Unicode's full-width forms lie above the ASCII characters that they resemble.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

/// Refuses a slip at the start of `rest`, which is at byte `start` of the text. `symbol` is what
/// the lexer would take there; the longer of the two wins, so `!=` is no slip and `&&` is.
pub(super) fn check(rest: &str, start: usize, symbol: Option<&str>) -> Result<(), Error> {
    let symbol_length = symbol.map_or(0, str::len);
    for (slip, help) in SLIPS {
        if rest.starts_with(slip) && slip.len() > symbol_length {
            let span = Span::of(slip, start);
            return Err(Error::at(span, format!("unexpected `{slip}`")).with_help(help));
        }
    }
    Ok(())
}

/// The error for a character at byte `start` that begins no token and no known slip.
pub(super) fn stray(character: char, start: usize) -> Error {
    let code = u32::from(character);
    let plain = code.checked_sub(FULL_WIDTH_OFFSET).and_then(char::from_u32);
    let help = match plain {
        Some(plain @ '!'..='~') => format!("that is a full-width character; write `{plain}`"),
        _ => "remove it, or put it in a comment after `#`".into(),
    };
    let text = character.to_string();
    let message = format!("unexpected `{}` (U+{code:04X})", printable(&text));
    Error::at(Span::of(&text, start), message).with_help(help)
}
