//! What the row engine will do, in words.

use std::collections::BTreeSet;

use super::Rows;
use crate::compiled;
use crate::plan::Passes;
use crate::plan::rows::{Shape, Step, StepSet, SweepTarget, Treatment};

pub(super) fn lines(rows: &Rows) -> Vec<String> {
    let mut lines = vec![
        format!("engine: {}", engine(rows)),
        format!("order: {}", order(rows)),
    ];
    if rows.layout.is_whole_table {
        lines.push(
            "memory: the whole table is kept, because that is not the order of the `state` lines"
                .into(),
        );
    }
    if rows.program.ends.is_none() {
        lines.push(
            "end lines: at every cell, because they may fail or do not pick intervals of the row"
                .into(),
        );
    }
    let rules = &rows.game.program().moves;
    for (rule, treatment) in rules.iter().zip(&rows.schedule.moves.treatments) {
        lines.push(format!("move {}: {}", rule.name, how(rows, treatment)));
    }
    if let Passes::One {
        threads: threads @ 2..,
    } = rows.schedule.passes
    {
        lines.push(format!(
            "threads: {threads} solve successive rows, each a little behind the one before"
        ));
    }
    lines
}

fn engine(rows: &Rows) -> String {
    let regular = format!("rows, with {}", rows.simd.name());
    let Some(scalar) = &rows.scalar else {
        return match rows.schedule.passes {
            Passes::One { .. } => regular,
            Passes::OneForEachValue => format!("{regular}, one Grundy value at a time"),
        };
    };
    let irregular = compiled::describe(&scalar.code);
    if rows.program.shapes.is_empty() {
        format!("{irregular}; no move is regular")
    } else {
        format!("{regular}; the irregular part is {irregular}")
    }
}

fn order(rows: &Rows) -> String {
    let frame = &rows.program.frame;
    let name = |axis: usize| rows.grid.axes()[axis].name();
    let step = |step: &Step| {
        let direction = if step.descending { "down" } else { "up" };
        format!("{} {direction}", name(step.axis))
    };
    let steps: Vec<String> = frame.order.iter().map(step).collect();
    format!(
        "{}; rows run along {}",
        steps.join(", then "),
        name(frame.row_axis())
    )
}

fn how(rows: &Rows, treatment: &Treatment) -> String {
    match treatment {
        Treatment::Regular(shapes) if shapes.is_empty() => "never legal".into(),
        Treatment::Regular(shapes) => {
            let shapes = &rows.program.shapes[shapes.clone()];
            let names: BTreeSet<&str> = shapes.iter().map(shape_name).collect();
            Vec::from_iter(names).join(", ")
        }
        Treatment::Irregular(why) => format!("cell by cell, because {why}"),
        Treatment::Doubtful(doubt) => format!("at every cell, even after a win, because {doubt}"),
    }
}

fn shape_name(shape: &Shape) -> &'static str {
    match shape {
        Shape::Sweep { source, over, .. } => match (source, over) {
            (SweepTarget::Ended(_), _) => "ends the game",
            (SweepTarget::Shift { .. }, None) => "shift",
            (SweepTarget::Shift { .. }, Some(_)) => "loop of shifts",
            (SweepTarget::Cell { .. }, None) => "jump to one cell",
            (SweepTarget::Cell { .. }, Some(_)) => "loop of jumps to one cell",
        },
        Shape::Slide { .. } => "slide",
        Shape::Steps { steps, .. } => match steps {
            StepSet::All => "slide along the row",
            StepSet::Listed(_) => "step set along the row",
        },
        Shape::Jump { .. } => "jump along the row",
    }
}
