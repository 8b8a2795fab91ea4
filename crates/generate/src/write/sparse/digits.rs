//! Choosing the digits that number a table's positions in the fewest bits.
//!
//! Each row and each column of an array is tried as a digit that lists only the patterns that occur.

use std::array::from_fn;
use std::ops::Add;

use pilebase::format::keys::{Digit, Digits, MAX_PATTERNS};
use pilebase_rules::Game;
use pilebase_rules::ir::Field;

use super::POSITIONS_IN_A_BATCH;
use crate::packing::{Packed, Packing, WeightedSum};

/// The most patterns in all the lists, which keeps a file's head within its limit.
const MOST_LISTED: usize = 1 << 13;
const PATTERNS: usize = MAX_PATTERNS as usize;
/// The patterns of so many groups of axes are summed at once.
pub(super) const GROUPS_IN_A_SUM: usize = 8;
/// Sizes are compared in so many parts of a bit, in whole numbers so that every machine agrees.
const PARTS_OF_A_BIT: u32 = 8;

/// The patterns of some groups of axes, side by side.
#[derive(Clone, Copy, Default)]
pub(super) struct Lanes([u16; GROUPS_IN_A_SUM]);

impl Add for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn add(self, other: Lanes) -> Lanes {
        Lanes(from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }
}

impl Lanes {
    /// That of a group of this sum, by its number among all.
    #[inline(always)]
    pub fn pattern(&self, group: usize) -> usize {
        usize::from(self.0[group % GROUPS_IN_A_SUM]) % PATTERNS
    }
}

/// What gives the patterns of some groups of axes.
pub(super) fn pattern_sums(groups: &[&[u8]], packing: &Packing) -> Vec<WeightedSum<Lanes>> {
    let weight = |axes: &[u8], axis: usize| {
        let place = axes.iter().position(|&own| usize::from(own) == axis);
        place.map_or(0, |place| pattern_count(&axes[place + 1..], packing) as u64)
    };
    let sum = |groups: &[&[u8]]| {
        WeightedSum::new(packing, |axis, times| {
            let term = |lane| {
                groups
                    .get(lane)
                    .map_or(0, |axes: &&[u8]| weight(axes, axis) * times)
            };
            Lanes(from_fn(|lane| term(lane) as u16))
        })
    };
    groups.chunks(GROUPS_IN_A_SUM).map(sum).collect()
}

pub(super) fn pattern_count(axes: &[u8], packing: &Packing) -> u128 {
    let sizes = axes
        .iter()
        .map(|&axis| packing.axes()[usize::from(axis)].wide_size());
    sizes.fold(1, u128::saturating_mul)
}

/// One thread's record of which patterns occur: a byte for each, group after group.
pub(crate) struct Seen(pub(super) Vec<u8>);

impl Seen {
    pub(super) fn union(mut self, other: Seen) -> Seen {
        (self.0.iter_mut().zip(other.0)).for_each(|(own, other)| *own |= other);
        self
    }
}

/// The groups of axes that are tried as digits.
pub(crate) struct Patterns<'a> {
    pub(super) packing: &'a Packing,
    /// For each array, its rows and its columns.
    ways: Vec<[Vec<Vec<u8>>; 2]>,
    sums: Vec<WeightedSum<Lanes>>,
}

