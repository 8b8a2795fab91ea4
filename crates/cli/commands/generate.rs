//! `pilebase generate`: solve a game and write its table.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use pilebase_front::catalogue;
use pilebase_generate::inspect::{Engine, explain, limit_memory};
use pilebase_generate::ranks::Ranks;
use pilebase_generate::{Error, Game, Generator, Report};
use pilebase_rules::text::printable;
use serde_json::json;

use crate::failure::{Failure, remark};
use crate::support::cluster::{self, World};
use crate::support::options::{GameOptions, LayoutChoice};
use crate::support::output::{print_json, print_line};
use crate::support::{shipped, signals, size, solving, source};

/// What the process may take beyond `--memory`: for the rules, compiled code, and the allocator.
const MEMORY_OF_THE_PROGRAM: u64 = 32 << 20;

const EXAMPLES: &str = "Examples:
  pilebase generate my.game -o my.ptb
  pilebase generate merge --set max_piles=1000 -o merge.ptb
  pilebase generate octal:0.137 --set size=100000 -o dawson.ptb
  pilebase generate wythoff --prove -o wythoff.ptb
  pilebase generate connect-four --set width=6 --set height=5 --memory 4G -o c4.ptb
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
    /// Hold at most about this much, such as 512M or 4G [default: follows what is free]
    #[arg(long, value_name = "SIZE", value_parser = size::memory)]
    memory: Option<u64>,
    /// Where to keep what memory cannot, and the work that a killed run resumes from [default: FILE.work]
    #[arg(long, value_name = "DIR")]
    work: Option<PathBuf>,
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
    let world = World::join();
    let result = args.run(world.ranks());
    world.leave();
    result
}

impl Args {
    fn run(&self, ranks: Option<&dyn Ranks>) -> Result<(), Failure> {
        cluster::agree(ranks, self.set_up())?;
        let is_first = ranks.is_none_or(|ranks| ranks.own() == 0);
        let output = self.output.as_deref();
        let Some(name) = &self.game else {
            if !is_first {
                return Ok(());
            }
            return self.generate_built_in_tables(output.unwrap_or(Path::new(".")));
        };
        let game = cluster::agree(ranks, source::game(name, &self.options))?;
        match (is_first, output) {
            (true, _) => self.generate(&game, output, ranks),
            (false, None) => Ok(()),
            (false, Some(path)) => {
                let assisted = self.configured(Generator::new(), ranks).assist(&game, path);
                assisted.map_err(|error| self.with_remedy(error))
            }
        }
    }

    fn set_up(&self) -> Result<(), Failure> {
        if self.output.as_ref().is_some_and(|path| path == "-") {
            return Err(Failure::usage(
                "a table is written to a file, not to standard output; name one",
            ));
        }
        if let Some(bytes) = self.memory {
            limit_memory(bytes.saturating_add(MEMORY_OF_THE_PROGRAM));
        }
        signals::clean_up_on_exit()
    }

    fn configured<'a>(
        &self,
        generator: Generator<'a>,
        ranks: Option<&'a dyn Ranks>,
    ) -> Generator<'a> {
        let engine = match self.engine {
            EngineChoice::Auto => Engine::Auto,
            EngineChoice::Reference => Engine::Reference,
        };
        let threads = self.threads.map_or(0, usize::from);
        let generator = generator.threads(threads).engine(engine);
        let generator = generator.prove(self.prove || self.all);
        let generator = generator.remarks(|note| remark("note", note));
        let generator = self
            .layout
            .layout()
            .into_iter()
            .fold(generator, Generator::layout);
        let generator = self.memory.into_iter().fold(generator, Generator::memory);
        let generator = self.work.iter().fold(generator, Generator::work);
        ranks.into_iter().fold(generator, Generator::ranks)
    }

    fn generate_built_in_tables(&self, folder: &Path) -> Result<(), Failure> {
        fs::create_dir_all(folder)
            .map_err(|error| Failure::Failed(format!("cannot create {folder:?}: {error}")))?;
        for name in catalogue::names().filter(|name| shipped::has_table(name)) {
            let path = folder.join(format!("{name}.ptb"));
            let game = source::game(name.as_ref(), &self.options)?;
            match self.generate(&game, Some(&path), None) {
                // The other tables are wanted even if nobody reads the reports.
                Ok(()) | Err(Failure::ClosedPipe) => {}
                Err(failure) => return Err(failure),
            }
        }
        Ok(())
    }

    fn generate(
        &self,
        game: &Game,
        path: Option<&Path>,
        ranks: Option<&dyn Ranks>,
    ) -> Result<(), Failure> {
        if game.program().has_classes() && self.layout.layout().is_some() {
            remark(
                "note",
                "with a `start` or a `symmetry` line the layout is sparse, whatever --layout says",
            );
        }
        solving::warn(game);
        let generator = self.configured(solving::generator(), ranks);
        let plan = self.explain.then(|| explain(&generator, game));
        // The table is wanted even if nobody reads the plan, so a failure to print it can wait.
        let plan_printed = match &plan {
            Some(plan) if !self.json => print_line(plan.trim_end()),
            _ => Ok(()),
        };
        let Some(path) = path else {
            return plan_printed;
        };
        let report = generator.write(game, path);
        // Its progress bar goes with it.
        drop(generator);
        let report = report.map_err(|error| self.with_remedy(error))?;
        if self.json {
            return print_json(to_json(path, &report, plan));
        }
        announce(path, &report);
        plan_printed
    }

    fn with_remedy(&self, error: Error) -> Failure {
        let help = match error {
            Error::NotProved { .. } => "without --prove, the table is written and ends at its edge",
            Error::Memory { .. } | Error::Outgrown { .. } if self.memory.is_some() => {
                "raise --memory; the disk serves only a game with a `start` line in which every move \
                 adds one piece, or removes one"
            }
            Error::Work { ref source, .. } if is_lack_of_room(source) => {
                "make room, and the same command goes on from the work that is saved; \
                 or name another folder with --work"
            }
            Error::Work { .. } => "run it again, or name another folder with --work",
            Error::Busy { .. } => "wait until it ends, or name another folder with --work",
            // Nothing here cancels a run, except a failure on another rank.
            Error::Cancelled => return Failure::Elsewhere,
            _ => return error.into(),
        };
        Failure::Failed(format!("{error}\n  help: {help}"))
    }
}

fn is_lack_of_room(error: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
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
