//! Running out of memory as a failure like any other, where Rust would abort.
//!
//! Solving asks for its large buffers in a way that can fail, and says what the whole run needs.
//! This catches every other allocation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use pilebase_generate::atomic::abandon_all;

/// The system's allocator. If that refuses, it removes unfinished files and exits with status 1.
pub struct OrExit;

// SAFETY: each call goes to the system's allocator as it is, and nothing here unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for OrExit {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller owes the same.
        or_exit(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller owes the same.
        or_exit(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller owes the same, and the block is the system's.
        or_exit(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller owes the same, and the block is the system's.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn or_exit(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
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
        "error: out of memory: the system refused {size} more bytes\n  \
         help: raise the limit on memory, or ask for a smaller table or picture"
    );
    std::process::exit(1)
}