impl<'a> Patterns<'a> {
    pub fn new(game: &Game, packing: &'a Packing) -> Patterns<'a> {
        let fields = game.program().fields.iter();
        let mut patterns = Patterns {
            packing,
            ways: fields.map(|own| rows_and_columns(own, packing)).collect(),
            sums: Vec::new(),
        };
        patterns.sums = pattern_sums(&patterns.groups().collect::<Vec<_>>(), packing);
        patterns
    }

    fn groups(&self) -> impl Iterator<Item = &[u8]> {
        self.ways.iter().flatten().flatten().map(Vec::as_slice)
    }

    pub fn none_seen(&self) -> Seen {
        Seen(vec![0; PATTERNS * self.groups().count()])
    }

    pub fn note<const W: usize>(&self, representatives: &[Packed<W>], seen: &mut Seen) {
        let groups = seen.0.as_chunks_mut::<PATTERNS>().0;
        let mut patterns = Vec::new();
        for batch in representatives.chunks(POSITIONS_IN_A_BATCH) {
            for (groups, sum) in groups.chunks_mut(GROUPS_IN_A_SUM).zip(&self.sums) {
                patterns.clear();
                patterns.extend(batch.iter().map(|&position| sum.of(position)));
                for (group, seen) in groups.iter_mut().enumerate() {
                    patterns.iter().for_each(|own| seen[own.pattern(group)] = 1);
                }
            }
        }
    }

    /// The digits for a table of so many `classes`. `seen` is some records of them, end to end.
    pub(super) fn digits(&self, seen: &[u8], classes: u64) -> Digits {
        let (packing, groups) = (self.packing, self.groups().count());
        let digit = |(group, axes): (usize, &[u8])| {
            let records = || seen.chunks(PATTERNS).skip(group).step_by(groups);
            let is_seen = |&pattern: &u16| records().any(|own| own[usize::from(pattern)] != 0);
            let patterns = 0..pattern_count(axes, packing) as u16;
            Digit {
                axes: axes.to_vec(),
                listed: patterns.filter(is_seen).collect(),
            }
        };
        choose(
            &self.ways,
            self.groups().enumerate().map(digit),
            classes,
            packing,
        )
    }
}

/// Takes the rows or the columns of each array, whichever save more. `tried` has a digit for each.
fn choose(
    ways: &[[Vec<Vec<u8>>; 2]],
    mut tried: impl Iterator<Item = Digit>,
    classes: u64,
    packing: &Packing,
) -> Digits {
    let gain = |digit: &Digit| saved_bits(digit, classes, packing);
    let mut digits = Vec::new();
    let mut room = MOST_LISTED;
    for way in ways {
        let [rows, columns] = way.each_ref().map(|groups| {
            let own = tried.by_ref().take(groups.len());
            own.filter(|digit| gain(digit) > 0).collect::<Vec<_>>()
        });
        let total = |digits: &[Digit]| digits.iter().map(gain).sum::<u128>();
        for digit in if total(&columns) > total(&rows) {
            columns
        } else {
            rows
        } {
            if let Some(left) = room.checked_sub(digit.listed.len()) {
                room = left;
                digits.push(digit);
            }
        }
    }
    for axis in 0..packing.axes().len() as u8 {
        if !digits.iter().any(|digit| digit.axes.contains(&axis)) {
            let (axes, listed) = (vec![axis], Vec::new());
            digits.push(Digit { axes, listed });
        }
    }
    Digits::new(digits, packing.axes()).expect("each axis is in one digit")
}

/// The axes of each row and of each column of an array, in pieces that have few enough patterns.
fn rows_and_columns(field: &Field, packing: &Packing) -> [Vec<Vec<u8>>; 2] {
    let axes: Vec<u8> = field.axes().map(|axis| axis as u8).collect();
    let column = |first: usize| {
        axes[first..]
            .iter()
            .copied()
            .step_by(field.columns())
            .collect()
    };
    let rows: Vec<Vec<u8>> = axes.chunks(field.columns()).map(<[u8]>::to_vec).collect();
    let columns: Vec<Vec<u8>> = (0..field.columns()).map(column).collect();
    let fits = |length: &usize| pattern_count(&axes[..*length], packing) <= MAX_PATTERNS;
    let longest = (1..=axes.len()).take_while(fits).last().unwrap_or(1);
    [rows, columns].map(|lines| {
        let pieces = lines.iter().flat_map(|line| line.chunks(longest));
        pieces
            .filter(|piece| piece.len() > 1)
            .map(<[u8]>::to_vec)
            .collect()
    })
}

/// What a digit's list saves in so many keys, less its own size.
fn saved_bits(digit: &Digit, classes: u64, packing: &Packing) -> u128 {
    let parts = |count: u128| u128::from(count.pow(PARTS_OF_A_BIT).ilog2());
    let listed = digit.listed.len() as u128;
    let saved = parts(pattern_count(&digit.axes, packing)) - parts(listed.max(1));
    (u128::from(classes) * saved / u128::from(PARTS_OF_A_BIT)).saturating_sub(16 * listed)
}
