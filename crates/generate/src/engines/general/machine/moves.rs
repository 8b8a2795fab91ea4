//! The lines of the rules as code that shows a tally the key of each target.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use pilebase::Outcome;
use pilebase_rules::ir::{Clause, Rule};

use super::cells::Cells;
use super::runner::Arguments;
use super::tallies::Tally;
use super::walks::{self, Walk};
use crate::compiled::{Emit, Emitter, Exits};
use crate::plan::general::{Course, GridCourse, Trust};

#[derive(Clone, Copy)]
pub(super) struct Moves<'a> {
    pub cells: Cells<'a>,
    pub tally: Tally<'a>,
}

impl Moves<'_> {
    /// The lines that may fail come first and run to their end, so that no error hides behind a
    /// win. The others stop at one.
    pub fn all(self, emitter: &mut Emitter) -> Emit {
        let lines = emitter.game.lines().iter().zip(&self.cells.job.plan.lines);
        let (doubtful, safe): (Vec<_>, Vec<_>) =
            lines.partition(|(_, trust)| trust.misgiving().is_some());
        emitter.proved = false;
        for &(rule, &trust) in &doubtful {
            self.line(emitter, rule, trust)?;
        }
        if !doubtful.is_empty() {
            self.tally.stop_if_won(emitter);
        }
        emitter.proved = true;
        safe.into_iter()
            .try_for_each(|(rule, &trust)| self.line(emitter, rule, trust))
    }

    fn line(self, emitter: &mut Emitter, rule: &Rule, trust: Trust) -> Emit {
        let Course::Grid(course) = &self.cells.job.plan.course else {
            let bag = emitter.argument(offset_of!(Arguments, bag));
            return emitter.plays(bag, rule, &mut |emitter| self.play(emitter, bag, rule));
        };
        let line = GridLine {
            moves: self,
            course,
            rule,
            stays_inside: matches!(trust, Trust::Inside),
        };
        match Walk::of(rule).filter(|_| line.stays_inside && self.tally.has_seen_bits()) {
            Some(walk) => emitter.clauses(walk.outer, &mut |emitter| line.walk(emitter, &walk)),
            None => line.one_by_one(emitter, &rule.clauses),
        }
    }

    fn play(self, emitter: &mut Emitter, bag: Value, rule: &Rule) -> Emit {
        let (below, beyond) = (emitter.block(), emitter.cold_block());
        let rank = emitter.put_down(bag, rule, Exits { below, beyond })?;
        self.tally.add_cell(emitter, rank);
        emitter.jump_then(below, beyond);
        emitter.endings_of_play(bag, self.ended_then(below))?;
        emitter.jump_then(emitter.give_up, below);
        Ok(())
    }

    /// What follows an end line that holds of a target.
    fn ended_then(self, after: Block) -> impl FnMut(&mut Emitter, Outcome, Block) {
        move |emitter, outcome, otherwise| {
            self.tally.add_ended(emitter, outcome);
            emitter.jump_then(after, otherwise);
        }
    }
}

/// A `move` line.
#[derive(Clone, Copy)]
struct GridLine<'a> {
    moves: Moves<'a>,
    course: &'a GridCourse,
    rule: &'a Rule,
    stays_inside: bool,
}

