//! Listing a position's moves, as code.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_frontend::Variable;
use pilebase::Outcome;
use pilebase_rules::ir::Rule;

use super::Edge;
use super::expander::{ExpanderArguments, FULL, GAVE_UP};
use crate::compiled::{Emit, Emitter, Exits};

/// Where edges go.
#[derive(Clone, Copy)]
struct Room {
    next: Variable,
    end: Value,
    full: Block,
}

impl Room {
    fn push(self, emitter: &mut Emitter, edge: Value) {
        let at = emitter.builder.use_var(self.next);
        let is_full = emitter.builder.ins().icmp(IntCC::Equal, at, self.end);
        emitter.branch_if(is_full, self.full);
        emitter.store(at, edge);
        let next = emitter.plus(at, size_of::<Edge>() as i64);
        emitter.builder.def_var(self.next, next);
    }

    fn push_ended(self, emitter: &mut Emitter, outcome: Outcome) {
        let edge = ended_edge(emitter, outcome);
        self.push(emitter, edge);
    }
}

fn ended_edge(emitter: &mut Emitter, outcome: Outcome) -> Value {
    emitter.int(Edge::ended(outcome).0 as i64)
}

pub(super) fn moves(emitter: &mut Emitter) -> Emit {
    let start = emitter.argument(offset_of!(ExpanderArguments, start));
    let end = emitter.argument(offset_of!(ExpanderArguments, end));
    let room = Room {
        next: emitter.variable(start),
        end,
        full: emitter.block(),
    };
    let position = emitter.position_argument(offset_of!(ExpanderArguments, position));
    emitter.place(&position);

    emitter.endings(&position, |emitter, outcome, otherwise| {
        let ended = ended_edge(emitter, outcome);
        emitter.builder.ins().return_(&[ended]);
        emitter.builder.switch_to_block(otherwise);
    })?;
    for rule in &emitter.game.program().moves {
        let target = if rule.is_sum() { sum } else { single };
        emitter.clauses(&rule.clauses, &mut |emitter| target(emitter, rule, room))?;
    }
    let next = emitter.builder.use_var(room.next);
    emitter.builder.ins().return_(&[next]);

    emitter.returning(room.full, |emitter| emitter.int(FULL));
    emitter.returning(emitter.give_up, |emitter| emitter.int(GAVE_UP));
    Ok(())
}

/// The cell of a target, if it is in the table.
fn cell(emitter: &mut Emitter, target: &[Value], exits: Exits) -> Value {
    let offsets = emitter.land(target, exits);
    let mut cell = emitter.int(0);
    for (offset, axis) in offsets.into_iter().zip(emitter.grid.axes()) {
        cell = emitter.times_plus(cell, axis.size() as i64, offset);
    }
    cell
}

fn single(emitter: &mut Emitter, rule: &Rule, room: Room) -> Emit {
    let beyond = emitter.block();
    let after = emitter.block();
    let target = emitter.coordinates(&rule.parts[0].position)?;
    let edge = cell(
        emitter,
        &target,
        Exits {
            below: after,
            beyond,
        },
    );
    room.push(emitter, edge);

    emitter.jump_then(after, beyond);
    emitter.endings(&target, |emitter, outcome, otherwise| {
        room.push_ended(emitter, outcome);
        emitter.jump_then(after, otherwise);
    })?;
    emitter.jump_then(emitter.give_up, after);
    Ok(())
}

/// The parts' edges, each with `MORE` but the last. Where a loop makes the last part, it is not
/// known which that is, so an edge of value 0 ends the move.
///
/// A part below an axis takes the move back, but only once the other parts have had their chance
/// to fail.
fn sum(emitter: &mut Emitter, rule: &Rule, room: Room) -> Emit {
    let start = emitter.builder.use_var(room.next);
    let is_legal = emitter.variable_of(1);
    let last_is_known = rule
        .parts
        .last()
        .is_some_and(|part| part.clauses.is_empty());
    for (at, part) in rule.parts.iter().enumerate() {
        let is_last = last_is_known && at + 1 == rule.parts.len();
        let more = if is_last { 0 } else { Edge::MORE as i64 };
        emitter.clauses(&part.clauses, &mut |emitter| {
            let below = emitter.block();
            let after = emitter.block();
            let target = emitter.coordinates(&part.position)?;
            let cell = cell(
                emitter,
                &target,
                Exits {
                    below,
                    beyond: emitter.give_up,
                },
            );
            let edge = emitter.plus(cell, more);
            room.push(emitter, edge);

            emitter.jump_then(after, below);
            emitter.set(is_legal, 0);
            emitter.enter(after);
            Ok(())
        })?;
    }
    if !last_is_known {
        room.push_ended(emitter, Outcome::Lose);
    }

    let is_legal = emitter.builder.use_var(is_legal);
    let end = emitter.builder.use_var(room.next);
    let next = emitter.builder.ins().select(is_legal, end, start);
    emitter.builder.def_var(room.next, next);
    Ok(())
}
