//! Which of a list of ranges hold the current heap, as the heap grows.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

/// An item, and the first and last heap that it applies to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Booking<T> {
    first: usize,
    last: usize,
    item: T,
}

/// Items that each apply to a range of heaps. A step costs nothing for those that do not apply.
pub(super) struct Schedule<T> {
    /// With the next to start at the end.
    waiting: Vec<Booking<T>>,
    /// The last heap of each active item, and the least of these.
    ends: Vec<usize>,
    first_end: usize,
    active: Vec<T>,
}

impl<T: Copy + Ord> Schedule<T> {
    pub fn new(items: impl Iterator<Item = (RangeInclusive<usize>, T)>) -> Schedule<T> {
        let book = |(heaps, item): (RangeInclusive<usize>, T)| Booking {
            first: *heaps.start(),
            last: *heaps.end(),
            item,
        };
        let mut waiting: Vec<_> = items.map(book).collect();
        waiting.sort_unstable_by_key(|&booking| Reverse(booking));
        waiting.dedup();
        Schedule {
            waiting,
            ends: Vec::new(),
            first_end: usize::MAX,
            active: Vec::new(),
        }
    }

    /// The items whose range holds `heap`, which is no less than at the last call.
    #[inline(always)]
    pub fn at(&mut self, heap: usize) -> &[T] {
        while let Some(booking) = self.waiting.pop_if(|booking| booking.first <= heap) {
            self.first_end = self.first_end.min(booking.last);
            self.ends.push(booking.last);
            self.active.push(booking.item);
        }
        if heap > self.first_end {
            self.expire(heap);
        }
        &self.active
    }

    fn expire(&mut self, heap: usize) {
        let mut ends = self.ends.iter();
        self.active
            .retain(|_| ends.next().is_some_and(|&end| end >= heap));
        self.ends.retain(|&end| end >= heap);
        self.first_end = self.ends.iter().copied().min().unwrap_or(usize::MAX);
    }
}
