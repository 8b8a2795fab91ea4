//! Listing a position's moves as code, for the engines that see a graph.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_frontend::Variable;
use pilebase::Outcome;
use pilebase::position::MAX_AXES;
use pilebase_rules::Game;
use pilebase_rules::ir::Rule;

use super::emitter::{Emit, Emitter};
use super::{Code, Unsupported};
use crate::engines::graph::{Edge, Status};
use crate::plan::Engine;

/// Where each argument is: the room for edges, then the position.
const START: usize = 0;
const END: usize = 1;
const POSITION: usize = 2;

/// The code returns the end of the edges that it wrote, or one of these, or an ended game's `Edge`.
const GAVE_UP: i64 = 0;
const FULL: i64 = 1;
/// A position with more edges is left to the interpreter, which asks whether memory allows.
const MAX_EDGES: usize = 1 << 24;

pub(crate) struct Expander {
    code: Code,
    arguments: [i64; POSITION + MAX_AXES],
    edges: Vec<Edge>,
}

impl Expander {
    pub fn new(game: &Game, engine: Engine) -> Result<Expander, Unsupported> {
        Ok(Expander {
            code: Code::new(game, engine, emit)?,
            arguments: [0; _],
            edges: vec![Edge(0); 16],
        })
    }

    /// `None` if the interpreter must take this position.
    #[inline]
    pub fn expand(&mut self, position: &[i64]) -> Option<Status<'_>> {
        self.arguments[POSITION..]
            .iter_mut()
            .zip(position)
            .for_each(|(own, &x)| *own = x);
        loop {
            let room = self.edges.as_mut_ptr_range();
            (self.arguments[START], self.arguments[END]) = (room.start as i64, room.end as i64);
            // SAFETY: the code compares with the end of the room before each edge that it writes.
            #[allow(unsafe_code)]
            let result = unsafe { (self.code.entry)(self.arguments.as_ptr()) };
            match result {
                FULL if self.edges.len() < MAX_EDGES => {
                    self.edges.resize(2 * self.edges.len(), Edge(0))
                }
                FULL | GAVE_UP => return None,
                end if (self.arguments[START]..=self.arguments[END]).contains(&end) => {
                    return Some(Status::Open(
                        &self.edges[..(end - self.arguments[START]) as usize / 8],
                    ));
                }
                ended => return Edge(ended as u64).target().err().map(Status::Ended),
            }
        }
    }
}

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
        let next = emitter.plus(at, 8);
        emitter.builder.def_var(self.next, next);
    }

    fn push_ended(self, emitter: &mut Emitter, outcome: Outcome) {
        let edge = emitter.int(Edge::ended(outcome).0 as i64);
        self.push(emitter, edge);
    }
}

fn emit(emitter: &mut Emitter, arguments: Value) -> Emit {
    let (start, end) = (emitter.load(arguments, START), emitter.load(arguments, END));
    let room = Room {
        next: emitter.variable(start),
        end,
        full: emitter.block(),
    };
    let position: Vec<Value> = (0..emitter.grid.axes().len())
        .map(|axis| emitter.load(arguments, POSITION + axis))
        .collect();
    emitter.slots[..position.len()].copy_from_slice(&position);
    emitter.endings(&position, |emitter, outcome, after| {
        let ended = emitter.int(Edge::ended(outcome).0 as i64);
        emitter.builder.ins().return_(&[ended]);
        emitter.builder.switch_to_block(after);
    })?;
    for rule in &emitter.game.program().moves {
        emitter.clauses(&rule.clauses, &mut |emitter| {
            if rule.is_sum() {
                sum(emitter, rule, room)
            } else {
                single(emitter, rule, room)
            }
        })?;
    }
    let next = emitter.builder.use_var(room.next);
    emitter.builder.ins().return_(&[next]);
    emitter.returning(room.full, |emitter| emitter.int(FULL));
    emitter.returning(emitter.give_up, |emitter| emitter.int(GAVE_UP));
    Ok(())
}

/// The cell of a target, if it is in the table.
fn cell(emitter: &mut Emitter, target: &[Value], below: Block, outside: Block) -> Value {
    let (offsets, zero) = (emitter.land(target, below, outside), emitter.int(0));
    offsets
        .into_iter()
        .zip(emitter.grid.axes())
        .fold(zero, |cell, (offset, axis)| {
            emitter.times_plus(cell, axis.size() as i64, offset)
        })
}

fn single(emitter: &mut Emitter, rule: &Rule, room: Room) -> Emit {
    let (outside, after) = (emitter.block(), emitter.block());
    let target = emitter.coordinates(&rule.parts[0].position)?;
    let edge = cell(emitter, &target, after, outside);
    room.push(emitter, edge);
    emitter.jump_then(after, outside);
    emitter.endings(&target, |emitter, outcome, next| {
        room.push_ended(emitter, outcome);
        emitter.jump_then(after, next);
    })?;
    emitter.jump_then(emitter.give_up, after);
    Ok(())
}

/// The parts' edges, each with `MORE`, then one of value 0 that ends the move. A part below an
/// axis takes the move back, but only once the other parts have had their chance to fail.
fn sum(emitter: &mut Emitter, rule: &Rule, room: Room) -> Emit {
    let (start, one) = (emitter.builder.use_var(room.next), emitter.int(1));
    let is_legal = emitter.variable(one);
    let ends_plainly = rule
        .parts
        .last()
        .is_some_and(|part| part.clauses.is_empty());
    for (at, part) in rule.parts.iter().enumerate() {
        let more = if ends_plainly && at + 1 == rule.parts.len() {
            0
        } else {
            Edge::MORE as i64
        };
        emitter.clauses(&part.clauses, &mut |emitter| {
            let (below, after) = (emitter.block(), emitter.block());
            let target = emitter.coordinates(&part.position)?;
            let cell = cell(emitter, &target, below, emitter.give_up);
            let edge = emitter.plus(cell, more);
            room.push(emitter, edge);
            emitter.jump_then(after, below);
            emitter.set(is_legal, 0);
            emitter.enter(after);
            Ok(())
        })?;
    }
    if !ends_plainly {
        room.push_ended(emitter, Outcome::Lose);
    }
    let (is_legal, end) = (
        emitter.builder.use_var(is_legal),
        emitter.builder.use_var(room.next),
    );
    let next = emitter.builder.ins().select(is_legal, end, start);
    emitter.builder.def_var(room.next, next);
    Ok(())
}
