//! Cubes and moves on words. A set's lowest six bits pick its bit in a word, and the others pick
//! the word.

use std::collections::BTreeMap;
use std::iter::successors;

use pilebase_logic::bits::{BitMove, Cube};

pub(super) const LOW_BITS: u32 = 6;

#[derive(Clone, Copy)]
pub(super) struct WordCube {
    /// The words whose numbers have `bits` under `mask`, and the sets in each.
    mask: usize,
    bits: usize,
    sets: u64,
}

/// The bits of a word whose places have `bits` under `mask`.
fn places(mask: u64, bits: u64) -> u64 {
    let places = (0..64).filter(|place| (place ^ bits) & mask & 63 == 0);
    places.fold(0, |word, place| word | 1 << place)
}

/// Every number that has no bit outside `free`, from 0 up.
#[inline]
fn subsets(free: usize) -> impl Iterator<Item = usize> {
    successors(Some(0), move |&last: &usize| {
        (last != free).then(|| last.wrapping_sub(free) & free)
    })
}

impl WordCube {
    pub fn new(cube: Cube) -> WordCube {
        WordCube {
            mask: (cube.mask >> LOW_BITS) as usize,
            bits: (cube.bits >> LOW_BITS) as usize,
            sets: places(cube.mask, cube.bits),
        }
    }

    #[inline]
    pub fn has_word(&self, word: usize) -> bool {
        word & self.mask == self.bits
    }

    /// Sets or clears the bits of its sets, among a power of two of words.
    pub fn fill(self, words: &mut [u64], sets_them: bool) {
        let filling = if sets_them { self.sets } else { 0 };
        for free in subsets((words.len() - 1) & !self.mask) {
            let word = &mut words[free | self.bits];
            *word = *word & !self.sets | filling;
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct WordMove {
    pub from: WordCube,
    writes: WordCube,
    /// The low bits that it writes, and a bit for each value that they can have before.
    shift: u32,
    copies: u64,
}

impl WordMove {
    /// Moves that differ only in the sets of a word that they start from become one.
    pub fn all(moves: &[BitMove]) -> Vec<WordMove> {
        let mut merged = BTreeMap::new();
        for own in moves.iter().map(WordMove::new) {
            let key = [own.from, own.writes].map(|cube| (cube.mask, cube.bits));
            let same = merged.entry((key, own.writes.sets)).or_insert(own);
            same.from.sets |= own.from.sets;
        }
        merged.into_values().collect()
    }

    /// Low bits that it only tests count as written with their own values, so that more are alike.
    fn new(&BitMove { from, writes }: &BitMove) -> WordMove {
        let tested = from.mask & !writes.mask & 63;
        let writes = Cube {
            mask: writes.mask | tested,
            bits: writes.bits | from.bits & tested,
        };
        WordMove {
            from: WordCube::new(from),
            writes: WordCube::new(writes),
            shift: (writes.bits & 63) as u32,
            copies: places(!writes.mask, 0),
        }
    }

    /// The sets of a word that it wins, given the losses in the word that it leads to.
    ///
    /// The targets are shifted down to where the written bits are 0. One product then copies each
    /// to all the sets that differ from it only in those bits, and no two copies meet.
    #[inline(always)]
    pub fn wins(&self, lost: u64) -> u64 {
        ((lost & self.writes.sets) >> self.shift).wrapping_mul(self.copies) & self.from.sets
    }

    /// Adds its wins to the words that differ from `word` only below bit `place`.
    #[inline]
    pub fn make_in_run(&self, words: &mut [u64], word: usize, place: u32) {
        let below = (1 << place) - 1;
        if (word ^ self.from.bits) & self.from.mask & !below != 0 {
            return;
        }
        let first = word & !below | self.from.bits;
        for word in subsets(below & !self.from.mask).map(|free| first | free) {
            words[word] |= self.wins(words[word & !self.writes.mask | self.writes.bits]);
        }
    }
}
