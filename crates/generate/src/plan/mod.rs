//! The planner: reads the rules by their meaning, and picks the fastest engine that is sure to be
//! right. Whatever it cannot prove goes to a slower engine, never to a guess.
//!
//! A [`Plan`] is data. This module knows no engine, and nothing comes back from one.
//!
//! The logic makes each move a few linear cases, and its Fourier-Motzkin prover is asked:
//!
//! 1. Can the move fail?
//! 2. Is there an order of the axes in which it always leads back? If not, is there one after the
//!    linear form that the moves of a few positions suggest?
//! 3. Is it a shape that the row engine knows, or a move of a game on one heap?
//!
//! A game on sets is read in a second way, bit by bit. What is left goes to the general engine,
//! which needs the prover only to know which lines may stop at a win. The prover's work is counted,
//! not timed, so the same rules always get the same plan.
//!
//! # Words
//!
//! - **Study**: The readings of a game, with the one budget for making them and recognising shapes
//!   in them.
//! - **Survey**: The moves of a few positions, each a *hop*, from which a *measure* is guessed: a
//!   skew and an order.
//! - **Skew**: A change of coordinates that makes an axis of a linear form.
//! - **Frame**: An order of the axes after any skew, each with a direction. A *count* is a distance
//!   from where solving starts, and a cell's *index* is its place in the order.
//! - **Row**: The positions that differ only on the frame's last axis. The other axes are *outer*.
//! - **Region**: An interval of a row, or of a loop, whose ends are worked out from the outer
//!   counts.
//! - **Curve**: A guard that is not linear along the row, but keeps one direction, so that
//!   bisection finds its end.
//! - **Shape**: A move that is made from a whole region at once: one of the next four.
//! - **Sweep**: To an earlier row, shifted or to one cell, or out of the table; once for each value
//!   of a loop.
//! - **Slide**: By any multiple of one vector, as far as the table goes, as a queen moves.
//! - **Step set**: Back along the row by each of some fixed amounts, or by any.
//! - **Jump**: To one earlier cell of the row.
//! - **Reach, lead**: How many rows back a move can go, and how many cells ahead along the row.
//! - **Regular**: Of a move: safe, and made of shapes.
//! - **Irregular**: Safe, but not made of shapes. It is run cell by cell, until a move wins.
//! - **Doubtful**: Not safe. It is run at every cell, so that an error cannot hide behind a win.
//! - **Row program**: A frame, the shapes, and the lines to run cell by cell: what the row engine
//!   is given.
//! - **Course**: The order in which the general engine takes up cells. Threads take its *legs* in
//!   turn.
//! - **Trust**: What is proved of a line for that engine: that it cannot fail, and that it stays in
//!   the table.
//! - **Heaps**: A game on one axis whose moves take a fixed amount (*singles*) or make two heaps
//!   (*splits*).

pub(crate) mod boards;
mod curves;
mod frame;
pub(crate) mod general;
pub(crate) mod heaps;
mod listing;
mod measure;
mod obstacle;
mod regions;
pub(crate) mod rows;
mod skew;
pub(crate) mod study;
pub(crate) mod subsets;
mod survey;

pub(crate) use frame::Frame;

use std::cell::OnceCell;

use pilebase::Outcome;
use pilebase::position::{Grid, Numbering};
use pilebase::value::Valuation;
use pilebase_logic::Premise;
use pilebase_rules::Game;
use pilebase_rules::ir::End;

use crate::options::{Engine, Options};
use boards::BoardPlan;
use general::GeneralPlan;
use heaps::{Heaps, HeapsCovered};
use obstacle::Obstacle;
use rows::RowPlan;
use skew::Skew;
use study::Study;
use subsets::SubsetPlan;
use survey::Survey;

/// The general engine takes over from a lone thread on rows only within these bounds.
const MOST_CELLS_KEPT: u64 = 1 << 30;
const SEVERAL_MOVES: u64 = 5;

