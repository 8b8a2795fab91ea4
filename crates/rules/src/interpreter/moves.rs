//! The legal moves of a position, and the legal plays of a bag.

use pilebase::position::Numbering;

use super::{Walker, coordinates, fault, place, stopped};
use crate::eval::{Flow, Machine, Stop};
use crate::game::describe_bag;
use crate::ir::{Datum, Expr, Rule};
use crate::{Error, Game};

/// One legal move or play. Its target may be above the table's edge.
pub struct Move<'a> {
    pub rule: &'a Rule,
    /// Its place among the `move` lines, or among the `play` lines.
    pub line: usize,
    /// The coordinates of each part, end to end; or the bag that a play leaves.
    pub target: &'a [i64],
    /// The coordinates in a part; 0 for a play.
    axes: usize,
    machine: &'a Machine,
}

impl Move<'_> {
    /// The independent parts that the move leaves: one, unless it makes a sum.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = &[i64]> {
        let length = self.target.len();
        let (count, size) = if self.axes == 0 || self.axes == length {
            (1, length)
        } else {
            (length / self.axes, self.axes)
        };
        (0..count).map(move |part| &self.target[part * size..][..size])
    }

    /// The `with` and `for` names, and their values.
    pub fn bindings(&self) -> Vec<(&str, Datum)> {
        let read = |variable: &Expr| match *variable {
            Expr::ListVariable(slot) => self.machine.lists[slot].clone(),
            Expr::Variable(slot) => Datum::Number(self.machine.numbers[slot]),
            _ => Datum::Number(0),
        };
        self.rule
            .shown
            .iter()
            .map(|(name, variable)| (name.as_str(), read(variable)))
            .collect()
    }

    /// The name and the bindings: `take k=3`.
    pub fn label(&self) -> String {
        self.bindings()
            .iter()
            .fold(self.rule.name.clone(), |label, (name, value)| {
                format!("{label} {name}={value}")
            })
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
        walk(
            self.game,
            &mut self.machine,
            &mut self.parts,
            position,
            &mut visit,
        )
    }

    /// As `moves`, for the `play` lines on positive piles sorted largest first.
    /// Piles of equal size are tried once.
    pub fn plays(
        &mut self,
        piles: &[i64],
        mut visit: impl FnMut(&Move) -> bool,
    ) -> Result<(), Error> {
        plays(
            self.game,
            &mut self.machine,
            &mut self.parts,
            piles,
            &mut visit,
        )
    }
}

pub(super) fn walk(
    game: &Game,
    machine: &mut Machine,
    target: &mut Vec<i64>,
    position: &[i64],
    visit: &mut impl FnMut(&Move) -> bool,
) -> Result<(), Error> {
    let Numbering::Grid(grid) = game.numbering() else {
        return plays(game, machine, target, position, visit);
    };
    let axes = grid.axes();
    place(game.numbering(), machine, position);
    for (line, rule) in game.program().moves.iter().enumerate() {
        let flow = machine.clauses(&rule.clauses, &mut |machine| {
            target.clear();
            for part in &rule.parts {
                match &part.clauses[..] {
                    [] => coordinates(machine, &part.position, axes.len(), target)?,
                    clauses => machine.clauses(clauses, &mut |machine| {
                        coordinates(machine, &part.position, axes.len(), target)?;
                        machine.bound_list(target.len())
                    })?,
                }
            }
            let below = target
                .iter()
                .zip(axes.iter().cycle())
                .any(|(&value, axis)| value < axis.low());
            let go_on = below && !machine.keeps_below
                || visit(&Move {
                    rule,
                    line,
                    target,
                    axes: axes.len(),
                    machine,
                });
            if go_on { Ok(()) } else { Err(Stop::Enough) }
        });
        match stopped(flow) {
            Ok(false) => {}
            Ok(true) => break,
            Err(_) => {
                return Err(fault(
                    game,
                    machine,
                    rule.span,
                    &format!("move `{}`", rule.name),
                    &game.describe(position),
                ));
            }
        }
    }
    Ok(())
}

fn plays(
    game: &Game,
    machine: &mut Machine,
    bag: &mut Vec<i64>,
    piles: &[i64],
    visit: &mut impl FnMut(&Move) -> bool,
) -> Result<(), Error> {
    piles.clone_into(&mut machine.piles);
    let mut left = std::mem::take(&mut machine.spare);
    for (line, rule) in game.program().plays.iter().enumerate() {
        left.clear();
        left.extend_from_slice(if rule.with.is_empty() { &[] } else { piles });
        let flow = pick(machine, &rule.with, &mut left, &mut |machine, left| {
            machine.clauses(&rule.clauses, &mut |machine| {
                bag.clear();
                bag.extend_from_slice(left);
                machine.extend(&rule.parts[0].position, bag)?;
                let go_on = !settle(bag, left.len())
                    || visit(&Move {
                        rule,
                        line,
                        target: bag,
                        axes: 0,
                        machine,
                    });
                if go_on { Ok(()) } else { Err(Stop::Enough) }
            })
        });
        match stopped(flow) {
            Ok(false) => {}
            Ok(true) => break,
            Err(_) => {
                return Err(fault(
                    game,
                    machine,
                    rule.span,
                    &format!("play `{}`", rule.name),
                    &describe_bag(piles),
                ));
            }
        }
    }
    machine.spare = left;
    Ok(())
}

/// Binds each slot to a different pile, and runs `body` with the piles that are left.
fn pick(
    machine: &mut Machine,
    slots: &[usize],
    left: &mut Vec<i64>,
    body: &mut impl FnMut(&mut Machine, &[i64]) -> Flow,
) -> Flow {
    let [slot, rest @ ..] = slots else {
        return body(machine, left);
    };
    // The last pile of each size stands for them all, and has the fewest to shift after it.
    for at in 0..left.len() {
        if left.get(at + 1) != Some(&left[at]) {
            let pile = left.remove(at);
            machine.numbers[*slot] = pile;
            machine.spend(1)?;
            pick(machine, rest, left, body)?;
            left.insert(at, pile);
        }
    }
    Ok(())
}

/// Sorts the piles after the first `sorted` into place and drops the empty ones.
/// Returns `false` if one is negative.
#[inline]
fn settle(bag: &mut Vec<i64>, sorted: usize) -> bool {
    if bag.len() - sorted > 4 {
        bag.sort_unstable_by(|a, b| b.cmp(a));
    } else {
        for mut at in sorted..bag.len() {
            let pile = bag[at];
            while at > 0 && bag[at - 1] < pile {
                bag[at] = bag[at - 1];
                at -= 1;
            }
            bag[at] = pile;
        }
    }
    let legal = bag.last().is_none_or(|&least| least >= 0);
    while bag.pop_if(|pile| *pile <= 0).is_some() {}
    legal
}
