//! `x in LIST`, which becomes comparisons where the list is short or a range, so that the planner
//! can read it, and otherwise a search.

use super::scope::Scope;
use super::types::Type;
use crate::Error;
use crate::ir::{Clause, Expr, Fold, Op, Slot};
use crate::syntax::ast::Node;

/// The most items that are compared one by one.
const LONGEST_CHAIN: usize = 16;
/// The most terms of an expression that is written out more than once.
const SMALL: usize = 16;

impl Scope {
    pub(super) fn membership(&mut self, item: &Node, list: &Node) -> Result<Expr, Error> {
        let (item_expr, found) = self.expression(item)?;
        let (list_expr, wanted) = self.list(list)?;
        let both = wanted.fit(found, item.span)?;
        if !both.is_list() {
            return Ok(self.has_number(item_expr, list_expr));
        }
        Type::NUMBERS.fit(both, item.span)?;
        Ok(self.has_list(item_expr, list_expr))
    }

    fn has_number(&mut self, number: Expr, list: Expr) -> Expr {
        let is_small = number.terms() <= SMALL;
        if is_small && let Some(test) = comparisons(&number, &list) {
            return test;
        }
        let own = self.new_slot();
        if let Some(test) = comparisons(&Expr::Variable(own), &list) {
            return any(test, vec![Clause::Let(own, number)]);
        }
        let other = self.new_slot();
        let test = Expr::binary(Op::Equal, Expr::Variable(own), Expr::Variable(other));
        any(
            test,
            vec![Clause::Let(own, number), Clause::For(other, list)],
        )
    }

    /// Whether a list of numbers, such as a position, is among some `lists`.
    fn has_list(&mut self, numbers: Expr, lists: Expr) -> Expr {
        let [own, other, at] = [(); 3].map(|()| self.new_slot());
        let length = |list| Expr::Fold(Fold::Count, Expr::ListVariable(list).into());
        let item =
            |list: Slot| Expr::Index(Expr::ListVariable(list).into(), Expr::Variable(at).into());
        let places = Expr::Range {
            low: Expr::number(0).into(),
            high: length(own).into(),
            inclusive: false,
        };
        let items_agree = Expr::Comprehension(
            Expr::binary(Op::Equal, item(own), item(other)).into(),
            vec![Clause::For(at, places)],
        );
        let clauses = vec![
            Clause::Let(own, numbers),
            Clause::For(other, lists),
            Clause::If(Expr::binary(Op::Equal, length(own), length(other))),
        ];
        any(Expr::Fold(Fold::All, items_agree.into()), clauses)
    }
}

fn any(test: Expr, clauses: Vec<Clause>) -> Expr {
    Expr::Fold(Fold::Any, Expr::Comprehension(test.into(), clauses).into())
}

/// The test without a loop, if the list is a range or is short and written out.
fn comparisons(number: &Expr, list: &Expr) -> Option<Expr> {
    let compare = |op, other: &Expr| Expr::binary(op, number.clone(), other.clone());
    let items: Vec<Expr> = match list {
        Expr::Range {
            low,
            high,
            inclusive,
        } => {
            let below_end = if *inclusive { Op::LessEqual } else { Op::Less };
            let from_start = compare(Op::GreaterEqual, low);
            return Some(Expr::And(
                from_start.into(),
                compare(below_end, high).into(),
            ));
        }
        Expr::List(items) if items.len() <= LONGEST_CHAIN => items.clone(),
        Expr::Constant(list) if list.items().len() <= LONGEST_CHAIN => {
            list.items().iter().cloned().map(Expr::Constant).collect()
        }
        _ => return None,
    };
    let tests = items.iter().map(|item| compare(Op::Equal, item));
    let chain = tests.reduce(|earlier, next| Expr::Or(earlier.into(), next.into()));
    Some(chain.unwrap_or(Expr::number(0)))
}
