//! Finding the settings of a table that holds what this one does not.
//!
//! The rules do not say which parameters bound the table, so they are found by trying.

use pilebase::value::Valuation;
use pilebase_rules::{Game, Settings};

use crate::Solution;

/// Trying parameters reads the rules some hundred times, which is quick only up to these sizes.
const MAX_TEXT: usize = 1 << 14;
const MAX_PARAMETERS: usize = 16;

/// After so many doublings, every bound is as large as a number can be.
const MAX_DOUBLINGS: u32 = i64::BITS;

/// The most cells of a table that is suggested without a word on its size.
const HUGE: u64 = 1 << 34;

/// How to get a table that holds a position.
#[derive(Debug)]
pub enum Remedy {
    /// Solve the same rules with these settings.
    Generate(LargerTable),
    /// Raise some parameter. The rules are too long to try which.
    RaiseSomeParameter,
    /// Edit the rules, because no number parameter bounds the table.
    EditRules,
    /// Widen the axes of a game that was defined in Rust.
    WidenAxes,
    /// There is none: the table can grow, but never so far.
    OutOfReach {
        /// The parameters that bound the table.
        bounds: Vec<String>,
        /// Whether the game has one axis, so that a proved period would have answered.
        lacks_period: bool,
    },
}

/// The least table that holds a position, as what must be set beside the rules' own defaults.
#[derive(Debug)]
pub struct LargerTable {
    /// Each parameter's name and value. A value is a number, or a list in square brackets.
    pub parameters: Vec<(String, String)>,
    /// Whether misère play must be asked for.
    pub misere: bool,
    /// The kind of value, if it must be asked for.
    pub valuation: Option<Valuation>,
    /// The size of that table.
    pub cells: u64,
}

impl LargerTable {
    /// Whether people should hear of its size before they start on it.
    pub fn is_huge(&self) -> bool {
        self.cells > HUGE
    }
}

impl Remedy {
    /// Looks for settings of the table's rules under which the game is `large_enough`.
    pub(super) fn find(solution: &Solution, large_enough: impl Fn(&Game) -> bool) -> Remedy {
        let Some(game) = solution.game() else {
            return Remedy::WidenAxes;
        };
        if game.text().len() > MAX_TEXT || game.parameters().count() > MAX_PARAMETERS {
            return Remedy::RaiseSomeParameter;
        }
        let trial = Trial::new(game);
        if trial.bounds.is_empty() {
            return Remedy::EditRules;
        }
        match trial.least_table(large_enough) {
            Some(table) => Remedy::Generate(table),
            None => Remedy::OutOfReach {
                bounds: trial.bounds.iter().map(|bound| bound.name.into()).collect(),
                lacks_period: game.axes().len() == 1,
            },
        }
    }
}

/// The same game, for a table of another kind of value.
pub fn with_valuation(game: &Game, valuation: Valuation) -> Result<Game, pilebase_rules::Error> {
    variant(game, game.parameters(), valuation)
}

/// The same rules and play, with these parameters and this kind of value.
fn variant(
    game: &Game,
    parameters: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    valuation: Valuation,
) -> Result<Game, pilebase_rules::Error> {
    let mut settings = Settings::new()
        .misere(game.is_misere())
        .value(valuation.kind());
    for (name, value) in parameters {
        settings = settings.set(name.as_ref(), value.as_ref());
    }
    Game::new(game.text(), &settings)
}

/// A number parameter that may bound the table, with a value for it.
#[derive(Clone, Copy, PartialEq)]
struct TableBound<'g> {
    name: &'g str,
    value: i64,
}

/// A game's settings, with the parameters that bound its table free to grow.
struct Trial<'g> {
    game: &'g Game,
    /// The parameters that differ from their defaults.
    changed: Vec<(String, String)>,
    /// The parameters that bound the table, at their present values.
    bounds: Vec<TableBound<'g>>,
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
            if !trial.is_default(name, value) {
                trial.changed.push((name.into(), value.into()));
            }
        }
        let numbers = game.parameters().filter_map(|(name, value)| {
            let value = value.parse().ok()?;
            Some(TableBound { name, value })
        });
        trial.bounds = numbers.filter(|&number| trial.is_bound(number)).collect();
        trial
    }

    /// Whether a parameter gets this value anyway, from those that are known to be changed.
    fn is_default(&self, name: &str, value: &str) -> bool {
        self.build(&[])
            .is_some_and(|game| game.parameters().any(|pair| pair == (name, value)))
    }

    /// Whether raising a parameter, by a little or by a lot, changes the table's positions.
    fn is_bound(&self, TableBound { name, value }: TableBound) -> bool {
        let changes_positions = |value| {
            self.build(&[TableBound { name, value }])
                .is_some_and(|game| game.numbering() != self.game.numbering())
        };
        changes_positions(value.saturating_add(1)) || changes_positions(doubled(value))
    }

    /// The parameters that must be set for the bounds to have these values.
    fn parameters(&self, bounds: &[TableBound]) -> Vec<(String, String)> {
        let mut parameters = self.changed.clone();
        for raised in bounds.iter().filter(|bound| !self.bounds.contains(bound)) {
            parameters.retain(|(name, _)| name != raised.name);
            parameters.push((raised.name.into(), raised.value.to_string()));
        }
        parameters
    }

    /// The game with these bounds, unless the rules refuse them.
    fn build(&self, bounds: &[TableBound]) -> Option<Game> {
        variant(self.game, self.parameters(bounds), self.game.valuation()).ok()
    }

    /// Doubles every bound until the table is large enough, then takes each back as far as it goes.
    fn least_table(&self, large_enough: impl Fn(&Game) -> bool) -> Option<LargerTable> {
        let mut bounds = self.ample_bounds(&large_enough)?;
        for index in (0..bounds.len()).rev() {
            self.tighten(&mut bounds, index, &large_enough);
        }
        Some(LargerTable {
            parameters: self.parameters(&bounds),
            misere: self.game.is_misere() && self.game.program().misere.is_none(),
            valuation: self.chosen_valuation(),
            cells: self.build(&bounds)?.numbering().cells(),
        })
    }

    fn ample_bounds(&self, large_enough: impl Fn(&Game) -> bool) -> Option<Vec<TableBound<'g>>> {
        let mut bounds = self.bounds.clone();
        for _ in 0..=MAX_DOUBLINGS {
            if large_enough(&self.build(&bounds)?) {
                return Some(bounds);
            }
            for bound in &mut bounds {
                bound.value = doubled(bound.value);
            }
        }
        None
    }

    /// Lowers one of some ample bounds by bisection, as far as they stay ample.
    fn tighten(
        &self,
        bounds: &mut [TableBound],
        index: usize,
        large_enough: impl Fn(&Game) -> bool,
    ) {
        let mut low = self.bounds[index].value;
        let mut high = bounds[index].value;
        while low < high {
            let middle = low.saturating_add_unsigned(high.abs_diff(low) / 2);
            bounds[index].value = middle;
            if self.build(bounds).is_some_and(|game| large_enough(&game)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        bounds[index].value = high;
    }

    /// The game's kind of value, unless its rules give that one by default.
    fn chosen_valuation(&self) -> Option<Valuation> {
        let valuation = self.game.valuation();
        match Game::new(self.game.text(), &Settings::new()) {
            Ok(plain) if plain.valuation().name() == valuation.name() => None,
            _ => Some(valuation),
        }
    }
}

/// About twice as much, and more even than nothing.
fn doubled(value: i64) -> i64 {
    value.max(0).saturating_mul(2).saturating_add(1)
}
