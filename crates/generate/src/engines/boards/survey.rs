//! What is learnt from each level as it is found: whether it is new, how many positions its classes
//! have, and which patterns.

use std::collections::HashSet;

use super::census::Census;
use super::level::Level;
use super::mover::count_positions;
use super::{Board, POSITIONS_IN_A_TASK};
use crate::packing::Packed;
use crate::work::Workshop;
use crate::write::sparse::{Patterns, Seen, Totals};
use crate::{Error, threads};

pub(super) struct Survey<'a, const W: usize> {
    board: &'a Board<'a>,
    census: Census<W>,
    patterns: &'a Patterns<'a>,
    surveyors: Vec<Surveyor>,
    /// Those of all ranks.
    classes: u64,
    positions: u64,
}

/// One thread's findings.
struct Surveyor {
    counts: HashSet<u64>,
    seen: Seen,
}

impl<'a, const W: usize> Survey<'a, W> {
    pub fn new(board: &'a Board, shop: &Workshop, patterns: &'a Patterns) -> Survey<'a, W> {
        let surveyor = |_| Surveyor {
            counts: HashSet::new(),
            seen: patterns.none_seen(),
        };
        Survey {
            board,
            census: Census::new(&board.game.program().fields, &board.plan.packing),
            patterns,
            surveyors: (0..shop.threads).map(surveyor).collect(),
            classes: 0,
            positions: 0,
        }
    }

    /// Whether the level is sure to repeat no position of an earlier one. All ranks must ask together.
    pub fn take_if_new(&mut self, level: &Level<W>, shop: &Workshop) -> Result<bool, Error> {
        let mut positions = 0;
        level.shards.each_block(shop.budget.window(), |block| {
            positions += self.take(block)?;
            Ok(())
        })?;
        self.classes += level.classes;
        self.positions += shop.team.sum(positions)?;
        let counts = self.surveyors.iter_mut().flat_map(|own| own.counts.drain());
        let counts = shop.team.pool(&counts.collect::<Vec<_>>())?;
        Ok(self.census.are_all_new(counts))
    }

    /// Gives how many positions are in the classes.
    fn take(&mut self, representatives: &[Packed<W>]) -> Result<u64, Error> {
        let (board, census, patterns) = (self.board, &self.census, self.patterns);
        let tasks = representatives.chunks(4 * POSITIONS_IN_A_TASK);
        let positions = threads::share(&mut self.surveyors, tasks, |surveyor, some| {
            board.report()?;
            board.simd.run(
                #[inline(always)]
                || census.add_counts(some, &mut surveyor.counts),
            );
            patterns.note(some, &mut surveyor.seen);
            Ok(count_positions(board, some))
        })?;
        Ok(positions.into_iter().sum())
    }

    pub fn positions(&self) -> u64 {
        self.positions
    }

    pub fn finish(self) -> Totals {
        Totals {
            classes: self.classes,
            positions: self.positions,
            seen: self.surveyors.into_iter().map(|own| own.seen).collect(),
        }
    }
}
