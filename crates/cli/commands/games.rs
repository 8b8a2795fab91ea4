//! `pilebase games`: what the catalogue holds.

use std::io::Write;

use serde_json::json;

use crate::failure::Failure;
use crate::support::catalogue;
use crate::support::output::{datum_json, printing};
use crate::support::source::GameOptions;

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
    let width = catalogue::games()
        .map(|(name, _)| name.len())
        .max()
        .unwrap_or(0);
    printing(|out| {
        let mut all = Vec::new();
        for (name, _) in catalogue::games() {
            let game = GameOptions::default().game(name)?;
            let description = game.description();
            if !args.json {
                let sentence = description.split_inclusive(". ").next().unwrap_or("");
                writeln!(out, "{name:width$}  {}", sentence.trim_end())?;
            }
            all.push(json!({
                "name": name,
                "description": description,
                "axes": game.axes().iter().map(|axis| axis.name()).collect::<Vec<_>>(),
                "parameters": game.parameters().map(|(name, value)| (name, datum_json(value))).collect::<serde_json::Value>(),
                "value": game.value_kind().to_string(),
                "built_in_table": catalogue::table(name).is_some(),
            }));
        }
        if args.json {
            writeln!(out, "{:#}", json!(all))?;
        }
        Ok(())
    })
}
