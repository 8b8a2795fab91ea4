//! Games on one heap of up to `size`, which mostly repeat. Some change their rules late, so that
//! small tables repeat and the game does not.

use super::{RandomAxis, Source};

impl Source {
    /// Moves lead to one heap.
    pub fn subtraction_game(&mut self) -> String {
        let mut rules = self.heap();
        for _ in 0..self.rng.u32(1..=2) {
            rules += &self.line(TAKES);
        }
        while self.chance(45) {
            rules += &self.line(EXCEPTIONS);
        }
        rules + &self.line(SUBTRACTION_LAST_LINES)
    }

    /// Moves also lead to two heaps, as in an octal game.
    pub fn splitting_game(&mut self) -> String {
        let mut rules = self.heap() + &self.line(SPLITS);
        while self.chance(55) {
            rules += &self.line(OCTAL_TAKES);
        }
        if self.chance(30) {
            rules += &self.line(EXCEPTIONS);
        }
        rules
    }

    /// An axis that ends at the parameter `size`, which is meant to be set.
    fn heap(&mut self) -> String {
        let low = if self.chance(65) {
            0
        } else {
            self.rng.i64(-3..=5)
        };
        self.axes.push(RandomAxis {
            name: "a",
            low,
            high: i64::MAX,
            shrinks: true,
        });
        format!("param size = 9\nstate a in {low}..=size\n")
    }
}

const TAKES: &[&str] = &[
    "move t -> [a - {n}]",
    "move t for k in [{n}, {n} + 3] -> [a - k]",
    "move t for k in [{n}, {n} + {n}, 3 * {n} + {n}] -> [a - k]",
    "move t for k in [1, 4 + {m} / 4] -> [a - k]",
    "move t for k in {n}..=4 + {n} -> [a - k]",
    "move t for k in primes(3 * {n}) -> [a - k]",
    "move t for k in [{n}, 5] if a > k + {n} -> [a - k]",
    "move t for to in 0..a if a - to <= {n} -> [to]",
    "move t for k in [{n}, {n} + 3] if a > 5 -> [max(5, a - k)]",
    "move t for k in 1..=40 if k % 16 == {n} -> [a - k]",
    "move t for k in 1..=20, j in 1..=20 if k + j == 2 + {n} -> [a - 2 * k - j]",
];

/// Lines that hold for some heaps only, or that allow no proof.
const EXCEPTIONS: &[&str] = &[
    "lose if a == {m}",
    "lose if a < {n}",
    "lose if 20 <= a <= 20 + {n}",
    "lose if a == 300 + {m}",
    "lose if a > 200 + {m}",
    "move e if a < {m} -> [a - {n}]",
    "move e if a >= {m} -> [a - {n}]",
    "move e if a > 200 + {m} -> [a - {n}]",
    "move e if a == 6 + {m} -> [5]",
    "move e if a > 5 + {m} -> [5]",
    "move e for to in 5..=25 if a > 25 + {m} and to % {n} == 0 -> [to]",
    "move e if 0 <= a < {m} and sum(digits(a)) > 3 -> [a - {n}]",
    "lose if 0 <= a < {m} and is_prime(a)",
    "move e -> [a - 1 - {m}]",
    "move e if a % 37 == 36 -> [a - {n}]",
    "move e for k in squares(a) if k > {m} -> [a - k]",
];

const SUBTRACTION_LAST_LINES: &[&str] = &[
    "",
    "",
    "misere",
    "misere",
    "win if a == {m}",
    "value grundy",
    "value grundy",
    "value grundy",
];

const SPLITS: &[&str] = &[
    "move s for t = {n}, i in 0..=a - t -> [i] + [a - t - i]",
    "move s for t = {n}, i in 1..a - t -> [i] + [a - t - i]",
    "move s for t = {n}, i in 1..=(a - t) / 2 -> [i] + [a - t - i]",
    "move s for t in [1, 3], i in 0..=(a - t) / 2 -> [i] + [a - t - i]",
    "move s for t = {n} - 1, i in {n}..=(a - t) / 2 -> [i] + [a - t - i]",
    "move s for i in 1..=a / 2 -> [i] + [a - i]",
    "move s for t = {n}, i in 0..=(a - t) / 2 if a >= {m} / 4 -> [i] + [a - t - i]",
    "move s for i in 1..=(a - {n}) / 2 -> [i] + [a - i]",
    "move s for i in 1..=a -> [max(0, i - {n})] + [max(0, a - i - {n})]",
    "move s for i in 1..=min(a, a / 2 + {n}) -> [max(i - {n}, 0)] + [max(a - i - {n}, 0)]",
    "move s for i in 1..=a -> sum([x] for x in [i - {n}, a - i - {n}] if x > 0)",
    "move s for i in 1..=a -> [i - 2] + [a - i - {n}]",
];

/// Taking a whole heap, or leaving one.
const OCTAL_TAKES: &[&str] = &[
    "move t -> [a - {n}]",
    "move t -> [a - 1]",
    "move t for k = {n} if a == k -> [0]",
    "move t for k = {n} if a > k -> [a - k]",
    "move t for k in [1, 3] -> [a - k]",
];
