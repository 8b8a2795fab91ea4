//! Random linear games. Whatever is proved must agree with a table over a hundred times as large
//! as the first from which a guess is made.

use std::time::Duration;

use fastrand::Rng;
use pilebase::ValueKind;
use pilebase_generate::{Game, Generator, Settings};

use crate::support::{assert_gives, attempt, sized};

const GAMES: u64 = 60;
/// Many random games have no automaton, and take all the time that they get.
const TIME: Duration = Duration::from_millis(400);
/// For one, two and three axes.
const LARGE_SIZES: [i64; 3] = [120_000, 360, 50];
const AXES: [&str; 3] = ["a", "b", "c"];

struct Author {
    rng: Rng,
    axes: &'static [&'static str],
}

impl Author {
    fn axis(&mut self) -> &'static str {
        self.axes[self.rng.usize(..self.axes.len())]
    }

    fn small(&mut self) -> i64 {
        self.rng.i64(1..=4)
    }

    /// Past the first tables, so that their guesses are wrong, and inside the large one.
    fn late(&mut self) -> i64 {
        let size = LARGE_SIZES[self.axes.len() - 1];
        self.rng.i64(size / 4..size / 2)
    }

    fn number(&mut self) -> String {
        let (x, y, k) = (self.axis(), self.axis(), self.small());
        match self.rng.u32(0..9) {
            0 => format!("{x} + {y}"),
            1 => format!("abs({x} - {k} * {y})"),
            2 => format!("min({x}, {y} + {k})"),
            3 => format!("max({x} - {k}, {y})"),
            4 => format!("({x} - {k}) / {}", k + 1),
            5 => format!("[2, 0, 3][{x} % 3]"),
            6 => format!("(if {x} < {k} then {y} else {k})"),
            _ => x.into(),
        }
    }

    fn condition(&mut self) -> String {
        let (number, k) = (self.number(), self.small());
        match self.rng.u32(0..8) {
            0 => format!("{number} % {} != {}", k + 1, self.rng.i64(0..=k)),
            1 => format!("{number} >= {}", self.number()),
            2 => format!("{} != {}", self.axis(), self.late()),
            3 => format!("{} < {}", self.axis(), self.late()),
            4 => format!("{number} not in [{k}, {}]", k + self.small()),
            5 => format!("({number} > {k} or {})", self.condition()),
            6 => format!("{number} & {k} == 0"),
            _ => format!("{number} > {k}"),
        }
    }

    /// A target that is lower on one axis, and with `may_put` perhaps a little higher on others.
    fn target(&mut self, taken: &str, may_put: bool) -> String {
        let main = self.axis();
        let coordinate = |&axis: &&str| match self.rng.u32(0..6) {
            _ if axis == main => format!("{axis} - {taken}"),
            0 => format!("{axis} - {taken}"),
            1 => format!("{axis} - 1"),
            2 if may_put => format!("{axis} + ({taken}) / 3"),
            _ => axis.into(),
        };
        Vec::from_iter(self.axes.iter().map(coordinate)).join(", ")
    }

    fn rule(&mut self, may_put: bool) -> String {
        let (axis, k) = (self.axis(), self.small());
        let has_long_loops = self.axes.len() > 1;
        let (clause, taken) = match self.rng.u32(0..7) {
            0 if has_long_loops => (format!("for k in 1..={axis}"), "k".into()),
            1 if has_long_loops => (format!("for k in 0..=size if k >= {k}"), "k".into()),
            2 => (format!("for k in 1..={k}"), "k".into()),
            3 => (format!("for k in [{k}, {}]", k + self.small()), "k".into()),
            4 => (format!("if {axis} > 0"), format!("({axis} + 1) / 2")),
            _ => (String::new(), k.to_string()),
        };
        let guard = match self.rng.u32(0..3) {
            0 => format!("if {}", self.condition()),
            _ => String::new(),
        };
        let target = self.target(&taken, may_put);
        format!("move take {clause} {guard} -> [{target}]\n")
    }

    fn rules(&mut self) -> String {
        let low = [0, 0, 1, -2][self.rng.usize(0..4)];
        let axes = self.axes.join(", ");
        let mut rules = format!("param size = 20\nstate {axes} in {low}..=size\n");
        let bounds_total = self.axes.len() == 2 && low >= 0 && self.rng.bool();
        if bounds_total {
            rules += "where a + b <= size\n";
        }
        for _ in 0..self.rng.u32(1..=3) {
            rules += &self.rule(bounds_total);
        }
        if self.rng.u32(0..4) == 0 {
            let outcome = ["win", "lose", "draw"][self.rng.usize(0..3)];
            rules += &format!("{outcome} if not {}\n", self.condition());
        }
        rules
    }

    fn variant(&mut self, settings: Settings) -> Settings {
        match self.rng.u32(0..5) {
            0 => settings.misere(true),
            1 => settings.value(ValueKind::Grundy),
            _ => settings,
        }
    }
}

#[test]
fn what_is_proved_agrees_with_far_larger_tables() {
    let factor: u64 = std::env::var("PILEBASE_SEEDS").map_or(1, |own| own.parse().unwrap());
    let mut proved = 0;
    for seed in 0..GAMES * factor {
        let axes = &AXES[..[1, 2, 2, 3][seed as usize % 4]];
        let rng = Rng::with_seed(seed);
        let mut author = Author { rng, axes };
        let rules = author.rules();
        let large = author.variant(sized(LARGE_SIZES[axes.len() - 1]));
        // Grundy values do not go with every end line.
        let Ok(game) = Game::new(&rules, &large) else {
            continue;
        };
        let Ok(proof) = attempt(&rules, &large.set("size", 20), TIME) else {
            continue;
        };
        let table = Generator::new().solve(&game);
        let table = table.unwrap_or_else(|error| panic!("{rules}\nis proved, but {error}"));
        assert_gives(&proof, &table, &rules);
        proved += 1;
    }
    println!("{proved} of {} proved", GAMES * factor);
    assert!(proved >= GAMES * factor / 5, "only {proved} were proved");
}
