//! Short of memory or threads, a command degrades or refuses. It neither aborts nor leaves a file.

use crate::common::*;

#[test]
fn no_limit_on_memory_makes_a_command_abort() {
    let commands = [
        "generate primes --set size=3000000 -o a.ptb",
        "generate octal:0.77 --set size=9000000 -o a.ptb",
        "plot wythoff --set size=300 --pixels 4096 -o a.png",
        "pattern digits --set size=3000000",
        "export wythoff --set size=9000 --format c --layout dense -o a.h",
    ];
    let mut refusals = 0;
    for command in commands {
        for mebibytes in [6, 12, 24] {
            let desk = Desk::new();
            let run = desk.shell(&format!(
                "ulimit -d {}; pilebase {command}",
                mebibytes << 10
            ));
            if run.status != Some(0) {
                run.fails(1, "memory");
                assert_eq!(desk.files(), [""; 0], "{command}");
                refusals += 1;
            }
        }
    }
    assert!(refusals >= commands.len());
}

#[test]
fn a_refusal_gives_the_whole_need() {
    let desk = Desk::new();
    desk.rules("state n in 0..2 * 10**9; move round for k in 1..=10 -> [(n + k) % 10**9]");
    // Two bits for each position, of which there are nearly 2^31.
    desk.shell("ulimit -d 100000; pilebase generate r.game -o t.ptb")
        .fails(1, "takes at least 500.0 MB of memory");
}

#[test]
fn a_search_that_outgrows_memory_says_how_far_it_got() {
    let desk = Desk::new();
    desk.rules(
        "state row[40] in 0..=1; start row = 0; \
         move turn for i in 0..40 -> row[i] = 1 - row[i]",
    );
    desk.shell("ulimit -d 60000; pilebase generate r.game --threads 1 -o t.ptb")
        .fails(1, "move(s) from the start, having stored");
    assert_eq!(desk.files(), ["r.game"]);
}

#[test]
fn without_memory_for_its_moves_a_game_with_cycles_is_swept() {
    let desk = Desk::new();
    // Sweeps settle only a few cells each of a chain that is scattered over the first thousand.
    desk.rules("state n in 0..5 * 10**6; lose if n == 1 or n > 1008; move on -> [n * 11 % 1009]");
    desk.shell("pilebase generate r.game -o stored.ptb").ok();
    desk.shell("ulimit -d 40000; pilebase generate r.game -o swept.ptb")
        .ok();
    assert!(desk.read("swept.ptb") == desk.read("stored.ptb"));
}

#[test]
fn a_table_larger_than_memory_is_still_read() {
    let desk = Desk::new();
    desk.run("generate wythoff --set size=20000 --layout dense -o t.ptb")
        .ok();
    let losses = desk.run("list t.ptb").ok();
    desk.write("losses", &losses);
    let answers = desk
        .shell("ulimit -d 24000; pilebase verify t.ptb && pilebase query t.ptb < losses")
        .ok();
    assert_eq!(answers.matches("lose\n").count(), losses.lines().count());
}

#[test]
fn without_threads_the_table_is_the_same() {
    for game in [
        "euclid --set size=5000",
        "wythoff --set size=8000 --layout dense",
    ] {
        let desk = Desk::new();
        desk.run(&format!("generate {game} --threads 3 -o many.ptb"))
            .ok();
        // No thread can have a stack of this size.
        let script = format!(
            "export RUST_MIN_STACK={}; pilebase generate {game} --threads 3 -o one.ptb",
            1u64 << 60
        );
        desk.shell(&format!("{script} && pilebase verify one.ptb"))
            .ok();
        assert!(desk.read("one.ptb") == desk.read("many.ptb"), "{game}");
    }
}

#[test]
fn a_thread_is_not_started_on_the_last_of_the_memory() {
    let desk = Desk::new();
    let generate = "pilebase generate wythoff --set size=9000 --layout dense --threads 2 -o t.ptb";
    // Each limit has room for one thread's work, and for another's stack but little more.
    for kibibytes in (2304..4096).step_by(64) {
        let verify = "pilebase verify t.ptb --threads 2";
        desk.shell(&format!("ulimit -d {kibibytes}; {generate} && {verify}"))
            .ok();
    }
}
