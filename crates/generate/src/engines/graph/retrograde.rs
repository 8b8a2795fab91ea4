//! Retrograde analysis: work back from the ends, and what is left is drawn.
//!
//! Cells are settled in the order of their remoteness. A loss makes a win of each cell that
//! moves to it; a cell is lost when the last of its moves turns out to reach a win.
//!
//! Nearly every step is a jump in memory. They are taken a batch at a time, in short loops
//! without branches, so that the processor waits for many at once.

use std::ops::Range;

use pilebase::value::{Valuation, stuck_outcome};
use pilebase::{Outcome, Value};
use pilebase_rules::interpreter::Target;

use super::search::Cycle;
use super::sources::{Census, Link, Miscounted, Sources};
use super::{Edge, Expand, Graph, Status};
use crate::memory::{self, Buffer};
use crate::sample::spread;
use crate::trace::Work;
use crate::{Error, RulesError};

/// The code of a cell that is not settled, or is drawn; and of one that `where` leaves out.
const OPEN: u32 = 0;
const LEFT_OUT: u32 = u32::MAX;

/// The settled cells whose sources are fetched together, and the links that are stored together.
const CELLS_IN_A_BATCH: usize = 256;
const LINKS_IN_A_BATCH: usize = 4096;
/// Memory for each cell: its code, its count of open moves, and the end of its sources.
const BYTES_PER_CELL: u64 = 12;
const BYTES_PER_MOVE: u64 = 4;
/// The cells whose moves are counted to estimate those of all.
const SAMPLE: u64 = 1024;
/// Counting, linking and working back each make a third of the progress.
const STAGES: u64 = 3;

/// The code of every cell. Those that `search` solved count as ended games.
pub(super) fn solve(
    graph: &Graph,
    moves: &mut dyn Expand,
    search: Option<Cycle>,
) -> Result<Buffer<u32>, Error> {
    graph.monitor.trace.add(Work::Retrograde, graph.cells);
    let whole_need = estimate_memory(graph, moves, search.as_ref());
    analyse(graph, moves, search).map_err(|error| match error {
        Error::Memory { needed, available } => Error::Memory {
            needed: needed.max(whole_need),
            available,
        },
        error => error,
    })
}

/// For a run that is refused before it has counted the moves. A small one is not worth a sample.
fn estimate_memory(graph: &Graph, moves: &mut dyn Expand, search: Option<&Cycle>) -> u64 {
    if graph.cells < SAMPLE * SAMPLE {
        return 0;
    }
    let mut sampled = 0;
    for cell in spread(graph.cells, SAMPLE) {
        if search.is_none_or(|search| search.solved(cell).is_none())
            && let Ok(Status::Open(edges)) = moves.expand(cell)
        {
            sampled += edges.len() as u64;
        }
    }
    BYTES_PER_CELL * graph.cells + (BYTES_PER_MOVE * sampled).saturating_mul(graph.cells / SAMPLE)
}

fn analyse(
    graph: &Graph,
    moves: &mut dyn Expand,
    search: Option<Cycle>,
) -> Result<Buffer<u32>, Error> {
    memory::require(2 * size_of::<u32>() as u64 * graph.cells)?;
    let mut codes = Buffer::zeroed(graph.cells)?;
    let mut open = Buffer::zeroed(graph.cells)?;
    let mut analysis = Retrograde {
        graph,
        codes: &mut codes,
        open: &mut open,
        batch: Batch::default(),
    };

    let census = analysis.count_moves(moves, search)?;
    let sources = analysis.link_sources(moves, census)?;
    analysis.work_back(&sources)?;

    for code in codes.iter_mut() {
        *code = match *code {
            LEFT_OUT => 0,
            code => graph.valuation.encode(Valuation::Remoteness.decode(code)),
        };
    }
    Ok(codes)
}

fn settled(outcome: Outcome, moves: u32) -> u32 {
    Valuation::Remoteness.encode(Value::from_remoteness(outcome, moves))
}

struct Retrograde<'a> {
    graph: &'a Graph<'a>,
    /// Each cell's remoteness code.
    codes: &'a mut [u32],
    /// Each cell's moves that are not yet known to reach a win; 0 once the cell is settled.
    open: &'a mut [u32],
    batch: Batch,
}

/// The cells that were settled at one distance from the end.
struct Front {
    wins: Vec<u32>,
    losses: Vec<u32>,
}

impl Front {
    fn is_empty(&self) -> bool {
        self.wins.is_empty() && self.losses.is_empty()
    }
}

/// Working memory for one batch of settled cells.
#[derive(Default)]
struct Batch {
    ranges: Vec<Range<usize>>,
    cells: Vec<u32>,
}

