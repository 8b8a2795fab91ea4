//! How many threads share the rows, each solving a row a little behind the one before.

use super::{RowProgram, Shape};
use crate::options::Options;

/// Shorter rows take less time than passing them on: if all moves are regular, and if some are not.
const LEAST_REGULAR: u64 = 1 << 19;
const LEAST_IRREGULAR: u64 = 1 << 12;
/// The bytes that the threads' further copies of the rows may take.
const MAX_COPIES: u64 = 256 << 20;

/// The threads for this program's rows; 1 if sharing them is impossible or would not pay.
pub(crate) fn threads(program: &RowProgram, options: &Options) -> usize {
    if !can_share(program) {
        return 1;
    }
    let limits = [
        options.solving_threads() as u64,
        program.frame.rows(),
        1 + MAX_COPIES / bytes_of_a_copy(program),
        if options.switches.share_rows {
            u64::MAX
        } else {
            worthwhile(program)
        },
    ];
    limits.into_iter().fold(u64::MAX, u64::min).max(1) as usize
}

fn can_share(program: &RowProgram) -> bool {
    // A slide's running OR belongs to all rows at once.
    let is_slide = |shape: &Shape| matches!(shape, Shape::Slide { .. });
    program.frame.is_declared_order() && !program.shapes.iter().any(is_slide)
}

/// The most threads that a row's length keeps busy.
fn worthwhile(program: &RowProgram) -> u64 {
    let length = program.frame.row_length() as u64;
    // A thread waits until the row before is solved as far ahead as any move leads.
    if program.lead > length / 8 {
        return 1;
    }
    let least = if program.has_scalar() {
        LEAST_IRREGULAR
    } else {
        LEAST_REGULAR
    };
    2 * (length / least)
}

/// Each thread keeps the rows in reach, in a ring that is rounded up to a power of two.
fn bytes_of_a_copy(program: &RowProgram) -> u64 {
    let rows = program.frame.rows();
    let kept = (2 * program.reach().min(rows) + 2).min(rows);
    kept * (program.frame.row_length() as u64).div_ceil(8)
}
