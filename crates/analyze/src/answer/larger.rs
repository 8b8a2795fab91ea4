//! Saying why a position is outside the table, and which command makes a table that holds it.
//!
//! The rules do not say which parameters bound the table, so they are found by trying.

use pilebase::ValueKind;
use pilebase::position::Numbering;
use pilebase_rules::interpreter::Walker;
use pilebase_rules::text::printable;
use pilebase_rules::{Game, Settings};

use super::{Adviser, Form, Part};
use crate::Error;

/// Trying parameters reads the rules some hundred times, which is quick only up to these sizes.
const MAX_TEXT: usize = 1 << 14;
const MAX_PARAMETERS: usize = 16;

/// Past this many cells, a suggestion says how many.
const HUGE: u64 = 1 << 34;

type Parameters = Vec<(String, String)>;

/// The same game, for a table of another kind of value.
pub fn with_value_kind(game: &Game, kind: ValueKind) -> Result<Game, pilebase_rules::Error> {
    let settings = game
        .parameters()
        .fold(Settings::new(), |all, (name, value)| all.set(name, value));
    Game::new(game.text(), &settings.misere(game.is_misere()).value(kind))
}

impl Adviser<'_> {
    /// The error for a part that the table does not hold.
    #[cold]
    pub(super) fn outside(&mut self, part: Part) -> Error {
        let at = match self.place(part) {
            Ok(at) => at.to_vec(),
            Err(error) => return error,
        };
        let found = match self.solution.numbering() {
            Numbering::Ranks(bags) => bags.locate(&at),
            Numbering::Grid(grid) => grid.locate(&at, grid.row_length()),
        };
        let (mut cause, below) = match found {
            Err(pilebase::Error::Outside {
                name,
                value,
                low,
                high,
                ..
            }) => {
                let name = printable(&name);
                (
                    format!("{name} = {value} is outside the table, which holds {low} to {high}"),
                    value < low,
                )
            }
            _ => (
                format!(
                    "{} is outside the table: a `where` line leaves it out",
                    self.describe(&at)
                ),
                false,
            ),
        };
        if part.form == Form::Piles && !self.axes().is_empty() {
            cause = format!("the piles reduce to {}, and {cause}", self.describe(&at));
        }
        let help = match self.ending(part) {
            _ if below => return Error::Refused(cause),
            Ok(Some(outcome)) => {
                format!("the game is already over there, by a `{outcome} if` line")
            }
            _ => self.remedy(|game| game.numbering().index(&at).is_some()),
        };
        Error::Refused(format!("{cause}\n  help: {help}"))
    }

    #[cold]
    pub(super) fn no_opening(&self, n: i64) -> Error {
        let help = self.remedy(|game| {
            let mut at = Vec::new();
            Walker::new(game).opening(n, &mut at).unwrap_or(false)
                && game.numbering().index(&at).is_some()
        });
        Error::Refused(format!("opening {n} is outside the table\n  help: {help}"))
    }

    fn describe(&self, at: &[i64]) -> String {
        let part = Part {
            form: Form::Coordinates,
            numbers: at,
        };
        self.solution
            .game()
            .map_or_else(|| part.to_string(), |game| game.describe(at))
    }

    fn remedy(&self, holds: impl Fn(&Game) -> bool) -> String {
        let Some(game) = self.solution.game() else {
            return "generate a larger table, with wider axes".into();
        };
        let command = |options: &str| {
            format!(
                "`pilebase generate {}{options} -o FILE`",
                printable(&self.name)
            )
        };
        if game.text().len() > MAX_TEXT || game.parameters().count() > MAX_PARAMETERS {
            return format!(
                "generate a larger table with {}",
                command(" --set NAME=VALUE")
            );
        }
        let trial = Trial::new(game);
        if trial.bounds.is_empty() {
            return "no number parameter bounds the table; widen the bounds in its rules (`pilebase info TABLE --rules` prints them), and run `pilebase generate`".into();
        }
        if let Some(values) = trial.least(holds) {
            let size = trial
                .build(&values)
                .map(|larger| larger.numbering().cells())
                .filter(|&cells| cells > HUGE);
            let size = size.map_or(String::new(), |cells| {
                format!(
                    "; at {:.1e} cells, `pilebase pattern` may serve better",
                    cells as f64
                )
            });
            return format!(
                "generate a larger table with {}{size}",
                command(&trial.options(&values))
            );
        }
        let sets: String = trial
            .bounds
            .iter()
            .map(|(name, _)| format!(" --set {name}=N"))
            .collect();
        let period = if self.axes().len() == 1 {
            "no period is proved, and "
        } else {
            ""
        };
        format!(
            "{period}no table of these rules holds it, though {} makes a larger one",
            command(&sets)
        )
    }
}

