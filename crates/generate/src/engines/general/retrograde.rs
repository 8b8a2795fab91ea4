//! Retrograde analysis: work back from the ends, and what is left is drawn.
//!
//! Cells are settled in the order of their remoteness. A loss makes a win of each cell that
//! moves to it; a cell is lost when the last of its moves turns out to reach a win.
//!
//! Nearly every step is a jump in memory. They are taken a batch at a time, in short loops
//! without branches, so that the processor waits for many at once.

use std::ops::Range;

use pilebase::value::Valuation;
use pilebase::value::remoteness::MAX_REMOTENESS;
use pilebase::{Outcome, Value};

use super::Solver;
use super::itinerary::Itinerary;
use super::pass::{Halt, Pass, Task};
use super::sources::{Census, Link, Miscounted, Sources};
use super::worker::{Finding, Worker};
use crate::engines::keys::{Cipher, Keys};
use crate::memory::{self, Buffer};
use crate::progress::Monitor;
use crate::trace::Work;
use crate::{Error, RulesError};

/// The code of a cell that is not settled, or is drawn.
const OPEN: u32 = 0;

/// The most cells, which keeps a cell's number and any remoteness within 32 bits.
const MAX_CELLS: u64 = MAX_REMOTENESS as u64 - 2;
/// The settled cells whose sources are fetched together, and the links that are stored together.
const CELLS_IN_A_BATCH: usize = 256;
const LINKS_IN_A_BATCH: usize = 4096;
/// Memory for each cell: its code, its count of open moves, and the end of its sources.
const BYTES_PER_CELL: u64 = 12;
/// Counting, linking and working back each make a third of the progress.
const STAGES: u64 = 3;

/// The keys of all positions. Outcomes that are `known` count as ended games, but distances are all
/// found afresh. Short of memory it fails, and leaves those keys as they are.
pub(super) fn solve(
    solver: &mut Solver,
    itinerary: &Itinerary,
    known: &mut Keys,
) -> Result<Keys, Error> {
    let subject = solver.subject;
    let (cipher, cells) = (known.cipher, subject.plan.course.cells());
    if cells > MAX_CELLS {
        return Err(memory::refused(BYTES_PER_CELL * cells));
    }
    memory::require(BYTES_PER_CELL * cells)?;
    let mut blank = match cipher.valuation {
        Valuation::Remoteness => Some(Keys::unsolved(cipher, cells)?),
        Valuation::Outcome | Valuation::Grundy => None,
    };
    let machine = subject.compile(cipher, Task::Look);
    let pass = Pass {
        subject,
        itinerary,
        keys: blank.as_mut().unwrap_or(known).share(),
        task: Task::Look,
        machine: machine.as_ref(),
        may_search: false,
    };
    let codes = Worker::new(&pass, solver.moves).and_then(|mut worker| analyse(&mut worker));
    let codes = codes.map_err(|halt| solver.error(halt))?;
    subject.monitor.trace.add(Work::Retrograde, cells);
    keys_of(&codes, cipher, itinerary)
}

/// The remoteness code of every position.
fn analyse(worker: &mut Worker) -> Result<Buffer<u32>, Halt> {
    let cells = worker.pass.keys.cells();
    let mut codes = Buffer::zeroed(cells)?;
    let mut open = Buffer::zeroed(cells)?;
    let mut analysis = Retrograde {
        cells,
        monitor: worker.pass.subject.monitor,
        codes: &mut codes,
        open: &mut open,
        batch: Batch::default(),
    };
    let census = analysis.count_moves(worker)?;
    let sources = analysis.link_sources(worker, census)?;
    analysis.work_back(&sources)?;
    Ok(codes)
}

fn keys_of(codes: &[u32], mut cipher: Cipher, itinerary: &Itinerary) -> Result<Keys, Error> {
    let farthest = Valuation::Remoteness.decode(codes.iter().copied().max().unwrap_or(0));
    while cipher.key(farthest).is_none() {
        cipher = cipher.wider()?;
    }
    let mut keys = Keys::unsolved(cipher, codes.len() as u64)?;
    let shared = keys.share();
    itinerary.walk_all::<Error>(&mut |stretch| {
        for index in stretch.indices {
            let key = cipher.key(Valuation::Remoteness.decode(codes[index as usize]));
            shared.set(
                index,
                key.expect("no position is farther than the farthest"),
            );
        }
        Ok(())
    })?;
    Ok(keys)
}

fn settled(outcome: Outcome, moves: u32) -> u32 {
    Valuation::Remoteness.encode(Value::from_remoteness(outcome, moves))
}

struct Retrograde<'a> {
    cells: u64,
    monitor: &'a Monitor<'a>,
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
    fn count_moves(&mut self, worker: &mut Worker) -> Result<Census, Halt> {
        let Pass {
            itinerary, keys, ..
        } = *worker.pass;
        let mut census = Census::new(self.cells)?;
        itinerary.walk_all::<Halt>(&mut |stretch| {
            for index in stretch.indices {
                self.monitor.tick(index, || index / STAGES)?;
                let known = keys.value(index).map(Finding::Value);
                self.codes[index as usize] = match known.map_or_else(|| worker.look(index), Ok)? {
                    Finding::Value(value) => {
                        settled(value.outcome(), value.remoteness().unwrap_or(0))
                    }
                    Finding::Waiting {
                        best: Some(Outcome::Lose),
                    } => settled(Outcome::Win, 1),
                    Finding::Waiting { best } => {
                        self.open[index as usize] =
                            count_open(&worker.unsolved, best, &mut census)?;
                        OPEN
                    }
                };
            }
            Ok(())
        })?;
        Ok(census)
    }

    /// Lists the moves of the open cells again, and files each under its target.
    fn link_sources(&self, worker: &mut Worker, census: Census) -> Result<Sources, Halt> {
        let cells = self.cells;
        let mut sources = Sources::new(census)?;
        let mut links = Vec::new();
        for cell in (0..cells).filter(|&cell| self.open[cell as usize] > 0) {
            self.monitor.tick(cell, || (cells + cell) / STAGES)?;
            let Finding::Waiting { .. } = worker.look(cell)? else {
                return Err(Miscounted.into());
            };
            links.extend(worker.unsolved.iter().map(|&target| Link {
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
        let mut done = (STAGES - 1) * self.cells;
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
            self.monitor.report(*done / STAGES)?;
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

/// The moves that are not known to reach a win. A move to a draw is one that never closes.
#[inline]
fn count_open(unsolved: &[u64], best: Option<Outcome>, census: &mut Census) -> Result<u32, Error> {
    unsolved
        .iter()
        .for_each(|&target| census.count(target as usize));
    let open = unsolved.len() + usize::from(best == Some(Outcome::Draw));
    u32::try_from(open).map_err(|_| RulesError::new("a position has more than 2^32 moves").into())
}
