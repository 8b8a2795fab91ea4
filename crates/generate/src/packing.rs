//! A position in a few words: each coordinate, less its axis's low end, in as many bits as that needs.

use std::array::from_fn;
use std::cmp::Ordering;
use std::ops::{Add, Range};

use pilebase::Axis;

/// A position in `W` words, the least significant first. The first axis has the highest bits.
pub(crate) type Packed<const W: usize> = [u64; W];

/// Enough for axes of 128 bits in all. Rounding each up to whole bits adds less than a third.
pub(crate) const MOST_WORDS: usize = 3;

/// Which bits hold which axis.
#[derive(Clone, Debug)]
pub(crate) struct Packing {
    axes: Vec<Axis>,
    fields: Vec<Range<usize>>,
}

impl Packing {
    pub fn new(axes: &[Axis]) -> Packing {
        let mut fields = Vec::new();
        let mut used = 0;
        for axis in axes.iter().rev() {
            let bits = axis.wide_size().next_power_of_two().ilog2() as usize;
            fields.insert(0, used..used + bits);
            used += bits;
        }
        let axes = axes.to_vec();
        Packing { axes, fields }
    }

    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    pub fn bits(&self) -> usize {
        self.fields[0].end
    }

    pub fn words(&self) -> usize {
        self.bits().div_ceil(64).max(1)
    }

    /// The bits of an axis.
    pub fn field(&self, axis: usize) -> Range<usize> {
        self.fields[axis].clone()
    }

    /// The coordinates must be inside the axes.
    pub fn pack<const W: usize>(&self, position: impl IntoIterator<Item = i64>) -> Packed<W> {
        let mut packed = [0; W];
        for ((axis, field), coordinate) in self.axes.iter().zip(&self.fields).zip(position) {
            let placed = u128::from(coordinate.abs_diff(axis.low())) << (field.start % 64);
            let words = packed.iter_mut().skip(field.start / 64);
            for (word, half) in words.zip([placed as u64, (placed >> 64) as u64]) {
                *word |= half;
            }
        }
        packed
    }

    pub fn unpack<const W: usize>(&self, packed: Packed<W>, position: &mut Vec<i64>) {
        let coordinate =
            |(at, axis): (usize, &Axis)| axis.low().wrapping_add_unsigned(self.offset(packed, at));
        position.clear();
        position.extend(self.axes.iter().enumerate().map(coordinate));
    }

    /// How far a coordinate is from the low end of its axis.
    #[inline(always)]
    pub fn offset<const W: usize>(&self, packed: Packed<W>, axis: usize) -> u64 {
        let field = &self.fields[axis];
        let word = |at: usize| u128::from(packed.get(at).copied().unwrap_or(0));
        let both = word(field.start / 64 + 1) << 64 | word(field.start / 64);
        (both >> (field.start % 64) & ((1 << field.len()) - 1)) as u64
    }

    /// For each bit of a position's image, the bit of the position that it is taken from.
    pub fn sources(&self, permutation: &[u8]) -> Vec<u8> {
        let fields = permutation
            .iter()
            .rev()
            .map(|&axis| self.field(axis.into()));
        fields.flatten().map(|bit| bit as u8).collect()
    }
}

/// The dictionary order of positions.
pub(crate) fn compare<const W: usize>(a: &Packed<W>, b: &Packed<W>) -> Ordering {
    a.iter().rev().cmp(b.iter().rev())
}

/// A weighted sum of a position's coordinates, less their low ends. It takes a lookup for each byte.
pub(crate) struct WeightedSum<T>(Vec<[[T; 256]; 4]>);

impl<T: Copy + Default + Add<Output = T>> WeightedSum<T> {
    /// `times` makes a term of an axis and a power of two. Sums that no position has may wrap.
    pub fn new(packing: &Packing, times: impl Fn(usize, u64) -> T) -> WeightedSum<T> {
        let mut terms = vec![T::default(); packing.bits().next_multiple_of(32)];
        for axis in 0..packing.axes.len() {
            for (place, bit) in packing.field(axis).enumerate() {
                terms[bit] = times(axis, 1 << place);
            }
        }
        let sum_of = |terms: &[T], byte: usize| {
            let chosen = (0..8).filter(|bit| byte >> bit & 1 == 1);
            chosen.fold(T::default(), |sum, bit| sum + terms[bit])
        };
        let tables = |terms: &[T]| from_fn(|at| from_fn(|byte| sum_of(&terms[8 * at..], byte)));
        WeightedSum(terms.chunks(32).map(tables).collect())
    }

    #[inline(always)]
    pub fn of<const W: usize>(&self, packed: Packed<W>) -> T {
        let mut sum = T::default();
        for (half, tables) in self.0.iter().enumerate().take(2 * W) {
            let bytes = ((packed[half / 2] >> (32 * (half % 2))) as u32).to_le_bytes();
            for (table, byte) in tables.iter().zip(bytes) {
                sum = sum + table[usize::from(byte)];
            }
        }
        sum
    }
}
