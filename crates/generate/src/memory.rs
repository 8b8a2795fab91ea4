//! Large zeroed buffers, and whether the machine has room for them.

use std::fs;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::Error;

/// Up to this many bytes, nothing is asked of the system first.
const SMALL: u64 = 64 << 20;

/// Engines count the bits of a buffer in a `usize`. With 32 bits that allows 512 MiB.
const MAX_BUFFER: u64 = (usize::MAX / 8) as u64;

/// Where Linux gives a container's limit, under the two versions of control groups.
const LIMIT_FILES: [&str; 2] = [
    "/sys/fs/cgroup/memory.max",
    "/sys/fs/cgroup/memory/memory.limit_in_bytes",
];

/// Refuses work that needs more memory than is available.
pub(crate) fn require(needed: u64) -> Result<(), Error> {
    if needed <= SMALL {
        return Ok(());
    }
    match available() {
        Some(available) if needed > available => Err(Error::Memory { needed, available }),
        _ => Ok(()),
    }
}

/// Refuses a row too long for its bits and its margins to be counted in a `usize`. With 64 bits
/// no table has one.
pub(crate) fn require_row(cells: u64) -> Result<(), Error> {
    match isize::try_from(cells) {
        Ok(_) => Ok(()),
        Err(_) => Err(refused(cells.div_ceil(8))),
    }
}

/// The error for bytes that the system would not give, or that no address can reach.
pub(crate) fn refused(needed: u64) -> Error {
    Error::Memory {
        needed,
        available: 0,
    }
}

/// The least of the machine's free memory and a container's limit, where the system tells them.
fn available() -> Option<u64> {
    let limits = LIMIT_FILES.into_iter().filter_map(container_limit);
    limits.chain(free_memory()).min()
}

fn container_limit(file: &str) -> Option<u64> {
    fs::read_to_string(file).ok()?.trim().parse().ok()
}

fn free_memory() -> Option<u64> {
    let text = fs::read_to_string("/proc/meminfo").ok()?;
    let amount = text
        .lines()
        .find_map(|line| line.strip_prefix("MemAvailable:"))?;
    let kibibytes: u64 = amount.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

fn bytes_of<T>(count: u64) -> u64 {
    count.saturating_mul(size_of::<T>() as u64)
}

/// Makes room in a vector that grows with the game, failing where `push` would abort.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if items.capacity() - items.len() >= more {
        return Ok(());
    }
    // A vector that grows at least doubles.
    let growth = more.max(items.len());
    require(bytes_of::<T>(growth as u64))?;
    let total = (items.len() as u64).saturating_add(more as u64);
    let reserved = items.try_reserve(more);
    reserved.map_err(|_| refused(bytes_of::<T>(total)))
}

/// A slice of zeros. Where the system maps memory, it starts on a page boundary, and its pages
/// cost nothing until they are touched.
pub(crate) struct Buffer<T>(zeros::Zeros<T>);

impl<T: Pod> Buffer<T> {
    /// A buffer of `length` items, or of one if that is 0.
    pub fn zeroed(length: u64) -> Result<Buffer<T>, Error> {
        let length = length.max(1);
        let needed = bytes_of::<T>(length);
        require(needed)?;
        if needed > MAX_BUFFER {
            return Err(refused(needed));
        }
        let zeros = zeros::allocate(length as usize);
        zeros.map(Buffer).ok_or(refused(needed))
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
