//! `pilebase pattern`.

use std::io::{self, Write};
use std::time::Duration;

use pilebase_analyze::pattern::{self, Finding, Learnt, Patterns, Proofs, Refuted, Scope, Subject};
use pilebase_analyze::picture::Cut;
use pilebase_generate::inspect::{compile_formula, solve_by};
use serde_json::{Value, json};

use crate::failure::{Failure, remark};
use crate::support::output::print_json;
use crate::support::proving;
use crate::support::source::TableArgs;

/// Look for the rule behind the losing positions, losing openings, draws and Grundy values
///
/// Each finding is a line, simplest first. `proved:` holds at every size, by the means named.
/// `observed:` was guessed from a quarter of the table and holds in all of it, which is evidence
/// and no proof. A line ends with arguments for `pilebase verify`, where the rule language can say
/// the pattern.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pilebase pattern wythoff
  pilebase pattern subtraction --set takes=2,5,7 --value grundy
  pilebase pattern nim c=0 --where 'a > 0'
  pilebase pattern merge --json")]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Look only at a range (a=0..30, a=0..=30, a=100..) or a fixed value (a=5) of an axis. Bags
    /// have count, total and size
    #[arg(value_name = "AXIS=RANGE")]
    cuts: Vec<Cut>,
    /// Look only where this expression holds
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Seek a proof for about this long
    #[arg(long, value_name = "SECONDS", value_parser = proving::seconds, default_value = "1")]
    budget: Duration,
    /// Report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let solution = args.table.open()?;
    let mut scope = Scope::new(&solution, &args.cuts, args.condition.as_deref())?;
    scope.compile(&solution, compile_formula);
    let proofs = Proofs::new(&solution, &solve_by, args.budget);
    let patterns = pattern::find_within(&solution, &scope, Some(&proofs))?;
    for Refuted { statement, place } in &patterns.refuted {
        let note = format_args!("in this table {statement}, but that fails at {place}");
        remark("note", note);
    }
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
            pattern::Error::Cut(error) => Failure::usage(error),
            pattern::Error::Condition(error) => Failure::usage(error.in_file("--where")),
            pattern::Error::NothingSelected => {
                Failure::Failed(format!("{error}\n  help: widen --where, or the table"))
            }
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
