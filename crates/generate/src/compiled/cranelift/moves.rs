//! End lines, targets and the table's edge as code.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, Value};
use pilebase::Outcome;
use pilebase_rules::ir::Expr;

use super::emitter::{Emit, Emitter};

impl Emitter<'_> {
    /// Runs the end lines on a position, and goes on if none holds. `over` must end its block.
    pub fn endings(
        &mut self,
        position: &[Value],
        mut over: impl FnMut(&mut Self, Outcome, Block),
    ) -> Emit {
        let outer = self.slots[..position.len()].to_vec();
        self.slots[..position.len()].copy_from_slice(position);
        for end in &self.game.program().ends {
            let next = self.block();
            self.require(&end.condition, next)?;
            over(self, end.outcome, next);
        }
        self.slots[..position.len()].copy_from_slice(&outer);
        Ok(())
    }

    pub fn coordinates(&mut self, position: &Expr) -> Emit<Vec<Value>> {
        let Expr::List(coordinates) = position else {
            return Err("a target's length depends on the position");
        };
        coordinates
            .iter()
            .map(|coordinate| self.value(coordinate))
            .collect()
    }

    /// Goes on if a target is in the table, and else to `below` or `outside`. Gives its distances
    /// from the low ends of the axes.
    pub fn land(&mut self, target: &[Value], below: Block, outside: Block) -> Vec<Value> {
        let grid = self.grid;
        let (beyond, inside) = (self.block(), self.block());
        let mut offsets = Vec::new();
        for (&x, axis) in target.iter().zip(grid.axes()) {
            offsets.push(self.plus(x, axis.low().wrapping_neg()));
            self.branch_on(
                offsets[offsets.len() - 1],
                IntCC::UnsignedGreaterThanOrEqual,
                axis.size() as i64,
                beyond,
            );
        }
        for term in grid.constraints() {
            let zero = self.int(0);
            let weight = target
                .iter()
                .zip(&term.coefficients)
                .fold(zero, |sum, (&x, &c)| self.times_plus(x, c, sum));
            self.branch_on(weight, IntCC::SignedGreaterThan, term.bound, outside);
        }
        self.jump_then(inside, beyond);
        for (&x, axis) in target.iter().zip(grid.axes()) {
            self.branch_on(x, IntCC::SignedLessThan, axis.low(), below);
        }
        self.jump_then(outside, inside);
        offsets
    }
}
