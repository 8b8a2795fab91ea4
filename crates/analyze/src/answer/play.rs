//! A game against the table: whose move is legal, what the table replies, and when it is over.

use std::mem;
use std::ops::Range;

use pilebase::value::grundy;
use pilebase::{Outcome, Value};

use super::moves::{ANY_MOVE, MoveCoverage, MoveFilter, MoveSearch, Reach};
use super::typed::TypedMove;
use super::{Adviser, Choice, Excerpt, Mistake, MoveError, NoBestMove, Position};
use crate::Error;

/// The positions of one game so far. Each call takes the adviser, so that a table of outcomes
/// can give way to one of remoteness in the middle of a game.
#[derive(Clone, Debug)]
pub struct Match {
    earlier: Vec<Position>,
    position: Position,
}

impl Match {
    /// A game from a position in the table.
    pub fn new(adviser: &mut Adviser, position: Position) -> Result<Match, Error> {
        adviser.check_moves()?;
        adviser.value(&position)?;
        Ok(Match {
            earlier: Vec::new(),
            position,
        })
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves have been made.
    pub fn moves_made(&self) -> usize {
        self.earlier.len()
    }

    /// How often the player to move has been here before. A repeat shows that the game has cycles.
    pub fn repeats(&self) -> usize {
        let own_turns = self.earlier.iter().rev().skip(1).step_by(2);
        own_turns.filter(|&turn| *turn == self.position).count()
    }

    /// The value for the player to move.
    pub fn value(&self, adviser: &mut Adviser) -> Result<Value, Error> {
        adviser.value_reached(&self.position)
    }

    /// The result for the player to move, if the game is over.
    pub fn result(&self, adviser: &mut Adviser) -> Result<Option<Outcome>, Error> {
        let (moves, coverage) = self.first_moves(adviser, ANY_MOVE, 1)?;
        if !moves.is_empty() || coverage == MoveCoverage::Cut {
            return Ok(None);
        }
        Ok(Some(self.value(adviser)?.outcome()))
    }

    /// The first legal moves, up to `most` of them, and whether there may be more.
    pub fn legal_moves(
        &self,
        adviser: &mut Adviser,
        most: usize,
    ) -> Result<(Vec<Choice>, bool), Error> {
        let (mut moves, coverage) = self.first_moves(adviser, ANY_MOVE, most.saturating_add(1))?;
        let has_more = moves.len() > most || coverage == MoveCoverage::Cut;
        moves.truncate(most);
        Ok((moves, has_more))
    }

    /// A move of perfect play; `None` if the game is over.
    ///
    /// Outcomes alone do not say which winning move comes nearer to the end, so a position that
    /// comes round again gets its next one. In time that finds the way out of any cycle.
    pub fn best_move(&self, adviser: &mut Adviser) -> Result<Option<Choice>, NoBestMove> {
        let valuation = adviser.solution.valuation();
        let value = self.value(adviser)?;
        let is_best = |after: Option<Value>| after.is_some_and(|it| valuation.is_best(value, it));
        let repeats = self.repeats();
        let (mut best, coverage) = self.first_moves(adviser, &is_best, repeats + 1)?;
        if !best.is_empty() {
            return Ok(Some(best.swap_remove(repeats % best.len())));
        }
        if coverage == MoveCoverage::Cut {
            return Err(NoBestMove::TooManyMoves);
        }

        let Some(legal) = self.first_move(adviser, ANY_MOVE)? else {
            return Ok(None);
        };
        let outside = self.first_move(adviser, &|after| after.is_none())?;
        match adviser.why_outside(&outside.unwrap_or(legal)) {
            Some(why) => Err(NoBestMove::LeavesTable(why)),
            None => Err(NoBestMove::ValueNotKept),
        }
    }

    fn first_move(
        &self,
        adviser: &mut Adviser,
        wanted: MoveFilter,
    ) -> Result<Option<Choice>, Error> {
        Ok(self.first_moves(adviser, wanted, 1)?.0.pop())
    }

    /// Up to `most` wanted moves. Those of one line with one result count as one.
    fn first_moves(
        &self,
        adviser: &mut Adviser,
        wanted: MoveFilter,
        most: usize,
    ) -> Result<(Vec<Choice>, MoveCoverage), Error> {
        let parts = 0..self.position.part_count();
        let mut gather = |reach| {
            self.gather(
                adviser,
                parts.clone(),
                wanted,
                reach,
                most,
                |found, choice| !found.iter().any(|other| is_same_move(other, choice)),
            )
        };
        match gather(Reach::Near)? {
            (found, MoveCoverage::Cut) if found.is_empty() => gather(Reach::Wide),
            near => Ok(near),
        }
    }

    /// Up to `most` wanted moves in some parts, each of which `adds` to those before it.
    fn gather(
        &self,
        adviser: &mut Adviser,
        parts: Range<usize>,
        wanted: MoveFilter,
        reach: Reach,
        most: usize,
        adds: impl Fn(&[Choice], &Choice) -> bool,
    ) -> Result<(Vec<Choice>, MoveCoverage), Error> {
        let value = self.value(adviser)?;
        let mut found = Vec::new();
        let mut coverage = MoveCoverage::Whole;
        for part in parts {
            let search = MoveSearch {
                position: &self.position,
                value,
                part,
                wanted,
                reach,
            };
            let of_part = adviser.choices(search, &mut |choice| {
                if adds(&found, &choice) {
                    found.push(choice);
                }
                found.len() < most
            })?;
            if of_part == MoveCoverage::Cut {
                coverage = MoveCoverage::Cut;
            }
            if found.len() >= most {
                break;
            }
        }
        Ok((found, coverage))
    }

    /// The legal move that a player means by `take k=3`, `take 3`, `-> 17 6` or `17 6`.
    /// In a sum, `part 2:` or `2:` may come first.
    pub fn find(&self, adviser: &mut Adviser, text: &str) -> Result<Choice, MoveError> {
        let typed = TypedMove::new(adviser.solution, &self.position, text)?;
        let (fitting, coverage) = self.fitting_moves(adviser, &typed)?;
        let text = Excerpt::new(text.trim());
        let mistake = match &fitting[..] {
            [] if coverage == MoveCoverage::Cut => Mistake::IllegalOrUntried(text),
            [] if typed.is_only_target() => Mistake::Unreachable(text),
            [] => Mistake::Illegal(text),
            [only] => match adviser.why_outside(only) {
                Some(why) => Mistake::LeavesTable(why),
                None => return Ok(only.clone()),
            },
            [one, other, ..] => Mistake::Ambiguous {
                text,
                one: Box::new(one.clone()),
                other: Box::new(other.clone()),
            },
        };
        Err(mistake.into())
    }

    /// Moves of different effect that fit what was typed: enough to tell whether only one does.
    fn fitting_moves(
        &self,
        adviser: &mut Adviser,
        typed: &TypedMove,
    ) -> Result<(Vec<Choice>, MoveCoverage), Error> {
        let reach = Reach::Typed(&typed.sieve());
        self.gather(
            adviser,
            typed.parts.clone(),
            ANY_MOVE,
            reach,
            2,
            |found, choice| {
                typed.fits(choice) && !found.iter().any(|other| has_same_effect(other, choice))
            },
        )
    }

    /// Makes a move that this match has given for the present position.
    pub fn make(&mut self, adviser: &mut Adviser, choice: &Choice) -> Result<(), Error> {
        let target = &choice.target;
        let stays_alone = target.part_count() == 1 && choice.from.is_none();
        // In a sum, the parts without a move would only be clutter.
        let mut kept = Vec::new();
        for (index, part) in target.parts().enumerate() {
            if stays_alone || may_have_move(adviser, target, index)? {
                kept.push(part);
            }
        }
        let before = self.position.parts().take(choice.part);
        let after = self.position.parts().skip(choice.part + 1);
        let next = before.chain(kept).chain(after).collect();
        self.earlier.push(mem::replace(&mut self.position, next));
        Ok(())
    }

    /// Takes back so many moves, or all if there are fewer.
    pub fn take_back(&mut self, moves: usize) {
        for _ in 0..moves {
            match self.earlier.pop() {
                Some(position) => self.position = position,
                None => return,
            }
        }
    }
}

fn may_have_move(adviser: &mut Adviser, position: &Position, part: usize) -> Result<bool, Error> {
    let search = MoveSearch {
        position,
        // Any value will do, since those of the moves are not looked at.
        value: grundy::NOTHING,
        part,
        wanted: ANY_MOVE,
        reach: Reach::Near,
    };
    let mut found = false;
    let coverage = adviser.choices(search, &mut |_| {
        found = true;
        false
    })?;
    Ok(found || coverage == MoveCoverage::Cut)
}

/// Whether two moves differ in their bindings at most.
fn is_same_move(one: &Choice, other: &Choice) -> bool {
    one.part == other.part && one.name == other.name && one.target == other.target
}

/// Whether two moves make the same of equal parts, so that a player need not choose between them.
fn has_same_effect(one: &Choice, other: &Choice) -> bool {
    one.from == other.from && one.target.has_same_parts(&other.target)
}
