//! The `GAME` and `TABLE` arguments: a path, a name from the catalogue, or an octal code.

use std::path::{Path, is_separator};

use pilebase::format::FileStart;
use pilebase::{Table, ValueKind};
use pilebase_analyze::Solution;
use pilebase_rules::octal::octal_rules;
use pilebase_rules::text::{nearest, printable};
use pilebase_rules::{Game, Settings};

use super::{catalogue, solving};
use crate::failure::{self, Failure};

const OCTAL: &str = "octal:";
const HEADING: &str = "Game options";

// What may be changed in a game without editing its rules.
#[derive(clap::Args, Default)]
pub struct GameOptions {
    /// Replace a parameter of the rules, as in size=5000 or takes=1,3,4
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, help_heading = HEADING)]
    set: Vec<(String, String)>,
    /// Let a player without a move win
    #[arg(long, help_heading = HEADING)]
    misere: bool,
    /// What the table holds for each position
    #[arg(long, value_name = "KIND", help_heading = HEADING)]
    value: Option<Kind>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Outcome,
    Grundy,
    Remoteness,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text
        .split_once('=')
        .ok_or("write NAME=VALUE, as in size=5000")?;
    Ok((name.trim().into(), value.into()))
}

impl GameOptions {
    fn is_empty(&self) -> bool {
        self.set.is_empty() && !self.misere && self.value.is_none()
    }

    fn settings(&self) -> Settings {
        let settings = self
            .set
            .iter()
            .fold(Settings::new(), |all, (name, value)| all.set(name, value));
        match self.value {
            None => settings,
            Some(Kind::Outcome) => settings.value(ValueKind::Outcome),
            Some(Kind::Grundy) => settings.value(ValueKind::Grundy),
            Some(Kind::Remoteness) => settings.value(ValueKind::Remoteness),
        }
        .misere(self.misere)
    }

    /// The game that a `GAME` argument names.
    pub fn game(&self, name: &str) -> Result<Game, Failure> {
        if is_path(name) {
            return Ok(Game::read(name, &self.settings())?);
        }
        let rules = match name.strip_prefix(OCTAL) {
            Some(code) => octal_rules(code)?,
            None => catalogue::games()
                .find(|(other, _)| *other == name)
                .ok_or_else(|| unknown(name))?
                .1
                .into(),
        };
        Ok(Game::new(&rules, &self.settings())
            .map_err(|error| error.in_file(name))?
            .named(name))
    }

    /// The table that a `TABLE` argument names.
    pub fn table(&self, name: &str) -> Result<Table, Failure> {
        if is_path(name) && holds_table(Path::new(name)) {
            if !self.is_empty() {
                return Err(Failure::Usage(format!(
                    "--set, --misere and --value change a game, and {} is a finished table\n  \
                     help: name the game in its place; `pilebase info TABLE --rules` prints a table's rules",
                    printable(name)
                )));
            }
            failure::blame(name);
            #[allow(unsafe_code)]
            // SAFETY: pilebase replaces tables only by renaming, and docs/trust.md asks the same of users.
            return Ok(unsafe { Table::map(name) }?);
        }
        let game = self.game(name)?;
        if let Some(table) = catalogue::table_of(&game)? {
            return Ok(table);
        }
        solving::warn(&game);
        solving::on_the_spot(&game)
    }
}

#[derive(clap::Args)]
pub struct TableArgs {
    /// A table file, or a game to solve on the spot: a rule file, a name from `pilebase games`, or octal:CODE
    pub table: String,
    #[command(flatten)]
    options: GameOptions,
}

impl TableArgs {
    /// Maps the file, or finds the built-in table, or solves the game.
    pub fn open(&self) -> Result<Solution, Failure> {
        Ok(Solution::new(self.options.table(&self.table)?)?)
    }

    /// What to call the table's game in a command that a message suggests.
    pub fn game_name(&self, solution: &Solution) -> &str {
        if !(is_path(&self.table) && holds_table(Path::new(&self.table))) {
            return &self.table;
        }
        let rules = solution.game().map(Game::text);
        catalogue::games()
            .find(|(_, text)| Some(*text) == rules)
            .map_or("GAME", |(name, _)| name)
    }
}

fn is_path(name: &str) -> bool {
    !name.starts_with(OCTAL) && name.contains(|c| c == '.' || is_separator(c))
}

/// The bytes decide. Where they are neither a table nor rules, the name decides whose error is shown.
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
    let help = match nearest(name, catalogue::games().map(|(name, _)| name)) {
        _ if Path::new(name).is_file() => format!("for the file of that name, write `./{shown}`"),
        _ if Path::new(&format!("{name}.game")).is_file() => {
            format!("for the rule file, write `{shown}.game`")
        }
        Some(other) => format!("did you mean `{other}`?"),
        None => "`pilebase games` lists them; a path needs a `/` or an extension".into(),
    };
    Failure::Failed(format!(
        "there is no built-in game `{shown}`\n  help: {help}"
    ))
}
