//! `pilebase pattern`.

use std::io::{self, Write};
use std::time::Duration;

use pilebase::position::FEW_AXES;
use pilebase_analyze::Solution;
use pilebase_analyze::pattern::{self, Patterns, Refuted, Subject};
use pilebase_analyze::picture::Cut;
use pilebase_front::patterns::{find, to_json};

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
    let patterns = find(
        &solution,
        &args.cuts,
        args.condition.as_deref(),
        args.budget,
    )?;
    for Refuted { statement, place } in &patterns.refuted {
        let note = format_args!("in this table {statement}, but that fails at {place}");
        remark("note", note);
    }
    if args.json {
        return print_json(format_args!("{:#}", to_json(&patterns)));
    }
    Ok(write_lines(&patterns, &solution, &mut io::stdout().lock())?)
}

fn write_lines(patterns: &Patterns, solution: &Solution, out: &mut impl Write) -> io::Result<()> {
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
        remark("note", advice(solution));
    } else {
        remark("note", nothing);
    }
    Ok(())
}

/// What to try where nothing is found.
fn advice(solution: &Solution) -> String {
    match solution.axes().len() {
        ..=FEW_AXES => {
            "a larger table gives more evidence, and `pilebase plot` may show more".into()
        }
        axes => format!(
            "patterns are sought in up to {FEW_AXES} axes, and this game has {axes}; try a smaller board"
        ),
    }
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
