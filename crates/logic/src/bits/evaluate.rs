//! Running an expression on the positions of one cube.

use std::rc::Rc;

use pilebase_rules::ir::{Clause, Datum, Expr, Fold, Op, Primes, Slot, Unary};

use super::Cube;
use super::word::Word;

/// Why an expression has no single result in a cube.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// It depends on this bit of the position.
    Needs(u32),
    /// It fails throughout the cube, or a target is past the table.
    Fails,
    OutOfSteps,
}

pub(super) type Step<T> = Result<T, Stop>;

/// No sequence is listed past this argument.
const LARGEST_ARGUMENT: i64 = 1 << 16;

#[derive(Clone)]
pub(super) enum Item {
    Number(Word),
    Constant(Datum),
    List(Rc<[Item]>),
}

impl Item {
    /// Checked rules never ask this of a list.
    pub fn number(&self) -> Word {
        match self {
            Item::Number(word) => *word,
            Item::Constant(datum) => Word::of(datum.number()),
            Item::List(_) => Word::of(0),
        }
    }
}

pub(super) struct Evaluator {
    pub cube: Cube,
    /// As they were bound, in this cube or a larger one.
    slots: Vec<Item>,
    steps_left: u64,
}

impl Evaluator {
    pub fn new(slots: usize, widths: &[u32], steps: u64) -> Evaluator {
        let mut slots = vec![Item::Number(Word::of(0)); slots];
        for (axis, &width) in widths.iter().enumerate() {
            slots[axis] = Item::Number(Word::unknown(widths[axis + 1..].iter().sum(), width));
        }
        Evaluator {
            cube: Cube::default(),
            slots,
            steps_left: steps,
        }
    }

    pub fn bind(&mut self, slot: Slot, item: Item) {
        self.slots[slot] = item;
    }

