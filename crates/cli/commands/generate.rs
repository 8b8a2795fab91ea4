//! `pilebase generate`: solve a game and write its table.

use std::io::Write;
use std::path::{Path, PathBuf};

use pilebase_generate::inspect::{Engine, explain};
use pilebase_generate::{Game, Generator, Layout};
use pilebase_rules::text::printable;
use serde_json::json;

use crate::failure::{Failure, remark};
use crate::support::output::printing;
use crate::support::source::GameOptions;
use crate::support::{catalogue, signals, solving};

const EXAMPLES: &str = "Examples:
  pilebase generate my.game -o my.ptb
  pilebase generate merge --set max_piles=1000 -o merge.ptb
  pilebase generate octal:0.137 --set size=100000 -o dawson.ptb
  pilebase generate wythoff --explain      which engine, and why; writes nothing
  pilebase generate --all -o tables        the shipped tables, byte for byte";

/// Solve a game and write its table
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A rule file, a name from `pilebase games`, or octal:CODE
    #[arg(required_unless_present = "all")]
    game: Option<String>,
    /// The table file to write; with --all, a folder
    #[arg(short, long, value_name = "FILE", required_unless_present = "explain")]
    output: Option<PathBuf>,
    /// Write every built-in table afresh from its rules
    #[arg(long, conflicts_with_all = ["game", "set", "misere", "value"], requires = "output")]
    all: bool,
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
enum LayoutChoice {
    Auto,
    Dense,
    Compact,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineChoice {
    Auto,
    Reference,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.output.as_deref().is_some_and(|path| path == "-") {
        return Err(Failure::Usage(
            "a table is written to a file, not to standard output; name one".into(),
        ));
    }
    signals::clean_up_on_exit()?;
    if let Some(name) = &args.game {
        return args.generate(&args.options.game(name)?, args.output.as_deref());
    }
    let folder = args.output.as_deref().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::Failed(format!("cannot create {folder:?}: {error}")))?;
    let mut closed = Ok(());
    for (name, _) in catalogue::games().filter(|(name, _)| catalogue::table(name).is_some()) {
        match args.generate(
            &args.options.game(name)?,
            Some(&folder.join(format!("{name}.ptb"))),
        ) {
            Err(Failure::ClosedPipe) => closed = Err(Failure::ClosedPipe),
            other => other?,
        }
    }
    closed
}

impl Args {
    fn generator(&self) -> Generator<'static> {
        let generator = solving::generator()
            .threads(self.threads.map_or(0, usize::from))
            .engine(match self.engine {
                EngineChoice::Auto => Engine::Auto,
                EngineChoice::Reference => Engine::Reference,
            });
        match self.layout {
            LayoutChoice::Auto => generator,
            LayoutChoice::Dense => generator.layout(Layout::Dense),
            LayoutChoice::Compact => generator.layout(Layout::Compact),
        }
    }

    fn generate(&self, game: &Game, path: Option<&Path>) -> Result<(), Failure> {
        solving::warn(game);
        let plan = self.explain.then(|| explain(&self.generator(), game));
        let mut told = Ok(());
        if let Some(plan) = plan.as_ref().filter(|_| !self.json) {
            told = printing(|out| Ok(writeln!(out, "{}", plan.trim_end())?));
        }
        // The table is wanted even if nobody reads the plan.
        let Some(path) = path else { return told };
        let report = self.generator().write(game, path)?;
        let (file, cells) = (path.to_string_lossy(), game.numbering().cells());
        if self.json {
            let mut object = json!({
                "file": file,
                "cells": cells,
                "layout": report.layout().to_string(),
                "bytes": report.bytes(),
                "notes": report.notes(),
            });
            if let Some(plan) = plan {
                object["plan"] = plan.into();
            }
            return printing(|out| Ok(writeln!(out, "{object}")?));
        }
        report.notes().iter().for_each(|note| remark("note", note));
        remark(
            "wrote",
            format!(
                "{}, {cells} cells in {} bytes ({})",
                printable(&file),
                report.bytes(),
                report.layout()
            ),
        );
        told
    }
}
