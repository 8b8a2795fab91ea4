//! Games from where they are kept: in a rule file, or inside a table.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use pilebase::Table;
use pilebase::format::head::MAGIC;

use super::{Game, check_length};
use crate::limits::MAX_FILE;
use crate::{Error, Settings, text};

impl Game {
    /// Reads a rule file, in UTF-8 or UTF-16.
    ///
    /// ```no_run
    /// use pilebase_rules::{Game, Settings};
    ///
    /// let game = Game::read("games/wythoff.game", &Settings::new().set("size", 4000))?;
    /// # Ok::<(), pilebase_rules::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>, settings: &Settings) -> Result<Game, Error> {
        let path = path.as_ref();
        match read_rules(path).and_then(|rules| Game::new(&rules, settings)) {
            Ok(game) => Ok(game.named(path.display())),
            Err(error) => Err(error.in_file(path.display())),
        }
    }

    /// The game that a table was made from; `None` if it was defined in Rust.
    #[doc(hidden)]
    pub fn from_table<B: AsRef<[u8]>>(table: &Table<B>) -> Result<Option<Game>, Error> {
        let unreadable = |error: pilebase::Error| Error::new(error.to_string());
        let Some(rules) = table.rules().map_err(unreadable)? else {
            return Ok(None);
        };
        let stored = table.parameters().map_err(unreadable)?;
        let settings = Settings {
            parameters: stored
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
            misere: table.is_misere(),
            kind: Some(table.valuation().kind()),
        };
        let game = Game::new(rules, &settings)?;
        if game.numbering() != table.numbering() || game.is_misere() != table.is_misere() {
            let message = "the table's header does not match the rules that it carries";
            return Err(Error::new(message).with_help("regenerate it with `pilebase generate`"));
        }
        Ok(Some(game))
    }
}

fn read_rules(path: &Path) -> Result<String, Error> {
    if path.is_dir() {
        return Err(Error::new("this is a folder").with_help("name a rule file (*.game)"));
    }
    // One byte past the limit shows that a file is too long.
    let most = MAX_FILE as u64 + 1;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(|error| Error::new(format!("cannot read the rules: {error}")))?;
    if bytes.starts_with(&MAGIC) {
        let message = "this is a table, not a rule file";
        return Err(Error::new(message).with_help("name the rule file (*.game)"));
    }
    check_length(bytes.len())?;
    text::decode(&bytes)
}
