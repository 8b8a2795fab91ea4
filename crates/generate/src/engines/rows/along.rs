//! What happens inside a row: end lines, steps, jumps and irregular moves turn its wins into losses.
//!
//! The row is cut wherever one of these starts or stops to apply, and the pieces are solved in order.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use pilebase::Outcome;

use super::across::cells;
use super::bits;
use super::piece::{self, Chunk, Stepper};
use super::scalar::Scalar;
use super::store::Ring;
use crate::Error;
use crate::plan::rows::{Form, Program, Region, Shape, StepSet};
use crate::simd::Simd;

pub(super) struct Along<'a> {
    program: &'a Program,
    simd: Simd,
    misere: bool,
    /// Whether ended games count as losses. They have Grundy value 0.
    pub ends_count: bool,
    scalar: Option<Scalar<'a>>,
    everywhere: Vec<&'a StepSet>,
    /// With the cells where each applies in the row in hand.
    guarded: Vec<(&'a Region, &'a StepSet, Range<usize>)>,
    jumps: Vec<(&'a Region, &'a Form, Range<usize>, usize)>,
    ends: Vec<(&'a Region, Outcome, Range<usize>)>,
    first_kept: usize,
    /// For the steps that apply everywhere, and for those with each set of guarded ones.
    plain: Stepper,
    steppers: BTreeMap<u64, Stepper>,
}

impl<'a> Along<'a> {
    pub fn new(
        program: &'a Program,
        simd: Simd,
        misere: bool,
        scalar: Option<Scalar<'a>>,
    ) -> Result<Along<'a>, Error> {
        let (mut everywhere, mut guarded, mut jumps) = (Vec::new(), Vec::new(), Vec::new());
        for shape in &program.shapes {
            match shape {
                Shape::Steps { region, steps } if region.is_everywhere() => everywhere.push(steps),
                Shape::Steps { region, steps } => guarded.push((region, steps, 0..0)),
                Shape::Jump { region, column } => jumps.push((region, column, 0..0, 0)),
                Shape::Sweep { .. } | Shape::Slide { .. } => {}
            }
        }
        let ends = program
            .ends
            .iter()
            .flatten()
            .map(|(region, outcome)| (region, *outcome, 0..0))
            .collect();
        let (plain, steppers) = (
            Stepper::new(everywhere.iter().copied(), program)?,
            BTreeMap::new(),
        );
        Ok(Along {
            program,
            simd,
            misere,
            ends_count: true,
            scalar,
            everywhere,
            guarded,
            jumps,
            ends,
            first_kept: 0,
            plain,
            steppers,
        })
    }

    /// Gets ready to solve the rows again, from the first.
    pub fn restart(&mut self) {
        for stepper in self.steppers.values_mut().chain([&mut self.plain]) {
            if let Stepper::Listed(steps) = stepper {
                steps.restart();
            }
        }
    }

    #[inline(always)]
    pub fn prepare(&mut self, values: &mut [i64], kept: &Range<usize>) {
        self.first_kept = kept.start;
        for (region, _, own) in &mut self.guarded {
            *own = cells(region, values, kept);
        }
        for (region, form, own, column) in &mut self.jumps {
            *own = cells(region, values, kept);
            *column = form.wrapping(values) as usize;
        }
        for (region, _, own) in &mut self.ends {
            *own = cells(region, values, kept);
        }
        if let Some(scalar) = &mut self.scalar {
            self.program.frame.place(values, &mut scalar.position);
        }
    }

    /// Solves the kept cells of a chunk, and gives the words of the row in which it found losses.
    #[inline(always)]
    pub fn solve(
        &mut self,
        ring: &mut Ring,
        chunk: &mut Chunk,
        mut left: Range<usize>,
    ) -> Result<Range<usize>, Error> {
        let mut found: Option<Range<usize>> = None;
        while !left.is_empty() {
            let (mut piece, mut active, mut ended, mut jumps, mut jump_wins) =
                (left.clone(), 0u64, None, false, false);
            let mut applies = |own: &Range<usize>| {
                piece.end = [own.start, own.end]
                    .into_iter()
                    .filter(|&cut| cut > left.start)
                    .fold(piece.end, usize::min);
                own.contains(&left.start)
            };
            for (at, (.., own)) in self.guarded.iter().enumerate() {
                active |= u64::from(applies(own)) << at;
            }
            for (.., own, column) in &self.jumps {
                if applies(own) {
                    (jumps, jump_wins) =
                        (true, jump_wins || bits::get(ring.from(chunk.row), *column));
                }
            }
            for (_, outcome, own) in &self.ends {
                ended = ended.or(applies(own).then_some(*outcome));
            }
            left.start = piece.end;

            let words = match ended {
                Some(Outcome::Lose) if self.ends_count => {
                    bits::fill(ring.from(chunk.row), piece.clone());
                    Some(piece.start / 64..piece.end.div_ceil(64))
                }
                Some(_) => None,
                None => {
                    if jump_wins {
                        bits::fill(chunk.won, chunk.local(&piece));
                    }
                    if jumps && self.misere {
                        bits::fill(chunk.moved, chunk.local(&piece));
                    }
                    self.piece(ring, chunk, piece, active)?
                }
            };
            if let Some(words) = words {
                ring.note(chunk.row, words.clone());
                found = Some(found.map_or(words.start, |found| found.start)..words.end);
            }
        }
        Ok(found.unwrap_or(0..0))
    }

    /// Solves cells that are not ended, and to which the guarded steps in `active` apply.
    #[inline(always)]
    fn piece(
        &mut self,
        ring: &mut Ring,
        chunk: &mut Chunk,
        cells: Range<usize>,
        active: u64,
    ) -> Result<Option<Range<usize>>, Error> {
        let stepper = match active {
            0 => &mut self.plain,
            _ => match self.steppers.entry(active) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let guarded = self
                        .guarded
                        .iter()
                        .enumerate()
                        .filter(|(at, _)| active >> at & 1 == 1)
                        .map(|(_, group)| group.1);
                    entry.insert(Stepper::new(
                        guarded.chain(self.everywhere.iter().copied()),
                        self.program,
                    )?)
                }
            },
        };
        if self.misere {
            let first_with_a_step = stepper
                .shortest()
                .map_or(cells.end, |step| cells.start.max(self.first_kept + step));
            bits::fill(chunk.moved, chunk.local(&(first_with_a_step..cells.end)));
        }
        match &mut self.scalar {
            Some(scalar) => {
                piece::with_scalar(
                    self.simd,
                    stepper,
                    scalar,
                    self.program.visits_all(),
                    ring,
                    chunk,
                    cells.clone(),
                )?;
                Ok(piece::losses(ring, chunk.row, &cells))
            }
            None => piece::regular(self.simd, stepper, self.misere, ring, chunk, cells),
        }
    }
}
