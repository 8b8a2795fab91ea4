//! The module's border. The host writes a request into two buffers, calls, and reads the reply there.

// SAFETY: no other symbol has these names, and web/pilebase supplies the imports with these types.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

use pilebase_generate::Progress;
use pilebase_proof::clock::set_clock;

use crate::Session;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since some moment.
    safe fn now() -> f64;
    /// `level` is negative if there is none. Anything but 0 stops the run.
    safe fn progress(done: f64, total: f64, positions: f64, level: f64) -> u32;
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    /// The JSON, and the bytes.
    static BUFFERS: RefCell<[Vec<u8>; 2]> = RefCell::default();
}

/// Makes a buffer so long, and gives its address, or 0 if there is no room.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(buffer: usize, length: usize) -> *mut u8 {
    BUFFERS.with_borrow_mut(|buffers| {
        let own = &mut buffers[buffer];
        *own = Vec::new();
        if own.try_reserve_exact(length).is_err() {
            return std::ptr::null_mut();
        }
        own.resize(length, 0);
        own.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn address(buffer: usize) -> *const u8 {
    BUFFERS.with_borrow(|buffers| buffers[buffer].as_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn length(buffer: usize) -> usize {
    BUFFERS.with_borrow(|buffers| buffers[buffer].len())
}

#[unsafe(no_mangle)]
pub extern "C" fn call() {
    set_clock(|| Duration::from_secs_f64(now() / 1e3));
    BUFFERS.with_borrow_mut(|[json, bytes]| {
        *json = SESSION
            .with_borrow_mut(|own| own.reply(json, bytes, tell))
            .into();
    });
}

fn tell(own: Progress) -> ControlFlow<()> {
    let level = own.level.map_or(-1.0, |level| level as f64);
    match progress(
        own.done as f64,
        own.total as f64,
        own.positions as f64,
        level,
    ) {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    }
}
