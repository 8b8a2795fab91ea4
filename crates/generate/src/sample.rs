//! A few cells that stand for a whole table.

/// 2^64 divided by the golden ratio. Its multiples fall evenly, and in step with no row length.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// So many of a table's cells, from all over it; or all of them, if there are no more.
pub(crate) fn spread(cells: u64, count: u64) -> impl Iterator<Item = u64> {
    (0..count.min(cells)).map(move |step| {
        if cells <= count {
            return step;
        }
        let fraction = step.wrapping_mul(GOLDEN);
        ((u128::from(fraction) * u128::from(cells)) >> u64::BITS) as u64
    })
}
