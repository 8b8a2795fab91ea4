//! Games on one to three axes. Most moves lead somewhere earlier, so that the fast engines get
//! their turn.
//!
//! A move takes a step `k` along its *lead* axis, which has `ROOM` cells left in that direction.
//! `OWN` is the axis whose coordinate is being written.

use std::cmp::Ordering;

use super::{RandomAxis, Source};

/// Rows that end before, at and past the end of a word or a vector.
const ROW_LENGTHS: [i64; 10] = [5, 20, 63, 64, 65, 70, 129, 200, 513, 600];

/// A coordinate of a move's target.
struct Coordinate {
    expression: String,
    /// A clause that keeps it inside its axis, or nothing.
    guard: String,
}

impl Source {
    /// A game of any kind of value, in normal or misère play.
    pub fn game(&mut self) -> String {
        let mut rules = String::new();
        for size in self.sizes() {
            rules += &self.any_state(size);
        }
        if self.chance(15) {
            rules += &self.line(WHERE_LINES);
        }
        while self.chance(25) {
            rules += &self.line(END_LINES);
        }
        for _ in 0..self.rng.u32(1..=4) {
            rules += &self.move_line();
        }
        rules + &self.line(VALUE_LINES)
    }

    fn sizes(&mut self) -> Vec<i64> {
        let long = ROW_LENGTHS[self.rng.usize(..ROW_LENGTHS.len())];
        let short = if long > 150 { 4 } else { 18 };
        let mut sizes = match self.rng.u32(..4) {
            0 => vec![long],
            1 | 2 => vec![self.rng.i64(1..=short), long],
            _ => vec![self.rng.i64(1..=5), self.rng.i64(2..=4), long.min(70)],
        };
        if self.chance(25) {
            self.rng.shuffle(&mut sizes);
        }
        sizes
    }

    /// An axis that may start off zero, and along which play may grow.
    fn any_state(&mut self, size: i64) -> String {
        let low = if self.chance(75) {
            0
        } else {
            self.rng.i64(-3..=5)
        };
        let line = self.state(low, low + size - 1);
        self.axes.last_mut().unwrap().shrinks = self.chance(88);
        line
    }

    pub(super) fn move_line(&mut self) -> String {
        let lead = self.rng.usize(..self.axes.len());
        let mut clauses = self.clauses(self.axes[lead]);
        let mut target = Vec::new();
        for axis in 0..self.axes.len() {
            let coordinate = self.coordinate(self.axes[axis], axis.cmp(&lead));
            clauses += &coordinate.guard;
            target.push(coordinate.expression);
        }
        format!("move m {clauses} -> [{}]\n", target.join(", "))
    }

    /// The clauses that choose `k`.
    fn clauses(&mut self, lead: RandomAxis) -> String {
        let steps = match self.rng.u32(..10) {
            0..3 => ONE_STEP,
            3..6 => SLIDES,
            _ => STEP_SETS,
        };
        let mut clauses = self.pick(steps);
        if self.chance(30) {
            clauses += &self.pick(GUARDS);
        }
        // Without this guard, play that grows runs off the table.
        if !lead.shrinks && self.chance(85) {
            clauses += " if k <= ROOM";
        }
        let room = if lead.shrinks {
            format!("({} - {})", lead.name, lead.low)
        } else {
            format!("({} - {})", lead.high, lead.name)
        };
        clauses.replace("ROOM", &room)
    }

    /// An axis after the lead may go anywhere and keep an order; one before it seldom does so.
    fn coordinate(&mut self, axis: RandomAxis, to_lead: Ordering) -> Coordinate {
        let RandomAxis {
            name,
            low,
            high,
            shrinks,
        } = axis;
        let free = self.pick(FREE_COORDINATES);
        let mut guard = String::new();
        let expression = match self.rng.u32(..20) {
            _ if to_lead.is_eq() && shrinks => "OWN - k".into(),
            _ if to_lead.is_eq() => "OWN + k".into(),
            0..10 => "OWN".into(),
            10..15 if shrinks => self.pick(SMALLER_COORDINATES),
            15..18 if to_lead.is_gt() => format!("min({high}, {free})"),
            18 if to_lead.is_gt() => {
                guard = format!(" if {free} <= {high}");
                free
            }
            19 if self.chance(30) => free,
            19 if self.chance(30) => format!("{low} + ({free}) % {}", high - low + 1),
            _ => "OWN".into(),
        };
        Coordinate {
            expression: expression.replace("OWN", name),
            guard: guard.replace("OWN", name),
        }
    }
}

const WHERE_LINES: &[&str] = &[
    "where {x} + {y} <= 60",
    "where {x} <= {y} + {n}",
    "where {x} + {n} * {y} <= 100",
    "where {x} >= {n}",
];

const END_LINES: &[&str] = &[
    "lose if {c}",
    "lose if {c}",
    "win if {c}",
    "lose if {x} > 62",
    "win if {x} > 4",
    "draw if {c}",
];

pub(super) const VALUE_LINES: &[&str] = &[
    "",
    "",
    "",
    "misere",
    "misere",
    "value grundy",
    "value grundy",
    "value remoteness",
];

const ONE_STEP: &[&str] = &[
    "for k = 1",
    "for k = {n}",
    "for k = {n}",
    "for k = {m} + 1",
    "for k = ROOM - {n} if k > 0",
    "for k = max(1, {e})",
];

const SLIDES: &[&str] = &[
    "for k in 1..=ROOM",
    "for k in 1..=ROOM",
    "for k in 1..=700",
    "for k in 1..=min(ROOM, {y})",
    "for k in 1..=ROOM / {n}",
    "for t in 0..ROOM, k = ROOM - t",
    "for j in 0..ROOM, k = j + 1",
    "for k in 1..=900 if k <= ROOM",
    "for k in {n}..=ROOM",
    "for k in 1..=max(ROOM, {y})",
];

const STEP_SETS: &[&str] = &[
    "for k in 1..={n}",
    "for k in 1..={m}",
    "for k in [{n}, {m} + 1, 64, 65]",
    "for k in squares(ROOM)",
    "for k in primes(ROOM)",
    "for r in 1..=isqrt(ROOM), k = r * r",
    "for k in fibonacci({y})",
    "for k in powers(2, ROOM)",
    "for k in 1..={y}",
    "for i in 0..20, k = 2 ** i",
    "for k in digits(ROOM) if k > 0",
    "for k in divisors(ROOM)",
    "for k in 1..=ROOM if k % 3 != 0",
    "for k in [j * j + 1 for j in 0..30]",
    "for t in 0..ROOM, k = ROOM - t if is_prime(k)",
    "for k in max(1, {y})..={m}",
    "for i in 1..={n}, j in 0..{m}, k = i + j",
    "for k in 1..=min({n}, ROOM)",
    "for k in [[1, 2], [3], []][{x} % 3]",
    "for k in 0..={n}",
    "for k in 1..=min({m}, {e})",
    "for r in -20..=isqrt(ROOM), k = r * r if k > 0",
];

const GUARDS: &[&str] = &[
    " if {c}",
    " if {c}",
    " if k <= {y}",
    " if 2 * k > {y}",
    " if k != {y}",
    " if k + {y} < {m}",
];

const FREE_COORDINATES: &[&str] = &[
    "OWN + {n}",
    "OWN + k",
    "2 * k",
    "{n}",
    "k",
    "{e}",
    "OWN - {y}",
    "min(OWN, k)",
];

const SMALLER_COORDINATES: &[&str] = &["OWN - k", "OWN - k", "OWN - {n}", "OWN - 2 * k"];
