//! Rules as a circuit on the bits of a [packed](crate::packing) position. It knows no engine.
//!
//! Loops are unrolled, and a number is the few values that it may have, each under a condition. So
//! `lines` becomes a few gates, and a gate is one instruction for hundreds of positions. As with
//! [compiled](crate::compiled) code, a position where the rules may fail goes to the interpreter.

mod expressions;
mod gates;
mod symmetry;
mod values;

pub(crate) use gates::Wire;

use std::collections::HashMap;

use pilebase::Outcome;
use pilebase::position::{Constraint, Coordinates};
use pilebase_rules::Game;
use pilebase_rules::ir::{Expr, Op, Rule};

use crate::packing::Packing;
use gates::Gates;
use values::{Cases, Symbolic, constant};

/// The work that translating may take: about a tenth of a second.
const STEPS: usize = 1 << 22;
/// The most values of an axis.
const MOST_VALUES: u64 = 1 << 10;

/// Why rules have no circuit. It displays as the end of "interpreted, because".
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("that was asked for")]
    Asked,
    #[error("a move makes a sum")]
    Sums,
    #[error("an axis has more than {MOST_VALUES} values")]
    WideAxis,
    #[error("its loops are too long, or its numbers have too many values")]
    TooLarge,
}

type Translated<T> = Result<T, Refusal>;

/// All that the rules say of a position.
pub(crate) struct Circuit {
    /// The bits of a position.
    pub bits: usize,
    /// The two inputs of each gate.
    pub gates: Vec<[Wire; 2]>,
    /// Where each end line is the first that holds.
    pub ends: Vec<(Outcome, Wire)>,
    pub moves: Vec<UnrolledMove>,
    /// Where none of this can be trusted: the rules may fail, or a move may leave the table.
    pub doubt: Wire,
}

/// One way of satisfying the clauses of a `move` line.
pub(crate) struct UnrolledMove {
    /// It is false where the game is over.
    pub is_legal: Wire,
    /// The bits that may change, ascending, and what each becomes.
    pub changes: Vec<(usize, Wire)>,
}

impl Circuit {
    pub fn new(game: &Game, coordinates: &Coordinates, packing: &Packing) -> Translated<Circuit> {
        if game.has_sums() {
            return Err(Refusal::Sums);
        }
        if coordinates
            .axes()
            .iter()
            .any(|axis| axis.size() > MOST_VALUES)
        {
            return Err(Refusal::WideAxis);
        }
        let mut translator = Translator::new(game, coordinates, packing);
        let mut ends = Vec::new();
        for end in &game.program().ends {
            ends.push((end.outcome, translator.end_line(&end.condition)?));
        }
        let mut moves = Vec::new();
        for rule in &game.program().moves {
            translator.move_line(rule, &mut moves)?;
        }
        Ok(translator.finish(ends, moves))
    }

    /// The node of the first gate.
    pub fn first_gate(&self) -> usize {
        1 + self.bits
    }
}

struct Translator<'g> {
    coordinates: &'g Coordinates,
    packing: &'g Packing,
    gates: Gates,
    slots: Vec<Symbolic>,
    /// Lists of the rules, by their addresses.
    constants: HashMap<usize, Symbolic>,
    /// Where the expression in hand is evaluated.
    path: Wire,
    doubt: Wire,
    steps_left: usize,
}

