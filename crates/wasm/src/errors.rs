//! Which kind of JavaScript error each of the libraries' errors becomes.

use std::fmt::Display;

use pilebase_analyze::answer::{Misread, MoveError, NoBestMove, Unanswerable};
use pilebase_analyze::{pattern, picture};
use pilebase_front::Fault;
use pilebase_front::wording::{Dialect, is_about_position, is_unsupported};
use pilebase_rules::Error as RulesError;
use serde::Serialize;

#[derive(Serialize)]
pub struct Thrown {
    kind: &'static str,
    message: String,
    remark: Option<Box<Remark>>,
}

/// An error or a warning about rules, in parts.
#[derive(Serialize)]
pub struct Remark {
    summary: String,
    help: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    width: Option<usize>,
}

impl Remark {
    pub fn new(error: &RulesError) -> Remark {
        Remark {
            summary: error.message().into(),
            help: error.help().map(String::from),
            line: error.line(),
            column: error.column(),
            width: error.width(),
        }
    }
}

impl Thrown {
    pub fn new(kind: &'static str, message: impl Display) -> Thrown {
        let (message, remark) = (message.to_string(), None);
        Thrown {
            kind,
            message,
            remark,
        }
    }

    pub fn argument(message: impl Display) -> Thrown {
        Thrown::new("argument", message)
    }

    pub fn position(message: impl Display) -> Thrown {
        Thrown::new("position", message)
    }
}

impl From<RulesError> for Thrown {
    fn from(error: RulesError) -> Thrown {
        let remark = Some(Remark::new(&error).into());
        Thrown {
            remark,
            ..Thrown::new("rules", error)
        }
    }
}

impl From<pilebase::Error> for Thrown {
    fn from(error: pilebase::Error) -> Thrown {
        Thrown::new(
            if is_about_position(&error) {
                "position"
            } else {
                "table"
            },
            error,
        )
    }
}

impl From<pilebase_generate::Error> for Thrown {
    fn from(error: pilebase_generate::Error) -> Thrown {
        use pilebase_generate::Error::{NotProved, Rules, Table};
        match error {
            Rules(error) => error.into(),
            Table(error) => error.into(),
            NotProved { .. } => Thrown::new(
                "not-proved",
                Dialect::JAVASCRIPT.not_proved(&error.to_string()),
            ),
            // There are no files, and JavaScript knows why it has cancelled a run.
            _ => Thrown::new("memory", error),
        }
    }
}

impl From<pilebase_analyze::Error> for Thrown {
    fn from(error: pilebase_analyze::Error) -> Thrown {
        use pilebase_analyze::Error::{File, Io, Rules, Table, Unanswerable};
        match error {
            Table(error) => error.into(),
            Rules(error) => error.into(),
            Unanswerable(why) => (*why).into(),
            File(_) | Io(_) => Thrown::new("table", error),
        }
    }
}

impl From<Unanswerable> for Thrown {
    fn from(why: Unanswerable) -> Thrown {
        let kind = if is_unsupported(&why) {
            "unsupported"
        } else {
            "position"
        };
        Thrown::new(kind, Dialect::JAVASCRIPT.unanswerable(&why))
    }
}

impl From<Fault> for Thrown {
    fn from(fault: Fault) -> Thrown {
        match fault {
            Fault::Rules(error) | Fault::Expression(error) => error.into(),
            Fault::Solution(error) => error.into(),
            Fault::Generate(error) => error.into(),
            Fault::Export(error) => Thrown::new("table", error),
        }
    }
}

impl From<Misread> for Thrown {
    fn from(misread: Misread) -> Thrown {
        match misread {
            Misread::Spelling(why) => Thrown::position(why),
            Misread::Other(error) => error.into(),
        }
    }
}

impl From<MoveError> for Thrown {
    fn from(error: MoveError) -> Thrown {
        match error {
            MoveError::Mistake(mistake) => Thrown::position(mistake),
            MoveError::Other(error) => error.into(),
        }
    }
}

impl From<NoBestMove> for Thrown {
    fn from(error: NoBestMove) -> Thrown {
        Thrown::position(error)
    }
}

impl From<pattern::Error> for Thrown {
    fn from(error: pattern::Error) -> Thrown {
        match error {
            pattern::Error::Solution(error) => error.into(),
            other => Thrown::new("table", other),
        }
    }
}

impl From<picture::Error> for Thrown {
    fn from(error: picture::Error) -> Thrown {
        match error {
            picture::Error::Solution(error) => error.into(),
            picture::Error::Window(error) => Thrown::argument(error),
        }
    }
}
