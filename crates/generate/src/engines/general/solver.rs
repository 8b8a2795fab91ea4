//! The passes that a game takes, one after another.

use pilebase::value::Valuation;
use pilebase_rules::Game;

use super::Expand;
use super::itinerary::Itinerary;
use super::machine::Machine;
use super::pass::{Halt, Pass, Tally, Task};
use super::sweeps;
use crate::Error;
use crate::engines::keys::{Cipher, KeyTable, Keys};
use crate::options::Options;
use crate::plan::general::GeneralPlan;
use crate::progress::Monitor;
use crate::trace::Work;

/// All that the engine needs of a game, besides a list of its moves.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    /// `None` for a game that is defined in Rust.
    pub rules: Option<&'a Game>,
    pub plan: &'a GeneralPlan<'a>,
    pub misere: bool,
    pub options: Options,
    pub monitor: &'a Monitor<'a>,
}

impl<'a> Subject<'a> {
    /// `None` where the interpreter or the closure must do it all.
    pub(super) fn compile(self, cipher: Cipher, task: Task) -> Option<Machine<'a>> {
        Machine::new(self.rules?, self.plan, cipher, task, &self.options).ok()
    }
}

pub(crate) struct Solver<'a, 'm> {
    pub subject: Subject<'a>,
    pub moves: &'m mut dyn Expand,
}

impl Solver<'_, '_> {
    /// The table of a game that is defined in Rust.
    pub fn solve_closure(self, valuation: Valuation) -> Result<KeyTable, Error> {
        let cipher = Cipher::narrowest(valuation, self.subject.plan.course.cells());
        self.solve(cipher, None, valuation)
    }

    /// `machine` solves in `cipher`, and the table is to hold `valuation`.
    pub(super) fn solve(
        mut self,
        cipher: Cipher,
        machine: Option<&Machine>,
        valuation: Valuation,
    ) -> Result<KeyTable, Error> {
        let course = &self.subject.plan.course;
        let keys = Keys::unsolved(cipher, course.cells())?;
        let keys = self.solve_keys(&Itinerary::new(course)?, keys, machine)?;
        Ok(KeyTable::new(keys, course.frame(), valuation))
    }

    fn solve_keys(
        &mut self,
        itinerary: &Itinerary,
        mut keys: Keys,
        first_machine: Option<&Machine>,
    ) -> Result<Keys, Error> {
        let subject = self.subject;
        let has_ends = subject
            .rules
            .is_some_and(|game| !game.program().ends.is_empty());
        // An ended game may lie anywhere in the order, so all are marked before any search.
        let mut may_search = !has_ends || first_machine.is_none();
        let mut wider_machine = None;
        loop {
            let machine = wider_machine.as_ref().map_or(first_machine, Option::as_ref);
            match self.pass(itinerary, &mut keys, Task::Solve, machine, may_search) {
                Ok(_) => return Ok(keys),
                Err(Halt::Narrow) => {
                    keys = self.widen(keys)?;
                    wider_machine = Some(subject.compile(keys.cipher, Task::Solve));
                }
                Err(Halt::OutOfOrder) => {
                    self.mark_ends(itinerary, &mut keys)?;
                    may_search = true;
                }
                Err(Halt::Cycle(_)) if !keys.cipher.valuation.needs_normal_play() => {
                    return sweeps::solve(self, itinerary, keys);
                }
                Err(halt) => return Err(self.error(halt)),
            }
        }
    }

    fn mark_ends(&mut self, itinerary: &Itinerary, keys: &mut Keys) -> Result<Tally, Error> {
        let machine = self.subject.compile(keys.cipher, Task::MarkEnds);
        let marked = self.pass(itinerary, keys, Task::MarkEnds, machine.as_ref(), false);
        marked.map_err(|halt| self.error(halt))
    }

    pub(super) fn pass(
        &mut self,
        itinerary: &Itinerary,
        keys: &mut Keys,
        task: Task,
        machine: Option<&Machine>,
        may_search: bool,
    ) -> Result<Tally, Halt> {
        let pass = Pass {
            subject: self.subject,
            itinerary,
            keys: keys.share(),
            task,
            machine,
            may_search,
        };
        pass.run(self.moves)
    }

    pub(super) fn widen(&self, keys: Keys) -> Result<Keys, Error> {
        self.subject.monitor.trace.add(Work::Widening, 1);
        keys.widened()
    }

    /// What to report of a halt that ends the run.
    pub(super) fn error(&mut self, halt: Halt) -> Error {
        match halt {
            Halt::Cycle(index) => self
                .moves
                .refuse_cycle(self.subject.plan.course.cell_at(index)),
            Halt::Fault { cell, error } => self.moves.blame(cell, error),
            Halt::Error(error) => error,
            Halt::Narrow | Halt::OutOfOrder | Halt::Follows => {
                unreachable!("a pass is run again after these, or has another halt too")
            }
        }
    }
}
