//! Lists that are held whole, and so must be short.

use std::rc::Rc;

use pilebase_rules::ir::{Datum, Expr};
use pilebase_rules::linear::Linear;

use super::{Case, Cases, Translated, Translator};
use crate::logic::Formula;

/// What an expression gives.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Number(Linear),
    List(Rc<[Item]>),
}

impl Item {
    pub fn constant(number: i64) -> Item {
        Item::Number(Linear::constant(number))
    }

    pub fn of(datum: &Datum) -> Item {
        match datum {
            Datum::Number(number) => Item::constant(*number),
            Datum::List(items) => Item::List(items.iter().map(Item::of).collect()),
        }
    }

    /// Checked rules never ask this of a list.
    pub fn into_number(self) -> Linear {
        match self {
            Item::Number(form) => form,
            Item::List(_) => Linear::default(),
        }
    }

    /// Checked rules never ask this of a number.
    pub fn items(&self) -> &[Item] {
        match self {
            Item::Number(_) => &[],
            Item::List(items) => items,
        }
    }

    pub fn numbers(&self) -> Vec<Linear> {
        self.items()
            .iter()
            .cloned()
            .map(Item::into_number)
            .collect()
    }

    fn list_of(numbers: impl Iterator<Item = Linear>) -> Item {
        Item::List(numbers.map(Item::Number).collect())
    }
}

impl Translator {
    /// Any expression.
    pub fn item(&mut self, expr: &Expr) -> Translated<Cases<Item>> {
        match expr {
            Expr::Constant(datum) => Ok(Case::only(Item::of(datum))),
            Expr::Variable(slot) | Expr::ListVariable(slot) => {
                Ok(Case::only(self.slots[*slot].clone()))
            }
            Expr::If(parts) => {
                let branches = self.branches(parts)?;
                self.then(branches, Translator::item)
            }
            Expr::Index(list, index) => self.index(list, index),
            Expr::Sorted(list) => {
                let sorted = self.sorted(list)?;
                Ok(Case::map(sorted, |own| Item::list_of(own.into_iter())))
            }
            Expr::Piles => {
                let sorted = self.sorted(expr)?;
                Ok(Case::map(sorted, |own| {
                    Item::list_of(own.into_iter().rev())
                }))
            }
            Expr::List(items) => {
                let items: Translated<Vec<_>> = items.iter().map(|item| self.item(item)).collect();
                Ok(Case::map(self.each_way(items?)?, |own| {
                    Item::List(own.into())
                }))
            }
            Expr::Range { .. } | Expr::Sequence(..) | Expr::Comprehension(..) => {
                Ok(Case::map(self.gathered(expr, true)?, |own| {
                    Item::List(own.into())
                }))
            }
            Expr::Unary(..) | Expr::Binary(..) | Expr::And(..) | Expr::Or(..) | Expr::Fold(..) => {
                Ok(Case::map(self.number(expr)?, Item::Number))
            }
        }
    }

    /// The branch that an `if` takes.
    pub(super) fn branches<'e>(&mut self, parts: &'e [Expr; 3]) -> Translated<Cases<&'e Expr>> {
        let [condition, yes, no] = parts;
        Ok(Case::either(self.condition(condition)?, yes, no))
    }

    fn index(&mut self, list: &Expr, index: &Expr) -> Translated<Cases<Item>> {
        let (lists, indices) = (self.item(list)?, self.number(index)?);
        self.then(lists, |own, list| {
            own.then(indices.clone(), |own, index| {
                let length = Linear::constant(list.items().len() as i64);
                for outside in [index.complement(), &index - &length] {
                    own.fail_if(Formula::not_negative(outside), "reads outside a list");
                }
                let case = |(at, item): (i128, &Item)| {
                    Case::when(Formula::zero(index.clone() - at), item.clone())
                };
                let cases = (0..).zip(list.items()).map(case);
                Ok(cases.filter(|case| !case.guard.is_false()).collect())
            })
        })
    }

    /// The items that a list has, in its order if that matters.
    pub(super) fn gathered(&mut self, list: &Expr, in_order: bool) -> Translated<Cases<Vec<Item>>> {
        let mut parts = Vec::new();
        for entry in self.entries(list, in_order)? {
            let is_absent = !Case::some(&entry, |_| Formula::TRUE);
            let mut cases = Case::map(entry, Some);
            cases.push(Case::when(is_absent, None));
            parts.push(cases);
        }
        Ok(Case::map(self.each_way(parts)?, |own| {
            own.into_iter().flatten().collect()
        }))
    }

    /// The numbers of a list, least first.
    fn sorted(&mut self, list: &Expr) -> Translated<Cases<Vec<Linear>>> {
        let lists = self.gathered(list, false)?;
        self.then(lists, |own, items| {
            let mut orders = Case::only(Vec::new());
            for number in items.into_iter().map(Item::into_number) {
                orders = own.then(orders, |_, sorted| Ok(insertions(&sorted, &number)))?;
            }
            Ok(orders)
        })
    }
}

/// A case for each place at which a number may belong among sorted ones.
fn insertions(sorted: &[Linear], number: &Linear) -> Cases<Vec<Linear>> {
    let at_place = |place: usize| {
        let (before, after) = sorted.split_at(place);
        let follows = before.last().map(|last| Formula::less(last, number));
        let precedes = after.first().map(|next| Formula::at_most(number, next));
        let guard = Formula::all(follows.into_iter().chain(precedes));
        Case::when(
            guard,
            [before, std::slice::from_ref(number), after].concat(),
        )
    };
    (0..=sorted.len()).map(at_place).collect()
}
