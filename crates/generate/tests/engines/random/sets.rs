//! Games on sets, whose moves test and change bits in many spellings.

use super::Source;
use super::grids::VALUE_LINES;

impl Source {
    /// A set of `BITS` things in `a`, and perhaps a small second axis.
    pub fn sets(&mut self) -> String {
        let bits = self.rng.i64(3..=9);
        let short_by = if self.chance(10) {
            self.rng.i64(0..4)
        } else {
            1
        };
        let mut rules = self.state(0, (1 << bits) - short_by);
        let mut other = "";
        if self.chance(30) {
            let high = self.rng.i64(1..=4);
            rules += &self.state(0, high);
            other = [", b", ", i % 2", ", 0"][self.rng.usize(..3)];
        }
        if self.chance(25) {
            rules += &self.line(END_LINES);
        }
        let moves = [CLEARING, CLEARING, SETTING, EXCHANGING][self.rng.usize(..4)];
        for _ in 0..self.rng.u32(1..=2) {
            let guard = if other.is_empty() {
                ""
            } else {
                " if (b + i) % 3 > 0"
            };
            rules += &self
                .line(moves)
                .replace(" -> ", &format!("{guard} -> "))
                .replace("]\n", &format!("{other}]\n"));
        }
        rules += &self.line(VALUE_LINES);
        rules.replace("BITS", &bits.to_string())
    }
}

const END_LINES: &[&str] = &[
    "lose if a & {m} == 5 or a == {m}",
    "lose if any(a >> i & 7 == 7 for i in 0..BITS)",
    "lose if a < {n}",
    "win if a & 6 == 4",
];

const CLEARING: &[&str] = &[
    "move m for i in 0..BITS if a >> i & 1 -> [a ^ 1 << i]",
    "move m for i in 0..BITS if a / 2 ** i % 2 == 1 and i % {n} == 0 -> [a - 2 ** i]",
    "move m for i in 0..BITS, m = {n} << i if a & m == m -> [a - m]",
    "move m for i in 0..BITS if a & 1 << i -> [a & ~(1 << i | {m})]",
    "move m for i in 0..BITS, m = [3, 5, 9, 12][i % 4] << i / 4 if a & m != 0 -> [a & ~m]",
    "move m for i in [j for j in 0..BITS if a >> j & 1] if a & {m} < 9 -> [a ^ 1 << i]",
    "move m for i in 0..BITS, j in 0..i if a >> i & 1 and not a >> j & 1 -> [a ^ 1 << i | 1 << j]",
    "move m for i in 0..BITS if a >> i & 1 and (popcount(a) + i) % 3 > 0 -> [a ^ 1 << i]",
    "move m for i = {n} if a > 0 -> [a & a - 1]",
    "move m for i in 0..BITS if all(a >> j & 1 for j in i..i + {n}) -> [a - (1 << i)]",
];

const SETTING: &[&str] = &[
    "move m for i in 0..BITS if a >> i & 1 == 0 -> [a | 1 << i]",
    "move m for i in 0..BITS - 1 if a & 3 << i == 0 -> [a + (3 << i)]",
    "move m for i in 0..BITS if not a & 2 ** i -> [(a | 7 << i) % 2 ** BITS]",
    "move m for i in 1..BITS if a >> i - 1 & 3 == 1 -> [a ^ 3 << i - 1]",
    "move m for i in 0..BITS if a & {n} << i == 0 -> [a + ({n} << i)]",
];

/// Two go and one comes, so the number may rise or fall.
const EXCHANGING: &[&str] = &[
    "move m for i in 0..BITS - 1, j in 0..BITS if a >> i & 3 == 3 and not a >> j & 1 -> [a ^ 3 \
     << i | 1 << j]",
    "move m for i in 0..BITS - 2 if a >> i & 7 in [3, 6] -> [a ^ 7 << i]",
];
