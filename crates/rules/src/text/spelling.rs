//! Guessing at a misspelt word.

/// A word may have one slip for so many characters.
const CHARACTERS_PER_SLIP: usize = 3;
const MOST_SLIPS: usize = 3;

/// The known word that `word` is most likely a misspelling of; among equals, the first.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let tolerance = (word.chars().count() / CHARACTERS_PER_SLIP).clamp(1, MOST_SLIPS);
    // Spares the comparison with a far longer word, since a slip is one character at most.
    let is_of_like_length =
        |other: &&str| other.len().abs_diff(word.len()) <= char::MAX.len_utf8() * tolerance;
    known
        .into_iter()
        .filter(is_of_like_length)
        .map(|other| (strsim::osa_distance(&word, &other.to_lowercase()), other))
        .filter(|&(slips, _)| slips <= tolerance)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, other)| other)
}
