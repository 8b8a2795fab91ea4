//! One position, with each array as a grid under its indices.

use pilebase_rules::ir::Field;

use crate::answer::Notation;

/// The lines of the drawing, each with its end.
///
/// ```text
///    0 1 2
/// 0  X . O
/// 1  . X .
/// 2  . . O
/// turn = 1
/// ```
pub fn draw_board(notation: &Notation, position: &[i64]) -> String {
    let fields = notation.fields();
    let arrays = fields
        .iter()
        .filter(|field| !field.shape.is_empty())
        .count();
    let mut lines = Vec::new();
    for field in fields
        .iter()
        .filter(|field| field.axes().end <= position.len())
    {
        if field.shape.is_empty() {
            lines.push(format!("{} = {}", field.name, field.describe(position)));
            continue;
        }
        if arrays > 1 {
            lines.push(format!("{}:", field.name));
        }
        lines.extend(grid(field, &position[field.axes()]));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn grid(field: &Field, coordinates: &[i64]) -> Vec<String> {
    let spell = |&own: &i64| {
        field
            .symbol(own)
            .map_or_else(|| own.to_string(), String::from)
    };
    let cells: Vec<String> = coordinates.iter().map(spell).collect();
    let indices: Vec<String> = (0..field.columns()).map(|own| own.to_string()).collect();
    let width = cells
        .iter()
        .chain(&indices)
        .map(|own| own.chars().count())
        .max()
        .unwrap_or(1);
    let row_label = |row: usize| match field.shape[..] {
        [_, _] => row.to_string(),
        _ => String::new(),
    };
    let margin = row_label(cells.len() / field.columns() - 1).len();
    let line = |label: &str, items: &[String]| {
        let items: String = items
            .iter()
            .map(|item| format!(" {item:>width$}"))
            .collect();
        format!("{label:>margin$} {items}")
    };
    let rows = cells.chunks(field.columns()).enumerate();
    let rows = rows.map(|(row, items)| line(&row_label(row), items));
    [line("", &indices)].into_iter().chain(rows).collect()
}
