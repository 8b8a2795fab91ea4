//! Handing out the legs of a course in order, and telling a thread whether any earlier one is open.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::pass::Halt;
use crate::progress::Monitor;

const IDLE: u64 = u64::MAX;

/// A pause spins for a microsecond or two. After so many it yields too, and later it sleeps.
const SPINS: u32 = 64;
const PAUSES_BEFORE_YIELDING: u64 = 32;
const PAUSES_BEFORE_SLEEPING: u64 = 1 << 10;
const SLEEP: Duration = Duration::from_micros(100);

/// On a cache line of its own.
#[repr(align(128))]
struct Lone(AtomicU64);

pub(super) struct Relay {
    legs: u64,
    next: Lone,
    /// The leg that each thread is on, or an earlier one while it takes the next.
    in_hand: Vec<Lone>,
    is_stopped: AtomicBool,
}

impl Relay {
    pub fn new(legs: u64, threads: usize) -> Relay {
        Relay {
            legs,
            next: Lone(AtomicU64::new(0)),
            in_hand: (0..threads).map(|_| Lone(AtomicU64::new(IDLE))).collect(),
            is_stopped: AtomicBool::new(false),
        }
    }

    pub fn turn(&self, thread: usize) -> Turn<'_> {
        Turn {
            relay: self,
            thread,
            leg: None,
            is_foremost: false,
        }
    }
}

/// One thread's part. If it is dropped in the middle of a leg, the others stop too.
pub(super) struct Turn<'a> {
    relay: &'a Relay,
    thread: usize,
    leg: Option<u64>,
    is_foremost: bool,
}

impl Turn<'_> {
    pub fn legs(&self) -> u64 {
        self.relay.legs
    }

    pub fn is_helper(&self) -> bool {
        self.thread > 0
    }

    /// Ends the leg in hand, and gives the next that no thread has taken.
    pub fn take_leg(&mut self) -> Option<u64> {
        let relay = self.relay;
        let in_hand = &relay.in_hand[self.thread].0;
        // Whoever takes a later leg must not find this thread idle.
        in_hand.store(self.leg.unwrap_or(0), Release);
        let leg = relay.next.0.fetch_add(1, AcqRel);
        self.leg = (leg < relay.legs && !relay.is_stopped.load(Relaxed)).then_some(leg);
        self.is_foremost = relay.in_hand.len() == 1;
        in_hand.store(self.leg.unwrap_or(IDLE), Release);
        self.leg
    }

    /// Whether every earlier leg is done. While another thread takes a leg, this may be false for
    /// an instant too long.
    pub fn is_foremost(&mut self) -> bool {
        let own = self.leg.unwrap_or(IDLE);
        self.is_foremost = self
            .relay
            .in_hand
            .iter()
            .all(|leg| leg.0.load(Acquire) >= own);
        self.is_foremost
    }

    /// What [`is_foremost`](Turn::is_foremost) last found on this leg.
    #[inline]
    pub fn was_foremost(&self) -> bool {
        self.is_foremost
    }

    /// Lets a little time pass, and more in later rounds. Says whether a report is due.
    pub fn pause(round: u64) -> bool {
        match round {
            ..PAUSES_BEFORE_YIELDING => (0..SPINS).for_each(|_| std::hint::spin_loop()),
            PAUSES_BEFORE_YIELDING..PAUSES_BEFORE_SLEEPING => std::thread::yield_now(),
            PAUSES_BEFORE_SLEEPING.. => std::thread::sleep(SLEEP),
        }
        round >= PAUSES_BEFORE_YIELDING
    }

    /// Tells the monitor how far the pass has come, and fails if it is to stop.
    pub fn report(&self, monitor: &Monitor) -> Result<(), Halt> {
        if self.relay.is_stopped.load(Relaxed) {
            return Err(Halt::Follows);
        }
        Ok(monitor.report_share(self.leg.unwrap_or(0), self.relay.legs)?)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        if self.leg.is_some() {
            self.relay.is_stopped.store(true, Relaxed);
        }
    }
}
