//! Reading a sparse table from its cells to its positions, which is the reverse of a lookup.

use std::ops::Range;

use pilebase::Axis;
use pilebase::format::cells::BAD_INDEX;
use pilebase::format::keys::{BITS_IN_A_LOAD, Keys};
use pilebase::position::image;

use crate::{Error, Solution};

/// So many positions are put in order by one pass over the table. That takes about 800 MB at most.
const SORTED_AT_ONCE: usize = 1 << 24;

impl Solution {
    /// Visits the representative in each of some cells of a sparse table, with its cell, while `visit`
    /// returns `true`. Says whether it always did.
    pub(crate) fn each_class(
        &self,
        cells: Range<u64>,
        mut visit: impl FnMut(&[i64], u64) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let (_, keys) = self.classes().ok_or(BAD_INDEX)?;
        let load = |at| self.store.load_keys(at);
        let inverse = inverse_of_odd(keys.multiplier);
        let mut position = vec![0; self.axes().len()];
        let mut bucket = self.bucket_of(keys, cells.start)?;
        for cell in cells {
            // A cell's mark comes after those of the earlier cells, and the ends of the earlier buckets.
            loop {
                let ends = keys.bucket_marks(cell + bucket, &load)?.trailing_zeros();
                bucket += u64::from(ends.min(BITS_IN_A_LOAD));
                if ends < BITS_IN_A_LOAD {
                    break;
                }
            }
            let key = u128::from(bucket).unbounded_shl(keys.low_bits) | keys.low(cell, &load)?;
            let number =
                key.wrapping_mul(inverse) & (u128::MAX >> (u128::BITS - keys.digits.bits()));
            write_position(number, keys, self.axes(), &mut position)?;
            if !visit(&position, cell)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The last bucket that does not start after a cell.
    fn bucket_of(&self, keys: &Keys, cell: u64) -> Result<u64, Error> {
        let mut bucket = 0;
        for bit in (0..keys.bucket_bits).rev() {
            if keys.first_of_bucket(bucket | 1 << bit, &|at| self.store.load_keys(at))? <= cell {
                bucket |= 1 << bit;
            }
        }
        Ok(bucket)
    }

    /// As [`each_class`](Solution::each_class), for every position of each class.
    pub(crate) fn each_member(
        &self,
        cells: Range<u64>,
        mut visit: impl FnMut(&[i64], u64) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let (classes, _) = self.classes().ok_or(BAD_INDEX)?;
        let elements = classes.symmetries().elements();
        let mut images = vec![Vec::new(); elements.len()];
        self.each_class(cells, |representative, cell| {
            for (own, permutation) in images.iter_mut().zip(elements) {
                own.clear();
                own.extend(image(permutation, representative));
            }
            images.sort_unstable();
            for equal in images.chunk_by(|a, b| a == b) {
                if !visit(&equal[0], cell)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        Ok(())
    }

    /// Visits every position of a sparse table in dictionary order, with its one cell, while `visit`
    /// returns `true`.
    pub(crate) fn members_in_order(
        &self,
        mut visit: impl FnMut(&[i64], Range<u64>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let axes = self.axes();
        let mut position = vec![0; axes.len()];
        let mut after = None;
        loop {
            let (members, is_all) = self.least_members(after)?;
            for &(halves, cell) in &members {
                let mut rank = u128::from(halves[0]) << 64 | u128::from(halves[1]);
                for (coordinate, axis) in position.iter_mut().zip(axes).rev() {
                    *coordinate = axis
                        .low()
                        .wrapping_add_unsigned(take_digit(&mut rank, axis.wide_size()));
                }
                if !visit(&position, cell..cell + 1)? {
                    return Ok(());
                }
            }
            if is_all {
                return Ok(());
            }
            after = members.last().map(|&(rank, _)| rank);
        }
    }

    /// The least positions that come `after` a rank, in order, and whether those are all.
    fn least_members(&self, after: Option<Rank>) -> Result<(Vec<(Rank, u64)>, bool), Error> {
        let mut members = Vec::new();
        let mut before = None;
        self.each_member(0..self.cells(), |position, cell| {
            let rank = rank(position, self.axes());
            if Some(rank) > after && before.is_none_or(|before| rank < before) {
                members.push((rank, cell));
            }
            if members.len() == 2 * SORTED_AT_ONCE {
                before = Some(members.select_nth_unstable(SORTED_AT_ONCE).1.0);
                members.truncate(SORTED_AT_ONCE);
            }
            Ok(true)
        })?;
        members.sort_unstable();
        Ok((members, before.is_none()))
    }
}

/// A position's place in dictionary order among all the points of its box, the high half first.
type Rank = [u64; 2];

fn rank(position: &[i64], axes: &[Axis]) -> Rank {
    let digit = |rank: u128, (coordinate, axis): (&i64, &Axis)| {
        rank * axis.wide_size() + u128::from(coordinate.abs_diff(axis.low()))
    };
    let rank = position.iter().zip(axes).fold(0, digit);
    [(rank >> 64) as u64, rank as u64]
}

/// The coordinates that have a number.
fn write_position(
    mut number: u128,
    keys: &Keys,
    axes: &[Axis],
    position: &mut [i64],
) -> Result<(), Error> {
    for (digit, radix) in keys.digits.iter().rev() {
        let value = take_digit(&mut number, radix);
        let listed = digit.listed.get(value as usize);
        let mut pattern = listed.map_or(value.into(), |&own| own.into());
        for axis in digit.axes.iter().rev().map(|&axis| usize::from(axis)) {
            let offset = take_digit(&mut pattern, axes[axis].wide_size());
            position[axis] = axes[axis].low().wrapping_add_unsigned(offset);
        }
    }
    Ok((number == 0).then_some(()).ok_or(BAD_INDEX)?)
}

/// Takes the last digit off a number. Narrow divisions are far quicker.
#[inline(always)]
fn take_digit(number: &mut u128, radix: u128) -> u64 {
    let rest = match (u64::try_from(*number), u64::try_from(radix)) {
        (Ok(number), Ok(radix)) => u128::from(number / radix),
        _ => *number / radix,
    };
    (std::mem::replace(number, rest) - rest * radix) as u64
}

/// The number whose product with this one is 1 in 128 bits. An odd number is its own inverse in three
/// bits, and each of Newton's steps doubles them.
fn inverse_of_odd(odd: u128) -> u128 {
    (0..6).fold(odd, |inverse, _| {
        inverse.wrapping_mul(2u128.wrapping_sub(odd.wrapping_mul(inverse)))
    })
}
