//! End lines, targets and the table's edge as code.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, Value};
use pilebase::Outcome;
use pilebase::position::{Limit, Side};
use pilebase_rules::ir::Expr;

use super::Unsupported;
use super::emitter::{Emit, Emitter};

/// Where to go with a target on each side of the table.
#[derive(Clone, Copy)]
pub(crate) struct Exits {
    pub below: Block,
    pub beyond: Block,
}

impl Emitter<'_> {
    /// Makes this the position that the rules' axes name.
    pub fn place(&mut self, position: &[Value]) {
        self.slots[..position.len()].copy_from_slice(position);
    }

    /// Runs the end lines on a position, and goes on if none holds.
    ///
    /// `over` emits what follows a line that holds. It must end its block, and switch to the one
    /// that it is given.
    pub fn endings(
        &mut self,
        position: &[Value],
        mut over: impl FnMut(&mut Self, Outcome, Block),
    ) -> Emit {
        let outer = self.slots[..position.len()].to_vec();
        self.place(position);
        for end in &self.game.program().ends {
            let otherwise = self.block();
            self.require(&end.condition, otherwise)?;
            over(self, end.outcome, otherwise);
        }
        self.place(&outer);
        Ok(())
    }

    pub fn coordinates(&mut self, position: &Expr) -> Emit<Vec<Value>> {
        let Expr::List(coordinates) = position else {
            return Err(Unsupported::ComputedTarget);
        };
        coordinates
            .iter()
            .map(|coordinate| self.value(coordinate))
            .collect()
    }

    /// Goes on if a target is in the table, and gives its distances from the low ends of the axes.
    pub fn land(&mut self, target: &[Value], exits: Exits) -> Vec<Value> {
        let grid = self.grid;
        let outside = self.block();
        let inside = self.block();

        // Most targets are inside, and one unsigned comparison tests both ends of an axis.
        let mut offsets = Vec::new();
        for (&coordinate, axis) in target.iter().zip(grid.axes()) {
            let offset = self.plus(coordinate, axis.low().wrapping_neg());
            self.branch_on(
                offset,
                IntCC::UnsignedGreaterThanOrEqual,
                axis.size() as i64,
                outside,
            );
            offsets.push(offset);
        }
        for term in grid.constraints() {
            self.branch_if_broken(Limit::Where(term), target, outside);
        }

        // Some limit is broken here, so a target that is not below is beyond.
        self.jump_then(inside, outside);
        for limit in grid.coordinates().limits() {
            match limit.side_past() {
                Side::Below => self.branch_if_broken(limit, target, exits.below),
                Side::Beyond | Side::Inside => {}
            }
        }
        self.jump_then(exits.beyond, inside);
        offsets
    }

    fn branch_if_broken(&mut self, limit: Limit, target: &[Value], broken: Block) {
        match limit {
            Limit::Low { axis, low } => {
                self.branch_on(target[axis], IntCC::SignedLessThan, low, broken)
            }
            Limit::High { axis, high } => {
                self.branch_on(target[axis], IntCC::SignedGreaterThan, high, broken)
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
