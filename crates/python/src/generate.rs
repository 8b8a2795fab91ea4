//! Solving a game, with the interpreter free for other threads and Ctrl-C heard.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::path::PathBuf;

use pilebase::Layout;
use pilebase::value::Valuation;
use pilebase_analyze::Solution;
use pilebase_generate::inspect::warnings;
use pilebase_generate::{Game, Generator, Settings};
use pilebase_rules::octal::octal_rules;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::Raised;
use crate::table::{NativeTable, open};

/// The argument `rules`: a string is their text or an octal code, and a path is their file.
#[derive(FromPyObject)]
pub enum RulesArgument {
    Text(String),
    File(PathBuf),
}

impl RulesArgument {
    fn game(&self, settings: &Settings) -> Result<Game, pilebase_rules::Error> {
        match self {
            RulesArgument::File(path) => Game::read(path, settings),
            RulesArgument::Text(text) => match text.strip_prefix("octal:") {
                Some(code) => Game::new(&octal_rules(code)?, settings),
                None => Game::new(text, settings),
            },
        }
    }
}

/// The keyword arguments of `pilebase.generate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    parameters: Vec<(String, String)>,
    misere: bool,
    value: Option<String>,
    layout: String,
    threads: usize,
    prove: bool,
}

impl Keywords {
    fn settings(&self) -> PyResult<Settings> {
        let mut settings = Settings::new().misere(self.misere);
        for (name, value) in &self.parameters {
            settings = settings.set(name, value);
        }
        let Some(name) = &self.value else {
            return Ok(settings);
        };
        let valuation = Valuation::named(name).ok_or_else(unknown_valuation)?;
        Ok(settings.value(valuation.kind()))
    }

    fn generator<'a>(&self) -> PyResult<Generator<'a>> {
        let generator = Generator::new().threads(self.threads).prove(self.prove);
        match self.layout.as_str() {
            "auto" => Ok(generator),
            "dense" => Ok(generator.layout(Layout::Dense)),
            "compact" => Ok(generator.layout(Layout::Compact)),
            _ => Err(PyValueError::new_err(
                "layout must be 'auto', 'dense' or 'compact'",
            )),
        }
    }
}

fn unknown_valuation() -> PyErr {
    let [others @ .., last] = Valuation::ALL.map(|valuation| format!("'{valuation}'"));
    PyValueError::new_err(format!("value must be {} or {last}", others.join(", ")))
}

/// The table, and the warnings about its rules.
#[pyfunction]
pub fn generate(
    py: Python,
    rules: RulesArgument,
    path: Option<PathBuf>,
    options: Keywords,
) -> Result<(NativeTable, Vec<String>), Raised> {
    py.detach(|| {
        let game = rules.game(&options.settings()?)?;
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
        return Ok(NativeTable::new(Solution::new(generator.solve(game)?)?));
    };
    generator.write(game, &path)?;
    open(path)
}
