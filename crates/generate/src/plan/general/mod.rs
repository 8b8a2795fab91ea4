//! What the planner hands to the general engine: a course through the cells, and what is proved of
//! each line.

mod bags;
mod grid;

pub(crate) use bags::BagCourse;
pub(super) use grid::measure;
pub(crate) use grid::{GridCourse, Levels};

use std::fmt;

use pilebase::position::{BagRanks, Grid};
use pilebase_logic::{Doubt, Reading, Unreadable, doubt_of_play};
use pilebase_rules::Game;
use pilebase_rules::ir::Rule;

use super::frame::Frame;
use super::obstacle::Obstacle;
use super::study::{self, Study};
use super::survey::Survey;
use crate::options::Options;

/// With fewer moves in all, a second thread costs more than it saves.
const WORTH_A_THREAD: u64 = 1 << 19;

pub(crate) struct GeneralPlan<'g> {
    pub course: Course,
    /// Whether every move that was looked at leads to an earlier cell of the course.
    pub is_ordered: bool,
    pub threads: usize,
    /// Roughly the moves of a position.
    pub moves: u64,
    /// One for each of the game's lines.
    pub lines: Vec<Trust>,
    /// Whether the end lines are proved not to fail.
    #[cfg_attr(not(feature = "compiled"), allow(dead_code))]
    pub ends_are_safe: bool,
    /// Why nothing faster applies.
    pub obstacle: Obstacle<'g>,
}

/// The order in which cells are taken up. It is made of *legs*, which threads take in turn.
pub(crate) enum Course {
    Grid(Box<GridCourse>),
    Bags(BagCourse),
}

/// What is proved of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Trust {
    Unread(Unreadable),
    Doubtful(Doubt),
    /// It cannot fail, so it need not run once a move has won.
    Safe,
    /// Besides, every target is in the table.
    Inside,
}

impl Trust {
    fn of(reading: &Reading) -> Trust {
        match (&reading.cases, reading.doubt) {
            (Err(why), _) => Trust::Unread(*why),
            (Ok(_), Some(doubt)) => Trust::Doubtful(doubt),
            (Ok(_), None) if reading.stays_inside => Trust::Inside,
            (Ok(_), None) => Trust::Safe,
        }
    }

    /// Why the line may fail, for all that is known.
    pub fn misgiving(&self) -> Option<&dyn fmt::Display> {
        match self {
            Trust::Unread(why) => Some(why),
            Trust::Doubtful(doubt) => Some(doubt),
            Trust::Safe | Trust::Inside => None,
        }
    }
}

impl<'g> GeneralPlan<'g> {
    /// `None` if the numbers of the axes are too large for a frame.
    pub(super) fn for_grid(
        game: &Game,
        grid: &Grid,
        study: &Study,
        survey: &Survey,
        options: &Options,
        obstacle: Obstacle<'g>,
    ) -> Option<GeneralPlan<'g>> {
        let (mut course, is_ordered) = GridCourse::new(grid, survey)?;
        let threads = threads(game, survey, options);
        let is_wide = threads > 1 && course.cut_for_threads(game, survey, threads, options);
        Some(GeneralPlan {
            course: Course::Grid(Box::new(course)),
            is_ordered,
            threads: if is_wide { threads } else { 1 },
            moves: survey.moves,
            lines: study.analysis.moves.iter().map(Trust::of).collect(),
            ends_are_safe: study.analysis.ends.safe().is_some(),
            obstacle,
        })
    }

    pub(super) fn for_bags(game: &Game, ranks: &BagRanks, options: &Options) -> GeneralPlan<'g> {
        let survey = Survey::new(game);
        let budget = study::budget(ranks.cells());
        let trust = |rule: &Rule| match doubt_of_play(rule, ranks.bounds(), &budget) {
            Err(why) => Trust::Unread(why),
            Ok(Some(doubt)) => Trust::Doubtful(doubt),
            Ok(None) => Trust::Safe,
        };
        let (course, is_ordered) = BagCourse::new(ranks, &survey);
        GeneralPlan {
            course: Course::Bags(course),
            is_ordered,
            threads: threads(game, &survey, options),
            moves: survey.moves,
            lines: game.lines().iter().map(trust).collect(),
            ends_are_safe: false,
            obstacle: Obstacle::Bags,
        }
    }

    /// The plan of a game that is defined in Rust.
    pub fn for_closure(grid: &Grid) -> Option<GeneralPlan<'g>> {
        Some(GeneralPlan {
            course: Course::Grid(Box::new(GridCourse::declared(grid)?)),
            is_ordered: false,
            threads: 1,
            moves: 1 << 10,
            lines: Vec::new(),
            ends_are_safe: false,
            obstacle: Obstacle::Closure,
        })
    }
}

fn threads(game: &Game, survey: &Survey, options: &Options) -> usize {
    let moves = options.cells_at_stake(game).saturating_mul(survey.moves);
    let worthwhile = usize::try_from(moves / WORTH_A_THREAD).unwrap_or(usize::MAX);
    options.thread_count().min(1 + worthwhile.min(1 << 10))
}

impl Course {
    /// How many indices there are, with those that hold no position.
    pub fn cells(&self) -> u64 {
        match self {
            Course::Grid(course) => course.frame.cells(),
            Course::Bags(course) => course.ranks.cells(),
        }
    }

    /// The frame that gives the indices. A bag's index is its cell.
    pub fn frame(&self) -> Option<&Frame> {
        match self {
            Course::Grid(course) => Some(&course.frame),
            Course::Bags(_) => None,
        }
    }

    /// The table's cell at an index that holds a position.
    #[inline]
    pub fn cell_at(&self, index: u64) -> u64 {
        match self {
            Course::Grid(course) => course.cell_at(index),
            Course::Bags(_) => index,
        }
    }

    #[inline]
    pub fn index_of(&self, cell: u64) -> u64 {
        match self {
            Course::Grid(course) => course.index_of(cell),
            Course::Bags(_) => cell,
        }
    }
}
