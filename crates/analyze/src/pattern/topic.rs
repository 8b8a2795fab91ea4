//! A subject in one table, and how formulas and findings speak of its positions.

use pilebase::position::Positions;
use pilebase_rules::interpreter::Formula;
use pilebase_rules::text::printable;

use super::guess::commas;
use super::scope::{Filter, Scope};
use super::subject::{Subject, opening_name};
use super::term::{Probe, Term};
use crate::answer::Selected;
use crate::{Error, Solution};

/// The words that an expression cannot use as names.
const KEYWORDS: [&str; 8] = ["if", "then", "else", "for", "in", "and", "or", "not"];

pub(super) struct Topic {
    pub subject: Subject,
    /// Whether the rules give the name `grundy` to something of their own.
    pub hides_grundy: bool,
    /// What selects its positions, unless it has them all.
    pub filter: Option<Filter>,
    variables: Variables,
    has_rules: bool,
}

/// What a formula reads.
enum Variables {
    /// Coordinates, with these names. The number of an opening counts as the only one.
    Axes(Vec<String>),
    Piles,
}

impl Topic {
    pub fn new(solution: &Solution, subject: Subject, scope: &Scope) -> Topic {
        let variables = match opening_name(solution) {
            Some(name) if subject == Subject::Openings => Variables::Axes(vec![name.into()]),
            _ => Variables::of(solution.positions()),
        };
        Topic {
            subject,
            hides_grundy: hides_grundy(solution),
            filter: scope.filter(subject),
            variables,
            has_rules: solution.game().is_some(),
        }
    }

    /// A test whether a position, or an opening, is one of the topic's.
    pub fn admits(&self) -> impl FnMut(Selected) -> Result<bool, Error> {
        let mut expression = self.filter.as_ref().map(|filter| filter.expression.clone());
        move |item| match &mut expression {
            Some(expression) => Ok(expression.evaluate(item)? != 0),
            None => Ok(true),
        }
    }

    /// Whether the values are 1 for the members of a set and 0 for the rest, or any numbers.
    pub fn is_set(&self) -> bool {
        self.subject.outcome().is_some()
    }

    /// The names that the variables of a term are spelled with.
    pub fn axis_names(&self) -> &[String] {
        match &self.variables {
            Variables::Axes(names) => names,
            Variables::Piles => &[],
        }
    }

    /// Whether the language can name every axis. Those of a game defined in Rust may be any text.
    pub fn is_writable(&self) -> bool {
        self.has_rules || self.axis_names().iter().all(|name| is_name(name))
    }

    pub fn spell(&self, term: &Term) -> String {
        term.spell(self.axis_names())
    }

    pub fn probe<'a>(&self, term: &'a Term) -> Probe<'a> {
        match self.variables {
            Variables::Axes(_) => Probe::on_coordinates(term),
            Variables::Piles => Probe::on_bags(term),
        }
    }

    /// `n = 3`, `(3, 5)` or `[5, 3]`.
    pub fn describe(&self, position: &[i64]) -> String {
        let numbers = commas(position);
        match &self.variables {
            Variables::Axes(names) if names.len() == 1 => format!("{} = {numbers}", names[0]),
            Variables::Axes(_) => format!("({numbers})"),
            Variables::Piles => format!("[{numbers}]"),
        }
    }

    /// The condition that holds at one position only.
    pub fn is_at(&self, position: &[i64]) -> Term {
        let numbers = position.iter().copied().enumerate();
        match self.variables {
            Variables::Axes(_) => {
                Term::all(numbers.map(|(axis, x)| Term::coordinate(axis).equals(x)))
            }
            // The count comes first, so that no pile past the last is read.
            Variables::Piles => numbers
                .map(|(index, pile)| Term::pile_at(index).equals(pile))
                .fold(Term::pile_count().equals(position.len() as i64), Term::and),
        }
    }
}

impl Variables {
    fn of(positions: Positions) -> Variables {
        match positions {
            Positions::Coordinates(coordinates) => {
                let names = coordinates.axes().iter().map(|axis| printable(axis.name()));
                Variables::Axes(names.map(String::from).collect())
            }
            Positions::Bags(_) => Variables::Piles,
        }
    }
}

fn hides_grundy(solution: &Solution) -> bool {
    let axes = solution.axes();
    let is_valid = |text| Formula::new(text, solution.game(), &[]).is_ok();
    axes.iter().any(|axis| axis.name() == "grundy") || is_valid("grundy") || is_valid("len(grundy)")
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !KEYWORDS.contains(&text)
}
