//! How many positions are taken at a time.

use super::POSITIONS_IN_A_TASK;
use super::level::Level;
use super::mover::Mover;
use crate::Error;
use crate::work::Workshop;

/// So that threads end a round at about the same time.
const TASKS_OF_A_THREAD: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// By a rank, between two exchanges.
    pub round: usize,
    /// By a thread.
    pub task: usize,
}

impl Pace {
    /// For work that keeps nothing for each position.
    pub const UNBOUNDED: Pace = Pace {
        round: usize::MAX,
        task: POSITIONS_IN_A_TASK,
    };

    /// For work that keeps a key for each.
    pub fn for_keys(shop: &Workshop) -> Pace {
        Pace {
            round: (shop.budget.window() / size_of::<u64>()).max(1),
            ..Pace::UNBOUNDED
        }
    }

    /// For work that keeps so many `bytes` for each target, until the round is over.
    pub fn new<const W: usize>(
        shop: &Workshop,
        level: &Level<W>,
        mover: &mut Mover<W>,
        bytes: usize,
    ) -> Result<Pace, Error> {
        let breadth = mover.breadth(level.sample(&mut Vec::new())?)?;
        let round = (shop.budget.window() / (breadth * bytes)).max(1);
        let task = round.div_ceil(TASKS_OF_A_THREAD * shop.threads);
        Ok(Pace {
            round,
            task: task.min(POSITIONS_IN_A_TASK),
        })
    }
}
