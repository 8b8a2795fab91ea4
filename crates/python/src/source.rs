//! The arguments that say which game is meant.

use std::path::{Path, PathBuf};

use pilebase_front::{catalogue, settings};
use pilebase_generate::{Game, Settings};
use pilebase_rules::Error;
use pilebase_rules::family::Family;
use pyo3::prelude::*;

use crate::errors::{Raised, bad_value};

#[derive(FromPyObject)]
enum RulesArgument {
    /// The rules, a name, an octal code or a path.
    Text(String),
    File(PathBuf),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Source {
    rules: RulesArgument,
    parameters: Vec<(String, String)>,
    misere: bool,
    value: Option<String>,
}

impl Source {
    pub fn game(&self) -> Result<Game, Raised> {
        self.load(Game::new, |path, settings| Game::read(path, settings))
    }

    /// The same at every size, also where its table is too large to exist.
    pub fn family(&self) -> Result<Family, Raised> {
        self.load(Family::new, Family::read)
    }

    fn load<T>(
        &self,
        from_text: fn(&str, &Settings) -> Result<T, Error>,
        from_file: fn(&Path, &Settings) -> Result<T, Error>,
    ) -> Result<T, Raised> {
        let settings = settings::settings(&self.parameters, self.misere, self.value.as_deref());
        let settings = settings.map_err(bad_value)?;
        Ok(match &self.rules {
            RulesArgument::File(path) => from_file(path, &settings),
            RulesArgument::Text(text) if is_path(text) => from_file(Path::new(text), &settings),
            RulesArgument::Text(text) => from_text(&catalogue::rules_or_text(text)?, &settings),
        }?)
    }
}

/// Rules have spaces and dots too, so a name with spaces must be that of a file, or end as one does.
fn is_path(text: &str) -> bool {
    let is_file = || text.ends_with(".game") && !text.contains("..") || Path::new(text).is_file();
    let has_spaces = text.contains(char::is_whitespace);
    catalogue::is_path(text) && !text.contains('\n') && (!has_spaces || is_file())
}

/// The names of the catalogue.
#[pyfunction]
pub fn games() -> Vec<&'static str> {
    catalogue::names().collect()
}
