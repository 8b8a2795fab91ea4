//! The games and tables that are built into the binary.

use pilebase::{Storage, Table};
use pilebase_rules::Game;

use crate::failure::Failure;

include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

/// Each game's name and rules, in order of name.
pub fn games() -> impl Iterator<Item = (&'static str, &'static str)> {
    GAMES.iter().copied()
}

/// The table that is shipped for a game, if there is one.
pub fn table(name: &str) -> Option<&'static [u8]> {
    TABLES
        .iter()
        .find(|(other, _)| *other == name)
        .map(|(_, bytes)| *bytes)
}

/// The built-in table of exactly these rules and settings.
pub fn table_of(game: &Game) -> Result<Option<Table>, Failure> {
    for (_, bytes) in TABLES {
        let table = Table::from_bytes(Storage::from(*bytes))?;
        if table.rules()? == Some(game.text())
            && table.parameters()?.eq(game.parameters())
            && (table.value_kind(), table.is_misere()) == (game.value_kind(), game.is_misere())
        {
            return Ok(Some(table));
        }
    }
    Ok(None)
}
