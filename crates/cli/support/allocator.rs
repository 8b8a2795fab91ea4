//! Running out of memory as a failure like any other, where Rust would abort.
//!
//! Solving asks for its large buffers in a way that can fail, and says what the whole run needs.
//! This catches every other allocation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use pilebase_generate::atomic::abandon_all;
use pilebase_generate::inspect::{available_memory, expects_refusal};

/// From this size on the system is asked first. Asking allocates, but far less.
const LARGE: usize = 4 << 20;

/// The system's allocator. Short of memory, it removes unfinished files and exits with status 1.
pub struct OrExit;

// SAFETY: each call goes to the system's allocator as it is, and nothing here unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for OrExit {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        check_room(layout.size());
        // SAFETY: the caller owes the same.
        or_exit(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        check_room(layout.size());
        // SAFETY: the caller owes the same.
        or_exit(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        check_room(size.saturating_sub(layout.size()));
        // SAFETY: the caller owes the same, and the block is the system's.
        or_exit(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller owes the same, and the block is the system's.
        unsafe { System.dealloc(block, layout) }
    }
}

/// A control group refuses nothing. It kills the process once the memory is used. Whoever expects a
/// refusal has asked already.
#[inline]
fn check_room(size: usize) {
    if size >= LARGE
        && !expects_refusal()
        && available_memory().is_some_and(|room| room < size as u64)
    {
        give_up(size);
    }
}

#[inline]
fn or_exit(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() && !expects_refusal() {
        give_up(size);
    }
    block
}

/// Nothing here may allocate.
#[cold]
fn give_up(size: usize) -> ! {
    abandon_all();
    let _ = writeln!(
        io::stderr(),
        "error: out of memory: there is no room for {size} more bytes\n  \
         help: raise the limit on memory, or ask for a smaller table or picture"
    );
    std::process::exit(1)
}
