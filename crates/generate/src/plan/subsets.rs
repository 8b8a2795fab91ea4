//! Recognising a game on sets, whose moves test some bits and overwrite others.

use pilebase::Outcome;
use pilebase::position::Grid;
use pilebase::value::Valuation;
use pilebase_logic::bits::{self, BitMove, BitReading, Cube};
use pilebase_rules::Game;

use crate::options::Options;

/// Reading may split a cube once for so many cells, within these bounds.
const CELLS_PER_SPLIT: u64 = 1 << 11;
const LEAST_SPLITS: u64 = 1 << 9;
const MOST_SPLITS: u64 = 1 << 12;
/// A smaller table is solved before it would be read.
const FEWEST_CELLS: u64 = 1 << 12;
/// Rounding each axis up to a power of two may make the table so many times as large.
const MOST_GROWTH: u64 = 8;

pub(crate) struct SubsetPlan<'g> {
    pub grid: &'g Grid,
    /// The bits of each axis. A set's *number* has them side by side, the last axis lowest.
    pub widths: Vec<u32>,
    /// Sets are solved in the order of their numbers with these bits flipped.
    pub flipped: u64,
    /// The moves, by the highest bit that they change.
    pub moves: Vec<Vec<BitMove>>,
    pub ends: Vec<(Cube, Outcome)>,
}

pub(super) fn recognise<'g>(
    game: &Game,
    grid: &'g Grid,
    options: &Options,
) -> Option<SubsetPlan<'g>> {
    if matches!(game.valuation(), Valuation::Remoteness) || !bits::mentions_bits(game) {
        return None;
    }
    if options.cells_at_stake(game) < FEWEST_CELLS {
        return None;
    }
    let splits = (grid.cells() / CELLS_PER_SPLIT).clamp(LEAST_SPLITS, MOST_SPLITS);
    let BitReading {
        widths,
        moves,
        ends,
    } = bits::read(game, grid.coordinates(), splits)?;
    let bits: u32 = widths.iter().sum();
    let has_draws = ends.iter().any(|&(_, outcome)| outcome == Outcome::Draw);
    if has_draws || (1 << bits) / MOST_GROWTH > grid.cells() {
        return None;
    }
    let moves = by_highest_change(moves, bits)?;
    Some(SubsetPlan {
        grid,
        widths,
        flipped: flipped_bits(&moves)?,
        moves,
        ends,
    })
}

/// `None` if a move may change nothing.
fn by_highest_change(mut moves: Vec<BitMove>, bits: u32) -> Option<Vec<Vec<BitMove>>> {
    let mut sorted = vec![Vec::new(); bits as usize];
    while let Some(BitMove { from, writes }) = moves.pop() {
        let highest = writes.mask.checked_ilog2()?;
        if from.mask >> highest & 1 == 1 {
            sorted[highest as usize].push(BitMove { from, writes });
            continue;
        }
        // In one half of the cube the bit changes, and in the other it need not be written.
        for from in from.halves(highest) {
            let stays = !(from.bits ^ writes.bits) & 1 << highest;
            let writes = Cube {
                mask: writes.mask & !stays,
                bits: writes.bits & !stays,
            };
            moves.push(BitMove { from, writes });
        }
    }
    for moves in &mut sorted {
        moves.sort_unstable();
        moves.dedup();
    }
    Some(sorted)
}

/// The bits that moves set, as their highest change; `None` if one is also cleared as that.
fn flipped_bits(moves: &[Vec<BitMove>]) -> Option<u64> {
    let mut flipped = 0;
    for (place, moves) in moves.iter().enumerate() {
        let mut written = moves.iter().map(|own| own.writes.bits & 1 << place);
        let first = written.next().unwrap_or(0);
        flipped |= written.all(|other| other == first).then_some(first)?;
    }
    Some(flipped)
}
