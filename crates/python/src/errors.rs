//! Which Python exception each of the libraries' errors becomes.

use std::io;
use std::path::PathBuf;

use pilebase_analyze::answer::Unanswerable;
use pilebase_analyze::{FileFault, export, pattern, picture};
use pilebase_front::Fault;
use pilebase_front::wording::{Dialect, is_about_position, is_unsupported};
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyOSError, PyValueError};
use pyo3::{PyErr, import_exception};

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
        use pilebase::Error::{Io, NotAFile};
        let message = error.to_string();
        Raised(match error {
            Io { path, source, .. } => os_error(path, source, message),
            NotAFile { folder: true, .. } => {
                io::Error::new(io::ErrorKind::IsADirectory, message).into()
            }
            _ if is_about_position(&error) => PositionError::new_err(message),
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
            NotProved { .. } => {
                NotProvedError::new_err(Dialect::PYTHON.not_proved(&message)).into()
            }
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
        let message = Dialect::PYTHON.unanswerable(&why);
        Raised(match is_unsupported(&why) {
            true => UnsupportedError::new_err(message),
            false => PositionError::new_err(message),
        })
    }
}

impl From<Fault> for Raised {
    fn from(fault: Fault) -> Raised {
        match fault {
            Fault::Rules(error) | Fault::Expression(error) => error.into(),
            Fault::Solution(error) | Fault::Export(export::Error::Solution(error)) => error.into(),
            Fault::Generate(error) => error.into(),
            Fault::Export(error) => UnsupportedError::new_err(error.to_string()).into(),
        }
    }
}

impl From<pattern::Error> for Raised {
    fn from(error: pattern::Error) -> Raised {
        match error {
            pattern::Error::Solution(error) => error.into(),
            pattern::Error::Condition(error) => error.into(),
            pattern::Error::BrokenPeriod => TableError::new_err(error.to_string()).into(),
            pattern::Error::Cut(_) | pattern::Error::NothingSelected => bad_value(error),
        }
    }
}

impl From<picture::Error> for Raised {
    fn from(error: picture::Error) -> Raised {
        match error {
            picture::Error::Solution(error) => error.into(),
            picture::Error::Window(error) => bad_value(error),
        }
    }
}

pub fn bad_value(message: impl ToString) -> Raised {
    PyValueError::new_err(message.to_string()).into()
}
