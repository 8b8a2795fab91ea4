//! Choosing the digits that number a table's positions in the fewest bits.
//!
//! Each row and each column of an array is tried as a digit that lists only the patterns that occur.

use pilebase::format::keys::{Digit, Digits, MAX_PATTERNS};
use pilebase_rules::ir::Field;

use crate::packing::{Packed, Packing, WeightedSum};
use crate::{Error, threads};

/// The most patterns in all the lists, which keeps a file's head within its limit.
const MOST_LISTED: usize = 1 << 13;
/// The patterns of so many digits are summed at once, in 16 bits each.
const DIGITS_IN_A_SUM: usize = 8;
/// Sizes are compared in so many parts of a bit, in whole numbers so that every machine agrees.
const PARTS_OF_A_BIT: u32 = 8;
const POSITIONS_IN_A_TASK: usize = 1 << 16;

/// The pattern of each of some groups of axes.
struct Patterns(Vec<WeightedSum<u128>>);

impl Patterns {
    fn new(groups: &[&[u8]], packing: &Packing) -> Patterns {
        let weight = |groups: &[&[u8]], axis: usize| {
            let in_group = |(lane, axes): (usize, &&[u8])| {
                let place = axes.iter().position(|&own| usize::from(own) == axis)?;
                Some(pattern_count(&axes[place + 1..], packing) << (16 * lane))
            };
            groups.iter().enumerate().filter_map(in_group).sum()
        };
        let sum = |groups| WeightedSum::new(packing, |axis| weight(groups, axis));
        Patterns(groups.chunks(DIGITS_IN_A_SUM).map(sum).collect())
    }

    /// Visits an item for each group, with the group's pattern.
    #[inline(always)]
    fn each<const W: usize, T>(
        &self,
        position: Packed<W>,
        items: impl IntoIterator<Item = T>,
        mut visit: impl FnMut(T, usize),
    ) {
        let mut items = items.into_iter();
        for sum in &self.0 {
            let mut patterns = sum.of(position);
            for item in items.by_ref().take(DIGITS_IN_A_SUM) {
                visit(item, usize::from(patterns as u16));
                patterns >>= 16;
            }
        }
    }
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
    let patterns = Patterns::new(groups, packing);
    let unseen = |axes: &&[u8]| vec![false; pattern_count(axes, packing) as usize];
    let mut seen: Vec<Vec<Vec<bool>>> = vec![groups.iter().map(unseen).collect(); threads];
    let tasks: Vec<_> = levels
        .iter()
        .flat_map(|own| own.chunks(POSITIONS_IN_A_TASK))
        .collect();
    threads::share(&mut seen, tasks.into_iter(), |seen, positions| {
        for &position in positions {
            patterns.each(position, seen.iter_mut(), |seen, pattern| {
                seen[pattern] = true
            });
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

/// Gives the numbers of packed positions, as [`Digits::number`] does of coordinates.
pub(super) struct Numberer {
    /// Of the digits that have no list.
    plain: WeightedSum<u128>,
    patterns: Patterns,
    /// For each of the others, what each pattern adds.
    shares: Vec<Vec<u128>>,
}

impl Numberer {
    pub fn new(digits: &Digits, packing: &Packing) -> Numberer {
        let mut weights = vec![0; packing.axes().len()];
        let (mut groups, mut shares) = (Vec::new(), Vec::new());
        let mut weight = 1u128;
        for (digit, radix) in digits.iter().rev() {
            if digit.listed.is_empty() {
                weights[usize::from(digit.axes[0])] = weight;
            } else {
                let mut own = vec![0; pattern_count(&digit.axes, packing) as usize];
                for (place, &pattern) in (0..).zip(&digit.listed) {
                    own[usize::from(pattern)] = weight * place;
                }
                groups.push(&digit.axes[..]);
                shares.push(own);
            }
            weight = weight.wrapping_mul(radix);
        }
        Numberer {
            plain: WeightedSum::new(packing, |axis| weights[axis]),
            patterns: Patterns::new(&groups, packing),
            shares,
        }
    }

    #[inline(always)]
    pub fn number<const W: usize>(&self, position: Packed<W>) -> u128 {
        let mut number = self.plain.of(position);
        self.patterns
            .each(position, &self.shares, |shares, pattern| {
                number += shares[pattern]
            });
        number
    }
}
