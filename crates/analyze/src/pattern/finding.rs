//! A confirmed pattern, in words and as a claim.

use std::fmt;

use pilebase::Theorem;

use super::evidence::{Exception, GuessEvidence};
use super::guess::{Family, Guess, list};
use super::learnt::Learnt;
use super::subject::Subject;
use super::term::Term;
use super::topic::Topic;

/// Longer formulas are a copy of the table rather than a description, and are not printed.
const LONGEST_FORMULA: usize = 2000;

/// What makes a finding true beyond the table.
#[derive(Clone, Debug)]
pub struct Warrant {
    /// How far, such as `for ever`.
    pub range: String,
    /// A theorem, or an automaton that was checked against the rules.
    pub means: String,
}

impl From<Theorem> for Warrant {
    fn from(theorem: Theorem) -> Warrant {
        Warrant {
            range: "for ever".into(),
            means: theorem.to_string(),
        }
    }
}

/// A pattern that holds in the whole table. It displays as one line.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What it speaks of.
    pub subject: Subject,
    /// The kind of pattern.
    pub family: Family,
    /// The pattern in words.
    pub statement: String,
    /// What proves it beyond the table, if anything does.
    pub warrant: Option<Warrant>,
    /// The automaton, if that is the pattern and it is only observed.
    pub learnt: Option<Learnt>,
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
    /// Whether it leaves out some of the positions that were asked about.
    pub(super) is_partial: bool,
    /// The part of the condition that the user gave.
    scope: Option<String>,
}

impl Finding {
    pub(super) fn new(topic: &Topic, guess: &Guess, evidence: &GuessEvidence) -> Finding {
        let exceptions = evidence.exceptions();
        let term = with_exceptions(topic, guess.term.clone(), exceptions);
        let formula = (guess.is_formula && topic.is_writable())
            .then(|| topic.spell(&term))
            .filter(|text| text.len() <= LONGEST_FORMULA);
        let claim = formula.as_ref().and_then(|text| claim(topic, &term, text));
        let positions = exceptions.iter().map(|exception| &exception.position);
        Finding {
            subject: topic.subject,
            family: guess.family,
            statement: statement(topic, guess, exceptions),
            warrant: None,
            learnt: None,
            positions: evidence.positions(),
            formula,
            claim,
            condition: condition(topic, guess),
            exceptions: positions.cloned().collect(),
            bits: guess.bits + evidence.exception_bits(),
            is_partial: guess.is_partial(),
            scope: topic.filter.as_ref().map(|filter| filter.text.clone()),
        }
    }

    /// That an automaton, which has this name, gives all the topic's values. It comes after any formula.
    pub(super) fn of_automaton(topic: &Topic, name: &str, positions: u64) -> Finding {
        let scope = topic.filter.as_ref().map(|filter| filter.text.clone());
        Finding {
            subject: topic.subject,
            family: Family::Automaton,
            statement: format!("{} are given by {name}", topic.subject),
            warrant: None,
            learnt: None,
            positions,
            formula: None,
            claim: None,
            condition: scope.clone(),
            exceptions: Vec::new(),
            bits: f64::INFINITY,
            is_partial: false,
            scope,
        }
    }

    /// `proved` or `observed`.
    pub fn status(&self) -> &'static str {
        match self.warrant {
            Some(_) => "proved",
            None => "observed",
        }
    }

    /// How far the pattern is known to hold.
    fn grounds(&self) -> String {
        if let Some(Warrant { range, means }) = &self.warrant {
            return match &self.scope {
                _ if self.family == Family::Automaton => range.clone(),
                Some(scope) => format!("{range} where {scope}, by {means}"),
                None => format!("{range}, by {means}"),
            };
        }
        let unit = match self.subject {
            Subject::Openings => "openings",
            Subject::Losses | Subject::Draws | Subject::Grundy => "positions",
        };
        match &self.condition {
            Some(condition) => format!("over all {} {unit} with {condition}", self.positions),
            None => format!("over all {} {unit}", self.positions),
        }
    }

    /// The arguments for `verify`, each after a space.
    fn write_arguments(&self, claim: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.subject == Subject::Openings {
            write!(f, " --openings")?;
        }
        if let Some(condition) = &self.condition {
            write!(f, " --where '{condition}'")?;
        }
        write!(f, " --claim '{claim}'")
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {} ({})",
            self.status(),
            self.statement,
            self.grounds()
        )?;
        if let Some(claim) = &self.claim {
            write!(f, ":")?;
            self.write_arguments(claim, f)?;
        } else if let Some(formula) = &self.formula {
            write!(f, ": {formula}")?;
        }
        Ok(())
    }
}

/// What the user asked about, and where in that the guess starts to hold.
fn condition(topic: &Topic, guess: &Guess) -> Option<String> {
    let start = guess.is_partial().then(|| topic.spell(&guess.condition()));
    match (&topic.filter, start) {
        (Some(filter), Some(start)) => Some(filter.and(&start)),
        (Some(filter), None) => Some(filter.text.clone()),
        (None, start) => start,
    }
}

fn statement(topic: &Topic, guess: &Guess, exceptions: &[Exception]) -> String {
    let subject = topic.subject;
    if exceptions.is_empty() {
        return format!("{subject} {}", guess.words);
    }
    let places = exceptions.iter().map(|at| topic.describe(&at.position));
    let places = list(places, "and");
    let is_empty_set = topic.is_set() && guess.term.as_number() == Some(0);
    if is_empty_set && !guess.is_partial() {
        format!("{subject} are only {places}")
    } else {
        format!("{subject} {}, except at {places}", guess.words)
    }
}

/// What is true exactly of the losing positions, if the formula is right.
fn claim(topic: &Topic, term: &Term, formula: &str) -> Option<String> {
    match topic.subject {
        Subject::Losses | Subject::Openings => Some(formula.into()),
        Subject::Draws => None,
        Subject::Grundy if topic.hides_grundy => None,
        // Where the formula is right this says "Grundy value 0", and elsewhere the opposite.
        Subject::Grundy => {
            let formula = term.spell_operand(topic.axis_names());
            Some(format!("(grundy == {formula}) == (grundy == 0)"))
        }
    }
}

/// The term, put right where it is wrong.
fn with_exceptions(topic: &Topic, mut term: Term, exceptions: &[Exception]) -> Term {
    let is_at = |exception: &Exception| topic.is_at(&exception.position);
    if topic.is_set() {
        for outsider in exceptions.iter().filter(|exception| exception.value == 0) {
            term = term.and(!is_at(outsider));
        }
        for member in exceptions.iter().filter(|exception| exception.value == 1) {
            term = term.or(is_at(member));
        }
    } else {
        for exception in exceptions.iter().rev() {
            term = is_at(exception).choose(i64::from(exception.value).into(), term);
        }
    }
    term
}
