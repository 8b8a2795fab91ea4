//! `pilebase show`, and the arguments that it shares with `plot`.

use std::io::Write;
use std::num::NonZeroU64;

use pilebase_analyze::picture::{self, Cut, Window, WindowError};
use terminal_size::{Height, Width};

use crate::failure::Failure;
use crate::support::source::TableArgs;

/// The width and height, in characters, of what is drawn into a pipe or a file.
const PAGE: (u64, u64) = (80, 32);

/// Draw a window of a table in the terminal
///
/// An axis with no range is drawn from its start, as far as fits. A range that does not fit is
/// scaled down. Colour is left out in a pipe, and if NO_COLOR is set.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pilebase show wythoff
  pilebase show three-piles a=0..20 b=0..30 c=5
  pilebase show kayles n=0..120 --wrap 12")]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(clap::Args)]
pub struct WindowArgs {
    /// A range (a=0..30, a=0..=30, a=100.., a=..) or a fixed value (a=5). Of two ranges, the first
    /// makes the rows. Further axes stay at their least value. Bags have count, total and size
    #[arg(value_name = "AXIS=RANGE")]
    cuts: Vec<Cut>,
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
            wrap: args.wrap,
            scatter: args.scatter,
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
    let solution = args.table.open()?;
    let screen = match terminal_size::terminal_size_of(std::io::stdout()) {
        Some((Width(width), Height(height))) => (width.into(), height.into()),
        None => PAGE,
    };
    let text = picture::show(&solution, &args.window.into(), screen)?;
    // This stream drops the colours where they are not wanted.
    Ok(anstream::stdout().write_all(text.as_bytes())?)
}
