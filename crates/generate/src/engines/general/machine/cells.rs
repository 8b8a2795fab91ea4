//! The loop over cells as code, and what each task does with a position's value.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{AtomicRmwOp, Block, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::Variable;
use pilebase_rules::ir::Bounds;

use super::moves::Moves;
use super::runner::{Arguments, DONE, GAVE_UP, WAITING};
use super::tallies::Tally;
use crate::compiled::{Emit, Emitter};
use crate::engines::general::pass::Task;
use crate::engines::keys::{Cipher, Width};
use crate::plan::Frame;
use crate::plan::general::{Course, GeneralPlan, GridCourse};

/// What some code is for.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub plan: &'a GeneralPlan<'a>,
    pub cipher: Cipher,
    pub task: Task,
}

pub(super) fn emit(emitter: &mut Emitter, job: Job) -> Emit {
    let cells = Cells {
        job,
        keys: emitter.argument(offset_of!(Arguments, keys)),
        waits: emitter.cold_block(),
    };
    let reached = match &job.plan.course {
        Course::Grid(course) => Some(cells.rows(emitter, course)?),
        Course::Bags(course) => {
            let bag = emitter.argument(offset_of!(Arguments, bag));
            let rank = emitter.argument(offset_of!(Arguments, rank));
            emitter.place_bag(bag, course.ranks.bounds());
            cells.position(emitter, rank)?;
            let done = emitter.int(DONE);
            emitter.builder.ins().return_(&[done]);
            None
        }
    };
    for (block, status) in [(cells.waits, WAITING), (emitter.give_up, GAVE_UP)] {
        emitter.returning(block, |emitter| {
            if let Some(reached) = reached {
                let reached = emitter.builder.use_var(reached);
                emitter.set_argument(offset_of!(Arguments, reached), reached);
            }
            emitter.int(status)
        });
    }
    Ok(())
}

/// The keys, as code reads and writes them.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub job: Job<'a>,
    pub keys: Value,
    /// Returns with a position that waits.
    waits: Block,
}

