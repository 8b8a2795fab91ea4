//! Finding the rule behind a table.
//!
//! Finders look at a sample and guess formulas. They need not be right: the simplest guesses are
//! checked against the whole table, and kept only if the evidence far outweighs the formula.

mod confirm;
mod error;
mod evidence;
mod finders;
mod finding;
mod guess;
mod sample;
mod subject;
mod term;
mod topic;

pub use error::Error;
pub use finding::Finding;
pub use guess::Family;
pub use subject::Subject;

use pilebase::Period;
use pilebase::position::Numbering;

use crate::Solution;
use confirm::confirm;
use guess::Candidate;
use sample::{BagSample, BoxSample, Series};
use topic::Topic;

/// The most guesses about one subject that get a pass over the table.
const MAX_PASSES: usize = 12;
/// How much longer than a finding another may be, if it has no exceptions.
const SLACK_BITS: f64 = 6.0;

/// What [`find`] found.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    /// Simplest first.
    pub findings: Vec<Finding>,
    /// The subjects of which nothing was found.
    pub unexplained: Vec<Subject>,
}

/// Looks for patterns in a table's losing positions, losing openings, draws and Grundy values.
pub fn find(solution: &Solution) -> Result<Patterns, Error> {
    let mut patterns = Patterns::default();
    for subject in Subject::of(solution)? {
        let findings = explain(solution, &Topic::new(solution, subject))?;
        if findings.is_empty() {
            patterns.unexplained.push(subject);
        }
        patterns.findings.extend(findings);
    }
    patterns.findings.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    Ok(patterns)
}

fn explain(solution: &Solution, topic: &Topic) -> Result<Vec<Finding>, Error> {
    let candidates = candidates(solution, topic)?;
    let mut findings = Vec::new();
    if let Some(period) = solution.period()
        && topic.subject != Subject::Openings
    {
        findings.push(prove(solution, topic, period)?);
    }
    let mut passes = 0;
    for candidate in candidates {
        if passes == MAX_PASSES {
            break;
        }
        if !findings.iter().all(|known| adds_to(known, &candidate)) {
            continue;
        }
        passes += 1;
        let guess = &candidate.guess;
        let Some(evidence) = confirm(solution, topic.subject, guess)? else {
            continue;
        };
        let finding = Finding::new(topic, guess, &evidence);
        let is_known = finding.formula.is_some()
            && findings
                .iter()
                .any(|known| known.formula == finding.formula);
        if !is_known && evidence.supports(&guess.term, finding.bits) {
            findings.push(finding);
        }
    }
    Ok(findings)
}

/// Reads a sample, and gives the guesses that fit it in the order in which to try them.
fn candidates(solution: &Solution, topic: &Topic) -> Result<Vec<Candidate>, Error> {
    if topic.subject == Subject::Openings {
        return Ok(finders::in_box(&BoxSample::of_openings(solution, topic)?));
    }
    Ok(match solution.numbering() {
        Numbering::Grid(grid) => finders::in_box(&BoxSample::of_grid(solution, grid, topic)?),
        Numbering::Ranks(ranks) => finders::in_bags(&BagSample::read(solution, ranks, topic)?),
    })
}

/// All findings describe the same values. So a further one must be of another family, speak of
/// the whole table, and be about as short as any that does so already.
fn adds_to(known: &Finding, candidate: &Candidate) -> bool {
    if known.family == candidate.guess.family || candidate.guess.is_partial() {
        return false;
    }
    let slack = if candidate.is_exact() {
        SLACK_BITS
    } else {
        0.0
    };
    known.condition.is_some() || candidate.bits <= known.bits + slack
}

/// The finding that follows from a proved period of the table's values.
fn prove(solution: &Solution, topic: &Topic, period: Period) -> Result<Finding, Error> {
    // Only a table of one axis has a period.
    let axis = &solution.axes()[0];
    let start = period.preperiod().abs_diff(axis.low());
    let mut values = Vec::new();
    for cell in 0..start + period.length() {
        values.push(topic.subject.number(solution.value_at(cell)?));
    }
    let series = Series::of_only_axis(topic, axis, &values);
    let guess = finders::least_period(&series, start as usize);
    let evidence = confirm(solution, topic.subject, &guess)?.ok_or(Error::BrokenPeriod)?;
    Ok(Finding {
        theorem: Some(period.theorem()),
        ..Finding::new(topic, &guess, &evidence)
    })
}

#[cfg(test)]
mod tests {
    use pilebase::{Table, Theorem};

    use super::*;

    #[test]
    fn a_recorded_period_is_checked_before_it_is_called_proved() {
        let table = Table::read("../query/tests/fixtures/v1-kayles-grundy.ptb").unwrap();
        let kayles = Solution::new(table).unwrap();
        let with = |subject, length| {
            let period = Period::new(71, length, Theorem::GuySmith);
            prove(&kayles, &Topic::new(&kayles, subject), period)
        };
        let line = with(Subject::Grundy, 12).unwrap().to_string();
        let start = "proved: Grundy values repeat with period 12 and preperiod 71 in n \
                     (for ever, by the Guy-Smith";
        assert!(line.starts_with(start), "{line}");
        let losses = with(Subject::Losses, 12).unwrap();
        assert_eq!(losses.claim.as_deref(), Some("n == 0"));
        assert!(matches!(
            with(Subject::Grundy, 11),
            Err(Error::BrokenPeriod)
        ));
    }
}
