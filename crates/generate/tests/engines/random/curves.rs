//! Games whose guards and end lines are curves. Most keep one direction along a row, or do so on
//! each side of a centre, and some only look as if they did.

use super::Source;
use super::grids::VALUE_LINES;

impl Source {
    pub fn curves(&mut self) -> String {
        let mut rules = String::new();
        for high in [self.rng.i64(3..20), self.rng.i64(40..140)] {
            let low = self.rng.i64(-12..=12).min(0);
            rules += &self.state(low, high);
        }
        if self.chance(20) {
            rules += &format!("lose if {}\n", self.pick(CURVES));
        }
        for _ in 0..self.rng.u32(1..=3) {
            let mut guard = self.pick(CURVES);
            if self.chance(25) {
                guard += &format!(" and {}", self.pick(CURVES));
            }
            rules += &self.line(MOVES).replace("GUARD", &guard);
        }
        rules + &self.line(VALUE_LINES)
    }
}

const CURVES: &[&str] = &[
    "a * a + b * b <= 90 * {m}",
    "(a - {n}) ** 2 + (b - {m}) ** 2 > 9 * {m}",
    "a * b < 5 * {m}",
    "(a - {n}) * (b - {m}) >= {m}",
    "b > 0 and 900 / b > a + {m}",
    "b >= 0 and isqrt(b) + a > {n}",
    "b >= 0 and b ** 3 < 9000 * a",
    "b * b - {m} * b > a",
    "b * b / 7 >= a * {m}",
    "b * (b - {m}) > 9",
    "b >= 0 and bit_length(b * {n}) > a",
    "b * b % 7 > {n}",
];

const MOVES: &[&str] = &[
    "move m if GUARD -> [a - 1, b]",
    "move m if GUARD -> [a - {n}, b - 1]",
    "move m if GUARD -> [a, b - 1]",
    "move m for k in [1, {n}, 70] if GUARD -> [a, b - k]",
    "move m for k in 1..=200 if GUARD -> [a - k, b - k]",
    "move m for k in 1..=200 if GUARD -> [a, b - k]",
    "move m for k in 1..=30 if (b - k) * (b - k) > 9 * {m} and GUARD -> [a - k, b - 2]",
    "move m for k in 1..=30 if b * k < 9 * {m} and b > k -> [a - k, k]",
];
