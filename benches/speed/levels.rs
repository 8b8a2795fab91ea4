//! Levels on disk, runs that are killed, and ranks.

use std::fs;
use std::io::Read;
use std::time::Duration;

use fastrand::Rng;

use crate::bench::{Bench, PILEBASE, bytes, header, is_installed, ratio, row};

const FIVE_BY_FIVE: &str = "generate connect-four --set height=5 --value remoteness";
const KILLS: usize = 20;

fn assert_same(bench: &Bench, a: &str, b: &str) {
    let read = |name| fs::File::open(bench.path(name)).unwrap();
    assert!(
        checksum(read(a)) == checksum(read(b)),
        "{b} differs from {a}"
    );
}

/// A child's peak memory counts this process's, so no table is read whole.
fn checksum(mut file: fs::File) -> u32 {
    let (mut hasher, mut piece) = (crc32fast::Hasher::new(), [0; 1 << 16]);
    while let length @ 1.. = file.read(&mut piece).unwrap() {
        hasher.update(&piece[..length]);
    }
    hasher.finalize()
}

/// What the last command said of its work folder or its ranks, after some words.
fn noted(bench: &Bench, words: &str) -> String {
    let said = fs::read_to_string(bench.path("stderr")).unwrap();
    let rest = said
        .lines()
        .find_map(|line| Some(line.split_once(words)?.1));
    rest.unwrap_or("").trim().into()
}

pub fn memory(bench: &Bench) {
    let limits = ["", "--memory 128M", "--memory 16M"];
    let line = |at: usize| format!("pilebase {FIVE_BY_FIVE} {} -o {at}.ptb", limits[at]);
    let timings = bench.race([&line(0), &line(1), &line(2)]);
    header(&[
        "Connect Four 5×5",
        "Time",
        "Times as long",
        "Memory",
        "Work folder",
    ]);
    for (at, own) in timings.iter().enumerate() {
        bench.once(&line(at));
        assert_same(bench, "0.ptb", &format!("{at}.ptb"));
        let loss = ratio(own.seconds, timings[0].seconds);
        row(&[
            &limits[at],
            &own.time(),
            &loss,
            &own.memory(),
            &noted(bench, "held up to"),
        ]);
    }
}

pub fn kills(bench: &Bench) {
    header(&[
        "Killed once in each of 20 runs",
        "Whole run",
        "Second run",
        "Found work",
    ]);
    for game in [
        &format!("{FIVE_BY_FIVE} --memory 128M"),
        "generate squares --set size=150000000 --work work",
        "generate three-piles --set size=3600 --work work",
    ] {
        let whole = bench.once(&format!("pilebase {game} -o whole.ptb"));
        let line = format!("pilebase {game} -o killed.ptb");
        let mut random = Rng::with_seed(1);
        let (mut seconds, mut resumed) = (Vec::new(), 0);
        for _ in 0..KILLS {
            bench.kill_after(&line, Duration::from_secs_f64(whole.seconds * random.f64()));
            seconds.push(bench.once(&line).seconds);
            resumed += usize::from(!noted(bench, "resuming").is_empty());
            assert_same(bench, "whole.ptb", "killed.ptb");
        }
        seconds.sort_by(f64::total_cmp);
        let (least, median, most) = (seconds[0], seconds[KILLS / 2], seconds[KILLS - 1]);
        let second = format!("{median:.2} s ({least:.2}–{most:.2})");
        row(&[&game, &whole.time(), &second, &resumed]);
    }
}

pub fn ranks(bench: &Bench) {
    if !cfg!(feature = "mpi") || !is_installed("mpirun") {
        return println!("\nThis section needs `--features mpi`, and Open MPI's `mpirun`.");
    }
    let counts = [1, 2, 4];
    let line = |count| {
        let mpirun = format!("mpirun --allow-run-as-root --oversubscribe -n {count}");
        format!("{mpirun} {PILEBASE} {FIVE_BY_FIVE} --threads 1 -o {count}.ptb")
    };
    let timings = bench.race([&line(1), &line(2), &line(4)]);
    header(&[
        "Ranks of one thread",
        "Time",
        "Times as fast",
        "Memory of a rank",
        "Exchanged",
    ]);
    for (count, own) in counts.into_iter().zip(&timings) {
        bench.once(&line(count));
        assert_same(bench, "1.ptb", &format!("{count}.ptb"));
        let gain = ratio(timings[0].seconds, own.seconds);
        row(&[
            &count,
            &own.time(),
            &gain,
            &own.memory(),
            &noted(bench, "exchanged"),
        ]);
    }
}

/// The count and the draw are those that John Tromp has published.
pub fn billions(bench: &Bench) {
    let game = "connect-four --set width=6 --set height=5";
    let run = bench.once(&format!("pilebase generate {game} --memory 4G -o a.ptb"));
    let disk = noted(bench, "held up to");
    assert!(
        bench
            .once("pilebase info a.ptb")
            .output
            .contains("2818972642")
    );
    assert_eq!(bench.once("pilebase query a.ptb start").output, "draw");
    header(&["Game", "Time", "Memory", "Work folder", "File"]);
    row(&[
        &game,
        &run.time(),
        &run.memory(),
        &disk,
        &bytes(bench.size("a.ptb")),
    ]);
}
