//! Whether the next of some ever larger tables is worth starting.
//!
//! One that cannot be finished only takes time from the guesses, and an engine may notice a
//! deadline late where single positions are slow.

use std::time::Duration;

use pilebase_automata::clock::Instant;

/// A time below this is mostly that of planning and compiling, and says nothing of growth.
const TELLING: Duration = Duration::from_millis(10);
/// A table is tried unless it is expected to take this many times as long as there is.
const DOUBT: u32 = 2;

#[derive(Default)]
pub(super) struct Forecast {
    last: Duration,
    next: Duration,
}

impl Forecast {
    /// Runs the next job, unless it has no hope of ending by the deadline.
    pub fn within<T>(&mut self, deadline: Instant, job: impl FnOnce(Instant) -> T) -> Option<T> {
        let start = Instant::now();
        if self.next > deadline.saturating_duration_since(start) * DOUBT {
            return None;
        }
        let result = job(deadline);
        let taken = start.elapsed();
        self.next = taken.mul_f64(taken.div_duration_f64(self.last.max(TELLING)));
        self.last = taken;
        Some(result)
    }
}
