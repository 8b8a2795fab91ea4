//! The plan in words, for `--explain`.

use std::collections::BTreeSet;

use pilebase::ValueKind;
use pilebase_rules::Game;

use super::rows::{RowPlan, Treatment};
use super::{Plan, plan};
use crate::Generator;
use crate::compiled::Expander;
use crate::engines::rows::workers;
use crate::plan::rows::{Shape, Source, StepSet};

/// What the planner chooses for a game, and what keeps it from something faster, in lines.
pub fn explain(generator: &Generator, game: &Game) -> String {
    let simd = generator.simd_level().name();
    let runner = |game: &Game| match Expander::new(game, generator.engine) {
        Ok(_) => "compiled".to_string(),
        Err(why) => format!("interpreted, because {why}"),
    };
    let lines = match plan(game, generator.engine) {
        Plan::Reference => vec!["engine: reference, as asked".into()],
        Plan::Splitting(heaps) => vec![
            format!("engine: splitting, with {simd}"),
            format!(
                "moves: {} that shrink the heap, {} that split it",
                heaps.singles.len(),
                heaps.splits.len()
            ),
        ],
        Plan::Graph { because, .. } => {
            let cycles = if game.solved_kind() == ValueKind::Grundy {
                ""
            } else {
                ", then retrograde if it meets a cycle"
            };
            vec![
                format!("engine: search{cycles}"),
                format!("moves: {}", runner(game)),
                format!("not faster, because {because}"),
            ]
        }
        Plan::Rows(plan) => {
            let mut lines = rows(game, &plan, simd, || {
                runner(&game.with_moves(&plan.program.scalar_lines()))
            });
            let count = workers(&plan.program, generator.solving_threads(), generator.engine);
            if count > 1 && game.value_kind() == ValueKind::Outcome {
                lines.push(format!(
                    "threads: {count} solve successive rows, each a little behind the one before"
                ));
            }
            lines
        }
    };
    lines.join("\n")
}

fn rows(
    game: &Game,
    RowPlan {
        program,
        treatments,
    }: &RowPlan,
    simd: &str,
    runner: impl Fn() -> String,
) -> Vec<String> {
    let engine = match (program.shapes.is_empty(), program.has_scalar()) {
        (_, false) if game.value_kind() == ValueKind::Grundy => {
            format!("rows, with {simd}, one Grundy value at a time")
        }
        (_, false) => format!("rows, with {simd}"),
        (true, true) => format!("{}; no move is regular", runner()),
        (false, true) => format!("rows, with {simd}; the irregular part is {}", runner()),
    };
    let name = |axis: usize| game.axes()[axis].name();
    let order: Vec<String> = program
        .frame
        .order
        .iter()
        .map(|step| {
            format!(
                "{} {}",
                name(step.axis),
                if step.descending { "down" } else { "up" }
            )
        })
        .collect();
    let mut lines = vec![
        format!("engine: {engine}"),
        format!(
            "order: {}; rows run along {}",
            order.join(", then "),
            name(program.frame.row_axis())
        ),
    ];
    if !program.frame.is_declared_order() && game.value_kind() == ValueKind::Outcome {
        lines.push(
            "memory: the whole table is kept, because that is not the order of the `state` lines"
                .into(),
        );
    }
    if program.ends.is_none() {
        lines.push(
            "end lines: at every cell, because they may fail or do not pick intervals of the row"
                .into(),
        );
    }
    for (rule, treatment) in game.program().moves.iter().zip(treatments) {
        let how = match treatment {
            Treatment::Regular(own) if own.is_empty() => "never legal".into(),
            Treatment::Regular(own) => program.shapes[own.clone()]
                .iter()
                .map(describe)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect::<Vec<_>>()
                .join(", "),
            Treatment::Irregular(why) => format!("cell by cell, because {why}"),
            Treatment::Doubtful(doubt) => {
                format!("at every cell, even after a win, because {doubt}")
            }
        };
        lines.push(format!("move {}: {how}", rule.name));
    }
    lines
}

fn describe(shape: &Shape) -> &'static str {
    match shape {
        Shape::Sweep {
            source: Source::Ended(_),
            ..
        } => "ends the game",
        Shape::Sweep {
            source: Source::Shift { .. },
            over: None,
            ..
        } => "shift",
        Shape::Sweep {
            source: Source::Shift { .. },
            ..
        } => "loop of shifts",
        Shape::Sweep { over: None, .. } => "jump to one cell",
        Shape::Sweep { .. } => "loop of jumps to one cell",
        Shape::Slide { .. } => "slide",
        Shape::Steps {
            steps: StepSet::All,
            ..
        } => "slide along the row",
        Shape::Steps { .. } => "step set along the row",
        Shape::Jump { .. } => "jump along the row",
    }
}
