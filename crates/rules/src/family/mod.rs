//! The tables of one set of rules at every size.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.
//!
//! A *size* is a number parameter that an upper bound of the table reads, if only through defaults.
//! A parameter that is not set follows the sizes that its default reads. Where no bound reads a
//! parameter, the largest bound is made one.

mod open;
mod sizing;

pub use open::{OpenAxis, OpenExtent, OpenRules};

use std::path::Path;

use pilebase::position::{FEW_AXES, Numbering};
use pilebase::value::Valuation;

use crate::game::read_rules;
use crate::ir::Program;
use crate::lower::{Lowered, Purpose, lower_open};
use crate::{Error, Game, Settings, text};

/// Rules and settings, whose table may be too large to exist.
#[derive(Clone, Debug)]
pub struct Family {
    text: String,
    /// With the value of every parameter that is set.
    settings: Settings,
    valuation: Valuation,
    has_sums: bool,
    is_board: bool,
    sizes: Vec<Size>,
    parameters_in_extent: Vec<String>,
}

/// A parameter that bounds the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Size {
    /// As the rules call it.
    pub name: String,
    /// What it is set to.
    pub value: i64,
}

impl Family {
    /// Checks the text of a rule file, but not that its table is small enough.
    pub fn new(rules: &str, settings: &Settings) -> Result<Family, Error> {
        let family = Family::as_written(text::normalise(rules), settings)?;
        if !family.sizes.is_empty() || family.is_board {
            return Ok(family);
        }
        Ok(sizing::with_made_size(&family).unwrap_or(family))
    }

    /// The same for a file.
    pub fn read(path: &Path, settings: &Settings) -> Result<Family, Error> {
        let family = read_rules(path).and_then(|rules| Family::new(&rules, settings));
        family.map_err(|error| error.in_file(path.display()))
    }

    /// The family of a game.
    pub fn of(game: &Game) -> Result<Family, Error> {
        if !game.knows_settings()
            && let Some(name) = game.disguised_follower()
        {
            let name = text::printable(name);
            let message =
                format!("the table does not say whether `{name}` was set, or follows its size");
            return Err(Error::new(message).with_help("name the rule file in its place"));
        }
        let settings = Settings {
            parameters: game.changed_parameters(),
            misere: game.is_misere(),
            kind: Some(game.value_kind()),
        };
        Family::new(game.text(), &settings)
    }

    fn as_written(text: String, settings: &Settings) -> Result<Family, Error> {
        let lowered = lower_open(&text, settings, &[]).map_err(|error| error.locate(&text))?;
        let is_board = is_board(&lowered.program);
        let valuation = settings.valuation().unwrap_or(lowered.own_valuation());
        let mut sizes = numbers_in_bounds(&lowered);
        sizes.retain(|_| !is_board);
        let mut parameters = lowered.parameters;
        parameters.retain(|(name, _)| settings.get(name).is_some());
        let mut family = Family {
            text,
            settings: Settings {
                parameters,
                misere: settings.misere || lowered.program.misere.is_some(),
                kind: Some(valuation.kind()),
            },
            valuation,
            has_sums: lowered.program.first_sum().is_some(),
            is_board,
            sizes,
            parameters_in_extent: lowered.program.parameters_in_extent,
        };
        let can_be_open = |size: &&Size| family.open(std::slice::from_ref(size)).is_ok();
        family.sizes = family.sizes.iter().filter(can_be_open).cloned().collect();
        Ok(family)
    }

    /// The same rules, for tables of another kind of value.
    pub fn with_valuation(&self, valuation: Valuation) -> Family {
        Family {
            valuation,
            settings: self.settings.clone().value(valuation.kind()),
            ..self.clone()
        }
    }

    /// What its tables hold.
    pub fn valuation(&self) -> Valuation {
        self.valuation
    }

    /// Whether some `move` line makes a sum.
    pub fn has_sums(&self) -> bool {
        self.has_sums
    }

    /// Whether its tables have many axes, or hold only some positions of their box. It then has no sizes.
    pub fn is_board(&self) -> bool {
        self.is_board
    }

    /// Whether a player without a move wins.
    pub fn is_misere(&self) -> bool {
        self.settings.misere
    }

    /// In the order of the rules.
    pub fn sizes(&self) -> &[Size] {
        &self.sizes
    }

    /// The rules with these sizes left as variables.
    pub fn open(&self, free: &[Size]) -> Result<OpenRules, Error> {
        let names: Vec<&str> = free.iter().map(|size| size.name.as_str()).collect();
        let lowered = lower_open(&self.text, &self.settings, &names);
        Ok(lowered.map_err(|error| error.locate(&self.text))?.into())
    }

    /// The game in which some sizes have other values.
    pub fn game(&self, sizes: &[Size]) -> Result<Game, Error> {
        Game::new(&self.text, &self.settings_with(sizes))
    }

    /// The positions of that game. This is quick, or else fails.
    pub fn numbering(&self, sizes: &[Size]) -> Result<Numbering, Error> {
        let parameters = &self.parameters_in_extent;
        let mut settings = self.settings_with(sizes);
        (settings.parameters).retain(|(name, _)| parameters.contains(name));
        let game = Game::for_purpose(&self.text, &settings, Purpose::Extent { parameters })?;
        Ok(game.numbering().clone())
    }

    /// The moves and openings of that game, however large, with the cells of a `table` of this
    /// family. Its own positions come beside it.
    pub fn game_past(&self, table: &Game, sizes: &[Size]) -> Result<(Game, OpenExtent), Error> {
        let lowered = lower_open(&self.text, &self.settings_with(sizes), &[]);
        let lowered = lowered.map_err(|error| error.locate(&self.text))?;
        let game = table.with_play(self.text.clone(), lowered.program, lowered.scope);
        Ok((game, lowered.extent))
    }

    fn settings_with(&self, sizes: &[Size]) -> Settings {
        let set = |settings: Settings, size: &Size| settings.set(&size.name, size.value);
        sizes.iter().fold(self.settings.clone(), set)
    }
}

fn is_board(program: &Program) -> bool {
    let axes = program.fields.last().map_or(0, |field| field.axes().end);
    program.has_classes() || axes > FEW_AXES
}

/// Those that also decide where an axis starts, or how many piles there are, cannot be left open.
fn numbers_in_bounds(lowered: &Lowered<OpenExtent>) -> Vec<Size> {
    let size = |(name, value): &(String, String)| {
        let is_size = lowered.program.parameters_in_bounds.contains(name);
        Some(Size {
            name: name.clone(),
            value: value.parse().ok().filter(|&value| is_size && value >= 0)?,
        })
    };
    lowered.parameters.iter().filter_map(size).collect()
}
