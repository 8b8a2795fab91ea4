//! Fibonacci Nim: take at most twice what the other player just took.

use crate::{Error, Outcome, Table, View};

const RULES: &str = "
state stones in 0..=size
state limit in 1..=size
move take for k in 1..=min(limit, stones) -> [stones - k, min(2 * k, size)]
opening n in 1..=size -> [n, max(1, n - 1)]
";

/// Take from one pile at most twice what the other player just took. Whoever takes the last stone
/// wins.
///
/// `limit` is the most that may be taken now. It may be larger than the pile.
///
/// ```
/// use pilebase::games::Fibonacci;
/// use pilebase::{Outcome, Table};
///
/// # let path = "tests/fixtures/v1-fibonacci-compact.ptb";
/// let table = Table::read(path)?;
/// let game = Fibonacci::new(&table)?;
/// assert_eq!(game.opening_outcome(13)?, Outcome::Lose);
/// assert_eq!(game.opening_move(20)?, Some(2));
/// assert_eq!(game.winning_move(18, 4)?, None);
/// # Ok::<(), pilebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Fibonacci<'a> {
    view: View<'a, 2>,
}

impl<'a> Fibonacci<'a> {
    /// The front of a table that was made from `fibonacci.game`, at any size.
    pub fn new<B: AsRef<[u8]>>(table: &'a Table<B>) -> Result<Fibonacci<'a>, Error> {
        Ok(Fibonacci {
            view: super::view_of(table, "fibonacci", RULES)?,
        })
    }

    /// The outcome for a player who may take up to `limit` of `stones`.
    pub fn outcome(&self, stones: i64, limit: i64) -> Result<Outcome, Error> {
        // A limit past the pile allows no further move, and the table's limits start at 1.
        let limit = limit.min(stones.max(1));
        self.view.outcome([stones, limit])
    }

    /// The fewest stones to take that leave the other player lost, or `None` if the position is
    /// lost.
    pub fn winning_move(&self, stones: i64, limit: i64) -> Result<Option<i64>, Error> {
        if self.outcome(stones, limit)? != Outcome::Win {
            return Ok(None);
        }
        for take in 1..=limit.min(stones) {
            if self.outcome(stones - take, take.saturating_mul(2))? == Outcome::Lose {
                return Ok(Some(take));
            }
        }
        Err(super::NO_WINNING_MOVE)
    }

    /// The outcome for the first player, who may not take the whole pile unless it is one stone.
    pub fn opening_outcome(&self, stones: i64) -> Result<Outcome, Error> {
        self.outcome(stones, opening_limit(stones))
    }

    /// As [`winning_move`](Fibonacci::winning_move), for the first move of a game.
    pub fn opening_move(&self, stones: i64) -> Result<Option<i64>, Error> {
        self.winning_move(stones, opening_limit(stones))
    }
}

fn opening_limit(stones: i64) -> i64 {
    stones.saturating_sub(1).max(1)
}
