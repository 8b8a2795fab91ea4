//! Ever larger tables of a family, read as samples to learn from.

use pilebase::format::cells::trust;
use pilebase::position::{BagBounds, Grid, Numbering};
use pilebase::{Period, Table};
use pilebase_automata::clock::Instant;
use pilebase_automata::{Sample, Side, UNKNOWN};
use pilebase_rules::family::{Family, Size};

use super::Solve;
use crate::Obstacle;
use crate::model::Model;

/// A table may have this many times the cells of the largest sample, since `where` may leave most
/// of it out.
const MOST_CELLS: u64 = 1 << 28;

/// What was read from one table.
pub(super) struct Specimen {
    pub sample: Sample,
    pub period: Option<Period>,
    /// Of the table.
    pub cells: u64,
}

pub(super) struct Sampler<'a> {
    /// For the kind of value that is proved.
    pub family: &'a Family,
    pub model: &'a Model,
    /// For each track, the most that any table has on it.
    pub edges: &'a [Option<u128>],
    /// What every free size was set to for the last table.
    pub scale: i64,
}

impl Sampler<'_> {
    /// Moves on to the largest table whose sample has at most so many points, and says whether
    /// that is larger than the last. The first is taken however large it is.
    pub fn grow_to(&mut self, points: u64) -> bool {
        let fits = |scale: i64| {
            let numbering = self.family.numbering(&self.sizes(scale));
            numbering
                .map(|own| own.cells() <= MOST_CELLS && self.points(&own) <= points)
                .ok()
        };
        // The smallest sizes may leave an axis empty.
        let last = self.scale;
        let mut low = (last + 1).max(self.model.floor);
        while fits(low).is_none() && last < 0 && low < 1 << 40 {
            low = 2 * low + 1;
        }
        if fits(low) != Some(true) {
            self.scale = if last < 0 && fits(low).is_some() {
                low
            } else {
                last
            };
            return self.scale != last;
        }
        let mut high = low;
        while fits(high) == Some(true) && high < 1 << 40 {
            (low, high) = (high, 2 * high + 1);
        }
        while low + 1 < high {
            let middle = low.midpoint(high);
            *(if fits(middle) == Some(true) {
                &mut low
            } else {
                &mut high
            }) = middle;
        }
        self.scale = low;
        true
    }

    /// Solves the present table; `None` if the time runs out first.
    pub fn specimen(&self, solve: Solve, deadline: Instant) -> Result<Option<Specimen>, Obstacle> {
        let game = self.family.game(&self.sizes(self.scale))?;
        if game.numbering().cells() > MOST_CELLS || self.points(game.numbering()) > MOST_CELLS {
            return Ok(None);
        }
        let Some(table) = solve(&game, deadline).map_err(Obstacle::Unsolved)? else {
            return Ok(None);
        };
        let unreadable = |error: pilebase::Error| Obstacle::Unsolved(error.to_string());
        let sides = self.sides(game.numbering());
        let labels = match game.numbering() {
            Numbering::Grid(grid) => self.labels_of_grid(&table, grid, &sides),
            Numbering::Ranks(ranks) => self.labels_of_bags(&table, ranks.bounds(), &sides),
            Numbering::Classes(_) => unreachable!("a family has no classes"),
        };
        Ok(Some(Specimen {
            sample: Sample {
                sides,
                labels: labels.map_err(unreadable)?,
            },
            period: table.period().map_err(unreadable)?,
            cells: game.numbering().cells(),
        }))
    }

    /// The table whose sizes are one less, if it is among those that a proof is for.
    pub fn one_smaller(&self, solve: Solve, deadline: Instant) -> Option<Specimen> {
        let scale = Some(self.scale - 1).filter(|&scale| scale >= self.model.floor)?;
        Sampler { scale, ..*self }.specimen(solve, deadline).ok()?
    }

    fn sizes(&self, value: i64) -> Vec<Size> {
        let set = |size: &Size| Size {
            value,
            ..size.clone()
        };
        self.model.free.iter().map(set).collect()
    }

    fn points(&self, numbering: &Numbering) -> u64 {
        let lengths = self
            .sides(numbering)
            .into_iter()
            .map(|side| side.length as u64);
        lengths.fold(1, u64::saturating_mul)
    }

    fn sides(&self, numbering: &Numbering) -> Vec<Side> {
        let side = |(track, edge): (usize, &Option<u128>)| {
            let most = match numbering {
                Numbering::Grid(grid) => i128::from(grid.axes()[track].high()),
                Numbering::Ranks(ranks) => ranks.bounds().size.into(),
                Numbering::Classes(_) => unreachable!("a family has no classes"),
            };
            let most = (most - self.model.shape.origin(track)).max(0) as u128;
            let length = most.min(edge.unwrap_or(most)) + 1;
            Side {
                length: usize::try_from(length).unwrap_or(usize::MAX),
                is_closed: edge.is_some_and(|edge| edge <= most),
            }
        };
        self.edges.iter().enumerate().map(side).collect()
    }

    /// The positions of a table of about twice the size.
    fn larger(&self) -> Option<Numbering> {
        let scales = [2 * self.scale + 1, self.scale + 1];
        (scales.into_iter()).find_map(|scale| self.family.numbering(&self.sizes(scale)).ok())
    }

    /// A point that this table lacks is no position if it breaks a limit that does not grow.
    /// Otherwise nothing is known of it.
    fn labels_of_grid(
        &self,
        table: &Table,
        grid: &Grid,
        sides: &[Side],
    ) -> Result<Vec<u32>, pilebase::Error> {
        let mut fixed = grid.constraints().to_vec();
        if let Some(Numbering::Grid(larger)) = self.larger() {
            fixed.retain(|term| larger.constraints().contains(term));
        }
        let origins: Vec<i64> = grid.axes().iter().map(|axis| axis.low().min(0)).collect();
        let (cells, stride) = (table.cells(), table.head().header.geometry.row_stride);
        let last = sides.len() - 1;
        let mut labels = Vec::with_capacity(sides.iter().map(|side| side.length).product());
        each_point(&sides[..last], |row| {
            let mut position: Vec<i64> = (row.iter().chain(&[0]).zip(&origins))
                .map(|(x, o)| x + o)
                .collect();
            let is_above_lows = |position: &[i64], axes: usize| {
                (grid.axes().iter().zip(position).take(axes)).all(|(axis, &own)| own >= axis.low())
            };
            let span = grid
                .coordinates()
                .span(&position, last)
                .filter(|_| is_above_lows(&position, last));
            let mut first_cell = 0;
            if let Some((low, _)) = span {
                position[last] = low;
                first_cell = grid.locate(&position, stride)?;
            }
            for column in (origins[last]..).take(sides[last].length) {
                position[last] = column;
                labels.push(match span {
                    Some((low, high)) if (low..=high).contains(&column) => {
                        1 + cells.code(first_cell + column.abs_diff(low), &trust)?
                    }
                    _ if !is_above_lows(&position, last + 1) => 0,
                    _ if fixed.iter().all(|term| term.holds(&position)) => UNKNOWN,
                    _ => 0,
                });
            }
            Ok(())
        })?;
        Ok(labels)
    }

    fn labels_of_bags(
        &self,
        table: &Table,
        bounds: BagBounds,
        sides: &[Side],
    ) -> Result<Vec<u32>, pilebase::Error> {
        let total_grows = match self.larger() {
            Some(Numbering::Ranks(larger)) => larger.bounds().total > bounds.total,
            Some(Numbering::Grid(_) | Numbering::Classes(_)) | None => true,
        };
        let mut labels = Vec::with_capacity(sides.iter().map(|side| side.length).product());
        each_point(sides, |piles| {
            labels.push(match table.bag_value(piles) {
                Ok(value) => 1 + table.valuation().encode(value),
                Err(pilebase::Error::Outside { .. }) if total_grows => UNKNOWN,
                Err(pilebase::Error::Outside { .. }) => 0,
                Err(error) => return Err(error),
            });
            Ok(())
        })?;
        Ok(labels)
    }
}

