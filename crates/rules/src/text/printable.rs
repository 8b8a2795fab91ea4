//! Showing a user's text without letting it drive the terminal.

use std::borrow::Cow;
use std::iter::repeat_n;

/// A user's text with whatever a terminal would obey written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_obeyed) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_obeyed(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// As [`printable`], for a line that a span points into: each byte of such a character becomes
/// `?`, so that the span stays where it was. Tabs are kept.
pub(crate) fn masked(line: &str) -> String {
    let mut shown = String::new();
    for c in line.chars() {
        if is_obeyed(c) && c != '\t' {
            shown.extend(repeat_n('?', c.len_utf8()));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Whether a terminal would act on a character, and not just show it.
pub fn is_obeyed(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let breaks_line = matches!(c, '\u{2028}' | '\u{2029}');
    c.is_control() || reorders_text || breaks_line
}
