//! The legal moves of a position.

use std::ops::Range;

use pilebase::position::{Coordinates, Positions, Side};

use super::sieve::Looping;
use super::{Walker, failure};
use crate::eval::{Flow, Halt, Machine, go_on_if};
use crate::ir::{Datum, Expr, Part, Rule};
use crate::{Error, Game};

/// One legal move or play. Its target may be beyond the table's edge.
pub struct Move<'a> {
    /// The line that it comes from.
    pub rule: &'a Rule,
    /// Its place among the `move` lines, or among the `play` lines.
    pub line: usize,
    /// The coordinates of each part, end to end; or the bag that a play leaves.
    pub target: &'a [i64],
    pub(super) part_count: usize,
    pub(super) part_length: usize,
    /// Holds the values of the rule's names.
    pub(super) machine: &'a Machine,
}

impl Move<'_> {
    /// The independent parts that the move leaves: one, unless it makes a sum.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = &[i64]> {
        let length = self.part_length;
        (0..self.part_count).map(move |part| &self.target[part * length..][..length])
    }

    /// Whether some part is below these coordinates, so that this is no move after all.
    // Asked of each part and not of the sum, the side takes a test of the low ends alone.
    #[inline(always)]
    fn is_below(&self, coordinates: &Coordinates) -> bool {
        if self.part_count == 1 {
            return coordinates.side(self.target) == Side::Below;
        }
        for part in self.parts() {
            if coordinates.side(part) == Side::Below {
                return true;
            }
        }
        false
    }

    /// The `with` and `for` names, and their values.
    pub fn bindings(&self) -> Vec<(&str, Datum)> {
        let names = self.rule.shown.iter();
        names
            .map(|(name, variable)| (name.as_str(), self.read(variable)))
            .collect()
    }

    fn read(&self, variable: &Expr) -> Datum {
        match *variable {
            Expr::Variable(slot) => Datum::Number(self.machine.numbers[slot]),
            Expr::ListVariable(slot) => self.machine.lists[slot].clone(),
            // Only variables are shown.
            _ => Datum::Number(0),
        }
    }

    /// The name and the bindings: `take k=3`.
    pub fn label(&self) -> String {
        let mut label = self.rule.name.clone();
        for (name, value) in self.bindings() {
            label += &format!(" {name}={value}");
        }
        label
    }
}

impl Walker<'_> {
    /// Visits the moves of a position in the order of the rules, while `visit` returns `true`.
    /// In a table of bags they are the plays. End lines are not consulted.
    pub fn moves(
        &mut self,
        position: &[i64],
        mut visit: impl FnMut(&Move) -> bool,
    ) -> Result<(), Error> {
        self.mover.moves(position, &mut visit)
    }
}

/// Runs the `move` and `play` lines.
#[derive(Clone)]
pub(super) struct Mover<'g> {
    pub game: &'g Game,
    pub machine: Machine,
    /// The target of the move in hand.
    pub target: Vec<i64>,
    /// The piles that the play in hand leaves alone.
    pub untouched: Vec<i64>,
    /// Whether a target below an axis is visited like a move.
    pub keeps_below: bool,
    /// The places of the lines that are run.
    pub lines: Range<usize>,
    pub looping: Looping,
}

impl<'g> Mover<'g> {
    pub fn new(game: &'g Game) -> Mover<'g> {
        Mover {
            game,
            machine: Machine::new(game.program().slots),
            target: Vec::new(),
            untouched: Vec::new(),
            keeps_below: false,
            lines: 0..usize::MAX,
            looping: Looping::default(),
        }
    }

    #[inline]
    pub fn moves(
        &mut self,
        position: &[i64],
        visit: &mut impl FnMut(&Move) -> bool,
    ) -> Result<(), Error> {
        match self.game.positions() {
            Positions::Coordinates(coordinates) => self.move_lines(coordinates, position, visit),
            Positions::Bags(_) => self.play_lines(position, visit),
        }
    }

    /// Those of the `move` or `play` lines that are run, with their places.
    #[inline]
    pub fn chosen(&self, rules: &'g [Rule]) -> impl Iterator<Item = (usize, &'g Rule)> + use<'g> {
        self.lines.clone().zip(rules.iter().skip(self.lines.start))
    }

    fn move_lines(
        &mut self,
        coordinates: &Coordinates,
        position: &[i64],
        visit: &mut impl FnMut(&Move) -> bool,
    ) -> Result<(), Error> {
        self.machine
            .load(Positions::Coordinates(coordinates), position);
        for (line, rule) in self.chosen(&self.game.program().moves) {
            match self.move_line(coordinates, line, rule, visit) {
                Ok(()) => {}
                Err(Halt::Enough) => break,
                Err(Halt::Fault) => return Err(self.move_failure(rule, position)),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn move_line(
        &mut self,
        coordinates: &Coordinates,
        line: usize,
        rule: &Rule,
        visit: &mut impl FnMut(&Move) -> bool,
    ) -> Flow {
        let axes = coordinates.axes().len();
        self.looping.run(
            &mut self.machine,
            rule,
            Some(coordinates.axes()),
            &mut |machine| {
                let part_count = write_target(machine, rule, axes, &mut self.target)?;
                let found = Move {
                    rule,
                    line,
                    target: &self.target,
                    part_count,
                    part_length: axes,
                    machine,
                };
                if found.is_below(coordinates) && !self.keeps_below {
                    return Ok(());
                }
                go_on_if(visit(&found))
            },
        )
    }

    #[cold]
    fn move_failure(&self, rule: &Rule, position: &[i64]) -> Error {
        let statement = format!("move `{}`", rule.name);
        let place = self.game.describe(position);
        let reason = self.machine.reason(&rule.checks);
        failure(self.game, reason, rule.span, &statement, &place)
    }
}

/// Writes the parts of a move end to end, and counts them.
#[inline(always)]
fn write_target(
    machine: &mut Machine,
    rule: &Rule,
    axes: usize,
    target: &mut Vec<i64>,
) -> Flow<usize> {
    target.clear();
    let mut count = 0;
    for part in &rule.parts {
        if part.clauses.is_empty() {
            machine.append_coordinates(&part.position, axes, target)?;
            count += 1;
        } else {
            count += append_each(machine, part, axes, target)?;
        }
    }
    Ok(count)
}

/// Appends the positions of `sum(POSITION for ...)`, and counts them.
fn append_each(
    machine: &mut Machine,
    part: &Part,
    axes: usize,
    target: &mut Vec<i64>,
) -> Flow<usize> {
    let mut count = 0;
    machine.clauses(&part.clauses, &mut |machine| {
        machine.append_coordinates(&part.position, axes, target)?;
        count += 1;
        machine.check_length(target.len())
    })?;
    Ok(count)
}