impl Cells<'_> {
    /// Goes through the stretch a row at a time, and returns when it is done. Gives the variable
    /// that holds the count along the row.
    fn rows(self, emitter: &mut Emitter, course: &GridCourse) -> Emit<Variable> {
        let frame = match self.job.task.is_backwards() {
            true => &course.frame.reversed(),
            false => &course.frame,
        };
        let (row, reached) = (emitter.block(), emitter.variable_of(0));
        emitter.enter(row);
        let mut counts = emitter.position_argument(offset_of!(Arguments, counts));
        let first = counts[frame.row_axis()];
        let left = emitter.argument(offset_of!(Arguments, left));
        let wanted_end = emitter.builder.ins().iadd(first, left);
        let length = emitter.int(frame.row_length() as i64);
        let end = emitter.builder.ins().smin(wanted_end, length);
        let left = emitter.builder.ins().isub(wanted_end, end);
        let last = emitter.plus(end, -1);

        emitter.count(first, last, &mut |emitter, x, _| {
            emitter.builder.def_var(reached, x);
            counts[frame.row_axis()] = x;
            let forms = frame.position();
            let position: Vec<Value> = forms
                .iter()
                .map(|form| emitter.linear(form, &counts))
                .collect();
            emitter.place(&position);
            let index = emitter.linear(&course.index, &position);
            self.position(emitter, index)
        })?;

        let done = emitter.block();
        emitter.branch_unless(left, done);
        emitter.set_argument(offset_of!(Arguments, left), left);
        next_row(emitter, frame, row);
        emitter.returning(done, |emitter| emitter.int(DONE));
        Ok(reached)
    }

    /// Does the task on the position in hand.
    fn position(self, emitter: &mut Emitter, index: Value) -> Emit {
        let Job { plan, cipher, task } = self.job;
        let (judged, next) = (emitter.block(), emitter.block());
        let key = emitter.builder.declare_var(I64);
        if !task.revises() {
            let before = self.load(emitter, index);
            emitter.branch_if(before, next);
        }
        if let Task::Sweep { .. } | Task::Revise { .. } = task {
            let one = emitter.int(1);
            add_to_argument(emitter, offset_of!(Arguments, judged), one);
        }
        emitter.proved = plan.ends_are_safe;
        emitter.endings(|emitter, outcome, otherwise| {
            emitter.set(key, cipher.ended(outcome).into());
            emitter.jump_then(judged, otherwise);
        })?;

        if let Task::MarkEnds = task {
            emitter.jump_then(next, judged);
        } else {
            let tally = Tally::start(emitter, self, key, judged);
            Moves { cells: self, tally }.all(emitter)?;
            let waits = if let Task::Sweep { .. } = task {
                next
            } else {
                self.waits
            };
            tally.conclude(emitter, waits);
        }
        let key = emitter.builder.use_var(key);
        self.record(emitter, index, key);
        emitter.enter(next);
        Ok(())
    }

    fn record(self, emitter: &mut Emitter, index: Value, key: Value) {
        match self.job.task {
            Task::Look => return emitter.set_argument(offset_of!(Arguments, key), key),
            Task::Solve | Task::MarkEnds => {}
            Task::Sweep { .. } | Task::Revise { .. } => {
                let before = self.load(emitter, index);
                let differs = emitter.builder.ins().icmp(IntCC::NotEqual, before, key);
                let differs = emitter.builder.ins().uextend(I64, differs);
                add_to_argument(emitter, offset_of!(Arguments, changed), differs);
            }
        }
        self.store(emitter, index, key);
    }

    /// Gives up unless an index is among the keys.
    pub fn check(self, emitter: &mut Emitter, index: Value) {
        let last = self.job.plan.course.cells() as i64 - 1;
        emitter.branch_outside(index, Bounds::new(0, last), emitter.give_up);
    }

    pub fn load(self, emitter: &mut Emitter, index: Value) -> Value {
        match self.job.cipher.width {
            Width::Two => {
                let (byte, shift) = packed_place(emitter, index);
                let four = emitter.load_narrow(self.keys, byte, I8);
                let shifted = emitter.builder.ins().ushr(four, shift);
                emitter.masked(shifted, 3)
            }
            Width::Eight => emitter.load_narrow(self.keys, index, I8),
            Width::Sixteen => emitter.load_narrow(self.keys, index, I16),
            Width::ThirtyTwo => emitter.load_narrow(self.keys, index, I32),
        }
    }

    fn store(self, emitter: &mut Emitter, index: Value, key: Value) {
        let item = match self.job.cipher.width {
            Width::Two => return self.store_packed(emitter, index, key),
            Width::Eight => I8,
            Width::Sixteen => I16,
            Width::ThirtyTwo => I32,
        };
        let address = emitter.times_plus(index, item.bytes().into(), self.keys);
        let key = emitter.builder.ins().ireduce(item, key);
        emitter
            .builder
            .ins()
            .store(MemFlagsData::trusted(), key, address, 0);
    }

    /// The other cells of the byte may be another thread's.
    fn store_packed(self, emitter: &mut Emitter, index: Value, key: Value) {
        let flags = MemFlagsData::trusted();
        let (byte, shift) = packed_place(emitter, index);
        let address = emitter.builder.ins().iadd(self.keys, byte);
        let bits = emitter.builder.ins().ishl(key, shift);
        let bits = emitter.builder.ins().ireduce(I8, bits);
        if self.job.plan.threads > 1 {
            emitter
                .builder
                .ins()
                .atomic_rmw(I8, flags, AtomicRmwOp::Or, address, bits);
            return;
        }
        let before = emitter.builder.ins().load(I8, flags, address, 0);
        let after = emitter.builder.ins().bor(before, bits);
        emitter.builder.ins().store(flags, after, address, 0);
    }
}

/// The byte that holds a key of two bits, and its lowest bit there.
fn packed_place(emitter: &mut Emitter, index: Value) -> (Value, Value) {
    let quarter = emitter.masked(index, 3);
    (
        emitter.shifted_right(index, 2),
        emitter.builder.ins().iadd(quarter, quarter),
    )
}

/// Moves the counts on to the start of the next row, and goes to `row`.
fn next_row(emitter: &mut Emitter, frame: &Frame, row: Block) {
    let offset = |axis: usize| offset_of!(Arguments, counts) + axis * size_of::<i64>();
    let zero = emitter.int(0);
    emitter.set_argument(offset(frame.row_axis()), zero);
    for step in frame.outer().iter().rev() {
        let count = emitter.argument(offset(step.axis));
        let count = emitter.plus(count, 1);
        emitter.set_argument(offset(step.axis), count);
        emitter.branch_on(
            count,
            IntCC::SignedLessThan,
            frame.size(step.axis) as i64,
            row,
        );
        emitter.set_argument(offset(step.axis), zero);
    }
    // No stretch goes on past the last row.
    emitter.builder.ins().jump(row, &[]);
}

fn add_to_argument(emitter: &mut Emitter, offset: usize, amount: Value) {
    let before = emitter.argument(offset);
    let after = emitter.builder.ins().iadd(before, amount);
    emitter.set_argument(offset, after);
}