/// Visits the points of a box, with the last axis changing fastest.
pub(crate) fn each_point<E>(
    sides: &[Side],
    mut visit: impl FnMut(&[i64]) -> Result<(), E>,
) -> Result<(), E> {
    let mut point = vec![0; sides.len()];
    loop {
        visit(&point)?;
        let has_room = |&axis: &usize| point[axis] as usize + 1 < sides[axis].length;
        let Some(axis) = (0..sides.len()).rfind(has_room) else {
            return Ok(());
        };
        point[axis] += 1;
        point[axis + 1..].fill(0);
    }
}

/// The first point at which a sample and a larger one have different values.
pub(super) fn first_difference(small: &Sample, large: &Sample) -> Option<Vec<i128>> {
    let mut own = small.labels.iter();
    let compared = each_point(&small.sides, |point| {
        let place = |cell: Option<usize>, (&x, side): (&i64, &Side)| {
            Some(cell? * side.length + Some(x as usize).filter(|&x| x < side.length)?)
        };
        let cell = point.iter().zip(&large.sides).fold(Some(0), place);
        let is_value = |label: &&u32| !matches!(**label, 0 | UNKNOWN);
        match (
            own.next().filter(is_value),
            cell.map(|cell| &large.labels[cell]).filter(is_value),
        ) {
            (Some(a), Some(b)) if a != b => Err(point.iter().copied().map(i128::from).collect()),
            _ => Ok(()),
        }
    });
    compared.err()
}
