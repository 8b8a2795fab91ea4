//! Finding the rule behind a table.
//!
//! Finders look at a sample and guess formulas. They need not be right: the simplest guesses are
//! checked against the whole table, and kept only if the evidence far outweighs the formula.

mod confirm;
mod error;
mod evidence;
mod finders;
mod finding;
mod sample;
mod subject;
mod term;

pub use error::Error;
pub use finding::Finding;
pub use subject::Subject;

use pilebase::Period;

use crate::Solution;
use confirm::confirm;
use sample::{Line, Sample};
use term::Term;

/// The most guesses about one subject that get a pass over the table.
const MAX_PASSES: usize = 12;

/// What [`find`] found.
#[derive(Clone, Debug)]
pub struct Patterns {
    /// Simplest first.
    pub findings: Vec<Finding>,
    /// The subjects of which nothing was found.
    pub unexplained: Vec<Subject>,
}

/// Looks for patterns in a table's losing positions, losing openings, draws and Grundy values.
pub fn find(solution: &Solution) -> Result<Patterns, Error> {
    let mut patterns = Patterns {
        findings: Vec::new(),
        unexplained: Vec::new(),
    };
    for subject in Subject::of(solution)? {
        let findings = explain(solution, subject)?;
        if findings.is_empty() {
            patterns.unexplained.push(subject);
        }
        patterns.findings.extend(findings);
    }
    patterns.findings.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    Ok(patterns)
}

fn explain(solution: &Solution, subject: Subject) -> Result<Vec<Finding>, Error> {
    let sample = subject.sample(solution)?;
    let mut findings = Vec::new();
    if let Some(period) = solution.period().filter(|_| subject != Subject::Openings) {
        findings.push(prove(solution, subject, &sample, period)?);
    }
    let mut passes = 0;
    for (guess, bits) in finders::guesses(&sample) {
        // All findings describe the same values, so a further one must be of another kind, exact and short.
        let adds_nothing = |known: &Finding| {
            let is_partial = !guess.from.is_empty();
            let is_longer = bits > known.bits + if bits > guess.bits { 0.0 } else { 6.0 };
            known.kind == guess.kind || is_partial || is_longer && known.condition.is_none()
        };
        if passes == MAX_PASSES || findings.iter().any(adds_nothing) {
            continue;
        }
        passes += 1;
        let Some(evidence) = confirm(solution, subject, &guess)? else {
            continue;
        };
        let finding = Finding::new(subject, &sample, &guess, &evidence);
        let is_new = findings
            .iter()
            .all(|known| known.formula.is_none() || known.formula != finding.formula);
        if is_new && evidence.supports(&guess.term, finding.bits) {
            findings.push(finding);
        }
    }
    Ok(findings)
}

/// The finding that follows from a proved period of the table's values.
fn prove(
    solution: &Solution,
    subject: Subject,
    sample: &Sample,
    period: Period,
) -> Result<Finding, Error> {
    let low = *sample.ranges[0].start();
    let start = period.preperiod().abs_diff(low);
    let values =
        (0..start + period.length()).map(|cell| Ok(subject.number(solution.value_at(cell)?)));
    let values = values.collect::<Result<Vec<u32>, Error>>()?;
    let line = Line {
        sample,
        variable: Term::Coordinate(0),
        low,
        values: &values,
    };
    let guess = finders::least_period(&line, start as usize);
    let Some(evidence) = confirm(solution, subject, &guess)? else {
        return Err(Error::BrokenPeriod);
    };
    Ok(Finding {
        theorem: Some(period.theorem()),
        ..Finding::new(subject, sample, &guess, &evidence)
    })
}

#[cfg(test)]
mod tests {
    use pilebase::{Table, Theorem};

    use super::*;

    #[test]
    fn a_recorded_period_is_checked_before_it_is_called_proved() {
        let kayles =
            Solution::new(Table::read("../query/tests/fixtures/v1-kayles-grundy.ptb").unwrap())
                .unwrap();
        let with = |subject: Subject, length| {
            prove(
                &kayles,
                subject,
                &subject.sample(&kayles).unwrap(),
                Period::new(71, length, Theorem::GuySmith),
            )
        };
        let line = with(Subject::Grundy, 12).unwrap().to_string();
        let start = "proved: Grundy values repeat with period 12 and preperiod 71 in n (for ever, by the Guy-Smith";
        assert!(line.starts_with(start), "{line}");
        assert_eq!(
            with(Subject::Losses, 12).unwrap().claim.as_deref(),
            Some("n == 0")
        );
        assert!(matches!(
            with(Subject::Grundy, 11),
            Err(Error::BrokenPeriod)
        ));
    }
}
