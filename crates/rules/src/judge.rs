//! A position's value from the values that its moves lead to.

use pilebase::{Outcome, Value, ValueKind};

/// Takes the value after each move of one position, then gives that position's own.
#[derive(Clone, Debug)]
pub struct Judge {
    kind: ValueKind,
    misere: bool,
    /// The remoteness of the nearest loss, and of the farthest win, that a move leaves.
    nearest_loss: Option<u32>,
    farthest_win: Option<u32>,
    draw: bool,
    grundy: Vec<u32>,
    seen: Vec<bool>,
}

impl Judge {
    /// A judge that has seen no move.
    pub fn new(kind: ValueKind, misere: bool) -> Judge {
        Judge {
            kind,
            misere,
            nearest_loss: None,
            farthest_win: None,
            draw: false,
            grundy: Vec::new(),
            seen: Vec::new(),
        }
    }

    /// The value of a game that is over.
    #[inline]
    pub fn ended(&self, outcome: Outcome) -> Value {
        match self.kind {
            ValueKind::Grundy => Value::from_grundy(0),
            ValueKind::Remoteness => Value::from_remoteness(outcome, 0),
            _ => Value::from_outcome(outcome),
        }
    }

    /// Takes the value that a move leaves the other player.
    #[inline]
    pub fn add(&mut self, value: Value) {
        let moves = value.remoteness().unwrap_or(0);
        match (value.grundy(), value.outcome()) {
            (Some(grundy), _) => self.grundy.push(grundy),
            (None, Outcome::Lose) => {
                self.nearest_loss = Some(self.nearest_loss.map_or(moves, |m| m.min(moves)))
            }
            (None, Outcome::Win) => self.farthest_win = self.farthest_win.max(Some(moves)),
            (None, Outcome::Draw) => self.draw = true,
        }
    }

    /// Whether no further move can change the verdict.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.kind == ValueKind::Outcome && self.nearest_loss.is_some()
    }

    /// The position's value. The judge is then ready for the next one.
    pub fn verdict(&mut self) -> Value {
        if self.kind == ValueKind::Grundy {
            // Of n values, the least that is missing is at most n.
            self.seen.clear();
            self.seen.resize(self.grundy.len() + 1, false);
            for grundy in self.grundy.drain(..) {
                if let Some(seen) = self.seen.get_mut(grundy as usize) {
                    *seen = true;
                }
            }
            return Value::from_grundy(self.seen.iter().take_while(|&&seen| seen).count() as u32);
        }
        let (outcome, moves) = match (
            self.nearest_loss.take(),
            std::mem::take(&mut self.draw),
            self.farthest_win.take(),
        ) {
            (Some(moves), ..) => (Outcome::Win, moves + 1),
            (None, true, _) => (Outcome::Draw, 0),
            (None, false, Some(moves)) => (Outcome::Lose, moves + 1),
            (None, false, None) => (
                if self.misere {
                    Outcome::Win
                } else {
                    Outcome::Lose
                },
                0,
            ),
        };
        if self.kind == ValueKind::Remoteness {
            Value::from_remoteness(outcome, moves)
        } else {
            Value::from_outcome(outcome)
        }
    }
}
