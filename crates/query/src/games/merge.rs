//! Merge (HDU 4111): take one stone from a pile, or merge two piles.

use crate::{Error, Outcome, Table, View};

pub(super) const RULES: &str = "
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

/// What the table needs to know of some piles.
#[derive(Clone, Copy, Default)]
struct PileCounts {
    /// The piles of one stone.
    ones: i64,
    /// The stones of the larger piles, plus the number of those piles.
    weight: i128,
}

impl PileCounts {
    fn of(piles: &[i64]) -> Result<PileCounts, Error> {
        let mut counts = PileCounts::default();
        for &size in piles {
            if size < 0 {
                return Err(Error::NegativePile { size });
            }
            counts = counts.with(size.into());
        }
        Ok(counts)
    }

    fn with(mut self, pile: i128) -> PileCounts {
        match pile {
            ..=0 => {}
            1 => self.ones += 1,
            2.. => self.weight += pile + 1,
        }
        self
    }

    fn without(mut self, pile: i128) -> PileCounts {
        match pile {
            ..=0 => {}
            1 => self.ones -= 1,
            2.. => self.weight -= pile + 1,
        }
        self
    }

    fn after(self, play: MergeMove, piles: &[i64]) -> PileCounts {
        let size = |at: usize| i128::from(piles[at]);
        match play {
            MergeMove::Take(a) => self.without(size(a)).with(size(a) - 1),
            MergeMove::Merge(a, b) => {
                let others = self.without(size(a)).without(size(b));
                others.with(size(a) + size(b))
            }
        }
    }

    /// The coordinates `ones` and `rest`, as the `reduce` line gives them.
    fn position(self) -> [i64; 2] {
        let rest = (self.weight - 1).clamp(0, i64::MAX.into());
        [self.ones, rest as i64]
    }
}

/// A move to each position that any move reaches: first those that take, then those that merge.
///
/// What a move does to the counts depends only on whether its piles have one stone, two or more,
/// so two piles of each sort show every move.
fn representative_moves(piles: &[i64]) -> impl Iterator<Item = MergeMove> {
    let of_sort = move |sort| (0..piles.len()).filter(move |&at| piles[at].min(3) == sort);
    let chosen = move || (1..=3).flat_map(move |sort| of_sort(sort).take(2));
    let takes = chosen().map(MergeMove::Take);
    let merges = chosen().flat_map(move |a| {
        let later = chosen().filter(move |&b| a < b);
        later.map(move |b| MergeMove::Merge(a, b))
    });
    takes.chain(merges)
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
        self.look_up(PileCounts::of(piles)?)
    }

    /// A move that leaves the other player lost, or `None` if the position is lost.
    ///
    /// A move can make one more pile of one stone than the table holds. That is an
    /// error only if no other move wins.
    pub fn winning_move(&self, piles: &[i64]) -> Result<Option<MergeMove>, Error> {
        let counts = PileCounts::of(piles)?;
        if self.look_up(counts)? != Outcome::Win {
            return Ok(None);
        }
        let mut failure = super::NO_WINNING_MOVE;
        for play in representative_moves(piles) {
            match self.look_up(counts.after(play, piles)) {
                Ok(Outcome::Lose) => return Ok(Some(play)),
                Ok(_) => {}
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn look_up(&self, counts: PileCounts) -> Result<Outcome, Error> {
        self.view.outcome(counts.position())
    }
}
