//! One thread's part in solving a level.

use super::Board;
use super::answers::Answers;
use super::mover::Mover;
use super::moves::{Jury, Moves};
use crate::packing::Packed;
use crate::{Error, memory};

pub(super) struct Solver<'a, const W: usize> {
    board: &'a Board<'a>,
    pub mover: Mover<'a, W>,
    pub bench: Bench,
}

impl<'a, const W: usize> Solver<'a, W> {
    pub fn new(board: &'a Board) -> Solver<'a, W> {
        Solver {
            board,
            mover: Mover::new(board),
            bench: Bench {
                jury: Jury::new(board.scoring),
                keys_left: Vec::new(),
            },
        }
    }

    /// Writes the key of each position.
    pub fn solve(
        &mut self,
        positions: &[Packed<W>],
        keys: &mut [u32],
        later: &Answers<W>,
    ) -> Result<(), Error> {
        let simd = self.board.simd;
        self.mover.each_batch(positions, |first, moves| {
            self.bench.judge(moves, &mut keys[first..], |keys_left| {
                simd.run(
                    #[inline(always)]
                    || later.look_up(&moves.to, keys_left),
                );
            })
        })?;
        self.board.add_done(positions.len());
        Ok(())
    }
}

pub(super) struct Bench {
    jury: Jury,
    keys_left: Vec<u32>,
}

impl Bench {
    /// Writes the keys of a batch of positions, once `look_up` has written those of its targets.
    #[inline(always)]
    pub fn judge<const W: usize>(
        &mut self,
        moves: &Moves<W>,
        keys: &mut [u32],
        look_up: impl FnOnce(&mut [u32]),
    ) -> Result<(), Error> {
        let keys_left = memory::at_least(&mut self.keys_left, moves.from.len())?;
        look_up(keys_left);
        for (key, verdict) in keys.iter_mut().zip(self.jury.verdicts(moves, keys_left)) {
            *key = verdict.key;
        }
        Ok(())
    }
}
