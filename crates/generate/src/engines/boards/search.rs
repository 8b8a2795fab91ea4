//! Finding the positions, forwards from the starts: level `n` is those that take `n` moves to reach.

use super::Board;
use super::finder::Finder;
use super::level::{Level, shard_bits};
use super::sets::{Indexed, Set};
use super::survey::Survey;
use crate::Error;
use crate::progress::{Stage, now};
use crate::work::{ColumnWriter, Workshop};

/// Every level up to the first that is empty, if every move leads from one to the next. All ranks must
/// do so together.
pub(super) fn levels<const W: usize>(
    board: &Board,
    shop: &Workshop,
    survey: &mut Survey<W>,
) -> Result<Option<Vec<Level<W>>>, Error> {
    let mut finder = Finder::new(board, shop);
    let mut levels: Vec<Level<W>> = Vec::new();
    while levels.last().is_none_or(|last| last.classes > 0) {
        let next = restore_or_find(board, shop, &mut finder, levels.last())?;
        if !survey.take_if_new(&next, shop)? {
            return Ok(None);
        }
        board.add_found(next.classes, Some(survey.positions()));
        levels.push(next);
    }
    Ok(Some(levels))
}

fn restore_or_find<const W: usize>(
    board: &Board,
    shop: &Workshop,
    finder: &mut Finder<W>,
    last: Option<&Level<W>>,
) -> Result<Level<W>, Error> {
    let (depth, bits) = next_shape(board, last);
    let (subject, own) = (format!("level{depth}"), shop.team.share(1 << bits));
    if let Some(shards) = shop.restore(&subject, own.clone())? {
        board.skip(last.map_or(0, |own| own.classes));
        return Level::new(shop, depth, bits, shards);
    }
    let started = now();
    finder.deal(last, bits)?;
    let mut column = shop.column(own.start, finder.most_bytes())?;
    finder.gather(&mut column, &[])?;
    Level::new(shop, depth, bits, shop.keep(column, &subject, started)?)
}

/// The depth and the shard bits of the level after this one, which is announced.
fn next_shape<const W: usize>(board: &Board, last: Option<&Level<W>>) -> (u64, u32) {
    let depth = last.map_or(0, |own| own.depth + 1);
    board.monitor.enter(Stage::Searching, Some(depth));
    let sources = last.map_or(board.least_classes, |own| own.classes);
    (depth, shard_bits(sources))
}

/// Every representative, where a level may repeat positions of earlier ones. All that is known is kept
/// in a few sets, each much smaller than the one before. This takes one rank, and memory.
pub(super) fn tangle<const W: usize>(board: &Board, shop: &Workshop) -> Result<Indexed<W>, Error> {
    let mut finder = Finder::new(board, shop);
    let (mut known, mut last) = (Vec::new(), None);
    loop {
        let (depth, bits) = next_shape(board, last.as_ref());
        finder.deal(last.take().as_ref(), bits)?;
        let mut column = ColumnWriter::new(0, None);
        finder.gather(&mut column, &known)?;
        let level = Level::new(shop, depth, bits, column.finish()?)?;
        let new = Set::of(&level.shards)?;
        if new.is_empty() {
            drop(finder);
            let merge = |all: Set<W>, next: Indexed<W>| all.merged(&next.set);
            return Indexed::new(known.into_iter().rev().try_fold(new, merge)?);
        }
        board.add_found(level.classes, None);
        absorb(&mut known, new)?;
        last = Some(level);
    }
}

/// Adds a set to some others, and merges it with those that are not much larger.
fn absorb<const W: usize>(known: &mut Vec<Indexed<W>>, mut set: Set<W>) -> Result<(), Error> {
    while let Some(last) = known.pop_if(|last| last.set.len() < 4 * set.len()) {
        set = set.merged(&last.set)?;
    }
    known.push(Indexed::new(set)?);
    Ok(())
}
