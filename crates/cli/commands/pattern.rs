//! `pilebase pattern`.

use std::io::{self, Write};

use pilebase_analyze::pattern::{self, Finding, Patterns, Subject};
use serde_json::{Value, json};

use crate::failure::{Failure, remark};
use crate::support::output::print_json;
use crate::support::source::TableArgs;

/// Look for the rule behind the losing positions, losing openings, draws and Grundy values
///
/// Each finding is a line, simplest first. `proved:` holds for ever, by the theorem named.
/// `observed:` holds in the whole table, which is evidence and no proof. A line ends with
/// arguments for `pilebase verify`, where the rule language can say the pattern.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pilebase pattern wythoff
  pilebase pattern subtraction --set takes=2,5,7 --value grundy
  pilebase pattern merge --json")]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let patterns = pattern::find(&args.table.open()?)?;
    if args.json {
        return print_json(format_args!("{:#}", to_json(&patterns)));
    }
    Ok(write_lines(&patterns, &mut io::stdout().lock())?)
}

fn write_lines(patterns: &Patterns, out: &mut impl Write) -> io::Result<()> {
    for finding in &patterns.findings {
        writeln!(out, "{finding}")?;
    }
    if patterns.unexplained.is_empty() {
        return Ok(());
    }
    let subjects: Vec<String> = patterns
        .unexplained
        .iter()
        .map(Subject::to_string)
        .collect();
    let nothing = format!("no pattern found in the {}", subjects.join(" or the "));
    if patterns.findings.is_empty() {
        writeln!(out, "{nothing}")?;
        let advice = "a larger table gives more evidence, and `pilebase plot` may show more";
        remark("note", advice);
    } else {
        remark("note", nothing);
    }
    Ok(())
}

impl From<pattern::Error> for Failure {
    fn from(error: pattern::Error) -> Failure {
        match error {
            pattern::Error::Solution(error) => error.into(),
            pattern::Error::BrokenPeriod => Failure::Failed(error.to_string()),
        }
    }
}

fn to_json(patterns: &Patterns) -> Value {
    let findings: Vec<Value> = patterns.findings.iter().map(finding_to_json).collect();
    let unexplained: Vec<&str> = patterns.unexplained.iter().copied().map(key).collect();
    json!({ "findings": findings, "unexplained": unexplained })
}

fn finding_to_json(finding: &Finding) -> Value {
    json!({
        "status": finding.status(),
        "theorem": finding.theorem.map(|theorem| theorem.to_string()),
        "subject": key(finding.subject),
        "kind": finding.family.name(),
        "statement": finding.statement,
        "positions": finding.positions,
        "exceptions": finding.exceptions,
        "formula": finding.formula,
        "where": finding.condition,
        "claim": finding.claim,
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
