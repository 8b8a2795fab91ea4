//! What follows `->`: a position, or a sum of them.

use super::scope::Scope;
use super::types::Type;
use crate::Error;
use crate::ir::{Expr, Fold, Op, Part};
use crate::syntax::ast::{ClauseNode, Node, Syntax};

/// How many `if` and `sorted` may be nested around a position that is spelt out. Each copies
/// expressions, so the size would otherwise grow exponentially.
const REWRITTEN_LEVELS: usize = 2;

impl Scope {
    /// The parts of a move's target.
    pub(super) fn parts(&mut self, node: &Node, axes: usize) -> Result<Vec<Part>, Error> {
        // `n + 1` is taken for a position that lacks its brackets, and is blamed as a whole.
        if let Syntax::Binary(Op::Add, left, right) = &node.syntax
            && !matches!(right.syntax, Syntax::Number(_))
        {
            let mut parts = self.parts(left, axes)?;
            parts.extend(self.parts(right, axes)?);
            return Ok(parts);
        }
        let is_built_in = self.function(Fold::With(Op::Add).name()).is_none();
        let summed = summed_comprehension(node).filter(|_| is_built_in);
        let (position, clauses) = summed.unwrap_or((node, &[]));
        let outer = self.locals.len();
        let clauses = self.clauses(clauses)?;
        let position = self.position(position, axes)?;
        self.locals.truncate(outer);
        Ok(vec![Part { clauses, position }])
    }

    /// A list of coordinates, spelt out one by one where that is possible.
    pub(super) fn position(&mut self, node: &Node, axes: usize) -> Result<Expr, Error> {
        const HELP: &str =
            "a position is its coordinates in brackets, one for each `state` axis: `[a - 1, b]`";
        let (expr, found) = self.expression(node)?;
        if Type::NUMBERS.unify(found).is_none() {
            let message = format!("expected a position, found {found}");
            return Err(Error::at(node.span, message).with_help(HELP));
        }
        let Some(coordinates) = spell_out(&expr, REWRITTEN_LEVELS) else {
            return Ok(expr);
        };
        if coordinates.len() != axes {
            let message = format!(
                "this position has {} coordinate(s), and the game has {axes} axis(es)",
                coordinates.len()
            );
            return Err(Error::at(node.span, message).with_help(HELP));
        }
        Ok(Expr::List(coordinates))
    }
}

/// The item and the clauses of `sum(ITEM for ...)`.
fn summed_comprehension(node: &Node) -> Option<(&Node, &[ClauseNode])> {
    if let Syntax::Call(function, arguments) = &node.syntax
        && function.text == Fold::With(Op::Add).name()
        && let [argument] = &arguments[..]
        && let Syntax::Comprehension(item, clauses) = &argument.syntax
    {
        return Some((item, clauses));
    }
    None
}

/// An expression for each item of a list, through at most `levels` of `if` and `sorted`.
fn spell_out(list: &Expr, levels: usize) -> Option<Vec<Expr>> {
    match list {
        Expr::List(items) => Some(items.clone()),
        Expr::Constant(list) => Some(list.items().iter().cloned().map(Expr::Constant).collect()),
        Expr::If(parts) if levels > 0 => {
            let [condition, yes, no] = &**parts;
            let yes = spell_out(yes, levels - 1)?;
            let no = spell_out(no, levels - 1)?;
            choose_each(condition, yes, no)
        }
        Expr::Sorted(list) if levels > 0 => sort_few(&spell_out(list, levels - 1)?),
        _ => None,
    }
}

/// A choice between two lists of one length, as a choice for each item.
fn choose_each(condition: &Expr, yes: Vec<Expr>, no: Vec<Expr>) -> Option<Vec<Expr>> {
    if yes.len() != no.len() {
        return None;
    }
    let choose = |(yes, no)| Expr::If([condition.clone(), yes, no].into());
    Some(yes.into_iter().zip(no).map(choose).collect())
}

/// Two or three numbers in order, by `min` and `max`.
fn sort_few(items: &[Expr]) -> Option<Vec<Expr>> {
    let min = |a: &Expr, b: &Expr| Expr::binary(Op::Min, a.clone(), b.clone());
    let max = |a: &Expr, b: &Expr| Expr::binary(Op::Max, a.clone(), b.clone());
    match items {
        [a, b] => Some(vec![min(a, b), max(a, b)]),
        [a, b, c] => {
            let low = min(a, b);
            let high = max(a, b);
            let middle = max(&low, &min(&high, c));
            Some(vec![min(&low, c), middle, max(&high, c)])
        }
        _ => None,
    }
}
