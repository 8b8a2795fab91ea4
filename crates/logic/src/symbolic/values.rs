//! Expressions whose value is a number or a list.

use pilebase_rules::ir::{Datum, Expr, Op, Unary};
use pilebase_rules::linear::Linear;

use super::{Executor, Paths, map_values};
use crate::path::Symbol;
use crate::{Construct, Doubt, Interval, Path};

/// Copying this many items of constant lists takes one step.
const ITEMS_PER_STEP: usize = 4096;

impl Executor<'_> {
    pub fn number(&mut self, expr: &Expr, path: Path) -> Paths<Linear> {
        match expr {
            Expr::Binary(Op::Min, a, b) => self.both(a, b, path, |this, path, a, b| {
                Ok(this.choose(path, &b - &a, a, b))
            }),
            Expr::Binary(Op::Max, a, b) => self.both(a, b, path, |this, path, a, b| {
                Ok(this.choose(path, &a - &b, a, b))
            }),
            Expr::Binary(op, a, b) if !op.is_comparison() => {
                self.both(a, b, path, |this, mut path, a, b| {
                    let value = this.binary(&mut path, *op, a, b)?;
                    Ok(vec![(path, value)])
                })
            }
            Expr::Binary(..) | Expr::And(..) | Expr::Or(..) | Expr::Unary(Unary::Not, _) => {
                Ok(map_values(self.condition(expr, path)?, Linear::constant))
            }
            Expr::Unary(op, a) => {
                let arguments = self.number(a, path)?;
                self.then(arguments, |this, path, a| this.unary(path, *op, a))
            }
            Expr::Fold(fold, list) => self.fold(*fold, list, path),
            Expr::Constant(_) | Expr::Variable(_) | Expr::If(_) | Expr::Index(..) => {
                let symbols = self.symbol(expr, path)?.into_iter();
                symbols
                    .map(|(path, symbol)| Ok((path, symbol.into_number()?)))
                    .collect()
            }
            Expr::Piles => Err(Construct::Piles.into()),
            Expr::ListVariable(_)
            | Expr::Range { .. }
            | Expr::List(_)
            | Expr::Sequence(..)
            | Expr::Sorted(_)
            | Expr::Comprehension(..) => Err(Construct::ComputedList.into()),
        }
    }

    /// A number or a list.
    pub fn symbol(&mut self, expr: &Expr, path: Path) -> Paths<Symbol> {
        match expr {
            Expr::Constant(datum) => Ok(vec![(path, Symbol::of(datum))]),
            Expr::Variable(slot) | Expr::ListVariable(slot) => {
                // The only names that no clause binds are those of the piles that a play picks up.
                let symbol = path.value_of(*slot).ok_or(Construct::Piles)?.clone();
                Ok(vec![(path, symbol)])
            }
            Expr::If(parts) => self.branch(parts, path, Self::symbol),
            Expr::Index(list, index) => {
                let lists = self.symbol(list, path)?;
                self.then(lists, |this, path, list| {
                    let indices = this.number(index, path)?;
                    this.then(indices, |this, path, index| match &list {
                        Symbol::Lists(lists) => this.index(path, lists, &index),
                        Symbol::Written(items) => Ok(this.index_written(path, items, &index)),
                        Symbol::Built(items) => Ok(this.index_built(path, *items)),
                        Symbol::Number(_) => Err(Construct::WrongType.into()),
                    })
                })
            }
            Expr::List(_)
            | Expr::Range { .. }
            | Expr::Sequence(..)
            | Expr::Sorted(_)
            | Expr::Comprehension(..) => self.list(expr, path),
            _ => Ok(map_values(self.number(expr, path)?, Symbol::Number)),
        }
    }

    /// Any item of these lists that `index` can pick.
    fn index(&mut self, path: Path, lists: &[Datum], index: &Linear) -> Paths<Symbol> {
        let range = path.value_range(index, self.budget);
        let is_long_enough = |list: &Datum| range.high < list.items().len() as i128;
        let is_inside = range.low >= 0 && lists.iter().all(is_long_enough);
        self.require(is_inside, Doubt::Domain);

        let count = |wanted: i128| usize::try_from(wanted.max(0)).unwrap_or(usize::MAX);
        let skipped = count(range.low);
        let taken = count(range.high + 1 - range.low.max(0));
        let lengths = lists.iter().map(|list| list.items().len().min(taken));
        self.burn(lengths.sum::<usize>() / ITEMS_PER_STEP)?;

        let mut items = Vec::new();
        for list in lists {
            items.extend(list.items().iter().skip(skipped).take(taken).cloned());
        }
        Ok(one_of(path, items))
    }
}

/// Some unknown one of these items; no path if there are none.
pub(super) fn one_of(mut path: Path, items: Vec<Datum>) -> Vec<(Path, Symbol)> {
    let symbol = match items.first() {
        None => return Vec::new(),
        Some(first) if items.iter().all(|item| item == first) => Symbol::of(first),
        Some(Datum::List(_)) => Symbol::Lists(items.into()),
        Some(first @ Datum::Number(_)) => {
            let point = |item: &Datum| Interval::new(item.number().into(), item.number().into());
            let bounds = items.iter().map(point).fold(point(first), Interval::hull);
            Symbol::Number(path.add_opaque(bounds))
        }
    };
    vec![(path, symbol)]
}
