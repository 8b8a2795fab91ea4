//! Positions side by side: a *plane* has one bit of each, so that an operation on planes works on all.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::moves::Lane;
use crate::packing::Packed;

const WORDS: usize = 8;
/// The positions in a plane.
pub(super) const LANES: usize = 64 * WORDS;

/// Lane `8 * i + w` is bit `i` of word `w`.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Plane([u64; WORDS]);

macro_rules! bitwise {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Plane {
            type Output = Plane;

            #[inline(always)]
            fn $method(self, other: Plane) -> Plane {
                Plane(array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Plane {
    type Output = Plane;

    #[inline(always)]
    fn not(self) -> Plane {
        self ^ Plane::filled(true)
    }
}

impl Plane {
    #[inline(always)]
    pub fn filled(bit: bool) -> Plane {
        Plane([0u64.wrapping_sub(bit.into()); WORDS])
    }

    /// The first so many lanes.
    #[inline(always)]
    pub fn first(lanes: usize) -> Plane {
        let bits_of = |word: usize| (lanes + WORDS - 1 - word) / WORDS;
        Plane(array::from_fn(|word| {
            !u64::MAX.unbounded_shl(bits_of(word) as u32)
        }))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0
            .into_iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// Writes the lanes that are set, in no useful order. There must be room for just those.
    #[inline(always)]
    pub fn list(self, mut lanes: &mut [Lane]) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            let own;
            (own, lanes) = lanes.split_at_mut(bits.count_ones() as usize);
            for lane in own {
                *lane = (WORDS * bits.trailing_zeros() as usize + word) as Lane;
                bits &= bits.wrapping_sub(1);
            }
        }
    }

    /// Visits the lanes that are set, in no useful order.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(WORDS * bits.trailing_zeros() as usize + word);
                bits &= bits - 1;
            }
        }
    }
}

/// [`LANES`] positions: as a plane for each bit, or after [`transpose`](Block::transpose) as words.
#[derive(Clone)]
pub(super) struct Block<const W: usize>(Box<[[Plane; 64]; W]>);

impl<const W: usize> Block<W> {
    pub fn new() -> Block<W> {
        Block(Box::new([[Plane::default(); 64]; W]))
    }

    /// Takes up to [`LANES`] positions. The other lanes hold anything.
    #[inline(always)]
    pub fn load(&mut self, positions: &[Packed<W>]) {
        for (word, square) in self.0.iter_mut().enumerate() {
            for (row, positions) in square.iter_mut().zip(positions.chunks(WORDS)) {
                for (own, position) in row.0.iter_mut().zip(positions) {
                    *own = position[word];
                }
            }
        }
        self.transpose();
    }

    #[inline(always)]
    pub fn planes(&self) -> &[Plane] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub fn planes_mut(&mut self) -> &mut [Plane] {
        self.0.as_flattened_mut()
    }

    /// The position in a lane, once the planes are transposed.
    #[inline(always)]
    pub fn position(&self, lane: usize) -> Packed<W> {
        array::from_fn(|word| self.0[word][lane / WORDS % 64].0[lane % WORDS])
    }

    /// Turns planes into words, or words into planes.
    #[inline(always)]
    pub fn transpose(&mut self) {
        for square in self.0.iter_mut() {
            exchange::<32>(square);
            exchange::<16>(square);
            exchange::<8>(square);
            exchange::<4>(square);
            exchange::<2>(square);
            exchange::<1>(square);
        }
    }
}

/// Cuts each 64 × 64 bits into squares of twice `SIZE`, and swaps the two quarters of each that are off
/// its diagonal. For a `SIZE` of 1 and with the low bit first, the rows `ab` and `cd` become `ac` and `bd`.
#[inline(always)]
fn exchange<const SIZE: usize>(square: &mut [Plane; 64]) {
    let low_halves = u64::MAX / ((1 << SIZE) + 1);
    for rows in square.chunks_exact_mut(2 * SIZE) {
        let (upper, lower) = rows.split_at_mut(SIZE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let (a, b) = (upper.0, lower.0);
            let differ: [u64; WORDS] =
                array::from_fn(|word| (a[word] >> SIZE ^ b[word]) & low_halves);
            *upper = Plane(array::from_fn(|word| a[word] ^ differ[word] << SIZE));
            *lower = Plane(array::from_fn(|word| b[word] ^ differ[word]));
        }
    }
}

/// Replaces each position of `least` by the image of that of `planes`, if that is less.
#[inline(always)]
pub(super) fn keep_lesser(least: &mut [Plane], planes: &[Plane], sources: &[u8]) {
    let (mut is_equal, mut is_less) = (Plane::filled(true), Plane::filled(false));
    for (least, &source) in least.iter_mut().zip(sources).rev() {
        let differs = *least ^ planes[usize::from(source)];
        is_less = is_less | (is_equal & differs & *least);
        is_equal = is_equal & !differs;
        *least = *least ^ (differs & is_less);
    }
}

/// The positions that are their own images.
#[inline(always)]
pub(super) fn fixed(planes: &[Plane], sources: &[u8]) -> Plane {
    let mut differs = Plane::filled(false);
    for (&own, &source) in planes.iter().zip(sources) {
        differs = differs | (own ^ planes[usize::from(source)]);
    }
    !differs
}
