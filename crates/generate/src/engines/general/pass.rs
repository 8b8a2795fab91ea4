//! One pass over the course, by all threads.

use std::ops::Add;

use super::interpreted::Interpreted;
use super::itinerary::{Itinerary, Stretch};
use super::machine::Machine;
use super::relay::{Relay, Turn};
use super::search::Search;
use super::worker::Worker;
use super::{Expand, Subject};
use crate::engines::keys::{SharedKeys, UNSOLVED};
use crate::progress::Pace;
use crate::trace::Work;
use crate::{Error, threads};

/// About so many moves are made between two looks at the clock.
const MOVES_IN_A_REPORT: u64 = 1 << 18;
const PAUSES_TO_FALL_BEHIND: u32 = 24;

/// What is done with each position.
#[derive(Clone, Copy)]
pub(super) enum Task {
    /// It is solved, and first whatever it needs.
    Solve,
    /// It is solved if an end line holds.
    MarkEnds,
    /// It is solved if it can be, and otherwise left for a later pass.
    Sweep { backwards: bool },
    /// It is judged again, although it has a value.
    Revise { backwards: bool },
    /// What it needs is listed, and nothing is changed.
    Look,
}

impl Task {
    #[inline]
    pub fn is_backwards(self) -> bool {
        matches!(
            self,
            Task::Sweep { backwards: true } | Task::Revise { backwards: true }
        )
    }

    #[inline]
    pub fn revises(self) -> bool {
        matches!(self, Task::Revise { .. })
    }
}

/// Why a pass stopped before its end.
pub(super) enum Halt {
    /// A value does not fit in a cell.
    Narrow,
    /// A position waits, and the pass may not search.
    OutOfOrder,
    /// Play can return to the position at this index, or it leads too far to tell.
    Cycle(u64),
    /// The moves of this cell could not be listed.
    Fault {
        cell: u64,
        error: Error,
    },
    Error(Error),
    /// Another thread has stopped.
    Follows,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Error(error)
    }
}

/// How many positions a sweep judged, and how many of them got a new value.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub judged: u64,
    pub changed: u64,
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally {
            judged: self.judged + other.judged,
            changed: self.changed + other.changed,
        }
    }
}

/// What the threads share.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub subject: Subject<'a>,
    pub itinerary: &'a Itinerary<'a>,
    pub keys: SharedKeys<'a>,
    pub task: Task,
    /// Code for this task and these keys.
    pub machine: Option<&'a Machine<'a>>,
    pub may_search: bool,
}

impl Pass<'_> {
    /// `moves` serves this thread. Any others run the rules for themselves.
    pub fn run(&self, moves: &mut dyn Expand) -> Result<Tally, Halt> {
        let Subject {
            rules,
            plan,
            monitor,
            ..
        } = self.subject;
        let relay = Relay::new(self.itinerary.legs(), plan.threads);
        let Some(game) = rules.filter(|_| plan.threads > 1) else {
            return self.take_legs(relay.turn(0), moves);
        };
        std::thread::scope(|scope| {
            let start = |thread| {
                let turn = relay.turn(thread);
                threads::spawn(scope, || {
                    self.take_legs(turn, &mut Interpreted::new(game, monitor))
                })
            };
            // A thread that the system refuses only leaves more legs for the others.
            let helpers: Vec<_> = (1..plan.threads).map_while(start).collect();
            let own = self.take_legs(relay.turn(0), moves);
            helpers.into_iter().map(threads::join).fold(own, combine)
        })
    }

    fn take_legs(&self, mut turn: Turn, moves: &mut dyn Expand) -> Result<Tally, Halt> {
        let mut walker = LegWalker {
            worker: Worker::new(self, moves)?,
            search: Search::default(),
            pace: Pace::up_to((MOVES_IN_A_REPORT / self.subject.plan.moves).max(1)),
            unreported: 0,
        };
        let backwards = self.task.is_backwards();
        let trace = &self.subject.monitor.trace;
        let mut shared = trace.counter(Work::SharedLegs);
        while let Some(number) = turn.take_leg() {
            shared.add(turn.is_helper().into());
            let leg = if backwards {
                turn.legs() - 1 - number
            } else {
                number
            };
            self.itinerary.walk(leg, backwards, &mut |stretch| {
                walker.cover(stretch, &mut turn)
            })?;
        }
        Ok(walker.worker.finish())
    }
}

/// The result of two threads. A fault comes before whatever would only start another pass.
fn combine(a: Result<Tally, Halt>, b: Result<Tally, Halt>) -> Result<Tally, Halt> {
    match (a, b) {
        (Ok(a), Ok(b)) => Ok(a + b),
        (Ok(_) | Err(Halt::Follows), Err(halt)) => Err(halt),
        (Err(_), Err(halt @ (Halt::Error(_) | Halt::Fault { .. }))) => Err(halt),
        (Err(halt), _) => Err(halt),
    }
}

/// One thread's way along its legs.
struct LegWalker<'a, 'w> {
    worker: Worker<'a, 'w>,
    search: Search,
    pace: Pace,
    unreported: u64,
}

impl LegWalker<'_, '_> {
    /// Takes a stretch in pieces, with a report now and then.
    #[inline]
    fn cover(&mut self, stretch: Stretch, turn: &mut Turn) -> Result<(), Halt> {
        let Stretch { mut indices, piles } = stretch;
        while !indices.is_empty() {
            let length = (indices.end - indices.start).min(self.pace.cells());
            let piece = if self.worker.pass.task.is_backwards() {
                indices.end -= length;
                indices.end..indices.end + length
            } else {
                indices.start += length;
                indices.start - length..indices.start
            };
            self.finish(
                Stretch {
                    indices: piece,
                    piles,
                },
                turn,
            )?;
            self.unreported += length;
            if self.unreported >= self.pace.cells() {
                self.unreported = 0;
                self.pace.adjust();
                self.report(turn)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn finish(&mut self, mut stretch: Stretch, turn: &mut Turn) -> Result<(), Halt> {
        loop {
            let was_foremost = turn.was_foremost();
            self.worker.advance(&mut stretch)?;
            if stretch.indices.is_empty() {
                return Ok(());
            } else if !was_foremost {
                self.wait(turn)?;
            } else if self.worker.pass.may_search {
                self.search
                    .solve(&mut self.worker, stretch.indices.start, turn)?;
            } else {
                return Err(Halt::OutOfOrder);
            }
        }
    }

    /// Waits until another thread solves what the worker needs, or none is left that would. It then
    /// lets that thread get ahead, since two that work in the same cache lines hold each other up.
    #[cold]
    fn wait(&mut self, turn: &mut Turn) -> Result<(), Halt> {
        let keys = self.worker.pass.keys;
        let is_solved = |index: u64| keys.get(index.min(keys.cells() - 1)) != UNSOLVED;
        let needed = self.worker.unsolved.iter().copied().max().unwrap_or(0);
        let mut rounds = 0..;
        while !turn.is_foremost() && !is_solved(needed) {
            if rounds.next().is_some_and(Turn::pause) {
                self.report(turn)?;
            }
        }
        let ahead = needed + self.worker.pass.itinerary.lead();
        for _ in 0..PAUSES_TO_FALL_BEHIND {
            if turn.is_foremost() || is_solved(ahead) {
                break;
            }
            Turn::pause(0);
        }
        Ok(())
    }

    fn report(&self, turn: &Turn) -> Result<(), Halt> {
        turn.report(self.worker.pass.subject.monitor)
    }
}
