//! How a command ends when it has no answer: the message and the exit status.

use std::io::{self, Write};
use std::process::ExitCode;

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
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(status)
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if error.kind() == io::ErrorKind::BrokenPipe { Failure::ClosedPipe } else { Failure::Failed(error.to_string()) }
    }
}

impl From<pilebase::Error> for Failure {
    fn from(error: pilebase::Error) -> Failure {
        Failure::Failed(error.to_string())
    }
}

impl From<pilebase_rules::Error> for Failure {
    fn from(error: pilebase_rules::Error) -> Failure {
        if error.is_in_settings() { Failure::Usage(error.to_string()) } else { Failure::Failed(error.to_string()) }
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
            other => Failure::Failed(other.to_string()),
        }
    }
}
