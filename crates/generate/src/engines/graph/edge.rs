//! A cell's moves as a list of words, which the interpreter, closures and compiled code all write.

use pilebase::Outcome;
use pilebase_rules::interpreter::Target;

use crate::Error;

/// One part of a move: a cell, or an ended game outside the table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub(crate) struct Edge(pub u64);

impl Edge {
    /// The next edge is a further part of the same move.
    pub const MORE: u64 = 1 << 63;
    /// The rest of the word is an outcome, and not a cell.
    const ENDED: u64 = 1 << 62;
    const WON: Edge = Edge::ended(Outcome::Win);
    const LOST: Edge = Edge::ended(Outcome::Lose);

    pub fn cell(cell: u64) -> Edge {
        Edge(cell)
    }

    pub const fn ended(outcome: Outcome) -> Edge {
        Edge(Edge::ENDED | outcome as u64)
    }

    pub fn to(target: Target) -> Edge {
        match target {
            Target::Cell(cell) => Edge::cell(cell),
            Target::Ended(outcome) => Edge::ended(outcome),
        }
    }

    pub fn and_more(self) -> Edge {
        Edge(self.0 | Edge::MORE)
    }

    /// Ends a move whose `parts` were all pushed `and_more`. A sum of nothing is a lost game.
    pub fn finish_move(edges: &mut Vec<Edge>, parts: usize) {
        match edges.last_mut() {
            Some(last) if parts > 0 => last.0 &= !Edge::MORE,
            _ => edges.push(Edge::LOST),
        }
    }

    #[inline]
    pub fn is_last_part(self) -> bool {
        self.0 & Edge::MORE == 0
    }

    #[inline]
    pub fn target(self) -> Target {
        match Edge(self.0 & !Edge::MORE) {
            Edge(cell) if cell < Edge::ENDED => Target::Cell(cell),
            Edge::WON => Target::Ended(Outcome::Win),
            Edge::LOST => Target::Ended(Outcome::Lose),
            _ => Target::Ended(Outcome::Draw),
        }
    }

    /// The cell that it leads to, unless it ends the game.
    #[inline]
    pub fn target_cell(self) -> Option<usize> {
        match self.target() {
            Target::Cell(cell) => Some(cell as usize),
            Target::Ended(_) => None,
        }
    }
}

/// What is found at a cell.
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
