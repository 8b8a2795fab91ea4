//! The rule behind a table.

use std::time::Duration;

use pilebase_analyze::Solution;
use pilebase_analyze::pattern::{self, Error, Finding, Learnt, Patterns, Proofs, Scope, Subject};
use pilebase_analyze::picture::Cut;
use pilebase_generate::inspect::{compile_formula, solve_by};
use serde_json::{Value, json};

/// Looks within some cuts and where a condition holds, and seeks proofs for about so much `time`.
pub fn find(
    solution: &Solution,
    cuts: &[Cut],
    condition: Option<&str>,
    time: Duration,
) -> Result<Patterns, Error> {
    let mut scope = Scope::new(solution, cuts, condition)?;
    scope.compile(solution, compile_formula);
    let proofs = Proofs::new(solution, &solve_by, time);
    pattern::find_within(solution, &scope, Some(&proofs))
}

/// Each finding, with the line that it displays as in `text`.
pub fn with_texts(patterns: &Patterns) -> Value {
    let with_text = |finding: &Finding| {
        let mut object = finding_to_json(finding);
        object["text"] = finding.to_string().into();
        object
    };
    patterns.findings.iter().map(with_text).collect()
}

/// The findings, and the subjects that have none.
pub fn to_json(patterns: &Patterns) -> Value {
    let findings: Vec<Value> = patterns.findings.iter().map(finding_to_json).collect();
    let unexplained: Vec<&str> = patterns.unexplained.iter().copied().map(key).collect();
    json!({ "findings": findings, "unexplained": unexplained })
}

fn finding_to_json(finding: &Finding) -> Value {
    json!({
        "status": finding.status(),
        "theorem": finding.warrant.as_ref().map(|warrant| &warrant.means),
        "subject": key(finding.subject),
        "kind": finding.family.name(),
        "statement": finding.statement,
        "positions": finding.positions,
        "exceptions": finding.exceptions,
        "formula": finding.formula,
        "where": finding.condition,
        "claim": finding.claim,
        "automaton": finding.learnt.as_ref().map(learnt_to_json),
    })
}

fn learnt_to_json(learnt: &Learnt) -> Value {
    json!({
        "numeration": learnt.numeration().to_string(),
        "numbers": learnt.numbers,
        "next": learnt.next(),
        "values": learnt.values(),
    })
}

fn key(subject: Subject) -> &'static str {
    match subject {
        Subject::Losses => "losses",
        Subject::Openings => "openings",
        Subject::Draws => "draws",
        Subject::Grundy => "grundy",
    }
}
