//! Expressions as code. A value is a number, or the address of a list.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, Value};
use pilebase_rules::ir::{Bounds, Datum, Expr, Fold, Op};

use super::arithmetic::NATURAL;
use super::emitter::{Emit, Emitter};
use super::knowledge::Form;

impl Emitter<'_> {
    pub fn value(&mut self, expr: &Expr) -> Emit<Value> {
        self.check_size()?;
        Ok(match expr {
            Expr::Constant(datum) => self.datum(datum),
            Expr::Variable(slot) | Expr::ListVariable(slot) => self.slots[*slot],
            Expr::Piles => self.piles.expect("only the rules of bags name the piles"),
            Expr::Unary(op, a) => {
                let a = self.value(a)?;
                self.unary(*op, a)
            }
            Expr::Binary(op, a, b) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                self.binary(*op, a, b)
            }
            Expr::And(..) | Expr::Or(..) => {
                self.either(expr, |this, holds| Ok(this.int(holds.into())))?
            }
            Expr::If(parts) => self.either(&parts[0], |this, holds| {
                this.value(&parts[if holds { 1 } else { 2 }])
            })?,
            Expr::Fold(fold, list) => self.fold(*fold, list)?,
            Expr::Index(list, index) => {
                let (list, index) = (self.value(list)?, self.value(index)?);
                self.index(list, index)
            }
            Expr::Sorted(list) => self.sorted(list)?,
            Expr::Range { .. } | Expr::List(_) | Expr::Sequence(..) | Expr::Comprehension(..) => {
                self.collect(expr, true)?
            }
        })
    }

    pub(super) fn datum(&mut self, datum: &Datum) -> Value {
        let (word, bounds) = self.data.constant(datum);
        let value = self.int(word);
        match datum {
            Datum::Number(_) => value,
            Datum::List(_) => self.known_as(value, bounds, Form::ConstantList(datum.clone())),
        }
    }

    /// The value of `branch`, which is emitted once for each truth that the condition may have.
    pub fn either(
        &mut self,
        condition: &Expr,
        mut branch: impl FnMut(&mut Self, bool) -> Emit<Value>,
    ) -> Emit<Value> {
        if let Some(holds) = self.foregone(condition) {
            return branch(self, holds);
        }
        let otherwise = self.block();
        let join = self.block();
        let result = self.builder.declare_var(I64);
        self.require(condition, otherwise)?;
        let mut arm = |this: &mut Self, holds, next| {
            let value = branch(this, holds)?;
            this.builder.def_var(result, value);
            this.jump_then(join, next);
            Ok(this.bounds(value))
        };
        let bounds = arm(self, true, otherwise)?.hull(arm(self, false, join)?);
        let result = self.builder.use_var(result);
        Ok(self.bounded(result, bounds))
    }

    /// The truth of a condition that need not be worked out, since it is known and cannot fail.
    pub(super) fn foregone(&self, condition: &Expr) -> Option<bool> {
        let bounds = self.proved.then(|| self.estimate(condition))?;
        (bounds.is_true() || bounds.is_false()).then_some(bounds.is_true())
    }

    /// Goes on if the condition holds, and to `otherwise` if not.
    pub fn require(&mut self, condition: &Expr, otherwise: Block) -> Emit {
        match condition {
            _ if let Some(holds) = self.foregone(condition) => self.go_on_if(holds, otherwise),
            Expr::And(a, b) => {
                self.require(a, otherwise)?;
                self.require(b, otherwise)?;
            }
            Expr::Or(a, b) => {
                let (second, holds) = (self.block(), self.block());
                self.require(a, second)?;
                self.jump_then(holds, second);
                self.require(b, otherwise)?;
                self.enter(holds);
            }
            _ => {
                let mut value = self.value(condition)?;
                if let Form::Remainder { .. } = self.form(value) {
                    let zero = self.int(0);
                    value = self.binary(Op::NotEqual, value, zero);
                }
                match self.constant(value) {
                    Some(truth) => self.go_on_if(truth != 0, otherwise),
                    None => self.branch_unless(value, otherwise),
                }
            }
        }
        Ok(())
    }

    fn go_on_if(&mut self, holds: bool, otherwise: Block) {
        if !holds {
            let unreachable = self.block();
            self.jump_then(otherwise, unreachable);
        }
    }

    fn fold(&mut self, fold: Fold, list: &Expr) -> Emit<Value> {
        let is_in_memory = matches!(
            list,
            Expr::Constant(_) | Expr::ListVariable(_) | Expr::Index(..) | Expr::Piles
        );
        if fold == Fold::Count && is_in_memory {
            let list = self.value(list)?;
            return Ok(self.length(list));
        }
        let start = match fold {
            Fold::All => 1,
            Fold::With(Op::Min) => i64::MAX,
            Fold::With(Op::Max) => i64::MIN,
            _ => 0,
        };
        let total = self.variable_of(start);
        let done = self.block();
        let mut items: Option<Bounds> = None;
        // Where an item may fail, it matters which comes first.
        self.each_ordered_if(!self.proved, list, &mut |this, item| {
            let own = this.bounds(item);
            items = Some(items.map_or(own, |items| items.hull(own)));
            let before = this.builder.use_var(total);
            let after = this.fold_in(fold, before, item);
            this.builder.def_var(total, after);
            if matches!(fold, Fold::Any | Fold::All) {
                this.branch_on(after, IntCC::NotEqual, start, done);
            }
            Ok(())
        })?;
        self.enter(done);
        let total = self.builder.use_var(total);
        // The start is left if the list is empty, which is an error.
        if matches!(fold, Fold::With(Op::Min | Op::Max)) {
            self.branch_on(total, IntCC::Equal, start, self.give_up);
        }
        Ok(self.bounded(total, bounds_of_fold(fold, items.unwrap_or(Bounds::ANY))))
    }

    fn fold_in(&mut self, fold: Fold, before: Value, item: Value) -> Value {
        match fold {
            Fold::Count => self.plus(before, 1),
            Fold::With(op) => self.binary(op, before, item),
            Fold::Any | Fold::All => {
                let zero = self.int(0);
                self.binary(Op::NotEqual, item, zero)
            }
        }
    }
}

fn bounds_of_fold(fold: Fold, items: Bounds) -> Bounds {
    match fold {
        Fold::Any | Fold::All => Bounds::new(0, 1),
        Fold::With(Op::Min | Op::Max) => items,
        Fold::With(_) if items.low < 0 => Bounds::ANY,
        Fold::With(_) | Fold::Count => NATURAL,
    }
}
