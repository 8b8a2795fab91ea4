//! Retrograde analysis: work back from the ends, and what is left is drawn.
//!
//! Cells are settled in the order of their remoteness. A loss makes a win of each cell that
//! moves to it; a cell is lost when the last of its moves turns out to reach a win.

use pilebase::format::code;
use pilebase::{Outcome, Value, ValueKind};

use super::{Expand, Graph, Status};
use crate::memory::{self, Buffer};
use crate::{Error, RulesError};

/// A cell that is not settled, or is drawn.
const OPEN: u32 = 0;

fn settled(outcome: Outcome, moves: u32) -> u32 {
    code::encode(ValueKind::Remoteness, Value::from_remoteness(outcome, moves))
}

/// The outcome or remoteness code of every cell.
pub(super) fn solve(graph: &Graph, moves: &mut dyn Expand) -> Result<Buffer<u32>, Error> {
    let (cells, monitor) = (graph.cells as usize, graph.monitor);
    memory::require(20 * graph.cells)?;
    let (mut code_buffer, mut open_buffer) = (Buffer::<u32>::zeroed(graph.cells)?, Buffer::<u32>::zeroed(graph.cells)?);
    let mut start_buffer = Buffer::<u64>::zeroed(graph.cells + 1)?;
    // `open` counts a cell's moves that are not yet known to reach a win; it is 0 once the cell is settled.
    let (codes, open, starts) = (&mut code_buffer[..], &mut open_buffer[..], &mut start_buffer[..]);
    let mut left_out = Vec::new();

    for cell in 0..cells {
        monitor.tick(cell as u64, || cell as u64 / 3)?;
        match moves.expand(cell as u64)? {
            Status::LeftOut => {
                left_out.resize(cells, false);
                left_out[cell] = true;
            }
            Status::Ended(outcome) => codes[cell] = settled(outcome, 0),
            Status::Open([]) => codes[cell] = settled(if graph.misere { Outcome::Win } else { Outcome::Lose }, 0),
            Status::Open(edges) if edges.iter().any(|edge| edge.target() == Err(Outcome::Lose)) => {
                codes[cell] = settled(Outcome::Win, 1);
            }
            Status::Open(edges) => {
                edges.iter().filter_map(|edge| edge.target().ok()).for_each(|target| starts[target] += 1);
                let count = edges.iter().filter(|edge| edge.target() != Err(Outcome::Win)).count();
                open[cell] = count.try_into().map_err(|_| RulesError::new("a position has more than 2^32 moves"))?;
                codes[cell] = if count == 0 { settled(Outcome::Lose, 1) } else { OPEN };
            }
        }
    }

    // Each cell's sources are filled from the back, which leaves `starts` at their fronts.
    let mut total = 0;
    for start in starts.iter_mut() {
        total += *start;
        *start = total;
    }
    let mut source_buffer = Buffer::<u32>::zeroed(total)?;
    let sources = &mut source_buffer[..];
    for cell in (0..cells).filter(|&cell| open[cell] > 0) {
        monitor.tick(cell as u64, || (cells + cell) as u64 / 3)?;
        let Status::Open(edges) = moves.expand(cell as u64)? else { return Err(inconstant()) };
        for target in edges.iter().filter_map(|edge| edge.target().ok()) {
            starts[target] = starts[target].wrapping_sub(1);
            *sources.get_mut(starts[target] as usize).ok_or_else(inconstant)? = cell as u32;
        }
    }

    let mut queue: Vec<u32> = Vec::new();
    memory::reserve(&mut queue, cells)?;
    for distance in 0..=1 {
        let is_seed =
            |cell: &u32| code::decode(ValueKind::Remoteness, codes[*cell as usize]).remoteness() == Some(distance);
        queue.extend((0..cells as u32).filter(is_seed));
    }
    let mut next = 0;
    while let Some(cell) = queue.get(next).map(|&cell| cell as usize) {
        next += 1;
        monitor.tick(next as u64, || (2 * cells + next) as u64 / 3)?;
        let value = code::decode(ValueKind::Remoteness, codes[cell]);
        let lost = value.outcome() == Outcome::Lose;
        let code = settled(if lost { Outcome::Win } else { Outcome::Lose }, value.remoteness().unwrap_or(0) + 1);
        for &source in sources.get(starts[cell] as usize..starts[cell + 1] as usize).ok_or_else(inconstant)? {
            let count = &mut open[source as usize];
            if *count == 1 || (lost && *count > 0) {
                *count = 0;
                codes[source as usize] = code;
                queue.push(source);
            } else {
                *count = count.saturating_sub(1);
            }
        }
    }

    for (cell, code) in codes.iter_mut().enumerate() {
        if left_out.get(cell) != Some(&true) {
            *code = code::encode(graph.kind, code::decode(ValueKind::Remoteness, *code));
        }
    }
    Ok(code_buffer)
}

/// Only a game defined in Rust can do this.
fn inconstant() -> Error {
    RulesError::new("a position's moves changed between two calls")
        .with_help("make them depend on the position alone")
        .into()
}
