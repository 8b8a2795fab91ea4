//! End lines, targets and the table's edge as code.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, Value};
use pilebase::Outcome;
use pilebase::position::{Coordinates, Limit, Side};
use pilebase_rules::ir::{Bounds, Expr};

use super::emitter::{Emit, Emitter};

/// Where to go with a target on each side of the table.
#[derive(Clone, Copy)]
pub(crate) struct Exits {
    pub below: Block,
    pub beyond: Block,
}

impl Emitter<'_> {
    /// Makes this the position that the rules' axes name. It must be inside the axes.
    pub fn place(&mut self, position: &[Value]) {
        for (axis, &coordinate) in position.iter().enumerate() {
            self.bounded(coordinate, self.bounds_of_axis(axis));
        }
        self.slots[..position.len()].copy_from_slice(position);
        self.forget_lists();
    }

    /// Runs the end lines on the position in hand, and goes on if none holds.
    ///
    /// `over` emits what follows a line that holds. It must end its block, and switch to the one
    /// that it is given.
    pub fn endings(&mut self, mut over: impl FnMut(&mut Self, Outcome, Block)) -> Emit {
        for end in &self.game.program().ends {
            let otherwise = self.block();
            self.require(&end.condition, otherwise)?;
            over(self, end.outcome, otherwise);
        }
        Ok(())
    }

    /// As [`endings`](Emitter::endings), on a target.
    pub fn endings_at(
        &mut self,
        target: &[Value],
        over: impl FnMut(&mut Self, Outcome, Block),
    ) -> Emit {
        let outer = self.slots[..target.len()].to_vec();
        self.slots[..target.len()].copy_from_slice(target);
        let emitted = self.endings(over);
        self.slots[..target.len()].copy_from_slice(&outer);
        emitted
    }

    pub fn coordinates(&mut self, position: &Expr) -> Emit<Vec<Value>> {
        if let Expr::List(coordinates) = position {
            return coordinates.iter().map(|own| self.value(own)).collect();
        }
        let axes = self.game.axes().len() as i64;
        let list = self.value(position)?;
        let length = self.length(list);
        self.branch_outside(length, Bounds::exactly(axes), self.give_up);
        let coordinate = |axis| {
            let index = self.int(axis);
            self.index(list, index)
        };
        Ok((0..axes).map(coordinate).collect())
    }

    /// Goes on if a target is in the table.
    pub fn land(&mut self, coordinates: &Coordinates, target: &[Value], exits: Exits) {
        let outside = self.block();
        let inside = self.block();
        for axis in 0..target.len() {
            self.branch_off_axis(target, axis, outside);
        }
        // What cannot fail crosses a `where` term only if an end line waits there.
        if !self.proved || !self.game.program().ends.is_empty() {
            for term in coordinates.constraints() {
                self.branch_if_broken(Limit::Where(term), target, outside);
            }
        }

        // Some limit is broken here, so a target that is not below is beyond.
        self.jump_then(inside, outside);
        for limit in coordinates.limits() {
            match limit.side_past() {
                Side::Below => self.branch_if_broken(limit, target, exits.below),
                Side::Beyond | Side::Inside => {}
            }
        }
        self.jump_then(exits.beyond, inside);
    }

    /// Goes to `outside` if a position is past either end of one axis.
    pub fn branch_off_axis(&mut self, position: &[Value], axis: usize, outside: Block) {
        self.branch_outside(position[axis], self.bounds_of_axis(axis), outside);
    }

    fn bounds_of_axis(&self, axis: usize) -> Bounds {
        let axis = &self.game.axes()[axis];
        Bounds::new(axis.low(), axis.high())
    }

    fn branch_if_broken(&mut self, limit: Limit, target: &[Value], broken: Block) {
        match limit {
            Limit::Low { axis, low } => {
                self.branch_outside(target[axis], Bounds::new(low, i64::MAX), broken)
            }
            Limit::High { axis, high } => {
                self.branch_outside(target[axis], Bounds::new(i64::MIN, high), broken)
            }
            Limit::Where(term) => {
                let mut weight = self.int(0);
                for (&coordinate, &coefficient) in target.iter().zip(&term.coefficients) {
                    weight = self.times_plus(coordinate, coefficient, weight);
                }
                self.branch_on(weight, IntCC::SignedGreaterThan, term.bound, broken);
            }
        }
    }
}
