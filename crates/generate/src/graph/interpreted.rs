//! A cell's moves, from the interpreter.

use pilebase_rules::Game;
use pilebase_rules::internal::{Target, Walker};

use super::{Edge, Expand, Status};
use crate::progress::Monitor;
use crate::{Error, RulesError, memory, reference};

pub(crate) struct Interpreted<'a> {
    walker: Walker<'a>,
    monitor: &'a Monitor<'a>,
    position: Vec<i64>,
    edges: Vec<Edge>,
}

impl<'a> Interpreted<'a> {
    pub fn new(game: &'a Game, monitor: &'a Monitor<'a>) -> Interpreted<'a> {
        Interpreted { walker: Walker::new(game), monitor, position: Vec::new(), edges: Vec::new() }
    }
}

impl Expand for Interpreted<'_> {
    fn expand(&mut self, cell: u64) -> Result<Status<'_>, Error> {
        let Interpreted { walker, monitor, position, edges } = self;
        let game = walker.game();
        if !game.space().position(cell, position) {
            return Ok(Status::LeftOut);
        }
        let blame = |error: RulesError| reference::first_error(game, cell, monitor).unwrap_or(error.into());
        if let Some(outcome) = walker.ending(position).map_err(blame)? {
            return Ok(Status::Ended(outcome));
        }
        edges.clear();
        let mut room = Ok(());
        walker
            .targets(position, |_, parts| {
                if let Err(error) = memory::reserve(edges, parts.len() + 1) {
                    room = Err(error);
                    return false;
                }
                edges.extend(parts.iter().map(|part| match *part {
                    Target::Cell(cell) => Edge::cell(cell).and_more(),
                    Target::Ended(outcome) => Edge::ended(outcome).and_more(),
                }));
                Edge::finish_move(edges, parts.len());
                true
            })
            .map_err(blame)?;
        room.map(|()| Status::Open(edges))
    }

    fn refuse_cycle(&mut self, cell: u64) -> Error {
        reference::refuse_cycle(self.walker.game(), cell, self.monitor)
    }
}