/// Which engine solves a game, with all that it needs to know.
pub(crate) enum Plan<'g> {
    Rows(Box<RowSchedule<'g>>),
    Lanes(Box<RowPlan>),
    Subsets(SubsetPlan<'g>),
    Splitting(Heaps),
    General(GeneralPlan<'g>),
    Boards(Box<BoardPlan>),
    Reference,
}

pub(crate) struct RowSchedule<'g> {
    pub grid: &'g Grid,
    pub moves: RowPlan,
    pub passes: Passes,
}

/// How often the row engine goes over the table.
#[derive(Clone, Copy)]
pub(crate) enum Passes {
    /// Once, for outcomes, with so many threads on successive rows.
    One { threads: usize },
    /// Once for each Grundy value.
    OneForEachValue,
}

pub(crate) fn plan<'g>(game: &'g Game, options: &Options) -> Plan<'g> {
    if options.engine == Engine::Reference {
        return Plan::Reference;
    }
    match game.numbering() {
        Numbering::Grid(grid) => match BoardPlan::for_grid(game, grid.coordinates(), options) {
            Some(plan) => Plan::Boards(plan.into()),
            None => GridPlanner::new(game, grid, options).plan(),
        },
        Numbering::Classes(classes) => {
            let symmetries = classes.symmetries().clone();
            Plan::Boards(BoardPlan::new(game, classes.coordinates(), symmetries, options).into())
        }
        Numbering::Ranks(ranks) => Plan::General(GeneralPlan::for_bags(game, ranks, options)),
    }
}

/// Tries the engines for coordinates in turn, and works out what they need at most once.
struct GridPlanner<'g, 'o> {
    game: &'g Game,
    grid: &'g Grid,
    options: &'o Options,
    study: Study,
    survey: OnceCell<Survey>,
}

