//! The compact layout, and threads.

use pilebase::{Outcome, Table};

use crate::bench::{Bench, bytes, header, is_installed, ratio, row};
use crate::solving::{WORKS, generate};

pub fn compact(bench: &Bench) {
    let mut results = Vec::new();
    header(&[
        "Game",
        "Dense",
        "Compact",
        "Times smaller",
        "Dense after `xz -9`",
    ]);
    for work in &WORKS[..4] {
        let lines = [("dense", 1), ("dense", 2), ("compact", 1), ("compact", 2)].map(
            |(layout, threads)| {
                generate(
                    work.game,
                    work.settings,
                    &format!("--layout {layout} --threads {threads} -o {layout}.ptb"),
                )
            },
        );
        results.push((work.game, bench.race(lines.each_ref().map(String::as_str))));
        let (dense, compact) = (bench.size("dense.ptb"), bench.size("compact.ptb"));
        let squeezed = is_installed("xz")
            .then(|| bench.once("xz -9 --stdout dense.ptb"))
            .map_or("no xz".into(), |_| bytes(bench.size("stdout")));
        row(&[
            &work.name(),
            &bytes(dense),
            &bytes(compact),
            &ratio(dense as f64, compact as f64),
            &squeezed,
        ]);
    }
    header(&[
        "Generating",
        "Dense, 1 thread",
        "2 threads",
        "Gain",
        "Compact, 1 thread",
        "2 threads",
        "Gain",
    ]);
    for (game, [dense_1, dense_2, compact_1, compact_2]) in results {
        let gains = [
            ratio(dense_1.seconds, dense_2.seconds),
            ratio(compact_1.seconds, compact_2.seconds),
        ];
        row(&[
            &game,
            &dense_1.time(),
            &dense_2.time(),
            &gains[0],
            &compact_1.time(),
            &compact_2.time(),
            &gains[1],
        ]);
    }
}

pub fn trillion(bench: &Bench) {
    const SAMPLES: usize = 2_000_000;
    let [single, ours] = [1, 2].map(|threads| {
        bench.once(&generate(
            "merge",
            "max_piles=32000",
            &format!("--threads {threads} -o a.ptb"),
        ))
    });
    let table = Table::read(bench.path("a.ptb")).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for sample in 0..SAMPLES {
        // Both ends of a row are where the pattern changes, so they get their share.
        let ones = random.i64(0..=32_000);
        let last = 32_000 * 1001 - 2 * ones;
        let rest = [
            random.i64(2..=last),
            random.i64(2..600),
            last - random.i64(0..600),
            0,
        ][sample % 4];
        let is_lost = if rest <= 2 {
            ones % 3 == 0
        } else {
            ones % 2 == 0 && rest % 2 == 0
        };
        assert_eq!(
            table.outcome(&[ones, rest]).unwrap() == Outcome::Lose,
            is_lost,
            "at {ones} {rest}"
        );
    }
    header(&[
        "Game",
        "1 thread",
        "2 threads",
        "Gain",
        "Memory",
        "File",
        "Samples that fit the closed form",
    ]);
    row(&[
        &"merge, max_piles=32000",
        &single.time(),
        &ours.time(),
        &ratio(single.seconds, ours.seconds),
        &ours.memory(),
        &bytes(bench.size("a.ptb")),
        &SAMPLES,
    ]);
}
