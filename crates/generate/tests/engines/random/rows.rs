//! Games whose rows are long enough for the row engine to cut them up.

use super::Source;

impl Source {
    /// A game whose rows are longer than the row engine takes at once.
    pub fn long_rows(&mut self) -> String {
        let size = self.rng.i64(66_000..140_000);
        let has_several_rows = self.chance(60);
        let mut rules = String::new();
        if has_several_rows {
            rules += "state r in 0..=2\n";
        }
        rules += &self.state(0, size);
        for _ in 0..self.rng.u32(1..=3) {
            let clauses = self.pick(LONG_STEPS);
            let row = if has_several_rows {
                self.pick(&["r, ", "r - 1, "])
            } else {
                String::new()
            };
            rules += &format!("move m {clauses} -> [{row}a - k]\n");
        }
        rules + &self.line(LONG_LAST_LINES)
    }

    /// A game whose rows have several stripes, and whose moves may lead ahead along them.
    pub fn wide(&mut self) -> String {
        let rows = self.rng.i64(1..12);
        let size = self.rng.i64(2000..9000);
        let mut rules = self.state(0, rows) + &self.state(0, size);
        for _ in 0..self.rng.u32(2..=4) {
            rules += &self.line(WIDE_LINES);
        }
        rules.replace("SIZE", &size.to_string())
    }
}

const LONG_STEPS: &[&str] = &[
    "for k = 1",
    "for k in [{n}, {m} + 1]",
    "for k in [2047, 2048, 2049, 65535, 65536, 70000]",
    "for k in powers(3, a)",
    "for k in [{n}, 700, 1500] if a > 1000 * {m}",
    "for k in fibonacci(a) if a < 2000 * {m}",
    "for k = 1 + a % 5",
    "for k = a - 1000 * {m} if k > 0",
    "for k in [1 + i * i * i for i in 0..45]",
    "for k = 2 if 65530 < a < 65536 + {m}",
];

const LONG_LAST_LINES: &[&str] = &[
    "",
    "",
    "misere",
    "lose if 65500 <= a <= 65500 + {m}",
    "value grundy",
];

const WIDE_LINES: &[&str] = &[
    "move m -> [a - {n}, b]",
    "move m -> [a, b - {n}]",
    "move m -> [a - 1, min(SIZE, b + {m})]",
    "move m for k in [1, 2048, 3000] -> [a - {n}, b - k]",
    "move m if b > 100 * {m} -> [a - 1, SIZE]",
    "move m for k in 1..=a -> [a - k, (b + k * k) % 2500]",
    "move m for k in powers(2, b) -> [a, b - k]",
    "move m -> [a - {n}, b / 2]",
    "move m -> [a - 1, min(SIZE, b + 2100)]",
    "lose if b == 97 * a",
    "misere",
    "move m for k = 1 + 0 / (b + 1500 * a - 7000 - {m}) -> [a - k, b]",
    "where b + {m} * a <= SIZE",
];
