//! Retrograde analysis: work back from the ends, and what is left is drawn.
//!
//! Cells are settled in the order of their remoteness. A loss makes a win of each cell that
//! moves to it; a cell is lost when the last of its moves turns out to reach a win.
//!
//! Nearly every step is a jump in memory. They are taken a batch at a time, in short loops
//! without branches, so that the processor waits for many at once.

use pilebase::value::Valuation;
use pilebase::{Outcome, Value, ValueKind};

use super::search::Cycle;
use super::sources::{Census, Sources};
use super::{Expand, Graph, Status};
use crate::memory::{self, Buffer};
use crate::progress::Monitor;
use crate::{Error, RulesError};

/// The code of a cell that is not settled, or is drawn; and of one that `where` leaves out.
const OPEN: u32 = 0;
const LEFT_OUT: u32 = u32::MAX;
const BATCH: usize = 256;

fn settled(outcome: Outcome, moves: u32) -> u32 {
    Valuation::Remoteness.encode(Value::from_remoteness(outcome, moves))
}

/// The outcome or remoteness code of every cell.
pub(super) fn solve(
    graph: &Graph,
    moves: &mut dyn Expand,
    search: Cycle,
) -> Result<Buffer<u32>, Error> {
    let (cells, monitor) = (graph.cells as usize, graph.monitor);
    memory::require(16 * graph.cells)?;
    let (mut codes, mut open) = (
        Buffer::<u32>::zeroed(graph.cells)?,
        Buffer::<u32>::zeroed(graph.cells)?,
    );
    let mut census = Census::new(graph.cells)?;
    // `open` counts a cell's moves that are not yet known to reach a win; it is 0 once the cell is settled.
    for (cell, (code, open)) in (0..).zip(codes.iter_mut().zip(open.iter_mut())) {
        monitor.tick(cell, || cell / 3)?;
        // Where distances do not matter, what the search solved is as good as an ended game.
        if let Some(solved) = search
            .solved(cell)
            .filter(|_| graph.kind == ValueKind::Outcome)
        {
            *code = settled(Valuation::from(graph.kind).decode(solved).outcome(), 0);
            continue;
        }
        *code = match moves.expand(cell)? {
            Status::LeftOut => LEFT_OUT,
            Status::Ended(outcome) => settled(outcome, 0),
            Status::Open([]) => settled(
                if graph.misere {
                    Outcome::Win
                } else {
                    Outcome::Lose
                },
                0,
            ),
            Status::Open(edges) if edges.iter().any(|edge| edge.target() == Err(Outcome::Lose)) => {
                settled(Outcome::Win, 1)
            }
            Status::Open(edges) => {
                edges
                    .iter()
                    .filter_map(|edge| edge.target().ok())
                    .for_each(|target| census.count(target));
                let count = edges
                    .iter()
                    .filter(|edge| edge.target() != Err(Outcome::Win))
                    .count();
                *open = count
                    .try_into()
                    .map_err(|_| RulesError::new("a position has more than 2^32 moves"))?;
                if count == 0 {
                    settled(Outcome::Lose, 1)
                } else {
                    OPEN
                }
            }
        };
    }

    drop(search);
    let (mut sources, mut batch) = (Sources::new(census)?, Vec::new());
    for cell in (0..cells).filter(|&cell| open[cell] > 0) {
        monitor.tick(cell as u64, || (cells + cell) as u64 / 3)?;
        let Status::Open(edges) = moves.expand(cell as u64)? else {
            return Err(inconstant());
        };
        batch.extend(
            edges
                .iter()
                .filter_map(|edge| Some((cell as u32, edge.target().ok()? as u32))),
        );
        if batch.len() >= 16 * BATCH {
            sources.add(&batch).ok_or_else(inconstant)?;
            batch.clear();
        }
    }
    sources
        .add(&batch)
        .and_then(|()| sources.sort())
        .ok_or_else(inconstant)?;

    work_back(&sources, &mut codes, &mut open, monitor)?;
    for code in codes.iter_mut() {
        *code = if *code == LEFT_OUT {
            0
        } else {
            Valuation::from(graph.kind).encode(Valuation::Remoteness.decode(*code))
        };
    }
    Ok(codes)
}

fn work_back(
    sources: &Sources,
    codes: &mut [u32],
    open: &mut [u32],
    monitor: &Monitor,
) -> Result<(), Error> {
    let seeds = |code: u32| {
        (0..)
            .zip(&*codes)
            .filter(move |&(_, &own)| own == code)
            .map(|(cell, _)| cell)
            .collect::<Vec<u32>>()
    };
    let [mut wins, mut losses] =
        [Outcome::Win, Outcome::Lose].map(|outcome| seeds(settled(outcome, 0)));
    let [mut next_wins, mut next_losses] =
        [Outcome::Win, Outcome::Lose].map(|outcome| seeds(settled(outcome, 1)));
    let (mut distance, mut done, mut ranges, mut found) =
        (1, 2 * codes.len() as u64, Vec::new(), Vec::new());
    while [&wins, &losses, &next_wins, &next_losses]
        .iter()
        .any(|cells| !cells.is_empty())
    {
        for (cells, lost, next) in [
            (&mut losses, true, &mut next_wins),
            (&mut wins, false, &mut next_losses),
        ] {
            let code = settled(if lost { Outcome::Win } else { Outcome::Lose }, distance);
            // In order, their lists are read from one end of memory to the other.
            cells.sort_unstable();
            for cells in cells.chunks(BATCH) {
                ranges.clear();
                ranges.extend(cells.iter().map(|&cell| sources.range(cell as usize)));
                found.clear();
                ranges
                    .iter()
                    .for_each(|range| found.extend_from_slice(&sources.entries()[range.clone()]));
                let mut settled = 0;
                for at in 0..found.len() {
                    let source = found[at];
                    let before = open[source as usize];
                    let after = if lost { 0 } else { before.saturating_sub(1) };
                    (open[source as usize], found[settled]) = (after, source);
                    settled += usize::from(before != 0) & usize::from(after == 0);
                }
                found[..settled]
                    .iter()
                    .for_each(|&cell| codes[cell as usize] = code);
                memory::reserve(next, settled)?;
                next.extend_from_slice(&found[..settled]);
                done += cells.len() as u64;
                monitor.report(done / 3)?;
            }
            cells.clear();
        }
        std::mem::swap(&mut wins, &mut next_wins);
        std::mem::swap(&mut losses, &mut next_losses);
        distance += 1;
    }
    Ok(())
}

/// Only a game defined in Rust can do this.
fn inconstant() -> Error {
    RulesError::new("a position's moves changed between two calls")
        .with_help("make them depend on the position alone")
        .into()
}
