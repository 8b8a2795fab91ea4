//! A cell's moves as a list of words, which the interpreter and closures write.

use pilebase::Outcome;
use pilebase_rules::interpreter::Target;

use crate::Error;

/// One part of a move: a cell, or an ended game outside the table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub(crate) struct Edge(pub u64);

impl Edge {
    /// The next edge is a further part of the same move.
    const MORE: u64 = 1 << 63;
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
            Target::Class => unreachable!("only the board engine takes classes"),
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
}

/// What is found at a cell.
pub(crate) enum Status<'a> {
    Ended(Outcome),
    Open(&'a [Edge]),
}

/// Lists the moves of cells that hold positions.
pub(crate) trait Expand {
    fn expand(&mut self, cell: u64) -> Result<Status<'_>, Error>;

    /// The error to report, now that listing the moves of `cell` has failed with this one.
    fn blame(&mut self, cell: u64, error: Error) -> Error;

    /// Why a game that can return to `cell` has no Grundy values.
    fn refuse_cycle(&mut self, cell: u64) -> Error;
}
