//! The legal moves of one part, with the value that each leaves.

use std::fmt;

use pilebase::{Value, ValueKind};
use pilebase_rules::interpreter::Move;
use pilebase_rules::ir::Datum;

use super::{Adviser, Form, Part, Position};
use crate::Error;

/// A heap past the table has all of its moves walked if the whole position has about this many.
const WHOLE: u64 = 1 << 20;
/// Loop steps for one such heap, which only long ranges inside one another reach.
const FAR_STEPS: u64 = 1 << 26;

/// A legal move. It displays as `take k=3 -> 17 6`, and in a sum as `part 2 (20 19): take k=3 -> 17 6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The index of the part that is moved in.
    pub part: usize,
    /// That part, if the position has others.
    pub from: Option<Position>,
    /// The name of the `move` or `play` line.
    pub name: String,
    /// The values of its `with` and `for` names.
    pub bindings: Vec<(String, Datum)>,
    /// What becomes of the part.
    pub target: Position,
    /// The value of the whole position after the move; `None` if that is outside the table.
    pub value: Option<Value>,
}

impl Choice {
    /// The move as it is typed: `take k=3`.
    pub fn label(&self) -> String {
        self.bindings
            .iter()
            .fold(self.name.clone(), |label, (name, value)| {
                format!("{label} {name}={value}")
            })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(from) = &self.from {
            write!(f, "part {} ({from}): ", self.part + 1)?;
        }
        f.write_str(&self.name)?;
        self.bindings
            .iter()
            .try_for_each(|(name, value)| write!(f, " {name}={value}"))?;
        write!(f, " -> {}", self.target)
    }
}

/// Which moves of a position to visit.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub position: &'a Position,
    /// Its value.
    pub value: Value,
    /// The index of the part to move in.
    pub part: usize,
    /// Whether a move that leaves this value is of interest. Most are not, and cost no allocation.
    pub wanted: &'a dyn Fn(Option<Value>) -> bool,
}

impl Adviser<'_> {
    /// Why moves cannot be judged from this table, if they cannot.
    pub fn check_moves(&self) -> Result<(), Error> {
        let why = match self.solution.game() {
            None => {
                "this table's game was defined in Rust, so it carries no rules to find moves with"
            }
            Some(game) if game.has_sums() && self.kind() != ValueKind::Grundy => {
                "a move that makes a sum cannot be judged from outcomes; generate the table with `--value grundy`"
            }
            Some(_) => return Ok(()),
        };
        Err(Error::Refused(why.into()))
    }

    /// Visits moves in the order of the rules while `visit` returns `true`, and says whether
    /// some were passed over because the heap is far past the table.
    pub(super) fn choices(
        &mut self,
        walk: Walk,
        visit: &mut dyn FnMut(Choice) -> bool,
    ) -> Result<bool, Error> {
        let (solution, part) = (self.solution, walk.position.part(walk.part));
        let (Some(mut walker), None) = (self.walker.clone(), self.ending(part)?) else {
            return Ok(false);
        };
        let in_sum = walk.position.parts().len() > 1;
        let own = self.reached(part)?.and_then(Value::grundy);
        let others = walk.value.grundy().zip(own).map(|(all, own)| all ^ own);
        let (mut target, mut failure) = (Position::default(), None);
        let mut offer_move = |play: &Move| {
            target.clear();
            play.parts()
                .for_each(|numbers| target.push(part.form, numbers));
            match self.value_after(&target, others) {
                Ok(value) if (walk.wanted)(value) => visit(Choice {
                    part: walk.part,
                    from: in_sum.then(|| [part].into_iter().collect()),
                    name: play.rule.name.clone(),
                    bindings: play
                        .bindings()
                        .into_iter()
                        .map(|(name, value)| (name.to_owned(), value))
                        .collect(),
                    target: target.clone(),
                    value,
                }),
                Ok(_) => true,
                Err(error) => {
                    failure = Some(error);
                    false
                }
            }
        };
        let cut = match (part, solution.period(), solution.table().axes()) {
            (
                Part {
                    form: Form::Piles,
                    numbers,
                },
                ..,
            ) => walker.plays(numbers, offer_move).map(|()| false)?,
            // Such a heap may split in 2^62 ways. Once both parts are periodic the values repeat,
            // so the two ends of each long range show every value that a move can leave.
            (
                Part {
                    numbers: &[heap], ..
                },
                Some(period),
                [axis],
            ) if heap > axis.high() => {
                let repeats = period.preperiod().abs_diff(axis.low().min(0)) + period.length() + 1;
                let short = heap.abs_diff(axis.low()) <= WHOLE / walk.position.parts().len() as u64;
                walker.abridge_ranges(if short { WHOLE } else { repeats });
                walker.limit_work(FAR_STEPS);
                match walker.moves(part.numbers, &mut offer_move) {
                    Err(_) if walker.is_exhausted() => true,
                    walked => walked.map(|()| walker.is_abridged())?,
                }
            }
            _ => walker
                .moves(part.numbers, &mut offer_move)
                .map(|()| false)?,
        };
        failure.map_or(Ok(cut), Err)
    }

    /// The value of `target`, in a Grundy table together with the `others` of a sum.
    fn value_after(
        &mut self,
        target: &Position,
        others: Option<u32>,
    ) -> Result<Option<Value>, Error> {
        let mut sum = others.unwrap_or(0);
        for part in target.parts() {
            match self.reached(part)? {
                Some(value) if others.is_some() => sum ^= value.grundy().unwrap_or(0),
                value => return Ok(value),
            }
        }
        Ok(Some(Value::from_grundy(sum)))
    }
}