impl<'g, 'o> GridPlanner<'g, 'o> {
    fn new(game: &'g Game, grid: &'g Grid, options: &'o Options) -> GridPlanner<'g, 'o> {
        GridPlanner {
            game,
            grid,
            options,
            study: Study::new(game, grid, Premise::WhereNeeded),
            survey: OnceCell::new(),
        }
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::new(self.game))
    }

    fn plan(&self) -> Plan<'g> {
        let special = if self.options.switches.general {
            Err(Obstacle::Asked)
        } else if self.game.has_sums() {
            self.splitting()
        } else {
            self.rows_or_subsets()
        };
        // Only the reference engine takes a `where` line whose numbers are near 64 bits.
        special.unwrap_or_else(|obstacle| {
            self.general(obstacle)
                .map_or(Plan::Reference, Plan::General)
        })
    }

    fn general(&self, obstacle: Obstacle<'g>) -> Option<GeneralPlan<'g>> {
        let GridPlanner {
            game,
            grid,
            options,
            study,
            ..
        } = self;
        GeneralPlan::for_grid(game, grid, study, self.survey(), options, obstacle)
    }

    /// The general engine, in place of one thread that would run every move cell by cell. Its cells
    /// cost more and must all be kept, so that takes threads and several moves.
    fn general_on_threads(&self, moves: &RowPlan, obstacle: Obstacle<'g>) -> Option<Plan<'g>> {
        let cells = self.grid.cells();
        if !moves.program.shapes.is_empty()
            || cells > MOST_CELLS_KEPT
            || self.options.thread_count() == 1
        {
            return None;
        }
        let plan = self.general(obstacle)?;
        (plan.threads > 1 && plan.is_ordered && plan.moves >= SEVERAL_MOVES)
            .then_some(Plan::General(plan))
    }

    fn splitting(&self) -> Result<Plan<'g>, Obstacle<'g>> {
        let heaps = heaps::recognise(self.game, &self.study, self.grid, HeapsCovered::Table);
        heaps.map(Plan::Splitting).ok_or(Obstacle::Sums)
    }

    fn rows_or_subsets(&self) -> Result<Plan<'g>, Obstacle<'g>> {
        let rows = self.order_moves().and_then(|moves| self.rows(moves));
        let is_regular = match &rows {
            Ok(Plan::Rows(schedule)) => !schedule.moves.program.has_scalar(),
            Ok(Plan::Lanes(_)) => true,
            Ok(_) | Err(_) => false,
        };
        let subsets = (!is_regular).then(|| subsets::recognise(self.game, self.grid, self.options));
        subsets
            .flatten()
            .map_or(rows, |plan| Ok(Plan::Subsets(plan)))
    }

    /// The engine that takes these moves a row at a time, if one can give the game's values.
    fn rows(&self, moves: RowPlan) -> Result<Plan<'g>, Obstacle<'g>> {
        let is_drawn = |end: &End| end.outcome == Outcome::Draw;
        let has_draws = self.game.program().ends.iter().any(is_drawn);
        let passes = match (self.game.valuation(), irregularity(self.game, &moves)) {
            (Valuation::Outcome, irregular) if !has_draws => {
                let threads = rows::threads(&moves.program, self.options);
                if let (1, Some(obstacle)) = (threads, irregular)
                    && let Some(plan) = self.general_on_threads(&moves, obstacle)
                {
                    return Ok(plan);
                }
                Passes::One { threads }
            }
            (_, Some(obstacle)) => return Err(obstacle),
            (Valuation::Grundy, None) => Passes::OneForEachValue,
            (Valuation::Outcome | Valuation::Remoteness, None) => return self.lanes(moves),
        };
        let grid = self.grid;
        Ok(Plan::Rows(Box::new(RowSchedule {
            grid,
            moves,
            passes,
        })))
    }

    fn lanes(&self, moves: RowPlan) -> Result<Plan<'g>, Obstacle<'g>> {
        if self.options.switches.as_if_large || rows::cost::suits_lanes(&moves.program) {
            Ok(Plan::Lanes(Box::new(moves)))
        } else {
            Err(Obstacle::NoGainFromLanes)
        }
    }

    /// An order of the axes, or else of a linear form and the axes, and the moves in it.
    fn order_moves(&self) -> Result<RowPlan, Obstacle<'g>> {
        let line = match self.order_after(&Skew::default()) {
            Ok(moves) => return Ok(moves),
            Err(line) => line,
        };
        let name = move_name(self.game, line);
        let skew = general::measure(self.grid, self.survey()).skew;
        let skewed = (!skew.is_none()).then(|| self.order_after(&skew).ok());
        let moves = skewed.flatten().ok_or(Obstacle::NoOrder { name })?;
        // What is run cell by cell reads the rows by the declared axes.
        irregularity(self.game, &moves).map_or(Ok(moves), Err)
    }

    /// End lines add guards, so they are used only if needed.
    fn order_after(&self, skew: &Skew) -> Result<RowPlan, usize> {
        rows::choose(&self.study, self.grid, skew).or_else(|line| {
            if self.game.program().ends.is_empty() {
                return Err(line);
            }
            let study = Study::new(self.game, self.grid, Premise::Always);
            rows::choose(&study, self.grid, skew)
        })
    }
}

/// What would have to be run cell by cell.
fn irregularity<'g>(game: &'g Game, moves: &RowPlan) -> Option<Obstacle<'g>> {
    match moves.program.scalar_lines().first() {
        Some(&line) => Some(Obstacle::IrregularMove {
            name: move_name(game, line),
        }),
        None => moves
            .program
            .ends
            .is_none()
            .then_some(Obstacle::IrregularEnds),
    }
}

fn move_name(game: &Game, line: usize) -> &str {
    game.program().moves.get(line).map_or("", |rule| &rule.name)
}

/// The game as heaps of every size, if a period of its table would hold past the table's end.
pub(crate) fn endless_heaps(game: &Game) -> Option<Heaps> {
    let grid = match game.numbering() {
        Numbering::Grid(grid) if grid.axes().len() == 1 => grid,
        Numbering::Grid(_) | Numbering::Ranks(_) | Numbering::Classes(_) => return None,
    };
    if !can_repeat(game) || game.program().moves_depend_on_bounds {
        return None;
    }
    let study = Study::new(game, grid, Premise::Unbounded);
    heaps::recognise(game, &study, grid, HeapsCovered::Endless)
}

fn can_repeat(game: &Game) -> bool {
    match game.valuation() {
        // Outcomes that come from Grundy values may have a shorter period than those, and none of
        // their own to prove.
        Valuation::Outcome | Valuation::Grundy => game.solves_own_value(),
        Valuation::Remoteness => false,
    }
}
