//! The same rules under other settings.

use pilebase::value::Valuation;

use super::Game;
use crate::ir::Program;
use crate::lower::{Purpose, Scope};
use crate::{Error, Settings};

impl Game {
    /// The same game, for a table of another kind of value.
    #[doc(hidden)]
    pub fn with_valuation(&self, valuation: Valuation) -> Result<Game, Error> {
        let game = Game {
            valuation,
            ..self.clone()
        };
        game.check_meaning()?;
        Ok(game)
    }

    /// The same play and kind of value, with these parameters and the defaults of the others.
    #[doc(hidden)]
    pub fn with_parameters(&self, parameters: &[(String, String)]) -> Result<Game, Error> {
        let settings = Settings {
            parameters: parameters.to_vec(),
            misere: self.misere,
            kind: Some(self.valuation.kind()),
        };
        Game::new(&self.text, &settings)
    }

    /// As [`with_parameters`](Game::with_parameters), for the positions and the openings alone.
    /// It is quick, or else fails [for want of steps](Error::lacks_steps).
    #[doc(hidden)]
    pub fn extent_with(&self, parameters: &[(String, String)]) -> Result<Game, Error> {
        let needed = &self.program.parameters_in_extent;
        let set = parameters.iter().filter(|(name, _)| needed.contains(name));
        let settings = Settings {
            parameters: set.cloned().collect(),
            ..Settings::new()
        };
        Game::for_purpose(
            &self.text,
            &settings,
            Purpose::Extent { parameters: needed },
        )
    }

    /// The same cells, with the statements of other rules.
    pub(crate) fn with_play(&self, text: String, program: Program, scope: Scope) -> Game {
        Game {
            text,
            program,
            scope,
            ..self.clone()
        }
    }

    /// The parameters that do not have the value of their default, given the earlier ones.
    #[doc(hidden)]
    pub fn changed_parameters(&self) -> Vec<(String, String)> {
        let unchanged = self.scope.parameters_at_default(&self.text);
        let all = self.parameters.iter();
        all.filter(|(name, _)| !unchanged.contains(name))
            .cloned()
            .collect()
    }

    /// The kind of value, unless the rules alone would give it.
    #[doc(hidden)]
    pub fn changed_valuation(&self) -> Option<Valuation> {
        (self.valuation.kind() != self.own_valuation.kind()).then_some(self.valuation)
    }
}
