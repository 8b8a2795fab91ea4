//! Expressions, case by case.

use std::sync::Arc;

use pilebase_rules::ir::{Clause, Datum, Expr, Fold, Op, Primes, Sequence};

use super::gates::Wire;
use super::values::{Cases, Items, Symbolic, constant, truth_value};
use super::{Refusal, Translated, Translator};

/// The greatest argument of a built-in sequence.
const MOST_IN_SEQUENCE: i64 = 1 << 16;

/// Takes the condition on which clauses have come so far.
pub(super) type Body<'b, 'g> = dyn FnMut(&mut Translator<'g>, Wire) -> Translated<()> + 'b;

impl<'g> Translator<'g> {
    pub(super) fn number(&mut self, expr: &Expr) -> Translated<Cases> {
        Ok(self.value(expr)?.cases())
    }

    pub(super) fn holds(&mut self, condition: &Expr) -> Translated<Wire> {
        let cases = self.number(condition)?;
        Ok(self.test(&cases, |number| number != 0))
    }

    pub(super) fn list(&mut self, expr: &Expr) -> Translated<Items> {
        Ok(self.value(expr)?.items())
    }

    fn value(&mut self, expr: &Expr) -> Translated<Symbolic> {
        use Symbolic::{List, Number};
        self.spend(1)?;
        Ok(match expr {
            Expr::Constant(datum) => self.datum(datum)?,
            Expr::Variable(slot) | Expr::ListVariable(slot) => self.slots[*slot].clone(),
            Expr::Piles => unreachable!("only a play speaks of piles"),
            Expr::Unary(op, a) => {
                let a = self.number(a)?;
                Number(self.combine(&a, &constant(0), |a, _| op.apply(a))?)
            }
            Expr::Binary(op, a, b) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                Number(self.binary(*op, &a, &b)?)
            }
            Expr::And(a, b) => Number(truth_value(self.both(a, b, false)?)),
            Expr::Or(a, b) => Number(truth_value(!self.both(a, b, true)?)),
            Expr::If(parts) => self.conditional(parts)?,
            Expr::Fold(fold, list) => Number(self.fold(*fold, list)?),
            Expr::Index(list, index) => {
                let (items, index) = (self.list(list)?, self.number(index)?);
                self.index(&items, &index)?
            }
            Expr::Range {
                low,
                high,
                inclusive,
            } => List(self.range(low, high, *inclusive)?),
            Expr::List(items) => {
                let items = items.iter().map(|item| Ok((self.value(item)?, Wire::TRUE)));
                List(items.collect::<Translated<_>>()?)
            }
            Expr::Sequence(sequence, base, n) => self.sequence(*sequence, base, n)?,
            Expr::Sorted(list) => List(self.sorted(list)?),
            Expr::Comprehension(item, clauses) => {
                let mut items = Vec::new();
                self.clauses(clauses, Wire::TRUE, &mut |own, guard| {
                    items.push((own.value(item)?, guard));
                    Ok(())
                })?;
                List(items.into())
            }
        })
    }

    /// A long list is translated once, however often it is read.
    fn datum(&mut self, datum: &Datum) -> Translated<Symbolic> {
        let items = match datum {
            Datum::Number(number) => return Ok(Symbolic::Number(constant(*number))),
            Datum::List(items) => items,
        };
        let address = Arc::as_ptr(items).addr();
        if let Some(known) = self.constants.get(&address) {
            return Ok(known.clone());
        }
        self.spend(items.len())?;
        let items = items.iter().map(|item| Ok((self.datum(item)?, Wire::TRUE)));
        let list = Symbolic::List(items.collect::<Translated<_>>()?);
        self.constants.insert(address, list.clone());
        Ok(list)
    }

    /// Where two conditions both hold, or both fail. The second is evaluated only after the first.
    fn both(&mut self, a: &Expr, b: &Expr, fail: bool) -> Translated<Wire> {
        let a = self.holds(a)?.negated_if(fail);
        let b = self.assuming(a, |own| own.holds(b))?;
        Ok(b.map_or(Wire::FALSE, |b| self.gates.and(a, b.negated_if(fail))))
    }

    fn conditional(&mut self, [condition, yes, no]: &[Expr; 3]) -> Translated<Symbolic> {
        let holds = self.holds(condition)?;
        let mut options = Vec::new();
        for (branch, wire) in [(yes, holds), (no, !holds)] {
            let value = self.assuming(wire, |own| own.value(branch))?;
            options.extend(value.map(|value| (value, wire)));
        }
        self.choice(options)
    }

    /// Runs `body` for each way in which the clauses may be satisfied.
    pub(super) fn clauses(
        &mut self,
        clauses: &[Clause],
        guard: Wire,
        body: &mut Body<'_, 'g>,
    ) -> Translated<()> {
        let mut rest = clauses;
        while let [Clause::Let(slot, value), later @ ..] = rest {
            self.slots[*slot] = self.value(value)?;
            rest = later;
        }
        let mut go_on = |own: &mut Self, later, condition| {
            let guard = own.gates.and(guard, condition);
            own.assuming(condition, |own| own.clauses(later, guard, body))
                .map(drop)
        };
        match rest {
            [Clause::If(condition), later @ ..] => {
                let holds = self.holds(condition)?;
                go_on(self, later, holds)
            }
            [Clause::For(slot, list), later @ ..] => {
                for (item, is_present) in self.list(list)?.iter() {
                    self.spend(1)?;
                    self.slots[*slot] = item.clone();
                    go_on(self, later, *is_present)?;
                }
                Ok(())
            }
            [Clause::Let(..), ..] | [] => body(self, guard),
        }
    }

    /// Every item is translated, also those that `any` and `all` would not reach. A fault in one of
    /// those only sends the position to the interpreter.
    fn fold(&mut self, fold: Fold, list: &Expr) -> Translated<Cases> {
        let items = self.list(list)?;
        self.spend(items.len())?;
        match fold {
            Fold::Any => Ok(truth_value(self.has_item(&items, true))),
            Fold::All => Ok(truth_value(!self.has_item(&items, false))),
            Fold::Count => items
                .iter()
                .try_fold(constant(0), |count, &(_, is_present)| {
                    self.binary(Op::Add, &count, &truth_value(is_present))
                }),
            Fold::With(op) => self.join(op, &items),
        }
    }

    fn has_item(&mut self, items: &Items, truth: bool) -> Wire {
        items.iter().fold(Wire::FALSE, |any, (item, is_present)| {
            let is_true = self.test(&item.cases(), |number| number != 0);
            let is_found = self.gates.and(*is_present, is_true.negated_if(!truth));
            self.gates.or(any, is_found)
        })
    }

    fn join(&mut self, op: Op, items: &Items) -> Translated<Cases> {
        let (neutral, needs_item) = match op {
            Op::Min => (i64::MAX, true),
            Op::Max => (i64::MIN, true),
            _ => (0, false),
        };
        let neutral = Symbolic::Number(constant(neutral));
        let mut total = neutral.cases();
        let mut is_empty = Wire::TRUE;
        for (item, is_present) in items.iter() {
            let item = self.choice(vec![
                (item.clone(), *is_present),
                (neutral.clone(), !*is_present),
            ])?;
            total = self.binary(op, &total, &item.cases())?;
            is_empty = self.gates.and(is_empty, !*is_present);
        }
        if needs_item {
            self.doubt_if(is_empty);
        }
        Ok(total)
    }

    fn index(&mut self, items: &Items, index: &Cases) -> Translated<Symbolic> {
        let mut options = Vec::new();
        if items
            .iter()
            .all(|&(_, is_present)| is_present == Wire::TRUE)
        {
            let item = |at: i64| items.get(usize::try_from(at).ok()?);
            let is_outside = self.test(index, |at| item(at).is_none());
            self.doubt_if(is_outside);
            options.extend(
                index
                    .iter()
                    .filter_map(|&(at, wire)| Some((item(at)?.0.clone(), wire))),
            );
            return self.choice(options);
        }
        let mut earlier = constant(0);
        let mut is_found = Wire::FALSE;
        for (item, is_present) in items.iter() {
            let is_next = self.binary(Op::Equal, &earlier, index)?;
            let is_next = self.test(&is_next, |truth| truth == 1);
            let is_picked = self.gates.and(is_next, *is_present);
            options.push((item.clone(), is_picked));
            is_found = self.gates.or(is_found, is_picked);
            earlier = self.binary(Op::Add, &earlier, &truth_value(*is_present))?;
        }
        self.doubt_if(!is_found);
        self.choice(options)
    }

    fn range(&mut self, low: &Expr, high: &Expr, inclusive: bool) -> Translated<Items> {
        let (low, high) = (self.number(low)?, self.number(high)?);
        let (Some(&(first, _)), Some(&(last, _))) = (low.first(), high.last()) else {
            return Ok(Items::default());
        };
        let mut items = Vec::new();
        for item in first..=last {
            self.spend(low.len() + high.len())?;
            let has_begun = self.test(&low, |low| low <= item);
            let goes_on = self.test(&high, |high| item < high || (inclusive && item == high));
            let is_present = self.gates.and(has_begun, goes_on);
            if is_present != Wire::FALSE {
                items.push((Symbolic::Number(constant(item)), is_present));
            }
        }
        Ok(items.into())
    }

    fn sequence(&mut self, sequence: Sequence, base: &Expr, n: &Expr) -> Translated<Symbolic> {
        let (bases, arguments) = (self.number(base)?, self.number(n)?);
        let mut primes = Primes::default();
        let mut options = Vec::new();
        for &(base, where_base) in bases.iter() {
            for &(n, where_n) in arguments.iter() {
                if n > MOST_IN_SEQUENCE {
                    return Err(Refusal::TooLarge);
                }
                let both = self.gates.and(where_base, where_n);
                let Ok(numbers) = sequence.items(base, n, &mut primes) else {
                    self.doubt_if(both);
                    continue;
                };
                let items: Items = numbers
                    .map(|own| (Symbolic::Number(constant(own)), Wire::TRUE))
                    .collect();
                self.spend(1 + items.len())?;
                options.push((Symbolic::List(items), both));
            }
        }
        self.choice(options)
    }

    /// An insertion sort, in which an absent item is greater than any other.
    fn sorted(&mut self, list: &Expr) -> Translated<Items> {
        let mut sorted: Vec<(Symbolic, Wire)> = Vec::new();
        for item in self.list(list)?.iter() {
            let mut greatest = item.clone();
            for place in &mut sorted {
                let is_less = self.binary(Op::Less, &greatest.0.cases(), &place.0.cases())?;
                let is_less = self.test(&is_less, |truth| truth == 1);
                let goes_first = self.gates.or(is_less, !place.1);
                let swaps = self.gates.and(greatest.1, goes_first);
                let lesser =
                    self.choice(vec![(greatest.0.clone(), swaps), (place.0.clone(), !swaps)])?;
                let greater = self.choice(vec![(greatest.0, !swaps), (place.0.clone(), swaps)])?;
                let has_either = self.gates.or(place.1, greatest.1);
                greatest = (greater, self.gates.and(place.1, greatest.1));
                *place = (lesser, has_either);
            }
            sorted.push(greatest);
        }
        Ok(sorted.into())
    }
}
