//! What the row engine will do, in words.

use super::Rows;
use crate::compiled;
use crate::plan::Passes;

pub(super) fn lines(rows: &Rows) -> Vec<String> {
    let mut lines = vec![
        format!("engine: {}", engine(rows)),
        rows.schedule.moves.describe_order(),
    ];
    if rows.keeps_whole_table() {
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
    lines.extend(rows.schedule.moves.describe_moves(rows.game));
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
