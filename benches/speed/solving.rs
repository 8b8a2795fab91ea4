//! Outcome tables against the hand-written DP.

use std::fs;

use crate::bench::{Bench, ROOT, header, ratio, row};

pub struct Work {
    pub game: &'static str,
    pub settings: &'static str,
    /// The baseline's arguments, and the settings for about ten times the positions.
    sizes: &'static str,
    larger: &'static str,
}

const fn work(
    game: &'static str,
    settings: &'static str,
    sizes: &'static str,
    larger: &'static str,
) -> Work {
    Work {
        game,
        settings,
        sizes,
        larger,
    }
}

pub const WORKS: [Work; 7] = [
    work(
        "merge",
        "max_piles=1000 max_stones=1000",
        "1000 1000",
        "max_piles=3163 max_stones=1000",
    ),
    work("fibonacci", "size=32000", "32000", "size=101200"),
    work("wythoff", "size=32000", "32000", "size=101200"),
    work("three-piles", "size=1000", "1000", "size=2156"),
    work("squares", "size=40000000", "40000000", "size=400000000"),
    work("digits", "size=200000000", "200000000", "size=2000000000"),
    work("euclid", "size=8000", "8000", "size=25300"),
];

pub fn generate(game: &str, settings: &str, rest: &str) -> String {
    format!(
        "pilebase generate {game} {} {rest}",
        settings
            .split(' ')
            .map(|set| format!("--set {set} "))
            .collect::<String>()
    )
}

impl Work {
    pub fn name(&self) -> String {
        format!("{}, {}", self.game, self.settings)
    }
}

pub fn outcomes(bench: &Bench) {
    header(&[
        "Game",
        "plain.c",
        "pilebase",
        "Times as fast",
        "On one thread",
        "Memory",
    ]);
    for work in &WORKS {
        let line = |rest| {
            generate(
                work.game,
                work.settings,
                &format!("--layout dense -o a.ptb {rest}"),
            )
        };
        let [plain, ours, single] = bench.race([
            &format!("plain {} {}", work.game, work.sizes),
            &line(""),
            &line("--threads 1"),
        ]);
        bench.check("a.ptb", &plain);
        row(&[
            &work.name(),
            &plain.time(),
            &ours.time(),
            &ratio(plain.seconds, ours.seconds),
            &ratio(plain.seconds, single.seconds),
            &ours.memory(),
        ]);
    }
}

/// The same games, written in other ways: `benches/spellings/GAME.WAY.game`.
pub fn spellings(bench: &Bench) {
    let mut files: Vec<String> = fs::read_dir(format!("{ROOT}/benches/spellings"))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect();
    files.sort();
    header(&["Spelling", "pilebase", "Times as fast as plain.c", "Memory"]);
    for work in &WORKS {
        let own: Vec<&String> = files
            .iter()
            .filter(|file| file.split('.').next() == Some(work.game))
            .collect();
        let mut lines = vec![format!("plain {} {}", work.game, work.sizes)];
        lines.extend(own.iter().enumerate().map(|(at, file)| {
            generate(
                &format!("ROOT/benches/spellings/{file}"),
                work.settings,
                &format!("--layout dense -o {at}.ptb"),
            )
        }));
        let timings = bench.race_all(&lines.iter().map(String::as_str).collect::<Vec<_>>());
        for (at, (file, ours)) in own.iter().zip(&timings[1..]).enumerate() {
            bench.check(&format!("{at}.ptb"), &timings[0]);
            row(&[
                &file.trim_end_matches(".game"),
                &ours.time(),
                &ratio(timings[0].seconds, ours.seconds),
                &ours.memory(),
            ]);
        }
    }
}

pub fn growth(bench: &Bench) {
    header(&[
        "Game",
        "Time",
        "Memory",
        "Ten times the positions",
        "Time",
        "Memory",
    ]);
    for work in &WORKS {
        let [small, large] = bench.race(
            [work.settings, work.larger]
                .map(|settings| generate(work.game, settings, "-o a.ptb"))
                .each_ref()
                .map(String::as_str),
        );
        row(&[
            &work.name(),
            &small.time(),
            &small.memory(),
            &work.larger,
            &large.time(),
            &large.memory(),
        ]);
    }
}
