//! A few cells that stand for a whole table.

/// 2^64 divided by the golden ratio. Its multiples fall evenly, and in step with no row length.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// So many of a table's cells, or all of them if there are no more. Even the first few come from
/// all over it.
pub(crate) fn spread(cells: u64, count: u64) -> impl Iterator<Item = u64> {
    let bits = cells.next_power_of_two().ilog2();
    let steps = if cells <= count { 1 << bits } else { count };
    let cell_at = move |step: u64| {
        if cells <= count {
            // 0, 4, 2, 6, 1, 5, 3, 7
            return step.reverse_bits().unbounded_shr(u64::BITS - bits);
        }
        let fraction = step.wrapping_mul(GOLDEN);
        ((u128::from(fraction) * u128::from(cells)) >> u64::BITS) as u64
    };
    (0..steps).map(cell_at).filter(move |&cell| cell < cells)
}
