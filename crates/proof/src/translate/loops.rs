//! Loops, in two ways. To *choose* an item takes a variable, however long the list is. To list its
//! *entries* takes a place for each item that it may have, which sums and counts need.

use pilebase_rules::ir::{Clause, Expr, Op, Primes, Sequence};
use pilebase_rules::linear::Linear;

use super::numbers::Number;
use super::{Case, Cases, Item, Translated, Translator};
use crate::logic::Formula;

/// A longer list of numbers is chosen from through a variable.
const LONGEST_UNROLLED: usize = 32;

/// A place in a list. It holds no item where none of its cases holds.
pub(super) type Entry = Cases<Item>;

type Body<'a, T> = &'a mut dyn FnMut(&mut Translator) -> Translated<Cases<T>>;

impl Translator {
    /// The cases of `body`, for each way of satisfying some clauses.
    pub fn clauses<T>(&mut self, clauses: &[Clause], body: Body<T>) -> Translated<Cases<T>> {
        let [clause, rest @ ..] = clauses else {
            return body(self);
        };
        let (slot, items) = match clause {
            Clause::If(test) => {
                let passes = vec![Case::when(self.condition(test)?, ())];
                return self.then(passes, |own, ()| own.clauses(rest, body));
            }
            Clause::Let(slot, value) => (*slot, self.item(value)?),
            Clause::For(slot, list) => (*slot, self.choices(list)?),
        };
        self.then(items, |own, item| {
            own.bind(slot, item);
            own.clauses(rest, body)
        })
    }

    /// Any one item of a list.
    pub fn choices(&mut self, list: &Expr) -> Translated<Cases<Item>> {
        let numbers = match list {
            Expr::Range {
                low,
                high,
                inclusive,
            } => self.range(low, high, *inclusive)?,
            Expr::Sequence(sequence, base, n) => self.sequence(*sequence, base, n)?,
            Expr::Comprehension(item, clauses) => {
                return self.clauses(clauses, &mut |own| own.item(item));
            }
            Expr::If(parts) => {
                let branches = self.branches(parts)?;
                return self.then(branches, Translator::choices);
            }
            Expr::Sorted(list) => return self.choices(list),
            _ => {
                let items = self.entries(list, false)?.concat();
                let is_number = |case: &Case<Item>| matches!(case.value, Item::Number(_));
                if items.len() <= LONGEST_UNROLLED || !items.iter().all(is_number) {
                    return Ok(items);
                }
                self.merged(Case::map(items, Item::into_number))
            }
        };
        Ok(Case::map(numbers, Item::Number))
    }

    fn range(&mut self, low: &Expr, high: &Expr, inclusive: bool) -> Number {
        let (lows, mut highs) = (self.number(low)?, Vec::new());
        self.add_upper_ends(high, &mut highs)?;
        let highs = self.each_way(highs)?;
        self.then(lows, |own, low| {
            own.then(highs.clone(), |own, highs| {
                let room = |high: &Linear| (high - &low) - i128::from(!inclusive);
                let reaches = highs.iter().map(|high| own.reach_of(&room(high)));
                let reach = reaches.min_by_key(|reach| (!reach.is_certain, reach.most));
                let var = own.new_var(reach.unwrap_or(super::Reach::ENDLESS));
                let offset = Linear::var(var);
                let fits = highs
                    .iter()
                    .map(|high| Formula::at_most(&offset, &room(high)));
                let guard = Formula::all(fits);
                Ok(vec![Case {
                    vars: vec![var],
                    guard,
                    value: (&low + &offset).tame()?,
                }])
            })
        })
    }

    /// To be at most `min(a, b)` is to be at most both, which needs no cases.
    fn add_upper_ends(&mut self, high: &Expr, ends: &mut Vec<Cases<Linear>>) -> Translated<()> {
        if let Expr::Binary(Op::Min, a, b) = high {
            self.add_upper_ends(a, ends)?;
            return self.add_upper_ends(b, ends);
        }
        ends.push(self.number(high)?);
        Ok(())
    }

    /// Each item of a sequence whose arguments have few values.
    pub(super) fn short_sequence(
        &mut self,
        sequence: Sequence,
        base: &Linear,
        n: &Linear,
    ) -> Number {
        Ok(Case::map(
            self.sequence_entries(sequence, base, n)?.concat(),
            Item::into_number,
        ))
    }

