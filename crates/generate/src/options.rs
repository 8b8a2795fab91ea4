//! What a run may use. None of it changes a table's values.

use pilebase::Layout;
use pilebase::position::MAX_CELLS;
use pilebase_rules::Game;

use crate::simd::Simd;
use crate::threads;

/// Which engines a user allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// The fastest that applies.
    #[default]
    Auto,
    /// The plain interpreter.
    Reference,
}

/// Forces a run down a path that it would not choose, so that tests reach it with small games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Switches {
    /// Interprets what would be compiled.
    pub interpret: bool,
    /// Uses the general engine, even where a faster one applies.
    pub general: bool,
    /// Uses the board engine for any coordinates.
    pub boards: bool,
    /// Does what pays only for a large table: unrolling, packing cells, starting threads, and
    /// trying the engines for subsets and for lanes.
    pub as_if_large: bool,
    /// Stores the moves of a game with cycles at once, without sweeping first.
    pub store_moves: bool,
    /// Lets threads share rows wherever they can, not only where that pays.
    pub share_rows: bool,
    /// Saves work at this chance to, counting from 1, and is cancelled as soon as any is saved.
    pub interrupt: u32,
    /// Uses this instruction set in place of the best.
    pub simd: Option<Simd>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub layout: Option<Layout>,
    /// 0 for one on each core.
    pub threads: usize,
    /// The bytes that one rank may hold. `None` follows what is free.
    pub memory: Option<u64>,
    pub engine: Engine,
    pub switches: Switches,
}

impl Options {
    pub fn thread_count(&self) -> usize {
        threads::usable(self.threads)
    }

    /// The threads that are free to solve. A dense file keeps one waiting for the disk.
    pub fn solving_threads(&self) -> usize {
        let one_waits = self.layout == Some(Layout::Dense) && !self.switches.share_rows;
        self.thread_count() - usize::from(one_waits)
    }

    /// The cells of a game, for deciding what is worth doing to save time on each.
    pub fn cells_at_stake(&self, game: &Game) -> u64 {
        if self.switches.as_if_large {
            MAX_CELLS
        } else {
            game.numbering().cells()
        }
    }

    pub fn simd(&self) -> Simd {
        self.switches.simd.unwrap_or_else(Simd::best)
    }
}
