//! `pilebase judge`: the two contest problems that pilebase began with, in their own formats.

mod cases;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use pilebase::Outcome;
use pilebase::games::{Fibonacci, Merge};
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Adviser, Misread, Misspelling, Position, Words};

use self::cases::CaseReader;
use crate::failure::Failure;
use crate::support::input::InputLines;
use crate::support::options::GameOptions;
use crate::support::output::{self, Out, printing};
use crate::support::source::TableArgs;
use crate::support::wording::{self, Wording};

const EXAMPLES: &str = "Examples:
  echo '1  3  1 1 2' | pilebase judge hdu4111
  pilebase judge candy input.txt
  echo 1000000000000000000 | pilebase judge candy      past the contest's limits
  pilebase judge hdu4111 input.txt --table large.ptb";

/// Answer a contest problem's input: HDU 4111, or the candy problem
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    problem: ContestProblem,
    /// Its input [default: standard input]
    file: Option<PathBuf>,
    /// Answer from this table of the problem's game [default: the built-in one]
    #[arg(long)]
    table: Option<OsString>,
    #[command(flatten)]
    options: GameOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ContestProblem {
    /// The game merge: the number of cases, then for each the number of piles and their sizes
    Hdu4111,
    /// The game fibonacci: a number of candies for each case
    Candy,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = match args.problem {
        ContestProblem::Hdu4111 => "merge",
        ContestProblem::Candy => "fibonacci",
    };
    let lines = InputLines::open(args.file.as_deref())?;
    let table = args.table.unwrap_or(game.into());
    let solution = TableArgs::new(table, args.options).open_past_edge()?;
    let mut contest = Contest {
        lines,
        solution: &solution,
        adviser: Adviser::new(&solution),
        wording: Wording::named(game),
    };
    printing(|out| match args.problem {
        ContestProblem::Hdu4111 => hdu4111(&mut contest, out),
        ContestProblem::Candy => candy(&mut contest, out),
    })
}

/// A problem's input, and the table that answers it.
struct Contest<'a> {
    lines: InputLines,
    solution: &'a Solution,
    adviser: Adviser<'a>,
    wording: Wording<'a>,
}

impl Contest<'_> {
    /// The numbers on the next line.
    fn next_numbers<'w>(
        &mut self,
        words: &'w mut Words,
        out: &mut Out,
    ) -> Result<Option<&'w [i64]>, Failure> {
        let Some(line) = self.lines.next(out)? else {
            return Ok(None);
        };
        match words.plain_numbers(line) {
            Ok(numbers) => Ok(Some(numbers)),
            Err(why) => Err(self.lines.fault(wording::misspelling(&why))),
        }
    }

    /// The outcome of a case that a typed front has refused. A front ends at the table's edge,
    /// and cannot name the parameters of a larger table, so the adviser is asked the same.
    fn second_opinion(&mut self, numbers: &[i64]) -> Result<Outcome, Failure> {
        self.ask_adviser(numbers)
            .map_err(|why| self.lines.fault(self.wording.misread(&why)))
    }

    fn ask_adviser(&mut self, numbers: &[i64]) -> Result<Outcome, Misread> {
        let mut position = Position::default();
        self.adviser.add(numbers, &mut position)?;
        Ok(self.adviser.value(&position)?.outcome())
    }
}

fn candy(contest: &mut Contest, out: &mut Out) -> Result<(), Failure> {
    let fibonacci = Fibonacci::new(contest.solution.table()?)?;
    let mut words = Words::default();
    while contest.next_numbers(&mut words, out)?.is_some() {
        // No count shows that a case is missing, and the later answers would slip.
        if words.lacks_a_number() {
            return Err(contest.lines.fault(Misspelling::EmptyCell));
        }
        for &candies in words.numbers() {
            if candies < 1 {
                return Err(contest.lines.fault(format!(
                    "there cannot be {candies} candies; the game starts with at least 1"
                )));
            }
            let outcome = fibonacci.opening_outcome(candies);
            match outcome.or_else(|_| contest.second_opinion(&[candies]))? {
                Outcome::Win => out.write_all(b"Small\n")?,
                Outcome::Lose | Outcome::Draw => out.write_all(b"Big\n")?,
            }
        }
    }
    Ok(())
}

/// From the first case whose piles do not fill one line, answers are held back until the whole
/// input has proved consistent. [`CaseReader`] says why.
fn hdu4111(contest: &mut Contest, out: &mut Out) -> Result<(), Failure> {
    let merge = Merge::new(contest.solution.table()?)?;
    let mut words = Words::default();
    let mut cases = CaseReader::default();
    let mut answers = Vec::new();
    while let Some(numbers) = contest.next_numbers(&mut words, out)? {
        for at in 0..numbers.len() {
            let Some(case) = cases.take(numbers, at, &contest.lines)? else {
                continue;
            };
            let outcome = merge.outcome(case.piles);
            let winner: &[u8] = match outcome.or_else(|_| contest.second_opinion(case.piles))? {
                Outcome::Win => b": Alice\n",
                Outcome::Lose | Outcome::Draw => b": Bob\n",
            };
            answers.extend_from_slice(b"Case #");
            output::number(&mut answers, case.number)?;
            answers.extend_from_slice(winner);
        }
        if !cases.is_in_doubt() {
            out.write_all(&answers)?;
            answers.clear();
        }
    }
    cases.finish(&contest.lines)?;
    Ok(out.write_all(&answers)?)
}
