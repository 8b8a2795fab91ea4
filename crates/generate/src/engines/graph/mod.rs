//! The engine that sees a game as a graph of cells, and so needs no axis order.

mod edge;
#[cfg(feature = "compiled")]
mod emit;
mod expander;
mod retrograde;
mod rules;
mod search;
mod sources;

pub(crate) use edge::{Edge, Expand, Status};
pub(super) use rules::GraphOfRules;

use pilebase::value::Valuation;
use pilebase::value::remoteness::MAX_REMOTENESS;

use crate::memory::Buffer;
use crate::plan::GraphPlan;
use crate::progress::Monitor;
use crate::{Error, RulesError};
use search::Searched;

/// The most cells, which keeps a cell's number and any remoteness within 32 bits.
const MAX_CELLS: u64 = MAX_REMOTENESS as u64 - 2;

/// All that the engine needs of a game, besides its moves.
pub(crate) struct Graph<'a> {
    pub cells: u64,
    pub valuation: Valuation,
    pub misere: bool,
    pub plan: &'a GraphPlan<'a>,
    pub monitor: &'a Monitor<'a>,
}

impl Graph<'_> {
    /// The code of every cell: by search, which stores no edges, unless it meets a cycle.
    pub fn solve(&self, moves: &mut dyn Expand) -> Result<Buffer<u32>, Error> {
        if self.cells > MAX_CELLS {
            return Err(self.too_many_cells());
        }
        match search::solve(self, moves)? {
            Searched::All(codes) => Ok(codes),
            Searched::UpTo(cycle) => match self.valuation {
                Valuation::Grundy => Err(moves.refuse_cycle(cycle.cell)),
                // Where distances do not matter, what is solved is as good as an ended game.
                Valuation::Outcome => retrograde::solve(self, moves, Some(cycle)),
                Valuation::Remoteness => {
                    drop(cycle);
                    retrograde::solve(self, moves, None)
                }
            },
        }
    }

    fn too_many_cells(&self) -> Error {
        let message = format!(
            "the engine for these rules takes at most {MAX_CELLS} positions, and there are {}",
            self.cells
        );
        let help = format!(
            "lower the parameters that bound the table; no faster engine applies, because {}",
            self.plan.obstacle
        );
        RulesError::new(message).with_help(help).into()
    }
}
