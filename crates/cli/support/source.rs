//! The `GAME` and `TABLE` arguments: a path, a name from the catalogue, or an octal code.

use std::ffi::{OsStr, OsString};
use std::path::{Path, is_separator};

use pilebase::Table;
use pilebase::format::FileStart;
use pilebase_analyze::Solution;
use pilebase_generate::inspect::available_memory;
use pilebase_rules::Game;
use pilebase_rules::octal::octal_rules;
use pilebase_rules::text::{nearest, printable};

use super::options::GameOptions;
use super::wording::Wording;
use super::{catalogue, solving};
use crate::failure::{self, Failure};

const OCTAL: &str = "octal:";

/// The game that a `GAME` argument names.
pub fn game(name: &OsStr, options: &GameOptions) -> Result<Game, Failure> {
    let settings = options.settings();
    if is_path(name) {
        return Ok(Game::read(name, &settings)?);
    }
    let rules = match name.to_string_lossy().strip_prefix(OCTAL) {
        Some(code) => octal_rules(code)?,
        None => name
            .to_str()
            .and_then(catalogue::rules)
            .ok_or_else(|| unknown(name))?
            .into(),
    };
    match Game::new(&rules, &settings) {
        Ok(game) => Ok(game.named(name.display())),
        Err(error) => Err(error.in_file(name.display()).into()),
    }
}

/// What a `TABLE` argument names: a file, a built-in table, or a game solved on the spot.
pub fn solution(name: &OsStr, options: &GameOptions) -> Result<Solution, Failure> {
    if is_table_file(name) {
        return open_file(Path::new(name), options);
    }
    Ok(Solution::new(table_of(&game(name, options)?)?)?)
}

fn open_file(path: &Path, options: &GameOptions) -> Result<Solution, Failure> {
    let name = path.to_string_lossy();
    if !options.is_empty() {
        return Err(Failure::Usage(format!(
            "--set, --misere and --value change a game, and {} is a finished table\n  \
             help: name the game in its place; \
             `pilebase info TABLE --rules` prints a table's rules",
            printable(&name)
        )));
    }
    failure::blame(&name);
    Ok(Solution::open(path, available_memory)?)
}

fn table_of(game: &Game) -> Result<Table, Failure> {
    if let Some(table) = catalogue::table_of(game)? {
        return Ok(table);
    }
    solving::warn(game);
    solving::on_the_spot(game)
}

#[derive(clap::Args)]
pub struct TableArgs {
    /// A table file, or a game to solve on the spot: a rule file, a name from `pilebase games`, or
    /// octal:CODE
    pub table: OsString,
    #[command(flatten)]
    options: GameOptions,
}

impl TableArgs {
    /// Opens the file, or finds the built-in table, or solves the game.
    pub fn open(&self) -> Result<Solution, Failure> {
        solution(&self.table, &self.options)
    }

    pub fn is_table_file(&self) -> bool {
        is_table_file(&self.table)
    }

    /// Words errors with the best name that a suggested command can give the table's game.
    pub fn wording(&self, solution: &Solution) -> Wording<'_> {
        let name = if self.is_table_file() {
            solution.game().and_then(catalogue::name_of)
        } else {
            self.table.to_str()
        };
        name.map_or(Wording::UNNAMED, Wording::named)
    }
}

fn is_table_file(name: &OsStr) -> bool {
    is_path(name) && holds_table(Path::new(name))
}

fn is_path(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    !name.starts_with(OCTAL) && name.contains(|c| c == '.' || is_separator(c))
}

/// The bytes decide. Where they are neither a table nor rules, the name decides whose error is
/// shown.
fn holds_table(path: &Path) -> bool {
    let has_extension = |wanted| {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    // A pipe can be read only once.
    if !path.is_file() {
        return has_extension("ptb") || (path.is_dir() && !has_extension("game"));
    }
    FileStart::of(path) == FileStart::Magic || (has_extension("ptb") && !Game::is_rule_file(path))
}

fn unknown(given: &OsStr) -> Failure {
    let name = &given.to_string_lossy();
    let shown = printable(name);
    let help = if Path::new(given).is_file() {
        format!("for the file of that name, write `./{shown}`")
    } else if Path::new(&format!("{name}.game")).is_file() {
        format!("for the rule file, write `{shown}.game`")
    } else if let Some(other) = nearest(name, catalogue::names()) {
        format!("did you mean `{other}`?")
    } else {
        "`pilebase games` lists them; a path needs a `/` or an extension".into()
    };
    Failure::Failed(format!(
        "there is no built-in game `{shown}`\n  help: {help}"
    ))
}
