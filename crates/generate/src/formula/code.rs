//! The code of an expression, and calling it.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use pilebase::position::{FEW_AXES, Positions};
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Formula, MarkedRow, RowEvaluator, RowFormula};
use pilebase_rules::ir::{Bounds, Expr};

use crate::compiled::{Code, Emit, Emitter};

/// A smaller table is interpreted before the code would be ready.
const FEWEST_CELLS: u64 = 1 << 14;
/// The halves of so many values cannot overflow their sums.
const MOST_WORDS: usize = 1 << 24;
/// A value's number is -1, or fits in 32 bits.
const NUMBERS: Bounds = Bounds::new(-1, u32::MAX as i64);

/// What the code reads and writes. It returns 1, or 0 if it gives up.
#[derive(Default)]
#[repr(C)]
struct Arguments {
    marks: i64,
    words: i64,
    variable: i64,
    first: [i64; FEW_AXES],
    /// The sums of the high and of the low halves of the values.
    high: i64,
    low: i64,
}

pub(super) struct CompiledFormula {
    code: Code,
    reads_variable: bool,
}

impl CompiledFormula {
    pub fn new(game: &Game, formula: &Formula) -> Option<CompiledFormula> {
        let (expr, variables, _) = formula.parts();
        let cells = game.numbering().cells();
        match game.positions() {
            Positions::Coordinates(_)
                if cells >= FEWEST_CELLS
                    && variables.len() <= 1
                    && game.axes().len() <= FEW_AXES => {}
            Positions::Coordinates(_) | Positions::Bags(_) => return None,
        }
        let is_read = |&&slot: &&usize| expr.has_term(&mut |term| *term == Expr::Variable(slot));
        let variable = variables.iter().find(is_read).copied();
        Some(CompiledFormula {
            code: Code::new(game, cells, |emitter| emit(emitter, formula, variable)).ok()?,
            reads_variable: variable.is_some(),
        })
    }
}

impl RowFormula for CompiledFormula {
    fn reads_variable(&self) -> bool {
        self.reads_variable
    }

    fn evaluator(&self) -> Box<RowEvaluator<'_>> {
        let mut caller = self.code.caller();
        let mut arguments = Arguments::default();
        Box::new(move |row: MarkedRow| {
            let words = row.marks.len();
            if words > MOST_WORDS || self.reads_variable && row.variable.len() < 64 * words {
                return None;
            }
            arguments.marks = row.marks.as_mut_ptr() as i64;
            arguments.words = words as i64;
            arguments.variable = row.variable.as_ptr() as i64;
            arguments.first[..row.first.len()].copy_from_slice(row.first);
            // SAFETY: the code was emitted for these arguments. It stays within the words of
            // the marks, and reads a variable for each of their bits. It checks the positions
            // against the axes, and the variable against its bounds.
            #[allow(unsafe_code)]
            let is_done = unsafe { caller.call(&mut arguments) } == 1;
            is_done.then(|| (i128::from(arguments.high) << 32) + i128::from(arguments.low))
        })
    }
}

fn emit(emitter: &mut Emitter, formula: &Formula, variable: Option<usize>) -> Emit {
    let (expr, _, slots) = formula.parts();
    emitter.make_slots(slots);
    let first = emitter.position_argument(offset_of!(Arguments, first));
    (0..first.len() - 1).for_each(|axis| emitter.branch_off_axis(&first, axis, emitter.give_up));
    let [high, low] = [(); 2].map(|()| emitter.variable_of(0));
    each_mark(emitter, &mut |emitter, x| {
        place(emitter, &first, x);
        if let Some(slot) = variable {
            let values = emitter.argument(offset_of!(Arguments, variable));
            let address = emitter.word_address(values, x);
            let number = emitter.load(address, 0);
            emitter.branch_outside(number, NUMBERS, emitter.give_up);
            let number = emitter.bounded(number, NUMBERS);
            emitter.bind(slot, number);
        }
        let value = emitter.value(expr)?;
        let half = emitter.int(32);
        let halves = [
            emitter.builder.ins().sshr(value, half),
            emitter.masked(value, u32::MAX.into()),
        ];
        for (sum, half) in [high, low].into_iter().zip(halves) {
            let before = emitter.builder.use_var(sum);
            let after = emitter.builder.ins().iadd(before, half);
            emitter.builder.def_var(sum, after);
        }
        Ok(value)
    })?;
    for (sum, offset) in [
        (high, offset_of!(Arguments, high)),
        (low, offset_of!(Arguments, low)),
    ] {
        let sum = emitter.builder.use_var(sum);
        emitter.set_argument(offset, sum);
    }
    let done = emitter.int(1);
    emitter.builder.ins().return_(&[done]);
    emitter.returning(emitter.give_up, |emitter| emitter.int(0));
    Ok(())
}

/// Takes up the position that is `x` along the row.
fn place(emitter: &mut Emitter, first: &[Value], x: Value) {
    let mut position = first.to_vec();
    if let Some(last) = position.last_mut() {
        *last = emitter.builder.ins().iadd(*last, x);
    }
    emitter.branch_off_axis(&position, position.len() - 1, emitter.give_up);
    emitter.place(&position);
}

/// Emits `body` for the place of each mark, and keeps the marks for which it is not 0.
fn each_mark(
    emitter: &mut Emitter,
    body: &mut dyn FnMut(&mut Emitter, Value) -> Emit<Value>,
) -> Emit {
    let words = emitter.argument(offset_of!(Arguments, words));
    let (first, last) = (emitter.int(0), emitter.plus(words, -1));
    emitter.count(first, last, &mut |emitter, word, _| {
        let marks = emitter.argument(offset_of!(Arguments, marks));
        let address = emitter.word_address(marks, word);
        let all = emitter.load(address, 0);
        let (left, kept) = (emitter.variable(all), emitter.variable_of(0));
        let (head, done) = (emitter.block(), emitter.block());
        emitter.branch_unless(all, done);
        emitter.enter(head);

        let marks = emitter.builder.use_var(left);
        let bit = emitter.builder.ins().ctz(marks);
        let x = emitter.times_plus(word, 64, bit);
        let value = body(emitter, x)?;
        let holds = emitter.compare(value, IntCC::NotEqual, 0);
        let holds = emitter.builder.ins().uextend(I64, holds);
        let mark = emitter.builder.ins().ishl(holds, bit);
        let before = emitter.builder.use_var(kept);
        let after = emitter.builder.ins().bor(before, mark);
        emitter.builder.def_var(kept, after);
        let lower = emitter.plus(marks, -1);
        let rest = emitter.builder.ins().band(marks, lower);
        emitter.builder.def_var(left, rest);
        emitter.branch_if(rest, head);

        emitter.enter(done);
        let kept = emitter.builder.use_var(kept);
        emitter.store(address, 0, kept);
        Ok(())
    })
}
