//! The inner loop of a row as code: settles cell after cell, stopping at the first winning move.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_frontend::Variable;
use pilebase::Outcome;
use pilebase_rules::ir::Rule;

use super::scanner::ScannerArguments;
use super::store::RingLayout;
use crate::compiled::{Emit, Emitter, Exits};
use crate::plan::rows::RowProgram;

pub(super) fn scan(emitter: &mut Emitter, program: &RowProgram, layout: RingLayout) -> Emit {
    let scan = Scan {
        program,
        layout,
        ring: emitter.argument(offset_of!(ScannerArguments, ring)),
        row: emitter.argument(offset_of!(ScannerArguments, row)),
        won: emitter.argument(offset_of!(ScannerArguments, won)),
        moved: emitter.argument(offset_of!(ScannerArguments, moved)),
    };
    let first = emitter.argument(offset_of!(ScannerArguments, first));
    let last = emitter.argument(offset_of!(ScannerArguments, last));
    let mut position = emitter.position_argument(offset_of!(ScannerArguments, position));

    let reached = emitter.variable(first);
    emitter.count(first, last, &mut |emitter, x, _| {
        emitter.builder.def_var(reached, x);
        position[program.frame.row_axis()] = scan.coordinate(emitter, x);
        scan.settle(emitter, x, &position)
    })?;
    let end = emitter.plus(last, 1);
    emitter.builder.ins().return_(&[end]);
    emitter.returning(emitter.give_up, |emitter| emitter.builder.use_var(reached));
    Ok(())
}

/// The plan, and the addresses among the arguments.
struct Scan<'a> {
    program: &'a RowProgram,
    layout: RingLayout,
    ring: Value,
    row: Value,
    won: Value,
    moved: Value,
}

/// What is known of the cell in hand.
#[derive(Clone, Copy)]
struct CellState {
    won: Variable,
    moved: Variable,
    /// Goes on to the next cell, and leaves this one won.
    next: Block,
}

/// Where to go with each sort of target.
#[derive(Clone, Copy)]
struct Verdicts {
    no_move: Block,
    does_not_win: Block,
    wins: Block,
}

impl Verdicts {
    fn of_ending(self, outcome: Outcome) -> Block {
        if outcome == Outcome::Lose {
            self.wins
        } else {
            self.does_not_win
        }
    }
}

impl Scan<'_> {
    /// The coordinate of cell `x` on the row's axis.
    fn coordinate(&self, emitter: &mut Emitter, x: Value) -> Value {
        let along = self.program.frame.along();
        let origin = emitter.int(self.program.frame.origin(along));
        emitter.times_plus(x, if along.descending { -1 } else { 1 }, origin)
    }

    /// Sets the bit of cell `x` if it is lost.
    fn settle(&self, emitter: &mut Emitter, x: Value, position: &[Value]) -> Emit {
        let misere = emitter.game.is_misere();
        let lose = emitter.block();
        let cell = self.known(emitter, x);
        emitter.place(position);

        if self.program.ends.is_none() {
            emitter.endings(|emitter, outcome, otherwise| {
                let over = if outcome == Outcome::Lose {
                    lose
                } else {
                    cell.next
                };
                emitter.jump_then(over, otherwise);
            })?;
        }
        self.moves(emitter, cell)?;
        skip_if_won(emitter, cell);
        if misere {
            let moved = emitter.builder.use_var(cell.moved);
            emitter.branch_unless(moved, cell.next);
        }

        emitter.enter(lose);
        set_bit(emitter, self.row, x);
        emitter.enter(cell.next);
        Ok(())
    }

    /// What the regular moves found, if there are any.
    fn known(&self, emitter: &mut Emitter, x: Value) -> CellState {
        let has_regular = !self.program.shapes.is_empty();
        let keeps_moved = has_regular && emitter.game.is_misere();
        let mut flag = |words, is_kept| {
            let known = if is_kept {
                emitter.load_bit(words, x)
            } else {
                emitter.int(0)
            };
            emitter.variable(known)
        };
        CellState {
            won: flag(self.won, has_regular),
            moved: flag(self.moved, keeps_moved),
            next: emitter.block(),
        }
    }

    /// Every doubtful move runs, so that no error hides. The irregular ones stop at a win.
    fn moves(&self, emitter: &mut Emitter, cell: CellState) -> Emit {
        let (doubtful, irregular) = emitter
            .game
            .program()
            .moves
            .split_at(self.program.doubtful.len());
        for rule in doubtful {
            self.rule(emitter, rule, cell)?;
        }
        if !irregular.is_empty() {
            skip_if_won(emitter, cell);
        }
        emitter.proved = true;
        for rule in irregular {
            self.rule(emitter, rule, cell)?;
        }
        Ok(())
    }

    fn rule(&self, emitter: &mut Emitter, rule: &Rule, cell: CellState) -> Emit {
        emitter.clauses(&rule.clauses, &mut |emitter| {
            let verdicts = Verdicts {
                wins: emitter.block(),
                does_not_win: emitter.block(),
                no_move: emitter.block(),
            };
            let target = emitter.coordinates(&rule.parts[0].position)?;
            self.look(emitter, &target, verdicts)?;

            emitter.set(cell.won, 1);
            let after_a_win = if emitter.proved {
                cell.next
            } else {
                verdicts.no_move
            };
            emitter.jump_then(after_a_win, verdicts.does_not_win);
            emitter.set(cell.moved, 1);
            emitter.enter(verdicts.no_move);
            Ok(())
        })
    }

    /// Branches on what a target holds, and goes on to fill the block in which it wins.
    fn look(&self, emitter: &mut Emitter, target: &[Value], verdicts: Verdicts) -> Emit {
        let beyond = emitter.block();
        emitter.land(
            self.program.frame.coordinates(),
            target,
            Exits {
                below: verdicts.no_move,
                beyond,
            },
        );
        let is_lost = self.stored_bit(emitter, target);
        emitter.branch_on(is_lost, IntCC::NotEqual, 0, verdicts.wins);

        emitter.jump_then(verdicts.does_not_win, beyond);
        emitter.endings_at(target, |emitter, outcome, otherwise| {
            emitter.jump_then(verdicts.of_ending(outcome), otherwise);
        })?;
        emitter.jump_then(emitter.give_up, verdicts.wins);
        Ok(())
    }

    /// The ring's bit for a position inside the axes.
    fn stored_bit(&self, emitter: &mut Emitter, position: &[Value]) -> Value {
        let frame = &self.program.frame;
        let row = emitter.linear(&frame.number(frame.outer()), position);
        let column = emitter.linear(&frame.number(&[frame.along()]), position);
        let slot = emitter.masked(row, self.layout.mask as i64);
        let words = emitter.times_plus(slot, 8 * self.layout.stride as i64, self.ring);
        emitter.load_bit(words, column)
    }
}

fn skip_if_won(emitter: &mut Emitter, cell: CellState) {
    let won = emitter.builder.use_var(cell.won);
    emitter.branch_if(won, cell.next);
}

fn set_bit(emitter: &mut Emitter, words: Value, at: Value) {
    let address = emitter.bit_address(words, at);
    let before = emitter.load(address, 0);
    let one = emitter.int(1);
    // Cranelift's shifts take their count modulo 64.
    let own = emitter.builder.ins().ishl(one, at);
    let after = emitter.builder.ins().bor(before, own);
    emitter.store(address, 0, after);
}
