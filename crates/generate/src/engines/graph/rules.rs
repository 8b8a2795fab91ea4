//! A cell's moves, from compiled rules where there are any, else from the interpreter.

use pilebase_rules::Game;
use pilebase_rules::interpreter::{Target, Walker};

use super::{Edge, Expand, Status};
use crate::compiled::Expander;
use crate::engines::reference;
use crate::plan::Engine;
use crate::progress::Monitor;
use crate::{Error, RulesError, memory};

pub(crate) struct RuleMoves<'a> {
    walker: Walker<'a>,
    compiled: Option<Expander>,
    monitor: &'a Monitor<'a>,
    position: Vec<i64>,
    edges: Vec<Edge>,
}

impl<'a> RuleMoves<'a> {
    pub fn new(game: &'a Game, engine: Engine, monitor: &'a Monitor<'a>) -> RuleMoves<'a> {
        RuleMoves {
            walker: Walker::new(game),
            compiled: Expander::new(game, engine).ok(),
            monitor,
            position: Vec::new(),
            edges: Vec::new(),
        }
    }
}

impl Expand for RuleMoves<'_> {
    fn expand(&mut self, cell: u64) -> Result<Status<'_>, Error> {
        let RuleMoves {
            walker,
            compiled,
            monitor,
            position,
            edges,
        } = self;
        let game = walker.game();
        if !game.numbering().position(cell, position) {
            return Ok(Status::LeftOut);
        }
        if let Some(status) = compiled
            .as_mut()
            .and_then(|compiled| compiled.expand(position))
        {
            return Ok(status);
        }
        let blame =
            |error: RulesError| reference::first_error(game, cell, monitor).unwrap_or(error.into());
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
