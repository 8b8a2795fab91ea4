//! A confirmed pattern, in words and as a claim.

use std::fmt;

use pilebase::Theorem;

use super::evidence::Evidence;
use super::finders::{Guess, list};
use super::sample::Sample;
use super::subject::Subject;
use super::term::Term;

/// Longer formulas are a copy of the table rather than a description, and are not printed.
const LONGEST_FORMULA: usize = 2000;

/// A pattern that holds in the whole table. It displays as one line.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What it speaks of.
    pub subject: Subject,
    /// The kind of pattern, in a word: `period`, `xor`, `beatty` and so on.
    pub kind: &'static str,
    /// The pattern in words.
    pub statement: String,
    /// What proves it beyond the table, if anything does.
    pub theorem: Option<Theorem>,
    /// How many positions, or openings, it was checked on.
    pub positions: u64,
    /// An expression that is true exactly of the subject's members, or that gives the Grundy value.
    pub formula: Option<String>,
    /// The condition under which it holds, if that is not everywhere.
    pub condition: Option<String>,
    /// The positions that break the pattern. The formula allows for them.
    pub exceptions: Vec<Vec<i64>>,
    /// The size of the formula and its exceptions, by which findings are ordered.
    pub(super) bits: f64,
}

impl Finding {
    pub(super) fn new(subject: Subject, sample: &Sample, guess: &Guess, evidence: &Evidence) -> Finding {
        let mut statement = format!("{subject} {}", guess.words);
        let mut term = guess.term.clone();
        if !evidence.exceptions.is_empty() {
            let places = evidence.exceptions.iter().map(|(position, _)| place(sample, position));
            statement = format!("{statement}, except at {}", list(places, "and"));
            term = with_exceptions(term, sample, &evidence.exceptions);
        }
        let writable = guess.is_formula && sample.names.iter().all(|name| is_name(name));
        let condition = (!guess.from.is_empty()).then(|| sample.spell(&guess.condition()));
        Finding {
            subject,
            kind: guess.kind,
            statement,
            theorem: None,
            positions: evidence.positions(),
            formula: writable.then(|| sample.spell(&term)).filter(|text| text.len() <= LONGEST_FORMULA),
            condition,
            exceptions: evidence.exceptions.iter().map(|(position, _)| position.clone()).collect(),
            bits: guess.bits + evidence.exception_bits(),
        }
    }

    /// The expression for `verify --claim`, which cannot speak of draws. It goes with `--where` if
    /// there is a condition, and with `--openings` if they are the subject.
    pub fn claim(&self) -> Option<String> {
        let formula = self.formula.as_ref()?;
        match self.subject {
            Subject::Losses | Subject::Openings => Some(formula.clone()),
            Subject::Draws => None,
            // Where the formula is right this says "Grundy value 0", and where it is wrong the opposite.
            Subject::Grundy => Some(format!("(grundy == ({formula})) == (grundy == 0)")),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.subject == Subject::Openings { "openings" } else { "positions" };
        let all = if self.condition.is_some() { "those" } else { "all" };
        match self.theorem {
            Some(theorem) => write!(f, "proved: {} (for ever, by {theorem})", self.statement)?,
            None => write!(f, "observed: {} (over {all} {} {unit})", self.statement, self.positions)?,
        }
        let Some(claim) = self.claim() else {
            return self.formula.iter().try_for_each(|formula| write!(f, ": {formula}"));
        };
        f.write_str(if self.subject == Subject::Openings { ": --openings" } else { ":" })?;
        self.condition.iter().try_for_each(|condition| write!(f, " --where '{condition}'"))?;
        write!(f, " --claim '{claim}'")
    }
}

/// Whether the language can name an axis so. Those of a game defined in Rust may be any text.
fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !["if", "then", "else", "for", "in", "and", "or", "not", "grundy"].contains(&name)
}

fn place(sample: &Sample, position: &[i64]) -> String {
    match &sample.names[..] {
        [] => format!("{position:?}"),
        [name] => format!("{name} = {}", position[0]),
        _ => format!("({})", position.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")),
    }
}

fn with_exceptions(term: Term, sample: &Sample, exceptions: &[(Vec<i64>, u32)]) -> Term {
    let is_at = |position: &[i64]| {
        let count = sample.names.is_empty().then(|| Term::pile_count().equals(position.len() as i64));
        Term::all(count.into_iter().chain(position.iter().enumerate().map(|(at, &x)| Term::Coordinate(at).equals(x))))
    };
    if !sample.is_set {
        let patch = |rest, (position, value): &(Vec<i64>, u32)| is_at(position).choose(i64::from(*value).into(), rest);
        return exceptions.iter().rev().fold(term, patch);
    }
    let places = |wanted| exceptions.iter().filter(move |(_, value)| *value == wanted).map(|(place, _)| is_at(place));
    places(1).fold(places(0).fold(term, |term, place| term.and(!place)), Term::or)
}
