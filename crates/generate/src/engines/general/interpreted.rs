//! The moves of a rule file, from the interpreter.

use pilebase_rules::Game;
use pilebase_rules::interpreter::Walker;

use super::{Edge, Expand, Status};
use crate::engines::reference;
use crate::progress::Monitor;
use crate::trace::{Counter, Work};
use crate::{Error, memory};

pub(super) struct Interpreted<'a> {
    walker: Walker<'a>,
    position: Vec<i64>,
    edges: Vec<Edge>,
    count: Counter<'a>,
    monitor: &'a Monitor<'a>,
}

impl<'a> Interpreted<'a> {
    pub fn new(game: &'a Game, monitor: &'a Monitor<'a>) -> Interpreted<'a> {
        Interpreted {
            walker: Walker::new(game),
            position: Vec::new(),
            edges: Vec::new(),
            count: monitor.trace.counter(Work::InterpretedMoves),
            monitor,
        }
    }
}

impl Expand for Interpreted<'_> {
    fn expand(&mut self, cell: u64) -> Result<Status<'_>, Error> {
        self.walker
            .game()
            .numbering()
            .position(cell, &mut self.position);
        self.count.add(1);
        if let Some(outcome) = self.walker.ending(&self.position)? {
            return Ok(Status::Ended(outcome));
        }

        let edges = &mut self.edges;
        edges.clear();
        let mut room = Ok(());
        self.walker.targets(&self.position, |_, parts| {
            room = memory::reserve(edges, parts.len() + 1);
            if room.is_ok() {
                edges.extend(parts.iter().map(|&part| Edge::to(part).and_more()));
                Edge::finish_move(edges, parts.len());
            }
            room.is_ok()
        })?;
        room.map(|()| Status::Open(edges))
    }

    fn blame(&mut self, cell: u64, error: Error) -> Error {
        match error {
            Error::Rules(error) => reference::blame(self.walker.game(), cell, error, self.monitor),
            other => other,
        }
    }

    fn refuse_cycle(&mut self, cell: u64) -> Error {
        reference::refuse_cycles(self.walker.game(), cell, self.monitor)
    }
}
