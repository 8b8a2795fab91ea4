//! A run that is cut short leaves the old table in place.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGKILL, SIGTERM};

use crate::common::*;

/// Starts minutes of work over an old file, and waits until the temporary one is there.
#[allow(unsafe_code)]
fn long_run(desk: &Desk, on_hang_up: libc::sighandler_t) -> Child {
    let mut command = desk
        .write("t.ptb", "old")
        .command("generate squares --set size=9000000 --engine reference -o t.ptb");
    // SAFETY: `signal` may be called between fork and exec. Tests may themselves run with these
    // ignored.
    unsafe {
        command.pre_exec(move || {
            libc::signal(SIGINT, SIG_DFL);
            libc::signal(SIGHUP, on_hang_up);
            Ok(())
        });
    }
    let mut child = command.spawn().unwrap();
    while desk.files().len() < 2 {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(Duration::from_millis(2));
    }
    child
}

fn send(child: &Child, signal: i32) {
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -{signal} {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn only_a_kill_leaves_a_temporary_file() {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGKILL] {
        let desk = Desk::new();
        let mut child = long_run(&desk, SIG_DFL);
        send(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(desk.read("t.ptb"), b"old");
        assert_eq!(desk.files().len(), if signal == SIGKILL { 2 } else { 1 });
        desk.run("generate squares --set size=9 -o t.ptb").ok();
    }
}

#[test]
fn nohup_is_respected() {
    let desk = Desk::new();
    let mut child = long_run(&desk, SIG_IGN);
    send(&child, SIGHUP);
    send(&child, SIGTERM);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
}

#[test]
fn a_write_that_fails_is_an_error_and_leaves_nothing() {
    let desk = Desk::new();
    desk.write("t.ptb", "old");
    let script =
        "ulimit -f 8; exec \"$0\" generate merge --set max_stones=200 --layout dense -o t.ptb";
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_pilebase")])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && output.stderr.starts_with(b"error: cannot write \"t.ptb\""),
        "{output:?}"
    );
    assert_eq!(
        (desk.files(), desk.read("t.ptb")),
        (vec!["t.ptb".into()], "old".into())
    );
}
