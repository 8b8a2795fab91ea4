//! What a run may use. None of it changes a table's values.

use pilebase::Layout;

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
    /// Searches, even where there is an axis order.
    pub search: bool,
    /// Lets threads share rows wherever they can, not only where that pays.
    pub share_rows: bool,
    /// Uses this instruction set in place of the best.
    pub simd: Option<Simd>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub layout: Option<Layout>,
    /// 0 for one on each core.
    pub threads: usize,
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

    pub fn simd(&self) -> Simd {
        self.switches.simd.unwrap_or_else(Simd::best)
    }
}
