//! Functions over a list, such as `sum` and `max`. Each is opaque, within bounds that follow from
//! those on the items.

use pilebase_rules::ir::{Clause, Expr, Fold, Op, Sequence};
use pilebase_rules::limits::MAX_RANGE;
use pilebase_rules::linear::Linear;

use super::{Executor, Paths};
use crate::path::Symbol;
use crate::{Doubt, Interval, Path, Unreadable};

/// More than the digits, Fibonacci numbers or powers that fit in 64 bits.
const SHORT_SEQUENCE: i128 = 100;

/// This length stands for any longer one, which no run would finish.
const ENDLESS: i128 = 1 << 56;

impl Executor<'_> {
    pub(super) fn fold(&mut self, fold: Fold, list: &Expr, mut path: Path) -> Paths<Linear> {
        let items = self.item_range(list, &path)?;
        let mut range = fold_range(fold, items, most_items(list));
        if let Fold::With(Op::Min | Op::Max) = fold {
            self.require(is_never_empty(list), Doubt::Domain);
        }
        self.require(range.fits_i64(), Doubt::Overflow);

        // A positive number has a positive digit, so taking its digit sum always makes progress.
        if let Fold::With(Op::Add | Op::Max) = fold
            && let Expr::Sequence(Sequence::Digits, _, n) = list
            && self.is_positive(n, &path)?
        {
            range.low = 1;
        }
        let result = path.add_opaque(range);
        Ok(vec![(path, result)])
    }

    /// Bounds on the items of a list. They are just 0 if no item is a number.
    fn item_range(&mut self, list: &Expr, path: &Path) -> Result<Interval, Unreadable> {
        let zero = Interval::new(0, 0);
        let mut ranges = Vec::new();
        for (path, item) in self.items(list, path.clone())? {
            ranges.push(match item {
                Symbol::Number(item) => path.value_range(&item, self.budget),
                Symbol::Lists(_) | Symbol::Written(_) | Symbol::Built(_) => zero,
            });
        }
        Ok(ranges.into_iter().reduce(Interval::hull).unwrap_or(zero))
    }

    fn is_positive(&mut self, n: &Expr, path: &Path) -> Result<bool, Unreadable> {
        let mut values = self.number(n, path.clone())?.into_iter();
        Ok(values.all(|(path, n)| path.implies(&(n - 1), self.budget)))
    }
}

/// Bounds on a function over at most `count` items that lie in `items`.
fn fold_range(fold: Fold, items: Interval, count: i128) -> Interval {
    match fold {
        Fold::Any | Fold::All => Interval::new(0, 1),
        Fold::Count => Interval::new(0, count),
        Fold::With(Op::Add) => Interval::new(items.low.min(0) * count, items.high.max(0) * count),
        Fold::With(Op::Min | Op::Max) => items,
        Fold::With(Op::Gcd) => Interval::new(0, items.magnitude()),
        // The others work on bits, and set none above the highest that an item has.
        Fold::With(_) if items.low < 0 => Interval::around_zero(2 * items.magnitude()),
        Fold::With(_) => Interval::new(0, 2 * items.high),
    }
}

fn is_never_empty(list: &Expr) -> bool {
    match list {
        Expr::Sequence(Sequence::Digits, ..) => true,
        Expr::List(items) => !items.is_empty(),
        _ => false,
    }
}

/// At least the length of a list.
pub(super) fn most_items(list: &Expr) -> i128 {
    let most = match list {
        Expr::Constant(list) => list.items().len() as i128,
        Expr::List(items) => items.len() as i128,
        Expr::Sequence(Sequence::Digits | Sequence::Fibonacci | Sequence::Powers, ..) => {
            SHORT_SEQUENCE
        }
        Expr::Sorted(list) => most_items(list),
        Expr::If(parts) => most_items(&parts[1]).max(most_items(&parts[2])),
        Expr::Comprehension(_, clauses) => {
            let repeats = clauses.iter().map(|clause| match clause {
                Clause::For(_, list) => most_items(list),
                Clause::Let(..) | Clause::If(_) => 1,
            });
            repeats.fold(1, i128::saturating_mul)
        }
        _ => MAX_RANGE.into(),
    };
    most.min(ENDLESS)
}
