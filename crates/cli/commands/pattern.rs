//! `pilebase pattern`.

use std::io::{self, Write};

use pilebase_analyze::pattern::{self, Finding, Subject};
use serde_json::{Value, json};

use crate::failure::Failure;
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
    let mut out = io::stdout().lock();
    if args.json {
        let findings: Vec<Value> = patterns.findings.iter().map(to_json).collect();
        let unexplained: Vec<&str> = patterns.unexplained.iter().copied().map(key).collect();
        return Ok(writeln!(
            out,
            "{:#}",
            json!({ "findings": findings, "unexplained": unexplained })
        )?);
    }
    patterns
        .findings
        .iter()
        .try_for_each(|finding| writeln!(out, "{finding}"))?;
    let subjects: Vec<String> = patterns
        .unexplained
        .iter()
        .map(Subject::to_string)
        .collect();
    let nothing = format!("no pattern found in the {}", subjects.join(" or the "));
    if patterns.findings.is_empty() {
        writeln!(out, "{nothing}")?;
        let _ = writeln!(
            io::stderr(),
            "note: a larger table gives more evidence, and `pilebase plot` may show more"
        );
    } else if !subjects.is_empty() {
        let _ = writeln!(io::stderr(), "note: {nothing}");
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

fn to_json(finding: &Finding) -> Value {
    json!({
        "status": finding.status(),
        "theorem": finding.theorem.map(|theorem| theorem.to_string()),
        "subject": key(finding.subject),
        "kind": finding.kind,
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
