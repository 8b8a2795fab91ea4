//! Solving levels from the last to the first, each from the one after it alone.

use super::level::{Indexed, Level};
use super::mover::Mover;
use super::moves::{Jury, UNSOLVED, Verdict};
use super::{Board, POSITIONS_IN_A_TASK};
use crate::memory::Items;
use crate::packing::Packed;
use crate::{Error, threads};

/// Hands each level to `take` with the keys of its values, and then frees it.
pub(super) fn solve<const W: usize>(
    board: &Board,
    mut levels: Vec<Level<W>>,
    mut take: impl FnMut(&[Packed<W>], &[u32]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut solvers: Vec<_> = (0..board.threads)
        .map(|_| LevelSolver::new(board))
        .collect();
    let mut later = Indexed::new(Level::of_shards(Vec::new())?)?;
    let mut later_keys = Items::zeroed(0)?;
    while let Some(level) = levels.pop() {
        let mut keys = Items::zeroed(level.len())?;
        let tasks = level
            .chunks(POSITIONS_IN_A_TASK)
            .zip(keys.chunks_mut(POSITIONS_IN_A_TASK));
        threads::share(&mut solvers, tasks, |solver, (positions, keys)| {
            solver.solve(positions, keys, &later, &later_keys)?;
            board.add_done(positions.len());
            Ok(())
        })?;
        drop(later);
        later_keys = keys;
        take(&level, &later_keys)?;
        later = Indexed::new(level)?;
    }
    Ok(())
}

/// One thread's working memory.
struct LevelSolver<'a, const W: usize> {
    mover: Mover<'a, W>,
    jury: Jury,
    places: Vec<u64>,
    keys_left: Vec<u32>,
}

impl<'a, const W: usize> LevelSolver<'a, W> {
    fn new(board: &'a Board) -> LevelSolver<'a, W> {
        LevelSolver {
            mover: Mover::new(board),
            jury: Jury::new(board.scoring),
            places: Vec::new(),
            keys_left: Vec::new(),
        }
    }

    fn solve(
        &mut self,
        positions: &[Packed<W>],
        keys: &mut [u32],
        later: &Indexed<W>,
        later_keys: &[u32],
    ) -> Result<(), Error> {
        self.mover.each_batch(positions, |first, moves| {
            later.find_all(&moves.to, &mut self.places);
            self.keys_left.clear();
            self.keys_left
                .extend(self.places.iter().map(|&place| later_keys[place as usize]));
            for (key, verdict) in keys[first..]
                .iter_mut()
                .zip(self.jury.verdicts(moves, &self.keys_left))
            {
                *key = match *verdict {
                    Verdict::Solved(key) | Verdict::WinsAtLatest(key) => key,
                    Verdict::Open => UNSOLVED,
                };
            }
            Ok(())
        })
    }
}
