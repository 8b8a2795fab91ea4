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

    /// Tells the game that a table carries which followers were set: those that were in the game
    /// that it was `made_from`, or else none.
    #[doc(hidden)]
    pub fn recall_settings(&mut self, made_from: Option<&Game>) {
        self.set_followers = made_from.map_or(Some(Vec::new()), |own| own.set_followers.clone());
    }

    /// A follower that was set to the value of its default, or may have been. A table stores only
    /// that value, and so cannot tell.
    #[doc(hidden)]
    pub fn disguised_follower(&self) -> Option<&str> {
        let suspects = self.set_followers.as_ref();
        let suspects = suspects.unwrap_or(&self.program.followers);
        if suspects.is_empty() {
            return None;
        }
        let at_default = self.scope.parameters_at_default(&self.text);
        let found = suspects.iter().find(|name| at_default.contains(name));
        found.map(String::as_str)
    }

    /// Whether it is known which followers were set.
    pub(crate) fn knows_settings(&self) -> bool {
        self.set_followers.is_some()
    }

    /// The parameters that do not have the value of their default, given the earlier ones, and the
    /// followers that were set.
    #[doc(hidden)]
    pub fn changed_parameters(&self) -> Vec<(String, String)> {
        let mut unchanged = self.scope.parameters_at_default(&self.text);
        unchanged.retain(|name| !self.set_followers.iter().flatten().any(|set| set == name));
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
