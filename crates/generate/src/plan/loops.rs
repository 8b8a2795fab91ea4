//! Running loops on unknown coordinates: unrolled where they are short, else on one unknown item.

use pilebase_rules::ir::{Clause, Datum, Expr, Fold, Op, Sequence};
use pilebase_rules::limits::{MAX_PRIME, MAX_RANGE};

use super::linear::Linear;
use super::path::{Kind, Path, Set, Symbol};
use super::symbolic::{Doubt, Executor, Paths, one_of, symbol_of};

/// Constant lists of lists, such as a piece's directions, are unrolled up to this length.
const UNROLLED_LISTS: usize = 64;

impl Executor {
    /// The paths that satisfy the clauses, with their names bound.
    pub(crate) fn clauses(&mut self, clauses: &[Clause], path: Path) -> Paths<()> {
        clauses.iter().try_fold(vec![(path, ())], |paths, clause| {
            self.then(paths, |this, path, ()| {
                let (slot, values) = match clause {
                    Clause::If(condition) => {
                        return Some(
                            this.condition(condition, path)?
                                .into_iter()
                                .filter(|(_, holds)| *holds)
                                .map(|(path, _)| (path, ()))
                                .collect(),
                        );
                    }
                    Clause::For(slot, list) => (slot, this.items(list, path)?),
                    Clause::Let(slot, value) => (slot, this.symbol(value, path)?),
                };
                let bind = |(mut path, value): (Path, Symbol)| {
                    path.slots.push((*slot, value));
                    (path, ())
                };
                Some(values.into_iter().map(bind).collect())
            })
        })
    }

    /// Paths that between them yield every item of a list, in no order and perhaps with repeats.
    fn items(&mut self, list: &Expr, path: Path) -> Paths<Symbol> {
        match list {
            Expr::Range {
                low,
                high,
                inclusive,
            } => {
                let lows = self.bounds(low, Op::Max, path)?;
                self.then(lows, |this, path, lows| {
                    let highs = this.bounds(high, Op::Min, path)?;
                    this.then(highs, |this, path, highs| {
                        let highs: Vec<Linear> = highs
                            .into_iter()
                            .map(|high| high - i128::from(!inclusive))
                            .collect();
                        Some(this.range(path, &lows, &highs))
                    })
                })
            }
            Expr::List(items) => self.then(
                items.iter().map(|item| (path.clone(), item)).collect(),
                |this, path, item| this.symbol(item, path),
            ),
            Expr::Comprehension(item, clauses) => {
                let paths = self.clauses(clauses, path)?;
                self.then(paths, |this, path, ()| this.symbol(item, path))
            }
            Expr::If(parts) => self.branch(parts, path, Executor::items),
            // Sorting holds the list in memory, which fails if it is very long.
            Expr::Sorted(list) => {
                self.require(length(list) < 1 << 20, Doubt::LongRange);
                self.items(list, path)
            }
            Expr::Sequence(sequence @ (Sequence::Digits | Sequence::Divisors), _, n) => {
                let arguments = self.number(n, path)?;
                self.then(arguments, |this, mut path, n| {
                    let (low, high) = path.value_range(&n);
                    this.require(low >= 0, Doubt::Domain);
                    let item = if *sequence == Sequence::Digits {
                        path.add(Kind::Opaque, 0, 9)
                    } else {
                        path.add(Kind::Opaque, 1, high.max(1))
                    };
                    path.facts.push(&n - &item);
                    Some(vec![(path, Symbol::Number(item))])
                })
            }
            Expr::Sequence(sequence, base, n) => {
                let &Expr::Constant(Datum::Number(base @ 2..)) = &**base else {
                    return None;
                };
                let limits = self.bounds(n, Op::Min, path)?;
                self.then(limits, |this, path, highs| {
                    let most = highs.iter().map(|high| path.range(high).1).min()?;
                    this.require(
                        *sequence != Sequence::Primes || most <= MAX_PRIME.into(),
                        Doubt::LongRange,
                    );
                    let least = if *sequence == Sequence::Primes { 2 } else { 1 };
                    Some(looped(
                        path,
                        Set::Endless(*sequence, base),
                        &[Linear::constant(least)],
                        &highs,
                    ))
                })
            }
            _ => {
                let lists = self.symbol(list, path)?;
                self.then(lists, |this, path, symbol| {
                    if let Symbol::Lists(lists) = symbol {
                        Some(this.listed(path, &lists))
                    } else {
                        None
                    }
                })
            }
        }
    }

    /// The terms of `min(a, b)` or `max(a, b)`, which bound a loop together and so need no branch.
    fn bounds(&mut self, expr: &Expr, joined_by: Op, path: Path) -> Paths<Vec<Linear>> {
        let (a, b) = match expr {
            Expr::Binary(op, a, b) if *op == joined_by => (a, b),
            _ => {
                return Some(
                    self.number(expr, path)?
                        .into_iter()
                        .map(|(path, bound)| (path, vec![bound]))
                        .collect(),
                );
            }
        };
        let firsts = self.bounds(a, joined_by, path)?;
        self.then(firsts, |this, path, first| {
            Some(
                this.bounds(b, joined_by, path)?
                    .into_iter()
                    .map(|(path, second)| (path, [&first[..], &second].concat()))
                    .collect(),
            )
        })
    }

