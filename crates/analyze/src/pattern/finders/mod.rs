//! The finders, a file for each kind of pattern.
//!
//! To add one, write a function from a [`Line`] or a [`Sample`] to [`Guess`]es, and list it below.
//! Exceptions, the check against the table, the weight of evidence and the claim are not its concern.

mod bags;
mod beatty;
mod bounds;
mod cases;
mod congruence;
mod digits;
mod linear;
mod lookup;
mod named;
mod nim;
mod period;
mod project;
mod recurrence;
mod slope;

pub(super) use period::least_period;

use super::evidence::Evidence;
use super::sample::{Line, Sample};
use super::term::Term;

/// Finders for values that depend on one number. They are given the axis of a one-axis table, and
/// whatever else turns out to settle the values, such as `abs(x - y)` or `sum(piles)`.
const ON_LINES: [fn(&Line) -> Vec<Guess>; 5] = [
    period::find,
    bounds::find,
    named::find,
    recurrence::find,
    beatty::line,
];

/// Finders for positions of any shape.
const ON_SAMPLES: [fn(&Sample) -> Vec<Guess>; 7] = [
    congruence::find,
    linear::find,
    nim::find,
    digits::find,
    bags::find,
    beatty::pairs,
    beatty::cone,
];

/// The cells that finders of whole positions get, and that guesses are first tried on.
const TRIAL: usize = 1 << 18;

/// A formula that may describe the table.
#[derive(Clone)]
pub(super) struct Guess {
    /// The kind of pattern. Only the simplest guess of each kind is reported.
    pub kind: &'static str,
    /// What follows a subject such as "losing positions": "are the powers of two".
    pub words: String,
    /// 1 for the members of a set and 0 for the rest, or else the value.
    pub term: Term,
    /// Whether the term is worth printing. It is not if it only lists what the words define.
    pub is_formula: bool,
    pub bits: f64,
    /// Axes, each with the least coordinate that the guess speaks of.
    pub from: Vec<(usize, i64)>,
}

impl Guess {
    fn new(kind: &'static str, words: impl Into<String>, term: Term) -> Guess {
        Guess {
            kind,
            words: words.into(),
            bits: term.bits(),
            term,
            is_formula: true,
            from: Vec::new(),
        }
    }

    /// Narrows the guess to the positions from some coordinates on.
    fn starting(mut self, from: Vec<(usize, i64)>) -> Guess {
        self.from = from;
        self.bits += self.condition().bits();
        self
    }

    pub fn condition(&self) -> Term {
        Term::all(
            self.from
                .iter()
                .map(|&(axis, start)| Term::Coordinate(axis).at_least(start)),
        )
    }

    pub fn covers(&self, position: &[i64]) -> bool {
        self.from
            .iter()
            .all(|&(axis, start)| position[axis] >= start)
    }

    /// Its exceptions in a sample, if they are few.
    fn trial(&self, sample: &Sample) -> Option<Evidence> {
        let mut evidence = Evidence::default();
        sample
            .all(|position, value| {
                !self.covers(position) || evidence.admits(&self.term, position, value)
            })
            .then_some(evidence)
    }
}

/// The guesses that fit a sample, simplest first, each with its bits and those of its exceptions so far.
/// Those that leave part of the table out come last.
pub(super) fn guesses(sample: &Sample) -> Vec<(Guess, f64)> {
    let corner = sample.corner(TRIAL);
    let mut guesses = plain_guesses(sample, &corner);
    if !guesses
        .iter()
        .any(|(guess, bits)| guess.from.is_empty() && *bits == guess.bits)
    {
        guesses.extend(rank(cases::find(&corner), &corner));
        guesses.sort_by(|a, b| a.1.total_cmp(&b.1));
    }
    guesses.sort_by_key(|(guess, _)| !guess.from.is_empty());
    guesses
}

/// As [`guesses`], without splitting into cases. `corner` is the start of `sample`.
fn plain_guesses(sample: &Sample, corner: &Sample) -> Vec<(Guess, f64)> {
    let mut guesses = sample.line().map_or_else(Vec::new, |line| on_line(&line));
    guesses.extend(ON_SAMPLES.iter().flat_map(|find| find(corner)));
    rank(guesses, corner)
}

fn on_line(line: &Line) -> Vec<Guess> {
    ON_LINES.iter().flat_map(|find| find(line)).collect()
}

fn rank(mut guesses: Vec<Guess>, sample: &Sample) -> Vec<(Guess, f64)> {
    /// Guesses of one kind are mostly one pattern in several spellings, so a few are enough.
    const OF_A_KIND: usize = 3;
    guesses.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    let mut ranked: Vec<(Guess, f64)> = Vec::new();
    for guess in guesses {
        let simpler = ranked
            .iter()
            .filter(|(other, bits)| other.kind == guess.kind && *bits <= guess.bits);
        if simpler.count() < OF_A_KIND
            && ranked
                .iter()
                .all(|(other, _)| (&other.term, &other.from) != (&guess.term, &guess.from))
            && let Some(evidence) = guess.trial(sample)
        {
            let bits = guess.bits + evidence.exception_bits();
            ranked.push((guess, bits));
        }
    }
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    ranked
}

/// `1, 2 and 3`.
pub(super) fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
