//! A formula that may describe a table, with the words for it.

use super::evidence::GuessEvidence;
use super::sample::Sample;
use super::term::Term;

/// A kind of pattern. Only the simplest finding of each is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// A period, or a congruence.
    Period,
    /// A few ranges of one number.
    Bound,
    /// A well-known sequence, or a linear recurrence.
    Sequence,
    /// An irrational slope.
    Beatty,
    /// The XOR of some piles.
    Xor,
    /// One value everywhere.
    Constant,
    /// One pattern from some coordinates on, and others on the slices before.
    Cases,
    /// Linear equalities between the axes, or a linear formula for the values.
    Linear,
    /// A function of the prime factors of a number, or of the end of its digits.
    Arithmetic,
    /// A finite automaton that reads the digits of a position.
    Automaton,
}

impl Family {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Family::Period => "period",
            Family::Bound => "bound",
            Family::Sequence => "sequence",
            Family::Beatty => "beatty",
            Family::Xor => "xor",
            Family::Constant => "constant",
            Family::Cases => "cases",
            Family::Linear => "linear",
            Family::Arithmetic => "arithmetic",
            Family::Automaton => "automaton",
        }
    }

    /// Whether a finding of each would say one thing twice. An equality is a bound from both sides.
    pub(super) fn overlaps(self, other: Family) -> bool {
        let is_linear = |family| matches!(family, Family::Bound | Family::Linear);
        self == other || (is_linear(self) && is_linear(other))
    }
}

#[derive(Clone)]
pub(super) struct Guess {
    pub family: Family,
    /// What follows a subject such as "losing positions": "are the powers of two".
    pub words: String,
    /// 1 for the members of a set and 0 for the rest, or else the value.
    pub term: Term,
    /// Whether the term is worth printing. It is not if it only lists what the words define.
    pub is_formula: bool,
    /// What it takes to write it down: the term's bits, unless a finder knows better.
    pub bits: f64,
    /// It speaks of the positions that reach all of these.
    pub thresholds: Vec<Threshold>,
}

/// The least coordinate on one axis that a guess speaks of.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Threshold {
    pub axis: usize,
    pub least: i64,
}

/// A guess that fits a sample, with few exceptions or none.
pub(super) struct Candidate {
    pub guess: Guess,
    /// Those of the guess, and those of its exceptions in the sample.
    pub bits: f64,
}

impl Guess {
    pub fn new(family: Family, words: impl Into<String>, term: Term) -> Guess {
        Guess {
            family,
            words: words.into(),
            bits: term.bits(),
            term,
            is_formula: true,
            thresholds: Vec::new(),
        }
    }

    /// Narrows the guess to the positions from some coordinates on.
    pub fn starting(mut self, thresholds: Vec<Threshold>) -> Guess {
        self.thresholds = thresholds;
        self.bits += self.condition().bits();
        self
    }

    /// Whether it leaves part of the table out.
    pub fn is_partial(&self) -> bool {
        !self.thresholds.is_empty()
    }

    /// The condition that holds where it speaks.
    pub fn condition(&self) -> Term {
        let reaches = |&Threshold { axis, least }| Term::coordinate(axis).at_least(least);
        Term::all(self.thresholds.iter().map(reaches))
    }

    #[inline]
    pub fn covers(&self, position: &[i64]) -> bool {
        let reaches = |&Threshold { axis, least }| position[axis] >= least;
        self.thresholds.iter().all(reaches)
    }

    /// Whether two guesses say the same of the same positions.
    pub fn is_same_as(&self, other: &Guess) -> bool {
        self.term == other.term && self.thresholds == other.thresholds
    }

    /// Tries the guess on a sample; `None` if it has too many exceptions there.
    pub fn try_on(self, sample: &impl Sample) -> Option<Candidate> {
        let mut probe = sample.topic().probe(&self.term);
        let mut evidence = GuessEvidence::default();
        let fits = sample.all(|position, value| {
            !self.covers(position) || evidence.admits(&mut probe, position, value)
        });
        if !fits {
            return None;
        }
        let bits = self.bits + evidence.exception_bits();
        Some(Candidate { guess: self, bits })
    }
}

impl Candidate {
    /// Whether the sample showed no exception.
    pub fn is_exact(&self) -> bool {
        self.bits == self.guess.bits
    }

    /// Whether it is right at every position of the sample.
    pub fn explains_all(&self) -> bool {
        self.is_exact() && !self.guess.is_partial()
    }
}

/// `1, 2 and 3`.
pub(super) fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [] | [_] => items.concat(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// `1, 2, 3`.
pub(super) fn commas(numbers: &[i64]) -> String {
    let numbers: Vec<String> = numbers.iter().map(i64::to_string).collect();
    numbers.join(", ")
}
