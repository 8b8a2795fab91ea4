//! The graph of a rule file: moves come from compiled code where there is any, else from the
//! interpreter.

use pilebase_rules::Game;
use pilebase_rules::interpreter::Walker;

use super::expander::{Expander, ExpanderCode};
use super::{Edge, Expand, Graph, MAX_CELLS, Status};
use crate::compiled::{self, Unsupported};
use crate::engines::{COMPILED_STEP, INTERPRETED_STEP, Solved, Strategy, reference};
use crate::options::Options;
use crate::plan::GraphPlan;
use crate::progress::Monitor;
use crate::trace::{Counter, Work};
use crate::{Error, RulesError, memory};

pub(crate) struct GraphOfRules<'a> {
    game: &'a Game,
    plan: &'a GraphPlan<'a>,
    code: Result<ExpanderCode, Unsupported>,
}

impl<'a> GraphOfRules<'a> {
    pub fn new(game: &'a Game, plan: &'a GraphPlan, options: &Options) -> GraphOfRules<'a> {
        let code = compiled::allowed(options).and_then(|()| ExpanderCode::new(game));
        GraphOfRules { game, plan, code }
    }
}

impl Strategy for GraphOfRules<'_> {
    fn explain(&self) -> Vec<String> {
        let engine = if self.game.solved_valuation().needs_normal_play() {
            "search"
        } else {
            "search, then retrograde if it meets a cycle"
        };
        vec![
            format!("engine: {engine}"),
            format!("moves: {}", compiled::describe(&self.code)),
            format!("not faster, because {}", self.plan.obstacle),
        ]
    }

    fn least_memory(&self) -> u64 {
        match self.game.numbering().cells() {
            cells @ ..=MAX_CELLS => 4 * cells,
            // The limit on cells is the plainer refusal.
            _ => 0,
        }
    }

    fn nanoseconds(&self, steps: f64) -> f64 {
        let step = if self.code.is_ok() {
            COMPILED_STEP
        } else {
            INTERPRETED_STEP
        };
        match self.game.numbering().cells() {
            cells @ ..=MAX_CELLS => cells as f64 * steps * step,
            _ => f64::INFINITY,
        }
    }

    fn solve<'a>(&'a self, monitor: &'a Monitor<'a>) -> Result<Solved<'a>, Error> {
        let graph = Graph {
            cells: self.game.numbering().cells(),
            valuation: self.game.solved_valuation(),
            misere: self.game.is_misere(),
            plan: self.plan,
            monitor,
        };
        let mut moves = RuleMoves {
            game: self.game,
            position: Vec::new(),
            compiled: self.code.as_ref().ok().map(Expander::new),
            compiled_count: monitor.trace.counter(Work::CompiledMoves),
            interpreted: InterpretedMoves {
                walker: Walker::new(self.game),
                edges: Vec::new(),
                count: monitor.trace.counter(Work::InterpretedMoves),
                monitor,
            },
        };
        graph.solve(&mut moves).map(Solved::Codes)
    }
}

struct RuleMoves<'a> {
    game: &'a Game,
    position: Vec<i64>,
    compiled: Option<Expander<'a>>,
    compiled_count: Counter<'a>,
    interpreted: InterpretedMoves<'a>,
}

impl Expand for RuleMoves<'_> {
    fn expand(&mut self, cell: u64) -> Result<Status<'_>, Error> {
        if !self.game.numbering().position(cell, &mut self.position) {
            return Ok(Status::LeftOut);
        }
        if let Some(compiled) = &mut self.compiled
            && let Some(status) = compiled.expand(&self.position)
        {
            self.compiled_count.add(1);
            return Ok(status);
        }
        self.interpreted.expand(cell, &self.position)
    }

    fn refuse_cycle(&mut self, cell: u64) -> Error {
        reference::refuse_cycle(self.game, cell, self.interpreted.monitor)
    }
}

struct InterpretedMoves<'a> {
    walker: Walker<'a>,
    edges: Vec<Edge>,
    count: Counter<'a>,
    monitor: &'a Monitor<'a>,
}

impl InterpretedMoves<'_> {
    fn expand(&mut self, cell: u64, position: &[i64]) -> Result<Status<'_>, Error> {
        let InterpretedMoves {
            walker,
            edges,
            count,
            monitor,
        } = self;
        let game = walker.game();
        let blame = |error: RulesError| reference::blame(game, cell, error, monitor);
        count.add(1);
        if let Some(outcome) = walker.ending(position).map_err(blame)? {
            return Ok(Status::Ended(outcome));
        }

        edges.clear();
        let mut room = Ok(());
        let walked = walker.targets(position, |_, parts| {
            if let Err(error) = memory::reserve(edges, parts.len() + 1) {
                room = Err(error);
                return false;
            }
            edges.extend(parts.iter().map(|&part| Edge::to(part).and_more()));
            Edge::finish_move(edges, parts.len());
            true
        });
        walked.map_err(blame)?;
        room?;
        Ok(Status::Open(edges))
    }
}
