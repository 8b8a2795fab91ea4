//! `pilebase generate`: solve a game and write its table.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use pilebase_generate::inspect::{Engine, explain};
use pilebase_generate::{Error, Generator, Report};
use pilebase_rules::text::printable;
use serde_json::json;

use crate::failure::{Failure, remark};
use crate::support::options::{GameOptions, LayoutChoice};
use crate::support::output::{print_json, print_line};
use crate::support::{catalogue, signals, solving, source};

const EXAMPLES: &str = "Examples:
  pilebase generate my.game -o my.ptb
  pilebase generate merge --set max_piles=1000 -o merge.ptb
  pilebase generate octal:0.137 --set size=100000 -o dawson.ptb
  pilebase generate wythoff --prove -o wythoff.ptb
  pilebase generate wythoff --explain      which engine, and why; writes nothing
  pilebase generate --all -o tables        the shipped tables, byte for byte";

/// Solve a game and write its table
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A rule file, a name from `pilebase games`, or octal:CODE
    #[arg(required_unless_present = "all")]
    game: Option<OsString>,
    /// The table file to write; with --all, a folder
    #[arg(short, long, value_name = "FILE", required_unless_present = "explain")]
    output: Option<PathBuf>,
    /// Write every built-in table afresh from its rules, with its proof
    #[arg(long, conflicts_with_all = ["game", "set", "misere", "value"], requires = "output")]
    all: bool,
    /// Also prove the values for every size, so that the table answers past its edge
    #[arg(long)]
    prove: bool,
    /// How values are stored; auto is compact where that is at most a quarter of dense
    #[arg(long, default_value = "auto")]
    layout: LayoutChoice,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// The fastest engine that applies, or the plain interpreter; the table is the same
    #[arg(long, default_value = "auto")]
    engine: EngineChoice,
    /// Say which engine solves the game, and why not a faster one
    #[arg(long)]
    explain: bool,
    /// Print a line of JSON for each table that is written
    #[arg(long, requires = "output")]
    json: bool,
    #[command(flatten)]
    options: GameOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineChoice {
    Auto,
    Reference,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let output = args.output.as_deref();
    if output.is_some_and(|path| path == "-") {
        return Err(Failure::usage(
            "a table is written to a file, not to standard output; name one",
        ));
    }
    signals::clean_up_on_exit()?;
    match &args.game {
        Some(name) => args.generate(name, output),
        None => args.generate_built_in_tables(output.unwrap_or(Path::new("."))),
    }
}

impl Args {
    fn generator(&self) -> Generator<'static> {
        let engine = match self.engine {
            EngineChoice::Auto => Engine::Auto,
            EngineChoice::Reference => Engine::Reference,
        };
        let threads = self.threads.map_or(0, usize::from);
        let generator = solving::generator().threads(threads).engine(engine);
        let generator = generator.prove(self.prove || self.all);
        match self.layout.layout() {
            Some(layout) => generator.layout(layout),
            None => generator,
        }
    }

    fn generate_built_in_tables(&self, folder: &Path) -> Result<(), Failure> {
        fs::create_dir_all(folder)
            .map_err(|error| Failure::Failed(format!("cannot create {folder:?}: {error}")))?;
        for name in catalogue::names().filter(|name| catalogue::has_table(name)) {
            let path = folder.join(format!("{name}.ptb"));
            match self.generate(name.as_ref(), Some(&path)) {
                // The other tables are wanted even if nobody reads the reports.
                Ok(()) | Err(Failure::ClosedPipe) => {}
                Err(failure) => return Err(failure),
            }
        }
        Ok(())
    }

    fn generate(&self, name: &OsStr, path: Option<&Path>) -> Result<(), Failure> {
        let game = source::game(name, &self.options)?;
        if game.program().has_classes() && self.layout.layout().is_some() {
            remark(
                "note",
                "with a `start` or a `symmetry` line the layout is sparse, whatever --layout says",
            );
        }
        solving::warn(&game);
        let plan = self.explain.then(|| explain(&self.generator(), &game));
        // The table is wanted even if nobody reads the plan, so a failure to print it can wait.
        let plan_printed = match &plan {
            Some(plan) if !self.json => print_line(plan.trim_end()),
            _ => Ok(()),
        };
        let Some(path) = path else {
            return plan_printed;
        };
        let report = self.generator().write(&game, path).map_err(with_remedy)?;
        if self.json {
            return print_json(to_json(path, &report, plan));
        }
        announce(path, &report);
        plan_printed
    }
}

fn with_remedy(error: Error) -> Failure {
    match error {
        Error::NotProved { .. } => Failure::Failed(format!(
            "{error}\n  help: without --prove, the table is written and ends at its edge"
        )),
        _ => error.into(),
    }
}

fn announce(path: &Path, report: &Report) {
    for note in report.notes() {
        remark("note", note);
    }
    let summary = format!(
        "{}, {} cells in {} bytes ({})",
        printable(&path.to_string_lossy()),
        report.cells(),
        report.bytes(),
        report.layout()
    );
    remark("wrote", summary);
}

fn to_json(path: &Path, report: &Report, plan: Option<String>) -> serde_json::Value {
    let mut object = json!({
        "file": path.to_string_lossy(),
        "cells": report.cells(),
        "layout": report.layout().to_string(),
        "bytes": report.bytes(),
        "notes": report.notes(),
    });
    if let Some(plan) = plan {
        object["plan"] = plan.into();
    }
    object
}
