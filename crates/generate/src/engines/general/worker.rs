//! One thread's judging of positions: by compiled code, and by a list of moves where that gives up.

use pilebase::value::{Judge, grundy};
use pilebase::{Outcome, Value};
use pilebase_rules::interpreter::Target;

use super::itinerary::Stretch;
use super::machine::{Runner, Stop};
use super::pass::{Halt, Pass, Tally, Task};
use super::{Expand, Status};
use crate::engines::keys::UNSOLVED;
use crate::memory;

/// What judging a position comes to.
#[derive(Clone, Copy)]
pub(super) enum Finding {
    Value(Value),
    /// It needs the worker's `unsolved` cells. `best` is the best for the player that any other
    /// move leaves, except in Grundy values.
    Waiting {
        best: Option<Outcome>,
    },
}

pub(super) struct Worker<'a, 'w> {
    pub pass: &'w Pass<'a>,
    runner: Option<Runner<'w>>,
    moves: &'w mut dyn Expand,
    judge: Judge,
    /// The indices that the last position to wait is waiting for. Only `look` is sure to give all.
    pub unsolved: Vec<u64>,
    tally: Tally,
}

impl<'a, 'w> Worker<'a, 'w> {
    pub fn new(pass: &'w Pass<'a>, moves: &'w mut dyn Expand) -> Result<Worker<'a, 'w>, Halt> {
        let runner = pass
            .machine
            .map(|machine| machine.runner(pass.keys, pass.subject.monitor));
        Ok(Worker {
            pass,
            runner: runner.transpose()?,
            moves,
            judge: Judge::new(pass.keys.cipher.valuation, pass.subject.misere),
            unsolved: Vec::new(),
            tally: Tally::default(),
        })
    }

    pub fn finish(self) -> Tally {
        self.tally + self.runner.map_or(Tally::default(), Runner::finish)
    }

    /// Does the pass's task on a stretch, and drops each position from it that is done. If any are
    /// left, the first is waiting.
    #[inline]
    pub fn advance(&mut self, stretch: &mut Stretch) -> Result<(), Halt> {
        let task = self.pass.task;
        while !stretch.indices.is_empty() {
            if let Some(runner) = &mut self.runner {
                match runner.run(stretch, &mut self.unsolved)? {
                    Stop::Done { .. } | Stop::Waiting { .. } => return Ok(()),
                    Stop::GaveUp => {}
                }
            }
            let mut rest = stretch.indices.clone();
            let next = if task.is_backwards() {
                rest.next_back()
            } else {
                rest.next()
            };
            if !next.map_or(Ok(true), |index| self.interpret(index))? {
                return Ok(());
            }
            stretch.indices = rest;
        }
        Ok(())
    }

    /// Does the task on one position, and says whether the pass can go on.
    fn interpret(&mut self, index: u64) -> Result<bool, Halt> {
        let Pass { keys, task, .. } = *self.pass;
        let before = keys.get(index);
        if matches!(task, Task::MarkEnds) || before != UNSOLVED && !task.revises() {
            return Ok(true);
        }
        self.tally.judged += 1;
        let Finding::Value(value) = self.judge_moves(index)? else {
            return Ok(!matches!(task, Task::Solve));
        };
        let key = keys.cipher.key(value).ok_or(Halt::Narrow)?;
        self.tally.changed += u64::from(key != before);
        keys.set(index, key);
        Ok(true)
    }

    /// Judges an unsolved position, and changes no cell.
    #[inline]
    pub fn look(&mut self, index: u64) -> Result<Finding, Halt> {
        let cipher = self.pass.keys.cipher;
        let Some(runner) = &mut self.runner else {
            return self.judge_moves(index);
        };
        Ok(
            match runner.run(&mut Stretch::of(index..index + 1), &mut self.unsolved)? {
                Stop::Done { key } => Finding::Value(cipher.value(key)),
                Stop::Waiting { least } => Finding::Waiting {
                    best: (least != cipher.no_move()).then(|| cipher.value(least).outcome()),
                },
                Stop::GaveUp => self.judge_moves(index)?,
            },
        )
    }

    fn judge_moves(&mut self, index: u64) -> Result<Finding, Halt> {
        let Pass { keys, subject, .. } = *self.pass;
        let (course, valuation) = (&subject.plan.course, keys.cipher.valuation);
        let cell = course.cell_at(index);
        let edges = match self.moves.expand(cell) {
            Ok(Status::Ended(outcome)) => return Ok(Finding::Value(valuation.ended(outcome))),
            Ok(Status::Open(edges)) => edges,
            Err(error) => return Err(Halt::Fault { cell, error }),
        };
        self.unsolved.clear();
        memory::reserve(&mut self.unsolved, edges.len())?;
        let (mut sum, mut best) = (None, None);
        for edge in edges {
            let part = match edge.target() {
                Target::Ended(outcome) => Some(valuation.ended(outcome)),
                Target::Class => unreachable!("only the board engine takes classes"),
                Target::Cell(cell) => {
                    let index = course.index_of(cell);
                    let value = keys.value(index);
                    self.unsolved.extend(value.is_none().then_some(index));
                    value
                }
            };
            if let Some(part) = part {
                sum = Some(sum.map_or(part, |sum| grundy::add(sum, part)));
            }
            if let Some(after) = sum.take_if(|_| edge.is_last_part()) {
                self.judge.add(after);
                best = Some(better(best, after.outcome()));
            }
        }
        let is_known = self.judge.is_settled() || self.unsolved.is_empty();
        let verdict = self.judge.verdict();
        Ok(if is_known {
            Finding::Value(verdict)
        } else {
            Finding::Waiting { best }
        })
    }
}

/// Of two outcomes to leave the other player, the one to choose.
fn better(so_far: Option<Outcome>, other: Outcome) -> Outcome {
    match (so_far, other) {
        (Some(Outcome::Lose), _) => Outcome::Lose,
        (Some(Outcome::Draw), Outcome::Win) => Outcome::Draw,
        _ => other,
    }
}
