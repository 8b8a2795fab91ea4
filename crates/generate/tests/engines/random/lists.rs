//! Games that build lists from the position, and then name, sort or index them.

use super::Source;
use super::grids::VALUE_LINES;

impl Source {
    pub fn lists(&mut self) -> String {
        let high = self.rng.i64(5..30);
        let mut rules = self.state(0, high) + &self.state(0, high);
        for _ in 0..self.rng.u32(1..=2) {
            rules += &self.line(MOVES);
        }
        rules + &self.line(VALUE_LINES)
    }
}

const MOVES: &[&str] = &[
    "move m for i in 0..2, k in 1..=[a, b][i] -> [[a, b][j] - k * (i == j) for j in 0..2]",
    "move m for k = [a, {n}, b][(a + b) % 3] if k > 0 -> [a - k, b]",
    "move m for to in [[a - {n}, b], [a, b - {n}], [a / 2 - 1, b / 2]] -> to",
    "move m for own = digits(7 * a + b), i in 0..len(own) if own[i] > 0 -> [a, b - own[i]]",
    "move m for own = sorted([d for d in divisors(a + 1) if d != {n}]) if len(own) > 1 -> [a - \
     own[1], b]",
    "move m for own = sorted([a, b, {n}, {m}]) if own[1] > 0 -> [a - own[1], b]",
    "move m for own = sorted(digits(a * 991 + b * b)) if own[len(own) - 1] > 0 -> [a - \
     own[len(own) - 1], b]",
    "move m for rows = [[i * j + 1 for j in 0..=i] for i in 0..a % 4], row in rows, k in row -> \
     [a - k, b - len(rows)]",
    "move m for own = primes(b) if a > {n} -> [a - 1, b - own[a % 3]]",
    "move m for own = 1..=b % 5, k in own if k != sum(own) -> [a, b - k]",
    "move m for own = (if a > b then [1, a] else [2, 3, b + 1]), k in own -> [a - k, b]",
    "move m if a + b > 0 -> [x - (x == max(a, b)) for x in [a, b]]",
    "move m if a > 0 -> [x for x in [a - 1, b, -1] if x >= 0]",
    "move m for k = [x + 1 for x in squares(a)][{n} - 1] -> [a - k, b]",
];
