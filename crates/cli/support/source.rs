//! The `GAME` and `TABLE` arguments: a path, a name from the catalogue, or an octal code.

use std::path::{Path, is_separator};

use pilebase::Table;
use pilebase::format::FileStart;
use pilebase_analyze::Solution;
use pilebase_rules::octal::octal_rules;
use pilebase_rules::text::{nearest, printable};
use pilebase_rules::{Game, Settings};

use super::options::GameOptions;
use super::wording::Wording;
use super::{catalogue, solving};
use crate::failure::{self, Failure};

const OCTAL: &str = "octal:";

/// The game that a `GAME` argument names.
pub fn game(name: &str, options: &GameOptions) -> Result<Game, Failure> {
    let settings = options.settings();
    if is_path(name) {
        return Ok(Game::read(name, &settings)?);
    }
    let rules = match name.strip_prefix(OCTAL) {
        Some(code) => octal_rules(code)?,
        None => catalogue::rules(name).ok_or_else(|| unknown(name))?.into(),
    };
    match Game::new(&rules, &settings) {
        Ok(game) => Ok(game.named(name)),
        Err(error) => Err(error.in_file(name).into()),
    }
}

/// What a `TABLE` argument names: a mapped file, a built-in table, or a game solved on the spot.
pub fn solution(name: &str, options: &GameOptions) -> Result<Solution, Failure> {
    let table = if is_table_file(name) {
        map_file(name, options)?
    } else {
        table_of(&game(name, options)?)?
    };
    Ok(Solution::new(table)?)
}

fn map_file(path: &str, options: &GameOptions) -> Result<Table, Failure> {
    if !options.is_empty() {
        return Err(Failure::Usage(format!(
            "--set, --misere and --value change a game, and {} is a finished table\n  \
             help: name the game in its place; \
             `pilebase info TABLE --rules` prints a table's rules",
            printable(path)
        )));
    }
    failure::blame(path);
    #[allow(unsafe_code)]
    // SAFETY: pilebase replaces tables only by renaming, and docs/trust.md asks the same of users.
    let table = unsafe { Table::map(path) }?;
    Ok(table)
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
    pub table: String,
    #[command(flatten)]
    options: GameOptions,
}

impl TableArgs {
    /// Maps the file, or finds the built-in table, or solves the game.
    pub fn open(&self) -> Result<Solution, Failure> {
        solution(&self.table, &self.options)
    }

    /// Words errors with the best name that a suggested command can give the table's game.
    pub fn wording(&self, solution: &Solution) -> Wording<'_> {
        if !is_table_file(&self.table) {
            return Wording::named(&self.table);
        }
        let built_in = solution.game().and_then(catalogue::name_of);
        built_in.map_or(Wording::UNNAMED, Wording::named)
    }
}

fn is_table_file(name: &str) -> bool {
    is_path(name) && holds_table(Path::new(name))
}

fn is_path(name: &str) -> bool {
    !name.starts_with(OCTAL) && name.contains(|c| c == '.' || is_separator(c))
}

/// The bytes decide. Where they are neither a table nor rules, the name decides whose error is
/// shown.
fn holds_table(path: &Path) -> bool {
    let has_extension = |wanted| {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    // A pipe can be read only once, and cannot be mapped.
    if !path.is_file() {
        return has_extension("ptb") || (path.is_dir() && !has_extension("game"));
    }
    FileStart::of(path) == FileStart::Magic
        || (has_extension("ptb") && Game::read(path, &Settings::new()).is_err())
}

fn unknown(name: &str) -> Failure {
    let shown = printable(name);
    let help = if Path::new(name).is_file() {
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
