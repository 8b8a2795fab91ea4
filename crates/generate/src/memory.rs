//! Large zeroed buffers, and whether the machine has room for them.

use std::fs;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::Error;

/// Below this many bytes nothing is asked of the system first.
const SMALL: u64 = 64 << 20;

/// Refuses work that needs more memory than is available.
pub(crate) fn require(needed: u64) -> Result<(), Error> {
    match (needed > SMALL).then(available).flatten() {
        Some(available) if needed > available => Err(Error::Memory { needed, available }),
        _ => Ok(()),
    }
}

/// The least of the machine's free memory and a container's limit, where the system tells them.
fn available() -> Option<u64> {
    let machine = fs::read_to_string("/proc/meminfo").ok().and_then(|text| {
        let line = text
            .lines()
            .find_map(|line| line.strip_prefix("MemAvailable:"))?;
        line.split_whitespace()
            .next()?
            .parse::<u64>()
            .ok()
            .map(|kibibytes| kibibytes << 10)
    });
    let limits = [
        "/sys/fs/cgroup/memory.max",
        "/sys/fs/cgroup/memory/memory.limit_in_bytes",
    ];
    limits
        .iter()
        .filter_map(|path| fs::read_to_string(path).ok()?.trim().parse().ok())
        .chain(machine)
        .min()
}

/// Makes room in a vector that grows with the game, failing where `push` would abort.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if items.capacity() - items.len() >= more {
        return Ok(());
    }
    let bytes = |count: usize| (count as u64).saturating_mul(size_of::<T>() as u64);
    require(bytes(more.max(items.len())))?;
    items.try_reserve(more).map_err(|_| Error::Memory {
        needed: bytes(items.len().saturating_add(more)),
        available: 0,
    })
}

/// A slice of zeros on page boundaries. Pages cost nothing until they are touched.
pub(crate) struct Buffer<T> {
    map: MmapMut,
    items: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub fn zeroed(length: u64) -> Result<Buffer<T>, Error> {
        let needed = length.max(1).saturating_mul(size_of::<T>() as u64);
        require(needed)?;
        let map = usize::try_from(needed)
            .ok()
            .and_then(|bytes| MmapMut::map_anon(bytes).ok());
        let map = map.ok_or(Error::Memory {
            needed,
            available: 0,
        })?;
        // Advice only: with small pages, the faults cost more than the solving.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Buffer {
            map,
            items: PhantomData,
        })
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map)
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map)
    }
}