    fn spend(&mut self, steps: u64) -> Step<()> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(Stop::OutOfSteps)?;
        Ok(())
    }

    pub fn number(&mut self, expr: &Expr) -> Step<Word> {
        let item = self.item(expr)?;
        Ok(self.current(&item))
    }

    fn current(&self, item: &Item) -> Word {
        match item {
            Item::Number(word) => word.within(self.cube),
            Item::Constant(_) | Item::List(_) => item.number(),
        }
    }

    fn known(&mut self, expr: &Expr) -> Step<i64> {
        self.number(expr)?.known()
    }

    pub fn holds(&mut self, condition: &Expr) -> Step<bool> {
        Ok(!self.number(condition)?.is_equal(&Word::of(0))?)
    }

    pub fn item(&mut self, expr: &Expr) -> Step<Item> {
        self.spend(1)?;
        let truth = |holds: bool| Word::of(holds.into());
        Ok(Item::Number(match expr {
            Expr::Constant(datum) => return Ok(Item::Constant(datum.clone())),
            Expr::Variable(slot) | Expr::ListVariable(slot) => return Ok(self.slots[*slot].clone()),
            Expr::If(parts) => {
                let holds = self.holds(&parts[0])?;
                return self.item(&parts[if holds { 1 } else { 2 }]);
            }
            Expr::Index(list, index) => return self.index(list, index),
            Expr::Unary(Unary::Not, a) => truth(!self.holds(a)?),
            Expr::Unary(Unary::Negate, a) => Word::of(0).apply(Op::Subtract, &self.number(a)?)?,
            Expr::Unary(op, a) => Word::of(op.apply(self.known(a)?).map_err(|_| Stop::Fails)?),
            Expr::Binary(op, a, b) => self.number(a)?.apply(*op, &self.number(b)?)?,
            Expr::And(a, b) => truth(self.holds(a)? && self.holds(b)?),
            Expr::Or(a, b) => truth(self.holds(a)? || self.holds(b)?),
            Expr::Fold(fold, list) => self.fold(*fold, list)?,
            Expr::Piles
            | Expr::Range { .. }
            | Expr::List(_)
            | Expr::Sequence(..)
            | Expr::Sorted(_)
            | Expr::Comprehension(..) => {
                return Ok(Item::List(self.items(expr)?.into()));
            }
        }))
    }

    fn index(&mut self, list: &Expr, index: &Expr) -> Step<Item> {
        let list = self.item(list)?;
        let at = usize::try_from(self.known(index)?).map_err(|_| Stop::Fails)?;
        let item = match list {
            Item::Constant(list) => list.items().get(at).cloned().map(Item::Constant),
            Item::List(items) => items.get(at).cloned(),
            Item::Number(_) => None,
        };
        item.ok_or(Stop::Fails)
    }

    /// The items of a list, whose numbers are as the cube has them.
    pub fn items(&mut self, list: &Expr) -> Step<Vec<Item>> {
        let mut items = Vec::new();
        self.each(list, &mut |this, item| {
            items.push(match item {
                Item::Number(_) => Item::Number(this.current(&item)),
                Item::Constant(_) | Item::List(_) => item,
            });
            Ok(true)
        })?;
        Ok(items)
    }

    /// Visits items while `visit` gives `true`, and says whether it always did.
    fn each(
        &mut self,
        list: &Expr,
        visit: &mut dyn FnMut(&mut Self, Item) -> Step<bool>,
    ) -> Step<bool> {
        let number = |number| Item::Constant(Datum::Number(number));
        let items: Box<dyn Iterator<Item = Item>> = match list {
            Expr::Comprehension(item, clauses) => return self.clauses(clauses, item, visit),
            Expr::Range {
                low,
                high,
                inclusive,
            } => {
                let (low, high) = (self.known(low)?, self.known(high)?);
                Box::new(
                    (low..high)
                        .chain((*inclusive && low <= high).then_some(high))
                        .map(number),
                )
            }
            Expr::List(items) => Box::new(
                items
                    .iter()
                    .map(|item| self.item(item))
                    .collect::<Step<Vec<_>>>()?
                    .into_iter(),
            ),
            Expr::Sequence(sequence, base, n) => match (self.known(base)?, self.known(n)?) {
                (base, n @ ..=LARGEST_ARGUMENT) => {
                    self.spend(n.max(0).isqrt() as u64)?;
                    Box::new(
                        sequence
                            .items(base, n, &mut Primes::default())
                            .map_err(|_| Stop::Fails)?
                            .map(number),
                    )
                }
                _ => return Err(Stop::OutOfSteps),
            },
            Expr::Piles | Expr::Sorted(_) => return Err(Stop::OutOfSteps),
            _ => match self.item(list)? {
                Item::Constant(list) => Box::new(
                    (0..list.items().len()).map(move |at| Item::Constant(list.items()[at].clone())),
                ),
                Item::List(items) => Box::new((0..items.len()).map(move |at| items[at].clone())),
                Item::Number(_) => return Err(Stop::OutOfSteps),
            },
        };
        if items.size_hint().0 as u64 > self.steps_left {
            return Err(Stop::OutOfSteps);
        }
        for item in items {
            self.spend(1)?;
            if !visit(self, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn clauses(
        &mut self,
        clauses: &[Clause],
        item: &Expr,
        visit: &mut dyn FnMut(&mut Self, Item) -> Step<bool>,
    ) -> Step<bool> {
        let [clause, rest @ ..] = clauses else {
            let item = self.item(item)?;
            return visit(self, item);
        };
        match clause {
            Clause::If(condition) => {
                Ok(!self.holds(condition)? || self.clauses(rest, item, visit)?)
            }
            Clause::Let(slot, value) => {
                self.slots[*slot] = self.item(value)?;
                self.clauses(rest, item, visit)
            }
            Clause::For(slot, list) => self.each(list, &mut |this, own| {
                this.slots[*slot] = own;
                this.clauses(rest, item, visit)
            }),
        }
    }

    fn fold(&mut self, fold: Fold, list: &Expr) -> Step<Word> {
        let op = match fold {
            Fold::Count => return Ok(Word::of(self.items(list)?.len() as i64)),
            Fold::With(op) => op,
            Fold::Any | Fold::All => {
                let goes_on_if_zero = fold == Fold::Any;
                let is_zero = |this: &Self, item| this.current(&item).is_equal(&Word::of(0));
                let went_on = self.each(list, &mut |this, item| {
                    Ok(is_zero(this, item)? == goes_on_if_zero)
                })?;
                return Ok(Word::of((went_on != goes_on_if_zero).into()));
            }
        };
        let mut total = (!matches!(op, Op::Min | Op::Max)).then(|| Word::of(0));
        for item in self.items(list)?.iter().map(Item::number) {
            total = Some(total.map_or(Ok(item), |total| total.apply(op, &item))?);
        }
        total.ok_or(Stop::Fails)
    }
}
