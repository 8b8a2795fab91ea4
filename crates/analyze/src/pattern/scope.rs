//! The positions that the user asks about: some ranges of the axes, and a condition.
//!
//! Both become one expression, which selects the positions here and is printed for `verify`.

use pilebase::position::Positions;
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Formula, RowFormula};

use super::{Error, Subject};
use crate::Solution;
use crate::answer::{Expression, Selection};
use crate::picture::{Cut, check_cuts};

/// The part of a table in which patterns are sought. The default is all of it.
#[derive(Clone, Default)]
pub struct Scope(Option<Restriction>);

#[derive(Clone)]
struct Restriction {
    /// All of these hold. Each binds at least as tightly as `and`.
    clauses: Vec<String>,
    /// The same on one line, with no brackets to spare.
    text: String,
    /// `None` if the condition names the number of an opening.
    on_positions: Option<Expression>,
    /// `None` if there are no openings.
    on_openings: Option<Expression>,
}

/// What selects the positions, or the openings, of one subject.
#[derive(Clone)]
pub(super) struct Filter {
    clauses: Vec<String>,
    pub text: String,
    pub expression: Expression,
}

impl Scope {
    /// The positions within all the cuts at which the condition holds.
    pub fn new(solution: &Solution, cuts: &[Cut], condition: Option<&str>) -> Result<Scope, Error> {
        check_cuts(solution, cuts)?;
        let mut clauses: Vec<String> = cuts.iter().flat_map(|cut| bounds(solution, cut)).collect();
        let mut text = clauses.join(" and ");
        if let Some(condition) = condition {
            // On its own, so that an error points into what the user wrote.
            Restriction::new(solution, Vec::new(), condition.into())?;
            let condition = on_one_line(condition);
            clauses.push(format!("({condition})"));
            text = match clauses.len() {
                1 => condition,
                _ => clauses.join(" and "),
            };
        }
        if clauses.is_empty() {
            return Ok(Scope(None));
        }
        Ok(Scope(Some(Restriction::new(solution, clauses, text)?)))
    }

    /// Lets it select a row of positions at a time, as [`Expression::compile`] does.
    pub fn compile(
        &mut self,
        solution: &Solution,
        compile: fn(&Game, &Formula) -> Option<Box<dyn RowFormula>>,
    ) {
        if let Some(restriction) = &mut self.0
            && let Some(expression) = &mut restriction.on_positions
        {
            expression.compile(solution, compile);
        }
    }

    /// Whether the condition means anything for a subject.
    pub(super) fn applies_to(&self, subject: Subject) -> bool {
        self.0.is_none() || self.filter(subject).is_some()
    }

    pub(super) fn filter(&self, subject: Subject) -> Option<Filter> {
        let restriction = self.0.as_ref()?;
        let expression = match subject {
            Subject::Openings => &restriction.on_openings,
            Subject::Losses | Subject::Draws | Subject::Grundy => &restriction.on_positions,
        };
        Some(Filter {
            clauses: restriction.clauses.clone(),
            text: restriction.text.clone(),
            expression: expression.clone()?,
        })
    }
}

impl Restriction {
    fn new(solution: &Solution, clauses: Vec<String>, text: String) -> Result<Restriction, Error> {
        let on_openings = solution
            .game_with_openings()
            .and_then(|_| Expression::new(solution, &text, true).ok());
        let on_positions = match Expression::new(solution, &text, false) {
            Ok(expression) => Some(expression),
            Err(_) if on_openings.is_some() => None,
            Err(error) => return Err(Error::Condition(error)),
        };
        Ok(Restriction {
            clauses,
            text,
            on_positions,
            on_openings,
        })
    }
}

impl Filter {
    /// Its positions, to be walked in order.
    pub fn selection(&self) -> Selection {
        Selection {
            condition: Some(self.expression.clone()),
            ..Selection::default()
        }
    }

    /// The text that also asks for some comparisons.
    pub fn and(&self, comparisons: &str) -> String {
        format!("{} and {comparisons}", self.clauses.join(" and "))
    }
}

/// The comparisons that a cut stands for. An open end gets none, so it stays open in a larger table.
fn bounds(solution: &Solution, cut: &Cut) -> Vec<String> {
    let number = match (solution.positions(), cut.axis.as_str()) {
        (Positions::Coordinates(_), axis) => axis,
        (Positions::Bags(_), "count") => "len(piles)",
        (Positions::Bags(_), "total") => "sum(piles)",
        (Positions::Bags(_), _) => "(if len(piles) == 0 then 0 else max(piles))",
    };
    if let Some(fixed) = cut.low.filter(|_| cut.low == cut.high) {
        return vec![format!("{number} == {fixed}")];
    }
    let from = cut.low.map(|low| format!("{number} >= {low}"));
    let to = cut.high.map(|high| format!("{number} <= {high}"));
    from.into_iter().chain(to).collect()
}

/// Without comments, which would swallow what is put after them.
fn on_one_line(condition: &str) -> String {
    let lines = condition.split(['\n', '\r']);
    let code = lines.filter_map(|line| line.split('#').next());
    let words: Vec<&str> = code.flat_map(str::split_whitespace).collect();
    words.join(" ")
}
