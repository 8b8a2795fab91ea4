//! Running loops on unknown coordinates: unrolled where they are short, else on one unknown item.

use pilebase_rules::ir::{Clause, Datum, Expr, Op, Sequence};
use pilebase_rules::limits::{MAX_PRIME, MAX_RANGE};
use pilebase_rules::linear::Linear;

use super::folds::most_items;
use super::values::one_of;
use super::{Executor, Paths, map_values};
use crate::path::Symbol;
use crate::{Construct, Doubt, Interval, Path, Role, Set};

/// Constant lists of lists, such as a piece's directions, are unrolled up to this length.
const UNROLLED_LISTS: usize = 64;

/// Holding a list in memory, as sorting does, is sure to succeed below this length.
pub(super) const SORTABLE: i128 = 1 << 20;

/// The bounds of a loop: an item is at least each of `lows` and at most each of `highs`.
struct LoopBounds {
    lows: Vec<Linear>,
    highs: Vec<Linear>,
}

impl Executor<'_> {
    /// The paths that satisfy the clauses, with their names bound.
    pub fn clauses(&mut self, clauses: &[Clause], path: Path) -> Paths<()> {
        let mut paths = vec![(path, ())];
        for clause in clauses {
            paths = self.then(paths, |this, path, ()| this.clause(clause, path))?;
        }
        Ok(paths)
    }

    fn clause(&mut self, clause: &Clause, path: Path) -> Paths<()> {
        let (slot, values) = match clause {
            Clause::For(slot, list) => (*slot, self.items(list, path)?),
            Clause::Let(slot, value) => (*slot, self.symbol(value, path)?),
            Clause::If(condition) => {
                let mut paths = self.condition(condition, path)?;
                paths.retain(|&(_, holds)| holds);
                return Ok(map_values(paths, |_| ()));
            }
        };
        let mut bound = Vec::new();
        for (mut path, value) in values {
            path.bind(slot, value);
            bound.push((path, ()));
        }
        Ok(bound)
    }

    /// Paths that between them yield every item of a list, in no order and perhaps with repeats.
    pub(super) fn items(&mut self, list: &Expr, path: Path) -> Paths<Symbol> {
        match list {
            Expr::Range {
                low,
                high,
                inclusive,
            } => self.range_items(low, high, *inclusive, path),
            Expr::List(items) => {
                let each = items.iter().map(|item| (path.clone(), item)).collect();
                self.then(each, |this, path, item| this.symbol(item, path))
            }
            Expr::Comprehension(item, clauses) => {
                let paths = self.clauses(clauses, path)?;
                self.then(paths, |this, path, ()| this.symbol(item, path))
            }
            Expr::If(parts) => self.branch(parts, path, Self::items),
            Expr::Piles => {
                let mut path = path;
                let pile = path.add_opaque(self.piles.ok_or(Construct::Piles)?);
                Ok(vec![(path, Symbol::Number(pile))])
            }
            Expr::Sorted(list) => {
                self.require(most_items(list) < SORTABLE, Doubt::LongRange);
                self.items(list, path)
            }
            Expr::Sequence(Sequence::Digits, _, n) => {
                self.opaque_items(n, path, |_| Interval::new(0, 9))
            }
            Expr::Sequence(Sequence::Divisors, _, n) => {
                self.opaque_items(n, path, |n| Interval::new(1, n.high.max(1)))
            }
            Expr::Sequence(sequence, base, n) => self.ascending_items(*sequence, base, n, path),
            _ => {
                let lists = self.symbol(list, path)?;
                self.then(lists, |this, mut path, symbol| match symbol {
                    Symbol::Lists(lists) => Ok(this.constant_items(path, &lists)),
                    Symbol::Written(items) => Ok(items
                        .iter()
                        .map(|item| (path.clone(), item.clone()))
                        .collect()),
                    Symbol::Built(items) => {
                        let item = path.add_opaque(items);
                        Ok(vec![(path, Symbol::Number(item))])
                    }
                    Symbol::Number(_) => Err(Construct::WrongType.into()),
                })
            }
        }
    }

    fn range_items(
        &mut self,
        low: &Expr,
        high: &Expr,
        inclusive: bool,
        path: Path,
    ) -> Paths<Symbol> {
        let short_by = if inclusive { 0 } else { 1 };
        let lows = self.joint_bounds(low, Op::Max, path)?;
        self.then(lows, |this, path, lows| {
            let highs = this.joint_bounds(high, Op::Min, path)?;
            this.then(highs, |this, path, highs| {
                let bounds = LoopBounds {
                    lows: lows.clone(),
                    highs: highs.into_iter().map(|high| high - short_by).collect(),
                };
                Ok(this.integers(path, &bounds))
            })
        })
    }

    /// The terms of `min(a, b)` or `max(a, b)`, which bound a loop together and so need no branch.
    fn joint_bounds(&mut self, expr: &Expr, joined_by: Op, path: Path) -> Paths<Vec<Linear>> {
        match expr {
            Expr::Binary(op, a, b) if *op == joined_by => {
                let firsts = self.joint_bounds(a, joined_by, path)?;
                self.then(firsts, |this, path, first| {
                    let seconds = this.joint_bounds(b, joined_by, path)?;
                    Ok(map_values(seconds, |second| [&first[..], &second].concat()))
                })
            }
            _ => Ok(map_values(self.number(expr, path)?, |bound| vec![bound])),
        }
    }

    /// Every whole number within the bounds.
    fn integers(&mut self, path: Path, bounds: &LoopBounds) -> Vec<(Path, Symbol)> {
        let first = bounds.lows.iter().filter_map(Linear::as_constant).max();
        let last = bounds.highs.iter().filter_map(Linear::as_constant).min();
        if let (Some(first), Some(last)) = (first, last)
            && last - first < self.unroll as i128
        {
            return (first..=last)
                .filter_map(|item| self.yielding(path.clone(), Linear::constant(item), bounds))
                .collect();
        }
        let is_short = self.is_short(&path, bounds);
        self.require(is_short, Doubt::LongRange);
        self.unknown_item(path, Set::Integers, bounds)
    }

    /// Whether a range is proved to be no longer than the interpreter allows.
    fn is_short(&self, path: &Path, bounds: &LoopBounds) -> bool {
        let widest = i128::from(MAX_RANGE) - 1;
        let are_close = |low, high| path.implies(&((low - high) + widest), self.budget);
        let mut lows = bounds.lows.iter();
        lows.any(|low: &Linear| bounds.highs.iter().any(|high| are_close(low, high)))
    }

    /// The digits or the divisors of `n`. None exceeds `n`, and `bounds` says the rest.
    fn opaque_items(
        &mut self,
        n: &Expr,
        path: Path,
        bounds: fn(Interval) -> Interval,
    ) -> Paths<Symbol> {
        let arguments = self.number(n, path)?;
        self.then(arguments, |this, mut path, n| {
            let range = path.value_range(&n, this.budget);
            this.require(range.low >= 0, Doubt::Domain);
            let item = path.add_opaque(bounds(range));
            path.add_fact(&n - &item);
            Ok(vec![(path, Symbol::Number(item))])
        })
    }

    /// The squares, primes, Fibonacci numbers or powers up to `n`.
    fn ascending_items(
        &mut self,
        sequence: Sequence,
        base: &Expr,
        n: &Expr,
        path: Path,
    ) -> Paths<Symbol> {
        let &Expr::Constant(Datum::Number(base @ 2..)) = base else {
            return Err(Construct::ComputedBase.into());
        };
        let is_primes = sequence == Sequence::Primes;
        let limits = self.joint_bounds(n, Op::Min, path)?;
        self.then(limits, |this, path, highs| {
            let ranges = highs.iter().map(|high| path.range(high, this.budget));
            let most = ranges.fold(Interval::ANY, Interval::intersection).high;
            this.require(!is_primes || most <= MAX_PRIME.into(), Doubt::LongRange);
            let bounds = LoopBounds {
                lows: vec![Linear::constant(if is_primes { 2 } else { 1 })],
                highs,
            };
            Ok(this.unknown_item(path, Set::Endless { sequence, base }, &bounds))
        })
    }

    /// The items of some one of these constant lists.
    fn constant_items(&self, mut path: Path, lists: &[Datum]) -> Vec<(Path, Symbol)> {
        let items: Vec<Datum> = lists.iter().flat_map(Datum::items).cloned().collect();
        let is_nested = matches!(items.first(), Some(Datum::List(_)));
        let longest_unrolled = if is_nested && self.unroll > 0 {
            UNROLLED_LISTS
        } else {
            self.unroll
        };
        if lists.len() == 1 && items.len() <= longest_unrolled {
            let each = items.iter().map(|item| (path.clone(), Symbol::of(item)));
            return each.collect();
        }
        if lists.len() > 1 || is_nested || items.is_empty() {
            // Whether the loop runs at all is unknown too, even if its items are all alike.
            path.add_opaque(Interval::new(0, 0));
            return one_of(path, items);
        }
        self.listed_numbers(path, items.iter().map(Datum::number).collect())
    }

    /// One loop over at least one number.
    fn listed_numbers(&self, path: Path, mut numbers: Vec<i64>) -> Vec<(Path, Symbol)> {
        numbers.sort_unstable();
        numbers.dedup();
        let first = numbers[0];
        let last = numbers[numbers.len() - 1];
        let has_gaps = last.abs_diff(first) >= numbers.len() as u64;
        let set = if has_gaps {
            Set::Listed(numbers.into())
        } else {
            Set::Integers
        };
        let bounds = LoopBounds {
            lows: vec![Linear::constant(first)],
            highs: vec![Linear::constant(last)],
        };
        self.unknown_item(path, set, &bounds)
    }

    /// A loop variable that stands for each member of `set` within the bounds.
    fn unknown_item(&self, mut path: Path, set: Set, bounds: &LoopBounds) -> Vec<(Path, Symbol)> {
        let mut range = Interval::ANY;
        for low in &bounds.lows {
            range.low = range.low.max(path.rough_range(low).low);
        }
        for high in &bounds.highs {
            range.high = range.high.min(path.rough_range(high).high);
        }
        if range.is_empty() {
            return Vec::new();
        }
        let item = path.add_variable(Role::Loop(set), range);
        Vec::from_iter(self.yielding(path, item, bounds))
    }

    /// The path on which `item` is within the bounds, if there is one, with `item` as its value.
    fn yielding(
        &self,
        mut path: Path,
        item: Linear,
        bounds: &LoopBounds,
    ) -> Option<(Path, Symbol)> {
        for low in &bounds.lows {
            path = path.assume(&item - low, self.budget)?;
        }
        for high in &bounds.highs {
            path = path.assume(high - &item, self.budget)?;
        }
        Some((path, Symbol::Number(item)))
    }
}
