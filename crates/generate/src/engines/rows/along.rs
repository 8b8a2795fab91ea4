//! What happens inside a row: end lines, steps, jumps and irregular moves turn its wins into
//! losses.
//!
//! The row is cut wherever one of these starts or stops to apply, and the pieces are solved in
//! order.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use pilebase::Outcome;
use pilebase_rules::linear::Linear;

use super::bits;
use super::piece::{self, Chunk, Stepper};
use super::scalar::Scalar;
use super::store::Ring;
use crate::Error;
use crate::plan::rows::{Region, RowProgram, Shape, StepSet};
use crate::simd::Simd;

/// Something that applies in part of a row.
struct Guarded<'a, T> {
    region: &'a Region,
    /// Where, in the row in hand.
    cells: Range<usize>,
    what: T,
}

impl<'a, T> Guarded<'a, T> {
    fn new(region: &'a Region, what: T) -> Guarded<'a, T> {
        Guarded {
            region,
            cells: 0..0,
            what,
        }
    }

    #[inline(always)]
    fn prepare(&mut self, values: &mut [i64], kept: &Range<usize>) {
        self.cells = self.region.cells(values, kept);
    }

    /// Whether it applies at the start of `piece`, which is cut short where that changes.
    #[inline(always)]
    fn applies(&self, piece: &mut Range<usize>) -> bool {
        for cut in [self.cells.start, self.cells.end] {
            if cut > piece.start {
                piece.end = piece.end.min(cut);
            }
        }
        self.cells.contains(&piece.start)
    }
}

struct Jump<'a> {
    target: &'a Linear,
    /// Its value in the row in hand.
    column: usize,
}

/// Cells throughout which the same things apply.
struct Piece {
    cells: Range<usize>,
    /// A bit for each guarded set of steps that does.
    step_sets: u64,
    ending: Option<Outcome>,
    has_jump: bool,
    jump_wins: bool,
}

/// A stepper for each combination of step sets that has applied so far.
struct Steppers<'a> {
    program: &'a RowProgram,
    everywhere: Vec<&'a StepSet>,
    guarded: Vec<Guarded<'a, &'a StepSet>>,
    /// For where no guarded set applies.
    plain: Stepper,
    combined: BTreeMap<u64, Stepper>,
}

impl Steppers<'_> {
    #[inline(always)]
    fn with(&mut self, step_sets: u64) -> Result<&mut Stepper, Error> {
        if step_sets == 0 {
            return Ok(&mut self.plain);
        }
        let entry = match self.combined.entry(step_sets) {
            Entry::Occupied(entry) => return Ok(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let chosen = (0..self.guarded.len()).filter(|at| step_sets >> at & 1 == 1);
        let guarded = chosen.map(|at| self.guarded[at].what);
        let sets = guarded.chain(self.everywhere.iter().copied());
        Ok(entry.insert(Stepper::new(sets, self.program)?))
    }
}

pub(super) struct Along<'a> {
    simd: Simd,
    misere: bool,
    /// Whether ended games count as losses. They have Grundy value 0.
    pub ends_count: bool,
    scalar: Option<Scalar<'a>>,
    steppers: Steppers<'a>,
    jumps: Vec<Guarded<'a, Jump<'a>>>,
    ends: Vec<Guarded<'a, Outcome>>,
    first_kept: usize,
}

