//! Solving levels from the last to the first, each from the one after it alone.

use super::Board;
use super::answers::Answers;
use super::errands::{Desks, Errands};
use super::level::{CodeWriter, Level, SolvedLevel};
use super::pace::Pace;
use super::solver::Solver;
use crate::progress::{Stage, now};
use crate::work::{Column, Workshop};
use crate::{Error, threads};

/// The last of the levels is empty. All ranks must do so together.
pub(super) fn solve<const W: usize>(
    board: &Board,
    shop: &Workshop,
    mut levels: Vec<Level<W>>,
) -> Result<Vec<SolvedLevel<W>>, Error> {
    let mut backwards = Backwards {
        board,
        shop,
        solvers: (0..shop.threads).map(|_| Solver::new(board)).collect(),
        errands: Errands::new(board, shop),
    };
    let mut solved = Vec::new();
    while let Some(level) = levels.pop() {
        board.monitor.enter(Stage::Solving, Some(level.depth));
        let codes = backwards.restore_or_solve(&level, solved.last())?;
        solved.push(SolvedLevel::new(level, codes)?);
    }
    Ok(solved)
}

struct Backwards<'a, const W: usize> {
    board: &'a Board<'a>,
    shop: &'a Workshop<'a>,
    solvers: Vec<Solver<'a, W>>,
    errands: Errands<'a, W>,
}

impl<const W: usize> Backwards<'_, W> {
    fn restore_or_solve(
        &mut self,
        level: &Level<W>,
        later: Option<&SolvedLevel<W>>,
    ) -> Result<Column<u8>, Error> {
        let (board, shop) = (self.board, self.shop);
        let subject = format!("values{}", level.depth);
        if let Some(codes) = shop.restore(&subject, level.shards.chunks())? {
            board.skip(level.classes);
            return Ok(codes);
        }
        let started = now();
        let mut codes = CodeWriter::new(board, shop, level)?;
        if let Some(later) = later {
            match Desks::new(shop, later)? {
                None => self.solve_directly(level, later, &mut codes)?,
                Some(desks) => {
                    (self.errands).solve(&mut self.solvers, &desks, level, &mut codes)?
                }
            }
        }
        shop.keep(codes.finish()?, &subject, started)
    }

    /// For when one rank has room for all the values of the later level.
    fn solve_directly(
        &mut self,
        level: &Level<W>,
        later: &SolvedLevel<W>,
        codes: &mut CodeWriter<W>,
    ) -> Result<(), Error> {
        let answers = Answers::new(self.board, self.shop, later, later.level.shards.chunks())?;
        let pace = Pace::for_keys(self.shop);
        level.each_round(self.shop, pace.round, |positions| {
            codes.push(positions.len(), |keys| {
                let tasks = positions.chunks(pace.task).zip(keys.chunks_mut(pace.task));
                threads::share(&mut self.solvers, tasks, |solver, (positions, keys)| {
                    solver.solve(positions, keys, &answers)
                })?;
                Ok(())
            })
        })
    }
}
