//! Solving a game, with the interpreter free for other threads and Ctrl-C heard.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::path::PathBuf;

use pilebase_analyze::Solution;
use pilebase_front::settings;
use pilebase_generate::inspect::warnings;
use pilebase_generate::{Game, Generator};
use pyo3::prelude::*;

use crate::errors::{Raised, bad_value};
use crate::source::Source;
use crate::table::{NativeTable, open};

/// The other keyword arguments of `pilebase.generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    layout: String,
    threads: usize,
    prove: bool,
    memory: Option<u64>,
    work: Option<PathBuf>,
}

impl Keywords {
    fn generator<'a>(&self) -> Result<Generator<'a>, Raised> {
        let generator = settings::generator(&self.layout, self.prove, self.memory);
        let generator = generator.map_err(bad_value)?.threads(self.threads);
        Ok(self.work.iter().fold(generator, Generator::work))
    }
}

/// The table, and the warnings about its rules.
#[pyfunction]
pub fn generate(
    py: Python,
    source: Source,
    path: Option<PathBuf>,
    options: Keywords,
) -> Result<(NativeTable, Vec<String>), Raised> {
    py.detach(|| {
        let game = source.game()?;
        let table = solve_until_signalled(options.generator()?, &game, path)?;
        let warnings = warnings(&game).iter().map(ToString::to_string).collect();
        Ok((table, warnings))
    })
}

/// Lets Python's signal handlers run at each report of progress. What one raises ends the run.
fn solve_until_signalled(
    generator: Generator,
    game: &Game,
    path: Option<PathBuf>,
) -> Result<NativeTable, Raised> {
    let interruption = Cell::new(None);
    let generator = generator.progress(|_| match Python::attach(|py| py.check_signals()) {
        Ok(()) => ControlFlow::Continue(()),
        Err(error) => {
            interruption.set(Some(error));
            ControlFlow::Break(())
        }
    });
    let table = solve(&generator, game, path);
    match interruption.take() {
        Some(error) => Err(error.into()),
        None => table,
    }
}

fn solve(generator: &Generator, game: &Game, path: Option<PathBuf>) -> Result<NativeTable, Raised> {
    let Some(path) = path else {
        return Ok(NativeTable::new(Solution::made_from(
            game,
            generator.solve(game)?,
        )?));
    };
    generator.write(game, &path)?;
    open(path)
}
