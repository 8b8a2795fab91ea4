//! The `GAME` and `TABLE` arguments: a path, a name from the catalogue, or an octal code.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use pilebase::Table;
use pilebase::format::FileStart;
use pilebase_analyze::{Solution, verify};
use pilebase_front::catalogue;
use pilebase_front::proving::{reaching, stand_in};
use pilebase_generate::inspect::available_memory;
use pilebase_rules::family::Family;
use pilebase_rules::text::printable;
use pilebase_rules::{Error as RulesError, Game};

use super::options::GameOptions;
use super::wording::Wording;
use super::{proving, shipped, solving};
use crate::failure::{self, Failure};

/// The game that a `GAME` argument names.
pub fn game(name: &OsStr, options: &GameOptions) -> Result<Game, Failure> {
    let game = read_game(name, options)?;
    if is_table_file(name) && Path::new(name).is_file() {
        let help =
            "name the rule file; `pilebase info TABLE --rules > my.game` gets it back from a table";
        return Ok(game.map_err(|error| error.with_help(help))?);
    }
    Ok(game?)
}

/// The outer failure is that of the name, and the inner one that of the rules.
fn read_game(name: &OsStr, options: &GameOptions) -> Result<Result<Game, RulesError>, Failure> {
    let settings = options.settings();
    if is_path(name) {
        return Ok(Game::read(name, &settings));
    }
    Ok(match Game::new(&built_in_rules(name)?, &settings) {
        Ok(game) => Ok(game.named(name.display())),
        Err(error) => Err(error.in_file(name.display())),
    })
}

/// The same at every size, also for a table that is too large to exist, or from a table file.
pub fn family(name: &OsStr, options: &GameOptions) -> Result<Family, Failure> {
    if is_table_file(name) {
        let solution = open_file(Path::new(name), options)?;
        return Ok(Family::of(solution.game().ok_or(verify::Error::NoRules)?)?);
    }
    let settings = options.settings();
    if is_path(name) {
        return Ok(Family::read(Path::new(name), &settings)?);
    }
    let family = Family::new(&built_in_rules(name)?, &settings);
    Ok(family.map_err(|error| error.in_file(name.display()))?)
}

fn built_in_rules(name: &OsStr) -> Result<String, Failure> {
    catalogue::rules(&name.to_string_lossy())?.ok_or_else(|| unknown(name))
}

/// What a `TABLE` argument names: a file, a built-in table, or a game solved on the spot.
pub fn solution(name: &OsStr, options: &GameOptions) -> Result<Solution, Failure> {
    if is_table_file(name) {
        return open_file(Path::new(name), options);
    }
    let game = game(name, options)?;
    Ok(Solution::made_from(&game, table_of(&game)?)?)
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
    if let Some(table) = shipped::table_of(game)? {
        return Ok(table);
    }
    solving::warn(game);
    solving::on_the_spot(game)
}

pub enum Opened {
    Table(Box<Solution>),
    /// With the failure to report, if no proof answers either.
    TooLarge(Box<Family>, Failure),
}

impl Opened {
    fn table(solution: Solution) -> Opened {
        Opened::Table(solution.into())
    }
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
    pub fn new(table: OsString, options: GameOptions) -> TableArgs {
        TableArgs { table, options }
    }

    /// Opens the file, or finds the built-in table, or solves the game.
    pub fn open(&self) -> Result<Solution, Failure> {
        solution(&self.table, &self.options)
    }

    /// As `open`, unless the game's table is too large to be solved on the spot.
    pub fn open_if_small(&self) -> Result<Opened, Failure> {
        if self.is_table_file() {
            return self.open().map(Opened::table);
        }
        let failure = match read_game(&self.table, &self.options)? {
            Ok(game) => match table_of(&game) {
                Err(failure) if game.numbering().cells() > solving::MAX_ON_THE_SPOT => failure,
                table => return Ok(Opened::table(Solution::made_from(&game, table?)?)),
            },
            Err(error) if error.is_too_large() => error.into(),
            Err(error) => return Err(error.into()),
        };
        match family(&self.table, &self.options) {
            Ok(family) => Ok(Opened::TooLarge(family.into(), failure)),
            Err(_) => Err(failure),
        }
    }

    /// As `open`, but for a game a proof is sought as soon as one is needed.
    pub fn open_past_edge(&self) -> Result<Solution, Failure> {
        match self.open_if_small()? {
            Opened::Table(solution) if self.is_table_file() => Ok(*solution),
            Opened::Table(solution) => Ok(solution.proving(reaching)),
            Opened::TooLarge(family, failure) => {
                stand_in(&family).map_err(|obstacle| proving::unproved(failure, obstacle))
            }
        }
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
    catalogue::is_path(&name.to_string_lossy())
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
    } else if name == "-" && cfg!(unix) {
        "for rules from a pipe, write `/dev/stdin`".into()
    } else if let Some(guess) = catalogue::guess(name) {
        guess
    } else {
        "`pilebase games` lists them; a path needs a `/` or an extension".into()
    };
    Failure::Failed(format!("{}\n  help: {help}", catalogue::no_such_game(name)))
}