/// A game's settings, with the parameters that bound its table free to grow.
struct Trial<'g> {
    game: &'g Game,
    /// The parameters that differ from their defaults.
    changed: Parameters,
    bounds: Vec<(&'g str, i64)>,
}

impl<'g> Trial<'g> {
    fn new(game: &'g Game) -> Trial<'g> {
        let mut trial = Trial {
            game,
            changed: Vec::new(),
            bounds: Vec::new(),
        };
        // In order, because a default may be worked out from an earlier parameter.
        for (name, value) in game.parameters() {
            if !trial
                .build(&[])
                .is_some_and(|other| other.parameters().any(|pair| pair == (name, value)))
            {
                trial.changed.push((name.into(), value.into()));
            }
        }
        let numbers = game
            .parameters()
            .filter_map(|(name, value)| Some((name, value.parse::<i64>().ok()?)));
        let widens = |&(name, value): &(&str, i64)| {
            [value.saturating_add(1), doubled(value)]
                .iter()
                .any(|&more| {
                    trial
                        .build(&[(name, more)])
                        .is_some_and(|other| other.numbering() != game.numbering())
                })
        };
        trial.bounds = numbers.filter(widens).collect();
        trial
    }

    /// What `--set` must say for these values of the bounds.
    fn parameters(&self, values: &[(&str, i64)]) -> Parameters {
        let raised = values.iter().filter(|value| !self.bounds.contains(value));
        let mut all = self.changed.clone();
        for (name, value) in raised {
            all.retain(|(other, _)| other != name);
            all.push((name.to_string(), value.to_string()));
        }
        all
    }

    fn build(&self, values: &[(&str, i64)]) -> Option<Game> {
        let settings = self
            .parameters(values)
            .iter()
            .fold(Settings::new(), |all, (name, value)| all.set(name, value));
        Game::new(
            self.game.text(),
            &settings
                .misere(self.game.is_misere())
                .value(self.game.value_kind()),
        )
        .ok()
    }

    /// Doubles every bound until the table is large enough, then takes each back as far as it goes.
    fn least(&self, holds: impl Fn(&Game) -> bool) -> Option<Vec<(&'g str, i64)>> {
        let mut values = self.bounds.clone();
        let mut rounds = 0..64;
        while !holds(&self.build(&values)?) {
            rounds.next()?;
            values
                .iter_mut()
                .for_each(|(_, value)| *value = doubled(*value));
        }
        for (at, &(_, mut low)) in self.bounds.iter().enumerate().rev() {
            let mut high = values[at].1;
            while low < high {
                let middle = low.saturating_add_unsigned(high.abs_diff(low) / 2);
                values[at].1 = middle;
                if self.build(&values).is_some_and(|game| holds(&game)) {
                    high = middle
                } else {
                    low = middle + 1
                }
            }
            values[at].1 = high;
        }
        Some(values)
    }

    fn options(&self, values: &[(&str, i64)]) -> String {
        let set = |(name, value): &(String, String)| match value.contains('[') {
            true => format!(" --set '{name}={value}'"),
            false => format!(" --set {name}={value}"),
        };
        let mut options: String = self.parameters(values).iter().map(set).collect();
        let plain = Game::new(self.game.text(), &Settings::new()).ok();
        if self.game.is_misere() && self.game.program().misere.is_none() {
            options += " --misere";
        }
        if plain.is_none_or(|plain| plain.value_kind() != self.game.value_kind()) {
            options += &format!(" --value {}", self.game.value_kind());
        }
        options
    }
}

fn doubled(value: i64) -> i64 {
    value.max(0).saturating_mul(2).saturating_add(1)
}
