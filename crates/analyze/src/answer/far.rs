//! The moves of a heap far past the table, whose values come from a proved period.
//!
//! Such a heap may split in 2^62 ways, which the rules' own interpreter refuses to walk. Once
//! both parts are periodic the values repeat, so the two ends of each long range show every
//! value that a move can leave, and the middle is passed over. Only arithmetic and written lists are
//! worked out here, which is all that such moves usually hold.

use pilebase_rules::Game;
use pilebase_rules::internal::{Clause, Datum, Expr, Fold, Rule};

use crate::Error;

/// Loop steps for one move line, which only long ranges inside one another reach.
const MAX_STEPS: u64 = 1 << 26;

/// A move's line, the values of its variables by slot, and the heaps that it leaves.
type Visit<'a> = dyn FnMut(&Rule, &[i64], &[i64]) -> bool + 'a;

pub(super) struct Far {
    numbers: Vec<i64>,
    heaps: Vec<i64>,
    low: i64,
    /// Of a range that is longer than twice this, so many items at each end are walked.
    window: u64,
    steps: u64,
    cut: bool,
}

impl Far {
    /// Whether a move loops over a range. Without one, the interpreter serves a heap of any size.
    pub fn is_needed(game: &Game) -> bool {
        let mut clauses = game.program().moves.iter().flat_map(|rule| &rule.clauses);
        clauses.any(|clause| matches!(clause, Clause::For(_, Expr::Range { .. })))
    }

    /// Visits moves while `visit` returns `true`, and says whether any were passed over.
    pub fn walk(game: &Game, heap: i64, window: u64, visit: &mut Visit) -> Result<bool, Error> {
        let numbers = vec![heap; game.program().slots.max(1)];
        let mut far = Far { numbers, heaps: Vec::new(), low: game.axes()[0].low(), window, steps: 0, cut: false };
        for rule in &game.program().moves {
            far.steps = 0;
            let go_on = far.clauses(rule, &rule.clauses, visit).ok_or_else(|| {
                Error::Refused(format!(
                    "move `{}` cannot be worked out for a heap of {heap}, so far past the table; \
                     the value alone is still known",
                    rule.name
                ))
            })?;
            if !go_on {
                break;
            }
        }
        Ok(far.cut)
    }

    /// Whether to go on; `None` if the arithmetic fails or is not plain.
    fn clauses(&mut self, rule: &Rule, clauses: &[Clause], visit: &mut Visit) -> Option<bool> {
        let Some((clause, rest)) = clauses.split_first() else {
            self.heaps.clear();
            for part in &rule.parts {
                let heap = match &part.position {
                    Expr::List(items) if items.len() == 1 => self.number(&items[0]),
                    other => self.list(other)?.pop(),
                };
                self.heaps.push(heap.filter(|_| part.clauses.is_empty())?);
            }
            return Some(self.heaps.iter().any(|&heap| heap < self.low) || visit(rule, &self.numbers, &self.heaps));
        };
        let (slot, items): (_, Box<dyn Iterator<Item = i64>>) = match clause {
            Clause::If(condition) if self.number(condition)? == 0 => return Some(true),
            Clause::If(_) => return self.clauses(rule, rest, visit),
            Clause::Let(slot, value) => (slot, Box::new([self.number(value)?].into_iter())),
            Clause::For(slot, Expr::Range { low, high, inclusive }) => {
                let (first, last) = (self.number(low)?, self.number(high)?.checked_sub(i64::from(!inclusive))?);
                if first < last && last.abs_diff(first) / 2 >= self.window {
                    self.cut = true;
                    let window = self.window as i64;
                    (slot, Box::new((first..first + window).chain(last - window + 1..=last)))
                } else {
                    (slot, Box::new(first..=last))
                }
            }
            Clause::For(slot, list) => (slot, Box::new(self.list(list)?.into_iter())),
        };
        for item in items {
            (self.numbers[*slot], self.steps) = (item, self.steps + 1);
            if self.steps > MAX_STEPS {
                self.cut = true;
                break;
            }
            if !self.clauses(rule, rest, visit)? {
                return Some(false);
            }
        }
        Some(true)
    }

    fn list(&self, expr: &Expr) -> Option<Vec<i64>> {
        let flat = |item: &Datum| if let Datum::Number(number) = item { Some(*number) } else { None };
        match expr {
            Expr::Constant(list) => list.items().iter().map(flat).collect(),
            Expr::List(items) => items.iter().map(|item| self.number(item)).collect(),
            _ => None,
        }
    }

    fn number(&self, expr: &Expr) -> Option<i64> {
        Some(match expr {
            Expr::Constant(Datum::Number(number)) => *number,
            Expr::Variable(slot) => self.numbers[*slot],
            Expr::Unary(op, operand) => op.apply(self.number(operand)?).ok()?,
            Expr::Binary(op, left, right) => op.apply(self.number(left)?, self.number(right)?).ok()?,
            Expr::And(left, right) => i64::from(self.number(left)? != 0 && self.number(right)? != 0),
            Expr::Or(left, right) => i64::from(self.number(left)? != 0 || self.number(right)? != 0),
            Expr::If(arms) => self.number(&arms[if self.number(&arms[0])? != 0 { 1 } else { 2 }])?,
            Expr::Index(list, index) => *self.list(list)?.get(usize::try_from(self.number(index)?).ok()?)?,
            Expr::Fold(Fold::With(op), list) => {
                let items = self.list(list)?;
                let (&first, rest) = items.split_first()?;
                rest.iter().try_fold(first, |all, &item| op.apply(all, item).ok())?
            }
            _ => return None,
        })
    }
}
