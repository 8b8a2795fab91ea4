//! Outcomes alone. The codes are 0 for a win, 1 for a loss and 2 for a draw, so that a game
//! without draws takes one bit a cell.

use super::judge::Tally;
use super::valuation::Scheme;
use super::{Outcome, Value};

pub(super) struct Outcomes;

impl Scheme for Outcomes {
    const NAME: &str = "outcome";
    const WIDEST: u8 = 2;
    const HAS_NUMBER: bool = false;
    const ADDS_UP: bool = false;
    const NEEDS_NORMAL_PLAY: bool = false;
    const RANKS_DEFENCES: bool = false;

    #[inline]
    fn encode(value: Value) -> u32 {
        match value.outcome() {
            Outcome::Win => 0,
            Outcome::Lose => 1,
            Outcome::Draw => 2,
        }
    }

    #[inline]
    fn decode(code: u32) -> Value {
        Value::from_outcome(match code {
            0 => Outcome::Win,
            1 => Outcome::Lose,
            2.. => Outcome::Draw,
        })
    }

    #[inline]
    fn ended(outcome: Outcome) -> Value {
        Value::from_outcome(outcome)
    }

    fn is_best(before: Value, after: Value) -> bool {
        before.outcome() == after.outcome().for_the_other_player()
    }

    fn haste(_: Value) -> u32 {
        0
    }
}

/// Which outcomes the moves so far leave the other player.
#[derive(Clone, Debug, Default)]
pub(super) struct OutcomesLeft {
    loss: bool,
    draw: bool,
    win: bool,
}

impl Tally for OutcomesLeft {
    #[inline]
    fn add(&mut self, after: Value) {
        self.loss |= after.outcome() == Outcome::Lose;
        self.draw |= after.outcome() == Outcome::Draw;
        self.win |= after.outcome() == Outcome::Win;
    }

    #[inline]
    fn is_settled(&self) -> bool {
        self.loss
    }

    #[inline]
    fn verdict(&mut self, stuck: Outcome) -> Value {
        Value::from_outcome(match core::mem::take(self) {
            OutcomesLeft { loss: true, .. } => Outcome::Win,
            OutcomesLeft { draw: true, .. } => Outcome::Draw,
            OutcomesLeft { win: true, .. } => Outcome::Lose,
            _ => stuck,
        })
    }
}
