//! Finding the rule behind a table.
//!
//! Finders look at the low part of a table and guess formulas. They need not be right: the simplest
//! guesses are checked against the whole table, and kept only if they predict all the rest, and the
//! evidence far outweighs the formula. A proof of the game then settles what it can of them.

mod confirm;
mod error;
mod evidence;
mod finders;
mod finding;
mod guess;
mod learnt;
mod proving;
mod sample;
mod scope;
mod subject;
mod term;
mod topic;

pub use error::Error;
pub use finding::{Finding, Warrant};
pub use guess::Family;
pub use learnt::Learnt;
pub use proving::{Proofs, Refuted};
pub use scope::Scope;
pub use subject::Subject;

use pilebase::Period;
use pilebase::position::{FEW_AXES, Numbering};

use crate::Solution;
use confirm::confirm;
use guess::Candidate;
use sample::{BagSample, BoxSample, Extent, LowPart, Series};
use topic::Topic;

/// The most guesses about one subject that get a pass over the table.
const MAX_PASSES: usize = 24;
/// How much longer than a finding another may be, if it has no exceptions.
const SLACK_BITS: f64 = 6.0;

/// What [`find`] found.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    /// Simplest first.
    pub findings: Vec<Finding>,
    /// The subjects of which nothing was found.
    pub unexplained: Vec<Subject>,
    /// What holds in the whole table, and is proved to fail beyond it.
    pub refuted: Vec<Refuted>,
}

/// Looks for patterns in a table's losing positions, losing openings, draws and Grundy values.
pub fn find(solution: &Solution) -> Result<Patterns, Error> {
    find_within(solution, &Scope::default(), None)
}

/// As [`find`], in some of the positions. The condition of each finding says which. With
/// `proofs` it also proves them, and offers automata.
pub fn find_within(
    solution: &Solution,
    scope: &Scope,
    proofs: Option<&Proofs>,
) -> Result<Patterns, Error> {
    let mut patterns = Patterns::default();
    for subject in Subject::of(solution)? {
        if !scope.applies_to(subject) {
            continue;
        }
        if solution.axes().len() > FEW_AXES && subject != Subject::Openings {
            patterns.unexplained.push(subject);
            continue;
        }
        let topic = Topic::new(solution, subject, scope);
        let extent = Extent::of(solution, &topic)?;
        if extent.positions == 0 && topic.filter.is_some() {
            continue;
        }
        let mut findings = explain(solution, &topic, &extent)?;
        if let Some(proofs) = proofs.filter(|_| extent.positions > 0) {
            let refuted = proofs.settle(&topic, &extent, &mut findings)?;
            patterns.refuted.extend(refuted);
        }
        if findings.is_empty() {
            patterns.unexplained.push(subject);
        }
        patterns.findings.extend(findings);
    }
    if patterns.findings.is_empty() && patterns.unexplained.is_empty() {
        return Err(Error::NothingSelected);
    }
    patterns.findings.sort_by(|a, b| a.bits.total_cmp(&b.bits));
    Ok(patterns)
}

fn explain(solution: &Solution, topic: &Topic, extent: &Extent) -> Result<Vec<Finding>, Error> {
    let mut search = Search {
        solution,
        topic,
        findings: Vec::new(),
    };
    if extent.positions == 0 {
        return Ok(search.findings);
    }
    if let Some(period) = solution.period()
        && topic.subject != Subject::Openings
    {
        let proved = prove(solution, topic, period)?;
        // A scope may end before the period starts.
        if proved.positions > 0 {
            search.findings.push(proved);
        }
    }
    match solution.numbering() {
        Numbering::Ranks(ranks) if topic.subject != Subject::Openings => {
            let sample = BagSample::of_low_part(solution, ranks, topic, extent)?;
            search.test(finders::in_bags(&sample), &sample.low_part())?;
        }
        Numbering::Ranks(_) | Numbering::Grid(_) | Numbering::Classes(_) => {
            search.in_box(extent)?
        }
    }
    Ok(search.findings)
}

/// The search for the patterns of one topic.
struct Search<'a> {
    solution: &'a Solution,
    topic: &'a Topic,
    findings: Vec<Finding>,
}

impl Search<'_> {
    fn in_box(&mut self, extent: &Extent) -> Result<(), Error> {
        let sample = BoxSample::of_low_part(self.solution, self.topic, extent)?;
        let low_part = sample.low_part();
        let candidates = finders::in_box(&sample);
        drop(sample);
        let has_slope = candidates
            .iter()
            .any(|it| it.guess.family == Family::Beatty);
        self.test(candidates, &low_part)?;

        // The low part gives only the first digits of a slope that has no name. What it predicts
        // is that some slope with those digits fits all the rest.
        if has_slope && self.findings.is_empty() {
            let all = BoxSample::of_share(self.solution, self.topic, extent, 1.0)?;
            self.test(finders::unnamed_slopes(&all), &low_part)?;
        }
        Ok(())
    }

    /// Adds the candidates that predict the table beyond its low part, and say something new.
    fn test(&mut self, candidates: Vec<Candidate>, low_part: &LowPart) -> Result<(), Error> {
        let mut passes = 0;
        for candidate in candidates {
            if passes == MAX_PASSES {
                break;
            }
            if !self.findings.iter().all(|known| adds_to(known, &candidate)) {
                continue;
            }
            passes += 1;
            let guess = &candidate.guess;
            let evidence = confirm(self.solution, self.topic, guess)?;
            let Some(evidence) = evidence.filter(|it| low_part.excuses(it.exceptions())) else {
                continue;
            };
            let finding = Finding::new(self.topic, guess, &evidence);
            if !self.has_formula_of(&finding) && evidence.supports(&guess.term, finding.bits) {
                self.findings.push(finding);
            }
        }
        Ok(())
    }

    fn has_formula_of(&self, finding: &Finding) -> bool {
        let is_same = |known: &Finding| known.formula == finding.formula;
        finding.formula.is_some() && self.findings.iter().any(is_same)
    }
}

/// All findings describe the same values. So a further one must be of another family, speak of
/// the whole table, and be about as short as any that does so already.
fn adds_to(known: &Finding, candidate: &Candidate) -> bool {
    if known.family.overlaps(candidate.guess.family) || candidate.guess.is_partial() {
        return false;
    }
    let slack = if candidate.is_exact() {
        SLACK_BITS
    } else {
        0.0
    };
    known.is_partial || candidate.bits <= known.bits + slack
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
    let evidence = confirm(solution, topic, &guess)?.ok_or(Error::BrokenPeriod)?;
    let mut finding = Finding::new(topic, &guess, &evidence);
    finding.warrant = Some(period.theorem().into());
    Ok(finding)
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
            prove(
                &kayles,
                &Topic::new(&kayles, subject, &Scope::default()),
                period,
            )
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
