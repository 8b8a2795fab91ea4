//! `pilebase judge`: the two contest problems that pilebase began with, in their own formats.

use std::io::Write;
use std::path::PathBuf;

use pilebase::Outcome;
use pilebase::games::{Fibonacci, Merge};
use pilebase_analyze::answer::{Adviser, Position, Words};
use pilebase_analyze::{Error, Solution};

use crate::failure::{Failure, remark};
use crate::support::input::Lines;
use crate::support::output::{self, Out, printing};
use crate::support::source::GameOptions;

const EXAMPLES: &str = "Examples:
  echo '1  3  1 1 2' | pilebase judge hdu4111
  pilebase judge candy input.txt
  pilebase judge candy input.txt --set size=5000       past the contest's limits
  pilebase judge hdu4111 input.txt --table large.ptb";

/// Answer a contest problem's input: HDU 4111, or the candy problem
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem
    problem: Problem,
    /// Its input [default: standard input]
    file: Option<PathBuf>,
    /// Answer from this table of the problem's game [default: the built-in one]
    #[arg(long)]
    table: Option<String>,
    #[command(flatten)]
    options: GameOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Problem {
    /// The game merge: the number of cases, then for each the number of piles and their sizes
    Hdu4111,
    /// The game fibonacci: a number of candies for each case
    Candy,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let game = match args.problem {
        Problem::Hdu4111 => "merge",
        Problem::Candy => "fibonacci",
    };
    let lines = Lines::open(args.file.as_deref())?;
    let solution = Solution::new(args.options.table(args.table.as_deref().unwrap_or(game))?)?;
    // The typed fronts trust the bytes.
    solution.table().verify()?;
    // Their errors cannot name the parameters of a larger table, as the adviser's do.
    let explain = |numbers: &[i64], error: pilebase::Error| {
        let (mut adviser, mut position) =
            (Adviser::new(&solution).named(game), Position::default());
        let better = adviser
            .add(numbers, &mut position)
            .map_err(Error::from)
            .and_then(|()| adviser.value(&position))
            .err();
        better.map_or(crate::failure::table_message(&error), |better| {
            better.to_string()
        })
    };
    printing(|out| match args.problem {
        Problem::Hdu4111 => {
            let merge = Merge::new(solution.table())?;
            hdu4111(lines, out, |piles| {
                merge.outcome(piles).map_err(|error| explain(piles, error))
            })
        }
        Problem::Candy => {
            let fibonacci = Fibonacci::new(solution.table())?;
            candy(lines, out, |n| {
                fibonacci
                    .opening_outcome(n)
                    .map_err(|error| explain(&[n], error))
            })
        }
    })
}

/// The numbers on the next line.
fn numbers<'w>(
    lines: &mut Lines,
    words: &'w mut Words,
    out: &mut Out,
) -> Result<Option<&'w [i64]>, Failure> {
    let Some(line) = lines.next(out)? else {
        return Ok(None);
    };
    words
        .plain_numbers(line)
        .map(Some)
        .map_err(|misread| lines.fault(Error::from(misread)))
}

fn candy(
    mut lines: Lines,
    out: &mut Out,
    outcome: impl Fn(i64) -> Result<Outcome, String>,
) -> Result<(), Failure> {
    let mut words = Words::default();
    while let Some(numbers) = numbers(&mut lines, &mut words, out)? {
        for &n in numbers {
            if n < 1 {
                return Err(lines.fault(format!(
                    "there cannot be {n} candies; the game starts with at least 1"
                )));
            }
            let wins = outcome(n).map_err(|cause| lines.fault(cause))? == Outcome::Win;
            out.write_all(if wins { b"Small\n" } else { b"Big\n" })?;
        }
    }
    Ok(())
}

/// Like the contest's own reader, this takes numbers wherever the lines break. A wrong number of
/// piles then shifts every later case, so from the first case whose piles do not fill one line,
/// answers are held back until the whole input has proved consistent. It may do so by chance, which
/// shows in a count that does not stand on its line as the first did.
fn hdu4111(
    mut lines: Lines,
    out: &mut Out,
    outcome: impl Fn(&[i64]) -> Result<Outcome, String>,
) -> Result<(), Failure> {
    let (mut words, mut piles, mut held) = (Words::default(), Vec::new(), Vec::new());
    let (mut cases, mut wanted, mut done) = (None, None, 0);
    let (mut doubt, mut first_count, mut shifted) = (String::new(), None, false);
    while let Some(numbers) = numbers(&mut lines, &mut words, out)? {
        for (at, &number) in numbers.iter().enumerate() {
            match (cases, wanted) {
                _ if number < 0 => {
                    return Err(
                        lines.fault(format!("{number} is negative; counts and sizes cannot be"))
                    );
                }
                (None, _) => cases = Some(number),
                (Some(cases), None) if done == cases => {
                    return Err(lines.fault(format!(
                        "the input goes on after the {cases} case(s) that it announces{doubt}"
                    )));
                }
                (_, None) => {
                    let place = (at == 0, at + 1 == numbers.len());
                    let (first_place, first_line) =
                        *first_count.get_or_insert((place, lines.number()));
                    shifted |= !doubt.is_empty()
                        && first_place.0
                        && place != first_place
                        && lines.number() != first_line;
                    wanted = Some(number);
                }
                (_, Some(wanted)) => {
                    let on_line = numbers.len() - at;
                    if piles.is_empty() && doubt.is_empty() && on_line as i64 != wanted {
                        let (case, line) = (done + 1, lines.number());
                        doubt = format!(
                            "; case {case} announces {wanted} pile(s), and line {line} has {on_line}"
                        );
                    }
                    piles.push(number);
                }
            }
            if wanted
                .take_if(|wanted| *wanted == piles.len() as i64)
                .is_some()
            {
                let wins = outcome(&piles).map_err(|cause| lines.fault(cause))? == Outcome::Win;
                done += 1;
                held.extend(b"Case #");
                output::number(&mut held, done)?;
                held.extend_from_slice(if wins { b": Alice\n" } else { b": Bob\n" });
                piles.clear();
            }
        }
        if doubt.is_empty() {
            out.write_all(&held)?;
            held.clear();
        }
    }
    match (cases, wanted) {
        (None, _) => Err(Failure::Failed(
            "the input is empty; it must start with the number of cases".into(),
        )),
        (_, Some(wanted)) => {
            let (case, got) = (done + 1, piles.len());
            Err(lines.fault(format!(
                "the input ends after {got} of the {wanted} pile(s) of case {case}{doubt}"
            )))
        }
        (Some(cases), _) if done < cases => Err(lines.fault(format!(
            "the input ends after {done} of the {cases} case(s) that it announces{doubt}"
        ))),
        _ => {
            if shifted {
                remark(
                    "warning",
                    format!("the cases are not laid out alike, so a count may be wrong{doubt}"),
                );
            }
            Ok(out.write_all(&held)?)
        }
    }
}
