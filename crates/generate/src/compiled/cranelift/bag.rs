//! The bag that compiled code plays on, and the ranks of the bags that it makes of it.

use std::cmp::Reverse;
use std::iter;

use pilebase::position::{BagBounds, BagRanks};

use super::runtime;

/// What [`land`] gives in place of a rank.
pub(super) const BELOW: i64 = -1;
pub(super) const BEYOND: i64 = -2;

/// Piles of one size. Code lowers the count for as long as it holds one of them.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Run {
    pub size: i64,
    pub count: i64,
}

/// One thread's bag. Code reads the addresses.
#[repr(C)]
pub(crate) struct BagInHand<'a> {
    pub(super) piles_at: i64,
    /// The first run, and the number of them.
    pub(super) runs_at: i64,
    pub(super) run_count: i64,
    /// The list of the last target that was [`BEYOND`].
    pub(super) target_at: i64,
    ranks: &'a BagRanks,
    bounds: BagBounds,
    stones: i64,
    piles: Vec<i64>,
    runs: Vec<Run>,
    target: Vec<i64>,
}

impl<'a> BagInHand<'a> {
    pub fn new(ranks: &'a BagRanks) -> BagInHand<'a> {
        BagInHand {
            piles_at: 0,
            runs_at: 0,
            run_count: 0,
            target_at: 0,
            ranks,
            bounds: ranks.bounds(),
            stones: 0,
            piles: Vec::new(),
            runs: Vec::new(),
            target: Vec::new(),
        }
    }

    /// Takes up a bag of the table, and gives the address for the code.
    #[inline]
    pub fn load(&mut self, piles: &[i64]) -> i64 {
        self.piles.clear();
        self.piles.push(piles.len() as i64);
        self.piles.extend_from_slice(piles);
        self.stones = piles.iter().sum();

        // Each pile is written to the run that it belongs to, which needs no branch.
        self.runs.resize(piles.len() + 1, Run { size: 0, count: 0 });
        let (mut runs, mut last) = (0, Run { size: 0, count: 0 });
        for &size in piles {
            let is_new = size != last.size;
            runs += usize::from(is_new);
            let count = if is_new { 1 } else { last.count + 1 };
            last = Run { size, count };
            self.runs[runs - 1] = last;
        }
        self.runs.truncate(runs);

        self.piles_at = self.piles.as_ptr() as i64;
        self.runs_at = self.runs.as_mut_ptr() as i64;
        self.run_count = runs as i64;
        std::ptr::from_mut(self) as i64
    }

    /// `added` is sorted largest first, and has no negative pile.
    #[inline(always)]
    fn fits(&self, held: Held, added: &[i64]) -> bool {
        let stones = added.iter().fold(0, |sum, &pile| pile.saturating_add(sum));
        let count = added.iter().filter(|&&pile| pile > 0).count() as i64;
        added
            .first()
            .is_none_or(|&pile| pile as u64 <= self.bounds.size)
            && stones <= self.bounds.total as i64 - self.stones + held.stones
            && count <= self.bounds.count as i64 - self.piles[0] + held.piles
    }

    /// The runs that are left when some piles are held.
    #[inline(always)]
    fn runs_left(&self, held: Held) -> &[Run] {
        if held.piles == self.piles[0] {
            &[]
        } else {
            &self.runs
        }
    }

    #[inline(always)]
    fn rank(&self, held: Held, mut added: &[i64]) -> u64 {
        let mut runs = self.runs_left(held);
        let merged = iter::from_fn(|| match (runs, added) {
            ([run, rest @ ..], _) if added.first().is_none_or(|&pile| pile <= run.size) => {
                runs = rest;
                Some((run.size as usize, run.count as usize))
            }
            (_, &[pile, ref rest @ ..]) if pile > 0 => {
                added = rest;
                Some((pile as usize, 1))
            }
            _ => None,
        });
        self.ranks.index_of_runs(merged)
    }

    #[cold]
    fn write_target(&mut self, held: Held, added: &[i64]) {
        let mut target = std::mem::take(&mut self.target);
        target.clear();
        target.push(0);
        for run in self.runs_left(held) {
            target.extend(iter::repeat_n(run.size, run.count as usize));
        }
        target.extend(added.iter().filter(|&&pile| pile > 0));
        target[1..].sort_unstable_by_key(|&pile| Reverse(pile));
        target[0] = target.len() as i64 - 1;
        self.target_at = target.as_ptr() as i64;
        self.target = target;
    }
}

/// What a play has picked up.
#[derive(Clone, Copy)]
struct Held {
    stones: i64,
    piles: i64,
}

/// The rank of the bag that a play leaves, when it holds so many `stones` in so many `piles` and
/// puts down the list `added`. A play that holds no pile replaces the whole bag.
///
/// # Safety
///
/// As for [`runtime::items`].
#[allow(unsafe_code)]
pub(super) unsafe extern "C" fn land(
    bag: &mut BagInHand,
    stones: i64,
    piles: i64,
    added: *mut i64,
) -> i64 {
    // SAFETY: as the caller promises.
    let added = unsafe { runtime::items(added) };
    let held = match piles {
        0 => Held {
            stones: bag.stones,
            piles: bag.piles[0],
        },
        _ => Held { stones, piles },
    };
    added.sort_unstable_by_key(|&pile| Reverse(pile));
    if added.last().is_some_and(|&pile| pile < 0) {
        return BELOW;
    }
    if !bag.fits(held, added) {
        bag.write_target(held, added);
        return BEYOND;
    }
    bag.rank(held, added) as i64
}
