//! Choosing the digits that number a table's positions in the fewest bits.
//!
//! Each row and each column of an array is tried as a digit that lists only the patterns that occur.

use std::array::from_fn;
use std::ops::Add;

use pilebase::format::keys::{Digit, Digits, Keys, MAX_PATTERNS};
use pilebase_rules::ir::Field;

use super::POSITIONS_IN_A_BATCH;
use crate::packing::{Packed, Packing, WeightedSum};
use crate::{Error, threads};

/// The most patterns in all the lists, which keeps a file's head within its limit.
const MOST_LISTED: usize = 1 << 13;
const PATTERNS: usize = MAX_PATTERNS as usize;
/// The patterns of so many groups of axes are summed at once.
const GROUPS_IN_A_SUM: usize = 8;
/// Small digits share a table of up to so many patterns.
const JOINED_PATTERNS: usize = 1 << 8;
/// Sizes are compared in so many parts of a bit, in whole numbers so that every machine agrees.
const PARTS_OF_A_BIT: u32 = 8;
const POSITIONS_IN_A_TASK: usize = 1 << 16;

/// The patterns of some groups of axes, side by side.
#[derive(Clone, Copy, Default)]
struct Lanes([u16; GROUPS_IN_A_SUM]);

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
    fn pattern(&self, group: usize) -> usize {
        usize::from(self.0[group % GROUPS_IN_A_SUM]) % PATTERNS
    }
}

