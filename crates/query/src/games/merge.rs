//! Merge (HDU 4111): take one stone from a pile, or merge two piles.

use crate::{Error, Outcome, Table, View};

const RULES: &str = "
play take with p -> [p - 1]
play merge with p, q -> [p + q]
reduce -> [count(p for p in piles if p == 1), max(0, sum(p + 1 for p in piles if p > 1) - 1)]
let top = max_piles * (max_stones + 1)
state ones in 0..=max_piles
state rest in 0..=top
where rest + 2 * ones <= top
move take_one -> [ones - 1, rest]
move shrink_rest -> [ones, rest - 1]
move absorb_one if rest >= 1 -> [ones - 1, rest + 1]
move pair_ones if rest >= 2 -> [ones - 2, rest + 3]
move pair_ones if rest == 0 -> [ones - 2, 2]
";

/// A move in merge. The numbers are indices into the piles that were asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MergeMove {
    /// Take one stone from this pile.
    Take(usize),
    /// Merge these two piles; the first index is the smaller.
    Merge(usize, usize),
}

/// Take one stone from a pile, or merge two piles. Whoever cannot move loses.
///
/// ```
/// use pilebase::games::{Merge, MergeMove};
/// use pilebase::{Outcome, Table};
///
/// # let path = "tests/fixtures/v1-merge-dense.ptb";
/// let table = Table::read(path)?;
/// let merge = Merge::new(&table)?;
/// assert_eq!(merge.outcome(&[3, 4])?, Outcome::Lose);
/// assert_eq!(merge.winning_move(&[1, 1, 2])?, Some(MergeMove::Take(2)));
/// # Ok::<(), pilebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Merge<'a> {
    view: View<'a, 2>,
}

/// The piles of one stone, and the other piles' stones plus their number.
#[derive(Clone, Copy, Default)]
struct Tally {
    ones: i64,
    weight: i128,
}

impl Tally {
    /// With `times` more piles of this size.
    fn with(self, pile: i128, times: i64) -> Tally {
        Tally {
            ones: self.ones + if pile == 1 { times } else { 0 },
            weight: self.weight
                + if pile > 1 {
                    (pile + 1) * i128::from(times)
                } else {
                    0
                },
        }
    }

    fn of(piles: &[i64]) -> Result<Tally, Error> {
        piles.iter().try_fold(Tally::default(), |tally, &size| {
            if size < 0 {
                Err(Error::NegativePile { size })
            } else {
                Ok(tally.with(size.into(), 1))
            }
        })
    }
}

impl<'a> Merge<'a> {
    /// The front of a table that was made from `merge.game`, at any size.
    pub fn new<B: AsRef<[u8]>>(table: &'a Table<B>) -> Result<Merge<'a>, Error> {
        Ok(Merge {
            view: super::view_of(table, "merge", RULES)?,
        })
    }

    /// The outcome for the player to move. Piles come in any order, and empty ones do not count.
    pub fn outcome(&self, piles: &[i64]) -> Result<Outcome, Error> {
        self.look_up(Tally::of(piles)?)
    }

    /// A move that leaves the other player lost, or `None` if the position is lost.
    ///
    /// A move can make one more pile of one stone than the table holds. That is an
    /// error only if no other move wins.
    pub fn winning_move(&self, piles: &[i64]) -> Result<Option<MergeMove>, Error> {
        let tally = Tally::of(piles)?;
        if self.look_up(tally)? != Outcome::Win {
            return Ok(None);
        }
        // Piles of one, of two and of more differ in what a move does to the tally,
        // and nothing else does, so two piles of each sort show every move.
        let sorts = (1..=3).flat_map(|sort| {
            (0..piles.len())
                .filter(move |&at| piles[at].min(3) == sort)
                .take(2)
        });
        let size = |at: usize| i128::from(piles[at]);
        let takes = sorts.clone().map(|a| {
            (
                MergeMove::Take(a),
                tally.with(size(a), -1).with(size(a) - 1, 1),
            )
        });
        let merges = sorts.clone().flat_map(|a| {
            sorts.clone().filter(move |&b| a < b).map(move |b| {
                (
                    MergeMove::Merge(a, b),
                    tally
                        .with(size(a), -1)
                        .with(size(b), -1)
                        .with(size(a) + size(b), 1),
                )
            })
        });
        let mut failure = super::NO_WINNING_MOVE;
        for (play, left) in takes.chain(merges) {
            match self.look_up(left) {
                Ok(Outcome::Lose) => return Ok(Some(play)),
                Ok(_) => {}
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn look_up(&self, tally: Tally) -> Result<Outcome, Error> {
        self.view.outcome([
            tally.ones,
            (tally.weight - 1).clamp(0, i64::MAX.into()) as i64,
        ])
    }
}
