//! What follows `->`: a position, or a sum of them.

use super::scope::{Scope, Type};
use crate::Error;
use crate::ir::Op;
use crate::ir::{Expr, Part};
use crate::syntax::ast::{Node, Syntax};

impl Scope {
    /// The parts of a move's target.
    pub(super) fn parts(&mut self, node: &Node, axes: usize) -> Result<Vec<Part>, Error> {
        if let Syntax::Binary(Op::Add, left, right) = &node.syntax
            && !matches!(right.syntax, Syntax::Number(_))
        {
            let mut parts = self.parts(left, axes)?;
            parts.extend(self.parts(right, axes)?);
            return Ok(parts);
        }
        if let Syntax::Call(name, arguments) = &node.syntax
            && name.text == "sum"
            && let [
                Node {
                    syntax: Syntax::Comprehension(item, clauses),
                    ..
                },
            ] = &arguments[..]
        {
            let outer = self.locals.len();
            let part = Part {
                clauses: self.clauses(clauses)?,
                position: self.position(item, axes)?,
            };
            self.locals.truncate(outer);
            return Ok(vec![part]);
        }
        Ok(vec![Part {
            clauses: Vec::new(),
            position: self.position(node, axes)?,
        }])
    }

    /// A list of coordinates, spelt out one by one where that is possible.
    pub(super) fn position(&mut self, node: &Node, axes: usize) -> Result<Expr, Error> {
        let help =
            "a position is its coordinates in brackets, one for each `state` axis: `[a - 1, b]`";
        let (expr, found) = self.expression(node)?;
        if Type::NUMBERS.unify(found).is_none() {
            return Err(Error::at(
                node.span,
                format!("expected a position, found {}", found.describe()),
            )
            .with_help(help));
        }
        match coordinates(&expr, 2) {
            Some(items) if items.len() == axes => Ok(Expr::List(items)),
            Some(items) => {
                let message = format!(
                    "this position has {} coordinate(s), and the game has {axes} axis(es)",
                    items.len()
                );
                Err(Error::at(node.span, message).with_help(help))
            }
            None => Ok(expr),
        }
    }
}

/// An expression for each item of a list. Rewriting copies expressions, so it goes only `levels` deep.
fn coordinates(list: &Expr, levels: usize) -> Option<Vec<Expr>> {
    let low = |a: &Expr, b: &Expr| Expr::binary(Op::Min, a.clone(), b.clone());
    let high = |a: &Expr, b: &Expr| Expr::binary(Op::Max, a.clone(), b.clone());
    Some(match list {
        Expr::List(items) => items.clone(),
        Expr::Constant(list) => list.items().iter().cloned().map(Expr::Constant).collect(),
        Expr::If(parts) => {
            let [condition, yes, no] = &**parts;
            let (yes, no) = (
                coordinates(yes, levels.checked_sub(1)?)?,
                coordinates(no, levels - 1)?,
            );
            let choose = |(yes, no)| Expr::If([condition.clone(), yes, no].into());
            (yes.len() == no.len()).then(|| yes.into_iter().zip(no).map(choose).collect())?
        }
        Expr::Sorted(list) => match &coordinates(list, levels.checked_sub(1)?)?[..] {
            [a, b] => vec![low(a, b), high(a, b)],
            [a, b, c] => vec![
                low(&low(a, b), c),
                high(&low(a, b), &low(&high(a, b), c)),
                high(&high(a, b), c),
            ],
            _ => return None,
        },
        _ => return None,
    })
}