impl<'a> Along<'a> {
    pub fn new(
        program: &'a RowProgram,
        simd: Simd,
        misere: bool,
        scalar: Option<Scalar<'a>>,
    ) -> Result<Along<'a>, Error> {
        let (mut everywhere, mut guarded, mut jumps) = (Vec::new(), Vec::new(), Vec::new());
        for shape in &program.shapes {
            match shape {
                Shape::Steps { region, steps } if region.is_everywhere() => everywhere.push(steps),
                Shape::Steps { region, steps } => guarded.push(Guarded::new(region, steps)),
                Shape::Jump {
                    region,
                    column: target,
                } => jumps.push(Guarded::new(region, Jump { target, column: 0 })),
                Shape::Sweep { .. } | Shape::Slide { .. } => {}
            }
        }
        let steppers = Steppers {
            program,
            plain: Stepper::new(everywhere.iter().copied(), program)?,
            combined: BTreeMap::new(),
            everywhere,
            guarded,
        };
        let ends = program.ends.iter().flatten();
        let ends = ends
            .map(|(region, outcome)| Guarded::new(region, *outcome))
            .collect();
        Ok(Along {
            simd,
            misere,
            ends_count: true,
            scalar,
            steppers,
            jumps,
            ends,
            first_kept: 0,
        })
    }

    /// Gets ready to solve the rows again, from the first.
    pub fn restart(&mut self) {
        self.steppers.plain.restart();
        self.steppers
            .combined
            .values_mut()
            .for_each(Stepper::restart);
    }

    /// Works out where each thing applies in the row at `values`.
    #[inline(always)]
    pub fn prepare(&mut self, values: &mut [i64], kept: &Range<usize>) {
        self.first_kept = kept.start;
        for steps in &mut self.steppers.guarded {
            steps.prepare(values, kept);
        }
        for jump in &mut self.jumps {
            jump.prepare(values, kept);
            jump.what.column = jump.what.target.wrapping(values) as usize;
        }
        for end in &mut self.ends {
            end.prepare(values, kept);
        }
        if let Some(scalar) = &mut self.scalar {
            scalar.enter(values);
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
            let piece = self.first_piece(ring, chunk.row, left.clone());
            left.start = piece.cells.end;
            let words = match piece.ending {
                Some(Outcome::Lose) if self.ends_count => {
                    bits::fill(ring.row_words(chunk.row), piece.cells.clone());
                    Some(bits::words_of(&piece.cells))
                }
                Some(_) => None,
                None => self.solve_piece(ring, chunk, piece)?,
            };
            if let Some(words) = words {
                ring.note(chunk.row, words.clone());
                let first = found.map_or(words.start, |found| found.start);
                found = Some(first..words.end);
            }
        }
        Ok(found.unwrap_or(0..0))
    }

    /// The longest piece that starts some cells.
    #[inline(always)]
    fn first_piece(&self, ring: &mut Ring, row: u64, cells: Range<usize>) -> Piece {
        let mut piece = Piece {
            cells,
            step_sets: 0,
            ending: None,
            has_jump: false,
            jump_wins: false,
        };
        for (at, steps) in self.steppers.guarded.iter().enumerate() {
            piece.step_sets |= u64::from(steps.applies(&mut piece.cells)) << at;
        }
        for jump in &self.jumps {
            if jump.applies(&mut piece.cells) {
                piece.has_jump = true;
                piece.jump_wins |= bits::get(ring.row_words(row), jump.what.column);
            }
        }
        for end in &self.ends {
            if end.applies(&mut piece.cells) {
                piece.ending.get_or_insert(end.what);
            }
        }
        piece
    }

    /// Solves a piece in which the game is not over, and gives its [`losses`](piece::losses).
    #[inline(always)]
    fn solve_piece(
        &mut self,
        ring: &mut Ring,
        chunk: &mut Chunk,
        piece: Piece,
    ) -> Result<Option<Range<usize>>, Error> {
        let cells = piece.cells;
        let stepper = self.steppers.with(piece.step_sets)?;
        if piece.jump_wins {
            bits::fill(chunk.won, chunk.local(&cells));
        }
        if self.misere {
            let first_with_a_move = match stepper.shortest() {
                _ if piece.has_jump => cells.start,
                Some(step) => cells.start.max(self.first_kept + step),
                None => cells.end,
            };
            bits::fill(chunk.moved, chunk.local(&(first_with_a_move..cells.end)));
        }
        match &mut self.scalar {
            Some(scalar) => {
                piece::with_scalar(self.simd, stepper, scalar, ring, chunk, cells.clone())?;
                Ok(piece::losses(ring, chunk.row, &cells))
            }
            None => piece::regular(self.simd, stepper, self.misere, ring, chunk, cells),
        }
    }
}
