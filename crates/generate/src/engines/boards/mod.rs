//! The board engine: for the positions that play can reach, and for boxes of many short axes.
//!
//! Positions are [packed](crate::packing), and a [circuit](crate::circuit) gives the moves of hundreds
//! at once. The [`search`] finds them a [`level`] at a time. If every move leads to the next level,
//! they are solved [`backwards`]. Otherwise, and in a box, they are solved by [`sweeps`].

mod backwards;
mod cells;
mod census;
mod level;
mod mover;
mod moves;
mod planes;
mod retrograde;
mod runner;
mod search;
mod solved;
mod sweeps;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pilebase::Outcome;
use pilebase::position::{Grid, Numbering};
use pilebase::value::Valuation;
use pilebase_rules::Game;

use super::{COMPILED_STEP, Codes, INTERPRETED_STEP, Solved, Strategy, reference};
use crate::options::Options;
use crate::packing::{MOST_WORDS, Packed};
use crate::plan::boards::BoardPlan;
use crate::progress::Monitor;
use crate::simd::Simd;
use crate::write::sparse::{Collector, SparseTable};
use crate::{Error, threads};
use cells::{Cells, Points};
use moves::{Scoring, UNSOLVED};
use search::Found;

/// What a thread takes at a time. With fewer positions than this, no thread is started.
const POSITIONS_IN_A_TASK: usize = 1 << 12;

pub(super) struct Boards<'a> {
    pub game: &'a Game,
    pub plan: &'a BoardPlan,
    pub options: Options,
}

impl Strategy for Boards<'_> {
    fn explain(&self) -> Vec<String> {
        let plan = self.plan;
        let positions = match self.game.program().starts.len() {
            0 => "every position",
            _ => "the positions that play can reach",
        };
        let moves = match &plan.circuit {
            Ok(own) => format!(
                "{} unrolled, in a circuit of {} gates",
                own.moves.len(),
                own.gates.len()
            ),
            Err(why) => format!("interpreted, because {why}"),
        };
        let mut lines = vec![
            format!(
                "engine: boards, on {positions}, with {}",
                self.options.simd().name()
            ),
            format!("position: {} bits", plan.packing.bits()),
            format!("moves: {moves}"),
        ];
        if !plan.symmetries.generators().is_empty() {
            let how = if plan.is_symmetric {
                "proved from the rules"
            } else {
                "checked at each position"
            };
            lines.push(format!(
                "symmetries: {}, {how}",
                plan.symmetries.elements().len()
            ));
        }
        lines
    }

    fn least_memory(&self) -> u64 {
        let per_cell = if self.game.program().has_classes() {
            8
        } else {
            1
        };
        self.least_cells().saturating_mul(per_cell)
    }

    fn nanoseconds(&self, steps: f64) -> f64 {
        let step = if self.plan.circuit.is_ok() {
            COMPILED_STEP
        } else {
            INTERPRETED_STEP
        };
        self.least_cells() as f64 * steps * step
    }

    fn solve<'a>(&'a self, monitor: &'a Monitor<'a>) -> Result<Solved<'a>, Error> {
        let board = Board::new(self, monitor);
        match self.plan.packing.words() {
            1 => board.solve::<1>(),
            2 => board.solve::<2>(),
            _ => board.solve::<MOST_WORDS>(),
        }
    }
}

impl Boards<'_> {
    /// The cells that the table is sure to have, unless `where` leaves many out.
    fn least_cells(&self) -> u64 {
        if !self.game.program().starts.is_empty() {
            return 1;
        }
        let sizes = self.game.axes().iter().map(|axis| axis.size());
        sizes.fold(1, u64::saturating_mul) / self.plan.symmetries.elements().len() as u64
    }
}

/// How the targets of moves are given.
#[derive(Clone, Copy)]
enum Aspect {
    /// As the representatives of their classes.
    Representatives,
    /// The position's image under this symmetry is moved in, and each target is turned back.
    Through(usize),
}

impl Aspect {
    /// The symmetry that is applied first. The identity is 0.
    #[inline(always)]
    fn symmetry(self) -> usize {
        match self {
            Aspect::Representatives => 0,
            Aspect::Through(symmetry) => symmetry,
        }
    }
}

/// What all the threads of a run share.
struct Board<'a> {
    game: &'a Game,
    plan: &'a BoardPlan,
    monitor: &'a Monitor<'a>,
    /// For each symmetry, the [sources](crate::packing::Packing::sources) of an image's bits.
    sources: Vec<Vec<u8>>,
    scoring: Scoring,
    simd: Simd,
    threads: usize,
    /// Whether a small game is swept for as long as a large one.
    only_sweeps: bool,
    /// The classes so far, and how many times one has been searched from or solved.
    found: AtomicU64,
    done: AtomicU64,
}

