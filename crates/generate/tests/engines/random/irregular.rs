//! Games that the row engine must look at cell by cell, even where a regular move wins.

use super::Source;

impl Source {
    /// A game with a move that might fail, or an end line that picks no interval, or both.
    pub fn irregular(&mut self) -> String {
        let rows = self.rng.i64(0..6);
        let size = self.rng.i64(10..140);
        let mut rules = self.state(0, rows) + &self.state(0, size);
        let has_end_line = self.chance(50);
        if has_end_line {
            rules += &self.line(END_LINES);
        }
        if self.chance(80) {
            rules += &self.line(REGULAR_MOVES);
        }
        if !has_end_line || self.chance(50) {
            rules += &self.line(DOUBTFUL_MOVES);
        }
        rules + &self.line(&["", "", "misere"])
    }
}

const END_LINES: &[&str] = &[
    "lose if (a * b + {n}) % 11 == 0",
    "win if b % 7 == {n}",
    "lose if is_prime(a + b) and {c}",
    "win if 9 / abs(a * b - 7 * {m}) > 1",
];

const REGULAR_MOVES: &[&str] = &[
    "move m -> [a, b - {n}]",
    "move m -> [a - 1, b - {n}]",
    "move m for k in squares(b) -> [a, b - k]",
    "move m for k in 1..=a -> [a - k, b - k]",
];

/// The planner cannot tell that they never fail, and some do.
const DOUBTFUL_MOVES: &[&str] = &[
    "move d if {m} / (b * b - 2 * b + 2) < {n} -> [a, b - {n}]",
    "move d if isqrt(a * a + b * b - 2 * a * b) % {n} == 0 -> [a - 1, b]",
    "move d for k in 1..={n} if 99 / abs(a * b - 7 * {m}) != k -> [a, b - k]",
    "move d if [3, 0, 4, 0, 5, 1][popcount(b)] -> [a - 1, b / 2]",
];