    fn sequence_entries(
        &mut self,
        sequence: Sequence,
        base: &Linear,
        n: &Linear,
    ) -> Translated<Vec<Entry>> {
        let (Some(bases), Some(ends)) = (self.values_of(base), self.values_of(n)) else {
            return Err(self.no_automaton(&format!("`{}` of a large number", sequence.name())));
        };
        let arguments = self.each_way(vec![bases, ends])?;
        self.entries_in_each(arguments, |own, arguments| {
            let small = |at: usize| i32::try_from(arguments[at]).map(i64::from);
            let (Ok(base), Ok(n)) = (small(0), small(1)) else {
                return Err(own.no_automaton(&format!("`{}` of a large number", sequence.name())));
            };
            let Ok(items) = sequence.items(base, n, &mut Primes::default()) else {
                own.fail_if(Formula::TRUE, "takes a sequence of a number that has none");
                return Ok(Vec::new());
            };
            Ok(items.map(|item| Case::only(Item::constant(item))).collect())
        })
    }

    /// The places of a short list, in its order if that matters.
    pub(super) fn entries(&mut self, list: &Expr, in_order: bool) -> Translated<Vec<Entry>> {
        match list {
            Expr::List(items) => items.iter().map(|item| self.item(item)).collect(),
            Expr::Piles if !in_order => {
                let entry = |pile: &Linear| {
                    let is_there = Formula::not_negative(pile.clone() - 1);
                    vec![Case::when(is_there, Item::Number(pile.clone()))]
                };
                Ok(self.piles.iter().map(entry).collect())
            }
            Expr::Sorted(inner) if !in_order => self.entries(inner, false),
            Expr::Range {
                low,
                high,
                inclusive,
            } => {
                let ends = vec![self.number(low)?, self.number(high)?];
                let ends = self.each_way(ends)?;
                self.entries_in_each(ends, |own, ends| {
                    own.range_entries(&ends[0], &(ends[1].clone() - i128::from(!inclusive)))
                })
            }
            Expr::Sequence(sequence, base, n) => {
                let arguments = vec![self.number(base)?, self.number(n)?];
                let arguments = self.each_way(arguments)?;
                self.entries_in_each(arguments, |own, arguments| {
                    own.sequence_entries(*sequence, &arguments[0], &arguments[1])
                })
            }
            Expr::Comprehension(item, clauses) => self.clause_entries(item, clauses, in_order),
            _ => {
                let lists = self.item(list)?;
                self.entries_in_each(lists, |_, list| {
                    Ok(list.items().iter().cloned().map(Case::only).collect())
                })
            }
        }
    }

    fn range_entries(&mut self, first: &Linear, last: &Linear) -> Translated<Vec<Entry>> {
        let lengths = self.values_of(&(last - first));
        let lengths = lengths.ok_or_else(|| self.no_automaton("all the items of a long range"))?;
        let longest = lengths.last().map_or(0, |case| case.value);
        if longest > LONGEST_UNROLLED.pow(2) as i128 {
            return Err(self.no_automaton("all the items of a long range"));
        }
        let entry = |offset: i128| {
            let item = first.clone() + offset;
            vec![Case::when(
                Formula::at_most(&item, last),
                Item::Number(item),
            )]
        };
        Ok((0..=longest).map(entry).collect())
    }

    fn clause_entries(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        in_order: bool,
    ) -> Translated<Vec<Entry>> {
        let [clause, rest @ ..] = clauses else {
            return Ok(vec![self.item(item)?]);
        };
        let (slot, items) = match clause {
            Clause::If(test) => (
                None,
                vec![Case::when(self.condition(test)?, Item::constant(0))],
            ),
            Clause::Let(slot, value) => (Some(*slot), self.item(value)?),
            Clause::For(slot, list) => (Some(*slot), self.entries(list, in_order)?.concat()),
        };
        self.entries_in_each(items, |own, bound| {
            if let Some(slot) = slot {
                own.bind(slot, bound);
            }
            own.clause_entries(item, rest, in_order)
        })
    }

    /// The entries of one case after those of another. Each holds an item only in its own case.
    fn entries_in_each<T>(
        &mut self,
        cases: Cases<T>,
        mut entries: impl FnMut(&mut Translator, T) -> Translated<Vec<Entry>>,
    ) -> Translated<Vec<Entry>> {
        let mut all = Vec::new();
        for Case { vars, guard, value } in cases {
            if !self.may_hold(&guard)? {
                continue;
            }
            for entry in self.under(&guard, |own| entries(own, value))? {
                self.budget.spend(LONGEST_UNROLLED)?;
                all.push(
                    entry
                        .into_iter()
                        .map(|case| case.within(&vars, &guard))
                        .collect(),
                );
            }
        }
        Ok(all)
    }
}
