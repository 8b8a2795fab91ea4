//! Engines that see a game as a graph of cells, and so need no axis order.

mod retrograde;
mod rules;
mod search;
mod sources;

pub(crate) use rules::RuleMoves;

use pilebase::value::remoteness::MAX_REMOTENESS;
use pilebase::{Outcome, ValueKind};

use crate::memory::Buffer;
use crate::progress::Monitor;
use crate::{Error, RulesError};

/// The most cells, which keeps a cell's number and any remoteness within 32 bits.
const MAX_CELLS: u64 = MAX_REMOTENESS as u64 - 2;

/// One part of a move: a cell, or an ended game outside the table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub(crate) struct Edge(pub u64);

impl Edge {
    /// The next edge is a further part of the same move.
    pub const MORE: u64 = 1 << 63;
    const ENDED: u64 = 1 << 62;

    pub fn cell(cell: u64) -> Edge {
        Edge(cell)
    }

    pub fn ended(outcome: Outcome) -> Edge {
        Edge(Edge::ENDED | outcome as u64)
    }

    pub fn and_more(self) -> Edge {
        Edge(self.0 | Edge::MORE)
    }

    /// Ends a move whose `parts` were all pushed `and_more`. A sum of nothing is a lost game.
    pub fn finish_move(edges: &mut Vec<Edge>, parts: usize) {
        match edges.last_mut() {
            Some(last) if parts > 0 => last.0 &= !Edge::MORE,
            _ => edges.push(Edge::ended(Outcome::Lose)),
        }
    }

    #[inline]
    pub fn target(self) -> Result<usize, Outcome> {
        match self.0 & !Edge::MORE {
            cell if cell < Edge::ENDED => Ok(cell as usize),
            end => Err([Outcome::Win, Outcome::Lose]
                .into_iter()
                .find(|&o| Edge::ended(o).0 == end)
                .unwrap_or(Outcome::Draw)),
        }
    }
}

pub(crate) enum Status<'a> {
    /// A `where` line leaves the cell out.
    LeftOut,
    Ended(Outcome),
    Open(&'a [Edge]),
}

/// Lists the moves of cells.
pub(crate) trait Expand {
    fn expand(&mut self, cell: u64) -> Result<Status<'_>, Error>;

    /// Why a game that can return to `cell` has no Grundy values.
    fn refuse_cycle(&mut self, cell: u64) -> Error;
}

pub(crate) struct Graph<'a> {
    pub cells: u64,
    pub kind: ValueKind,
    pub misere: bool,
    /// Whether moves mostly lead to later cells.
    pub backwards: bool,
    pub monitor: &'a Monitor<'a>,
}

impl Graph<'_> {
    /// The code of every cell: by search, which stores no edges, unless it meets a cycle.
    pub fn solve(&self, moves: &mut dyn Expand) -> Result<Buffer<u32>, Error> {
        if self.cells > MAX_CELLS {
            let message = format!(
                "the engine for these rules takes at most {MAX_CELLS} positions, and there are {}",
                self.cells
            );
            let help = "lower the parameters that bound the table; `--explain` says what keeps a faster engine out";
            return Err(RulesError::new(message).with_help(help).into());
        }
        match search::solve(self, moves)? {
            Ok(codes) => Ok(codes),
            Err(cycle) if self.kind == ValueKind::Grundy => Err(moves.refuse_cycle(cycle.cell)),
            Err(cycle) => retrograde::solve(self, moves, cycle),
        }
    }
}
