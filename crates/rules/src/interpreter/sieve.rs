//! Walking a line's loops at a cost that follows its moves, and not the length of its ranges.
//!
//! A long range is halved again and again, and a half is passed over if bounds on the guards and
//! on the target show that it holds no move. So `for k in 1..=10**9 -> [n - k]` takes some thirty
//! tests where `n` is 5. The moves and their order stay the same. An error that an item would
//! have raised goes unseen with it, so this is for asking about a table and not for making one.

use std::fmt::Debug;
use std::sync::Arc;

use pilebase::Axis;

use crate::eval::{Bounds, Flow, Machine, Unknowns};
use crate::ir::{Clause, Datum, Expr, Rule, Slot};
use crate::text::is_same_name;

/// A range of up to this many items is walked, which is cheaper than testing it.
const SHORT: u64 = 32;
/// A [`Scout`] is asked about ranges longer than this, and costs as many loop steps.
const SCOUTED: u64 = 1 << 12;
/// It is also asked about a shorter range, if that and the ranges inside it have so many items.
const SCOUTED_IF_NESTED: u64 = 4 * SCOUTED;

/// Which moves are wanted. By default all are. Others may be visited too.
#[derive(Clone, Debug, Default)]
pub struct Sieve {
    /// Only those of the lines that have this name.
    pub name: Option<String>,
    /// Only those that bind these numbers.
    pub arguments: Vec<Argument>,
    /// Only those whose target is made of these numbers, in any order.
    pub target: Option<Vec<i64>>,
    /// Of the moves that make sums, only those near the ends of a long range.
    pub abridgement: Option<Abridgement>,
    /// In a long range, only those that this finds.
    pub scout: Option<Arc<dyn Scout>>,
}

/// Finds the items of a long range that give wanted moves, without trying each.
pub trait Scout: Debug + Send + Sync {
    /// Those items and perhaps others, ascending; `None` if it cannot tell.
    fn items(&self, over: LongLoop) -> Option<Box<dyn Iterator<Item = i64>>>;
}

/// A loop that a walk has come to.
#[derive(Clone, Copy)]
pub struct LongLoop<'a> {
    /// The line that it is in.
    pub rule: &'a Rule,
    /// Its variable.
    pub slot: Slot,
    /// Its first item.
    pub first: i64,
    /// Its last item.
    pub last: i64,
    /// The clauses that it governs.
    pub rest: &'a [Clause],
    /// The numbers that are bound so far, by slot.
    pub numbers: &'a [i64],
    /// The lists that are bound so far, by slot.
    pub lists: &'a [Datum],
    /// The bag, in a `play` line.
    pub piles: &'a [i64],
}

/// The value of one of a line's `with` and `for` names.
#[derive(Clone, Debug)]
pub struct Argument {
    /// The name, if it is given.
    pub name: Option<String>,
    /// Otherwise, which of the names is meant.
    pub place: usize,
    /// Its value.
    pub value: i64,
}

/// How much of a long range to walk.
#[derive(Clone, Copy, Debug)]
pub struct Abridgement {
    /// A range of up to this many items is walked whole.
    pub longest: u64,
    /// Of a longer one, so many from its first move on, and so many up to its last.
    pub window: u64,
}

type Body<'a> = &'a mut dyn FnMut(&mut Machine) -> Flow;

/// How a walker goes through its lines' loops: item by item, or through a sieve.
#[derive(Clone, Default)]
pub(super) struct Looping {
    pub sieve: Option<Sieve>,
    /// Set when an [`Abridgement`] leaves items out.
    pub is_abridged: bool,
}

impl Looping {
    /// Runs `body` for each way of satisfying a line's clauses. `axes` are those of its target,
    /// unless that is piles.
    #[inline(always)]
    pub fn run(
        &mut self,
        machine: &mut Machine,
        rule: &Rule,
        axes: Option<&[Axis]>,
        body: Body,
    ) -> Flow {
        let Some(sieve) = &self.sieve else {
            return machine.clauses(&rule.clauses, body);
        };
        let name = sieve.name.as_deref();
        if name.is_some_and(|name| !is_same_name(name, &rule.name)) {
            return Ok(());
        }
        let mut sifting = Sifting {
            sieve,
            rule,
            axes,
            is_abridged: &mut self.is_abridged,
        };
        sifting.clauses(machine, &rule.clauses, body)
    }
}

