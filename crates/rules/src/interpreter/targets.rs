//! Where moves land: in a cell, or beyond the table's edge where an end line must decide.

use pilebase::value::grundy;
use pilebase::{Outcome, Value};

use super::Walker;
use super::ends::Referee;
use super::moves::{Move, Mover};
use crate::{Error, Game};

/// Where one part of a move lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// In this cell of the table.
    Cell(u64),
    /// In a table of classes, whose keys know the cell.
    Class,
    /// Outside the table, where the game is over with this result for the player to move.
    Ended(Outcome),
}

impl Walker<'_> {
    /// Where one part of a move lands: in its cell, or else where an end line says that the game
    /// is over. `None` if it is outside the table and no end line holds, so that it has no value.
    #[inline]
    pub fn land(&mut self, part: &[i64]) -> Result<Option<Target>, Error> {
        self.referee.land(part)
    }

    /// As [`moves`](Walker::moves), with where each part [lands](Walker::land). A part that lands
    /// nowhere is an error.
    pub fn targets(
        &mut self,
        position: &[i64],
        visit: impl FnMut(&Move, &[Target]) -> bool,
    ) -> Result<(), Error> {
        visit_targets(
            &mut self.mover,
            &mut self.referee,
            &mut self.landed,
            position,
            visit,
        )
    }

    /// A position's value, in the game's solved valuation, from the values in the cells that it
    /// moves to. A table of classes needs [`value_by_position`](Walker::value_by_position).
    ///
    /// An outcome stops at the first winning move, so an error in a later one goes unseen.
    pub fn value<E: From<Error>>(
        &mut self,
        position: &[i64],
        mut look_up: impl FnMut(u64) -> Result<Value, E>,
    ) -> Result<Value, E> {
        self.value_from(position, |target, _| match target {
            Target::Cell(cell) => look_up(cell),
            Target::Class | Target::Ended(_) => unreachable!("only a cell is looked up"),
        })
    }

    /// As [`value`](Walker::value), from the values of the positions in the table that it moves to.
    pub fn value_by_position<E: From<Error>>(
        &mut self,
        position: &[i64],
        mut look_up: impl FnMut(&[i64]) -> Result<Value, E>,
    ) -> Result<Value, E> {
        self.value_from(position, |_, part| look_up(part))
    }

    #[inline(always)]
    fn value_from<E: From<Error>>(
        &mut self,
        position: &[i64],
        mut look_up: impl FnMut(Target, &[i64]) -> Result<Value, E>,
    ) -> Result<Value, E> {
        if let Some(outcome) = self.ending(position)? {
            return Ok(self.valuation.ended(outcome));
        }
        let Walker {
            mover,
            referee,
            landed,
            valuation,
            judge,
            ..
        } = self;

        let mut failure = None;
        let walked = visit_targets(mover, referee, landed, position, |play, targets| {
            let mut value_of = |(target, part): (&Target, &[i64])| match *target {
                Target::Cell(_) | Target::Class => look_up(*target, part),
                Target::Ended(outcome) => Ok(valuation.ended(outcome)),
            };
            let after = match targets {
                [only] => value_of((only, play.target)),
                parts => grundy::sum(parts.iter().zip(play.parts()).map(value_of)),
            };
            match after {
                Ok(after) => judge.add(after),
                Err(error) => failure = Some(error),
            }
            failure.is_none() && !judge.is_settled()
        });

        // Taken even after an error, since it readies the judge for the next position.
        let verdict = judge.verdict();
        walked?;
        failure.map_or(Ok(verdict), Err)
    }
}

/// [`Walker::targets`] on only the fields that it needs, so that a visitor may borrow the others.
#[inline]
fn visit_targets(
    mover: &mut Mover,
    referee: &mut Referee,
    landed: &mut Vec<Target>,
    position: &[i64],
    mut visit: impl FnMut(&Move, &[Target]) -> bool,
) -> Result<(), Error> {
    let mut failure = None;
    mover.moves(
        position,
        &mut |play: &Move| match referee.land_parts(position, play, landed) {
            Ok(()) => visit(play, landed),
            Err(error) => {
                failure = Some(error);
                false
            }
        },
    )?;
    failure.map_or(Ok(()), Err)
}

impl Referee<'_> {
    #[inline(always)]
    fn land(&mut self, part: &[i64]) -> Result<Option<Target>, Error> {
        match self.game.numbering().index(part) {
            Some(cell) => Ok(Some(Target::Cell(cell))),
            None => self.land_without_cell(part),
        }
    }

    #[cold]
    fn land_without_cell(&mut self, part: &[i64]) -> Result<Option<Target>, Error> {
        let classes = self.game.numbering().classes();
        if classes.is_some_and(|own| own.coordinates().check(part).is_ok()) {
            return Ok(Some(Target::Class));
        }
        Ok(self.ending(part)?.map(Target::Ended))
    }

    /// Writes where each part of a move from `position` lands.
    #[inline(always)]
    fn land_parts(
        &mut self,
        position: &[i64],
        play: &Move,
        landed: &mut Vec<Target>,
    ) -> Result<(), Error> {
        landed.clear();
        for part in play.parts() {
            let Some(target) = self.land(part)? else {
                return Err(leads_outside(self.game, position, play, part));
            };
            landed.push(target);
        }
        Ok(())
    }
}

#[cold]
fn leads_outside(game: &Game, position: &[i64], play: &Move, part: &[i64]) -> Error {
    let message = format!(
        "`{}` leads from {} to {}, which is outside the table",
        play.label(),
        game.describe(position),
        game.describe(part)
    );
    let help = "if there is no such move, guard it with `if`; if it ends the game, add a `win`, \
                `lose` or `draw` line; otherwise the table needs wider bounds";
    game.error(Some(play.rule.span), message, help)
}
