//! Games that move stones between piles, so that no axis falls with every move.

use super::Source;
use super::grids::VALUE_LINES;

impl Source {
    /// Every move lowers some linear form, which is not always the total.
    pub fn transfers(&mut self) -> String {
        let (low, high) = (self.rng.i64(-2..=1).max(0), self.rng.i64(8..45));
        let mut rules = self.state(low, high) + &self.state(0, high);
        let guard = if self.chance(50) {
            rules += "where a + b <= HIGH\n";
            ""
        } else {
            " if TO_A <= HIGH and TO_B <= HIGH"
        };
        for (a, b) in PAIRS[self.rng.usize(..PAIRS.len())] {
            let (to_a, to_b) = (format!("a + {a} * k"), format!("b + {b} * k"));
            let guard = if a + b > 0 && guard.is_empty() {
                " if TO_A + TO_B <= HIGH"
            } else {
                guard
            };
            let line = format!("move m {}{guard} -> [TO_A, TO_B]\n", self.pick(AMOUNTS));
            rules += &line.replace("TO_A", &to_a).replace("TO_B", &to_b);
        }
        if self.chance(25) {
            rules += &self.line(OTHER_LINES);
        }
        rules += &self.line(VALUE_LINES);
        rules.replace("HIGH", &high.to_string())
    }
}

/// The directions of two moves.
const PAIRS: &[[(i64, i64); 2]] = &[
    [(-2, 1), (1, -2)],
    [(-2, 1), (1, -2)],
    [(-1, 1), (1, -3)],
    [(-3, 1), (2, -1)],
    [(-3, 2), (4, -3)],
    [(-2, -1), (1, 1)],
];

const AMOUNTS: &[&str] = &[
    "for k in 1..=HIGH",
    "for k in 1..=HIGH",
    "for k in 1..=HIGH if a > {n}",
    "for k in 1..={n}",
    "for k = {n}",
    "for k in squares(HIGH)",
    "for k in 1..=HIGH if (a + k) % 3 != 1",
];

const OTHER_LINES: &[&str] = &[
    "lose if a + b == {n}",
    "lose if a == b + {n}",
    "move n if a == {n} -> [a - 1, b - 1]",
];
