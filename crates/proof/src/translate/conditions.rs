//! Conditions. As in the interpreter, the second half of `and` and `or` fails only if it is reached.

use pilebase_rules::ir::{Expr, Fold, Op, Unary};
use pilebase_rules::linear::Linear;

use super::{Case, Translated, Translator};
use crate::logic::Formula;

impl Translator {
    /// That an expression is not 0.
    pub fn condition(&mut self, expr: &Expr) -> Translated<Formula> {
        Ok(match expr {
            Expr::Unary(Unary::Not, inner) => !self.condition(inner)?,
            Expr::And(a, b) => {
                let a = self.condition(a)?;
                a.and(&self.condition_where(&a, b)?)
            }
            Expr::Or(a, b) => {
                let a = self.condition(a)?;
                a.or(&self.condition_where(&!a.clone(), b)?)
            }
            Expr::If(parts) => {
                let [test, yes, no] = &**parts;
                let holds = self.condition(test)?;
                let fails = !holds.clone();
                let yes = holds.and(&self.condition_where(&holds, yes)?);
                yes.or(&fails.and(&self.condition_where(&fails, no)?))
            }
            Expr::Binary(op, a, b) if op.is_comparison() => self.comparison(*op, a, b)?,
            Expr::Fold(Fold::Any, list) => self.has_item(list, true)?,
            Expr::Fold(Fold::All, list) => !self.has_item(list, false)?,
            _ => Case::some(&self.number(expr)?, |form| !Formula::zero(form.clone())),
        })
    }

    /// A condition that is evaluated only where something is known. Elsewhere it means nothing.
    pub(super) fn condition_where(&mut self, known: &Formula, expr: &Expr) -> Translated<Formula> {
        if !self.may_hold(known)? {
            return Ok(Formula::FALSE);
        }
        self.under(known, |own| own.condition(expr))
    }

    fn comparison(&mut self, op: Op, a: &Expr, b: &Expr) -> Translated<Formula> {
        let (a, b) = (self.compared(a, b)?, self.compared(b, a)?);
        let test = |own: &mut Translator, a: &Linear, b: Linear| {
            let formula = compare(op, a, &b);
            Ok(Case::only(match own.known() {
                known if known.imply(&formula) => Formula::TRUE,
                known if known.rule_out(&formula) => Formula::FALSE,
                _ => formula,
            }))
        };
        Ok(Case::some(&self.on_pairs(a, b, test)?, Formula::clone))
    }

    /// That a list has an item that is true, or one that is false.
    pub(super) fn has_item(&mut self, list: &Expr, truth: bool) -> Translated<Formula> {
        Ok(Case::some(&self.choices(list)?, |item| {
            let is_false = Formula::zero(item.clone().into_number());
            if truth { !is_false } else { is_false }
        }))
    }
}

fn compare(op: Op, a: &Linear, b: &Linear) -> Formula {
    match op {
        Op::Less => Formula::less(a, b),
        Op::LessEqual => Formula::at_most(a, b),
        Op::Greater => Formula::less(b, a),
        Op::GreaterEqual => Formula::at_most(b, a),
        Op::NotEqual => !Formula::equal(a, b),
        _ => Formula::equal(a, b),
    }
}
