//! Solving a game, or opening a table.

use pilebase::{Storage, Table};
use pilebase_analyze::Solution;
use pilebase_front::{catalogue, settings};
use pilebase_generate::Game;
use pilebase_generate::inspect::limit_memory;

use crate::errors::Thrown;
use crate::request::{Options, Source};
use crate::{Listener, OpenTable};

pub fn game(source: &Source) -> Result<Game, Thrown> {
    let settings = settings::settings(&source.parameters, source.misere, source.value.as_deref());
    let rules = catalogue::rules_or_text(&source.rules)?;
    Ok(Game::new(&rules, &settings.map_err(Thrown::argument)?)?)
}

pub fn generate(
    source: &Source,
    options: &Options,
    listener: Listener,
) -> Result<OpenTable, Thrown> {
    let game = game(source)?;
    // The instance is this table's alone, so the limit can be that of the whole process.
    options.memory.inspect(|&bytes| limit_memory(bytes));
    let generator = settings::generator(&options.layout, options.prove, None);
    let table = generator
        .map_err(Thrown::argument)?
        .progress(listener)
        .solve(&game)?;
    let solution = Solution::made_from(&game, table)?;
    Ok(OpenTable::new(solution, Some(game), options.seek_proof))
}

pub fn open(bytes: Vec<u8>, seeks_proof: bool) -> Result<OpenTable, Thrown> {
    let solution = Solution::new(Table::from_bytes(Storage::from(bytes))?)?;
    Ok(OpenTable::new(solution, None, seeks_proof))
}
