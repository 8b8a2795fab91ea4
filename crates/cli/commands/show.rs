//! `pilebase show`, and the arguments that it shares with `plot`.

use std::io::Write;
use std::num::NonZeroU64;

use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Adviser, PartNotation, Position};
use pilebase_analyze::picture::{self, Cut, Window, WindowError, draw_board};
use terminal_size::{Height, Width};

use crate::failure::Failure;
use crate::support::output::printing;
use crate::support::question;
use crate::support::source::TableArgs;

/// The width and height, in characters, of what is drawn into a pipe or a file.
const PAGE: (u64, u64) = (80, 32);

/// Draw a board, or a window of a table, in the terminal
///
/// An axis with no range is drawn from its start, as far as fits. A range that does not fit is
/// scaled down. Colour is left out in a pipe, and if NO_COLOR is set.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pilebase show wythoff
  pilebase show tic-tac-toe X.O/.X./..O 1
  pilebase show three-piles a=0..20 b=0..30 c=5
  pilebase show kayles n=0..120 --wrap 12")]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// A range (a=0..30, a=0..=30, a=100.., a=..) or a fixed value (a=5). Of two ranges, the first
    /// makes the rows. Further axes stay at their least value. Bags have count, total and size. For a
    /// game with arrays, a position in place of these [default: its start]
    #[arg(value_name = "AXIS=RANGE", allow_negative_numbers = true)]
    words: Vec<String>,
    #[command(flatten)]
    sides: SideArgs,
}

#[derive(clap::Args)]
pub struct WindowArgs {
    /// A range (a=0..30, a=0..=30, a=100.., a=..) or a fixed value (a=5). Of two ranges, the first
    /// makes the rows. Further axes stay at their least value. Bags have count, total and size
    #[arg(value_name = "AXIS=RANGE")]
    cuts: Vec<Cut>,
    #[command(flatten)]
    sides: SideArgs,
}

#[derive(clap::Args)]
struct SideArgs {
    /// Draw one axis, in rows of this many positions
    #[arg(long, value_name = "WIDTH", conflicts_with = "scatter")]
    wrap: Option<NonZeroU64>,
    /// Draw one axis against its Grundy values or remoteness
    #[arg(long)]
    scatter: bool,
}

impl From<WindowArgs> for Window {
    fn from(args: WindowArgs) -> Window {
        Window {
            cuts: args.cuts,
            wrap: args.sides.wrap,
            scatter: args.sides.scatter,
        }
    }
}

impl From<picture::Error> for Failure {
    fn from(error: picture::Error) -> Failure {
        match error {
            picture::Error::Solution(error) => error.into(),
            picture::Error::Window(error) => Failure::Usage(with_flags(&error)),
        }
    }
}

/// The message, in the words of the command line.
fn with_flags(error: &WindowError) -> String {
    match error {
        WindowError::SecondRange(remedy) => format!("--wrap and --scatter draw one axis; {remedy}"),
        WindowError::BagsOnOneAxis => format!("{error}; leave out --wrap and --scatter"),
        WindowError::NothingToScatter => {
            format!("{error}; solve the game with `--value grundy` or `--value remoteness`")
        }
        WindowError::UnknownAxis { .. }
        | WindowError::RepeatedAxis { .. }
        | WindowError::Outside { .. }
        | WindowError::EmptyRange { .. }
        | WindowError::ThirdRange(_) => error.to_string(),
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let cuts: Result<Vec<Cut>, Failure> = args.words.iter().map(|word| cut(word)).collect();
    let solution = args.table.open()?;
    if args.means_board(&solution, cuts.is_ok()) {
        return args.show_board(&solution);
    }
    let window = WindowArgs {
        cuts: cuts?,
        sides: args.sides,
    };
    let screen = match terminal_size::terminal_size_of(std::io::stdout()) {
        Some((Width(width), Height(height))) => (width.into(), height.into()),
        None => PAGE,
    };
    let text = picture::show(&solution, &window.into(), screen)?;
    // This stream drops the colours where they are not wanted.
    Ok(anstream::stdout().write_all(text.as_bytes())?)
}

fn cut(word: &str) -> Result<Cut, Failure> {
    word.parse().map_err(|error| {
        let word = pilebase_rules::text::printable(word);
        Failure::Usage(format!(
            "invalid value '{word}' for '[AXIS=RANGE]...': {error}\n\nFor more information, try '--help'."
        ))
    })
}

impl Args {
    /// Without arguments, an array of piles is drawn as other piles are.
    fn means_board(&self, solution: &Solution, are_cuts: bool) -> bool {
        let notation = solution.notation();
        if !notation.has_arrays() || self.sides.wrap.is_some() || self.sides.scatter {
            return false;
        }
        match self.words[..] {
            [] => notation.has_symbols() || notation.start().is_some(),
            _ => !are_cuts,
        }
    }

    fn show_board(&self, solution: &Solution) -> Result<(), Failure> {
        let wording = self.table.wording(solution);
        let mut adviser = Adviser::new(solution);
        let given = question::position(&mut adviser, wording, &self.words)?;
        let position = given.or_else(|| solution.notation().start());
        let position = position.unwrap_or_else(|| least_position(solution));
        let value = adviser
            .value(&position)
            .map_err(|error| wording.failure(error))?;
        printing(|out| {
            for part in position
                .parts()
                .filter(|part| part.notation == PartNotation::Coordinates)
            {
                writeln!(out, "{}", draw_board(solution.notation(), part.numbers))?;
            }
            Ok(writeln!(out, "For the player to move: {value}")?)
        })
    }
}

fn least_position(solution: &Solution) -> Position {
    let lows: Vec<i64> = solution.axes().iter().map(|axis| axis.low()).collect();
    let mut position = Position::default();
    position.push(PartNotation::Coordinates, &lows);
    position
}
