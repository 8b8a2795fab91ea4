//! Asking for memory in a way that can fail, with the size that the whole run needs.

mod buffer;
mod system;

use std::cell::Cell;

use bytemuck::Pod;

pub(crate) use buffer::{Buffer, Items, has_room};
pub use system::{available, limit};

use crate::Error;

/// Up to this many bytes, nothing is asked of the system first.
const SMALL: u64 = 4 << 20;

thread_local! {
    static EXPECTS_REFUSAL: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread has an error of its own for the allocation in hand. An allocator that ends the
/// process when memory runs out should then only refuse.
pub fn expects_refusal() -> bool {
    EXPECTS_REFUSAL.get()
}

/// Makes one allocation that may be refused.
fn expecting_refusal<T>(allocate: impl FnOnce() -> T) -> T {
    EXPECTS_REFUSAL.set(true);
    let result = allocate();
    EXPECTS_REFUSAL.set(false);
    result
}

/// Refuses work that needs more memory, besides what it has, than is available.
///
/// The system counts a buffer only once it is written to. So ask for all that is allocated
/// together, before allocating any.
pub(crate) fn require(more: u64) -> Result<(), Error> {
    if more <= SMALL {
        return Ok(());
    }
    match available() {
        Some(room) if more > room => Err(Error::Memory {
            needed: buffer::held().saturating_add(more),
            available: buffer::held() + room,
        }),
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

/// The error for more bytes that the system would not give, or that no address can reach.
pub(crate) fn refused(more: u64) -> Error {
    Error::Memory {
        needed: buffer::held().saturating_add(more),
        available: 0,
    }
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
    let reserved = expecting_refusal(|| items.try_reserve(more));
    reserved.map_err(|_| refused(bytes_of::<T>(total)))
}

/// Makes a vector so many copies of an item.
pub(crate) fn refill<T: Clone>(items: &mut Vec<T>, count: usize, item: T) -> Result<(), Error> {
    items.clear();
    reserve(items, count)?;
    items.resize(count, item);
    Ok(())
}

/// The first so many items of a buffer, which grows if it must. They are whatever was there.
#[inline]
pub(crate) fn at_least<T: Pod>(buffer: &mut Vec<T>, count: usize) -> Result<&mut [T], Error> {
    if let Some(more @ 1..) = count.checked_sub(buffer.len()) {
        reserve(buffer, more)?;
        buffer.resize(count, T::zeroed());
    }
    Ok(&mut buffer[..count])
}

/// Asks the system on behalf of many allocations that are each too small to.
#[derive(Default)]
pub(crate) struct Allowance {
    /// The bytes that have been taken since it last asked.
    taken: u64,
}

impl Allowance {
    const STEP: u64 = 2 * SMALL;

    pub fn take(&mut self, bytes: usize) -> Result<(), Error> {
        self.taken += bytes as u64;
        if self.taken < Allowance::STEP {
            return Ok(());
        }
        self.taken = 0;
        // Other threads and the allocator's own reserves grow meanwhile.
        require(4 * Allowance::STEP)
    }
}
