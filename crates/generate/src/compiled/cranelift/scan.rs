//! The inner loop of a row as code: settles cell after cell, stopping at the first winning move.

use std::ops::Range;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use pilebase::Outcome;
use pilebase::position::MAX_AXES;
use pilebase_rules::Game;

use super::emitter::{Emit, Emitter};
use super::{Code, Unsupported};
use crate::engines::rows::{Known, Ring};
use crate::plan::Engine;
use crate::plan::rows::{Program, Step};

/// Where each argument is; the position follows them.
const RING: usize = 0;
const ROW: usize = 1;
const WON: usize = 2;
const MOVED: usize = 3;
const FIRST: usize = 4;
const LAST: usize = 5;
const POSITION: usize = 6;

pub(crate) struct Scanner {
    code: Code,
    arguments: [i64; POSITION + MAX_AXES],
    row_length: usize,
    /// The words that the ring must have from its first row on.
    ring_words: usize,
}

impl Scanner {
    /// `game` has the program's doubtful moves, then its irregular ones.
    pub fn new(
        game: &Game,
        program: &Program,
        ring: &Ring,
        engine: Engine,
    ) -> Result<Scanner, Unsupported> {
        let code = Code::new(game, engine, |emitter, arguments| {
            Scan {
                program,
                stride: ring.stride as i64,
                mask: ring.mask as i64,
            }
            .emit(emitter, arguments)
        })?;
        let ring_words = program.frame.rows().min(ring.mask + 1) as usize * ring.stride;
        Ok(Scanner {
            code,
            arguments: [0; _],
            row_length: program.frame.row_length().min(64 * ring.stride),
            ring_words,
        })
    }

    /// Sets the bit of each lost cell, and gives the first cell that it did not settle.
    #[inline]
    pub fn scan(
        &mut self,
        ring: &mut Ring,
        row: u64,
        position: &[i64],
        known: Known,
        cells: Range<usize>,
    ) -> usize {
        let covers = |words: &[u64]| {
            known.base.is_multiple_of(64)
                && known.base <= cells.start
                && cells.end - known.base <= 64 * words.len()
        };
        let own = ring.from(0).len() - ring.from(row).len();
        let words = ring.from(0);
        let fits =
            cells.end <= self.row_length && self.ring_words <= words.len() && own < self.ring_words;
        if cells.is_empty() || !fits || !covers(known.won) || !covers(known.moved) {
            return cells.start;
        }
        let from_cell_0 =
            |words: &[u64]| (words.as_ptr() as i64).wrapping_sub(known.base as i64 / 8);
        let start = words.as_mut_ptr() as i64;
        let arguments = [
            start,
            start + 8 * own as i64,
            from_cell_0(known.won),
            from_cell_0(known.moved),
            cells.start as i64,
            cells.end as i64 - 1,
        ];
        self.arguments[..POSITION].copy_from_slice(&arguments);
        self.arguments[POSITION..]
            .iter_mut()
            .zip(position)
            .for_each(|(own, &x)| *own = x);
        // SAFETY: the code reads `won` and `moved` and writes this row at `cells` only, which
        // were checked above. It reads the ring only at targets that it has checked against
        // the axes, and those lie within `ring_words`.
        #[allow(unsafe_code)]
        let stopped = unsafe { (self.code.entry)(self.arguments.as_ptr()) };
        stopped as usize
    }
}

struct Scan<'a> {
    program: &'a Program,
    stride: i64,
    mask: i64,
}