impl<'g> Translator<'g> {
    fn new(game: &Game, coordinates: &'g Coordinates, packing: &'g Packing) -> Translator<'g> {
        let mut translator = Translator {
            coordinates,
            packing,
            gates: Gates::new(packing.bits()),
            slots: vec![Symbolic::Number(Cases::default()); game.program().slots],
            constants: HashMap::new(),
            path: Wire::TRUE,
            doubt: Wire::FALSE,
            steps_left: STEPS,
        };
        for axis in 0..coordinates.axes().len() {
            translator.slots[axis] = Symbolic::Number(translator.coordinate(axis));
        }
        translator
    }

    /// A bit is tested only if the axis has the value that differs in it alone. Of 0, 1 and 2, the
    /// last two take one test each.
    fn coordinate(&mut self, axis: usize) -> Cases {
        let (own, field) = (&self.coordinates.axes()[axis], self.packing.field(axis));
        let case = |offset: u64| {
            let mut is_it = Wire::TRUE;
            for (place, bit) in field.clone().enumerate().rev() {
                if offset ^ (1 << place) < own.size() {
                    let matches = Wire::of_bit(bit).negated_if(offset >> place & 1 == 0);
                    is_it = self.gates.and(is_it, matches);
                }
            }
            (own.low().wrapping_add_unsigned(offset), is_it)
        };
        (0..own.size()).map(case).collect()
    }

    /// Where this line is the first that holds. All that follows is evaluated where it does not.
    fn end_line(&mut self, condition: &Expr) -> Translated<Wire> {
        let holds = self.holds(condition)?;
        let is_first = self.gates.and(self.path, holds);
        self.path = self.gates.and(self.path, !holds);
        Ok(is_first)
    }

    fn move_line(&mut self, rule: &Rule, moves: &mut Vec<UnrolledMove>) -> Translated<()> {
        self.clauses(&rule.clauses, self.path, &mut |own, guard| {
            let Some(target) = own.target(&rule.parts[0].position)? else {
                return Ok(());
            };
            let is_move = own.is_move(&target)?;
            let is_legal = own.gates.and(guard, is_move);
            if is_legal != Wire::FALSE {
                let changes = own.changes(&target);
                moves.push(UnrolledMove { is_legal, changes });
            }
            Ok(())
        })
    }

    /// A number for each axis; `None` if the list is never that long.
    fn target(&mut self, position: &Expr) -> Translated<Option<Vec<Cases>>> {
        let items = self.list(position)?;
        let axes = self.coordinates.axes().len();
        if items.len() < axes {
            self.doubt_if(Wire::TRUE);
            return Ok(None);
        }
        for (at, &(_, is_present)) in items.iter().enumerate() {
            self.doubt_if(is_present.negated_if(at < axes));
        }
        Ok(Some(
            items[..axes].iter().map(|(item, _)| item.cases()).collect(),
        ))
    }

    /// Where a target is not below an axis. If it is beyond the table, the interpreter decides.
    fn is_move(&mut self, target: &[Cases]) -> Translated<Wire> {
        let (mut is_below, mut is_beyond) = (Wire::FALSE, Wire::FALSE);
        for (cases, axis) in target.iter().zip(self.coordinates.axes()) {
            self.spend(cases.len())?;
            let is_low = self.test(cases, |coordinate| coordinate < axis.low());
            let is_high = self.test(cases, |coordinate| coordinate > axis.high());
            is_below = self.gates.or(is_below, is_low);
            is_beyond = self.gates.or(is_beyond, is_high);
        }
        for term in self.coordinates.constraints() {
            let breaks = self.breaks(term, target)?;
            is_beyond = self.gates.or(is_beyond, breaks);
        }
        let leaves = self.gates.and(is_beyond, !is_below);
        self.doubt_if(leaves);
        Ok(!is_below)
    }

    fn breaks(&mut self, term: &Constraint, target: &[Cases]) -> Translated<Wire> {
        let mut sum = constant(0);
        for (cases, &coefficient) in target.iter().zip(&term.coefficients) {
            let product = self.binary(Op::Multiply, cases, &constant(coefficient))?;
            sum = self.binary(Op::Add, &sum, &product)?;
        }
        Ok(self.test(&sum, |sum| sum > term.bound))
    }

    fn changes(&mut self, target: &[Cases]) -> Vec<(usize, Wire)> {
        let mut changes = Vec::new();
        for (axis, cases) in target.iter().enumerate().rev() {
            if *cases == self.slots[axis].cases() {
                continue;
            }
            let low = self.coordinates.axes()[axis].low();
            for (place, bit) in self.packing.field(axis).enumerate() {
                let is_set = self.test(cases, |own| own.wrapping_sub(low) >> place & 1 == 1);
                changes.push((bit, is_set));
            }
        }
        changes
    }

    fn finish(mut self, mut ends: Vec<(Outcome, Wire)>, mut moves: Vec<UnrolledMove>) -> Circuit {
        let mut outputs = vec![&mut self.doubt];
        outputs.extend(ends.iter_mut().map(|(_, wire)| wire));
        for UnrolledMove { is_legal, changes } in &mut moves {
            outputs.push(is_legal);
            outputs.extend(changes.iter_mut().map(|(_, wire)| wire));
        }
        Circuit {
            bits: self.packing.bits(),
            gates: self.gates.finish(&mut outputs),
            ends,
            moves,
            doubt: self.doubt,
        }
    }
}