/// One walk of one line through a sieve.
struct Sifting<'a> {
    sieve: &'a Sieve,
    rule: &'a Rule,
    axes: Option<&'a [Axis]>,
    is_abridged: &'a mut bool,
}

/// A loop over a range, and the clauses that it governs.
#[derive(Clone, Copy)]
struct RangeLoop<'a> {
    slot: Slot,
    rest: &'a [Clause],
}

impl RangeLoop<'_> {
    /// Whether walking these items may cost more than asking a scout. A long range inside them
    /// counts for what a scout would cost there.
    fn is_long(self, machine: &mut Machine, items: Bounds) -> bool {
        let length = |of: Bounds| of.high.abs_diff(of.low).saturating_add(1);
        let (mut steps, mut unknowns) = (length(items), vec![(self.slot, items)]);
        for clause in self.rest {
            let (slot, bounds) = match clause {
                Clause::If(_) => continue,
                Clause::Let(slot, value) => (slot, machine.bounds(value, &unknowns)),
                Clause::For(slot, list) => match machine.bounds_of_items(list, &unknowns) {
                    Some(bounds) => (slot, bounds),
                    None => break,
                },
            };
            if matches!(clause, Clause::For(_, Expr::Range { .. })) {
                steps = steps.saturating_mul(length(bounds).min(SCOUTED));
            }
            unknowns.push((*slot, bounds));
        }
        length(items) > SCOUTED || steps >= SCOUTED_IF_NESTED
    }
}

#[derive(Clone, Copy)]
enum RangeEnd {
    First,
    Last,
}