    fn range(&mut self, path: Path, lows: &[Linear], highs: &[Linear]) -> Vec<(Path, Symbol)> {
        let constants = |bounds: &[Linear]| {
            bounds
                .iter()
                .filter_map(Linear::as_constant)
                .collect::<Vec<_>>()
        };
        if let (Some(&first), Some(&last)) =
            (constants(lows).iter().max(), constants(highs).iter().min())
            && last - first < self.unroll as i128
        {
            let item = |item: i128| {
                let item = Linear::constant(item);
                Some((
                    within(path.clone(), &item, lows, highs)?,
                    Symbol::Number(item),
                ))
            };
            return (first..=last).filter_map(item).collect();
        }
        let is_short = |low: &Linear| {
            highs
                .iter()
                .any(|high| path.implies(&((low - high) + (i128::from(MAX_RANGE) - 1))))
        };
        self.require(lows.iter().any(is_short), Doubt::LongRange);
        looped(path, Set::Integers, lows, highs)
    }

    fn listed(&mut self, mut path: Path, lists: &[Datum]) -> Vec<(Path, Symbol)> {
        let items: Vec<Datum> = lists.iter().flat_map(Datum::items).cloned().collect();
        let is_nested = matches!(items.first(), Some(Datum::List(_)));
        if lists.len() == 1
            && items.len()
                <= if is_nested && self.unroll > 0 {
                    UNROLLED_LISTS
                } else {
                    self.unroll
                }
        {
            return items
                .iter()
                .map(|item| (path.clone(), symbol_of(item)))
                .collect();
        }
        if lists.len() > 1 || is_nested || items.is_empty() {
            // Whether the loop runs at all is unknown too.
            path.add(Kind::Opaque, 0, 0);
            return one_of(path, items);
        }
        let mut numbers: Vec<i64> = items.iter().map(Datum::number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
        let set = if last.abs_diff(first) < numbers.len() as u64 {
            Set::Integers
        } else {
            Set::Listed(numbers.into())
        };
        looped(
            path,
            set,
            &[Linear::constant(first)],
            &[Linear::constant(last)],
        )
    }

    /// A fold is opaque, within bounds that follow from its items'.
    pub(crate) fn fold(&mut self, fold: Fold, list: &Expr, mut path: Path) -> Paths<Linear> {
        let (mut low, mut high) = (i128::MAX, i128::MIN);
        for (path, item) in self.items(list, path.clone())? {
            let (least, most) = if let Symbol::Number(item) = item {
                path.value_range(&item)
            } else {
                (0, 0)
            };
            (low, high) = (low.min(least), high.max(most));
        }
        let (low, high) = if low > high { (0, 0) } else { (low, high) };
        let (far, count) = (low.abs().max(high.abs()), length(list));
        let digits = if let Expr::Sequence(Sequence::Digits, _, n) = list {
            Some(n)
        } else {
            None
        };
        let (mut low, high) = match fold {
            Fold::Any | Fold::All => (0, 1),
            Fold::Count => (0, count),
            Fold::With(Op::Add) => (low.min(0) * count, high.max(0) * count),
            Fold::With(Op::Min | Op::Max) => {
                self.require(
                    digits.is_some() || matches!(list, Expr::List(items) if !items.is_empty()),
                    Doubt::Domain,
                );
                (low, high)
            }
            Fold::With(Op::Gcd) => (0, far),
            Fold::With(_) => (if low < 0 { -2 * far } else { 0 }, 2 * far),
        };
        self.require(
            low >= i64::MIN.into() && high <= i64::MAX.into(),
            Doubt::Overflow,
        );
        if let (Some(n), Fold::With(Op::Add | Op::Max)) = (digits, fold)
            && self
                .number(n, path.clone())?
                .iter()
                .all(|(path, n)| path.implies(&(n.clone() - 1)))
        {
            low = 1;
        }
        let result = path.add(Kind::Opaque, low, high);
        Some(vec![(path, result)])
    }
}

/// At least the length of a list; 2^56 stands for any longer one, which no run would finish.
fn length(list: &Expr) -> i128 {
    let length = match list {
        Expr::Constant(list) => list.items().len() as i128,
        Expr::List(items) => items.len() as i128,
        Expr::Sequence(Sequence::Digits | Sequence::Fibonacci | Sequence::Powers, ..) => 100,
        Expr::Sorted(list) => length(list),
        Expr::If(parts) => length(&parts[1]).max(length(&parts[2])),
        Expr::Comprehension(_, clauses) => {
            let lengths = clauses.iter().map(|clause| {
                if let Clause::For(_, list) = clause {
                    length(list)
                } else {
                    1
                }
            });
            lengths.fold(1, i128::saturating_mul)
        }
        _ => MAX_RANGE.into(),
    };
    length.min(1 << 56)
}

fn looped(mut path: Path, set: Set, lows: &[Linear], highs: &[Linear]) -> Vec<(Path, Symbol)> {
    let low = lows
        .iter()
        .map(|low| path.rough(low).0)
        .fold(i128::MIN, i128::max);
    let high = highs
        .iter()
        .map(|high| path.rough(high).1)
        .fold(i128::MAX, i128::min);
    if low > high {
        return Vec::new();
    }
    let item = path.add(Kind::Loop(set), low, high);
    within(path, &item, lows, highs)
        .map(|path| (path, Symbol::Number(item)))
        .into_iter()
        .collect()
}

fn within(path: Path, item: &Linear, lows: &[Linear], highs: &[Linear]) -> Option<Path> {
    lows.iter()
        .map(|low| item - low)
        .chain(highs.iter().map(|high| high - item))
        .try_fold(path, Path::assume)
}
