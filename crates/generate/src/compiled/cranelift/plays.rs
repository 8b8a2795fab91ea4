//! `play` lines as code.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use pilebase::Outcome;
use pilebase::position::BagBounds;
use pilebase_rules::ir::{Bounds, Rule};

use super::arithmetic::NATURAL;
use super::bag::{self, BELOW, BagInHand, Run};
use super::emitter::{Emit, Emitter};
use super::targets::Exits;

impl<'a> Emitter<'a> {
    /// Makes the [`BagInHand`] at this address the position.
    pub fn place_bag(&mut self, bag: Value, bounds: BagBounds) {
        let piles = self.field(bag, offset_of!(BagInHand, piles_at));
        let sizes = Bounds::new(1, bounds.size.max(1) as i64);
        self.piles = Some(self.bounded(piles, sizes));
        self.forget_lists();
    }

    /// Runs `body` for each play of a line, with its names bound.
    pub fn plays(
        &mut self,
        bag: Value,
        rule: &Rule,
        body: &mut dyn FnMut(&mut Self) -> Emit,
    ) -> Emit {
        let first = self.int(0);
        self.pick_up(bag, rule, 0, first, body)
    }

    /// Binds the `with` names from number `picked` on. The first of them takes a pile of a run
    /// from `first` on.
    fn pick_up(
        &mut self,
        bag: Value,
        rule: &Rule,
        picked: usize,
        first: Value,
        body: &mut dyn FnMut(&mut Self) -> Emit,
    ) -> Emit {
        let Some(&slot) = rule.with.get(picked) else {
            return self.with_own_lists(|this| this.clauses(&rule.clauses, body));
        };
        let next_is_alike = rule
            .with
            .get(picked + 1)
            .is_some_and(|&next| rule.is_symmetric_in(slot, next));
        let sizes = self.piles.map_or(NATURAL, |piles| self.bounds(piles));
        let runs = self.field(bag, offset_of!(BagInHand, runs_at));
        let run_count = self.field(bag, offset_of!(BagInHand, run_count));
        let last = self.plus(run_count, -1);
        self.count(first, last, &mut |this, at, _| {
            let used_up = this.block();
            let run = this.times_plus(at, size_of::<Run>() as i64, runs);
            let count = this.field(run, offset_of!(Run, count));
            this.branch_unless(count, used_up);
            let size = this.field(run, offset_of!(Run, size));
            this.slots[slot] = this.bounded(size, sizes);

            let fewer = this.plus(count, -1);
            this.set_field(run, offset_of!(Run, count), fewer);
            let next_first = if next_is_alike { at } else { this.int(0) };
            this.pick_up(bag, rule, picked + 1, next_first, body)?;
            this.set_field(run, offset_of!(Run, count), count);
            this.enter(used_up);
            Ok(())
        })
    }

    /// The rank of the bag that the play in hand leaves, if that is in the table.
    pub fn put_down(&mut self, bag: Value, rule: &Rule, exits: Exits) -> Emit<Value> {
        let added = self.collect(&rule.parts[0].position, false)?;
        let mut stones = self.int(0);
        for &slot in &rule.with {
            stones = self.builder.ins().iadd(stones, self.slots[slot]);
        }
        let piles = self.int(rule.with.len() as i64);
        let rank = self.call_rust(bag::land as *const (), &[bag, stones, piles, added]);
        self.branch_on(rank, IntCC::Equal, BELOW, exits.below);
        self.branch_on(rank, IntCC::SignedLessThan, 0, exits.beyond);
        Ok(rank)
    }

    /// As [`endings`](Emitter::endings), on the bag that has just been put down beyond the table.
    pub fn endings_of_play(
        &mut self,
        bag: Value,
        over: impl FnMut(&mut Self, Outcome, Block),
    ) -> Emit {
        let target = self.field(bag, offset_of!(BagInHand, target_at));
        let outer = self.piles.replace(target);
        let emitted = self.endings(over);
        self.piles = outer;
        emitted
    }
}
