//! How a command ends when it has no answer: the message and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use pilebase_rules::text::printable;

use crate::support::wording;

/// How a command ends without an answer. A message is final: it is printed as it is.
pub enum Failure {
    /// Exit status 1.
    Failed(String),
    /// Exit status 2.
    Usage(String),
    /// Exit status 1, for an answer that is printed already and is a no.
    Answered,
    /// Whoever reads the output has gone, which is no fault.
    ClosedPipe,
    /// Another rank has failed. This one ends well, or the launcher might end that one before it speaks.
    Elsewhere,
}

impl Failure {
    pub fn failed(message: impl Display) -> Failure {
        Failure::Failed(message.to_string())
    }

    pub fn usage(message: impl Display) -> Failure {
        Failure::Usage(message.to_string())
    }
}

/// Prints the message of a failure, and gives the exit status.
pub fn report(result: Result<(), Failure>) -> ExitCode {
    let (message, status) = match result {
        Ok(()) | Err(Failure::ClosedPipe | Failure::Elsewhere) => return ExitCode::SUCCESS,
        Err(Failure::Answered) => return ExitCode::FAILURE,
        Err(Failure::Failed(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    remark("error", message);
    ExitCode::from(status)
}

/// Writes an `error`, a `warning` or a `note` to standard error, which may be closed.
pub fn remark(level: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{level}: {message}");
}

/// The one table file that a run reads. Damage may come to light at any later lookup.
static FILE: OnceLock<String> = OnceLock::new();

/// Names the file in every later message about a damaged table.
pub fn blame(file: &str) {
    FILE.get_or_init(|| printable(file).into_owned());
}

/// Whatever reads, or writes a file, names that in a failure of its own.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Failure::ClosedPipe
        } else {
            Failure::Failed(format!("cannot write to standard output: {error}"))
        }
    }
}

impl From<pilebase::Error> for Failure {
    fn from(error: pilebase::Error) -> Failure {
        let message = wording::table_error(&error);
        match FILE.get() {
            Some(file) if is_about_file(&error) => Failure::Failed(format!("{file}: {message}")),
            _ => Failure::Failed(message),
        }
    }
}

/// Whether an error is about a table's bytes, and does not say whose they are.
fn is_about_file(error: &pilebase::Error) -> bool {
    matches!(
        error,
        pilebase::Error::Empty
            | pilebase::Error::NotATable
            | pilebase::Error::NewerFormat { .. }
            | pilebase::Error::WrongLength { .. }
            | pilebase::Error::Damaged { .. }
            | pilebase::Error::Checksum { .. }
            | pilebase::Error::OtherRules { .. }
    )
}

impl From<pilebase_rules::Error> for Failure {
    fn from(error: pilebase_rules::Error) -> Failure {
        if error.is_in_settings() {
            Failure::usage(error)
        } else {
            Failure::failed(error)
        }
    }
}

impl From<pilebase_generate::Error> for Failure {
    fn from(error: pilebase_generate::Error) -> Failure {
        Failure::failed(error)
    }
}
