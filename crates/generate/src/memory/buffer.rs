//! Large zeroed buffers, whose allocation may fail.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::Pod;

use super::{bytes_of, expecting_refusal, refused, require};
use crate::Error;

/// Engines count the bits of a buffer in a `usize`. With 32 bits that allows 512 MiB.
const MAX_BUFFER: u64 = (usize::MAX / 8) as u64;

/// The bytes of all the buffers that there are.
static HELD: AtomicUsize = AtomicUsize::new(0);

/// Nearly all the memory that solving has taken so far.
pub(super) fn held() -> u64 {
    HELD.load(Relaxed) as u64
}

/// Whether the system would give so many bytes now. None is touched or kept.
pub(crate) fn has_room(bytes: usize) -> bool {
    zeros::allocate::<u8>(bytes).is_some()
}

/// A slice of zeros. Where the system maps memory, it starts on a page boundary, and its pages
/// cost nothing until they are touched.
pub(crate) struct Buffer<T: Pod>(zeros::Zeros<T>);

impl<T: Pod> Buffer<T> {
    /// A buffer of `length` items, or of one if that is 0.
    pub fn zeroed(length: u64) -> Result<Buffer<T>, Error> {
        let length = length.max(1);
        let needed = bytes_of::<T>(length);
        require(needed)?;
        if needed > MAX_BUFFER {
            return Err(refused(needed));
        }
        let zeros = zeros::allocate(length as usize).ok_or_else(|| refused(needed))?;
        HELD.fetch_add(needed as usize, Relaxed);
        Ok(Buffer(zeros))
    }
}

impl<T: Pod> Drop for Buffer<T> {
    fn drop(&mut self) {
        HELD.fetch_sub(size_of_val::<[T]>(self), Relaxed);
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

/// A slice of zeros of any length: a [`Buffer`] only if it is long, since a process has few mappings.
pub(crate) enum Items<T: Pod> {
    Few(Vec<T>),
    Many(Buffer<T>),
}

impl<T: Pod> Items<T> {
    const FEW_BYTES: u64 = 1 << 20;

    pub fn zeroed(length: usize) -> Result<Items<T>, Error> {
        let bytes = bytes_of::<T>(length as u64);
        if bytes <= Self::FEW_BYTES {
            let items = expecting_refusal(|| bytemuck::try_zeroed_vec(length));
            return items.map(Items::Few).map_err(|()| refused(bytes));
        }
        Buffer::zeroed(length as u64).map(Items::Many)
    }
}

impl<T: Pod> Deref for Items<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Items::Few(items) => items,
            Items::Many(items) => items,
        }
    }
}

impl<T: Pod> DerefMut for Items<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Items::Few(items) => items,
            Items::Many(items) => items,
        }
    }
}

/// Zeros from an anonymous mapping.
#[cfg(any(unix, windows))]
mod zeros {
    use std::marker::PhantomData;
    use std::ops::{Deref, DerefMut};

    use bytemuck::Pod;
    use memmap2::MmapMut;

    pub struct Zeros<T> {
        map: MmapMut,
        items: PhantomData<T>,
    }

    pub fn allocate<T: Pod>(length: usize) -> Option<Zeros<T>> {
        let map = MmapMut::map_anon(length * size_of::<T>()).ok()?;
        // Advice only: with small pages, the faults cost more than the solving.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Zeros {
            map,
            items: PhantomData,
        })
    }

    impl<T: Pod> Deref for Zeros<T> {
        type Target = [T];

        #[inline]
        fn deref(&self) -> &[T] {
            bytemuck::cast_slice(&self.map)
        }
    }

    impl<T: Pod> DerefMut for Zeros<T> {
        #[inline]
        fn deref_mut(&mut self) -> &mut [T] {
            bytemuck::cast_slice_mut(&mut self.map)
        }
    }
}

/// Zeros from the heap, where nothing can be mapped, as in WebAssembly.
#[cfg(not(any(unix, windows)))]
mod zeros {
    pub type Zeros<T> = Box<[T]>;

    pub fn allocate<T: bytemuck::Pod>(length: usize) -> Option<Zeros<T>> {
        bytemuck::try_zeroed_slice_box(length).ok()
    }
}
