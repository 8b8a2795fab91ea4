//! Checking expressions.

use std::mem::replace;

use super::scope::{Outermost, Scope};
use super::types::Type;
use crate::Error;
use crate::error::Span;
use crate::ir::{Clause, Expr, Op};
use crate::limits::{MAX_DEPTH, MAX_EXPANSION};
use crate::syntax::ast::{ClauseNode, Node, Syntax};
use crate::syntax::too_deep;

impl Scope {
    /// An expression that must give a number.
    pub fn number(&mut self, node: &Node) -> Result<Expr, Error> {
        self.typed(node, Type::NUMBER)
    }

    /// An expression that must give a list of numbers.
    pub(super) fn numbers(&mut self, node: &Node) -> Result<Expr, Error> {
        self.typed(node, Type::NUMBERS)
    }

    fn typed(&mut self, node: &Node, wanted: Type) -> Result<Expr, Error> {
        let (expr, found) = self.expression(node)?;
        wanted.fit(found, node.span)?;
        Ok(expr)
    }

    /// A list of anything, and the type of its items.
    pub(super) fn list(&mut self, node: &Node) -> Result<(Expr, Type), Error> {
        let (expr, found) = self.expression(node)?;
        let list = Type::ANY.list().fit(found, node.span)?;
        Ok((expr, list.item()))
    }

    /// Any expression, and its type. What can be worked out now becomes a constant.
    pub(super) fn expression(&mut self, node: &Node) -> Result<(Expr, Type), Error> {
        self.count_terms(1, node.span)?;
        self.descend(1, node.span)?;
        let first_own_slot = self.slots();
        let read_outside = replace(&mut self.outermost_read, Outermost::Nothing);

        let (expr, found) = self.unfolded(node)?;

        let reads_only_its_own = self.outermost_read >= Outermost::Slot(first_own_slot);
        self.outermost_read = self.outermost_read.min(read_outside);
        self.depth -= 1;
        if found.depth > MAX_DEPTH {
            return Err(too_deep(node.span));
        }
        if reads_only_its_own {
            return Ok((self.fold(expr), found));
        }
        Ok((expr, found))
    }

    pub(super) fn count_terms(&mut self, terms: usize, span: Span) -> Result<(), Error> {
        if self.terms_left < terms {
            let message = format!(
                "writing out its `let` names adds more than {MAX_EXPANSION} terms to the rules"
            );
            let help = "in a move, `for x in SEQ, y = EXPR` names a value once";
            return Err(Error::at(span, message).with_help(help));
        }
        self.terms_left -= terms;
        Ok(())
    }

    fn descend(&mut self, levels: usize, span: Span) -> Result<(), Error> {
        self.depth += levels;
        if self.depth > MAX_DEPTH {
            return Err(too_deep(span));
        }
        Ok(())
    }

    fn unfolded(&mut self, node: &Node) -> Result<(Expr, Type), Error> {
        let number = |expr| Ok((expr, Type::NUMBER));
        match &node.syntax {
            Syntax::Number(value) => number(Expr::number(*value)),
            Syntax::Unary(op, a) => number(Expr::Unary(*op, self.number(a)?.into())),
            Syntax::Binary(op, a, b) => number(self.binary(*op, a, b, node.span)?),
            Syntax::And(a, b) => number(Expr::And(self.number(a)?.into(), self.number(b)?.into())),
            Syntax::Or(a, b) => number(Expr::Or(self.number(a)?.into(), self.number(b)?.into())),
            Syntax::Compare(first, links) => number(self.comparisons(first, links)?),
            Syntax::In(item, list) => number(self.membership(item, list)?),
            Syntax::Name(name) => self.resolve(name, node.span),
            Syntax::Call(name, arguments) => self.call(name, arguments, node.span),
            Syntax::If(parts) => self.conditional(parts),
            Syntax::Range {
                low,
                high,
                inclusive,
            } => self.range(low, high, *inclusive),
            Syntax::List(items) => self.items(items),
            Syntax::Comprehension(item, clauses) => self.comprehension(item, clauses),
            Syntax::Index(list, index) => self.index(list, index),
        }
    }

