//! What patterns are sought in, and how a sample of it is read.

use std::fmt;
use std::ops::RangeInclusive;

use pilebase::position::BagRanks;
use pilebase::position::Grid;
use pilebase::position::Numbering;
use pilebase::{Outcome, Value, ValueKind};
use pilebase_rules::interpreter::{Formula, Walker};
use pilebase_rules::text::printable;

use super::sample::{HOLE, Sample, corner, each_position};
use crate::{Error, Solution};

/// The cells sampled on one axis, which bounds the periods that can be observed.
const LINE: usize = 1 << 22;
/// The cells sampled on several axes.
const BOX: usize = 1 << 18;
/// The bags sampled from the start of the table, and again from all over it.
const BAGS: u64 = 1 << 14;

/// What a finding speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The positions in which the player to move loses.
    Losses,
    /// The numbers of the openings that lose.
    Openings,
    /// The positions that neither player can win.
    Draws,
    /// The Grundy value of every position.
    Grundy,
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Subject::Losses => "losing positions",
            Subject::Openings => "losing openings",
            Subject::Draws => "drawn positions",
            Subject::Grundy => "Grundy values",
        })
    }
}

impl Subject {
    /// The subjects that a table has.
    pub(super) fn of(solution: &Solution) -> Result<Vec<Subject>, Error> {
        let kind = solution.table().value_kind();
        let mut has_draws = false;
        if kind != ValueKind::Grundy
            && (kind, solution.table().head().header.geometry.width) != (ValueKind::Outcome, 1)
        {
            solution.each(Some(Outcome::Draw), |_, _| {
                has_draws = true;
                Ok(false)
            })?;
        }
        let subjects = [
            (Subject::Losses, true),
            (Subject::Openings, opening_name(solution).is_some()),
            (Subject::Draws, has_draws),
            (Subject::Grundy, kind == ValueKind::Grundy),
        ];
        Ok(subjects
            .into_iter()
            .filter_map(|(subject, present)| present.then_some(subject))
            .collect())
    }

    /// The outcome of the members, if this is a set.
    pub(super) fn outcome(self) -> Option<Outcome> {
        match self {
            Subject::Losses | Subject::Openings => Some(Outcome::Lose),
            Subject::Draws => Some(Outcome::Draw),
            Subject::Grundy => None,
        }
    }

    /// What a formula must give for a position with this value.
    pub(super) fn number(self, value: Value) -> u32 {
        self.outcome()
            .map_or(value.grundy().unwrap_or(0), |outcome| {
                (value.outcome() == outcome).into()
            })
    }

    pub(super) fn sample(self, solution: &Solution) -> Result<Sample, Error> {
        let names: Vec<String> = solution
            .table()
            .axes()
            .iter()
            .map(|axis| printable(axis.name()).into())
            .collect();
        let is_declared = |text| Formula::new(text, solution.game(), &[]).is_ok();
        let hides_grundy = names.iter().any(|name| name == "grundy")
            || is_declared("grundy")
            || is_declared("len(grundy)");
        let mut sample = Sample {
            names,
            hides_grundy,
            is_set: self.outcome().is_some(),
            ..Sample::default()
        };
        match solution.numbering() {
            _ if self == Subject::Openings => sample_openings(solution, &mut sample)?,
            Numbering::Grid(grid) => self.sample_grid(solution, grid, &mut sample)?,
            Numbering::Ranks(bags) => self.sample_bags(solution, bags, &mut sample)?,
        }
        Ok(sample)
    }

    fn sample_grid(
        self,
        solution: &Solution,
        grid: &Grid,
        sample: &mut Sample,
    ) -> Result<(), Error> {
        let whole: Vec<RangeInclusive<i64>> = grid
            .axes()
            .iter()
            .map(|axis| axis.low()..=axis.high())
            .collect();
        let free = grid.axes().iter().filter(|axis| axis.size() > 1).count();
        sample.ranges = corner(&whole, if free > 1 { BOX } else { LINE });
        sample.reach = grid
            .axes()
            .iter()
            .map(|axis| axis.high())
            .max()
            .unwrap_or(0);
        let mut read = Ok(());
        each_position(&sample.ranges, |position| {
            let value = grid
                .index(position)
                .map(|cell| solution.value_at(cell))
                .transpose();
            read = value.map(|value| {
                sample
                    .values
                    .push(value.map_or(HOLE, |value| self.number(value)))
            });
            read.is_ok()
        });
        read
    }

    /// Bags are in dictionary order, so the first ones alone would have only small piles.
    fn sample_bags(
        self,
        solution: &Solution,
        bags: &BagRanks,
        sample: &mut Sample,
    ) -> Result<(), Error> {
        let stride = (bags.cells() / BAGS) | 1;
        for rank in (0..bags.cells().min(BAGS)).chain((BAGS..bags.cells()).step_by(stride as usize))
        {
            let mut bag = Vec::new();
            bags.position(rank, &mut bag);
            sample.bags.push(bag);
            sample.values.push(self.number(solution.value_at(rank)?));
        }
        Ok(())
    }
}

fn opening_name(solution: &Solution) -> Option<&str> {
    Some(&solution.game()?.program().opening.as_ref()?.name)
}

/// Visits the number of each opening that the table or an end line decides,
/// and 1 if it loses, while `visit` returns `true`.
pub(super) fn each_opening(
    solution: &Solution,
    mut visit: impl FnMut(i64, u32) -> bool,
) -> Result<(), Error> {
    let Some(game) = solution.game() else {
        return Ok(());
    };
    let (mut going, mut judge) = (Ok(true), Walker::new(game));
    Walker::new(game).openings(|n, position| {
        let value = match solution.numbering().index(position) {
            Some(cell) => solution.value_at(cell).map(Some),
            None => judge
                .ending(position)
                .map(|end| end.map(Value::from_outcome))
                .map_err(Error::from),
        };
        going =
            value.map(|value| value.is_none_or(|value| visit(n, Subject::Openings.number(value))));
        matches!(going, Ok(true))
    })?;
    going.map(drop)
}

fn sample_openings(solution: &Solution, sample: &mut Sample) -> Result<(), Error> {
    let mut openings = Vec::new();
    each_opening(solution, |n, value| {
        sample.reach = sample.reach.max(n);
        if openings.len() < LINE {
            openings.push((n, value));
        }
        true
    })?;
    let low = openings.iter().map(|&(n, _)| n).min().unwrap_or(0);
    sample.values.push(HOLE);
    for (n, value) in openings
        .into_iter()
        .filter(|(n, _)| n.abs_diff(low) < LINE as u64)
    {
        let at = (n - low) as usize;
        sample.values.resize(sample.values.len().max(at + 1), HOLE);
        sample.values[at] = value;
    }
    sample.names = opening_name(solution)
        .into_iter()
        .map(String::from)
        .collect();
    sample.ranges = vec![low..=low + (sample.values.len() - 1) as i64];
    Ok(())
}
