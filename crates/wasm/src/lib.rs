//! The WebAssembly half of the JavaScript package, whose public face is in web/pilebase.
//!
//! An instance of the module holds at most one table, so that JavaScript's collector frees both together.
//! A [`request`] is JSON and maybe some bytes, and so is its reply.

mod asking;
mod describing;
mod errors;
#[cfg(target_family = "wasm")]
mod exports;
mod making;
mod playing;
mod request;
mod studying;

use std::cell::OnceCell;
use std::ops::ControlFlow;

use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Adviser, Match};
use pilebase_front::cautions::Cautions;
use pilebase_front::proving::reaching;
use pilebase_generate::{Game, Generator, Progress};
use serde_json::{Value, json};

use errors::Thrown;
use request::{Question, Request};

/// The greatest integer that JavaScript's numbers hold without a gap below it.
const SAFE_INTEGER: u64 = (1 << 53) - 1;

/// Hears of progress, and may stop the run.
pub type Listener = fn(Progress) -> ControlFlow<()>;

/// What an instance remembers between requests.
#[derive(Default)]
pub struct Session {
    table: Option<OpenTable>,
    matches: Vec<Match>,
}

struct OpenTable {
    solution: Solution,
    /// What it was just made from, if it was.
    made_from: Option<Game>,
    /// The table for moves, where this one's outcomes cannot judge those that make sums.
    grundy_values: OnceCell<Solution>,
    cautions: Cautions,
}

impl Session {
    /// Gives `{"value": …}` or `{"error": …}`. `bytes` has those of the request, and then of the reply.
    pub fn reply(&mut self, request: &[u8], bytes: &mut Vec<u8>, listener: Listener) -> String {
        let request = serde_json::from_slice(request).map_err(Thrown::argument);
        let mut reply = match request.and_then(|request| self.serve(request, bytes, listener)) {
            Ok(value) => json!({ "value": value }),
            Err(thrown) => json!({ "error": thrown }),
        };
        mark_big_integers(&mut reply);
        reply.to_string()
    }

    fn serve(
        &mut self,
        request: Request,
        bytes: &mut Vec<u8>,
        listener: Listener,
    ) -> Result<Value, Thrown> {
        let given = std::mem::take(bytes);
        match request {
            Request::Games => describing::games(),
            Request::Decode => Ok(pilebase_rules::text::decode(&given)?.into()),
            Request::Describe(source) => Ok(describing::game(&making::game(&source)?)),
            Request::Generate(source, options) => {
                self.keep(making::generate(&source, &options, listener)?)
            }
            Request::Open { seek_proof } => self.keep(making::open(given, seek_proof)?),
            Request::Ask(question) => self.answer(question, bytes),
        }
    }

    fn keep(&mut self, table: OpenTable) -> Result<Value, Thrown> {
        Ok(describing::table(&self.table.insert(table).solution))
    }

    fn answer(&mut self, question: Question, bytes: &mut Vec<u8>) -> Result<Value, Thrown> {
        let table = self
            .table
            .as_ref()
            .ok_or_else(|| Thrown::argument("no table is open"))?;
        match question {
            Question::Value(position) => asking::value(table, &position),
            Question::Moves {
                position,
                list,
                limit,
            } => asking::moves(table, &position, list.into(), limit),
            Question::Begin(position) => playing::begin(table, &position, &mut self.matches),
            Question::Play {
                number,
                step,
                limit,
            } => {
                let game = self.matches.get_mut(number);
                playing::take(
                    table,
                    game.ok_or_else(|| Thrown::argument("no such match"))?,
                    step,
                    limit,
                )
            }
            Question::Pattern { seconds } => studying::pattern(table, seconds),
            Question::Prove { seconds } => studying::prove(table, seconds),
            Question::Picture(view) => studying::picture(table, &view, bytes),
            Question::Bytes => {
                table.solution.table()?.as_bytes().clone_into(bytes);
                Ok(Value::Null)
            }
            Question::Header { name, prove } => studying::header(table, &name, prove, bytes),
        }
    }
}

impl OpenTable {
    fn new(solution: Solution, made_from: Option<Game>, seeks_proof: bool) -> OpenTable {
        OpenTable {
            solution: if seeks_proof {
                solution.proving(reaching)
            } else {
                solution
            },
            made_from,
            grundy_values: OnceCell::new(),
            cautions: Cautions::default(),
        }
    }

    /// An adviser that can judge every move.
    fn guide(&self) -> Result<Adviser<'_>, Thrown> {
        if self.solution.lacks_values_of_sums()
            && let (Some(game), None) = (self.solution.game(), self.grundy_values.get())
        {
            let table = Generator::new().solve(&game.with_valuation(game.solved_valuation())?)?;
            let solution = Solution::made_from(game, table)?.proving(reaching);
            self.grundy_values.get_or_init(|| solution);
        }
        Ok(Adviser::new(
            self.grundy_values.get().unwrap_or(&self.solution),
        ))
    }
}

/// Writes those that `JSON.parse` would round as `{"$bigint": "…"}`. No name in any rules has a `$`.
fn mark_big_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(mark_big_integers),
        Value::Object(fields) => fields.values_mut().for_each(mark_big_integers),
        Value::Number(number)
            if number
                .as_i128()
                .is_some_and(|own| own.unsigned_abs() > SAFE_INTEGER.into()) =>
        {
            *value = json!({ "$bigint": number.to_string() });
        }
        _ => {}
    }
}
