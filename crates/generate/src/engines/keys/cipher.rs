//! The key of each value.
//!
//! Outcomes and remoteness have keys that rise as a move to them gets worse: losses, the nearest
//! first; then the draw; then wins, the farthest first. So a position's value follows from the
//! least key that it moves to, which is one instruction for each move or for a vector of them.
//!
//! | 8 bits of remoteness | 1, 2, … | 128 | …, 253, 254 | 255 |
//! | --- | --- | --- | --- | --- |
//! | Value | Loss in 0, 1, … | Draw | Win in …, 1, 0 | No move |
//!
//! The key of a Grundy value is that value with the top bit set.

use pilebase::value::remoteness::MAX_REMOTENESS;
use pilebase::value::{Valuation, stuck_outcome};
use pilebase::{Outcome, Value};

use crate::{Error, RulesError};

/// Outcomes take a byte each up to this many cells, since a byte is quicker to read and write.
const UNPACKED_CELLS: u64 = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    Two,
    Eight,
    Sixteen,
    ThirtyTwo,
}

impl Width {
    #[inline(always)]
    pub fn bits(self) -> u32 {
        match self {
            Width::Two => 2,
            Width::Eight => 8,
            Width::Sixteen => 16,
            Width::ThirtyTwo => 32,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cipher {
    pub valuation: Valuation,
    pub width: Width,
}

impl Cipher {
    /// The keys of outcomes.
    pub const LOSE: u32 = 1;
    pub const DRAW: u32 = 2;
    pub const WIN: u32 = 3;
    /// Grundy values in a byte stay below this, so that a word has a bit for each.
    pub const GRUNDY_IN_A_BYTE: u32 = 64;

    /// The one to start with.
    pub fn narrowest(valuation: Valuation, cells: u64) -> Cipher {
        let width = match valuation {
            Valuation::Outcome if cells > UNPACKED_CELLS => Width::Two,
            Valuation::Outcome | Valuation::Grundy | Valuation::Remoteness => Width::Eight,
        };
        Cipher { valuation, width }
    }

    /// For a value that has no key in this one.
    pub fn wider(self) -> Result<Cipher, Error> {
        let width = match self.width {
            Width::Two => Width::Eight,
            Width::Eight => Width::Sixteen,
            Width::Sixteen => Width::ThirtyTwo,
            Width::ThirtyTwo => {
                let name = self.valuation.name();
                let message = format!("a position's {name} is {MAX_REMOTENESS} or more");
                let help = "ask for outcomes, or lower the parameters that bound the table";
                return Err(RulesError::new(message).with_help(help).into());
            }
        };
        Ok(Cipher { width, ..self })
    }

    #[inline(always)]
    pub fn top_bit(self) -> u32 {
        1 << (self.width.bits() - 1)
    }

    /// Stands for no move. It is above every key of an outcome or a remoteness.
    #[inline(always)]
    pub fn no_move(self) -> u32 {
        u32::MAX >> (32 - self.width.bits().max(8))
    }

    /// `None` if the cells are too narrow.
    #[inline]
    pub fn key(self, value: Value) -> Option<u32> {
        let (number, middle) = (value.number().unwrap_or(0) as u32, self.top_bit());
        match (self.valuation, value.outcome()) {
            (Valuation::Outcome, Outcome::Lose) => Some(Cipher::LOSE),
            (Valuation::Outcome, Outcome::Draw) => Some(Cipher::DRAW),
            (Valuation::Outcome, Outcome::Win) => Some(Cipher::WIN),
            (Valuation::Grundy, _) => (number < self.grundy_limit()).then_some(number | middle),
            (Valuation::Remoteness, _) if number >= middle - 2 => None,
            (Valuation::Remoteness, Outcome::Lose) => Some(1 + number),
            (Valuation::Remoteness, Outcome::Draw) => Some(middle),
            (Valuation::Remoteness, Outcome::Win) => Some(self.no_move() - 1 - number),
        }
    }

    /// The least Grundy value without a key.
    #[inline]
    pub fn grundy_limit(self) -> u32 {
        match self.width {
            Width::Two | Width::Eight => Cipher::GRUNDY_IN_A_BYTE,
            Width::Sixteen | Width::ThirtyTwo => self.top_bit(),
        }
    }

    /// The key of a game that is over, or is drawn.
    pub fn ended(self, outcome: Outcome) -> u32 {
        let key = self.key(self.valuation.ended(outcome));
        key.expect("every cipher has a key for an ended game")
    }

    /// The key of a position without a move.
    pub fn stuck(self, misere: bool) -> u32 {
        self.ended(stuck_outcome(misere))
    }

    /// The value of a key that is not 0.
    #[inline]
    pub fn value(self, key: u32) -> Value {
        let middle = self.top_bit();
        match self.valuation {
            Valuation::Outcome => Value::from_outcome(match key {
                Cipher::LOSE => Outcome::Lose,
                Cipher::DRAW => Outcome::Draw,
                _ => Outcome::Win,
            }),
            Valuation::Grundy => Value::from_grundy(key & !middle),
            Valuation::Remoteness if key < middle => Value::from_remoteness(Outcome::Lose, key - 1),
            Valuation::Remoteness if key == middle => Value::from_outcome(Outcome::Draw),
            Valuation::Remoteness => {
                Value::from_remoteness(Outcome::Win, (self.no_move() - 1).saturating_sub(key))
            }
        }
    }
}
