//! Settling a row: end lines, steps and jumps turn each cell's least key into its own.
//!
//! The row is cut wherever one of these starts or stops to apply. In each piece, a block of cells
//! first pulls the steps that reach past it, as vectors, and its cells are then taken in order.

use std::ops::Range;

use pilebase_rules::linear::Linear;

use super::lane::{Judge, Lane, lower, lower_all};
use crate::plan::rows::{Region, RowProgram, Shape, StepSet};

const BLOCK: usize = 64;
/// With more near steps than this, a cell takes the minimum of a whole block under a mask.
const FEW_STEPS: usize = 12;

/// What happens in some cells of a row.
enum Effect<'a, T> {
    End(T),
    Jump(&'a Linear),
    EveryStep,
    /// Ascending.
    Steps(Vec<usize>),
}

struct Part<'a, T> {
    region: &'a Region,
    effect: Effect<'a, T>,
    /// For the row in hand: where it applies, and where a jump leads.
    cells: Range<usize>,
    column: usize,
}

pub(super) struct Along<'a, T> {
    judge: Judge<T>,
    parts: Vec<Part<'a, T>>,
    first_kept: usize,
    /// The least key before this cell of the row, for moves by every step.
    running: (usize, T),
    /// The steps of the piece in hand that are shorter than a block.
    near: Vec<usize>,
}

