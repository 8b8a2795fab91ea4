//! The processes that solve one game together. Each is a *rank*, and a lone process is a team of one.
//!
//! All that they say to each other is one collective step, in which each hands a parcel to each.
//! So all ranks must take the same steps in the same order, up to the first that fails. That one
//! goes straight to [`Team::conclude`], and the others hear of it in whichever step they are.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::Pod;

use crate::Error;

/// In place of a length: the rank has an error to report.
const FAILED: u64 = u64::MAX;
/// The same for one that was cancelled, which is only reported if none has failed.
const CANCELLED: u64 = u64::MAX - 1;

/// The collectives of a group of processes, as MPI has them.
pub trait Ranks {
    /// This one's number, from 0.
    fn own(&self) -> usize;
    /// How many there are.
    fn count(&self) -> usize;
    /// How many share this one's machine, itself included.
    fn neighbours(&self) -> usize;
    /// `MPI_Alltoall` of one number. It may have to wait for hours.
    fn exchange_numbers(&self, sent: &[u64], received: &mut [u64]);
    /// `MPI_Alltoallv` of parcels that lie end to end, and have these lengths.
    fn exchange_bytes(&self, sent: (&[u8], &[u64]), received: (&mut [u8], &[u64]));
}

/// Some items for each rank, or from each.
pub(crate) struct Parcels<T> {
    pub items: Vec<T>,
    /// Where each rank's end.
    pub ends: Vec<usize>,
}

impl<T> Parcels<T> {
    pub fn new() -> Parcels<T> {
        let (items, ends) = (Vec::new(), Vec::new());
        Parcels { items, ends }
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.ends.clear();
    }

    /// Makes the items since the last call the next rank's parcel.
    pub fn seal(&mut self) {
        self.ends.push(self.items.len());
    }

    pub fn places(&self, rank: usize) -> Range<usize> {
        rank.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[rank]
    }

    pub fn each(&self) -> impl Iterator<Item = &[T]> {
        (0..self.ends.len()).map(|rank| &self.items[self.places(rank)])
    }
}

/// One run's use of the ranks.
pub(crate) struct Link<'a> {
    ranks: &'a dyn Ranks,
    /// Whether some rank has stopped, so that there is no further step.
    is_broken: Cell<bool>,
    /// The bytes that have gone to other ranks.
    sent: Cell<u64>,
}