impl Scan<'_> {
    fn emit(&self, emitter: &mut Emitter, arguments: Value) -> Emit {
        let (frame, game) = (&self.program.frame, emitter.game);
        let [ring, row, won_bits, moved_bits, first, last] =
            [RING, ROW, WON, MOVED, FIRST, LAST].map(|at| emitter.load(arguments, at));
        let mut position: Vec<Value> = (0..frame.order.len())
            .map(|axis| emitter.load(arguments, POSITION + axis))
            .collect();
        let reached = emitter.variable(first);
        emitter.count(first, last, &mut |emitter, x, _| {
            let (lose, next) = (emitter.block(), emitter.block());
            emitter.builder.def_var(reached, x);
            let origin = emitter.int(frame.origin(frame.along()));
            position[frame.row_axis()] =
                emitter.times_plus(x, if frame.along().descending { -1 } else { 1 }, origin);
            emitter.slots[..position.len()].copy_from_slice(&position);

            let is_alone = self.program.shapes.is_empty();
            let [won, moved] =
                [(won_bits, true), (moved_bits, game.is_misere())].map(|(words, is_used)| {
                    let known = if is_used && !is_alone {
                        bit(emitter, words, x)
                    } else {
                        emitter.int(0)
                    };
                    emitter.variable(known)
                });
            if self.program.ends.is_none() {
                emitter.endings(&position, |emitter, outcome, after| {
                    emitter.jump_then(if outcome == Outcome::Lose { lose } else { next }, after)
                })?;
            }
            for (line, rule) in game.program().moves.iter().enumerate() {
                emitter.proved = line >= self.program.doubtful.len();
                if line == self.program.doubtful.len() {
                    let won = emitter.builder.use_var(won);
                    emitter.branch_if(won, next);
                }
                emitter.clauses(&rule.clauses, &mut |emitter| {
                    let (wins, legal, after) = (emitter.block(), emitter.block(), emitter.block());
                    let target = emitter.coordinates(&rule.parts[0].position)?;
                    self.look(emitter, ring, &target, [after, legal, wins])?;
                    emitter.set(won, 1);
                    emitter.jump_then(if emitter.proved { next } else { after }, legal);
                    emitter.set(moved, 1);
                    emitter.enter(after);
                    Ok(())
                })?;
            }
            let (won, moved) = (emitter.builder.use_var(won), emitter.builder.use_var(moved));
            emitter.branch_if(won, next);
            if game.is_misere() {
                emitter.branch_unless(moved, next);
            }
            emitter.enter(lose);
            let (address, one) = (word(emitter, row, x), emitter.int(1));
            let (before, own) = (emitter.load(address, 0), emitter.builder.ins().ishl(one, x));
            let after = emitter.builder.ins().bor(before, own);
            emitter.store(address, after);
            emitter.enter(next);
            Ok(())
        })?;
        let end = emitter.plus(last, 1);
        emitter.builder.ins().return_(&[end]);
        emitter.returning(emitter.give_up, |emitter| emitter.builder.use_var(reached));
        Ok(())
    }

    /// Goes to one block if a target is no move, to one if it does not win, and goes on in the third if it does.
    fn look(
        &self,
        emitter: &mut Emitter,
        ring: Value,
        target: &[Value],
        [illegal, legal, wins]: [Block; 3],
    ) -> Emit {
        let (frame, outside) = (&self.program.frame, emitter.block());
        let offsets = emitter.land(target, illegal, outside);
        let count = |emitter: &mut Emitter, step: Step| {
            let last = emitter.int(frame.size(step.axis) as i64 - 1);
            if step.descending {
                emitter.builder.ins().isub(last, offsets[step.axis])
            } else {
                offsets[step.axis]
            }
        };
        let mut row = emitter.int(0);
        for &step in frame.outer() {
            let own = count(emitter, step);
            row = emitter.times_plus(row, frame.size(step.axis) as i64, own);
        }
        let (mask, column) = (emitter.int(self.mask), count(emitter, frame.along()));
        let slot = emitter.builder.ins().band(row, mask);
        let words = emitter.times_plus(slot, 8 * self.stride, ring);
        let is_lost = bit(emitter, words, column);
        emitter.branch_on(is_lost, IntCC::NotEqual, 0, wins);
        emitter.jump_then(legal, outside);
        emitter.endings(target, |emitter, outcome, after| {
            emitter.jump_then(
                if outcome == Outcome::Lose {
                    wins
                } else {
                    legal
                },
                after,
            )
        })?;
        emitter.jump_then(emitter.give_up, wins);
        Ok(())
    }
}

/// The address of the word that holds bit `at`.
fn word(emitter: &mut Emitter, words: Value, at: Value) -> Value {
    let six = emitter.int(6);
    let index = emitter.builder.ins().ushr(at, six);
    emitter.times_plus(index, 8, words)
}

fn bit(emitter: &mut Emitter, words: Value, at: Value) -> Value {
    let (address, one) = (word(emitter, words, at), emitter.int(1));
    let word = emitter.load(address, 0);
    let shifted = emitter.builder.ins().ushr(word, at);
    emitter.builder.ins().band(shifted, one)
}
