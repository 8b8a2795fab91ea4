//! A course through coordinates, and how threads can share it.

use pilebase::Axis;
use pilebase::position::{FEW_AXES, Grid, Side};
use pilebase_rules::Game;
use pilebase_rules::linear::Linear;

use crate::options::Options;
use crate::plan::frame::Frame;
use crate::plan::measure::{self, Fall, Measure};
use crate::plan::survey::{Hop, MOST_MOVES, Scout, Survey};
use crate::sample::spread;

/// The box of a skewed frame may have so many times the table's cells, or this many.
const MOST_GROWTH: u64 = 4;
const SMALL_BOX: u64 = 1 << 28;

/// A leg has at least so many moves, and this many if nothing else decides.
const LEAST_MOVES: u64 = 1 << 11;
const USUAL_MOVES: u64 = 1 << 16;
/// Threads share a level in so many legs each.
const LEGS_IN_A_LEVEL: u64 = 4;
/// An axis with fewer levels is passed over for the next.
const LEAST_LEVELS: u64 = 8;
/// The legs that are tried, to see whether they can start before the one before has ended.
const TRIALS: u64 = 8;

pub(crate) struct GridCourse {
    pub frame: Frame,
    pub levels: Levels,
    /// A position's index in the frame, and the table's cell in terms of the counts.
    pub index: Linear,
    cell: Linear,
    /// The table's own numbering, unless that is the frame's.
    other_numbering: Option<Grid>,
}

#[derive(Clone, Copy)]
pub(crate) enum Levels {
    /// The frame's own order, in legs of so many cells.
    InOrder { leg: u64 },
    /// By the bits that are set in the count on the frame's first axis.
    BySetBits { descending: bool },
}

/// The measure that falls with the moves of a survey.
pub(in crate::plan) fn measure(grid: &Grid, survey: &Survey) -> Measure {
    let sizes: Vec<u64> = grid.axes().iter().map(Axis::size).collect();
    measure::find(survey.hops.iter().map(fall).collect(), &sizes)
}

fn fall(hop: &Hop) -> Fall {
    hop.from.iter().zip(&hop.to).map(|(a, b)| a - b).collect()
}

impl GridCourse {
    /// With whether all the survey's moves lead to earlier cells.
    pub(super) fn new(grid: &Grid, survey: &Survey) -> Option<(GridCourse, bool)> {
        let Measure { skew, order, fits } = measure(grid, survey);
        if !fits && let Some(course) = GridCourse::by_set_bits(grid, survey) {
            return Some((course, true));
        }
        let most_cells = SMALL_BOX.max(MOST_GROWTH * grid.cells());
        let frame = Frame::new(grid.coordinates(), skew, order);
        let Some(frame) = frame.filter(|frame| frame.cells() <= most_cells) else {
            return Some((GridCourse::declared(grid)?, false));
        };
        Some((
            GridCourse::of(grid, frame, Levels::InOrder { leg: USUAL_MOVES }),
            fits,
        ))
    }

    pub(super) fn declared(grid: &Grid) -> Option<GridCourse> {
        let frame = Frame::declared(grid.coordinates())?;
        Some(GridCourse::of(
            grid,
            frame,
            Levels::InOrder { leg: USUAL_MOVES },
        ))
    }

    fn of(grid: &Grid, frame: Frame, levels: Levels) -> GridCourse {
        GridCourse {
            index: frame.number(&frame.order),
            cell: frame.cell(),
            other_numbering: (!frame.is_declared_order()).then(|| grid.clone()),
            frame,
            levels,
        }
    }

    #[inline]
    pub(super) fn cell_at(&self, index: u64) -> u64 {
        if self.other_numbering.is_none() {
            return index;
        }
        let mut counts = [0; FEW_AXES];
        self.frame.counts_at(index, &mut counts);
        self.cell.wrapping(&counts) as u64
    }

    #[inline]
    pub(super) fn index_of(&self, cell: u64) -> u64 {
        let Some(grid) = &self.other_numbering else {
            return cell;
        };
        let mut position = [0; FEW_AXES];
        grid.position(cell, &mut position[..grid.axes().len()]);
        self.index.wrapping(&position) as u64
    }

