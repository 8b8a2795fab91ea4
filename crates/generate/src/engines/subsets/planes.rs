//! The values of sets, with a bit of each in each plane, read as the cells of the table.

use pilebase::Axis;

use crate::engines::{Codes, Losses, Solved};
use crate::memory::Buffer;
use crate::plan::subsets::SubsetPlan;

pub(super) struct Planes {
    /// The lowest bits first.
    planes: Vec<Buffer<u64>>,
    /// With the bits of each.
    axes: Vec<(Axis, u32)>,
    cells: u64,
}

impl Planes {
    pub fn new(plan: &SubsetPlan, planes: Vec<Buffer<u64>>) -> Planes {
        let axes = plan.grid.axes().iter().cloned();
        Planes {
            planes,
            axes: axes.zip(plan.widths.iter().copied()).collect(),
            cells: plan.grid.cells(),
        }
    }

    /// Whether each cell's number is that of its set.
    fn is_numbered_alike(&self) -> bool {
        let is_whole = |(axis, width): &(Axis, u32)| axis.size() == 1 << width;
        self.axes[0].0.low() == 0 && self.axes[1..].iter().all(is_whole)
    }

    pub fn into_solved<'a>(self) -> Solved<'a> {
        if self.planes.len() != 1 || !self.is_numbered_alike() {
            return Solved::Codes(Box::new(self));
        }
        Solved::Losses(Losses {
            threads: 1,
            produce: Box::new(move |sink| sink.push(&self.planes[0], self.cells as usize)),
        })
    }

    /// The set in a cell, and how many cells its row has from there on.
    fn locate(&self, mut cell: u64) -> (usize, u64) {
        let length = self.axes[self.axes.len() - 1].0.size();
        let left = length - cell % length;
        let (mut set, mut place) = (0, 0);
        for (axis, width) in self.axes.iter().rev() {
            set |= (cell % axis.size() + axis.low() as u64) << place;
            cell /= axis.size();
            place += width;
        }
        (set as usize, left)
    }
}

impl Codes for Planes {
    fn read(&self, mut cell: u64, mut codes: &mut [u32]) {
        codes.fill(0);
        while !codes.is_empty() {
            let (first, left) = self.locate(cell);
            let (row, rest) = codes.split_at_mut(left.min(codes.len() as u64) as usize);
            for (bit, plane) in self.planes.iter().enumerate() {
                let plane = &plane[..];
                for (set, code) in (first..).zip(row.iter_mut()) {
                    *code |= ((plane[set / 64] >> (set % 64) & 1) as u32) << bit;
                }
            }
            cell += row.len() as u64;
            codes = rest;
        }
    }

    /// A plane may be needed only by numbers that are past an axis.
    fn bound(&self) -> u32 {
        let widest = 1 << self.planes.len().saturating_sub(1);
        let mut codes = [0; 1 << 10];
        let mut all = 1;
        for first in (0..self.cells).step_by(codes.len()) {
            if all >= widest {
                break;
            }
            let codes = &mut codes[..(self.cells - first).min(1 << 10) as usize];
            self.read(first, codes);
            all = codes.iter().fold(all, |all, code| all | code);
        }
        all
    }
}
