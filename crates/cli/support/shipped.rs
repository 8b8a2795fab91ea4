//! The tables that are built into the binary.

use pilebase::{Storage, Table};
use pilebase_rules::Game;

use crate::failure::Failure;

static TABLES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/tables.rs"));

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
