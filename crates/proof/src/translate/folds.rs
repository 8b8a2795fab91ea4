//! The functions from a list to a number.

use pilebase_rules::ir::{Expr, Fold, Op};
use pilebase_rules::linear::Linear;

use super::numbers::{Number, one_if};
use super::{Case, Item, Translator};
use crate::logic::Formula;

impl Translator {
    pub(super) fn fold(&mut self, fold: Fold, list: &Expr) -> Number {
        match fold {
            Fold::Any => Ok(one_if(self.has_item(list, true)?)),
            Fold::All => Ok(one_if(!self.has_item(list, false)?)),
            Fold::With(op @ (Op::Min | Op::Max)) => self.extreme(op, list),
            Fold::With(op) => self.join(op, list, Item::into_number),
            Fold::Count => self.join(Op::Add, list, |_| Linear::constant(1)),
        }
    }

    /// The item that no other beats. The list may be of any length.
    fn extreme(&mut self, op: Op, list: &Expr) -> Number {
        let items = Case::map(self.choices(list)?, Item::into_number);
        let rivals = Case::map(self.choices(list)?, Item::into_number);
        let is_empty = !Case::some(&items, |_| Formula::TRUE);
        self.fail_if(is_empty, "takes the least or greatest of nothing");
        let winners = self.then(items, |_, item| {
            let is_beaten = Case::some(&rivals, |rival| match op {
                Op::Min => Formula::less(rival, &item),
                _ => Formula::less(&item, rival),
            });
            Ok(vec![Case::when(!is_beaten, item)])
        })?;
        // Equal items win together, and a list must not take them for two.
        Ok(Case::map(self.named(&winners), |winner| winner.form()))
    }

    /// Joins what each item is worth, from 0.
    fn join(&mut self, op: Op, list: &Expr, worth: fn(Item) -> Linear) -> Number {
        let mut totals = Case::only(Linear::constant(0));
        for entry in self.entries(list, false)? {
            // 0 changes no sum, XOR or divisor.
            let is_absent = !Case::some(&entry, |_| Formula::TRUE);
            let mut worths = Case::map(entry, worth);
            worths.push(Case::when(is_absent, Linear::constant(0)));
            let joined = self.on_pairs(totals, worths, |own, total, next| {
                match (op, total.as_constant(), next.as_constant()) {
                    (Op::BitXor, Some(0), _) => Ok(Case::only(next)),
                    (Op::BitXor, _, Some(0)) => Ok(Case::only(total.clone())),
                    _ => own.binary(op, total, next),
                }
            })?;
            totals = self.merged(joined);
        }
        Ok(totals)
    }
}
