//! Telling the caller how far a run has come, and letting it stop the run.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::Error;

const INTERVAL: Duration = Duration::from_millis(50);

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of `total` that is done. It may fall once, when a cycle makes the solver start afresh.
    pub done: u64,
    /// The cells of the table.
    pub total: u64,
}

pub(crate) type Callback<'a> = dyn Fn(Progress) -> ControlFlow<()> + 'a;

/// An engine's end of the callback.
pub(crate) struct Monitor<'a> {
    callback: Option<&'a Callback<'a>>,
    total: u64,
    last: Cell<Instant>,
}

impl<'a> Monitor<'a> {
    pub fn new(callback: Option<&'a Callback<'a>>, total: u64) -> Monitor<'a> {
        Monitor {
            callback,
            total,
            last: Cell::new(Instant::now()),
        }
    }

    /// Reports that `done` cells are solved. This reads the clock, so call it every few microseconds at most.
    pub fn report(&self, done: u64) -> Result<(), Error> {
        let Some(callback) = self
            .callback
            .filter(|_| self.last.get().elapsed() >= INTERVAL)
        else {
            return Ok(());
        };
        self.last.set(Instant::now());
        match callback(Progress {
            done: done.min(self.total),
            total: self.total,
        }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }

    /// For loops over single cells: reports once in a while, as `step` counts up by one.
    #[inline]
    pub fn tick(&self, step: u64, done: impl FnOnce() -> u64) -> Result<(), Error> {
        if step.is_multiple_of(256) {
            self.report(done())
        } else {
            Ok(())
        }
    }
}
