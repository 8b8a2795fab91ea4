//! Finding the positions, forwards from the starts: level `n` is those that take `n` moves to reach.

use pilebase::position::image;

use super::census::Census;
use super::level::{Indexed, Level, Sorter, hash, prefix};
use super::mover::Mover;
use super::planes::LANES;
use super::{Board, POSITIONS_IN_A_TASK};
use crate::engines::reference::classes::each_start;
use crate::memory::{self, Allowance};
use crate::packing::{Packed, compare};
use crate::{Error, threads};

/// A shard of the targets of so many positions is sorted within the cache.
const POSITIONS_FOR_A_SHARD: usize = 1 << 14;
const MOST_SHARD_BITS: u32 = 12;
/// A longer list of targets has its repeats dropped before it grows further.
const LONG_LIST: usize = 1 << 17;

/// Every representative.
pub(super) enum Found<const W: usize> {
    /// Every move leads from one of these to the next.
    Levels(Vec<Level<W>>),
    /// Moves may lead anywhere.
    Tangle(Indexed<W>),
}

impl<const W: usize> Found<W> {
    pub fn levels(&self) -> Vec<&[Packed<W>]> {
        match self {
            Found::Levels(levels) => levels.iter().map(|level| &level[..]).collect(),
            Found::Tangle(all) => vec![&all.level],
        }
    }
}

pub(super) fn search<const W: usize>(board: &Board) -> Result<Found<W>, Error> {
    let mut search = Search {
        board,
        workers: (0..board.threads).map(|_| Gatherer::new(board)).collect(),
        depth: 0,
        last_length: 0,
    };
    search
        .run()
        .map_err(|error| board.outgrown(error, Some(search.depth)))
}

struct Search<'a, const W: usize> {
    board: &'a Board<'a>,
    workers: Vec<Gatherer<'a, W>>,
    /// The levels that have been found after the first.
    depth: u64,
    last_length: usize,
}

impl<const W: usize> Search<'_, W> {
    fn run(&mut self) -> Result<Found<W>, Error> {
        let mut census = Census::new(&self.board.game.program().fields, &self.board.plan.packing);
        let mut levels = Vec::new();
        let mut next = self.starts()?;
        while census.are_all_new(&next, self.board)? {
            if next.is_empty() {
                return Ok(Found::Levels(levels));
            }
            let after = self.after(&next, &[])?;
            levels.push(std::mem::replace(&mut next, after));
        }
        self.run_tangled(levels, &next).map(Found::Tangle)
    }

    /// Goes on where a level may repeat positions of `earlier` ones. All that is known is then kept in
    /// a few sets, each much smaller than the one before.
    fn run_tangled(
        &mut self,
        earlier: Vec<Level<W>>,
        next: &Level<W>,
    ) -> Result<Indexed<W>, Error> {
        let mut known = Vec::new();
        for level in earlier {
            absorb(&mut known, level)?;
        }
        let is_new = |own: &&Packed<W>| !known.iter().any(|set| set.contains(own));
        let mut new = Vec::new();
        memory::reserve(&mut new, next.len())?;
        new.extend(next.iter().filter(is_new));
        let mut next = Level::of(&new)?;
        while !next.is_empty() {
            let frontier = Level::of(&next)?;
            absorb(&mut known, next)?;
            next = self.after(&frontier, &known)?;
        }
        for set in known.into_iter().rev() {
            next = next.merged(&set.level)?;
        }
        Indexed::new(next)
    }

    fn starts(&mut self) -> Result<Level<W>, Error> {
        let (board, plan) = (self.board, self.board.plan);
        let has_starts = !board.game.program().starts.is_empty();
        let shard_bits = if has_starts { 0 } else { MOST_SHARD_BITS };
        self.workers
            .iter_mut()
            .for_each(|own| own.begin(shard_bits));
        let targets = &mut self.workers[0].targets;
        each_start(board.game, board.monitor, &mut |start| {
            let least = image(plan.symmetries.to_least(start), start);
            if !least.eq(start.iter().copied()) {
                return Ok(());
            }
            targets.add(&[plan.packing.pack(start.iter().copied())])
        })?;
        self.gathered(shard_bits, &[])
    }

    /// The targets of a level that are not `known`.
    fn after(&mut self, level: &Level<W>, known: &[Indexed<W>]) -> Result<Level<W>, Error> {
        self.board.add_found(level.len());
        // Lists are used again while the levels grow, and then give way to those.
        if level.len() < std::mem::replace(&mut self.last_length, level.len()) {
            self.workers
                .iter_mut()
                .for_each(|own| own.targets.lists.clear());
        }
        let shards = level
            .len()
            .div_ceil(POSITIONS_FOR_A_SHARD)
            .next_power_of_two();
        let shard_bits = shards.ilog2().min(MOST_SHARD_BITS);
        self.workers
            .iter_mut()
            .for_each(|own| own.begin(shard_bits));
        let tasks = level.chunks(POSITIONS_IN_A_TASK);
        match threads::share(&mut self.workers, tasks, Gatherer::expand) {
            Err(Error::Rules(error)) => {
                return Err(self.blame(level).err().unwrap_or(error.into()));
            }
            other => other?,
        };
        self.depth += 1;
        self.gathered(shard_bits, known)
    }

    fn gathered(&mut self, shard_bits: u32, known: &[Indexed<W>]) -> Result<Level<W>, Error> {
        let mut shards: Vec<Vec<&mut Vec<Packed<W>>>> =
            (0..1 << shard_bits).map(|_| Vec::new()).collect();
        let mut sorters = Vec::new();
        for Gatherer { targets, .. } in &mut self.workers {
            shards
                .iter_mut()
                .zip(&mut targets.lists)
                .for_each(|(shard, list)| shard.push(list));
            sorters.push(&mut targets.sorter);
        }
        let sorted = threads::share(&mut sorters, shards.into_iter(), |sorter, mut lists| {
            self.board.report()?;
            let slices: Vec<&[Packed<W>]> = lists.iter().map(|list| &list[..]).collect();
            let sorted = sorter.sort(&slices, shard_bits)?;
            // The longest list is the likeliest to have room for the result.
            lists.sort_unstable_by_key(|list| usize::MAX - list.len());
            let new = lists.swap_remove(0);
            new.clear();
            memory::reserve(new, sorted.len())?;
            new.extend_from_slice(sorted);
            for set in known {
                new.retain(|own| !set.contains(own));
            }
            Ok(&new[..])
        })?;
        Level::of_shards(&sorted, self.board.threads)
    }

    /// Fails with the error of the least position of a level that has one.
    fn blame(&mut self, level: &Level<W>) -> Result<(), Error> {
        let mut positions = level.to_vec();
        positions.sort_unstable_by(compare);
        let mover = &mut self.workers[0].mover;
        for batch in positions.chunks(LANES) {
            let tried = mover.each_batch(batch, |_, _| Ok(()));
            match tried.and_then(|()| mover.check_symmetries(batch)) {
                Err(Error::Rules(_)) => batch.iter().try_for_each(|&own| mover.examine(own))?,
                other => other?,
            }
        }
        Ok(())
    }
}