impl Retrograde<'_> {
    /// Settles the cells that need no other, and counts the moves of the rest.
    fn count_moves(
        &mut self,
        moves: &mut dyn Expand,
        search: Option<Cycle>,
    ) -> Result<Census, Error> {
        let graph = self.graph;
        let mut census = Census::new(graph.cells)?;
        for (cell, (code, open)) in (0..).zip(self.codes.iter_mut().zip(self.open.iter_mut())) {
            graph.monitor.tick(cell, || cell / STAGES)?;
            if let Some(solved) = search.as_ref().and_then(|search| search.solved(cell)) {
                *code = settled(graph.valuation.decode(solved).outcome(), 0);
                continue;
            }
            *code = match moves.expand(cell)? {
                Status::LeftOut => LEFT_OUT,
                Status::Ended(outcome) => settled(outcome, 0),
                Status::Open([]) => settled(stuck_outcome(graph.misere), 0),
                Status::Open(edges) if wins_at_once(edges) => settled(Outcome::Win, 1),
                Status::Open(edges) => {
                    *open = count_open(edges, &mut census)?;
                    if *open == 0 {
                        settled(Outcome::Lose, 1)
                    } else {
                        OPEN
                    }
                }
            };
        }
        Ok(census)
    }

    /// Lists the moves of the open cells again, and files each under its target.
    fn link_sources(&self, moves: &mut dyn Expand, census: Census) -> Result<Sources, Error> {
        let cells = self.graph.cells;
        let mut sources = Sources::new(census)?;
        let mut links = Vec::new();
        for cell in (0..cells).filter(|&cell| self.open[cell as usize] > 0) {
            self.graph.monitor.tick(cell, || (cells + cell) / STAGES)?;
            let Status::Open(edges) = moves.expand(cell)? else {
                return Err(Miscounted.into());
            };
            let targets = edges.iter().filter_map(|edge| edge.target_cell());
            links.extend(targets.map(|target| Link {
                source: cell as u32,
                target: target as u32,
            }));
            if links.len() >= LINKS_IN_A_BATCH {
                sources.add(&links)?;
                links.clear();
            }
        }
        sources.add(&links)?;
        sources.sort()?;
        Ok(sources)
    }

    fn work_back(&mut self, sources: &Sources) -> Result<(), Error> {
        let mut front = self.settled_at(0);
        let mut next = self.settled_at(1);
        let mut done = (STAGES - 1) * self.graph.cells;
        let mut distance = 1;
        while !front.is_empty() || !next.is_empty() {
            let win = Value::from_remoteness(Outcome::Win, distance);
            self.spread(sources, &mut front.losses, win, &mut next.wins, &mut done)?;
            let loss = Value::from_remoteness(Outcome::Lose, distance);
            self.spread(sources, &mut front.wins, loss, &mut next.losses, &mut done)?;
            std::mem::swap(&mut front, &mut next);
            distance += 1;
        }
        Ok(())
    }

    fn settled_at(&self, distance: u32) -> Front {
        let with = |outcome| {
            let wanted = settled(outcome, distance);
            let cells = (0..).zip(self.codes.iter());
            cells
                .filter_map(|(cell, &code)| (code == wanted).then_some(cell))
                .collect()
        };
        Front {
            wins: with(Outcome::Win),
            losses: with(Outcome::Lose),
        }
    }

    /// Empties `cells`. Each cell that this settles gets `value`, and joins `next`.
    fn spread(
        &mut self,
        sources: &Sources,
        cells: &mut Vec<u32>,
        value: Value,
        next: &mut Vec<u32>,
        done: &mut u64,
    ) -> Result<(), Error> {
        let code = Valuation::Remoteness.encode(value);
        // In order, their lists are read from one end of memory to the other.
        cells.sort_unstable();
        for cells in cells.chunks(CELLS_IN_A_BATCH) {
            self.batch.fetch_sources(sources, cells);
            let newly_settled = self
                .batch
                .close_moves(self.open, value.outcome() == Outcome::Win);
            for &cell in newly_settled {
                self.codes[cell as usize] = code;
            }
            memory::reserve(next, newly_settled.len())?;
            next.extend_from_slice(newly_settled);
            *done += cells.len() as u64;
            self.graph.monitor.report(*done / STAGES)?;
        }
        cells.clear();
        Ok(())
    }
}

impl Batch {
    /// Gathers the cells that move to any of `targets`.
    #[inline]
    fn fetch_sources(&mut self, sources: &Sources, targets: &[u32]) {
        self.ranges.clear();
        self.ranges
            .extend(targets.iter().map(|&cell| sources.range(cell as usize)));
        self.cells.clear();
        for range in &self.ranges {
            self.cells
                .extend_from_slice(&sources.entries()[range.clone()]);
        }
    }

    /// Closes one move of each gathered cell, or all of them if that move `wins`. Gives the cells
    /// whose last move this closed.
    #[inline]
    fn close_moves(&mut self, open: &mut [u32], wins: bool) -> &[u32] {
        let mut closed = 0;
        for at in 0..self.cells.len() {
            let cell = self.cells[at];
            let before = open[cell as usize];
            let after = if wins { 0 } else { before.saturating_sub(1) };
            open[cell as usize] = after;
            // Always written and only sometimes kept, which needs no branch.
            self.cells[closed] = cell;
            closed += usize::from(before != 0) & usize::from(after == 0);
        }
        &self.cells[..closed]
    }
}

fn wins_at_once(edges: &[Edge]) -> bool {
    edges
        .iter()
        .any(|edge| edge.target() == Target::Ended(Outcome::Lose))
}

/// The moves that are not known to reach a win. The census learns of those that lead to cells.
#[inline]
fn count_open(edges: &[Edge], census: &mut Census) -> Result<u32, RulesError> {
    let mut open = 0u64;
    for edge in edges {
        match edge.target() {
            Target::Cell(cell) => census.count(cell as usize),
            Target::Ended(Outcome::Win) => continue,
            Target::Ended(Outcome::Lose | Outcome::Draw) => {}
        }
        open += 1;
    }
    u32::try_from(open).map_err(|_| RulesError::new("a position has more than 2^32 moves"))
}
