//! `pilebase games`: what the catalogue holds.

use std::io::Write;

use pilebase::Axis;
use pilebase_front::catalogue;
use pilebase_front::json::parameters_json;
use pilebase_rules::Game;
use serde_json::json;

use crate::failure::Failure;
use crate::support::options::GameOptions;
use crate::support::output::{Out, print_json, printing};
use crate::support::{shipped, source};

const EXAMPLES: &str = "Examples:
  pilebase games
  pilebase info wythoff                      more about one of them
  pilebase info wythoff --rules > my.game    its rules, to start your own from";

/// List the built-in games
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print JSON, with each game's axes and parameters
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if !args.json {
        return printing(print_lines);
    }
    let games = catalogue::names().map(to_json);
    let list = games.collect::<Result<serde_json::Value, Failure>>()?;
    print_json(format_args!("{list:#}"))
}

fn game(name: &str) -> Result<Game, Failure> {
    source::game(name.as_ref(), &GameOptions::default())
}

/// Each name, and the first sentence about its game.
fn print_lines(out: &mut Out) -> Result<(), Failure> {
    let width = catalogue::names().map(str::len).max().unwrap_or(0);
    for name in catalogue::names() {
        let description = game(name)?.description();
        let sentence = description.split_inclusive(". ").next().unwrap_or("");
        writeln!(out, "{name:width$}  {}", sentence.trim_end())?;
    }
    Ok(())
}

fn to_json(name: &str) -> Result<serde_json::Value, Failure> {
    let game = game(name)?;
    let axes: Vec<_> = game.axes().iter().map(Axis::name).collect();
    Ok(json!({
        "name": name,
        "description": game.description(),
        "axes": axes,
        "parameters": parameters_json(game.parameters()),
        "value": game.valuation().name(),
        "built_in_table": shipped::has_table(name),
    }))
}
