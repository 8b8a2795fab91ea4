//! Which parameters size a table, and which change its game.

use std::collections::BTreeSet;

/// Parameters, by their numbers among the globals.
pub(super) type ParameterSet = BTreeSet<usize>;

/// Which statements read which parameters.
#[derive(Default)]
pub(super) struct ParameterUses {
    /// What `state` lines read.
    pub in_bounds: ParameterSet,
    /// What the `piles` line reads.
    pub in_piles: ParameterSet,
    /// What `move` lines and end lines read.
    pub in_moves: ParameterSet,
    /// What `where`, `piles` and `opening` lines read.
    pub in_other_bounds: ParameterSet,
    /// What `play` lines read.
    pub in_plays: ParameterSet,
    /// Each parameter, in the order of the rules, and what its default reads.
    pub in_defaults: Vec<(usize, ParameterSet)>,
}

impl ParameterUses {
    /// Whether one parameter reaches both the bounds and the moves, if only through defaults.
    pub fn moves_depend_on_bounds(&self) -> bool {
        let bounds = self.with_sources(&self.in_bounds);
        let moves = self.with_sources(&self.in_moves);
        !bounds.is_disjoint(&moves)
    }

    /// Those that decide which positions and openings there are.
    pub fn in_extent(&self) -> ParameterSet {
        self.with_sources(&(&self.in_bounds | &self.in_other_bounds))
    }

    /// Those that decide how far the table reaches.
    pub fn in_reach(&self) -> ParameterSet {
        self.with_sources(&(&self.in_bounds | &self.in_piles))
    }

    /// Those that decide how the game is played.
    pub fn in_play(&self) -> ParameterSet {
        self.with_sources(&(&self.in_moves | &self.in_plays))
    }

    /// Those of them whose defaults read one that decides how far the table reaches.
    pub fn following_reach(&self) -> ParameterSet {
        let (in_play, in_reach) = (self.in_play(), self.in_reach());
        let follows = |(parameter, sources): &&(usize, ParameterSet)| {
            in_play.contains(parameter) && !self.with_sources(sources).is_disjoint(&in_reach)
        };
        let followers = self.in_defaults.iter().filter(follows);
        followers.map(|&(parameter, _)| parameter).collect()
    }

    /// These parameters, and all that their defaults were worked out from.
    fn with_sources(&self, parameters: &ParameterSet) -> ParameterSet {
        let mut all = parameters.clone();
        // A default reads only earlier parameters, so one pass from the last finds them all.
        for (parameter, sources) in self.in_defaults.iter().rev() {
            if all.contains(parameter) {
                all.extend(sources);
            }
        }
        all
    }
}
