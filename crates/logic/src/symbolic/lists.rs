//! Lists that are built from the position: item by item where their number is small and known, and
//! otherwise by the bounds of their items.

use pilebase_rules::ir::{Clause, Datum, Expr, Slot};
use pilebase_rules::linear::Linear;

use super::folds::most_items;
use super::loops::SORTABLE;
use super::{Executor, Paths, map_values};
use crate::path::Symbol;
use crate::{Construct, Doubt, Interval, Path};

/// The longest list whose items are followed one by one.
const MAX_WRITTEN: usize = 16;

impl Executor<'_> {
    pub(super) fn list(&mut self, list: &Expr, path: Path) -> Paths<Symbol> {
        match list {
            Expr::List(items) if items.len() <= MAX_WRITTEN => {
                self.written(path, items.iter().map(|item| (None, item)))
            }
            Expr::Comprehension(item, clauses)
                if let [Clause::For(slot, over)] = &clauses[..]
                    && let Some(turns) = spelt_out(over) =>
            {
                self.written(
                    path,
                    turns.iter().map(|turn| (Some((*slot, turn)), &**item)),
                )
            }
            _ => self.built(list, path),
        }
    }

    /// Each item may first bind a name.
    fn written<'e>(
        &mut self,
        path: Path,
        items: impl Iterator<Item = (Option<(Slot, &'e Expr)>, &'e Expr)>,
    ) -> Paths<Symbol> {
        let mut lists = vec![(path, Vec::new())];
        for (binding, item) in items {
            let binding = binding.map(|(slot, value)| Clause::Let(slot, value.clone()));
            lists = self.then(lists, |this, path, before| {
                let bound = this.clauses(binding.as_slice(), path)?;
                let values = this.then(bound, |this, path, ()| this.symbol(item, path))?;
                Ok(map_values(values, |last| [&before[..], &[last]].concat()))
            })?;
        }
        Ok(map_values(lists, |items| Symbol::Written(items.into())))
    }

    fn built(&mut self, list: &Expr, path: Path) -> Paths<Symbol> {
        self.require(most_items(list) < SORTABLE, Doubt::LongRange);
        let mut bounds: Option<Interval> = None;
        for (path, item) in self.items(list, path.clone())? {
            let item = item.into_number().map_err(|_| Construct::ComputedList)?;
            let own = path.value_range(&item, self.budget);
            bounds = Some(bounds.map_or(own, |bounds| bounds.hull(own)));
        }
        Ok(vec![(
            path,
            Symbol::Built(bounds.unwrap_or(Interval::new(0, 0))),
        )])
    }

    /// A path for each item that an index can pick.
    pub(super) fn index_written(
        &mut self,
        path: Path,
        items: &[Symbol],
        index: &Linear,
    ) -> Vec<(Path, Symbol)> {
        let range = path.value_range(index, self.budget);
        self.require(
            range.low >= 0 && range.high < items.len() as i128,
            Doubt::Domain,
        );
        let picked = |(at, item): (i128, &Symbol)| {
            let path = path.clone().assume(index.clone() - at, self.budget)?;
            Some((path.assume(-index + at, self.budget)?, item.clone()))
        };
        (0..).zip(items).filter_map(picked).collect()
    }

    /// Its length is not known, so any index may be past it.
    pub(super) fn index_built(&mut self, mut path: Path, items: Interval) -> Vec<(Path, Symbol)> {
        self.require(false, Doubt::Domain);
        let item = path.add_opaque(items);
        vec![(path, Symbol::Number(item))]
    }

    /// The coordinates of a target that is not written as a list of them.
    pub fn computed_target(
        &mut self,
        target: &Expr,
        axes: usize,
        path: Path,
    ) -> Paths<Vec<Linear>> {
        let lists = self.symbol(target, path)?;
        self.then(lists, |_, path, list| {
            let items: Vec<Symbol> = match &list {
                Symbol::Written(items) => items.to_vec(),
                Symbol::Lists(lists) if let [list] = &lists[..] => {
                    list.items().iter().map(Symbol::of).collect()
                }
                _ => Vec::new(),
            };
            if items.len() != axes {
                return Err(Construct::ComputedTarget.into());
            }
            let coordinates = items.into_iter().map(Symbol::into_number);
            Ok(vec![(path, coordinates.collect::<Result<_, _>>()?)])
        })
    }
}

/// An expression for each item of a list, if they are few and their number is constant.
fn spelt_out(list: &Expr) -> Option<Vec<Expr>> {
    let items: Vec<Expr> = match list {
        Expr::List(items) => items.clone(),
        Expr::Constant(list) => list
            .items()
            .iter()
            .take(MAX_WRITTEN + 1)
            .cloned()
            .map(Expr::Constant)
            .collect(),
        Expr::Range {
            low,
            high,
            inclusive,
        } => {
            let (&Expr::Constant(Datum::Number(low)), &Expr::Constant(Datum::Number(high))) =
                (&**low, &**high)
            else {
                return None;
            };
            let numbers = (low..=high).filter(|&number| *inclusive || number < high);
            numbers.take(MAX_WRITTEN + 1).map(Expr::number).collect()
        }
        _ => return None,
    };
    (items.len() <= MAX_WRITTEN).then_some(items)
}
