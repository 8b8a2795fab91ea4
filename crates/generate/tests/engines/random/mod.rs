//! A seeded source of rule files, made by filling in templates.
//!
//! | In a template | Stands for |
//! | --- | --- |
//! | `{x}`, `{y}` | An axis, the same one throughout the template |
//! | `{n}` | 1 to 4 |
//! | `{m}` | 0 to 80 |
//! | `{e}` | An expression |
//! | `{c}` | A condition |
//!
//! Words in capitals are replaced by the code that picks the template.

mod boards;
mod curves;
mod cycles;
mod expressions;
mod grids;
mod heaps;
mod irregular;
mod lists;
mod pairs;
mod rows;
mod sets;
mod sums;
mod transfers;

use std::ops::Range;

use fastrand::Rng;

const NAMES: [&str; 3] = ["a", "b", "c"];

/// `PILEBASE_SEEDS=n` runs n times as many random games.
pub fn scale() -> u64 {
    std::env::var("PILEBASE_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}

/// The seeds of a test that usually runs so many games.
pub fn seeds(count: u64) -> Range<u64> {
    0..count * scale()
}

pub struct Source {
    rng: Rng,
    /// Those that templates may name.
    axes: Vec<RandomAxis>,
}

#[derive(Clone, Copy)]
struct RandomAxis {
    name: &'static str,
    low: i64,
    high: i64,
    /// Whether play runs towards `low`.
    shrinks: bool,
}

impl Source {
    pub fn new(seed: u64) -> Source {
        Source {
            rng: Rng::with_seed(seed),
            axes: Vec::new(),
        }
    }

    /// Adds an axis along which play shrinks, and gives its `state` line.
    fn state(&mut self, low: i64, high: i64) -> String {
        let name = NAMES[self.axes.len()];
        self.axes.push(RandomAxis {
            name,
            low,
            high,
            shrinks: true,
        });
        format!("state {name} in {low}..={high}\n")
    }

    /// One of the templates, filled in.
    fn pick(&mut self, templates: &[&str]) -> String {
        let template = templates[self.rng.usize(..templates.len())];
        let mut text = template
            .replace("{x}", self.axis())
            .replace("{y}", self.axis());
        while let Some(start) = text.find('{') {
            let hole = start..start + "{n}".len();
            let filling = match &text[hole.clone()] {
                "{n}" => self.rng.i64(1..=4).to_string(),
                "{m}" => self.rng.i64(0..=80).to_string(),
                "{e}" => self.expression(),
                "{c}" => self.condition(),
                other => panic!("{other} stands for nothing"),
            };
            text.replace_range(hole, &filling);
        }
        text
    }

    /// As [`pick`](Source::pick), for a whole line.
    fn line(&mut self, templates: &[&str]) -> String {
        self.pick(templates) + "\n"
    }

    fn axis(&mut self) -> &'static str {
        self.axes[self.rng.usize(..self.axes.len())].name
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }
}
