//! Grundy values as vector lanes, and the loops over many splits at once.

use std::ops::BitXor;

use bytemuck::Pod;

/// The bytes of each side that a search compares between two branches.
pub(super) const CHUNK: usize = 256;

/// An unsigned integer that holds Grundy values.
pub(super) trait Lane: Pod + Ord + BitXor<Output = Self> {
    const MAX: usize;

    /// `value` is at most `MAX`.
    fn narrow(value: usize) -> Self;

    fn widen(self) -> usize;
}

macro_rules! lanes {
    ($($type:ty),*) => {$(
        impl Lane for $type {
            const MAX: usize = <$type>::MAX as usize;

            #[inline(always)]
            fn narrow(value: usize) -> Self {
                value as $type
            }

            #[inline(always)]
            fn widen(self) -> usize {
                self as usize
            }
        }
    )*};
}

lanes!(u8, u16, u32);

/// Whether `left[i] ^ right[i]` is `value` for some `i`. The slices are equally long.
#[inline(always)]
pub(super) fn contains<T: Lane>(left: &[T], right: &[T], value: T) -> bool {
    let (lanes, length) = (CHUNK / size_of::<T>(), left.len());
    if length < lanes {
        return any(left, right, value);
    }
    for (left, right) in left.chunks_exact(lanes).zip(right.chunks_exact(lanes)) {
        if any(left, right, value) {
            return true;
        }
    }
    // The last chunk overlaps the one before it, which is quicker than a loop over what is left.
    any(
        &left[length - lanes..][..lanes],
        &right[length - lanes..][..lanes],
        value,
    )
}

/// Has no early exit, so that it becomes vector code.
#[inline(always)]
fn any<T: Lane>(left: &[T], right: &[T], value: T) -> bool {
    let mut found = false;
    for (&left, &right) in left.iter().zip(right) {
        found |= left ^ right == value;
    }
    found
}

/// Sets `seen[value]` for each value. The length of `seen` is a power of two above them all.
#[inline(always)]
pub(super) fn mark<I: Copy, T: Lane>(seen: &mut [u8], items: &[I], value: impl Fn(I) -> T) {
    // The mask changes no value. It lets the compiler drop the bounds check.
    let mask = seen.len().checked_sub(1).expect("there is a mark for 0");
    let (groups, rest) = items.as_chunks::<8>();
    for group in groups {
        for &item in group {
            seen[value(item).widen() & mask] = 1;
        }
    }
    for &item in rest {
        seen[value(item).widen() & mask] = 1;
    }
}

/// Marks `left[i] ^ right[i]` for each `i`. The slices are equally long.
#[inline(always)]
pub(super) fn mark_pairs<T: Lane>(seen: &mut [u8], left: &[T], right: &[T]) {
    let mask = seen.len().checked_sub(1).expect("there is a mark for 0");
    let ((lefts, left), (rights, right)) = (left.as_chunks::<8>(), right.as_chunks::<8>());
    for (left, right) in lefts.iter().zip(rights) {
        for (&left, &right) in left.iter().zip(right) {
            seen[(left ^ right).widen() & mask] = 1;
        }
    }
    for (&left, &right) in left.iter().zip(right) {
        seen[(left ^ right).widen() & mask] = 1;
    }
}
