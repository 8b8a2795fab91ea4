//! Moves with two long loops, which a guard may keep close together.

use super::Source;

impl Source {
    /// A game on two piles in which one move takes from both.
    pub fn paired_loops(&mut self) -> String {
        let mut rules = String::new();
        for _ in 0..2 {
            let (low, high) = (self.rng.i64(-2..=1), self.rng.i64(20..75));
            rules += &self.state(low, high);
        }
        let (loops, tie) = (self.pick(LOOPS), self.pick(TIES));
        let (guard, target) = (self.pick(GUARDS), self.pick(TARGETS));
        rules += &format!("move both {loops} if {tie} if k + j > 0 {guard} -> {target}\n");
        rules + &self.line(OTHER_LINES) + &self.line(OTHER_LINES)
    }
}

const LOOPS: &[&str] = &[
    "for k in 1..=a, j in 1..=b",
    "for k in 0..=80, j in 0..=80",
    "for k in 0..=a, j in max(0, k - {n})..=k + {n}",
    "for j in {n}..=b, k in 0..=a",
    "for k in squares(a), j in 0..=b",
    "for k in 0..=a, j in primes(b)",
    "for u in 0..a, v in 0..=b, k = a - u, j = b - v",
];

const TIES: &[&str] = &[
    "abs(k - j) < {n}",
    "k - j < {n} and j - k <= {n}",
    "k == j + {n}",
    "0 <= 2 * k - j <= {n}",
    "{n} <= k + j <= 9",
    "abs(2 * k - 3 * j) < {n}",
    "k - j in [-{n}, 0, {n}]",
    "j <= {n}",
];

const GUARDS: &[&str] = &[
    "",
    "",
    "",
    "if k % 3 != 1",
    "if j < {m}",
    "if a - k > b - j",
    "if (k + j) / 2 <= {x} - {n}",
];

const TARGETS: &[&str] = &[
    "[a - k, b - j]",
    "[a - k, b - j]",
    "[a - j, b - k]",
    "[a - k - j, b]",
    "[a - k - 1, j]",
];

const OTHER_LINES: &[&str] = &[
    "",
    "move first for k in 1..=a -> [a - k, b]",
    "move second for k in 1..=b -> [a, b - k]",
    "move second -> [a, b - {n}]",
    "lose if a + b == {m}",
];
