//! How a command ends when it has no answer: the message and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use pilebase_rules::text::printable;

pub enum Failure {
    /// Exit status 1.
    Failed(String),
    /// Exit status 2.
    Usage(String),
    /// Whoever reads the output has gone, which is no fault.
    ClosedPipe,
}

pub fn report(result: Result<(), Failure>) -> ExitCode {
    let (message, status) = match result {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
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

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Failure::ClosedPipe
        } else {
            Failure::Failed(error.to_string())
        }
    }
}

/// The query crate's message, with the command for a table that it tells the user to make.
pub fn table_message(error: &pilebase::Error) -> String {
    const LARGER: &str = "GAME --set NAME=VALUE";
    let arguments = match error {
        pilebase::Error::Outside { value, high, .. } if value > high => LARGER,
        pilebase::Error::LeftOut => LARGER,
        pilebase::Error::OtherRules { game, .. } => game,
        _ => return error.to_string(),
    };
    format!("{error} with `pilebase generate {arguments} -o FILE`")
}

impl From<pilebase::Error> for Failure {
    fn from(error: pilebase::Error) -> Failure {
        use pilebase::Error::{
            Checksum, Damaged, Empty, NewerFormat, NotATable, OtherRules, WrongLength,
        };
        let of_file = matches!(
            error,
            Empty
                | NotATable
                | NewerFormat { .. }
                | WrongLength { .. }
                | Damaged { .. }
                | Checksum { .. }
                | OtherRules { .. }
        );
        let message = table_message(&error);
        match FILE.get() {
            Some(file) if of_file => Failure::Failed(format!("{file}: {message}")),
            _ => Failure::Failed(message),
        }
    }
}

impl From<pilebase_rules::Error> for Failure {
    fn from(error: pilebase_rules::Error) -> Failure {
        if error.is_in_settings() {
            Failure::Usage(error.to_string())
        } else {
            Failure::Failed(error.to_string())
        }
    }
}

impl From<pilebase_generate::Error> for Failure {
    fn from(error: pilebase_generate::Error) -> Failure {
        Failure::Failed(error.to_string())
    }
}

impl From<pilebase_analyze::Error> for Failure {
    fn from(error: pilebase_analyze::Error) -> Failure {
        match error {
            pilebase_analyze::Error::Io(error) => error.into(),
            pilebase_analyze::Error::Table(error) => error.into(),
            other => Failure::Failed(other.to_string()),
        }
    }
}
