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
    /// The expression for `verify --claim`, which cannot speak of draws. It goes with `--where` if
    /// there is a condition, and with `--openings` if they are the subject.
    pub claim: Option<String>,
    /// The condition under which it holds, if that is not everywhere.
    pub condition: Option<String>,
    /// The positions that break the pattern. The formula allows for them.
    pub exceptions: Vec<Vec<i64>>,
    /// The size of the formula and its exceptions, by which findings are ordered.
    pub(super) bits: f64,
}

impl Finding {
    pub(super) fn new(
        subject: Subject,
        sample: &Sample,
        guess: &Guess,
        evidence: &Evidence,
    ) -> Finding {
        let mut statement = format!("{subject} {}", guess.words);
        let mut term = guess.term.clone();
        if !evidence.exceptions.is_empty() {
            let places = evidence
                .exceptions
                .iter()
                .map(|(position, _)| place(sample, position));
            statement = match guess.term {
                Term::Number(0) if sample.is_set && guess.from.is_empty() => {
                    format!("{subject} are only {}", list(places, "and"))
                }
                _ => format!("{statement}, except at {}", list(places, "and")),
            };
            term = with_exceptions(term, sample, &evidence.exceptions);
        }
        let writable = guess.is_formula && sample.names.iter().all(|name| is_name(name));
        let condition = (!guess.from.is_empty()).then(|| sample.spell(&guess.condition()));
        let formula = writable
            .then(|| sample.spell(&term))
            .filter(|text| text.len() <= LONGEST_FORMULA);
        let claim = formula.clone().and_then(|formula| match subject {
            Subject::Losses | Subject::Openings => Some(formula),
            Subject::Grundy if !sample.hides_grundy => {
                // Where the formula is right this says "Grundy value 0", and where it is wrong the opposite.
                Some(format!(
                    "(grundy == {}) == (grundy == 0)",
                    term.spell_operand(&sample.names)
                ))
            }
            Subject::Grundy | Subject::Draws => None,
        });
        Finding {
            subject,
            kind: guess.kind,
            statement,
            theorem: None,
            positions: evidence.positions(),
            formula,
            claim,
            condition,
            exceptions: evidence
                .exceptions
                .iter()
                .map(|(position, _)| position.clone())
                .collect(),
            bits: guess.bits + evidence.exception_bits(),
        }
    }

    /// `proved` or `observed`.
    pub fn status(&self) -> &'static str {
        if self.theorem.is_some() {
            "proved"
        } else {
            "observed"
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.subject == Subject::Openings {
            "openings"
        } else {
            "positions"
        };
        write!(f, "{}: {} (", self.status(), self.statement)?;
        match (self.theorem, &self.condition) {
            (Some(theorem), _) => write!(f, "for ever, by {theorem})")?,
            (None, Some(condition)) => {
                write!(f, "over all {} {unit} with {condition})", self.positions)?
            }
            (None, None) => write!(f, "over all {} {unit})", self.positions)?,
        }
        let Some(claim) = &self.claim else {
            return self
                .formula
                .iter()
                .try_for_each(|formula| write!(f, ": {formula}"));
        };
        f.write_str(if self.subject == Subject::Openings {
            ": --openings"
        } else {
            ":"
        })?;
        self.condition
            .iter()
            .try_for_each(|condition| write!(f, " --where '{condition}'"))?;
        write!(f, " --claim '{claim}'")
    }
}

/// Whether the language can name an axis so. Those of a game defined in Rust may be any text.
fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !["if", "then", "else", "for", "in", "and", "or", "not"].contains(&name)
}

fn place(sample: &Sample, position: &[i64]) -> String {
    match &sample.names[..] {
        [] => format!("{position:?}"),
        [name] => format!("{name} = {}", position[0]),
        _ => format!(
            "({})",
            position
                .iter()
                .map(i64::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        ),
    }
}

fn with_exceptions(term: Term, sample: &Sample, exceptions: &[(Vec<i64>, u32)]) -> Term {
    let is_at = |position: &[i64]| {
        let count = sample
            .names
            .is_empty()
            .then(|| Term::pile_count().equals(position.len() as i64));
        Term::all(
            count.into_iter().chain(
                position
                    .iter()
                    .enumerate()
                    .map(|(at, &x)| Term::Coordinate(at).equals(x)),
            ),
        )
    };
    if !sample.is_set {
        let patch = |rest, (position, value): &(Vec<i64>, u32)| {
            is_at(position).choose(i64::from(*value).into(), rest)
        };
        return exceptions.iter().rev().fold(term, patch);
    }
    let places = |wanted| {
        exceptions
            .iter()
            .filter(move |(_, value)| *value == wanted)
            .map(|(place, _)| is_at(place))
    };
    places(1).fold(
        places(0).fold(term, |term, place| term.and(!place)),
        Term::or,
    )
}
