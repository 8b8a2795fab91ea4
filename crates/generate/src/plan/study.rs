//! The cases of a game's rules, and the prover's budget for making a plan of them.

use pilebase::position::Grid;
use pilebase_logic::{Analysis, Budget, Premise, analyse};
use pilebase_rules::Game;

/// A larger table is worth more planning: one constraint for so many cells, within these bounds.
const CELLS_PER_CONSTRAINT: u64 = 8;
const LEAST_BUDGET: u64 = 1 << 21;
const MOST_BUDGET: u64 = 1 << 25;

/// One budget covers an analysis and whatever is then recognised in it.
pub(crate) struct Study {
    pub analysis: Analysis,
    pub budget: Budget,
}

impl Study {
    pub fn new(game: &Game, grid: &Grid, premise: Premise) -> Study {
        let budget = budget(grid.cells());
        let analysis = analyse(game, grid.coordinates(), premise, &budget);
        Study { analysis, budget }
    }
}

/// The prover's budget for a table of so many cells.
pub(super) fn budget(cells: u64) -> Budget {
    Budget::new((cells / CELLS_PER_CONSTRAINT).clamp(LEAST_BUDGET, MOST_BUDGET))
}
