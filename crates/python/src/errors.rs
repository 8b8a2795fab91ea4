//! Which Python exception each of the libraries' errors becomes.

use std::io;
use std::path::PathBuf;

use pilebase_analyze::FileFault;
use pilebase_analyze::answer::Unanswerable;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError};
use pyo3::{PyErr, import_exception};

use crate::wording;

import_exception!(pilebase._errors, NotProvedError);
import_exception!(pilebase._errors, PositionError);
import_exception!(pilebase._errors, RulesError);
import_exception!(pilebase._errors, RulesWarning);
import_exception!(pilebase._errors, TableError);
import_exception!(pilebase._errors, UnsupportedError);

/// An error of one of the libraries, on its way to Python.
pub struct Raised(pub PyErr);

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> PyErr {
        raised.0
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Raised {
        Raised(error)
    }
}

/// The subclass of `OSError` for the cause, such as `FileNotFoundError`.
fn os_error(path: PathBuf, source: io::Error, message: String) -> PyErr {
    match source.raw_os_error() {
        // Only on Unix is the system's number an `errno`, which Python picks the subclass by.
        Some(number) if cfg!(unix) => {
            // Python shows the number by itself.
            let cause = source
                .to_string()
                .replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, cause, path.into_os_string()))
        }
        _ => io::Error::new(source.kind(), message).into(),
    }
}

impl From<pilebase::Error> for Raised {
    fn from(error: pilebase::Error) -> Raised {
        use pilebase::Error::{
            Io, LeftOut, NegativePile, NotAFile, Outside, Unreachable, WrongAxes, WrongShape,
        };
        let message = error.to_string();
        Raised(match error {
            Io { path, source, .. } => os_error(path, source, message),
            NotAFile { folder: true, .. } => {
                io::Error::new(io::ErrorKind::IsADirectory, message).into()
            }
            Outside { .. }
            | LeftOut
            | Unreachable
            | WrongAxes { .. }
            | WrongShape { .. }
            | NegativePile { .. } => PositionError::new_err(message),
            _ => TableError::new_err(message),
        })
    }
}

impl From<pilebase_rules::Error> for Raised {
    fn from(error: pilebase_rules::Error) -> Raised {
        let arguments = (error.to_string(), error.line(), error.column());
        Raised(RulesError::new_err(arguments))
    }
}

impl From<pilebase_generate::Error> for Raised {
    fn from(error: pilebase_generate::Error) -> Raised {
        use pilebase_generate::Error::{Cancelled, Io, Memory, NotProved, Outgrown, Rules, Table};
        let message = error.to_string();
        match error {
            Rules(error) => error.into(),
            Table(error) => error.into(),
            Io { path, source, .. } => os_error(path, source, message).into(),
            Memory { .. } | Outgrown { .. } => PyMemoryError::new_err(message).into(),
            NotProved { .. } => NotProvedError::new_err(wording::not_proved(&message)).into(),
            Cancelled => PyKeyboardInterrupt::new_err(()).into(),
            _ => PyOSError::new_err(message).into(),
        }
    }
}

impl From<pilebase_analyze::Error> for Raised {
    fn from(error: pilebase_analyze::Error) -> Raised {
        match error {
            pilebase_analyze::Error::Table(error) => error.into(),
            pilebase_analyze::Error::File(fault) => (*fault).into(),
            pilebase_analyze::Error::Rules(error) => error.into(),
            pilebase_analyze::Error::Io(error) => PyErr::from(error).into(),
            pilebase_analyze::Error::Unanswerable(why) => (*why).into(),
        }
    }
}

impl From<FileFault> for Raised {
    fn from(fault: FileFault) -> Raised {
        let message = fault.to_string();
        Raised(match fault {
            FileFault::Changed { .. } => TableError::new_err(message),
            FileFault::Unreadable { path, source } => os_error(path, source, message),
        })
    }
}

impl From<Unanswerable> for Raised {
    fn from(why: Unanswerable) -> Raised {
        let message = wording::unanswerable(&why);
        Raised(match why {
            Unanswerable::Below(_)
            | Unanswerable::OffBoard(_)
            | Unanswerable::Unreachable(_)
            | Unanswerable::GameOver { .. }
            | Unanswerable::Beyond { .. }
            | Unanswerable::OpeningBeyond { .. }
            | Unanswerable::SumWithoutGrundy { .. } => PositionError::new_err(message),
            Unanswerable::MovesWithoutGrundy
            | Unanswerable::MovesWithoutRules
            | Unanswerable::NoOpenings => UnsupportedError::new_err(message),
        })
    }
}
