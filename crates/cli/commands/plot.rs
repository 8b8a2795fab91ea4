//! `pilebase plot`.

use std::io::Write;
use std::path::PathBuf;

use pilebase_analyze::picture::{self, MAX_PIXELS};

use super::show::WindowArgs;
use crate::failure::Failure;
use crate::support::destination::Destination;
use crate::support::source::TableArgs;

const MIN_PIXELS: u64 = 64;

/// Draw a table as a PNG picture, with axes and a legend
///
/// An axis with no range is drawn whole. Where positions share a cell, a single loss among them
/// colours it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pilebase plot wythoff -o wythoff.png
  pilebase plot three-piles c=20 -o slice.png
  pilebase plot grundy --scatter -o grundy.png
  pilebase plot squares --wrap 500 -o squares.png")]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    window: WindowArgs,
    /// The picture to write; `-` is standard output
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// The most pixels that the cells fill, without the axes and the legend
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1024x1024", value_parser = pixels)]
    pixels: (u64, u64),
}

/// Reads `800x600`, or `800` for a square.
fn pixels(text: &str) -> Result<(u64, u64), String> {
    let side = |word: &str| match word.parse() {
        Ok(side @ MIN_PIXELS..=MAX_PIXELS) => Ok(side),
        _ => Err(format!(
            "write it like 800x600, with each side from {MIN_PIXELS} to {MAX_PIXELS}"
        )),
    };
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    Ok((side(width)?, side(height)?))
}

pub fn run(args: Args) -> Result<(), Failure> {
    let path = args.output.as_path();
    // This also keeps a slip of the hand from replacing some other file.
    let is_png = path
        .extension()
        .is_some_and(|own| own.eq_ignore_ascii_case("png"));
    let destination = match Destination::stream(path)? {
        Some(stream) => Some(stream).filter(|stream| !stream.is_terminal()),
        None => is_png.then(|| Destination::file(path)).transpose()?,
    };
    let Some(mut destination) = destination else {
        return Err(Failure::usage(
            "the picture is a PNG; give -o a name that ends in .png",
        ));
    };
    let solution = args.table.open()?;
    let png = picture::plot(&solution, &args.window.into(), args.pixels)?;
    destination
        .write_all(&png)
        .map_err(|error| destination.failure(error))?;
    destination.finish()
}
