//! The board engine: for the positions that play can reach, and for boxes of many short axes.
//!
//! Positions are [packed](crate::packing), and a [circuit](crate::circuit) gives the moves of hundreds
//! at once. The [`search`] finds them a [`level`] at a time. If every move leads to the next level,
//! they are solved [`backwards`]; those levels may be on disk, and shared between ranks. Otherwise,
//! and in a box, one rank solves them in memory, by [`sweeps`].

mod answers;
mod backwards;
mod cells;
mod census;
mod classes;
mod errands;
mod finder;
mod level;
mod mover;
mod moves;
mod order;
mod pace;
mod planes;
mod retrograde;
mod runner;
mod search;
mod sets;
mod solver;
mod survey;
mod sweeps;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pilebase::Outcome;
use pilebase::position::{Grid, Numbering};
use pilebase::value::{Valuation, code_width};
use pilebase_rules::Game;

use super::{COMPILED_STEP, Codes, INTERPRETED_STEP, Solved, Strategy, reference};
use crate::Error;
use crate::options::Options;
use crate::packing::MOST_WORDS;
use crate::plan::boards::BoardPlan;
use crate::progress::Monitor;
use crate::simd::Simd;
use crate::work::Site;
use crate::write::sparse::SparseTable;
use cells::{Cells, Points};
use moves::{Scoring, UNSOLVED};

/// What a thread takes at a time. With fewer positions than this, no thread is started.
const POSITIONS_IN_A_TASK: usize = 1 << 12;
/// The engine is compiled for each width of a position. WebAssembly is downloaded, so it has one less.
const HAS_ROOM_FOR_CODE: bool = !cfg!(target_family = "wasm");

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

    fn solve<'a>(&'a self, site: Site<'a>) -> Result<Solved<'a>, Error> {
        let grid = match self.game.numbering() {
            Numbering::Grid(grid) => grid,
            Numbering::Classes(_) => {
                let table = self.solve_classes(site)?;
                return Ok(Solved::Classes(
                    table.expect("the first rank has the table").into(),
                ));
            }
            Numbering::Ranks(_) => unreachable!("bags are no board"),
        };
        let board = Board::new(self, site.monitor, 1);
        let codes = match self.plan.packing.words() {
            1 => board.solve_box::<1>(grid),
            2 if HAS_ROOM_FOR_CODE => board.solve_box::<2>(grid),
            _ => board.solve_box::<MOST_WORDS>(grid),
        };
        Ok(Solved::Codes(Box::new(codes?)))
    }

    fn spreads(&self) -> bool {
        !self.game.program().starts.is_empty()
    }

    fn assist(&self, site: Site) -> Result<(), Error> {
        match self.solve_classes(site)? {
            Some(share) => share.hand_in(site.team),
            None => Ok(()),
        }
    }
}

impl Boards<'_> {
    fn solve_classes(&self, site: Site) -> Result<Option<SparseTable>, Error> {
        match self.plan.packing.words() {
            1 => classes::solve::<1>(self, site),
            2 if HAS_ROOM_FOR_CODE => classes::solve::<2>(self, site),
            _ => classes::solve::<MOST_WORDS>(self, site),
        }
    }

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
    /// Those for sweeps.
    threads: usize,
    ranks: usize,
    /// There are no fewer starts, unless `where` leaves many out.
    least_classes: u64,
    /// Whether a small game is swept for as long as a large one.
    only_sweeps: bool,
    /// The classes so far, and how many times one has been searched from or solved.
    found: AtomicU64,
    done: AtomicU64,
}

impl<'a> Board<'a> {
    fn new(boards: &Boards<'a>, monitor: &'a Monitor<'a>, ranks: usize) -> Board<'a> {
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
            ranks,
            least_classes: boards.least_cells(),
            only_sweeps: options.switches.as_if_large,
            found: AtomicU64::new(0),
            done: AtomicU64::new(0),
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

    /// `positions` are those in all classes so far, where that is known.
    fn add_found(&self, classes: u64, positions: Option<u64>) {
        let found = self.found.fetch_add(classes, Relaxed) + classes;
        self.monitor.know_positions(positions.unwrap_or(found));
    }

    /// The other ranks are taken to do as many.
    fn add_done(&self, classes: usize) {
        self.skip((classes * self.ranks) as u64);
    }

    fn skip(&self, classes: u64) {
        self.done.fetch_add(classes, Relaxed);
    }

    /// A class is half done once it has been searched from.
    fn report(&self) -> Result<(), Error> {
        let done = self.done.load(Relaxed);
        match self.found.load(Relaxed) {
            0 => self.monitor.report(done),
            found => self.monitor.report_out_of(done / 2, found),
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

    /// The same for the code of a solved value.
    #[inline(always)]
    fn recode(self, code: u32) -> u32 {
        match (self.scoring.valuation(), self.held) {
            (Valuation::Grundy, Valuation::Outcome) => {
                self.held.encode(Valuation::Grundy.decode(code))
            }
            _ => code,
        }
    }

    /// The bits in a cell, if the codes of the solved values have these bits.
    fn width(self, code_bits: u32) -> u8 {
        match (self.scoring.valuation(), self.held) {
            (Valuation::Grundy, Valuation::Outcome) => 1,
            _ => code_width(code_bits),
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
