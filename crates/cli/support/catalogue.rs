//! The games and tables that are built into the binary.

use pilebase::{Storage, Table};
use pilebase_rules::Game;

use crate::failure::Failure;

include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

/// The games' names, in order.
pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|&(name, _)| name)
}

/// The rules of the game that has this name.
pub fn rules(name: &str) -> Option<&'static str> {
    let (_, rules) = GAMES.iter().find(|&&(other, _)| other == name)?;
    Some(rules)
}

/// The name that a game's rules have here, whatever its settings.
pub fn name_of(game: &Game) -> Option<&'static str> {
    let (name, _) = GAMES.iter().find(|&&(_, rules)| rules == game.text())?;
    Some(name)
}

/// Whether a table is shipped for the game that has this name.
pub fn has_table(name: &str) -> bool {
    TABLES.iter().any(|&(other, _)| other == name)
}

/// The built-in table of exactly these rules and settings.
pub fn table_of(game: &Game) -> Result<Option<Table>, Failure> {
    for (_, bytes) in TABLES {
        let table = Table::from_bytes(Storage::from(*bytes))?;
        if table.rules()? == Some(game.text())
            && table.parameters()?.eq(game.parameters())
            && table.valuation().name() == game.valuation().name()
            && table.is_misere() == game.is_misere()
        {
            return Ok(Some(table));
        }
    }
    Ok(None)
}
