//! Which Python exception each of the libraries' errors becomes.

use std::io;
use std::path::PathBuf;

use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError};
use pyo3::{PyErr, import_exception};

import_exception!(pilebase._errors, PositionError);
import_exception!(pilebase._errors, RulesError);
import_exception!(pilebase._errors, TableError);
import_exception!(pilebase._errors, UnsupportedError);

/// An error of one of the libraries, on its way to Python.
pub struct Failure(pub PyErr);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        failure.0
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Failure {
        Failure(error)
    }
}

/// The subclass of `OSError` for the cause, such as `FileNotFoundError`.
fn os_error(path: PathBuf, source: io::Error, message: String) -> PyErr {
    match source.raw_os_error().filter(|_| cfg!(unix)) {
        Some(number) => {
            PyOSError::new_err((number, source.kind().to_string(), path.into_os_string()))
        }
        None => io::Error::new(source.kind(), message).into(),
    }
}

impl From<pilebase::Error> for Failure {
    fn from(error: pilebase::Error) -> Failure {
        use pilebase::Error::{
            Io, LeftOut, NegativePile, NotAFile, Outside, WrongAxes, WrongShape,
        };
        let message = error.to_string();
        Failure(match error {
            Io { path, source, .. } => os_error(path, source, message),
            NotAFile { folder: true, .. } => {
                io::Error::new(io::ErrorKind::IsADirectory, message).into()
            }
            Outside { .. }
            | LeftOut
            | WrongAxes { .. }
            | WrongShape { .. }
            | NegativePile { .. } => PositionError::new_err(message),
            _ => TableError::new_err(message),
        })
    }
}

impl From<pilebase_rules::Error> for Failure {
    fn from(error: pilebase_rules::Error) -> Failure {
        Failure(RulesError::new_err((
            error.to_string(),
            error.line(),
            error.column(),
        )))
    }
}

impl From<pilebase_generate::Error> for Failure {
    fn from(error: pilebase_generate::Error) -> Failure {
        use pilebase_generate::Error::{Cancelled, Io, Memory, Rules, Table};
        let message = error.to_string();
        match error {
            Rules(error) => error.into(),
            Table(error) => error.into(),
            Io { path, source, .. } => os_error(path, source, message).into(),
            Memory { .. } => PyMemoryError::new_err(message).into(),
            Cancelled => PyKeyboardInterrupt::new_err(()).into(),
            _ => PyOSError::new_err(message).into(),
        }
    }
}

/// A refusal is about a position here. A caller for whom it is not checks that beforehand.
impl From<pilebase_analyze::Error> for Failure {
    fn from(error: pilebase_analyze::Error) -> Failure {
        use pilebase_analyze::Error::{Io, Refused, Rules, Table};
        match error {
            Table(error) => error.into(),
            Rules(error) => error.into(),
            Io(error) => PyErr::from(error).into(),
            Refused(message) => PositionError::new_err(message).into(),
        }
    }
}
