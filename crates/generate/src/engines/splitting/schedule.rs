//! Which of a list of ranges hold the current heap, as the heap grows.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

/// Items that each apply to a range of heaps. A step costs nothing for those that do not apply.
pub(super) struct Schedule<T> {
    /// The first heap, the last heap and the item, with the next to start at the end.
    waiting: Vec<(usize, usize, T)>,
    /// The last heap of each active item, and the least of these.
    ends: Vec<usize>,
    first_end: usize,
    active: Vec<T>,
}

impl<T: Copy + Ord> Schedule<T> {
    pub fn new(items: impl Iterator<Item = (RangeInclusive<usize>, T)>) -> Schedule<T> {
        let mut waiting: Vec<_> = items
            .map(|(range, item)| (*range.start(), *range.end(), item))
            .collect();
        waiting.sort_unstable_by_key(|&entry| Reverse(entry));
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
        while let Some((_, end, item)) = self.waiting.pop_if(|entry| entry.0 <= heap) {
            self.first_end = self.first_end.min(end);
            self.ends.push(end);
            self.active.push(item);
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
