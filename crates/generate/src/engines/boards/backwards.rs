//! Solving levels from the last to the first, each from the one after it alone.

use std::ops::BitOr;

use super::level::Level;
use super::mover::Mover;
use super::moves::Jury;
use super::solved::SolvedLevel;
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
    let mut later = SolvedLevel::new(board, Level::of(&[])?, Items::zeroed(0)?, 0)?;
    while let Some(level) = levels.pop() {
        let mut keys = Items::zeroed(level.len())?;
        let tasks = level
            .chunks(POSITIONS_IN_A_TASK)
            .zip(keys.chunks_mut(POSITIONS_IN_A_TASK));
        let code_bits = threads::share(&mut solvers, tasks, |solver, (positions, keys)| {
            solver.solve(positions, keys, &later)
        })?;
        drop(later);
        take(&level, &keys)?;
        later = SolvedLevel::new(
            board,
            level,
            keys,
            code_bits.into_iter().fold(0, BitOr::bitor),
        )?;
    }
    Ok(())
}

/// One thread's working memory.
struct LevelSolver<'a, const W: usize> {
    board: &'a Board<'a>,
    mover: Mover<'a, W>,
    jury: Jury,
    keys_left: Vec<u32>,
}

impl<'a, const W: usize> LevelSolver<'a, W> {
    fn new(board: &'a Board) -> LevelSolver<'a, W> {
        LevelSolver {
            board,
            mover: Mover::new(board),
            jury: Jury::new(board.scoring),
            keys_left: Vec::new(),
        }
    }

    /// Writes the key of each position, and gives every bit that the code of one has.
    fn solve(
        &mut self,
        positions: &[Packed<W>],
        keys: &mut [u32],
        later: &SolvedLevel<W>,
    ) -> Result<u32, Error> {
        let Board { scoring, simd, .. } = *self.board;
        self.mover.each_batch(positions, |first, moves| {
            simd.run(
                #[inline(always)]
                || later.look_up(&moves.to, &mut self.keys_left),
            );
            let verdicts = self.jury.verdicts(moves, &self.keys_left);
            for (key, verdict) in keys[first..].iter_mut().zip(verdicts) {
                *key = verdict.key;
            }
            Ok(())
        })?;
        self.board.add_done(positions.len());
        Ok(keys.iter().fold(0, |all, &key| all | scoring.code(key)))
    }
}
