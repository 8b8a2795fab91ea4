//! Telling the caller how far a run has come, and letting it stop the run.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pilebase_proof::clock::{Instant, has_clock};
use send_wrapper::SendWrapper;

use crate::Error;
use crate::trace::Trace;
use crate::work::Meter;

const INTERVAL: Duration = Duration::from_millis(50);
/// The cells between two looks at the clock, in a loop over single cells.
const CELLS_IN_A_TICK: u64 = 256;

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of `total` that is done. It may fall when the solver goes over the table again,
    /// as it does for a cycle.
    pub done: u64,
    /// The cells of the table. With a `start` line, those that have been found so far.
    pub total: u64,
    /// The positions that those cells stand for, where a cell is a class and they have been counted.
    /// Otherwise it is `total`.
    pub positions: u64,
    /// What the run is doing.
    pub stage: Stage,
    /// The level in hand, in a game that has them: how many moves it is from the start.
    pub level: Option<u64>,
    /// The bytes in the work folder.
    pub disk: u64,
}

/// What a run is doing. Without a `start` or a `symmetry` line it is solving throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Finding the positions that play can reach.
    Searching,
    /// Working out their values.
    Solving,
    /// Putting them in the order of the file.
    Writing,
}

#[derive(Clone, Copy)]
struct Whereabouts {
    stage: Stage,
    level: Option<u64>,
    positions: Option<u64>,
}

pub(crate) type Callback<'a> = dyn Fn(Progress) -> ControlFlow<()> + 'a;

/// The engines' end of the callback, which all their threads share.
///
/// The callback need be neither `Send` nor `Sync`, so only reports from the thread that made the
/// monitor reach it. From any other, a report just asks whether the run was stopped.
pub(crate) struct Monitor<'a> {
    listener: Option<SendWrapper<Listener<'a>>>,
    total: u64,
    whereabouts: Mutex<Whereabouts>,
    /// This rank's files, and how many ranks have about as much.
    disk: Option<(&'a Meter, usize)>,
    is_stopped: AtomicBool,
    pub trace: Trace,
}

struct Listener<'a> {
    callback: &'a Callback<'a>,
    last_call: Cell<Option<Instant>>,
    /// What was last reported, whether or not it was passed on: how much is done, and of what.
    latest: Cell<(u64, u64)>,
}

impl Listener<'_> {
    /// Whether it is time for the next call. Without a clock it always is.
    fn take_turn(&self) -> bool {
        let is_due = self
            .last_call
            .get()
            .is_none_or(|last| last.elapsed() >= INTERVAL);
        if is_due {
            self.last_call.set(now());
        }
        is_due
    }
}

/// The time, where there is a clock.
pub(crate) fn now() -> Option<Instant> {
    has_clock().then(Instant::now)
}

