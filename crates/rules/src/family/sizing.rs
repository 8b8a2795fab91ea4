//! Giving a size to rules whose bounds read no parameter, by editing their text.

use std::ops::Range;

use super::{Family, OpenExtent};
use crate::ir::Expr;
use crate::syntax::ast::{Node, StateNode, Statement, StatementNode, Syntax};
use crate::syntax::parse_file;

/// Text to put in place of some bytes.
type Edit = (Range<usize>, String);

/// The family in which the largest bound is a size, if the rules allow that.
pub(super) fn with_made_size(family: &Family) -> Option<Family> {
    let lines = parse_file(&family.text).ok()?;
    let extent = family.open(&[]).ok()?.extent;
    let bounds = highs(&extent);
    let largest = bounds.iter().flatten().copied().max()?;

    // A bound that is a `let` must grow wherever else the rules use that name.
    let named = edited(family, lets_as_parameters(&family.text, &lines));
    let frees_largest = |named: &Family| {
        let open = named.open(&named.sizes).map(|open| highs(&open.extent));
        let is_freed = |(now, before): (_, &_)| (now, *before) == (None, Some(largest));
        open.is_ok_and(|highs| highs.into_iter().zip(&bounds).any(is_freed))
    };
    if let Some(named) = named.filter(frees_largest) {
        return Some(named);
    }

    let mut name = String::from("size");
    while family.text.contains(&name) {
        name.push('_');
    }
    let mut edits = vec![declaration(&family.text, lines.first()?, &name, largest)];
    edits.extend(bounds_as_name(&family.text, &lines, &extent, &name)?);
    edited(family, edits)
}

/// Each upper bound that a size could replace, as its greatest number if it is a constant.
fn highs(extent: &OpenExtent) -> Vec<Option<i64>> {
    let constant = |expr: &Expr| match expr {
        Expr::Constant(datum) => Some(datum.number()),
        _ => None,
    };
    match extent {
        OpenExtent::Coordinates { axes, .. } => (axes.iter())
            .map(|axis| constant(&axis.high)?.checked_sub((!axis.inclusive).into()))
            .collect(),
        OpenExtent::Bags { total, size, .. } => total.iter().chain(size).map(constant).collect(),
    }
}

/// Whether an expression is a number that is written without names.
fn is_literal(text: &str, node: &Node) -> bool {
    let written = &text[node.span.start..node.span.end];
    let is_foreign = |c: char| c.is_alphabetic() || "[.".contains(c);
    matches!(node.syntax, Syntax::Number(_)) || !written.contains(is_foreign)
}

/// Turns each `let` of a literal into a `param`.
fn lets_as_parameters(text: &str, lines: &[StatementNode]) -> Vec<Edit> {
    let edit = |line: &StatementNode| {
        let Statement::Let { value, .. } = &line.statement else {
            return None;
        };
        let keyword = line.span.start..line.span.start + "let".len();
        is_literal(text, value).then(|| (keyword, "param".into()))
    };
    lines.iter().filter_map(edit).collect()
}

/// A `param` line before the first statement, at its margin.
fn declaration(text: &str, first: &StatementNode, name: &str, value: i64) -> Edit {
    let start = first.span.start;
    let margin = text[..start].rsplit('\n').next().unwrap_or_default();
    (start..start, format!("param {name} = {value}\n{margin}"))
}

/// Puts a name in place of the largest bound of the axes, or of the bounds on a bag's stones.
/// `None` if such a bound is worked out from other things, which would then not grow with it.
fn bounds_as_name(
    text: &str,
    lines: &[StatementNode],
    extent: &OpenExtent,
    name: &str,
) -> Option<Vec<Edit>> {
    let bounds = highs(extent);
    let largest = *bounds.iter().max()?;
    let edit = |bound: &Node, written: String| {
        is_literal(text, bound).then_some((bound.span.start..bound.span.end, written))
    };
    let mut edits = Vec::new();
    let mut axis = 0;
    for line in lines {
        match &line.statement {
            Statement::State(state) if state.has_arrays() || state.symbols.is_some() => {
                return None;
            }
            Statement::State(StateNode { fields, range, .. }) => {
                if bounds[axis] == largest {
                    let Syntax::Range {
                        high, inclusive, ..
                    } = &range.syntax
                    else {
                        return None;
                    };
                    edits.push(edit(high, format!("({name} + {})", u8::from(!inclusive)))?);
                }
                axis += fields.len();
            }
            Statement::Piles(limits) => {
                for (_, bound) in limits.iter().filter(|(word, _)| word.text != "count") {
                    edits.push(edit(bound, name.into())?);
                }
            }
            _ => {}
        }
    }
    Some(edits)
}

/// The edits are in the order of the text.
fn edited(family: &Family, edits: Vec<Edit>) -> Option<Family> {
    let mut text = family.text.clone();
    for (bytes, replacement) in edits.into_iter().rev() {
        text.replace_range(bytes, &replacement);
    }
    Family::as_written(text, &family.settings).ok()
}
