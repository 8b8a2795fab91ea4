//! Games from where they are kept: in a rule file, or inside a table.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use pilebase::format::head::MAGIC;
use pilebase::format::header::Header;

use super::{Game, check_length};
use crate::limits::MAX_FILE;
use crate::lower::Purpose;
use crate::syntax::looks_like_rules;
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

    /// Whether a file holds rules, even unfinished ones.
    #[doc(hidden)]
    pub fn is_rule_file(path: &Path) -> bool {
        read_rules(path).is_ok_and(|rules| looks_like_rules(&text::normalise(&rules)))
    }

    /// The game of the rules and parameters that a table carries under this header.
    #[doc(hidden)]
    pub fn stored(
        header: &Header,
        rules: &str,
        parameters: &[(String, String)],
    ) -> Result<Game, Error> {
        let settings = Settings {
            parameters: parameters.to_vec(),
            misere: header.misere,
            kind: Some(header.valuation.kind()),
        };
        let game = Game::for_purpose(rules, &settings, Purpose::Stored)?;
        if *game.numbering() != header.numbering || game.is_misere() != header.misere {
            let message = "the table's header does not match the rules that it carries";
            return Err(Error::new(message).with_help("regenerate it with `pilebase generate`"));
        }
        Ok(game)
    }
}

pub(crate) fn read_rules(path: &Path) -> Result<String, Error> {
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
        return Err(not_rules_but_table(path));
    }
    check_length(bytes.len())?;
    text::decode(&bytes)
}

fn not_rules_but_table(path: &Path) -> Error {
    if path.is_file() {
        return Error::new("this is a table, not a rule file")
            .with_help("name the rule file (*.game)");
    }
    Error::new("this is a table on a pipe, and a table must be a regular file")
        .with_help("save it as a file, and name that")
}