impl<'a> Link<'a> {
    pub fn new(ranks: &'a dyn Ranks) -> Link<'a> {
        Link {
            ranks,
            is_broken: Cell::new(false),
            sent: Cell::new(0),
        }
    }

    fn exchange_numbers(&self, sent: &[u64]) -> Vec<u64> {
        let mut received = vec![0; sent.len()];
        self.ranks.exchange_numbers(sent, &mut received);
        self.is_broken
            .set(received.iter().any(|&own| own >= CANCELLED));
        received
    }

    /// Fails if another rank has stopped. That one reports why.
    fn step(&self, sent: &[u64]) -> Result<Vec<u64>, Error> {
        let received = self.exchange_numbers(sent);
        if self.is_broken.get() {
            return Err(Error::Cancelled);
        }
        Ok(received)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Team<'a>(Option<&'a Link<'a>>);

impl<'a> Team<'a> {
    pub const ALONE: Team<'a> = Team(None);

    pub fn new(link: Option<&'a Link<'a>>) -> Team<'a> {
        Team(link.filter(|link| link.ranks.count() > 1))
    }

    pub fn own(self) -> usize {
        self.0.map_or(0, |link| link.ranks.own())
    }

    pub fn count(self) -> usize {
        self.0.map_or(1, |link| link.ranks.count())
    }

    pub fn neighbours(self) -> usize {
        self.0.map_or(1, |link| link.ranks.neighbours())
    }

    pub fn is_alone(self) -> bool {
        self.0.is_none()
    }

    /// Whether this is the rank that writes the table.
    pub fn is_first(self) -> bool {
        self.own() == 0
    }

    pub fn bytes_sent(self) -> u64 {
        self.0.map_or(0, |link| link.sent.get())
    }

    /// This rank's share of so many things.
    pub fn share(self, things: usize) -> Range<usize> {
        portion(0..things, self.own(), self.count())
    }

    /// Each rank's number, which must be well below `u64::MAX`.
    pub fn numbers(self, own: u64) -> Result<Vec<u64>, Error> {
        match self.0 {
            Some(link) => link.step(&vec![own; self.count()]),
            None => Ok(vec![own]),
        }
    }

    pub fn sum(self, own: u64) -> Result<u64, Error> {
        Ok(self.numbers(own)?.into_iter().sum())
    }

    pub fn max(self, own: u64) -> Result<u64, Error> {
        Ok(self.numbers(own)?.into_iter().fold(0, u64::max))
    }

    pub fn any(self, own: bool) -> Result<bool, Error> {
        Ok(self.max(own.into())? > 0)
    }

    /// The items of all ranks, end to end.
    pub fn pool<T: Pod>(self, own: &[T]) -> Result<Vec<T>, Error> {
        let (mut sent, mut received) = (Parcels::new(), Parcels::new());
        for _ in 0..self.count() {
            sent.items.extend_from_slice(own);
            sent.seal();
        }
        self.exchange(&sent, &mut received)?;
        Ok(received.items)
    }

    /// Hands each rank its parcel, and replaces `received` by those for this one.
    pub fn exchange<T: Pod>(
        self,
        sent: &Parcels<T>,
        received: &mut Parcels<T>,
    ) -> Result<(), Error> {
        let Some(link) = self.0 else {
            received.items.clone_from(&sent.items);
            received.ends.clone_from(&sent.ends);
            return Ok(());
        };
        let out: Vec<u64> = sent.each().map(|own| size_of_val(own) as u64).collect();
        let back = link.step(&out)?;
        let mut end = 0;
        received.ends.clear();
        for &bytes in &back {
            end += bytes as usize / size_of::<T>();
            received.ends.push(end);
        }
        // This may abort, but must not fail: the others are already in the next call.
        received.items.resize(end, T::zeroed());
        link.ranks.exchange_bytes(
            (bytemuck::cast_slice(&sent.items), &out),
            (bytemuck::cast_slice_mut(&mut received.items), &back),
        );
        let to_others = out.iter().sum::<u64>() - out[self.own()];
        link.sent.set(link.sent.get() + to_others);
        Ok(())
    }

    /// The last step. If any rank has failed, the first of those keeps its error, and all others get
    /// [`Error::Cancelled`].
    pub fn conclude<T>(self, result: Result<T, Error>) -> Result<T, Error> {
        let Some(link) = self.0.filter(|link| !link.is_broken.get()) else {
            return result;
        };
        let status = match result {
            Ok(_) => 0,
            Err(Error::Cancelled) => CANCELLED,
            Err(_) => FAILED,
        };
        let statuses = link.exchange_numbers(&vec![status; self.count()]);
        let reporter = statuses.iter().position(|&own| own == FAILED);
        if link.is_broken.get() && reporter != Some(self.own()) {
            return Err(Error::Cancelled);
        }
        result
    }
}

/// A step of its own, for what ranks do before they generate. Gives the first that has failed.
pub fn first_to_fail(ranks: &dyn Ranks, has_failed: bool) -> Option<usize> {
    let statuses = Link::new(ranks).exchange_numbers(&vec![has_failed.into(); ranks.count()]);
    statuses.iter().position(|&own| own != 0)
}

/// One of so many nearly equal parts of a range. The first gets what there is of a short one.
pub(crate) fn portion(whole: Range<usize>, number: usize, count: usize) -> Range<usize> {
    let start = |number: usize| {
        let before = (whole.len() as u64 * number as u64).div_ceil(count as u64);
        whole.start + before as usize
    };
    start(number)..start(number + 1)
}