    /// The course for moves that all lower the number of set bits on one axis, or all raise it.
    fn by_set_bits(grid: &Grid, survey: &Survey) -> Option<GridCourse> {
        let axes = grid.axes().len();
        let (axis, descending) = (0..axes).find_map(|axis| {
            let bits = |position: &[i64]| {
                position[axis]
                    .abs_diff(grid.axes()[axis].low())
                    .count_ones()
            };
            let falls = |hop: &Hop| bits(&hop.to) < bits(&hop.from);
            let rises = |hop: &Hop| bits(&hop.to) > bits(&hop.from);
            let descending = survey.hops.iter().all(rises);
            (descending || survey.hops.iter().all(falls)).then_some((axis, descending))
        })?;
        let mut order = Frame::declared(grid.coordinates())?.order;
        order[..=axis].rotate_right(1);
        let frame = Frame::new(grid.coordinates(), Default::default(), order)?;
        Some(GridCourse::of(
            grid,
            frame,
            Levels::BySetBits { descending },
        ))
    }

    /// Chooses legs that threads can work on side by side, and says whether there are any.
    pub(super) fn cut_for_threads(
        &mut self,
        game: &Game,
        survey: &Survey,
        threads: usize,
        options: &Options,
    ) -> bool {
        let Levels::InOrder { .. } = self.levels else {
            return true;
        };
        if options.switches.as_if_large {
            let leg = self
                .frame
                .cells()
                .div_ceil(LEGS_IN_A_LEVEL * threads as u64);
            self.levels = Levels::InOrder { leg };
            return true;
        }
        let mut scout = Scout::new(game);
        let mut legs = self.possible_legs(survey, threads).into_iter();
        let leg = legs.find(|&leg| self.can_overlap(leg, &mut scout));
        self.levels = leg.map_or(self.levels, |leg| Levels::InOrder { leg });
        leg.is_some()
    }

    /// Part of a level, if no move stays in its own. Else a whole level, or a power of two of them,
    /// which a thread can solve a little behind the thread on the leg before.
    fn possible_legs(&self, survey: &Survey, threads: usize) -> Vec<u64> {
        let cells = self.frame.cells();
        let mut level = cells;
        for step in &self.frame.order {
            if cells / level < LEAST_LEVELS {
                level /= self.frame.size(step.axis);
            }
        }
        let level_of = |position: &[i64]| self.index.wrapping(position) as u64 / level;
        let leaves_level = |hop: &Hop| level_of(&hop.to) != level_of(&hop.from);
        let least = LEAST_MOVES.div_ceil(survey.moves);

        let mut legs = Vec::new();
        if level >= 2 * least && survey.hops.iter().all(leaves_level) {
            let parts = (level / least).min(LEGS_IN_A_LEVEL * threads as u64);
            legs.push(level.div_ceil(parts));
        }
        if level >= least {
            legs.push(level);
        }
        let usual = USUAL_MOVES.div_ceil(survey.moves);
        legs.push(level * usual.div_ceil(level).next_power_of_two());
        legs
    }

    /// Whether most legs of this length can start without the second half of the one before.
    fn can_overlap(&self, leg: u64, scout: &mut Scout) -> bool {
        let position_of_counts = self.frame.position();
        let mut counts = vec![0; self.frame.order.len()];
        let mut held_up = 0;
        for start in spread(self.frame.cells() / leg, TRIALS).map(|number| number * leg) {
            self.frame.counts_at(start, &mut counts);
            let position = position_of_counts.iter().map(|own| own.wrapping(&counts));
            let position: Vec<i64> = position.collect();
            let just_before = start.saturating_sub(leg.div_ceil(2))..start;
            let mut is_held_up = false;
            if self.frame.coordinates().side(&position) == Side::Inside {
                scout.targets(&position, MOST_MOVES, |_, target| {
                    is_held_up |= just_before.contains(&(self.index.wrapping(target) as u64));
                });
            }
            held_up += u64::from(is_held_up);
        }
        2 * held_up < TRIALS
    }
}
