//! The `TABLE` argument: a table file, or a game to solve on the spot.

use pilebase::Table;
use pilebase_analyze::Solution;
use pilebase_generate::{Game, Generator, Settings};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct TableArgs {
    /// A table file, or a rule file
    pub table: String,
    /// Replace a parameter of the rules
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
}

impl TableArgs {
    pub fn open(&self) -> Result<Solution, Failure> {
        if self.table.ends_with(".ptb") {
            return Ok(Solution::new(Table::read(&self.table)?)?);
        }
        let settings = self
            .set
            .iter()
            .filter_map(|set| set.split_once('='))
            .fold(Settings::new(), |all, (name, value)| all.set(name, value));
        Ok(Solution::new(Generator::new().solve(&Game::read(&self.table, &settings)?)?)?)
    }
}
