//! The legal plays of a bag, and the coordinates that `reduce` gives it.

use pilebase::position::Side;

use super::moves::{Move, Mover};
use super::{Walker, describe_bag, failure};
use crate::Error;
use crate::eval::{Flow, Halt, Machine, go_on_if};
use crate::ir::{Rule, Slot};

/// Up to this many new piles are put in place one by one. More are worth a sort of the whole bag.
const FEW_PILES: usize = 4;

impl Walker<'_> {
    /// As [`moves`](Walker::moves), for the `play` lines on positive piles sorted largest first.
    /// Piles of equal size are tried once.
    pub fn plays(
        &mut self,
        piles: &[i64],
        mut visit: impl FnMut(&Move) -> bool,
    ) -> Result<(), Error> {
        self.mover.play_lines(piles, &mut visit)
    }

    /// Writes the coordinates that `reduce` gives positive piles sorted largest first.
    /// Returns `false` if the rules have no `reduce` line.
    pub fn reduce(&mut self, piles: &[i64], position: &mut Vec<i64>) -> Result<bool, Error> {
        let game = self.game;
        let Some((coordinates, span)) = &game.program().reduce else {
            return Ok(false);
        };
        let machine = &mut self.mover.machine;
        machine.load_piles(piles);
        position.clear();
        match machine.append_coordinates(coordinates, game.axes().len(), position) {
            Ok(()) => Ok(true),
            Err(_) => Err(failure(
                game,
                machine.fault(),
                *span,
                "`reduce`",
                &describe_bag(piles),
            )),
        }
    }
}

impl Mover<'_> {
    pub fn play_lines(
        &mut self,
        piles: &[i64],
        visit: &mut impl FnMut(&Move) -> bool,
    ) -> Result<(), Error> {
        self.machine.load_piles(piles);
        for (line, rule) in self.chosen(&self.game.program().plays) {
            self.untouched.clear();
            // A play without `with` replaces the whole bag.
            if !rule.with.is_empty() {
                self.untouched.extend_from_slice(piles);
            }
            match self.play_line(line, rule, visit) {
                Ok(()) => {}
                Err(Halt::Enough) => break,
                Err(Halt::Fault) => return Err(self.play_failure(rule, piles)),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn play_line(
        &mut self,
        line: usize,
        rule: &Rule,
        visit: &mut impl FnMut(&Move) -> bool,
    ) -> Flow {
        let bag = &mut self.target;
        let mut put_down = |machine: &mut Machine, untouched: &[i64]| {
            self.looping.run(machine, rule, None, &mut |machine| {
                bag.clear();
                bag.extend_from_slice(untouched);
                machine.append(&rule.parts[0].position, bag)?;
                sort_in(bag, untouched.len());
                if Side::of_sorted_piles(bag) == Side::Below {
                    return Ok(());
                }
                drop_empty(bag);
                go_on_if(visit(&Move {
                    rule,
                    line,
                    target: bag,
                    part_count: 1,
                    part_length: bag.len(),
                    machine,
                }))
            })
        };
        pick_up(
            &mut self.machine,
            &rule.with,
            &mut self.untouched,
            &mut put_down,
        )
    }

    #[cold]
    fn play_failure(&self, rule: &Rule, piles: &[i64]) -> Error {
        let statement = format!("play `{}`", rule.name);
        failure(
            self.game,
            self.machine.fault(),
            rule.span,
            &statement,
            &describe_bag(piles),
        )
    }
}

/// Binds each slot to a different pile, and runs `body` with the piles that are left.
fn pick_up(
    machine: &mut Machine,
    slots: &[Slot],
    left: &mut Vec<i64>,
    body: &mut impl FnMut(&mut Machine, &[i64]) -> Flow,
) -> Flow {
    let [slot, other_slots @ ..] = slots else {
        return body(machine, left);
    };
    for at in 0..left.len() {
        // The last pile of each size stands for them all, and has the fewest to shift after it.
        if left.get(at + 1) == Some(&left[at]) {
            continue;
        }
        let pile = left.remove(at);
        machine.numbers[*slot] = pile;
        machine.spend(1)?;
        pick_up(machine, other_slots, left, body)?;
        left.insert(at, pile);
    }
    Ok(())
}

/// Sorts a bag largest first, given that its first `sorted` piles are in that order.
#[inline]
fn sort_in(bag: &mut [i64], sorted: usize) {
    if bag.len() - sorted > FEW_PILES {
        bag.sort_unstable_by(|a, b| b.cmp(a));
        return;
    }
    for mut at in sorted..bag.len() {
        let pile = bag[at];
        while at > 0 && bag[at - 1] < pile {
            bag[at] = bag[at - 1];
            at -= 1;
        }
        bag[at] = pile;
    }
}

/// Drops the empty piles from the end of a sorted bag.
#[inline]
fn drop_empty(bag: &mut Vec<i64>) {
    while bag.last() == Some(&0) {
        bag.pop();
    }
}
