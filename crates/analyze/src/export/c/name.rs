//! The one piece of a user's text that becomes part of C identifiers.

use std::fmt;
use std::str::FromStr;

/// What every name in a header starts with: words of ASCII letters and digits, joined by `_`.
#[derive(Clone, Debug)]
pub struct CName(String);

/// A text that is no [`CName`].
#[derive(Debug, thiserror::Error)]
#[error("use ASCII letters, digits and single `_`, as in `{nearest}`")]
pub struct InvalidCName {
    /// The name that is most like it.
    pub nearest: CName,
}

impl CName {
    /// The nearest name to any text: `three-piles` gives `three_piles`, and `2x2` `game_2x2`.
    pub fn like(text: &str) -> CName {
        let mut words: Vec<&str> = text
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let starts_with_letter = words
            .first()
            .is_some_and(|word| word.starts_with(char::is_alphabetic));
        if !starts_with_letter {
            words.insert(0, "game");
        }
        CName(words.join("_"))
    }

    /// What the names start with that only the header uses. With the bare name, `atomic_load` or
    /// `error_code` would clash with the standard library's.
    pub(super) fn inner(&self) -> String {
        format!("pilebase_{}", self.0)
    }

    /// What the names of constants start with.
    pub(super) fn upper(&self) -> String {
        self.0.to_uppercase()
    }
}

impl fmt::Display for CName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for CName {
    type Err = InvalidCName;

    fn from_str(text: &str) -> Result<CName, InvalidCName> {
        let nearest = CName::like(text);
        if nearest.0 != text {
            return Err(InvalidCName { nearest });
        }
        Ok(nearest)
    }
}
