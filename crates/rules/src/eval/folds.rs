//! The functions from a sequence to a number.

use super::{EvalFault, Flow, Machine, go_on_if, was_cut_short};
use crate::ir::{Expr, Fold, Op};

impl Machine {
    #[inline(never)]
    pub(super) fn fold(&mut self, fold: Fold, list: &Expr) -> Flow<i64> {
        match fold {
            Fold::Count => self.count(list),
            Fold::Any => Ok(self.has_item(list, true)?.into()),
            Fold::All => Ok((!self.has_item(list, false)?).into()),
            Fold::With(op) => self.join(op, list),
        }
    }

    fn count(&mut self, list: &Expr) -> Flow<i64> {
        match list {
            // These are in memory already, so counting them takes no loop steps.
            Expr::Piles => Ok(self.piles.len() as i64),
            Expr::Constant(_) | Expr::ListVariable(_) | Expr::Index(..) => {
                Ok(self.datum(list)?.items().len() as i64)
            }
            _ => {
                let mut count = 0;
                self.walk(list, |_, _| {
                    count += 1;
                    Ok(())
                })?;
                Ok(count)
            }
        }
    }

    /// Whether some item is true, or whether some item is false. It stops at the first.
    fn has_item(&mut self, list: &Expr, truth: bool) -> Flow<bool> {
        let search = self.walk(list, |_, item| {
            let is_true = item.number() != 0;
            go_on_if(is_true != truth)
        });
        was_cut_short(search)
    }

    fn join(&mut self, op: Op, list: &Expr) -> Flow<i64> {
        // 0 changes no sum, XOR or divisor, but would be a candidate for the least or greatest.
        let mut total = match op {
            Op::Min | Op::Max => None,
            _ => Some(0),
        };
        self.walk(list, |machine, item| {
            total = Some(match total {
                Some(total) => machine.binary(op, total, item.number())?,
                None => item.number(),
            });
            Ok(())
        })?;
        match total {
            Some(total) => Ok(total),
            None => self.fail(EvalFault::NothingToFold(Fold::With(op))),
        }
    }
}
