//! Solving a game, with the interpreter free for other threads and Ctrl-C heard.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::path::PathBuf;

use pilebase::{Layout, ValueKind};
use pilebase_generate::{Game, Generator, Settings};
use pilebase_rules::octal::octal_rules;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::Result;
use crate::table::{Table, open};

#[derive(FromPyObject)]
pub enum Rules {
    Text(String),
    File(PathBuf),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    parameters: Vec<(String, String)>,
    misere: bool,
    value: Option<String>,
    layout: String,
    threads: usize,
}

impl Options {
    fn settings(&self) -> PyResult<Settings> {
        let settings = self
            .parameters
            .iter()
            .fold(Settings::new(), |all, (name, value)| all.set(name, value));
        Ok(match self.value.as_deref() {
            None => settings,
            Some("outcome") => settings.value(ValueKind::Outcome),
            Some("grundy") => settings.value(ValueKind::Grundy),
            Some("remoteness") => settings.value(ValueKind::Remoteness),
            Some(_) => {
                return Err(PyValueError::new_err(
                    "value must be 'outcome', 'grundy' or 'remoteness'",
                ));
            }
        }
        .misere(self.misere))
    }

    fn generator<'a>(&self) -> PyResult<Generator<'a>> {
        let generator = Generator::new().threads(self.threads);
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

/// The table, and the warnings about its rules.
#[pyfunction]
pub fn generate(
    py: Python,
    rules: Rules,
    path: Option<PathBuf>,
    options: Options,
) -> Result<(Table, Vec<String>)> {
    py.detach(|| {
        let settings = options.settings()?;
        let game = match rules {
            Rules::File(path) => Game::read(path, &settings),
            Rules::Text(text) => match text.strip_prefix("octal:") {
                Some(code) => Game::new(&octal_rules(code)?, &settings),
                None => Game::new(&text, &settings),
            },
        }?;
        let raised = Cell::new(None);
        let generator =
            options
                .generator()?
                .progress(|_| match Python::attach(|py| py.check_signals()) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(error) => {
                        raised.set(Some(error));
                        ControlFlow::Break(())
                    }
                });
        let table = match path {
            Some(path) => generator
                .write(&game, &path)
                .map_err(Into::into)
                .and_then(|_| open(path)),
            None => generator
                .solve(&game)
                .map_err(Into::into)
                .and_then(Table::new),
        };
        let table = raised.take().map_or(table, |error| Err(error.into()))?;
        Ok((
            table,
            pilebase_generate::inspect::warnings(&game)
                .iter()
                .map(ToString::to_string)
                .collect(),
        ))
    })
}
