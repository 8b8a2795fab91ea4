//! Which paths a run took. Every path gives the same table, so nothing else would show it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A path through the engines, and what is counted of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    /// Cells of rows that compiled code settled.
    CompiledScan,
    /// Cells of rows that were left to the interpreter.
    InterpretedScan,
    /// Positions that the general engine judged by compiled code.
    CompiledMoves,
    /// Positions that it left to the interpreter.
    InterpretedMoves,
    /// Positions that were solved out of turn, because an earlier one moves to them.
    Search,
    /// Times that the cells were made wider.
    Widening,
    /// Legs of the general engine's course that a further thread took.
    SharedLegs,
    /// Passes over a game with cycles.
    Sweeps,
    /// Cells that went through retrograde analysis.
    Retrograde,
    /// Rows that were solved while other threads solved their neighbours.
    SharedRows,
    /// Positions whose moves a circuit gave.
    CircuitMoves,
    /// Times that a thread moved its bins to the work folder.
    Spills,
    /// Passes over the values of levels that took more than one.
    Passes,
    /// Columns and snapshots of earlier runs that were used.
    Restored,
}

impl Work {
    /// Every path.
    pub const ALL: [Work; 14] = [
        Work::CompiledScan,
        Work::InterpretedScan,
        Work::CompiledMoves,
        Work::InterpretedMoves,
        Work::Search,
        Work::Widening,
        Work::SharedLegs,
        Work::Sweeps,
        Work::Retrograde,
        Work::SharedRows,
        Work::CircuitMoves,
        Work::Spills,
        Work::Passes,
        Work::Restored,
    ];
}

/// How much of each kind of work a run did.
#[derive(Debug, Default)]
pub struct Trace([AtomicU64; Work::ALL.len()]);

impl Trace {
    /// How much of this work was done.
    pub fn amount(&self, work: Work) -> u64 {
        self.0[work as usize].load(Relaxed)
    }

    pub(crate) fn add(&self, work: Work, amount: u64) {
        self.0[work as usize].fetch_add(amount, Relaxed);
    }

    pub(crate) fn counter(&self, work: Work) -> Counter<'_> {
        Counter {
            trace: self,
            work,
            amount: 0,
        }
    }
}

/// One thread's count, for a hot loop. It joins the trace when it is dropped.
pub(crate) struct Counter<'a> {
    trace: &'a Trace,
    work: Work,
    amount: u64,
}

impl Counter<'_> {
    #[inline(always)]
    pub fn add(&mut self, amount: usize) {
        self.amount += amount as u64;
    }
}

impl Drop for Counter<'_> {
    fn drop(&mut self) {
        self.trace.add(self.work, self.amount);
    }
}
