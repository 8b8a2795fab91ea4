//! What JavaScript may ask for.

use pilebase_analyze::answer::MoveList;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Games,
    /// The text in the bytes of a rule file.
    Decode,
    Describe(Source),
    Generate(Source, Options),
    /// With the bytes of a table.
    Open {
        seek_proof: bool,
    },
    Ask(Question),
}

#[derive(Deserialize)]
pub struct Source {
    /// Their text, a name or an octal code.
    pub rules: String,
    pub parameters: Vec<(String, String)>,
    pub misere: bool,
    pub value: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub layout: String,
    pub prove: bool,
    pub seek_proof: bool,
    pub memory: Option<u64>,
}

/// A request to the open table.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    Value(Written),
    Moves {
        position: Written,
        list: List,
        limit: Option<usize>,
    },
    Begin(Written),
    /// `limit` is on the legal moves that are listed afterwards.
    Play {
        number: usize,
        step: Step,
        limit: usize,
    },
    Pattern {
        seconds: f64,
    },
    Prove {
        seconds: f64,
    },
    Picture(View),
    Bytes,
    Header {
        name: String,
        prove: bool,
    },
}

/// A position.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Written {
    /// As the command line takes it.
    Text(String),
    /// Coordinates or the piles of a bag, each in decimal.
    Numbers(Vec<String>),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum List {
    Winning,
    Best,
    All,
}

impl From<List> for MoveList {
    fn from(list: List) -> MoveList {
        match list {
            List::Winning => MoveList::Winning,
            List::Best => MoveList::Best,
            List::All => MoveList::All,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    Look,
    /// The legal move with this number.
    Listed(usize),
    Typed(String),
    Best,
    Back(usize),
}

#[derive(Deserialize)]
pub struct View {
    pub ranges: Vec<String>,
    pub wrap: Option<u64>,
    pub width: u64,
    pub height: u64,
}
