//! Remoteness, and outcomes with draws, for regular moves: a row of narrow keys at a time.
//!
//! A position's value follows from the least key that it moves to. So this engine does with a
//! minimum of vectors what the row engine does with an OR of bits. Each row first gathers the least
//! keys in other rows (`across`), and is then settled from one end to the other (`along`).

mod across;
mod along;
mod lane;

use std::ops::Range;

use pilebase::value::Valuation;
use pilebase_rules::Game;

use super::keys::{Cipher, KeyTable, Keys, Width};
use super::{Solved, Strategy};
use crate::Error;
use crate::plan::Frame;
use crate::plan::rows::{RowPlan, cost};
use crate::progress::Monitor;
use crate::simd::Simd;
use crate::trace::Work;
use crate::work::Site;
use across::Across;
use along::Along;
use lane::{Judge, Lane};

/// The cells of a row that are solved between two reports.
const CHUNK: usize = 1 << 14;
/// A key takes this many times as long as a bit.
const SLOWER_THAN_BITS: f64 = 16.0;

pub(super) struct Lanes<'a> {
    pub game: &'a Game,
    pub plan: &'a RowPlan,
    pub simd: Simd,
}

impl Lanes<'_> {
    fn first_cipher(&self) -> Cipher {
        Cipher {
            valuation: self.game.valuation(),
            width: Width::Eight,
        }
    }

    /// Solves every row, unless a value outgrows the keys.
    fn fill<T: Lane>(&self, keys: &mut Keys, monitor: &Monitor) -> Result<bool, Error> {
        let program = &self.plan.program;
        let judge = Judge::<T>::new(keys.cipher, self.game.is_misere());
        let mut solver = LaneSolver {
            frame: &program.frame,
            across: Across::new(program, judge)?,
            along: Along::new(program, judge),
            values: vec![0; program.vars],
            monitor,
        };
        self.simd.run(
            #[inline(always)]
            || solver.solve_rows(keys.lanes()),
        )
    }
}

struct LaneSolver<'a, T: Lane> {
    frame: &'a Frame,
    across: Across<'a, T>,
    along: Along<'a, T>,
    /// The counts of the row in hand, and room for the program's other values.
    values: Vec<i64>,
    monitor: &'a Monitor<'a>,
}

impl<T: Lane> LaneSolver<'_, T> {
    #[inline(always)]
    fn solve_rows(&mut self, keys: &mut [T]) -> Result<bool, Error> {
        let length = self.frame.row_length();
        let mut place = None;
        for row in 0..self.frame.rows() as usize {
            self.across.enter(place, &self.values);
            let (earlier, own) = keys[..(row + 1) * length].split_at_mut(row * length);
            let kept = self.frame.kept.cells(&mut self.values, &(0..length));
            if !kept.is_empty() && !self.solve_row(earlier, own, &kept)? {
                return Ok(false);
            }
            place = Some(self.frame.advance(&mut self.values));
        }
        Ok(true)
    }

    #[inline(always)]
    fn solve_row(
        &mut self,
        earlier: &[T],
        own: &mut [T],
        kept: &Range<usize>,
    ) -> Result<bool, Error> {
        self.across.gather(earlier, own, &mut self.values, kept);
        self.along.enter(&mut self.values, kept);
        for start in kept.clone().step_by(CHUNK) {
            if !self.along.settle(own, start..kept.end.min(start + CHUNK)) {
                return Ok(false);
            }
            if earlier.len() % CHUNK < own.len() {
                let done = earlier.len() + start;
                self.monitor.report_share(done as u64, self.frame.cells())?;
            }
        }
        self.across.record(own, kept);
        Ok(true)
    }
}

impl Strategy for Lanes<'_> {
    fn explain(&self) -> Vec<String> {
        let what = match self.game.valuation() {
            Valuation::Remoteness => "remoteness",
            Valuation::Outcome | Valuation::Grundy => "outcomes with draws",
        };
        let mut lines = vec![
            format!("engine: lanes of {what}, with {}", self.simd.name()),
            self.plan.describe_order(),
        ];
        lines.extend(self.plan.describe_moves(self.game));
        lines
    }

    fn least_memory(&self) -> u64 {
        Keys::bytes(self.first_cipher(), self.plan.program.frame.cells())
    }

    fn nanoseconds(&self, _: f64) -> f64 {
        SLOWER_THAN_BITS * cost::nanoseconds(&self.plan.program)
    }

    /// Narrow lanes compare more keys at once. Each width is tried until a value outgrows it.
    fn solve<'a>(&'a self, site: Site<'a>) -> Result<Solved<'a>, Error> {
        let monitor = site.monitor;
        let frame = &self.plan.program.frame;
        let mut cipher = self.first_cipher();
        loop {
            let mut keys = Keys::unsolved(cipher, frame.cells())?;
            let fits = match cipher.width {
                Width::Two | Width::Eight => self.fill::<u8>(&mut keys, monitor)?,
                Width::Sixteen => self.fill::<u16>(&mut keys, monitor)?,
                Width::ThirtyTwo => self.fill::<u32>(&mut keys, monitor)?,
            };
            if fits {
                let table = KeyTable::new(keys, Some(frame), cipher.valuation);
                return Ok(table.into_solved());
            }
            monitor.trace.add(Work::Widening, 1);
            cipher = cipher.wider()?;
        }
    }
}