impl Sifting<'_> {
    fn clauses(&mut self, machine: &mut Machine, clauses: &[Clause], body: Body) -> Flow {
        let is_over_range = |clause: &Clause| matches!(clause, Clause::For(_, Expr::Range { .. }));
        let (before, from_range) =
            clauses.split_at(clauses.iter().take_while(|own| !is_over_range(own)).count());
        let [
            Clause::For(
                slot,
                Expr::Range {
                    low,
                    high,
                    inclusive,
                },
            ),
            rest @ ..,
        ] = from_range
        else {
            return machine.clauses(clauses, body);
        };
        machine.clauses(before, &mut |machine| {
            let (first, last) = machine.range(low, high, *inclusive)?.into_inner();
            let items = match self.argument_for(*slot) {
                Some(value) => Bounds::new(first.max(value), last.min(value)),
                None => Bounds::new(first, last),
            };
            if items.low > items.high {
                return Ok(());
            }
            self.range(machine, RangeLoop { slot: *slot, rest }, items, body)
        })
    }

    /// The value that the variable in a slot must have.
    fn argument_for(&self, slot: Slot) -> Option<i64> {
        let shown = &self.rule.shown;
        // Lists are not typed, so beside one the places of the numbers say nothing.
        if shown
            .iter()
            .any(|(_, own)| matches!(own, Expr::ListVariable(_)))
        {
            return None;
        }
        let is_for_slot = |argument: &&Argument| {
            let named = match &argument.name {
                Some(name) => shown.iter().find(|(own, _)| is_same_name(own, name)),
                None => shown.get(argument.place),
            };
            named.is_some_and(|(_, own)| *own == Expr::Variable(slot))
        };
        Some(self.sieve.arguments.iter().find(is_for_slot)?.value)
    }

    fn range(&mut self, machine: &mut Machine, over: RangeLoop, items: Bounds, body: Body) -> Flow {
        if let Some(mut found) = self.scout(machine, over, items)? {
            return found.try_for_each(|item| self.item(machine, over, item, body));
        }
        let abridgement = self.sieve.abridgement.filter(|_| self.rule.is_sum());
        let Some(abridgement) = abridgement.filter(|own| own.shortens(items)) else {
            return self.halve(machine, over, items, body);
        };
        let first = self.outermost(machine, over, items, RangeEnd::First)?;
        let last = self.outermost(machine, over, items, RangeEnd::Last)?;
        let (Some(first), Some(last)) = (first, last) else {
            return Ok(());
        };
        if !abridgement.shortens(Bounds::new(first, last)) {
            return self.halve(machine, over, Bounds::new(first, last), body);
        }
        *self.is_abridged = true;
        let more = abridgement.window as i64 - 1;
        self.halve(machine, over, Bounds::new(first, first + more), body)?;
        self.halve(machine, over, Bounds::new(last - more, last), body)
    }

    /// What the sieve's scout finds, if there is one and the range is worth asking about.
    fn scout(
        &self,
        machine: &mut Machine,
        over: RangeLoop,
        items: Bounds,
    ) -> Flow<Option<Box<dyn Iterator<Item = i64>>>> {
        let scout = self.sieve.scout.as_ref();
        let Some(scout) = scout.filter(|_| over.is_long(machine, items)) else {
            return Ok(None);
        };
        machine.spend(SCOUTED)?;
        Ok(scout.items(LongLoop {
            rule: self.rule,
            slot: over.slot,
            first: items.low,
            last: items.high,
            rest: over.rest,
            numbers: &machine.numbers,
            lists: &machine.lists,
            piles: &machine.piles,
        }))
    }

    fn item(&mut self, machine: &mut Machine, over: RangeLoop, item: i64, body: Body) -> Flow {
        machine.spend(1)?;
        machine.numbers[over.slot] = item;
        self.clauses(machine, over.rest, body)
    }

    fn halve(&mut self, machine: &mut Machine, over: RangeLoop, items: Bounds, body: Body) -> Flow {
        if items.high.abs_diff(items.low) < SHORT {
            return (items.low..=items.high)
                .try_for_each(|item| self.item(machine, over, item, body));
        }
        if self.may_move(machine, over, items)? {
            for half in halves(items) {
                self.halve(machine, over, half, body)?;
            }
        }
        Ok(())
    }

    /// The item nearest to one end that may give a move.
    fn outermost(
        &self,
        machine: &mut Machine,
        over: RangeLoop,
        items: Bounds,
        end: RangeEnd,
    ) -> Flow<Option<i64>> {
        if !self.may_move(machine, over, items)? {
            return Ok(None);
        }
        if items.low == items.high {
            return Ok(Some(items.low));
        }
        let [near, far] = match (halves(items), end) {
            ([lower, upper], RangeEnd::First) => [lower, upper],
            ([lower, upper], RangeEnd::Last) => [upper, lower],
        };
        match self.outermost(machine, over, near, end)? {
            Some(item) => Ok(Some(item)),
            None => self.outermost(machine, over, far, end),
        }
    }

    /// `false` only if none of these items gives a wanted move.
    fn may_move(&self, machine: &mut Machine, over: RangeLoop, items: Bounds) -> Flow<bool> {
        machine.spend(1)?;
        let mut unknowns = vec![(over.slot, items)];
        for clause in over.rest {
            let (slot, bounds) = match clause {
                Clause::If(guard) if machine.bounds(guard, &unknowns).is_false() => {
                    return Ok(false);
                }
                Clause::If(_) => continue,
                // Of a list this says nothing, and is never read.
                Clause::Let(slot, value) => (slot, machine.bounds(value, &unknowns)),
                Clause::For(slot, list) => match machine.bounds_of_items(list, &unknowns) {
                    Some(bounds) => (slot, bounds),
                    None => return Ok(false),
                },
            };
            unknowns.push((*slot, bounds));
        }
        Ok(self.may_land(machine, &unknowns))
    }

    fn may_land(&self, machine: &mut Machine, unknowns: &Unknowns) -> bool {
        let plain_parts = self
            .rule
            .parts
            .iter()
            .filter(|part| part.clauses.is_empty());
        for part in plain_parts {
            let Expr::List(numbers) = &part.position else {
                continue;
            };
            for (place, number) in numbers.iter().enumerate() {
                if !self.may_be_in_target(place, machine.bounds(number, unknowns)) {
                    return false;
                }
            }
        }
        true
    }

    fn may_be_in_target(&self, place: usize, number: Bounds) -> bool {
        let (least, may_vanish) = match self.axes {
            Some(axes) => (axes[place].low(), false),
            None => (0, number.contains(0)),
        };
        let is_among =
            |wanted: &Vec<i64>| may_vanish || wanted.iter().any(|&own| number.contains(own));
        number.high >= least && self.sieve.target.as_ref().is_none_or(is_among)
    }
}

impl Abridgement {
    fn shortens(self, items: Bounds) -> bool {
        let distance = items.high.abs_diff(items.low);
        distance >= self.longest && distance / 2 >= self.window
    }
}

/// Of at least two items.
fn halves(items: Bounds) -> [Bounds; 2] {
    let middle = items
        .low
        .wrapping_add_unsigned(items.high.abs_diff(items.low) / 2);
    [
        Bounds::new(items.low, middle),
        Bounds::new(middle + 1, items.high),
    ]
}
