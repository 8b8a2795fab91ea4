//! Checking expressions.

use super::scope::{Scope, Type};
use crate::Error;
use crate::error::Span;
use crate::ir::Op;
use crate::ir::{Clause, Expr};
use crate::limits::{MAX_DEPTH, MAX_EXPANSION};
use crate::syntax::ast::{self, Node, Syntax};
use crate::syntax::too_deep;

impl Scope {
    pub fn number(&mut self, node: &Node) -> Result<Expr, Error> {
        self.typed(node, Type::NUMBER)
    }

    pub(super) fn numbers(&mut self, node: &Node) -> Result<Expr, Error> {
        self.typed(node, Type::NUMBERS)
    }

    pub(super) fn typed(&mut self, node: &Node, wanted: Type) -> Result<Expr, Error> {
        let (expr, found) = self.expression(node)?;
        fit(wanted, found, node.span)?;
        Ok(expr)
    }

    /// A list of anything, and the type of its items.
    pub(super) fn list(&mut self, node: &Node) -> Result<(Expr, Type), Error> {
        let (expr, found) = self.expression(node)?;
        Ok((expr, fit(Type::ANY.list(), found, node.span)?.item()))
    }

    pub(super) fn expression(&mut self, node: &Node) -> Result<(Expr, Type), Error> {
        if self.terms == 0 {
            let message = format!(
                "writing out its `let` names adds more than {MAX_EXPANSION} terms to the rules"
            );
            return Err(Error::at(node.span, message)
                .with_help("in a move, `for x in SEQ, y = EXPR` names a value once"));
        }
        self.terms -= 1;
        self.descend(1, node.span)?;
        let (first_own, outer) = (self.slots, self.lowest_read.replace(usize::MAX));
        let (expr, kind) = self.unfolded(node)?;
        let closed = self.lowest_read >= Some(first_own);
        self.lowest_read = self.lowest_read.min(outer);
        self.depth -= 1;
        if kind.depth > MAX_DEPTH {
            return Err(too_deep(node.span));
        }
        Ok((if closed { self.fold(expr) } else { expr }, kind))
    }

    fn descend(&mut self, levels: usize, span: Span) -> Result<(), Error> {
        self.depth += levels;
        if self.depth > MAX_DEPTH {
            Err(too_deep(span))
        } else {
            Ok(())
        }
    }

    fn unfolded(&mut self, node: &Node) -> Result<(Expr, Type), Error> {
        let number = match &node.syntax {
            Syntax::Number(number) => Expr::number(*number),
            Syntax::Unary(op, a) => Expr::Unary(*op, self.number(a)?.into()),
            Syntax::Binary(op, a, b) => {
                // In `2 * 10^5` the product binds first.
                let base = if let Syntax::Binary(Op::Multiply, _, last) = &a.syntax {
                    last
                } else {
                    a
                };
                let is_tight = a.span.end + 1 == b.span.start;
                if *op == Op::BitXor
                    && is_tight
                    && matches!(base.syntax, Syntax::Number(2 | 10))
                    && !self.xor_powers.contains(&node.span)
                {
                    self.xor_powers.push(node.span);
                }
                Expr::binary(*op, self.number(a)?, self.number(b)?)
            }
            Syntax::And(a, b) => Expr::And(self.number(a)?.into(), self.number(b)?.into()),
            Syntax::Or(a, b) => Expr::Or(self.number(a)?.into(), self.number(b)?.into()),
            Syntax::Compare(first, links) => self.chain(first, links)?,
            Syntax::Name(name) => return self.resolve(name, node.span),
            Syntax::Call(name, arguments) => return self.call(name, arguments, node.span),
            Syntax::If(parts) => return self.conditional(parts),
            Syntax::List(items) => return self.items(items),
            Syntax::Comprehension(item, clauses) => return self.comprehension(item, clauses),
            Syntax::Range {
                low,
                high,
                inclusive,
            } => {
                let (low, high) = (self.number(low)?.into(), self.number(high)?.into());
                return Ok((
                    Expr::Range {
                        low,
                        high,
                        inclusive: *inclusive,
                    },
                    Type::NUMBERS,
                ));
            }
            Syntax::Index(list, index) => {
                let (list, item) = self.list(list)?;
                return Ok((Expr::Index(list.into(), self.number(index)?.into()), item));
            }
        };
        Ok((number, Type::NUMBER))
    }

    /// `a < b < c` is `a < b and b < c`.
    fn chain(&mut self, left: &Node, links: &[(Op, Node)]) -> Result<Expr, Error> {
        let [(op, right), rest @ ..] = links else {
            return Ok(Expr::number(1));
        };
        let link = Expr::binary(*op, self.number(left)?, self.number(right)?);
        if rest.is_empty() {
            return Ok(link);
        }
        self.descend(1, right.span)?;
        let rest = self.chain(right, rest)?;
        self.depth -= 1;
        Ok(Expr::And(link.into(), rest.into()))
    }

    fn conditional(&mut self, [condition, yes, no]: &[Node; 3]) -> Result<(Expr, Type), Error> {
        let condition = self.number(condition)?;
        let ((yes, first), (otherwise, second)) = (self.expression(yes)?, self.expression(no)?);
        Ok((
            Expr::If([condition, yes, otherwise].into()),
            fit(first, second, no.span)?,
        ))
    }

    pub(super) fn items(&mut self, nodes: &[Node]) -> Result<(Expr, Type), Error> {
        let mut kind = Type::ANY;
        let mut items = Vec::with_capacity(nodes.len());
        for node in nodes {
            let (item, found) = self.expression(node)?;
            kind = fit(kind, found, node.span)?;
            items.push(item);
        }
        Ok((Expr::List(items), kind.list()))
    }

    fn comprehension(
        &mut self,
        item: &Node,
        clauses: &[ast::Clause],
    ) -> Result<(Expr, Type), Error> {
        let outer = self.locals.len();
        // The interpreter goes one level down for each clause.
        self.descend(clauses.len(), item.span)?;
        let lowered = self.clauses(clauses)?;
        let (item, kind) = self.expression(item)?;
        self.depth -= clauses.len();
        self.locals.truncate(outer);
        Ok((Expr::Comprehension(item.into(), lowered), kind.list()))
    }

    /// Lowers clauses, and leaves their names in force.
    pub(super) fn clauses(&mut self, clauses: &[ast::Clause]) -> Result<Vec<Clause>, Error> {
        let lower = |clause: &ast::Clause| {
            Ok(match clause {
                ast::Clause::If(condition) => Clause::If(self.number(condition)?),
                ast::Clause::For(name, list) => {
                    let (list, item) = self.list(list)?;
                    Clause::For(self.bind(&name.text, item), list)
                }
                ast::Clause::Let(name, value) => {
                    let (value, kind) = self.expression(value)?;
                    Clause::Let(self.bind(&name.text, kind), value)
                }
            })
        };
        clauses.iter().map(lower).collect()
    }
}

/// The type that fits both what is wanted and what was found.
pub(super) fn fit(wanted: Type, found: Type, span: Span) -> Result<Type, Error> {
    wanted.unify(found).ok_or_else(|| {
        let help = if wanted.depth > found.depth {
            "a list is written `[1, 3, 4]`, and a range `1..=n`"
        } else {
            "take one item with `list[i]`, loop with `for x in list`, or use `sum`, `max` or `len`"
        };
        Error::at(
            span,
            format!("expected {}, found {}", wanted.describe(), found.describe()),
        )
        .with_help(help)
    })
}
