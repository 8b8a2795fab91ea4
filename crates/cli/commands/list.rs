//! `pilebase list`: a table's positions, their number, or a sum over them.

use std::io::Write;

use pilebase::Outcome;
use pilebase_analyze::Solution;
use pilebase_analyze::answer::Selection;

use crate::failure::Failure;
use crate::support::output::{self, Out, printing};
use crate::support::question;
use crate::support::source::TableArgs;

const EXAMPLES: &str = "Examples:
  pilebase list fibonacci --openings
  pilebase list wythoff --where 'a <= b and b < 30'
  pilebase list squares --count
  pilebase list kayles --all --where 'grundy > 6'
  pilebase list three-piles --where 'a <= b <= c' --sum 'a + b + c'";

/// List the losing positions, in order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Every position, followed by its value
    #[arg(long, conflicts_with = "winning")]
    all: bool,
    /// The winning positions
    #[arg(long)]
    winning: bool,
    /// Opening numbers in place of positions
    #[arg(long)]
    openings: bool,
    /// Only those that satisfy this expression of the rule language
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Print only how many there are
    #[arg(long, conflicts_with = "sum")]
    count: bool,
    /// Print only the sum of this expression over them
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    sum: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let solution = args.table.open()?;
    let outcome = (!args.all).then_some(if args.winning {
        Outcome::Win
    } else {
        Outcome::Lose
    });
    let mut selection =
        question::selection(&solution, outcome, args.openings, args.condition.as_deref())?;
    let (name, total) = match &args.sum {
        Some(term) => (
            "sum",
            selection.sum(
                &solution,
                &mut question::expression(&solution, "--sum", term, args.openings)?,
            )?,
        ),
        None if args.count => ("count", selection.count(&solution)?.into()),
        None if args.json => return printing(|out| print_json(&solution, &mut selection, out)),
        None => return printing(|out| print_lines(&solution, &mut selection, out)),
    };
    printing(|out| {
        Ok(if args.json {
            writeln!(out, "{{\"{name}\":{total}}}")
        } else {
            writeln!(out, "{total}")
        }?)
    })
}

fn print_lines(
    solution: &Solution,
    selection: &mut Selection,
    out: &mut Out,
) -> Result<(), Failure> {
    let with_values = selection.outcome.is_none();
    Ok(selection.each(solution, |item| {
        output::numbers(
            out,
            if item.opening.is_some() {
                item.opening.as_slice()
            } else {
                item.position
            },
        )?;
        if with_values {
            out.write_all(b" ")?;
            output::value_line(out, item.value)?;
        } else {
            out.write_all(b"\n")?;
        }
        Ok(true)
    })?)
}

fn print_json(
    solution: &Solution,
    selection: &mut Selection,
    out: &mut Out,
) -> Result<(), Failure> {
    write!(out, "[")?;
    let mut comma = "";
    selection.each(solution, |item| {
        let object = output::item_json(item.opening, item.position, item.value);
        write!(out, "{}\n{object}", std::mem::replace(&mut comma, ","))?;
        Ok(true)
    })?;
    Ok(writeln!(out, "\n]")?)
}
