//! Games whose moves make sums.

use super::Source;

impl Source {
    /// On one heap. Some are games for the splitting engine, and the others nearly so.
    pub fn sums(&mut self) -> String {
        let low = self.rng.i64(0..=1);
        let high = self.rng.i64(3..150);
        let mut rules = self.state(low, high);
        for _ in 0..self.rng.u32(1..=2) {
            rules += &self.line(SPLITS);
        }
        while self.chance(55) {
            rules += &self.line(OTHER_LINES);
        }
        rules + &self.line(VALUE_LINES)
    }

    /// On two axes, like cutting a sheet of paper.
    pub fn sums_on_two_axes(&mut self) -> String {
        let mut rules = String::new();
        for _ in 0..2 {
            let low = self.rng.i64(0..=1);
            let high = self.rng.i64(2..14);
            rules += &self.state(low, high);
        }
        for _ in 0..self.rng.u32(1..=2) {
            rules += &self.line(CUTS);
        }
        if self.chance(40) {
            rules += &self.move_line();
        }
        while self.chance(40) {
            rules += &self.line(OTHER_LINES_ON_TWO_AXES);
        }
        rules + &self.line(VALUE_LINES)
    }
}

const VALUE_LINES: &[&str] = &["", "", "", "value outcome"];

const SPLITS: &[&str] = &[
    "move s for t = {n}, i in 0..=a - t -> [i] + [a - t - i]",
    "move s for t in 1..={n}, i in 1..=(a - t) / 2 -> [i] + [a - t - i]",
    "move s for i in 1..a if i != a - i -> [i] + [a - i]",
    "move s for i in 1..=(a - {n}) / 2 -> [a - i] + [i]",
    "move s for t = {n}, i in {n}..=a - t - {n} -> [i] + [a - t - i]",
    "move s for i in 1..=a if a >= {m} -> [i - 1] + [a - i]",
    "move s for i in 0..a -> [i - {n}] + [a - i - {n}]",
    "move s for i in 1..a if i + {n} >= a - i -> [i] + [a - i]",
    "move s for i in 1..min(a, {m}) -> [i] + [a - i]",
    "move s for i in 1..a if {c} -> [i] + [a - i]",
    "move s for d in divisors(a) if d < a -> sum([d] for i in 0..{n})",
    "move s if a > 2 -> sum([a - i] for i in 1..a % 4) + [a / 2]",
    "move s for i in 1..a -> [i] + [a + {n}]",
];

const OTHER_LINES: &[&str] = &[
    "move t -> [a - {n}]",
    "move t for k = {n} if a == k -> [0]",
    "move t for k in 1..=a -> [a - k]",
    "move t for k in [1, 3] if a > k -> [a - k]",
    "move t if a < {m} -> [a - 2]",
    "move t if a > 5 -> [1]",
    "move t for k in squares(a) -> [a - k]",
    "lose if {c}",
];

const CUTS: &[&str] = &[
    "move s for i in 1..a -> [i, b] + [a - i, b]",
    "move s for j in 1..b -> [a, j] + [a, b - j]",
    "move s for i in 1..a if {c} -> [i, b] + [a - i, b - {n}]",
    "move s for i in 0..a, j in 0..b -> [i, j] + [a - 1 - i, b - 1 - j]",
    "move s for i in 1..a, j in 1..b -> [i, j] + [a - i, j] + [i, b - j] + [a - i, b - j]",
    "move s for d in divisors(a) if d < a -> sum([d, b] for i in 0..a / d)",
    "move s if a > 0 -> sum([a - 1, j] for j in 0..b if j % {n} == 0)",
    "move s for j in 1..b -> [a, j] + [a - 1, b + {n}]",
    "move s if a > {n} -> [a - 1, b] + [a, b % {n}]",
];

const OTHER_LINES_ON_TWO_AXES: &[&str] = &[
    "lose if {c}",
    "lose if b > {n} + 8",
    "where a + b <= 12 + {n}",
];
