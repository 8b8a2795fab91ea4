//! The low part of a table, which guesses come from. The rest is held out to test them.
//!
//! A formula with a few exceptions fits almost any table, so fitting shows little. One that was
//! made from a quarter of the positions and is right on all the others has predicted something.

use super::{Ranges, size};
use crate::pattern::evidence::Exception;

/// The table has at least this many times the positions of its low part.
pub(in crate::pattern) const TIMES_LOW_PART: u64 = 4;
/// An axis this short may be a kind of position, such as whose turn it is, and not a size.
const SHORT: usize = 8;
/// No exception may lie further than this towards an edge of the table.
const DEEPEST_EXCEPTION: f64 = 0.5;
/// Exceptions that thin out do so only roughly by a constant ratio.
const RATIO_MARGIN: f64 = 1.25;

pub(in crate::pattern) enum LowPart {
    /// A box at the low corner of another.
    Box { seen: Ranges, whole: Ranges },
    /// The bags of up to `seen` stones, among those of up to `whole`.
    Bags { seen: i64, whole: i64 },
}

impl LowPart {
    /// Whether these are the exceptions of an irregular start, with no more to be expected.
    pub fn excuses(&self, exceptions: &[Exception]) -> bool {
        let positions = || exceptions.iter().map(|exception| &exception.position[..]);
        positions().all(|position| self.contains(position))
            && have_died_out(positions().map(|position| self.depth(position)).collect())
    }

    fn contains(&self, position: &[i64]) -> bool {
        match self {
            LowPart::Box { seen, .. } => seen.iter().zip(position).all(|(on, x)| on.contains(x)),
            LowPart::Bags { seen, .. } => position.iter().sum::<i64>() <= *seen,
        }
    }

    /// How far a position is towards an edge of the table: above 0, and 1 at the edge.
    fn depth(&self, position: &[i64]) -> f64 {
        match self {
            LowPart::Box { whole, .. } => {
                let along = |axis: usize| {
                    let passed = size(&(*whole[axis].start()..=position[axis]));
                    passed as f64 / size(&whole[axis]) as f64
                };
                long_axes(whole).into_iter().map(along).fold(0.0, f64::max)
            }
            LowPart::Bags { whole, .. } => {
                (position.iter().sum::<i64>() + 1) as f64 / (whole + 1) as f64
            }
        }
    }
}

/// Exceptions at 1, 10 and 100 have not died out in a table that ends at 999.
fn have_died_out(mut depths: Vec<f64>) -> bool {
    depths.sort_by(f64::total_cmp);
    depths.dedup();
    match depths[..] {
        [.., last] if last > DEEPEST_EXCEPTION => false,
        [.., _, before, last] => last * (last / before) * RATIO_MARGIN <= 1.0,
        _ => true,
    }
}

/// The axes that a larger table would lengthen, as far as sizes tell, shortest first.
fn long_axes(whole: &Ranges) -> Vec<usize> {
    let longest = whole.iter().map(size).max().unwrap_or(0);
    let is_long = |&axis: &usize| {
        let length = size(&whole[axis]);
        length > SHORT || length > longest / 2
    };
    let mut axes: Vec<usize> = (0..whole.len()).filter(is_long).collect();
    axes.sort_by_key(|&axis| size(&whole[axis]));
    axes
}

/// The low corner with about this share of a box's cells. Its long axes all shrink alike.
pub(super) fn scaled(whole: &Ranges, mut share: f64) -> Ranges {
    let mut ranges = whole.clone();
    let axes = long_axes(whole);
    for (done, &axis) in axes.iter().enumerate() {
        let axes_left = axes.len() - done;
        let length = size(&whole[axis]);
        let exact = length as f64 * share.powf(1.0 / axes_left as f64);
        // The last axis makes up for the rounding of the others.
        let rounded = if axes_left == 1 { exact } else { exact.round() };
        let side = (rounded as usize).clamp(1, length);
        let start = *whole[axis].start();
        ranges[axis] = start..=start.saturating_add_unsigned(side as u64 - 1);
        share *= length as f64 / side as f64;
    }
    ranges
}