impl<'a> Board<'a> {
    fn new(boards: &Boards<'a>, monitor: &'a Monitor<'a>) -> Board<'a> {
        let Boards {
            game,
            plan,
            options,
        } = *boards;
        let elements = plan.symmetries.elements().iter();
        Board {
            game,
            plan,
            monitor,
            sources: elements.map(|own| plan.packing.sources(own)).collect(),
            scoring: Scoring::of(game),
            simd: options.simd(),
            threads: options.thread_count(),
            only_sweeps: options.switches.as_if_large,
            found: AtomicU64::new(0),
            done: AtomicU64::new(0),
        }
    }

    fn solve<const W: usize>(&self) -> Result<Solved<'a>, Error> {
        match self.game.numbering() {
            Numbering::Grid(grid) => self
                .solve_box::<W>(grid)
                .map(|codes| Solved::Codes(Box::new(codes))),
            Numbering::Classes(_) => {
                let found = search::search::<W>(self)?;
                let table = self.solve_classes(found);
                table
                    .map(Solved::Classes)
                    .map_err(|error| self.outgrown(error, None))
            }
            Numbering::Ranks(_) => unreachable!("bags are no board"),
        }
    }

    fn solve_box<const W: usize>(&self, grid: &Grid) -> Result<BoxCodes, Error> {
        let (game, monitor) = (self.game, self.monitor);
        let points = Points::<W>::new(grid, &self.plan.packing);
        match sweeps::solve(self, &points) {
            Ok((_, Some(cell))) if self.scoring.valuation().needs_normal_play() => {
                Err(reference::refuse_cycles(game, cell, monitor))
            }
            Ok((cells, _)) => Ok(BoxCodes {
                cells,
                coder: Coder::of(game),
                grid: grid.clone(),
            }),
            Err(Error::Rules(error)) => Err(reference::blame(game, grid.cells(), error, monitor)),
            Err(error) => Err(error),
        }
    }

    fn solve_classes<const W: usize>(&self, found: Found<W>) -> Result<SparseTable, Error> {
        let levels = found.levels();
        let tasks: Vec<&[Packed<W>]> = levels
            .iter()
            .flat_map(|own| own.chunks(16 * POSITIONS_IN_A_TASK))
            .collect();
        let count = |(): &mut (), task| Ok(mover::count_positions(self, task));
        let positions = threads::share(&mut vec![(); self.threads], tasks.into_iter(), count)?;
        let positions = positions.into_iter().sum();
        let mut collector = Collector::new(
            self.game,
            &self.plan.packing,
            &levels,
            positions,
            self.threads,
        )?;

        let coder = Coder::of(self.game);
        match found {
            Found::Levels(levels) => backwards::solve(self, levels, |level, keys| {
                collector.add(level, |place| coder.code(keys[place]))
            })?,
            Found::Tangle(all) => {
                let (cells, on_cycle) = sweeps::solve(self, &all)?;
                if let Some(cell) =
                    on_cycle.filter(|_| self.scoring.valuation().needs_normal_play())
                {
                    let mut position = Vec::new();
                    self.plan
                        .packing
                        .unpack(all.level[cell as usize], &mut position);
                    return Err(reference::has_cycle(self.game, &position));
                }
                collector.add(&all.level, |place| coder.code(cells.get(place as u64)))?;
            }
        }
        collector.finish()
    }

    fn add_found(&self, classes: usize) {
        self.found.fetch_add(classes as u64, Relaxed);
    }

    fn add_done(&self, classes: usize) {
        self.done.fetch_add(classes as u64, Relaxed);
    }

    /// A class is half done once it has been searched from.
    fn report(&self) -> Result<(), Error> {
        let done = self.done.load(Relaxed);
        match self.found.load(Relaxed) {
            0 => self.monitor.report(done),
            found => self.monitor.report_out_of(done / 2, found),
        }
    }

    /// Says how far the run got, if it lacked memory. `depth` is `None` once the search is over.
    fn outgrown(&self, error: Error, depth: Option<u64>) -> Error {
        match error {
            Error::Memory { .. } => Error::Outgrown {
                classes: self.found.load(Relaxed),
                depth,
            },
            other => other,
        }
    }
}

/// From the key of a value to its code in the table.
#[derive(Clone, Copy)]
struct Coder {
    scoring: Scoring,
    /// Only sums are solved in another kind of value than this.
    held: Valuation,
    draw: u32,
}

impl Coder {
    fn of(game: &Game) -> Coder {
        Coder {
            scoring: Scoring::of(game),
            held: game.valuation(),
            draw: Scoring::of(game).ended(Outcome::Draw),
        }
    }

    /// What is never solved is drawn.
    #[inline(always)]
    fn code(self, key: u32) -> u32 {
        let key = if key == UNSOLVED { self.draw } else { key };
        match (self.scoring.valuation(), self.held) {
            (Valuation::Grundy, Valuation::Outcome) => self.held.encode(self.scoring.value(key)),
            _ => self.scoring.code(key),
        }
    }
}

struct BoxCodes {
    cells: Cells,
    coder: Coder,
    grid: Grid,
}

impl Codes for BoxCodes {
    fn read(&self, first: u64, codes: &mut [u32]) {
        let has_gaps = !self.grid.constraints().is_empty();
        let mut position = vec![0; self.grid.axes().len()];
        for (cell, code) in (first..).zip(codes) {
            let is_left_out = has_gaps && !self.grid.position(cell, &mut position);
            *code = if is_left_out {
                0
            } else {
                self.coder.code(self.cells.get(cell))
            };
        }
    }

    fn bound(&self) -> u32 {
        let mut codes = Vec::new();
        let mut all = 0;
        for task in sweeps::tasks(self.grid.cells()) {
            codes.resize((task.end - task.start) as usize, 0);
            self.read(task.start, &mut codes);
            all = codes.iter().fold(all, |all, code| all | code);
        }
        all
    }
}
