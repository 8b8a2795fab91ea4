//! Games in which play can return to a position.

use super::Source;

impl Source {
    /// A game with moves that shrink, and one or two that may lead back.
    pub fn cycles(&mut self) -> String {
        let rows = self.rng.i64(1..8);
        let size = self.rng.i64(5..70);
        let mut rules = self.state(0, rows) + &self.state(0, size);
        while self.chance(45) {
            rules += &self.line(END_LINES);
        }
        rules += &self.line(MOVES_ON);
        if self.chance(40) {
            rules += &self.move_line();
        }
        for _ in 0..self.rng.u32(1..=2) {
            rules += &self.line(MOVES_BACK);
        }
        rules += &self.line(VALUE_LINES);
        rules
            .replace("ROWS", &rows.to_string())
            .replace("SIZE", &size.to_string())
    }
}

const END_LINES: &[&str] = &[
    "lose if {c}",
    "lose if b == {n}",
    "win if {c}",
    "win if a == b",
    "draw if b == {m}",
    "lose if b > SIZE",
];

const MOVES_ON: &[&str] = &[
    "move on -> [a, b - {n}]",
    "move on for k in 1..={n} -> [a, b - k]",
    "move on for k in squares(b) -> [a, b - k]",
    "move on for k in 1..=2, j in 0..=1 -> [a - j, b - k]",
    "move on for d in digits(b) if d > 0 -> [a, b - d]",
];

const MOVES_BACK: &[&str] = &[
    "move back if b > {n} -> [a, min(SIZE, b + {n})]",
    "move back if b % 5 == {n} -> [a, b]",
    "move back if {c} -> [a, b]",
    "move back if b > {n} -> [ROWS - a, b]",
    "move back if b > 3 -> [(a + 1) % (ROWS + 1), b]",
    "move back if b % {n} == 0 -> [a, ({e}) % (SIZE + 1)]",
    "move back for k in [2, 2, 3] if b % 7 == {n} -> [a, min(SIZE, b * k)]",
    "move back if b % 6 == {n} -> [a, b + {n}]",
];

pub(super) const VALUE_LINES: &[&str] = &[
    "",
    "",
    "misere",
    "value remoteness",
    "value remoteness",
    "value remoteness\nmisere",
    "value grundy",
];
