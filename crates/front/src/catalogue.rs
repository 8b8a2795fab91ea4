//! The games that have names.

use std::path::is_separator;

use pilebase_rules::octal::octal_rules;
use pilebase_rules::text::{nearest, printable};
use pilebase_rules::{Error, Game};

static GAMES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

const OCTAL: &str = "octal:";

/// The games' names, in order.
pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|&(name, _)| name)
}

/// The name that a game's rules have here, whatever its settings.
pub fn name_of(game: &Game) -> Option<&'static str> {
    let (name, _) = GAMES.iter().find(|&&(_, rules)| rules == game.text())?;
    Some(name)
}

/// The rules for a name or an octal code, unless it is neither.
pub fn rules(name: &str) -> Result<Option<String>, Error> {
    if let Some(code) = name.strip_prefix(OCTAL) {
        return octal_rules(code).map(Some);
    }
    let found = GAMES.iter().find(|&&(other, _)| other == name);
    Ok(found.map(|&(_, rules)| rules.into()))
}

/// Whether a word that names a game is a path.
pub fn is_path(word: &str) -> bool {
    !word.starts_with(OCTAL) && word.contains(|c| c == '.' || is_separator(c))
}

/// The rules that a string gives: a name, an octal code, or the rules themselves, which have spaces.
pub fn rules_or_text(given: &str) -> Result<String, Error> {
    if let Some(rules) = rules(given)? {
        return Ok(rules);
    }
    if given.is_empty() || given.contains(char::is_whitespace) {
        return Ok(given.into());
    }
    let help = guess(given).unwrap_or("`games()` lists them; or give the rules themselves".into());
    Err(Error::new(no_such_game(given)).with_help(help))
}

/// The message for a name that is not here.
pub fn no_such_game(name: &str) -> String {
    format!("there is no built-in game `{}`", printable(name))
}

/// The help for one that looks misspelt.
pub fn guess(name: &str) -> Option<String> {
    nearest(name, names()).map(|other| format!("did you mean `{other}`?"))
}
