//! A checked game: rules with their settings applied.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use pilebase::position::{Numbering, Positions};
use pilebase::value::Valuation;
use pilebase::{Axis, Outcome, Table, ValueKind};

use crate::error::Span;
use crate::ir::Program;
use crate::limits::MAX_FILE;
use crate::lower::{Lowered, Scope, lower};
use crate::{Error, Settings, text};

/// Rules that have been checked, with every parameter settled.
#[derive(Clone)]
pub struct Game {
    text: String,
    file: Option<String>,
    parameters: Vec<(String, String)>,
    numbering: Numbering,
    kind: ValueKind,
    misere: bool,
    program: Program,
    pub(crate) scope: Scope,
}

impl Game {
    /// Checks the text of a rule file.
    pub fn new(rules: &str, settings: &Settings) -> Result<Game, Error> {
        if rules.len() > MAX_FILE {
            return Err(too_long());
        }
        let text = text::normalise(rules);
        let Lowered {
            program,
            numbering,
            parameters,
            kind,
            scope,
        } = lower(&text, settings).map_err(|e| e.locate(&text))?;
        let has_sums = program.moves.iter().any(|rule| rule.is_sum());
        let kind = settings.kind.or(kind).unwrap_or(if has_sums {
            ValueKind::Grundy
        } else {
            ValueKind::Outcome
        });
        let misere = settings.misere || program.misere.is_some();
        let game = Game {
            text,
            file: None,
            parameters,
            numbering,
            kind,
            misere,
            program,
            scope,
        };
        game.check_meaning()?;
        Ok(game)
    }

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
        let read = || {
            if path.is_dir() {
                return Err(Error::new("this is a folder").with_help("name a rule file (*.game)"));
            }
            let mut bytes = Vec::new();
            File::open(path)
                .and_then(|file| file.take(MAX_FILE as u64 + 1).read_to_end(&mut bytes))
                .map_err(|error| Error::new(format!("cannot read the rules: {error}")))?;
            if bytes.starts_with(&pilebase::format::head::MAGIC) {
                return Err(Error::new("this is a table, not a rule file")
                    .with_help("name the rule file (*.game)"));
            }
            if bytes.len() > MAX_FILE {
                return Err(too_long());
            }
            Game::new(&text::decode(&bytes)?, settings)
        };
        read()
            .map(|game| game.named(path.display()))
            .map_err(|error| error.in_file(path.display()))
    }

    /// The game that a table was made from; `None` if it was defined in Rust.
    #[doc(hidden)]
    pub fn from_table<B: AsRef<[u8]>>(table: &Table<B>) -> Result<Option<Game>, Error> {
        let unreadable = |error: pilebase::Error| Error::new(error.to_string());
        let Some(rules) = table.rules().map_err(unreadable)? else {
            return Ok(None);
        };
        let mut settings = Settings::new()
            .misere(table.is_misere())
            .value(table.value_kind());
        settings.parameters = table
            .parameters()
            .map_err(unreadable)?
            .map(|(name, value)| (name.into(), value.into()))
            .collect();
        let game = Game::new(rules, &settings)?;
        if game.numbering != table.head().header.numbering || game.misere != table.is_misere() {
            return Err(
                Error::new("the table's header does not match the rules that it carries")
                    .with_help("regenerate it with `pilebase generate`"),
            );
        }
        Ok(Some(game))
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

    /// The axes, in order. A game on bags of piles without `reduce` has none.
    pub fn axes(&self) -> &[Axis] {
        self.positions().axes()
    }

    /// What its table holds.
    pub fn value_kind(&self) -> ValueKind {
        self.kind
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
        let lines = self
            .text
            .lines()
            .map(str::trim)
            .skip_while(|line| line.is_empty());
        lines
            .map_while(|line| line.strip_prefix('#'))
            .flat_map(str::split_whitespace)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The rules, as a table stores them.
    #[doc(hidden)]
    pub fn text(&self) -> &str {
        &self.text
    }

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
        self.kind.into()
    }

    /// What an engine must work out: with sums, even the outcome takes Grundy values.
    #[doc(hidden)]
    pub fn solved_valuation(&self) -> Valuation {
        if self.has_sums() {
            Valuation::Grundy
        } else {
            self.valuation()
        }
    }

    /// Whether the values that its table holds are those that an engine works out.
    #[doc(hidden)]
    pub fn solves_own_value(&self) -> bool {
        self.solved_valuation().kind() == self.valuation().kind()
    }

    #[doc(hidden)]
    #[inline]
    pub fn program(&self) -> &Program {
        &self.program
    }

    #[doc(hidden)]
    pub fn has_sums(&self) -> bool {
        self.program.moves.iter().any(|rule| rule.is_sum())
    }

    /// TRANSITIONAL: use `solved_valuation`.
    #[doc(hidden)]
    pub fn solved_kind(&self) -> ValueKind {
        if self.has_sums() {
            ValueKind::Grundy
        } else {
            self.kind
        }
    }

    /// A position as messages name it: `a=5 b=8`, or `piles 3 1`.
    #[doc(hidden)]
    pub fn describe(&self, position: &[i64]) -> String {
        if self.axes().is_empty() {
            return describe_bag(position);
        }
        let named = self
            .axes()
            .iter()
            .zip(position)
            .map(|(axis, value)| format!("{}={value}", axis.name()));
        named.collect::<Vec<_>>().join(" ")
    }

    /// An error that points at a line of these rules.
    #[doc(hidden)]
    pub fn error(
        &self,
        span: Option<Span>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Error {
        let error = match span {
            Some(span) => Error::at(span, message).locate(&self.text),
            None => Error::new(message),
        };
        self.file.iter().fold(error.with_help(help), Error::in_file)
    }

    /// Refuses values that have no sound meaning for these rules.
    fn check_meaning(&self) -> Result<(), Error> {
        let sum = self
            .program
            .moves
            .iter()
            .find(|rule| rule.is_sum())
            .map(|rule| rule.span);
        if sum.is_some() && self.kind == ValueKind::Remoteness {
            let message = "remoteness is refused with sums: the length of a sum's play does not follow from its parts'";
            return Err(self.error(sum, message, "ask for `grundy` or `outcome`"));
        }
        if self.solved_kind() != ValueKind::Grundy {
            return Ok(());
        }
        let (what, help) = match sum {
            Some(_) => (
                "sums",
                "write the game on a whole bag, with `piles` and `play` lines, where no sum is needed",
            ),
            None => ("Grundy values", "ask for `outcome` or `remoteness`"),
        };
        if self.misere {
            let message = format!(
                "{what} are refused in misère play: mex and XOR hold only where a player without a move loses"
            );
            return Err(self.error(self.program.misere.or(sum), message, help));
        }
        match self
            .program
            .ends
            .iter()
            .find(|end| end.outcome != Outcome::Lose)
        {
            Some(end) => {
                let message = format!(
                    "{what} are refused with `{} if`: they need every game to end in a loss for the player to move",
                    end.outcome
                );
                Err(self.error(Some(end.span), message, help))
            }
            None => Ok(()),
        }
    }
}

/// A bag as messages name it.
pub fn describe_bag(piles: &[i64]) -> String {
    if piles.is_empty() {
        return "the empty bag".into();
    }
    piles
        .iter()
        .fold("piles".into(), |text, pile| format!("{text} {pile}"))
}

fn too_long() -> Error {
    Error::new(format!("the rules are longer than {} MiB", MAX_FILE >> 20))
        .with_help("build long lists with `for`")
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("axes", &self.axes())
            .field("value_kind", &self.kind)
            .finish_non_exhaustive()
    }
}
