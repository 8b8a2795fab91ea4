//! Remoteness: the moves left when the winner hurries and the loser stalls.
//!
//! The code is 0 for a draw, 1 + 2n for a win in n moves, and 2 + 2n for a loss in n.

use super::judge::Tally;
use super::outcome::Outcomes;
use super::valuation::Scheme;
use super::{Outcome, Value};

/// The largest remoteness that a code can hold, with `u32::MAX` left over for engines.
pub const MAX_REMOTENESS: u32 = (1 << 31) - 2;

pub(super) struct Remoteness;

impl Scheme for Remoteness {
    const NAME: &str = "remoteness";
    const WIDEST: u8 = 32;
    const HAS_NUMBER: bool = true;
    const ADDS_UP: bool = false;
    const NEEDS_NORMAL_PLAY: bool = false;
    const RANKS_DEFENCES: bool = true;

    #[inline]
    fn encode(value: Value) -> u32 {
        let lost = u32::from(value.outcome() == Outcome::Lose);
        value.remoteness().map_or(0, |moves| 1 + 2 * moves + lost)
    }

    #[inline]
    fn decode(code: u32) -> Value {
        let outcome = match (code, code % 2) {
            (0, _) => Outcome::Draw,
            (_, 0) => Outcome::Lose,
            _ => Outcome::Win,
        };
        Value::from_remoteness(outcome, code.wrapping_sub(1) / 2)
    }

    #[inline]
    fn ended(outcome: Outcome) -> Value {
        Value::from_remoteness(outcome, 0)
    }

    fn is_best(before: Value, after: Value) -> bool {
        let through_this_move = after.remoteness().map(|moves| moves + 1);
        Outcomes::is_best(before, after) && before.remoteness() == through_this_move
    }

    fn haste(after: Value) -> u32 {
        after.remoteness().unwrap_or(0)
    }
}

/// The best of each outcome that the moves so far leave the other player.
#[derive(Clone, Debug, Default)]
pub(super) struct DistancesLeft {
    nearest_loss: Option<u32>,
    draw: bool,
    farthest_win: Option<u32>,
}

impl Tally for DistancesLeft {
    #[inline]
    fn add(&mut self, after: Value) {
        let moves = after.remoteness().unwrap_or(0);
        match after.outcome() {
            Outcome::Lose => {
                self.nearest_loss = Some(self.nearest_loss.unwrap_or(moves).min(moves));
            }
            Outcome::Draw => self.draw = true,
            Outcome::Win => self.farthest_win = self.farthest_win.max(Some(moves)),
        }
    }

    #[inline]
    fn is_settled(&self) -> bool {
        false
    }

    #[inline]
    fn verdict(&mut self, stuck: Outcome) -> Value {
        let left = core::mem::take(self);
        match (left.nearest_loss, left.draw, left.farthest_win) {
            (Some(moves), ..) => Value::from_remoteness(Outcome::Win, moves + 1),
            (None, true, _) => Value::from_outcome(Outcome::Draw),
            (None, false, Some(moves)) => Value::from_remoteness(Outcome::Lose, moves + 1),
            (None, false, None) => Remoteness::ended(stuck),
        }
    }
}
