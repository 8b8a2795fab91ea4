//! Text that is no token, and what to write in its place.

use unicode_normalization::UnicodeNormalization;

use crate::Error;
use crate::error::Span;
use crate::text::{is_obeyed, printable};

/// What other languages write, and what this one does.
const SLIPS: [(&str, &str); 17] = [
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("//", "`/` already rounds down, and `#` starts a comment"),
    ("/*", "`#` starts a comment"),
    ("=>", "write `->` before a target, or `>=` to compare"),
    ("=<", "write `<=`"),
    ("<>", "write `!=`"),
    ("...", "write `..`, which leaves the end out, or `..=`"),
    (
        "!",
        "write `not`, which binds more loosely: `not a == b` is `not (a == b)`",
    ),
    (";", "a statement ends with its line"),
    ("?", "write `if C then A else B`"),
    (":", "statements take no colon"),
    ("{", "lists and positions go in `[ ]`"),
    (".", "numbers are whole, and a range is `a..b` or `a..=b`"),
    ("…", "write `..` or `..=`"),
    (
        "\"",
        "close the quotes on this line, as in `state board[3][3] in \".XO\"`",
    ),
    ("\u{fffd}", "save the file as UTF-8 or UTF-16"),
];

/// Signs of print and of word processors, and what the language writes for the same.
const SIGNS: [(&str, &str); 20] = [
    ("“”„‘’'", "\""),
    ("→⟶↦➔", "->"),
    ("≤⩽≦", "<="),
    ("≥⩾≧", ">="),
    ("≠", "!="),
    ("−‐‑‒–—―", "-"),
    ("×·⋅∙•∗\u{387}・", "*"),
    ("÷∕⁄", "/"),
    ("⊕⊻", "^"),
    ("∧", "and"),
    ("∨", "or"),
    ("¬", "not"),
    ("∈∊", "in"),
    ("∉", "not in"),
    ("≪", "<<"),
    ("≫", ">>"),
    ("、", ","),
    ("√", "isqrt(n)"),
    ("∑", "sum(SEQ)"),
    ("⌊⌋", "(a / b)"),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵏⁱ";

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
    let text = character.to_string();
    let code = u32::from(character);
    let message = format!("unexpected `{}` (U+{code:04X})", printable(&text));
    Error::at(Span::of(&text, start), message).with_help(stray_help(character))
}

/// Only a character that shows nothing can be dropped without changing what a reader sees.
fn stray_help(character: char) -> String {
    if let Some((_, meant)) = SIGNS.iter().find(|(signs, _)| signs.contains(character)) {
        return format!("write `{meant}`");
    }
    let plain: String = character.nfkc().collect();
    if !character.is_ascii() && plain.bytes().all(|byte| byte.is_ascii_graphic()) {
        return format!("that is a full-width or a small form; write `{plain}`");
    }
    if is_obeyed(character) || matches!(character, '\u{ad}' | '\u{200e}' | '\u{200f}') {
        return "it is invisible; remove it".into();
    }
    "the language has no such sign; write what it means with operators and functions, or start a \
     comment with `#`"
        .into()
}

/// The help for a word that has a raised exponent or digits of another form: `k²`, `１２`.
pub(crate) fn respell_word(word: &str) -> Option<String> {
    let base = word.trim_end_matches(|c| SUPERSCRIPTS.contains(c));
    if base.len() < word.len() {
        let exponent: String = word[base.len()..].nfkc().collect();
        let power = format!("{base} ** {exponent}");
        return Some(format!("write `{}`", power.trim_start()));
    }
    let is_full_width = word.chars().all(|c| ('０'..='９').contains(&c));
    is_full_width.then(|| format!("write `{}`", word.nfkc()))
}
