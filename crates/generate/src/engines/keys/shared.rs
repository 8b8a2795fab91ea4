//! Keys that threads read and write at once.
//!
//! A key says all that there is to know of its cell, so no access needs ordering against another.

use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, Ordering::Relaxed};

use pilebase::Value;

use super::{Cipher, UNSOLVED, Width};

#[derive(Clone, Copy)]
pub(crate) struct SharedKeys<'a> {
    pub cipher: Cipher,
    cells: u64,
    atomics: Atomics<'a>,
}

#[derive(Clone, Copy)]
enum Atomics<'a> {
    /// Four to a byte, from its lowest bits.
    Two(&'a [AtomicU8]),
    Eight(&'a [AtomicU8]),
    Sixteen(&'a [AtomicU16]),
    ThirtyTwo(&'a [AtomicU32]),
}

/// The atomic numbers that [`atomics`] may give.
trait Atomic {}
impl Atomic for AtomicU8 {}
impl Atomic for AtomicU16 {}
impl Atomic for AtomicU32 {}

#[allow(unsafe_code)]
fn atomics<A: Atomic>(words: &mut [u64]) -> &[A] {
    let length = size_of_val(words) / size_of::<A>();
    // SAFETY: each of these types is valid for any bits and needs no more alignment than a word.
    // The words stay borrowed, so they are reached only atomically meanwhile.
    unsafe { std::slice::from_raw_parts(words.as_mut_ptr().cast(), length) }
}

impl<'a> SharedKeys<'a> {
    pub(super) fn new(cipher: Cipher, words: &'a mut [u64], cells: u64) -> SharedKeys<'a> {
        let atomics = match cipher.width {
            Width::Two => Atomics::Two(atomics(words)),
            Width::Eight => Atomics::Eight(atomics(words)),
            Width::Sixteen => Atomics::Sixteen(atomics(words)),
            Width::ThirtyTwo => Atomics::ThirtyTwo(atomics(words)),
        };
        SharedKeys {
            cipher,
            cells,
            atomics,
        }
    }

    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// For compiled code.
    #[cfg(feature = "compiled")]
    pub fn address(&self) -> i64 {
        match self.atomics {
            Atomics::Two(keys) | Atomics::Eight(keys) => keys.as_ptr() as i64,
            Atomics::Sixteen(keys) => keys.as_ptr() as i64,
            Atomics::ThirtyTwo(keys) => keys.as_ptr() as i64,
        }
    }

    #[inline]
    pub fn get(&self, index: u64) -> u32 {
        let at = index as usize;
        match self.atomics {
            Atomics::Two(keys) => u32::from(keys[at / 4].load(Relaxed) >> (2 * (at % 4)) & 3),
            Atomics::Eight(keys) => keys[at].load(Relaxed).into(),
            Atomics::Sixteen(keys) => keys[at].load(Relaxed).into(),
            Atomics::ThirtyTwo(keys) => keys[at].load(Relaxed),
        }
    }

    /// `None` if the cell is not solved.
    #[inline]
    pub fn value(&self, index: u64) -> Option<Value> {
        let key = self.get(index);
        (key != UNSOLVED).then(|| self.cipher.value(key))
    }

    /// A key of two bits can be set only once.
    #[inline]
    pub fn set(&self, index: u64, key: u32) {
        let at = index as usize;
        match self.atomics {
            Atomics::Two(keys) => _ = keys[at / 4].fetch_or((key as u8) << (2 * (at % 4)), Relaxed),
            Atomics::Eight(keys) => keys[at].store(key as u8, Relaxed),
            Atomics::Sixteen(keys) => keys[at].store(key as u16, Relaxed),
            Atomics::ThirtyTwo(keys) => keys[at].store(key, Relaxed),
        }
    }
}
