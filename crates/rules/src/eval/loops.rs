//! Walking a sequence item by item, and the loops that clauses make.

use std::ops::RangeInclusive;

use super::{EvalFault, Flow, Items, Machine};
use crate::ir::{Clause, Datum, Expr, Sequence, Slot};
use crate::limits::MAX_RANGE;

impl Machine {
    /// Visits the items of a list in order. Each costs one loop step.
    pub fn each(
        &mut self,
        list: &Expr,
        visit: &mut dyn FnMut(&mut Machine, Datum) -> Flow,
    ) -> Flow {
        self.walk(list, visit)
    }

    /// As `each`, compiled anew for its visitor.
    #[inline(always)]
    pub(super) fn walk(
        &mut self,
        list: &Expr,
        mut visit: impl FnMut(&mut Machine, Datum) -> Flow,
    ) -> Flow {
        let mut step = |machine: &mut Machine, item| {
            machine.spend(1)?;
            visit(machine, item)
        };
        match list {
            Expr::Range {
                low,
                high,
                inclusive,
            } => {
                let range = self.range(low, high, *inclusive)?;
                self.walk_range(range, |machine, item| step(machine, Datum::Number(item)))
            }
            Expr::Piles => {
                (0..self.piles.len()).try_for_each(|at| step(self, Datum::Number(self.piles[at])))
            }
            Expr::List(items) => items.iter().try_for_each(|item| {
                let item = self.item(item)?;
                step(self, item)
            }),
            Expr::Sequence(sequence, base, n) => {
                let mut items = self.start_sequence(*sequence, base, n)?;
                items.try_for_each(|item| step(self, Datum::Number(item)))
            }
            // The loops inside these two pay for the items.
            Expr::Comprehension(item, clauses) => self.clauses(clauses, &mut |machine| {
                let item = machine.item(item)?;
                visit(machine, item)
            }),
            Expr::If(parts) => {
                let branch = self.choose(parts)?;
                self.each(branch, &mut visit)
            }
            _ => {
                let list = self.datum(list)?;
                list.items()
                    .iter()
                    .try_for_each(|item| step(self, item.clone()))
            }
        }
    }

    /// The items of a range, of which there may be none.
    #[inline]
    pub fn range(&mut self, low: &Expr, high: &Expr, inclusive: bool) -> Flow<RangeInclusive<i64>> {
        const EMPTY: RangeInclusive<i64> = RangeInclusive::new(1, 0);
        let low = self.number(low)?;
        let high = self.number(high)?;
        if inclusive {
            return Ok(low..=high);
        }
        Ok(high.checked_sub(1).map_or(EMPTY, |last| low..=last))
    }

    #[inline(always)]
    fn walk_range(
        &mut self,
        range: RangeInclusive<i64>,
        mut step: impl FnMut(&mut Machine, i64) -> Flow,
    ) -> Flow {
        if range.is_empty() {
            return Ok(());
        }
        let (first, last) = range.into_inner();
        if last.abs_diff(first) >= MAX_RANGE as u64 {
            return self.fail(EvalFault::LongRange { first, last });
        }
        (first..=last).try_for_each(|item| step(self, item))
    }

    #[inline(always)]
    fn start_sequence(&mut self, sequence: Sequence, base: &Expr, n: &Expr) -> Flow<Items> {
        let base = self.number(base)?;
        let n = self.number(n)?;
        let start_up = sequence.start_up(n, &self.primes);
        self.spend(start_up)?;
        self.start_up_steps = self.start_up_steps.saturating_add(start_up);
        let items = sequence.items(base, n, &mut self.primes);
        items.or_else(|why| {
            self.fail(EvalFault::Sequence {
                sequence,
                base,
                n,
                why,
            })
        })
    }

    /// Runs `body` for each way of satisfying the clauses.
    #[inline]
    pub fn clauses(
        &mut self,
        mut clauses: &[Clause],
        body: &mut dyn FnMut(&mut Machine) -> Flow,
    ) -> Flow {
        while let [clause, rest @ ..] = clauses {
            match clause {
                Clause::If(condition) => {
                    if !self.holds(condition)? {
                        return Ok(());
                    }
                }
                Clause::Let(slot, value) => {
                    let value = self.item(value)?;
                    self.bind(*slot, value);
                }
                Clause::For(slot, list) => return self.repeat(*slot, list, rest, body),
            }
            clauses = rest;
        }
        body(self)
    }

    /// Runs the rest of the clauses with `slot` bound to each item of `list`.
    fn repeat(
        &mut self,
        slot: Slot,
        list: &Expr,
        rest: &[Clause],
        body: &mut dyn FnMut(&mut Machine) -> Flow,
    ) -> Flow {
        self.walk(list, |machine, item| {
            machine.bind(slot, item);
            // Most loops are the last clause, and this spares them a call for each item.
            if rest.is_empty() {
                return body(machine);
            }
            machine.clauses(rest, body)
        })
    }
}
