//! One run: plan, solve, write, and review what was written.

use crate::engines::reduction::check_reduction;
use pilebase::position::Numbering;
use pilebase::value::Valuation;
use pilebase::{Table, ValueKind};
use pilebase_rules::Game;

use crate::engines::graph::{Graph, RuleMoves};
use crate::engines::rows::{self, Rows};
use crate::engines::{reference, splitting};
use crate::generator::Source;
use crate::memory::Buffer;
use crate::plan::{self, Plan};
use crate::progress::Monitor;
use crate::write::{self, Description, Options, Output};
use crate::{Error, Generator, Report, period};

/// The bags solved to check a `reduce` line: a few milliseconds' work.
const REDUCTION_BUDGET: usize = 1000;

pub(crate) fn run(
    generator: &Generator,
    source: Source,
    output: &mut dyn Output,
) -> Result<(), Error> {
    let options = Options {
        layout: generator.layout,
        threads: generator.thread_count(),
        simd: generator.simd_level(),
    };
    match source {
        Source::Custom(game) => {
            let grid = game.grid()?;
            let monitor = &Monitor::new(generator.progress.as_deref(), grid.cells());
            let (kind, misere) = (game.kind, game.misere);
            let codes = Graph {
                cells: grid.cells(),
                kind,
                misere,
                backwards: false,
                monitor,
            }
            .solve(&mut game.expander(&grid))?;
            let numbering = &Numbering::Grid(grid);
            let table = Description {
                numbering,
                kind,
                misere,
                rules: "",
                parameters: String::new(),
                width: 1,
                period: None,
            };
            write_codes(table, &codes, options, output)
        }
        Source::Rules(game) => run_rules(generator, game, options, output),
    }
}

fn run_rules(
    generator: &Generator,
    game: &Game,
    options: Options,
    output: &mut dyn Output,
) -> Result<(), Error> {
    let (numbering, kind, misere) = (game.numbering(), game.value_kind(), game.is_misere());
    let (engine, simd, cells) = (generator.engine, options.simd, numbering.cells());
    let monitor = &Monitor::new(generator.progress.as_deref(), cells);
    let parameters = game
        .parameters()
        .map(|(name, value)| format!("{name}={value}\n"))
        .collect();
    let mut table = Description {
        numbering,
        kind,
        misere,
        rules: game.text(),
        parameters,
        width: 1,
        period: None,
    };
    let heaps = plan::endless_heaps(game);
    let mut codes = match (plan::plan(game, engine), numbering.grid()) {
        (Plan::Rows(plan), Some(grid)) => {
            let rows = Rows::new(&plan.program, game, grid, engine, simd);
            match (kind, &heaps) {
                (ValueKind::Grundy, _) => rows.grundy_values(monitor)?,
                (_, None) => {
                    let workers = rows::workers(&plan.program, generator.solving_threads(), engine);
                    let options = Options {
                        threads: options.threads - workers + 1,
                        ..options
                    };
                    return write::write(&table, options, output, |sink| {
                        rows.outcomes(workers, monitor, sink)
                    });
                }
                // The period goes before the cells in the file, so the one row waits in memory.
                (_, Some(heaps)) => {
                    let (mut words, mut used) = (Buffer::<u64>::zeroed(cells.div_ceil(64))?, 0);
                    rows.outcomes(1, monitor, &mut |own, count| {
                        words[used..][..count.div_ceil(64)]
                            .copy_from_slice(&own[..count.div_ceil(64)]);
                        used += count.div_ceil(64);
                        Ok(())
                    })?;
                    table.period =
                        period::prove(heaps, |at| (words[at / 64] >> (at % 64) & 1) as u32);
                    return write::write(&table, options, output, |sink| {
                        sink(&words, cells as usize)
                    });
                }
            }
        }
        (Plan::Splitting(heaps), _) => splitting::solve(&heaps, simd, monitor)?,
        (Plan::Graph { backwards, .. }, _) => Graph {
            cells,
            kind: game.solved_kind(),
            misere,
            backwards,
            monitor,
        }
        .solve(&mut RuleMoves::new(game, engine, monitor))?,
        _ => reference::solve(game, monitor)?,
    };
    table.period = heaps.and_then(|heaps| period::prove(&heaps, |at| codes[at]));
    keep_outcomes(game, &mut codes);
    write_codes(table, &codes, options, output)
}

/// Turns Grundy values into outcomes, if they were worked out only for the sake of sums.
fn keep_outcomes(game: &Game, codes: &mut Buffer<u32>) {
    if game.solved_kind() != game.value_kind() {
        let mut position = Vec::new();
        for (cell, code) in codes.iter_mut().enumerate() {
            let value = Valuation::Grundy.decode(*code);
            *code = if game.numbering().position(cell as u64, &mut position) {
                Valuation::Outcome.encode(value)
            } else {
                0
            };
        }
    }
}

fn write_codes(
    table: Description,
    codes: &[u32],
    options: Options,
    output: &mut dyn Output,
) -> Result<(), Error> {
    let width = pilebase::value::code_width(codes.iter().copied().max().unwrap_or(0));
    write::write(&Description { width, ..table }, options, output, |sink| {
        write::push_codes(codes, width, sink)
    })
}

/// Checks a finished table against its `reduce` line, and reports on it.
pub(crate) fn review(source: Source, table: &Table) -> Result<Report, Error> {
    let mut notes = Vec::new();
    if let Source::Rules(game) = source {
        let mut position = Vec::new();
        let evidence = check_reduction(game, REDUCTION_BUDGET, |cell| {
            game.numbering().position(cell, &mut position);
            table.value(&position).map_err(Error::from)
        })?;
        notes.extend(evidence.map(|evidence| evidence.to_string()));
    }
    Ok(Report {
        bytes: table.as_bytes().len() as u64,
        layout: table.layout(),
        notes,
    })
}
