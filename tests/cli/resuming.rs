//! A run that is killed, or whose disk is full, goes on where it was.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use crate::common::*;

/// Two million classes, which 16M cannot hold.
pub const BOARD: &str = "connect-four --set width=5 --set height=4";

fn expected(game: &str) -> Vec<u8> {
    let desk = Desk::new();
    desk.run(&format!("generate {game} -o t.ptb")).ok();
    desk.read("t.ptb")
}

fn saved_files(desk: &Desk, folder: &str) -> usize {
    let entries = fs::read_dir(desk.path(folder))
        .into_iter()
        .flatten()
        .flatten();
    let names = entries.map(|own| own.file_name().into_string().unwrap());
    names.filter(|own| own.ends_with(".saved")).count()
}

#[test]
fn a_killed_run_resumes_to_the_same_bytes() {
    let (desk, mut random) = (Desk::new(), fastrand::Rng::with_seed(1));
    let line = format!("generate {BOARD} --memory 16M -o t.ptb");
    for more in 1..=4 {
        let mut child = desk.command(&line).spawn().unwrap();
        while saved_files(&desk, "t.ptb.work") < 2 * more {
            assert_eq!(child.try_wait().unwrap(), None);
            sleep(Duration::from_millis(1));
        }
        sleep(Duration::from_millis(random.u64(..10)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let run = desk.run(&line);
    assert!(
        run.err
            .contains("note: resuming from the work in \"t.ptb.work\""),
        "{run:?}"
    );
    assert!(!run.err.contains("not used"), "{run:?}");
    run.ok();
    assert_eq!(desk.files(), ["t.ptb"]);
    assert!(desk.read("t.ptb") == expected(BOARD));
}

#[test]
fn a_full_disk_loses_no_finished_level() {
    let desk = Desk::new();
    let line = format!("generate {BOARD} --memory 16M --work w -o t.ptb");
    // No file may pass 2 MB or so, as the largest levels do.
    let run = desk.shell(&format!("ulimit -f 4000; pilebase {line}"));
    assert!(run.err.contains("note: the search stopped"), "{run:?}");
    run.fails(1, "help: make room, and the same command goes on");
    assert!(saved_files(&desk, "w") > 0);

    let run = desk.run(&line);
    assert!(run.err.contains("resuming"), "{run:?}");
    run.ok();
    assert_eq!(fs::read_dir(desk.path("w")).unwrap().count(), 0);
    assert!(desk.read("t.ptb") == expected(BOARD));
}

#[test]
fn two_runs_cannot_share_a_folder() {
    let desk = Desk::new();
    let long = "generate squares --set size=9000000 --engine reference --work w -o a.ptb";
    let mut first = desk.command(long).spawn().unwrap();
    // The lock is taken before the sign of the unfinished table is made.
    while fs::read_dir(desk.path("w")).map_or(0, Iterator::count) < 2 {
        assert_eq!(first.try_wait().unwrap(), None);
        sleep(Duration::from_millis(2));
    }
    let short = "generate tic-tac-toe --work w -o b.ptb";
    desk.run(short)
        .fails(1, "another run is using the work folder \"w\"");
    first.kill().unwrap();
    first.wait().unwrap();
    desk.run(short).ok();
    assert_eq!(desk.files(), ["b.ptb", "w"]);
}

#[test]
fn memory_bounds_games_without_levels_too() {
    let desk = Desk::new();
    desk.run("generate wythoff --set size=9000 --value grundy --memory 64M -o t.ptb")
        .fails(1, "67.1 MB are available; lower the parameters that bound the table\n  help: raise --memory");
    desk.rules(
        "state row[40] in 0..=1; start row = 0; move turn for i in 0..40 -> row[i] = 1 - row[i]",
    );
    desk.run("generate r.game --memory 32M -o t.ptb")
        .fails(1, "the search ran out of memory");
    assert_eq!(desk.files(), ["r.game"]);
}

#[test]
fn bad_sizes_and_folders_are_refused() {
    let desk = Desk::new();
    desk.run("generate merge --memory 128 -o t.ptb")
        .fails(2, "at least 16M");
    desk.run("generate merge --memory lots -o t.ptb")
        .fails(2, "such as 512M");
    desk.write("w", "a file")
        .run("generate merge --work w -o t.ptb")
        .fails(1, "cannot use \"w\"");
    desk.run("generate merge --work t.ptb -o t.ptb")
        .fails(1, "the table is to go there");
    desk.write("t.ptb.work", "a file")
        .run(&format!("generate {BOARD} --memory 16M -o t.ptb"))
        .fails(1, "name another folder with --work");
    assert_eq!(desk.files(), ["t.ptb.work", "w"]);
}

#[test]
#[cfg(not(feature = "mpi"))]
fn a_build_without_mpi_says_how_to_get_it() {
    let line = "pilebase generate tic-tac-toe -o t.ptb";
    let under = |rank| {
        let variables = format!("export OMPI_COMM_WORLD_SIZE=2 OMPI_COMM_WORLD_RANK={rank}");
        Desk::new().shell(&format!("{variables}; {line}")).err
    };
    assert!(under(0).contains("build pilebase with `--features mpi`"));
    assert!(!under(1).contains("MPI"));
}
