//! A checked game: rules with their settings applied.

mod meaning;
mod messages;
mod read;
mod variants;

pub use messages::describe_bag;
pub(crate) use messages::describe_point;
pub(crate) use read::read_rules;

use std::fmt;

use pilebase::position::{Numbering, Positions};
use pilebase::value::Valuation;
use pilebase::{Axis, ValueKind};

use crate::ir::{FOR_SUMS, Program, Rule};
use crate::limits::MAX_FILE;
use crate::lower::{Purpose, Scope, lower};
use crate::{Error, Settings, text};

/// Rules that have been checked, with every parameter settled.
#[derive(Clone)]
pub struct Game {
    text: String,
    file: Option<String>,
    parameters: Vec<(String, String)>,
    /// The [followers](Program::followers) that were set; `None` if only their values are known.
    set_followers: Option<Vec<String>>,
    numbering: Numbering,
    valuation: Valuation,
    /// What the table would hold if no setting said.
    own_valuation: Valuation,
    misere: bool,
    program: Program,
    /// The names of the rules, for a formula to use.
    scope: Scope,
}

impl Game {
    /// Checks the text of a rule file.
    pub fn new(rules: &str, settings: &Settings) -> Result<Game, Error> {
        Game::for_purpose(rules, settings, Purpose::Solving)
    }

    pub(crate) fn for_purpose(
        rules: &str,
        settings: &Settings,
        purpose: Purpose,
    ) -> Result<Game, Error> {
        check_length(rules.len())?;
        let text = text::normalise(rules);
        let lowered = lower(&text, settings, purpose).map_err(|error| error.locate(&text))?;
        let own_valuation = lowered.own_valuation();
        let mut followers = lowered.program.followers.clone();
        followers.retain(|name| settings.get(name).is_some());
        let game = Game {
            text,
            file: None,
            set_followers: (!matches!(purpose, Purpose::Stored)).then_some(followers),
            parameters: lowered.parameters,
            numbering: lowered.extent,
            valuation: settings.valuation().unwrap_or(own_valuation),
            own_valuation,
            misere: settings.misere || lowered.program.misere.is_some(),
            program: lowered.program,
            scope: lowered.scope,
        };
        game.check_meaning()?;
        Ok(game)
    }

    /// Names the file that errors point into.
    #[doc(hidden)]
    pub fn named(mut self, file: impl fmt::Display) -> Game {
        self.file = Some(file.to_string());
        self
    }

    /// The same game with only these `move` lines, in this order.
    #[doc(hidden)]
    pub fn with_moves(&self, lines: &[usize]) -> Game {
        let mut game = self.clone();
        game.program.moves = lines
            .iter()
            .map(|&line| self.program.moves[line].clone())
            .collect();
        game
    }

    /// The axes, in order, with one for each cell of an array. A game on bags of piles without `reduce` has none.
    pub fn axes(&self) -> &[Axis] {
        self.positions().axes()
    }

    /// What its table holds.
    pub fn value_kind(&self) -> ValueKind {
        self.valuation.kind()
    }

    /// Whether a player without a move wins.
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// Each parameter's name and value, as [`Settings::set`] takes them.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parameters
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The comment at the top of the rules, on one line.
    pub fn description(&self) -> String {
        let lines = self.text.lines().map(str::trim);
        let comment = lines
            .skip_while(|line| line.is_empty())
            .map_while(|line| line.strip_prefix('#'));
        let words: Vec<&str> = comment.flat_map(str::split_whitespace).collect();
        words.join(" ")
    }

    /// The rules, as a table stores them.
    #[doc(hidden)]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Which cell holds which position.
    #[doc(hidden)]
    #[inline]
    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    /// What a position is.
    #[doc(hidden)]
    #[inline]
    pub fn positions(&self) -> Positions<'_> {
        self.numbering.positions()
    }

    /// As [`value_kind`](Game::value_kind), with the kind's meaning.
    #[doc(hidden)]
    #[inline]
    pub fn valuation(&self) -> Valuation {
        self.valuation
    }

    /// What an engine must work out: with sums, even the outcome takes Grundy values.
    #[doc(hidden)]
    pub fn solved_valuation(&self) -> Valuation {
        if self.has_sums() {
            FOR_SUMS
        } else {
            self.valuation()
        }
    }

    /// Whether the values that its table holds are those that an engine works out.
    #[doc(hidden)]
    pub fn solves_own_value(&self) -> bool {
        self.solved_valuation().kind() == self.valuation().kind()
    }

    /// The statements that are run on positions.
    #[doc(hidden)]
    #[inline]
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The lines that give a position of its table its moves.
    #[doc(hidden)]
    pub fn lines(&self) -> &[Rule] {
        match self.positions() {
            Positions::Coordinates(_) => &self.program.moves,
            Positions::Bags(_) => &self.program.plays,
        }
    }

    /// Whether some `move` line makes a sum.
    #[doc(hidden)]
    pub fn has_sums(&self) -> bool {
        self.program.first_sum().is_some()
    }

    pub(crate) fn scope(&self) -> &Scope {
        &self.scope
    }
}

fn check_length(bytes: usize) -> Result<(), Error> {
    if bytes > MAX_FILE {
        let message = format!("the rules are longer than {} MiB", MAX_FILE >> 20);
        return Err(Error::new(message).with_help("build long lists with `for`"));
    }
    Ok(())
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("axes", &self.axes())
            .field("value_kind", &self.value_kind())
            .finish_non_exhaustive()
    }
}
