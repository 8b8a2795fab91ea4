//! `pilebase list`: a table's positions, their number, or a sum over them.

use std::fmt::Display;
use std::io::Write;

use pilebase::Outcome;
use pilebase_analyze::answer::Selection;
use pilebase_analyze::verify::Crew;
use pilebase_analyze::{Error, Solution};
use pilebase_front::json::item_json;
use pilebase_generate::inspect::{PROOF_TIME, prove};
use pilebase_proof::{About, Goal, Question};
use pilebase_rules::family::Family;

use crate::failure::Failure;
use crate::support::output::{self, Out, print_line, printing};
use crate::support::source::{Opened, TableArgs};
use crate::support::{proving, question};

const EXAMPLES: &str = "Examples:
  pilebase list fibonacci --openings
  pilebase list wythoff --where 'a <= b and b < 30'
  pilebase list squares --count
  pilebase list tic-tac-toe --drawn --where 'board[1][1] == 0'
  pilebase list nim --set size=10**18 --count
  pilebase list kayles --all --where 'grundy > 6'
  pilebase list three-piles --where 'a <= b <= c' --sum 'a + b + c'";

/// List the losing positions, in order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Every position, followed by its value
    #[arg(long, conflicts_with_all = ["winning", "drawn"])]
    all: bool,
    /// The winning positions
    #[arg(long)]
    winning: bool,
    /// The drawn positions
    #[arg(long, conflicts_with = "winning")]
    drawn: bool,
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
    let solution = match args.table.open_if_small()? {
        Opened::Table(solution) => *solution,
        Opened::TooLarge(family, failure) => return args.total_by_proof(&family, failure),
    };
    let condition = args.condition.as_deref();
    let mut selection = question::selection(&solution, args.outcome(), args.openings, condition)?;
    let term = question::expression(&solution, "--sum", args.sum.as_deref(), args.openings)?;
    let failure = |error| args.table.wording(&solution).failure(error);
    let crew = Crew::quiet(0);
    if let Some(term) = term {
        return args.print_total(
            "sum",
            selection.sum(&solution, &term, &crew).map_err(failure)?,
        );
    }
    if args.count {
        return args.print_total("count", selection.count(&solution, &crew).map_err(failure)?);
    }
    let print = if args.json { print_json } else { print_lines };
    printing(|out| print(&solution, &mut selection, out).map_err(failure))
}

impl Args {
    /// The outcome of the positions to list; `None` for any.
    fn outcome(&self) -> Option<Outcome> {
        if self.all {
            None
        } else if self.winning {
            Some(Outcome::Win)
        } else if self.drawn {
            Some(Outcome::Draw)
        } else {
            Some(Outcome::Lose)
        }
    }

    /// A count or a sum over a table that is too large to be solved. A list of it is a failure.
    fn total_by_proof(&self, family: &Family, too_large: Failure) -> Result<(), Failure> {
        let (name, term) = match &self.sum {
            Some(term) => ("sum", term.as_str()),
            None if self.count => ("count", "1"),
            None => return Err(too_large),
        };
        let question = Question {
            openings: self.openings,
            condition: self.condition.clone(),
            about: About::Sum(self.outcome(), term.into()),
        };
        proving::check_question(family, &question)?;
        let proof = prove(family, &Goal::within(PROOF_TIME).answering(&question));
        match proof.and_then(|proof| proof.totals(&question, PROOF_TIME)) {
            Ok(totals) => self.print_total(name, totals.sum),
            Err(obstacle) => Err(proving::unproved(too_large, obstacle)),
        }
    }

    fn print_total(&self, name: &str, total: impl Display) -> Result<(), Failure> {
        // A sum may take more bits than serde_json's numbers hold.
        if self.json {
            return print_line(format_args!("{{\"{name}\":{total}}}"));
        }
        print_line(total)
    }
}

fn print_lines(solution: &Solution, selection: &mut Selection, out: &mut Out) -> Result<(), Error> {
    let notation = solution.notation();
    let with_values = selection.outcome.is_none();
    selection.each(solution, |item| {
        if notation.has_symbols() && item.opening.is_none() {
            out.write_all(notation.write_coordinates(item.position).as_bytes())?;
        } else {
            output::numbers(out, item.numbers())?;
        }
        if with_values {
            out.write_all(b" ")?;
            output::value_line(out, item.value)?;
        } else {
            out.write_all(b"\n")?;
        }
        Ok(true)
    })?;
    Ok(())
}

fn print_json(solution: &Solution, selection: &mut Selection, out: &mut Out) -> Result<(), Error> {
    write!(out, "[")?;
    let mut comma = "";
    selection.each(solution, |item| {
        let object = item_json(item.opening, item.position, item.value);
        write!(out, "{comma}\n{object}")?;
        comma = ",";
        Ok(true)
    })?;
    Ok(writeln!(out, "\n]")?)
}
