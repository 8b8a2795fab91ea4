//! Whether a `play` line can fail on any bag of a table.
//!
//! The unknowns are the piles that it picks up, and the stones and the number of the others.

use pilebase::position::BagBounds;
use pilebase_rules::ir::{Expr, Rule};
use pilebase_rules::linear::Linear;

use super::LINE_FUEL;
use super::lines::append_parts;
use crate::path::Symbol;
use crate::symbolic::{Executor, map_values};
use crate::{Budget, Construct, Doubt, Interval, Path, Role, Unreadable};

/// The gravest error that cannot be ruled out. Leading past the table counts as one.
pub fn doubt_of_play(
    rule: &Rule,
    bounds: BagBounds,
    budget: &Budget,
) -> Result<Option<Doubt>, Unreadable> {
    let Expr::List(piles) = &rule.parts[0].position else {
        return Err(Construct::ComputedTarget.into());
    };
    let (path, untouched) = any_bag(rule, bounds);
    let mut executor = Executor::new(budget, LINE_FUEL, 0);
    executor.piles = Some(sizes(bounds));
    let legal = map_values(executor.clauses(&rule.clauses, path)?, |()| Vec::new());
    for (path, put_down) in append_parts(&mut executor, legal, &[], piles)? {
        let fits = untouched.has_room(path, &put_down, budget);
        executor.require(fits, Doubt::Outside);
    }
    Ok(executor.doubts().max_by_key(|doubt| doubt.gravity()))
}

/// The piles that a play leaves alone.
struct Untouched {
    bounds: BagBounds,
    stones: Linear,
    count: Linear,
}

fn sizes(bounds: BagBounds) -> Interval {
    Interval::new(1, bounds.size.max(1).into())
}

/// The path that every bag takes, with the play's piles picked up.
fn any_bag(rule: &Rule, bounds: BagBounds) -> (Path, Untouched) {
    let mut path = Path::default();
    // A play without `with` replaces the whole bag.
    let mut amount_left = |most: u64| {
        let most = if rule.with.is_empty() { 0 } else { most };
        path.add_variable(Role::Axis, Interval::new(0, most.into()))
    };
    let untouched = Untouched {
        bounds,
        stones: amount_left(bounds.total),
        count: amount_left(bounds.count),
    };
    let mut picked = Vec::new();
    for &slot in &rule.with {
        let pile = path.add_variable(Role::Axis, sizes(bounds));
        path.bind(slot, Symbol::Number(pile.clone()));
        picked.push(pile);
    }
    for room in untouched.rooms(&picked) {
        path.add_to_domain(room);
    }
    (path, untouched)
}

impl Untouched {
    /// The room that they leave together with these piles, in each bound that does not follow from
    /// the others.
    fn rooms(&self, piles: &[Linear]) -> Vec<Linear> {
        let BagBounds { total, count, size } = self.bounds;
        let mut rooms = Vec::new();
        if size < total {
            rooms.extend(piles.iter().map(|pile| -pile + size.into()));
        }
        let counts = count < total;
        if counts {
            rooms.push(-&self.count + (i128::from(count) - piles.len() as i128));
        }
        if !counts || total < count.saturating_mul(size) {
            let stones = piles
                .iter()
                .fold(self.stones.clone(), |sum, own| &sum + own);
            rooms.push(-&stones + total.into());
        }
        rooms
    }

    /// Whether these piles are sure to make a bag of the table, unless one is negative.
    fn has_room(&self, path: Path, piles: &[Linear], budget: &Budget) -> bool {
        let is_natural = |path: Path, pile: &Linear| path.assume(pile.clone(), budget);
        let Some(legal) = piles.iter().try_fold(path, is_natural) else {
            return true;
        };
        let rooms = self.rooms(piles);
        rooms.iter().all(|room| legal.implies(room, budget))
    }
}