impl<'a> Monitor<'a> {
    pub fn new(callback: Option<&'a Callback<'a>>, total: u64) -> Monitor<'a> {
        let listen = |callback| {
            SendWrapper::new(Listener {
                callback,
                last_call: Cell::new(now()),
                latest: Cell::new((0, total)),
            })
        };
        Monitor {
            listener: callback.map(listen),
            total,
            whereabouts: Mutex::new(Whereabouts {
                stage: Stage::Solving,
                level: None,
                positions: None,
            }),
            disk: None,
            is_stopped: AtomicBool::new(false),
            trace: Trace::default(),
        }
    }

    pub fn watching(self, meter: &'a Meter, ranks: usize) -> Monitor<'a> {
        let disk = Some((meter, ranks));
        Monitor { disk, ..self }
    }

    fn whereabouts(&self) -> MutexGuard<'_, Whereabouts> {
        (self.whereabouts.lock()).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn enter(&self, stage: Stage, level: Option<u64>) {
        let mut whereabouts = self.whereabouts();
        (whereabouts.stage, whereabouts.level) = (stage, level);
    }

    pub fn stage(&self) -> (Stage, Option<u64>) {
        let whereabouts = self.whereabouts();
        (whereabouts.stage, whereabouts.level)
    }

    pub fn know_positions(&self, positions: u64) {
        self.whereabouts().positions = Some(positions);
    }

    /// Reports that `done` cells are solved. This reads the clock, so call it every few
    /// microseconds at most.
    pub fn report(&self, done: u64) -> Result<(), Error> {
        self.report_out_of(done, self.total)
    }

    /// As [`report`](Monitor::report), for a table whose cells are still being found.
    pub fn report_out_of(&self, done: u64, total: u64) -> Result<(), Error> {
        self.pass_on(Some((done, total)))
    }

    /// Repeats the last report, for work that has no share of its own.
    pub fn report_again(&self) -> Result<(), Error> {
        self.pass_on(None)
    }

    fn pass_on(&self, news: Option<(u64, u64)>) -> Result<(), Error> {
        if self.is_stopped.load(Relaxed) {
            return Err(Error::Cancelled);
        }
        let Some(listener) = self.listener.as_ref().filter(|listener| listener.valid()) else {
            return Ok(());
        };
        let (done, total) = news.unwrap_or(listener.latest.get());
        listener.latest.set((done, total));
        if listener.take_turn() && (listener.callback)(self.progress(done, total)).is_break() {
            self.is_stopped.store(true, Relaxed);
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    fn progress(&self, done: u64, total: u64) -> Progress {
        let whereabouts = *self.whereabouts();
        Progress {
            done: done.min(total),
            total,
            positions: whereabouts.positions.unwrap_or(total),
            stage: whereabouts.stage,
            level: whereabouts.level,
            disk: (self.disk).map_or(0, |(meter, ranks)| meter.in_use() * ranks as u64),
        }
    }

    /// As [`report`](Monitor::report), for work that is counted in other units.
    pub fn report_share(&self, done: u64, all: u64) -> Result<(), Error> {
        let share = u128::from(done) * u128::from(self.total) / u128::from(all.max(1));
        self.report(share as u64)
    }

    /// For loops over single cells: reports once in a while, as `step` counts up by one.
    #[inline]
    pub fn tick(&self, step: u64, done: impl FnOnce() -> u64) -> Result<(), Error> {
        if step.is_multiple_of(CELLS_IN_A_TICK) {
            self.report(done())
        } else {
            Ok(())
        }
    }
}

/// How many cells to solve between two reports. An estimate of their cost gives the most, and the
/// clock corrects it, since a cell with few moves may still have long loops.
pub(crate) struct Pace {
    cells: u64,
    most: u64,
    last_report: Option<Instant>,
}

impl Pace {
    pub fn up_to(most: u64) -> Pace {
        Pace {
            cells: most.min(CELLS_IN_A_TICK),
            most,
            last_report: now(),
        }
    }

    #[inline]
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// Notes that so many cells have been solved since the last call.
    pub fn adjust(&mut self) {
        let last = std::mem::replace(&mut self.last_report, now());
        let is_late = last.is_some_and(|last| last.elapsed() > INTERVAL);
        let cells = if is_late {
            self.cells / 2
        } else {
            self.cells * 2
        };
        self.cells = cells.clamp(1, self.most);
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;
    use std::thread;

    use super::*;

    #[test]
    fn other_threads_never_reach_the_callback_but_hear_of_a_stop() {
        let calls = Rc::new(Cell::new(0));
        let stop = |_| {
            calls.set(calls.get() + 1);
            ControlFlow::Break(())
        };
        let monitor = Monitor::new(Some(&stop), 10);
        let elsewhere = || thread::scope(|scope| scope.spawn(|| monitor.report(5)).join().unwrap());

        thread::sleep(INTERVAL);
        assert!(elsewhere().is_ok());
        assert_eq!(calls.get(), 0);
        assert!(matches!(monitor.report(5), Err(Error::Cancelled)));
        assert!(matches!(elsewhere(), Err(Error::Cancelled)));
        assert_eq!(calls.get(), 1);
    }
}
