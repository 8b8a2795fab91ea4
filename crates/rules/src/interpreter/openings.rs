//! The `opening` line, which gives positions a number each.

use super::{Walker, failure};
use crate::Error;
use crate::eval::{Bounds, Flow, Halt, Machine, go_on_if, was_cut_short};
use crate::ir::{Expr, Opening};

impl Walker<'_> {
    /// Writes the coordinates of opening `n`. Returns `false` if there is no such opening.
    pub fn opening(&mut self, n: i64, position: &mut Vec<i64>) -> Result<bool, Error> {
        let Some(opening) = &self.game.program().opening else {
            return Ok(false);
        };
        let axes = self.game.axes().len();
        let machine = &mut self.mover.machine;
        machine.numbers[opening.slot] = n;
        position.clear();
        let found = contains(machine, &opening.numbers, n).and_then(|is_listed| {
            if is_listed {
                machine.append_coordinates(&opening.position, axes, position)?;
            }
            Ok(is_listed)
        });
        found.map_err(|_| self.opening_failure(opening))
    }

    /// Visits each opening's number and coordinates, in the order of the rules, while `visit`
    /// returns `true`.
    pub fn openings(&mut self, mut visit: impl FnMut(i64, &[i64]) -> bool) -> Result<(), Error> {
        let Some(opening) = &self.game.program().opening else {
            return Ok(());
        };
        let axes = self.game.axes().len();
        let machine = &mut self.mover.machine;
        let position = &mut self.mover.target;
        let walk = machine.each(&opening.numbers, &mut |machine, n| {
            machine.numbers[opening.slot] = n.number();
            position.clear();
            machine.append_coordinates(&opening.position, axes, position)?;
            go_on_if(visit(n.number(), position))
        });
        match walk {
            Ok(()) | Err(Halt::Enough) => Ok(()),
            Err(Halt::Fault) => Err(self.opening_failure(opening)),
        }
    }

    /// Whether a number is above those of all openings.
    pub fn is_past_openings(&mut self, n: i64) -> bool {
        let Some(opening) = &self.game.program().opening else {
            return false;
        };
        let machine = &mut self.mover.machine;
        match machine.bounds_of_items(&opening.numbers, &Vec::new()) {
            Some(Bounds::ANY) => {
                let walk =
                    machine.each(&opening.numbers, &mut |_, item| go_on_if(item.number() < n));
                walk.is_ok()
            }
            Some(numbers) => numbers.high < n,
            None => true,
        }
    }

    #[cold]
    fn opening_failure(&self, opening: &Opening) -> Error {
        let machine = &self.mover.machine;
        let place = format!("{}={}", opening.name, machine.numbers[opening.slot]);
        failure(
            self.game,
            machine.fault(),
            opening.span,
            "`opening`",
            &place,
        )
    }
}

/// Whether `n` is in a list. A range, however long, takes no loop.
fn contains(machine: &mut Machine, list: &Expr, n: i64) -> Flow<bool> {
    if let Expr::Range {
        low,
        high,
        inclusive,
    } = list
    {
        return Ok(machine.range(low, high, *inclusive)?.contains(&n));
    }
    was_cut_short(machine.each(list, &mut |_, item| go_on_if(item.number() != n)))
}