    fn binary(&mut self, op: Op, a: &Node, b: &Node, span: Span) -> Result<Expr, Error> {
        // A `let` is lowered at each use, and is noted once.
        if op == Op::BitXor && looks_like_power(a, b) && !self.xor_powers.contains(&span) {
            self.xor_powers.push(span);
        }
        Ok(Expr::binary(op, self.number(a)?, self.number(b)?))
    }

    /// `a < b < c` is `a < b and b < c`.
    fn comparisons(&mut self, left: &Node, links: &[(Op, Node)]) -> Result<Expr, Error> {
        let [(op, right), rest @ ..] = links else {
            return Ok(Expr::number(1));
        };
        let link = Expr::binary(*op, self.number(left)?, self.number(right)?);
        if rest.is_empty() {
            return Ok(link);
        }
        self.descend(1, right.span)?;
        let rest = self.comparisons(right, rest)?;
        self.depth -= 1;
        Ok(Expr::And(link.into(), rest.into()))
    }

    fn conditional(&mut self, [condition, yes, no]: &[Node; 3]) -> Result<(Expr, Type), Error> {
        let condition = self.number(condition)?;
        let (if_true, wanted) = self.expression(yes)?;
        let (if_false, found) = self.expression(no)?;
        let both = wanted.fit(found, no.span)?;
        Ok((Expr::If([condition, if_true, if_false].into()), both))
    }

    fn range(&mut self, low: &Node, high: &Node, inclusive: bool) -> Result<(Expr, Type), Error> {
        let range = Expr::Range {
            low: self.number(low)?.into(),
            high: self.number(high)?.into(),
            inclusive,
        };
        Ok((range, Type::NUMBERS))
    }

    fn items(&mut self, nodes: &[Node]) -> Result<(Expr, Type), Error> {
        let mut common = Type::ANY;
        let mut items = Vec::with_capacity(nodes.len());
        for node in nodes {
            let (item, found) = self.expression(node)?;
            common = common.fit(found, node.span)?;
            items.push(item);
        }
        Ok((Expr::List(items), common.list()))
    }

    fn index(&mut self, list: &Node, index: &Node) -> Result<(Expr, Type), Error> {
        let (list, item) = self.list(list)?;
        let index = self.number(index)?;
        if let (Expr::List(items), Expr::Constant(at)) = (&list, &index)
            && let Some(known) = usize::try_from(at.number())
                .ok()
                .and_then(|at| items.get(at))
            && list.is_array()
        {
            return Ok((known.clone(), item));
        }
        Ok((Expr::Index(list.into(), index.into()), item))
    }

    fn comprehension(&mut self, item: &Node, nodes: &[ClauseNode]) -> Result<(Expr, Type), Error> {
        let outer = self.locals.len();
        // The interpreter goes one level down for each clause.
        self.descend(nodes.len(), item.span)?;
        let clauses = self.clauses(nodes)?;
        let (item, found) = self.expression(item)?;
        self.depth -= nodes.len();
        self.locals.truncate(outer);
        Ok((Expr::Comprehension(item.into(), clauses), found.list()))
    }

    /// Lowers clauses, and leaves their names in force.
    pub(super) fn clauses(&mut self, nodes: &[ClauseNode]) -> Result<Vec<Clause>, Error> {
        let mut clauses = Vec::with_capacity(nodes.len());
        for node in nodes {
            clauses.push(self.clause(node)?);
        }
        Ok(clauses)
    }

    fn clause(&mut self, node: &ClauseNode) -> Result<Clause, Error> {
        match node {
            ClauseNode::If(condition) => Ok(Clause::If(self.number(condition)?)),
            ClauseNode::For(name, list) => {
                let (list, item) = self.list(list)?;
                Ok(Clause::For(self.bind(&name.text, item), list))
            }
            ClauseNode::Let(name, value) => {
                let (value, found) = self.expression(value)?;
                Ok(Clause::Let(self.bind(&name.text, found), value))
            }
        }
    }
}

/// Whether `a^b` is written as a power would be: with no spaces, and 2 or 10 before the sign.
fn looks_like_power(a: &Node, b: &Node) -> bool {
    // In `2 * 10^5` the product binds first.
    let base = match &a.syntax {
        Syntax::Binary(Op::Multiply, _, last_factor) => last_factor,
        _ => a,
    };
    let has_no_spaces = a.span.end + 1 == b.span.start;
    has_no_spaces && matches!(base.syntax, Syntax::Number(2 | 10))
}
