//! What a name may hold, and when two spellings are one name.

use unicode_normalization::UnicodeNormalization;

/// Unicode lets these continue a name, and people write them for a product.
const MIDDLE_DOTS: [char; 4] = ['\u{b7}', '\u{387}', '\u{30fb}', '\u{ff65}'];

/// Whether a character may be part of a name: a letter or a digit of any script, `_`, or a mark
/// that combines with a letter.
pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || (unicode_ident::is_xid_continue(c) && !MIDDLE_DOTS.contains(&c))
}

/// Whether two names differ at most in how their accents are encoded, which nobody can see.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one == other || (!(one.is_ascii() && other.is_ascii()) && one.nfc().eq(other.nfc()))
}

/// The place of a name among others. One that is encoded alike comes before one that only looks
/// the same.
pub fn find_name<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let exact = known.clone().position(|other| other == name);
    exact.or_else(|| { known }.position(|other| is_same_name(name, other)))
}
