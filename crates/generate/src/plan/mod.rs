//! The planner: reads the rules by their meaning, and picks the fastest engine that is sure to be right.
//!
//! Each move is run on unknown coordinates (`symbolic`) into cases with linear guards and
//! targets (`cases`). A small prover then shows which cannot fail, finds an axis order
//! (`order`), and recognises the shapes that the engines know (`shapes`, `heaps`). Whatever
//! it cannot prove goes to a slower engine, never to a guess.

mod atoms;
pub(crate) mod cases;
mod explain;
pub(crate) mod heaps;
mod linear;
mod loops;
mod path;
mod prover;
mod regions;
pub(crate) mod rows;
mod symbolic;

pub use explain::explain;

use pilebase::{Outcome, ValueKind};
use pilebase_rules::Game;

use crate::plan::heaps::Heaps;
use cases::{Premise, analyse};
use rows::RowPlan;

/// Which engines a run may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// The fastest that applies.
    #[default]
    Auto,
    /// The plain interpreter.
    Reference,
    /// As `Auto`, in a build without the compiled engine.
    Uncompiled,
    /// Search and retrograde analysis, even where there is an axis order.
    Graph,
    /// As `Auto`, and threads share the rows wherever they can, not only where that pays.
    Wavefront,
}

pub(crate) enum Plan {
    Reference,
    /// Outcomes, or Grundy values one value at a time.
    Rows(Box<RowPlan>),
    Splitting(Heaps),
    Graph {
        /// Whether moves mostly lead to later cells.
        backwards: bool,
        /// Why nothing faster applies.
        because: String,
    },
}

pub(crate) fn plan(game: &Game, engine: Engine) -> Plan {
    let graph = |backwards, because: &str| Plan::Graph {
        backwards,
        because: because.into(),
    };
    let grid = match (engine, game.numbering().grid()) {
        (Engine::Reference, _) => return Plan::Reference,
        (Engine::Graph, _) => return graph(false, "it was asked for"),
        (_, None) => return graph(false, "bags of piles have no axes"),
        (_, Some(grid)) => grid,
    };
    let program = game.program();
    let analysis = analyse(game, grid, Premise::WhereNeeded);
    if game.has_sums() {
        let why = "a move makes a sum, and the rules are not one heap that shrinks by fixed amounts or splits in two";
        return heaps::recognise(&analysis, grid, grid.axes()[0].high())
            .map_or_else(|| graph(false, why), Plan::Splitting);
    }
    let chosen = rows::choose(&analysis, grid).or_else(|line| match program.ends.len() {
        0 => Err(line),
        _ => rows::choose(&analyse(game, grid, Premise::Always), grid),
    });
    let plan = match chosen {
        Ok(plan) => plan,
        Err(line) => {
            let name = program.moves.get(line).map_or("", |rule| &rule.name);
            return graph(
                false,
                &format!(
                    "no axis order was found in which move `{name}` always leads to solved positions"
                ),
            );
        }
    };
    let backwards = plan.program.frame.order[0].descending;
    match game.value_kind() {
        _ if program.ends.iter().any(|end| end.outcome == Outcome::Draw) => {
            graph(backwards, "a `draw if` line needs a second bit")
        }
        ValueKind::Outcome => Plan::Rows(plan.into()),
        ValueKind::Grundy => match plan.program.scalar_lines().first() {
            Some(&line) => graph(
                backwards,
                &format!(
                    "Grundy values need every move to be regular, and `{}` is not",
                    program.moves[line].name
                ),
            ),
            None if plan.program.ends.is_none() => graph(
                backwards,
                "Grundy values need end lines that pick intervals of a row",
            ),
            None => Plan::Rows(plan.into()),
        },
        _ => graph(backwards, "remoteness needs a number from every move"),
    }
}

/// The game as heaps of every size, if a period of its table would hold past the table's end.
pub(crate) fn endless_heaps(game: &Game) -> Option<Heaps> {
    let grid = game
        .numbering()
        .grid()
        .filter(|grid| grid.axes().len() == 1)?;
    // Outcomes that come from Grundy values may have a shorter period than those, and none of their own to prove.
    let is_provable =
        game.value_kind() != ValueKind::Remoteness && game.value_kind() == game.solved_kind();
    if !is_provable || game.program().moves_depend_on_bounds {
        return None;
    }
    heaps::recognise(&analyse(game, grid, Premise::Unbounded), grid, i64::MAX)
}
