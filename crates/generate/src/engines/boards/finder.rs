//! Finding one level: the targets of the one before are dealt into shards, and each shard is sorted.

use pilebase::position::image;

use super::Board;
use super::level::Level;
use super::mover::Mover;
use super::order::{Sorter, hash, prefix};
use super::pace::Pace;
use super::planes::LANES;
use super::sets::Indexed;
use crate::engines::reference::classes::each_start;
use crate::packing::{Packed, compare};
use crate::work::{Bins, ColumnWriter, Tray, Workshop};
use crate::{Error, memory, threads};

/// A target on its way to another rank is dealt, packed and received.
const COPIES_IN_TRANSIT: usize = 3;

pub(super) struct Finder<'a, const W: usize> {
    board: &'a Board<'a>,
    shop: &'a Workshop<'a>,
    bins: Bins<'a>,
    shard_bits: u32,
    workers: Vec<Worker<'a, W>>,
    /// The shards that wait for the rest of their run.
    sorted: Vec<Vec<Packed<W>>>,
}

impl<'a, const W: usize> Finder<'a, W> {
    pub fn new(board: &'a Board, shop: &'a Workshop<'a>) -> Finder<'a, W> {
        let worker = |_| Worker {
            mover: Mover::new(board),
            dealer: Dealer::default(),
        };
        Finder {
            board,
            shop,
            bins: Bins::new(shop),
            shard_bits: 0,
            workers: (0..shop.threads).map(worker).collect(),
            sorted: Vec::new(),
        }
    }

    /// Deals out the targets of a level, or without one the starts. All ranks must do so together.
    pub fn deal(&mut self, sources: Option<&Level<W>>, shard_bits: u32) -> Result<(), Error> {
        self.shard_bits = shard_bits;
        (self.bins).begin(self.shop, shard_bits, size_of::<Packed<W>>())?;
        match sources {
            Some(level) => self.deal_targets(level),
            None => self.deal_starts(),
        }
    }

    fn deal_starts(&mut self) -> Result<(), Error> {
        let (board, plan) = (self.board, self.board.plan);
        let (dealer, tray) = (&mut self.workers[0].dealer, &mut self.bins.trays[0]);
        let mut deal = |start: &[i64]| {
            let least = image(plan.symmetries.to_least(start), start);
            if !least.eq(start.iter().copied()) {
                return Ok(());
            }
            let packed = plan.packing.pack(start.iter().copied());
            dealer.deal(&[packed], tray, self.shard_bits)
        };
        if self.shop.team.is_first() {
            each_start(board.game, board.monitor, &mut deal)?;
        }
        self.bins.deliver(self.shop)
    }

    fn deal_targets(&mut self, level: &Level<W>) -> Result<(), Error> {
        let shop = self.shop;
        let pace = if shop.team.is_alone() {
            Pace::UNBOUNDED
        } else {
            let bytes = COPIES_IN_TRANSIT * size_of::<Packed<W>>();
            Pace::new(shop, level, &mut self.workers[0].mover, bytes)?
        };
        // The ranks go on together, so that they can then look for the first error together.
        let mut failure = None;
        level.each_round(shop, pace.round, |positions| {
            if failure.is_none() {
                match self.expand(positions, pace.task) {
                    Err(Error::Rules(error)) => failure = Some(error),
                    other => other?,
                }
            }
            self.bins.deliver(shop)
        })?;
        if shop.team.any(failure.is_some())? {
            self.blame(level)?;
            return Err(failure.map_or(Error::Cancelled, Error::Rules));
        }
        Ok(())
    }

    fn expand(&mut self, positions: &[Packed<W>], task: usize) -> Result<(), Error> {
        let (board, shard_bits) = (self.board, self.shard_bits);
        let mut workers: Vec<_> = self.workers.iter_mut().zip(&mut self.bins.trays).collect();
        let tasks = positions.chunks(task);
        threads::share(&mut workers, tasks, |(worker, tray), positions| {
            let Worker { mover, dealer } = worker;
            mover.each_batch(positions, |_, moves| {
                dealer.deal(&moves.to, tray, shard_bits)
            })?;
            mover.check_symmetries(positions)?;
            board.add_done(positions.len());
            Ok(())
        })?;
        Ok(())
    }

    /// Fails with the error of the least position of a level that has one.
    fn blame(&mut self, level: &Level<W>) -> Result<(), Error> {
        let mover = &mut self.workers[0].mover;
        let mut least = Vec::new();
        level
            .shards
            .each_block(self.shop.budget.window(), |block| {
                least.extend(least_failing(mover, block)?);
                Ok(())
            })?;
        match self.shop.team.pool(&least)?.into_iter().min_by(compare) {
            Some(position) => Ok(mover.examine(position)?),
            None => Ok(()),
        }
    }

    /// No level that is gathered now has more bytes on this rank.
    pub fn most_bytes(&self) -> u64 {
        self.bins.all_bytes()
    }

    /// Writes this rank's shards of what has been dealt, without the positions that are `known`.
    pub fn gather(
        &mut self,
        column: &mut ColumnWriter<Packed<W>>,
        known: &[Indexed<W>],
    ) -> Result<(), Error> {
        let items = self.most_bytes() / size_of::<Packed<W>>() as u64;
        let workers = &mut self.workers[..self.shop.threads_for(items)];
        let (board, bins, shard_bits) = (self.board, &self.bins, self.shard_bits);
        for shards in bins.runs(self.shop) {
            self.sorted.resize_with(shards.len(), Vec::new);
            let tasks = shards.zip(&mut self.sorted);
            let sorted = threads::share(workers, tasks, |worker, (shard, new)| {
                board.report()?;
                let Dealer { sorter, buffer } = &mut worker.dealer;
                let sorted = sorter.sort(bins.gather(shard, buffer)?, shard_bits)?;
                new.clear();
                memory::reserve(new, sorted.len())?;
                new.extend_from_slice(sorted);
                for set in known {
                    new.retain(|own| !set.contains(own));
                }
                Ok(&new[..])
            })?;
            column.push(&sorted, workers.len())?;
        }
        Ok(())
    }
}

fn least_failing<const W: usize>(
    mover: &mut Mover<W>,
    positions: &[Packed<W>],
) -> Result<Option<Packed<W>>, Error> {
    let mut positions = positions.to_vec();
    positions.sort_unstable_by(compare);
    for batch in positions.chunks(LANES) {
        let tried = mover.each_batch(batch, |_, _| Ok(()));
        let failing = match tried.and_then(|()| mover.check_symmetries(batch)) {
            Err(Error::Rules(_)) => batch.iter().find(|&&own| mover.examine(own).is_err()),
            other => other.map(|()| None)?,
        };
        if let Some(&position) = failing {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

/// One thread's working memory.
struct Worker<'a, const W: usize> {
    mover: Mover<'a, W>,
    dealer: Dealer<W>,
}

#[derive(Default)]
struct Dealer<const W: usize> {
    sorter: Sorter<W>,
    buffer: Vec<Packed<W>>,
}

impl<const W: usize> Dealer<W> {
    /// Where positions have very many moves, most targets are repeats. So a long shard drops those.
    fn deal(&mut self, targets: &[Packed<W>], tray: &mut Tray, bits: u32) -> Result<(), Error> {
        tray.add(targets.iter().map(|own| (prefix(hash(own), bits), *own)))?;
        while let Some(shard) = tray.next_long() {
            let count = tray.bytes_in_memory(shard) / size_of::<Packed<W>>();
            let list = memory::at_least(&mut self.buffer, count)?;
            tray.copy_from_memory(shard, bytemuck::cast_slice_mut(list));
            tray.rewrite(shard, bytemuck::cast_slice(self.sorter.sort(list, bits)?))?;
        }
        Ok(())
    }
}
