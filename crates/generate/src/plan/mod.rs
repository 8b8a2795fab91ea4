//! The planner: reads the rules by their meaning, and picks the fastest engine that is sure to be
//! right. Whatever it cannot prove goes to a slower engine, never to a guess.
//!
//! A [`Plan`] is data. This module knows no engine, and nothing comes back from one.
//! docs/planner.md explains its words.

pub(crate) mod heaps;
mod listing;
mod obstacle;
mod regions;
pub(crate) mod rows;
pub(crate) mod study;

use pilebase::Outcome;
use pilebase::position::{Grid, Numbering};
use pilebase::value::Valuation;
use pilebase_logic::Premise;
use pilebase_rules::Game;

use crate::options::{Engine, Options};
use heaps::{Heaps, HeapsCovered};
use obstacle::Obstacle;
use rows::RowPlan;
use study::Study;

/// Which engine solves a game, with all that it needs to know.
pub(crate) enum Plan<'g> {
    Rows(Box<RowSchedule<'g>>),
    Splitting(Heaps),
    Graph(GraphPlan<'g>),
    Reference,
}

pub(crate) struct RowSchedule<'g> {
    pub grid: &'g Grid,
    pub moves: RowPlan,
    pub passes: Passes,
}

/// How often the row engine goes over the table.
#[derive(Clone, Copy)]
pub(crate) enum Passes {
    /// Once, for outcomes, with so many threads on successive rows.
    One { threads: usize },
    /// Once for each Grundy value.
    OneForEachValue,
}

pub(crate) struct GraphPlan<'g> {
    /// Whether moves mostly lead to later cells.
    pub backwards: bool,
    /// Why nothing faster applies.
    pub obstacle: Obstacle<'g>,
}

impl GraphPlan<'_> {
    /// The plan of every game that is defined in Rust.
    pub const CUSTOM: GraphPlan<'static> = GraphPlan {
        backwards: false,
        obstacle: Obstacle::Closure,
    };
}

impl<'g> From<Obstacle<'g>> for Plan<'g> {
    fn from(obstacle: Obstacle<'g>) -> Plan<'g> {
        Plan::Graph(GraphPlan {
            backwards: false,
            obstacle,
        })
    }
}

pub(crate) fn plan<'g>(game: &'g Game, options: &Options) -> Plan<'g> {
    if options.engine == Engine::Reference {
        return Plan::Reference;
    }
    if options.switches.search {
        return Obstacle::Asked.into();
    }
    match game.numbering() {
        Numbering::Grid(grid) if game.has_sums() => plan_sums(game, grid),
        Numbering::Grid(grid) => plan_rows(game, grid, options),
        Numbering::Ranks(_) => Obstacle::Bags.into(),
    }
}

fn plan_sums<'g>(game: &Game, grid: &Grid) -> Plan<'g> {
    let study = Study::new(game, grid, Premise::WhereNeeded);
    match heaps::recognise(game, &study, grid, HeapsCovered::Table) {
        Some(heaps) => Plan::Splitting(heaps),
        None => Obstacle::Sums.into(),
    }
}

fn plan_rows<'g>(game: &'g Game, grid: &'g Grid, options: &Options) -> Plan<'g> {
    let moves = match order_moves(game, grid) {
        Ok(moves) => moves,
        Err(obstacle) => return obstacle.into(),
    };
    match passes(game, &moves, options) {
        Ok(passes) => Plan::Rows(Box::new(RowSchedule {
            grid,
            moves,
            passes,
        })),
        // The order still tells a search from which end to start.
        Err(obstacle) => Plan::Graph(GraphPlan {
            backwards: moves.program.frame.order[0].descending,
            obstacle,
        }),
    }
}

/// An axis order, and the moves in it. End lines add guards, so they are used only if needed.
fn order_moves<'g>(game: &'g Game, grid: &Grid) -> Result<RowPlan, Obstacle<'g>> {
    let choose = |premise| {
        let study = Study::new(game, grid, premise);
        rows::choose(&study, grid)
    };
    let mut chosen = choose(Premise::WhereNeeded);
    if chosen.is_err() && !game.program().ends.is_empty() {
        chosen = choose(Premise::Always);
    }
    chosen.map_err(|line| Obstacle::NoOrder {
        name: move_name(game, line),
    })
}

/// How rows of single bits give the game's values, if they can.
fn passes<'g>(game: &'g Game, moves: &RowPlan, options: &Options) -> Result<Passes, Obstacle<'g>> {
    let program = &moves.program;
    if game
        .program()
        .ends
        .iter()
        .any(|end| end.outcome == Outcome::Draw)
    {
        return Err(Obstacle::Draws);
    }
    match game.valuation() {
        Valuation::Outcome => Ok(Passes::One {
            threads: rows::threads(program, options),
        }),
        Valuation::Grundy => match program.scalar_lines().first() {
            Some(&line) => Err(Obstacle::IrregularMove {
                name: move_name(game, line),
            }),
            None if program.ends.is_none() => Err(Obstacle::IrregularEnds),
            None => Ok(Passes::OneForEachValue),
        },
        Valuation::Remoteness => Err(Obstacle::Remoteness),
    }
}

fn move_name(game: &Game, line: usize) -> &str {
    game.program().moves.get(line).map_or("", |rule| &rule.name)
}

/// The game as heaps of every size, if a period of its table would hold past the table's end.
pub(crate) fn endless_heaps(game: &Game) -> Option<Heaps> {
    let grid = match game.numbering() {
        Numbering::Grid(grid) if grid.axes().len() == 1 => grid,
        Numbering::Grid(_) | Numbering::Ranks(_) => return None,
    };
    if !can_repeat(game) || game.program().moves_depend_on_bounds {
        return None;
    }
    let study = Study::new(game, grid, Premise::Unbounded);
    heaps::recognise(game, &study, grid, HeapsCovered::Endless)
}

fn can_repeat(game: &Game) -> bool {
    match game.valuation() {
        // Outcomes that come from Grundy values may have a shorter period than those, and none of
        // their own to prove.
        Valuation::Outcome | Valuation::Grundy => game.solves_own_value(),
        Valuation::Remoteness => false,
    }
}
