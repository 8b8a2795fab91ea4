//! A limit on work, since a projection can take exponential time.

use std::cell::Cell;

use crate::clock::Instant;

/// The steps between two looks at the clock, which take a millisecond or so.
const STEPS_IN_A_TICK: u64 = 1 << 15;

/// The work or the time ran out, or an automaton outgrew its memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

/// The steps and the time that are left. A step is about one lookup in a hash table.
#[derive(Clone, Debug)]
pub struct Budget {
    steps: Cell<u64>,
    deadline: Option<Instant>,
}

impl Budget {
    /// Allows so many steps, and none after the deadline.
    pub fn new(steps: u64, deadline: Option<Instant>) -> Budget {
        Budget {
            steps: Cell::new(steps),
            deadline,
        }
    }

    /// Allows any work that fits in memory.
    pub fn unlimited() -> Budget {
        Budget::new(u64::MAX, None)
    }

    /// One with the same deadline, and steps of its own.
    pub fn with_steps(&self, steps: u64) -> Budget {
        Budget::new(steps, self.deadline)
    }

    /// Pays for some steps.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Exhausted> {
        let before = self.steps.get();
        let after = before.checked_sub(steps as u64).ok_or(Exhausted)?;
        self.steps.set(after);
        if before / STEPS_IN_A_TICK != after / STEPS_IN_A_TICK && self.is_late() {
            self.steps.set(0);
            return Err(Exhausted);
        }
        Ok(())
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}

/// Fails if one table of an operation has grown to some hundred megabytes.
#[inline]
pub(crate) fn check_size(entries: usize) -> Result<(), Exhausted> {
    const MOST_ENTRIES: usize = 1 << 22;
    if entries > MOST_ENTRIES {
        return Err(Exhausted);
    }
    Ok(())
}
