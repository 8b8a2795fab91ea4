//! Solved keys, read as the codes of the table's cells.

use pilebase::position::FEW_AXES;
use pilebase::value::Valuation;
use pilebase_rules::linear::Linear;

use super::losses::word_at;
use super::{Cipher, Keys, UNSOLVED, Width};
use crate::Error;
use crate::engines::{Codes, Losses, Solved};
use crate::plan::Frame;
use crate::write::Sink;

const BITS_AT_ONCE: u64 = 1 << 16;

pub(crate) struct KeyTable {
    keys: Keys,
    /// What the table holds, which for sums need not be what was solved.
    valuation: Valuation,
    /// The code of each key, unless they are too wide to list.
    codes: Vec<u32>,
    layout: RunLayout,
}

/// Where the keys of the table's cells are: runs of cells have indices that are evenly spaced.
struct RunLayout {
    /// The size of each axis outside a run, and how far a step on it moves the index.
    outer: Vec<(u64, i64)>,
    first: i64,
    length: u64,
    step: i64,
}

impl RunLayout {
    fn new(frame: Option<&Frame>, cells: u64) -> RunLayout {
        let Some(frame) = frame else {
            return RunLayout {
                outer: Vec::new(),
                first: 0,
                length: cells,
                step: 1,
            };
        };
        let index: Linear = frame.number(&frame.order);
        let mut lows = [0; FEW_AXES];
        let mut outer = Vec::new();
        for (at, axis) in frame.coordinates().axes().iter().enumerate() {
            lows[at] = axis.low();
            outer.push((axis.size(), index.coefficient(at) as i64));
        }
        let (mut length, step) = outer.pop().unwrap_or((1, 1));
        while let Some((size, _)) =
            outer.pop_if(|(_, own)| Some(*own) == step.checked_mul(length as i64))
        {
            length *= size;
        }
        let first = index.wrapping(&lows);
        RunLayout {
            outer,
            first,
            length,
            step,
        }
    }

    /// The index of a cell, and how many cells its run has from there on.
    #[inline]
    fn locate(&self, cell: u64) -> (usize, u64) {
        let (mut run, within) = (cell / self.length, cell % self.length);
        let mut index = self.first + within as i64 * self.step;
        for &(size, step) in self.outer.iter().rev() {
            index += (run % size) as i64 * step;
            run /= size;
        }
        (index as usize, self.length - within)
    }

    /// Gives a sink the bit of each cell, where a step is 1 or -1.
    fn emit(&self, bits: &[u64], sink: &mut dyn Sink) -> Result<(), Error> {
        let cells = self.outer.iter().map(|&(size, _)| size).product::<u64>() * self.length;
        let (mut cell, mut words) = (0, Vec::new());
        while cell < cells {
            let (first, left) = self.locate(cell);
            let count = left.min(BITS_AT_ONCE);
            let word = |offset: u64| match self.step {
                1 => word_at(bits, first as i64 + offset as i64),
                _ => word_at(bits, first as i64 - offset as i64 - 63).reverse_bits(),
            };
            words.clear();
            words.extend((0..count).step_by(64).map(word));
            sink.push(&words, count as usize)?;
            cell += count;
        }
        Ok(())
    }
}

impl KeyTable {
    /// Without a frame, each cell's index is its own number.
    pub fn new(keys: Keys, frame: Option<&Frame>, valuation: Valuation) -> KeyTable {
        let cipher = keys.cipher;
        let listed = match cipher.width {
            Width::Two | Width::Eight | Width::Sixteen => 0..cipher.no_move() + 1,
            Width::ThirtyTwo => 0..0,
        };
        KeyTable {
            codes: listed.map(|key| code(cipher, key, valuation)).collect(),
            layout: RunLayout::new(frame, keys.cells),
            valuation,
            keys,
        }
    }

    fn lanes<T: bytemuck::Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.keys.words)
    }

    /// Writes the codes at indices that are `step` apart.
    #[inline]
    fn gather(&self, first: usize, step: isize, codes: &mut [u32]) {
        let listed = &self.codes[..];
        match self.keys.cipher.width {
            Width::Two => {
                let keys = self.lanes::<u8>();
                fill(codes, first, step, |at| {
                    listed[usize::from(keys[at / 4] >> (2 * (at % 4)) & 3)]
                });
            }
            Width::Eight => {
                let (keys, listed) = (self.lanes::<u8>(), &listed[..256]);
                fill(codes, first, step, |at| listed[usize::from(keys[at])]);
            }
            Width::Sixteen => {
                let keys = self.lanes::<u16>();
                fill(codes, first, step, |at| listed[usize::from(keys[at])]);
            }
            Width::ThirtyTwo => {
                let keys = self.lanes::<u32>();
                fill(codes, first, step, |at| {
                    code(self.keys.cipher, keys[at], self.valuation)
                });
            }
        }
    }

    /// Wins and losses in long runs of neighbours go out as words, and anything else as codes.
    pub fn into_solved<'a>(mut self) -> Solved<'a> {
        let is_one_bit =
            matches!(self.keys.cipher.valuation, Valuation::Outcome) && !self.keys.has_draw();
        if !is_one_bit || self.layout.step.abs() != 1 || self.layout.length < 64 {
            return Solved::Codes(Box::new(self));
        }
        Solved::Losses(Losses {
            threads: 1,
            produce: Box::new(move |sink| self.layout.emit(self.keys.as_losses(), sink)),
        })
    }
}

#[inline(always)]
fn fill(codes: &mut [u32], mut at: usize, step: isize, code_at: impl Fn(usize) -> u32) {
    for code in codes {
        *code = code_at(at);
        at = at.wrapping_add_signed(step);
    }
}

#[inline]
fn code(cipher: Cipher, key: u32, valuation: Valuation) -> u32 {
    match key {
        UNSOLVED => 0,
        _ => valuation.encode(cipher.value(key)),
    }
}

impl Codes for KeyTable {
    fn read(&self, mut cell: u64, mut codes: &mut [u32]) {
        while !codes.is_empty() {
            let (index, left) = self.layout.locate(cell);
            let (run, rest) = codes.split_at_mut(left.min(codes.len() as u64) as usize);
            self.gather(index, self.layout.step as isize, run);
            cell += run.len() as u64;
            codes = rest;
        }
    }

    fn bound(&self) -> u32 {
        if let Valuation::Outcome = self.keys.cipher.valuation {
            let widest = if self.keys.has_draw() {
                Cipher::DRAW
            } else {
                Cipher::LOSE
            };
            return self.codes[widest as usize];
        }
        let mut codes = [0; 1 << 10];
        let mut all = 0;
        for first in (0..self.keys.cells).step_by(codes.len()) {
            let count = (self.keys.cells - first).min(codes.len() as u64) as usize;
            self.gather(first as usize, 1, &mut codes[..count]);
            all = codes[..count].iter().fold(all, |all, code| all | code);
        }
        all
    }
}
