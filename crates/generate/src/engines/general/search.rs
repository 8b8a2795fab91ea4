//! Solving positions out of turn: depth first, with a stack of its own.

use super::itinerary::Stretch;
use super::pass::Halt;
use super::relay::Turn;
use super::worker::Worker;
use crate::memory;
use crate::trace::Work;

/// The stack may take a byte for each cell, or this many entries.
const SMALL_STACK: usize = 1 << 19;
const STEPS_IN_A_REPORT: u64 = 1 << 8;

#[derive(Default)]
pub(super) struct Search {
    /// The indices that are wanted, the next on top.
    stack: Vec<u64>,
    /// The places in the stack of the positions that wait, each for the next.
    path: Vec<usize>,
    steps: u64,
}

impl Search {
    /// Solves a position that waits for the worker's `unsolved` cells, and all that it needs.
    pub fn solve(&mut self, worker: &mut Worker, root: u64, turn: &Turn) -> Result<(), Halt> {
        let monitor = worker.pass.subject.monitor;
        let mut count = monitor.trace.counter(Work::Search);
        self.stack.push(root);
        self.wait(worker)?;
        while let Some(&index) = self.stack.last() {
            let mut stretch = Stretch::of(index..index + 1);
            if worker.pass.keys.value(index).is_none() {
                worker.advance(&mut stretch)?;
                if !stretch.indices.is_empty() {
                    self.wait(worker)?;
                    continue;
                }
                count.add(1);
            }
            self.stack.pop();
            self.path.pop_if(|place| *place == self.stack.len());
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_IN_A_REPORT) {
                turn.report(monitor)?;
            }
        }
        Ok(())
    }

    /// Puts what the top position needs above it.
    fn wait(&mut self, worker: &Worker) -> Result<(), Halt> {
        let keys = worker.pass.keys;
        let top = self.stack.len() - 1;
        if self.path.last() != Some(&top) {
            self.extend_path(top)?;
        }
        let is_full = self.stack.len() > SMALL_STACK.max((keys.cells() / 8) as usize);
        let needed = match is_full {
            false => &worker.unsolved[..],
            // Without cycles, what is left out is found again when the position is next judged.
            true if keys.cipher.valuation.needs_normal_play() => &worker.unsolved[..1],
            // Sweeps solve any game, and need no stack.
            true => return Err(Halt::Cycle(self.stack[top])),
        };
        memory::reserve(&mut self.stack, needed.len())?;
        self.stack.extend(needed.iter().rev());
        Ok(())
    }

    /// A path that goes round a cycle goes on doing so. So, as in Brent's method, it is enough to
    /// compare each position with the one whose depth is the last power of two.
    fn extend_path(&mut self, top: usize) -> Result<(), Halt> {
        if let Some(power) = self.path.len().checked_ilog2()
            && self.stack[self.path[(1 << power) - 1]] == self.stack[top]
        {
            return Err(Halt::Cycle(self.stack[top]));
        }
        memory::reserve(&mut self.path, 1)?;
        self.path.push(top);
        Ok(())
    }
}
