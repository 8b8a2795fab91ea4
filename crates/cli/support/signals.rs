//! Leaving no temporary file behind when a signal ends the program.

use pilebase_generate::atomic::abandon_all;

use crate::failure::Failure;

/// A shell gives a program that a signal ended this status, plus the number of the signal.
const KILLED: i32 = 128;

/// From now on Ctrl-C, a termination or a hang-up removes unfinished files first, and a write
/// past the file size limit is an error like any other. Call it once, before creating a file.
#[cfg(unix)]
pub fn clean_up_on_exit() -> Result<(), Failure> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::low_level;

    // What `nohup` or a shell has told the program to ignore stays ignored.
    let caught = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ]
        .into_iter()
        .filter(|&signal| !is_ignored(signal));
    for signal in caught {
        let action = move || {
            if signal != SIGXFSZ {
                abandon_all();
                // Dying of the signal itself lets a shell stop the loop that ran us.
                let _ = low_level::emulate_default_handler(signal);
                low_level::exit(KILLED + signal);
            }
        };
        // A handler needs no thread, which the system may refuse.
        #[allow(unsafe_code)]
        // SAFETY: all three calls are safe in a signal handler, and none can panic.
        unsafe { low_level::register(signal, action) }.map_err(Failure::failed)?;
    }
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old
    // one.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}

/// From now on Ctrl-C removes unfinished files first. Call it once, before creating a file.
#[cfg(not(unix))]
pub fn clean_up_on_exit() -> Result<(), Failure> {
    const SIGINT: i32 = 2;

    ctrlc::set_handler(|| {
        abandon_all();
        std::process::exit(KILLED + SIGINT);
    })
    .map_err(Failure::failed)
}