/// What gives the patterns of some groups of axes.
fn pattern_sums(groups: &[&[u8]], packing: &Packing) -> Vec<WeightedSum<Lanes>> {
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

fn pattern_count(axes: &[u8], packing: &Packing) -> u128 {
    let sizes = axes
        .iter()
        .map(|&axis| packing.axes()[usize::from(axis)].wide_size());
    sizes.fold(1, u128::saturating_mul)
}

/// The digits for a table of these representatives.
pub(super) fn choose<const W: usize>(
    fields: &[Field],
    packing: &Packing,
    levels: &[&[Packed<W>]],
    threads: usize,
) -> Result<Digits, Error> {
    let classes: usize = levels.iter().map(|level| level.len()).sum();
    let ways: Vec<[Vec<Vec<u8>>; 2]> = fields
        .iter()
        .map(|field| rows_and_columns(field, packing))
        .collect();
    let groups: Vec<&[u8]> = ways.iter().flatten().flatten().map(Vec::as_slice).collect();
    let mut tried = tried_digits(&groups, packing, levels, threads)?.into_iter();

    let gain = |digit: &Digit| saved_bits(digit, classes, packing);
    let mut digits = Vec::new();
    let mut room = MOST_LISTED;
    for way in &ways {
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
    Ok(Digits::new(digits, packing.axes()).expect("each axis is in one digit"))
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

/// A digit for each group, with the patterns that it has in some positions.
fn tried_digits<const W: usize>(
    groups: &[&[u8]],
    packing: &Packing,
    levels: &[&[Packed<W>]],
    threads: usize,
) -> Result<Vec<Digit>, Error> {
    let sums = pattern_sums(groups, packing);
    let mut seen = vec![vec![[false; PATTERNS]; groups.len()]; threads];
    let tasks: Vec<_> = levels
        .iter()
        .flat_map(|own| own.chunks(POSITIONS_IN_A_TASK))
        .collect();
    threads::share(&mut seen, tasks.into_iter(), |seen, positions| {
        let mut patterns = Vec::new();
        for batch in positions.chunks(POSITIONS_IN_A_BATCH) {
            for (first, sum) in (0..).step_by(GROUPS_IN_A_SUM).zip(&sums) {
                patterns.clear();
                patterns.extend(batch.iter().map(|&position| sum.of(position)));
                for group in first..groups.len().min(first + GROUPS_IN_A_SUM) {
                    let seen = &mut seen[group];
                    patterns
                        .iter()
                        .for_each(|own| seen[own.pattern(group)] = true);
                }
            }
        }
        Ok(())
    })?;
    let digit = |(group, axes): (usize, &&[u8])| {
        let is_seen = |&pattern: &u16| seen.iter().any(|own| own[group][usize::from(pattern)]);
        Digit {
            axes: axes.to_vec(),
            listed: (0..pattern_count(axes, packing) as u16)
                .filter(is_seen)
                .collect(),
        }
    };
    Ok(groups.iter().enumerate().map(digit).collect())
}

/// What a digit's list saves in so many keys, less its own size.
fn saved_bits(digit: &Digit, classes: usize, packing: &Packing) -> u128 {
    let parts = |count: u128| u128::from(count.pow(PARTS_OF_A_BIT).ilog2());
    let listed = digit.listed.len() as u128;
    let saved = parts(pattern_count(&digit.axes, packing)) - parts(listed.max(1));
    (classes as u128 * saved / u128::from(PARTS_OF_A_BIT)).saturating_sub(16 * listed)
}

/// Gives the keys of packed positions, as a lookup does of coordinates. A key is a sum of a share for
/// each digit, whose weight has been multiplied by the odd constant.
pub(super) struct KeyMaker {
    packing: Packing,
    /// The axes that have too many patterns for a table, and their weights.
    wide: Vec<(usize, u128)>,
    sums: Vec<WeightedSum<Lanes>>,
    /// For each group of axes, what each pattern adds.
    shares: Vec<Vec<u128>>,
    /// The bits of a key.
    mask: u128,
}

impl KeyMaker {
    pub fn new(keys: &Keys, packing: &Packing) -> KeyMaker {
        let (mut wide, mut groups) = (Vec::new(), Vec::<Group>::new());
        let mut weight = keys.multiplier;
        for (digit, radix) in keys.digits.iter().rev() {
            let group = Group::of_digit(digit, weight, packing);
            match (group, groups.last_mut()) {
                (None, _) => wide.push((usize::from(digit.axes[0]), weight)),
                (Some(own), Some(last))
                    if own.shares.len() * last.shares.len() <= JOINED_PATTERNS =>
                {
                    last.join(&own)
                }
                (Some(own), _) => groups.push(own),
            }
            weight = weight.wrapping_mul(radix);
        }
        let axes: Vec<&[u8]> = groups.iter().map(|group| &group.axes[..]).collect();
        KeyMaker {
            packing: packing.clone(),
            wide,
            sums: pattern_sums(&axes, packing),
            shares: groups.into_iter().map(|group| group.shares).collect(),
            mask: u128::MAX >> (u128::BITS - keys.digits.bits()),
        }
    }

    /// Replaces `keys` by those of some positions.
    pub fn keys<const W: usize>(&self, positions: &[Packed<W>], keys: &mut Vec<u128>) {
        keys.clear();
        keys.resize(positions.len(), 0);
        for &(axis, weight) in &self.wide {
            for (key, &position) in keys.iter_mut().zip(positions) {
                let share = weight.wrapping_mul(self.packing.offset(position, axis).into());
                *key = key.wrapping_add(share);
            }
        }
        let mut patterns = Vec::new();
        for (group, shares) in self.shares.iter().enumerate() {
            if group % GROUPS_IN_A_SUM == 0 {
                let sum = &self.sums[group / GROUPS_IN_A_SUM];
                patterns.clear();
                patterns.extend(positions.iter().map(|&position| sum.of(position)));
            }
            for (key, own) in keys.iter_mut().zip(&patterns) {
                *key = key.wrapping_add(shares[own.pattern(group)]);
            }
        }
        keys.iter_mut().for_each(|key| *key &= self.mask);
    }
}

/// Some axes, and what each of their patterns adds to a key.
struct Group {
    axes: Vec<u8>,
    shares: Vec<u128>,
}

impl Group {
    fn of_digit(digit: &Digit, weight: u128, packing: &Packing) -> Option<Group> {
        let patterns =
            Some(pattern_count(&digit.axes, packing)).filter(|&own| own <= MAX_PATTERNS)?;
        let value = |pattern: u128| match digit.listed.binary_search(&(pattern as u16)) {
            Ok(place) => place as u128,
            Err(_) => pattern,
        };
        Some(Group {
            axes: digit.axes.clone(),
            shares: (0..patterns)
                .map(|pattern| weight.wrapping_mul(value(pattern)))
                .collect(),
        })
    }

    fn join(&mut self, other: &Group) {
        let with_each = |own: &u128| {
            other
                .shares
                .iter()
                .map(|share| own.wrapping_add(*share))
                .collect::<Vec<_>>()
        };
        self.shares = self.shares.iter().flat_map(with_each).collect();
        self.axes.extend(&other.axes);
    }
}
