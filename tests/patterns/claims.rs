//! Checking a finding's formula, claim and condition with the rule interpreter.

use pilebase::{Outcome, Value};
use pilebase_analyze::Solution;
use pilebase_analyze::pattern::{Finding, Subject};
use pilebase_rules::interpreter::{Formula, Walker};

/// Panics unless the finding is true of the whole table, and counts its positions rightly.
pub fn check(solution: &Solution, finding: &Finding) {
    assert_eq!(finding.positions, audit(solution, finding), "{finding}");
}

/// Panics unless the finding is true of a table, and says of how many positions it speaks there.
pub fn audit(solution: &Solution, finding: &Finding) -> u64 {
    let mut audit = Audit::new(solution, finding);
    if finding.subject == Subject::Openings {
        let mut walker = Walker::new(solution.game().unwrap());
        let walk = walker.openings(|n, position| {
            audit.visit(position, &[n], solution.value(position).unwrap());
            true
        });
        walk.unwrap();
    } else {
        let walk = solution.each(None, |position, value| {
            audit.visit(position, position, value);
            Ok(true)
        });
        walk.unwrap();
    }
    audit.positions
}

/// The texts of a finding, parsed afresh.
struct Audit<'a> {
    finding: &'a Finding,
    condition: Option<Formula>,
    formula: Option<Formula>,
    claim: Option<Formula>,
    /// How many have met the condition so far.
    positions: u64,
}

impl<'a> Audit<'a> {
    fn new(solution: &Solution, finding: &'a Finding) -> Audit<'a> {
        let mut names = vec!["grundy"];
        if finding.subject == Subject::Openings {
            let opening = solution.game().unwrap().program().opening.as_ref();
            names.push(&opening.unwrap().name);
        } else {
            names.extend(solution.axes().iter().map(|axis| axis.name()));
        }
        let parse = |text: &String| Formula::new(text, solution.game(), &names).unwrap();
        Audit {
            finding,
            condition: finding.condition.as_ref().map(parse),
            formula: finding.formula.as_ref().map(parse),
            claim: finding.claim.as_ref().map(parse),
            positions: 0,
        }
    }

    /// `named` has what the finding calls the position: its coordinates, or its opening's number.
    fn visit(&mut self, position: &[i64], named: &[i64], value: Value) {
        let grundy = value.grundy().map_or(-1, i64::from);
        let variables = [&[grundy], named].concat();
        let evaluate = |formula: &mut Option<Formula>| {
            Some(formula.as_mut()?.evaluate(position, &variables).unwrap())
        };
        if evaluate(&mut self.condition) == Some(0) {
            return;
        }
        self.positions += 1;

        let finding = self.finding;
        let loses = i64::from(value.outcome() == Outcome::Lose);
        let expected = match finding.subject {
            Subject::Grundy => grundy,
            Subject::Draws => i64::from(value.outcome() == Outcome::Draw),
            Subject::Losses | Subject::Openings => loses,
        };
        if let Some(given) = evaluate(&mut self.formula) {
            assert_eq!(given, expected, "the formula fails at {named:?}: {finding}");
        }
        if let Some(given) = evaluate(&mut self.claim) {
            assert_eq!(given, loses, "the claim fails at {named:?}: {finding}");
        }
    }
}