impl<'a, T: Lane> Along<'a, T> {
    pub fn new(program: &'a RowProgram, judge: Judge<T>) -> Along<'a, T> {
        let ends = program.ends.iter().flatten();
        let ends = ends.map(|(region, outcome)| (region, Effect::End(judge.ended(*outcome))));
        let moves = program.shapes.iter().filter_map(|shape| {
            let effect = match shape {
                Shape::Jump { column, .. } => Effect::Jump(column),
                Shape::Steps {
                    steps: StepSet::All,
                    ..
                } => Effect::EveryStep,
                Shape::Steps {
                    steps: StepSet::Listed(steps),
                    ..
                } => {
                    let mut steps = steps.clone();
                    steps.sort_unstable();
                    Effect::Steps(steps)
                }
                Shape::Sweep { .. } | Shape::Slide { .. } => return None,
            };
            Some((shape.region(), effect))
        });
        let part = |(region, effect)| Part {
            region,
            effect,
            cells: 0..0,
            column: 0,
        };
        Along {
            judge,
            parts: ends.chain(moves).map(part).collect(),
            first_kept: 0,
            running: (0, T::NONE),
            near: Vec::new(),
        }
    }

    /// Works out where each thing applies in the row at `values`.
    #[inline(always)]
    pub fn enter(&mut self, values: &mut [i64], kept: &Range<usize>) {
        self.first_kept = kept.start;
        self.running = (kept.start, T::NONE);
        for part in &mut self.parts {
            part.cells = part.region.cells(values, kept);
            if let Effect::Jump(column) = part.effect {
                part.column = column.wrapping(values) as usize;
            }
        }
    }

    /// Settles the next cells of the row, and says whether their keys all fit.
    #[inline(always)]
    pub fn settle(&mut self, row: &mut [T], mut cells: Range<usize>) -> bool {
        while !cells.is_empty() {
            let cuts = self
                .parts
                .iter()
                .flat_map(|part| [part.cells.start, part.cells.end]);
            let end = cuts
                .filter(|&cut| cut > cells.start)
                .fold(cells.end, usize::min);
            if !self.settle_piece(row, cells.start..end) {
                return false;
            }
            cells.start = end;
        }
        true
    }

    #[inline(always)]
    fn settle_piece(&mut self, row: &mut [T], piece: Range<usize>) -> bool {
        let (mut has_steps, mut has_every_step) = (false, false);
        self.near.clear();
        for part in self
            .parts
            .iter()
            .filter(|part| part.cells.contains(&piece.start))
        {
            match &part.effect {
                Effect::End(key) => {
                    row[piece].fill(*key);
                    return true;
                }
                Effect::Jump(_) => {
                    let key = row[part.column];
                    lower_all(&mut row[piece.clone()], key);
                }
                Effect::EveryStep => has_every_step = true,
                Effect::Steps(steps) => {
                    has_steps = true;
                    self.near
                        .extend(steps.iter().take_while(|&&step| step < BLOCK));
                }
            }
        }
        match (has_every_step, has_steps) {
            (true, _) => self.by_every_step(row, piece),
            (false, true) => self.by_steps(row, piece),
            (false, false) => self.all_at_once(&mut row[piece]),
        }
    }

    #[inline(always)]
    fn all_at_once(&self, cells: &mut [T]) -> bool {
        let (judge, mut outgrows) = (self.judge, false);
        for cell in cells {
            outgrows |= judge.outgrows(*cell);
            *cell = judge.key(*cell);
        }
        !outgrows
    }

    #[inline(always)]
    fn by_every_step(&mut self, row: &mut [T], piece: Range<usize>) -> bool {
        let (judge, mut outgrows) = (self.judge, false);
        let (read, least) = self.running;
        let mut running = row[read..piece.start].iter().copied().fold(least, T::min);
        for cell in &mut row[piece.clone()] {
            let least = running.min(*cell);
            outgrows |= judge.outgrows(least);
            *cell = judge.key(least);
            running = running.min(*cell);
        }
        self.running = (piece.end, running);
        !outgrows
    }

    #[inline(always)]
    fn by_steps(&self, row: &mut [T], piece: Range<usize>) -> bool {
        let row = &mut row[self.first_kept..];
        let (judge, mut outgrows) = (self.judge, false);
        let mut mask = [T::NONE; BLOCK];
        self.near
            .iter()
            .for_each(|step| mask[BLOCK - step] = T::of(0));

        let applies = |part: &&Part<T>| part.cells.contains(&piece.start);
        let end = piece.end - self.first_kept;
        for start in (piece.start - self.first_kept..end).step_by(BLOCK) {
            let block = start..end.min(start + BLOCK);
            for part in self.parts.iter().filter(applies) {
                if let Effect::Steps(steps) = &part.effect {
                    pull_far(row, block.clone(), steps);
                }
            }
            for x in block {
                let least = self.least_near(&row[..x], &mask).min(row[x]);
                outgrows |= judge.outgrows(least);
                row[x] = judge.key(least);
            }
        }
        !outgrows
    }

    /// The least key that a near step finds among those `before` a cell.
    #[inline(always)]
    fn least_near(&self, before: &[T], mask: &[T; BLOCK]) -> T {
        if let Some(block) = before
            .last_chunk::<BLOCK>()
            .filter(|_| self.near.len() > FEW_STEPS)
        {
            let masked = block.iter().zip(mask).map(|(&key, &mask)| key.max(mask));
            return masked.fold(T::NONE, T::min);
        }
        let key = |&step: &usize| before.get(before.len().wrapping_sub(step)).copied();
        self.near.iter().filter_map(key).fold(T::NONE, T::min)
    }
}

/// Lowers a block of a row by each of some ascending steps that is at least a block long.
#[inline(always)]
fn pull_far<T: Lane>(row: &mut [T], block: Range<usize>, steps: &[usize]) {
    let below = |limit: usize| steps.partition_point(|&step| step < limit);
    let far = below(BLOCK);
    let whole = below(block.start + 1).max(far);
    let (before, own) = row[..block.end].split_at_mut(block.start);

    // The block stays in registers, and lanes past its end are dropped.
    let mut least = [T::NONE; BLOCK];
    for &step in &steps[far..whole] {
        lower(&mut least, &before[block.start - step..][..BLOCK]);
    }
    lower(own, &least);
    for &step in steps[whole..].iter().take_while(|&&step| step < block.end) {
        lower(&mut own[step - block.start..], before);
    }
}