impl GridLine<'_> {
    fn one_by_one(self, emitter: &mut Emitter, clauses: &[Clause]) -> Emit {
        let is_fixed = self.rule.parts.iter().all(|part| part.clauses.is_empty());
        emitter.clauses(clauses, &mut |emitter| match self.rule.is_sum() {
            false => self.single(emitter),
            true if is_fixed => self.fixed_sum(emitter),
            true => self.computed_sum(emitter),
        })
    }

    /// The whole of the last loop at once, unless it is short or meets an unsolved position.
    fn walk(self, emitter: &mut Emitter, walk: &Walk) -> Emit {
        let (one_by_one, after) = (emitter.block(), emitter.block());
        let (low, high) = (emitter.value(walk.low)?, emitter.value(walk.high)?);
        emitter.branch_comparing(low, IntCC::SignedGreaterThanOrEqual, high, one_by_one);
        let width = emitter.builder.ins().isub(high, low);
        let count = emitter.plus(width, walk.inclusive.into());
        emitter.branch_on(count, IntCC::SignedLessThan, walks::SHORTEST, one_by_one);

        let cells = emitter.int(self.course.frame.cells() as i64);
        let mut arguments = vec![self.moves.cells.keys, cells, count];
        let second = emitter.plus(low, 1);
        for part in self.rule.parts.iter().cycle().take(2) {
            let mut index_at = |item| -> Emit<Value> {
                emitter.bind(walk.slot, item);
                let target = emitter.coordinates(&part.position)?;
                Ok(emitter.linear(&self.course.index, &target))
            };
            let (first, next) = (index_at(low)?, index_at(second)?);
            arguments.extend([first, emitter.builder.ins().isub(next, first)]);
        }
        let function = match self.rule.parts.len() {
            1 => walks::values_seen::<1> as *const (),
            _ => walks::values_seen::<2> as *const (),
        };
        let seen = emitter.call_rust(function, &arguments);
        emitter.branch_unless(seen, one_by_one);
        self.moves.tally.add_seen(emitter, seen);

        emitter.jump_then(after, one_by_one);
        self.one_by_one(emitter, &self.rule.clauses[walk.outer.len()..])?;
        emitter.enter(after);
        Ok(())
    }

    /// The index of a target, if it is in the table.
    fn land(self, emitter: &mut Emitter, target: &[Value], exits: Exits) -> Value {
        if !self.stays_inside {
            emitter.land(self.course.frame.coordinates(), target, exits);
        }
        let index = emitter.linear(&self.course.index, target);
        if self.stays_inside {
            // Memory is guarded by a check, and not by a proof.
            self.moves.cells.check(emitter, index);
        }
        index
    }

    fn single(self, emitter: &mut Emitter) -> Emit {
        let (below, beyond) = (emitter.block(), emitter.cold_block());
        let target = emitter.coordinates(&self.rule.parts[0].position)?;
        let index = self.land(emitter, &target, Exits { below, beyond });
        self.moves.tally.add_cell(emitter, index);
        emitter.jump_then(below, beyond);
        if !self.stays_inside {
            emitter.endings_at(&target, self.moves.ended_then(below))?;
        }
        emitter.jump_then(emitter.give_up, below);
        Ok(())
    }

    /// All parts have their chance to fail, and then to be below an axis, before any is looked up.
    fn fixed_sum(self, emitter: &mut Emitter) -> Emit {
        let (below, beyond) = (emitter.block(), emitter.give_up);
        let mut targets = Vec::new();
        for part in &self.rule.parts {
            targets.push(emitter.coordinates(&part.position)?);
        }
        let land = |target: &Vec<Value>| self.land(emitter, target, Exits { below, beyond });
        let indices: Vec<Value> = targets.iter().map(land).collect();
        let mut sum = emitter.int(0);
        for index in indices {
            let key = self.moves.tally.key_of_part(emitter, index);
            sum = emitter.builder.ins().bxor(sum, key);
        }
        self.moves.tally.add_sum(emitter, sum);
        emitter.enter(below);
        Ok(())
    }

    /// A part below an axis takes the move back, with whatever its other parts were waiting for.
    fn computed_sum(self, emitter: &mut Emitter) -> Emit {
        let tally = self.moves.tally;
        let waiting = emitter.builder.use_var(tally.waiting);
        let (sum, is_legal) = (emitter.variable_of(0), emitter.variable_of(1));
        for part in &self.rule.parts {
            emitter.clauses(&part.clauses, &mut |emitter| {
                let (below, after, beyond) = (emitter.block(), emitter.block(), emitter.give_up);
                let target = emitter.coordinates(&part.position)?;
                let index = self.land(emitter, &target, Exits { below, beyond });
                let key = tally.key_of_part(emitter, index);
                let before = emitter.builder.use_var(sum);
                let with_part = emitter.builder.ins().bxor(before, key);
                emitter.builder.def_var(sum, with_part);

                emitter.jump_then(after, below);
                emitter.set(is_legal, 0);
                emitter.enter(after);
                Ok(())
            })?;
        }
        let (illegal, after) = (emitter.block(), emitter.block());
        let [is_legal, sum] = [is_legal, sum].map(|own| emitter.builder.use_var(own));
        emitter.branch_unless(is_legal, illegal);
        tally.add_sum(emitter, sum);
        emitter.jump_then(after, illegal);
        emitter.builder.def_var(tally.waiting, waiting);
        emitter.enter(after);
        Ok(())
    }
}
