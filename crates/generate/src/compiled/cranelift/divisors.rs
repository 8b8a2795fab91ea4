//! The divisors of numbers, from a sieve over the window that they keep falling in.
//!
//! Each number has a column. Its first row holds how many divisors the number has, and the next
//! rows those up to its square root, ascending.

/// The divisors up to the square root of this fit in 16 bits.
pub(super) const LARGEST: i64 = u32::MAX as i64;

const WINDOW: usize = 1 << 14;
/// From one row to the next. The spare columns keep rows apart in the cache, and the first of them
/// serves a number outside the window.
pub(super) const STRIDE: usize = WINDOW + 32;
/// Sieving a window takes about as long as so many trial divisions.
const DIVISIONS_IN_A_WINDOW: u32 = 1 << 15;

#[derive(Clone, Default)]
pub(super) struct DivisorSieve {
    rows: Vec<u16>,
    /// The number of the window that the rows hold.
    window: Option<usize>,
    /// The window of the last number that was outside, and the divisions spent there in a row.
    missed: usize,
    divisions: u32,
}

impl DivisorSieve {
    /// The address of a number's column, which holds until the next call.
    #[inline]
    pub fn column(&mut self, n: u32) -> i64 {
        let mut column = n as usize % WINDOW;
        if self.window != Some(n as usize / WINDOW) {
            column = self.miss(n);
        }
        self.rows[column..].as_ptr() as i64
    }

    /// Scattered numbers are not worth a window each.
    #[cold]
    fn miss(&mut self, n: u32) -> usize {
        let window = n as usize / WINDOW;
        let spent = if window == self.missed {
            self.divisions
        } else {
            0
        };
        (self.missed, self.divisions) = (window, spent + n.isqrt() + 1);
        if self.divisions < DIVISIONS_IN_A_WINDOW {
            self.divide(n);
            return WINDOW;
        }
        self.divisions = 0;
        self.sieve(window);
        n as usize % WINDOW
    }

    fn divide(&mut self, n: u32) {
        let mut found = 0;
        for divisor in (1..=n.isqrt()).filter(|&divisor| n.is_multiple_of(divisor)) {
            found += 1;
            self.make_room(found);
            self.rows[found * STRIDE + WINDOW] = divisor as u16;
        }
        self.make_room(0);
        self.rows[WINDOW] = 2 * found as u16 - u16::from(n > 0 && n.isqrt().pow(2) == n);
    }

    fn sieve(&mut self, window: usize) {
        self.window = Some(window);
        self.make_room(1);
        while sieve_into(&mut self.rows, window * WINDOW).is_none() {
            self.make_room(self.rows.len() / STRIDE * 3 / 2);
        }
    }

    fn make_room(&mut self, row: usize) {
        let length = self.rows.len().max((row + 1) * STRIDE);
        self.rows.resize(length, 0);
    }
}

/// Fills the columns of the window at `start`, unless there are too few rows.
fn sieve_into(rows: &mut [u16], start: usize) -> Option<()> {
    let (counts, divisors) = rows.split_at_mut(STRIDE);
    let counts = &mut counts[..WINDOW];
    counts.fill(0);
    let last_root = (start + WINDOW - 1).isqrt();
    for divisor in 1..=last_root {
        let past_a_multiple = (start as u32 % divisor as u32) as usize;
        let first_multiple = if past_a_multiple == 0 {
            0
        } else {
            divisor - past_a_multiple
        };
        let mut column = first_multiple.max((divisor * divisor).saturating_sub(start));
        while let Some(count) = counts.get_mut(column) {
            *divisors.get_mut(usize::from(*count) * STRIDE + column)? = divisor as u16;
            *count += 1;
            column += divisor;
        }
    }
    // Each has a partner, but for a square root.
    counts.iter_mut().for_each(|count| *count *= 2);
    for root in start.saturating_sub(1).isqrt() + 1..=last_root {
        counts[root * root - start] -= 1;
    }
    Some(())
}