/// Adds a level to some sets, and merges it with those that are not much larger.
fn absorb<const W: usize>(known: &mut Vec<Indexed<W>>, mut level: Level<W>) -> Result<(), Error> {
    while let Some(last) = known.pop_if(|last| last.level.len() < 4 * level.len()) {
        level = level.merged(&last.level)?;
    }
    known.push(Indexed::new(level)?);
    Ok(())
}

/// One thread's part in finding a level.
struct Gatherer<'a, const W: usize> {
    board: &'a Board<'a>,
    mover: Mover<'a, W>,
    targets: Targets<W>,
}

impl<'a, const W: usize> Gatherer<'a, W> {
    fn new(board: &'a Board) -> Gatherer<'a, W> {
        Gatherer {
            board,
            mover: Mover::new(board),
            targets: Targets::default(),
        }
    }

    fn begin(&mut self, shard_bits: u32) {
        self.targets.shard_bits = shard_bits;
        self.targets.lists.iter_mut().for_each(Vec::clear);
        self.targets.lists.resize_with(1 << shard_bits, Vec::new);
    }

    fn expand(&mut self, positions: &[Packed<W>]) -> Result<(), Error> {
        self.mover
            .each_batch(positions, |_, moves| self.targets.add(&moves.to))?;
        self.mover.check_symmetries(positions)?;
        self.board.add_done(positions.len());
        Ok(())
    }
}

/// Positions, with repeats, in a list for each shard.
#[derive(Default)]
struct Targets<const W: usize> {
    shard_bits: u32,
    lists: Vec<Vec<Packed<W>>>,
    sorter: Sorter<W>,
    allowance: Allowance,
}

impl<const W: usize> Targets<W> {
    fn add(&mut self, positions: &[Packed<W>]) -> Result<(), Error> {
        for position in positions {
            let shard = prefix(hash(position), self.shard_bits);
            let list = &self.lists[shard];
            if list.len() == list.capacity() {
                self.make_room(shard)?;
            }
            self.lists[shard].push(*position);
        }
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, shard: usize) -> Result<(), Error> {
        let list = &mut self.lists[shard];
        if list.len() >= LONG_LIST {
            let distinct = self.sorter.sort(&[list], self.shard_bits)?;
            list.clear();
            list.extend_from_slice(distinct);
        }
        self.allowance.reserve(list, (list.len() / 2).max(64))
    }
}
