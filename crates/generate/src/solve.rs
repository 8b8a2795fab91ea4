//! One run: plan, solve, write, and review what was written.

use pilebase::format::code;
use pilebase::format::space::Space;
use pilebase::{Table, ValueKind};
use pilebase_rules::Game;
use pilebase_rules::internal::check_reduction;

use crate::generator::Source;
use crate::graph::{Graph, Interpreted};
use crate::memory::Buffer;
use crate::progress::Monitor;
use crate::write::{self, Description, Options, Output};
use crate::{Error, Generator, Report, RulesError, reference};

/// The bags solved to check a `reduce` line: a few milliseconds' work.
const REDUCTION_BUDGET: usize = 1000;

/// Which engines a run may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// The fastest that applies.
    #[default]
    Auto,
    /// The plain interpreter.
    Reference,
}

/// What the planner chooses for a game, and why not something faster, in lines.
pub fn explain(generator: &Generator, _game: &Game) -> String {
    format!("engine: {:?} ({})", generator.engine, generator.simd_level().name())
}

/// Rules that silently do nothing.
pub fn warnings(_game: &Game) -> Vec<RulesError> {
    Vec::new()
}

pub(crate) fn run(generator: &Generator, source: Source, output: &mut dyn Output) -> Result<(), Error> {
    let options = Options { layout: generator.layout, threads: generator.thread_count(), simd: generator.simd_level() };
    match source {
        Source::Custom(game) => {
            let grid = game.grid()?;
            let monitor = &Monitor::new(generator.progress.as_deref(), grid.cells());
            let (kind, misere) = (game.kind, game.misere);
            let codes = Graph { cells: grid.cells(), kind, misere, backwards: false, monitor }
                .solve(&mut game.expander(&grid))?;
            let space = &Space::Grid(grid);
            let table =
                Description { space, kind, misere, rules: "", parameters: String::new(), width: 1, period: None };
            write_codes(table, &codes, options, output)
        }
        Source::Rules(game) => {
            let (space, kind, misere) = (game.space(), game.value_kind(), game.is_misere());
            let monitor = &Monitor::new(generator.progress.as_deref(), space.cells());
            let parameters = game.parameters().map(|(name, value)| format!("{name}={value}\n")).collect();
            let table = Description { space, kind, misere, rules: game.text(), parameters, width: 1, period: None };
            let mut codes = match generator.engine {
                Engine::Reference => reference::solve(game, monitor)?,
                Engine::Auto => {
                    Graph { cells: space.cells(), kind: game.solved_kind(), misere, backwards: false, monitor }
                        .solve(&mut Interpreted::new(game, monitor))?
                }
            };
            keep_outcomes(game, &mut codes);
            write_codes(table, &codes, options, output)
        }
    }
}

/// Turns Grundy values into outcomes, if they were worked out only for the sake of sums.
fn keep_outcomes(game: &Game, codes: &mut Buffer<u32>) {
    if game.solved_kind() != game.value_kind() {
        let mut position = Vec::new();
        for (cell, code) in codes.iter_mut().enumerate() {
            let value = code::decode(ValueKind::Grundy, *code);
            *code = if game.space().position(cell as u64, &mut position) {
                code::encode(ValueKind::Outcome, value)
            } else {
                0
            };
        }
    }
}

fn write_codes(table: Description, codes: &[u32], options: Options, output: &mut dyn Output) -> Result<(), Error> {
    let width = code::width(codes.iter().copied().max().unwrap_or(0));
    write::write(&Description { width, ..table }, options, output, |sink| write::push_codes(codes, width, sink))
}

/// Checks a finished table against its `reduce` line, and reports on it.
pub(crate) fn review(source: Source, table: &Table) -> Result<Report, Error> {
    let mut notes = Vec::new();
    if let Source::Rules(game) = source {
        let mut position = Vec::new();
        let evidence = check_reduction(game, REDUCTION_BUDGET, |cell| {
            game.space().position(cell, &mut position);
            table.value(&position).map_err(Error::from)
        })?;
        notes.extend(evidence.map(|evidence| evidence.to_string()));
    }
    Ok(Report { bytes: table.as_bytes().len() as u64, layout: table.layout(), notes })
}
