//! Opening, verifying and asking tables.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::time::Instant;

use fastrand::Rng;
use pilebase::{Outcome, Table, View};

use crate::bench::{Bench, bytes, header, ratio, row};
use crate::solving::generate;

fn write_lines(bench: &Bench, name: &str, lines: impl Iterator<Item = String>) {
    let mut file = BufWriter::new(File::create(bench.path(name)).unwrap());
    lines.for_each(|line| writeln!(file, "{line}").unwrap());
}

#[allow(unsafe_code)]
fn map(bench: &Bench, name: &str) -> Table {
    // SAFETY: the file is the benchmark's own, and nothing writes to it.
    unsafe { Table::map(bench.path(name)) }.unwrap()
}

/// The median seconds of each of some jobs, taken in turn.
pub fn medians<const N: usize>(runs: usize, jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..runs {
        for (job, times) in jobs.iter().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| *times.select_nth_unstable_by(runs / 2, f64::total_cmp).1)
}

pub fn commands(bench: &Bench) {
    let mut random = Rng::with_seed(1);
    header(&["Work", "Result"]);
    let case = |_| {
        format!(
            "50\n{}",
            (0..50)
                .map(|_| format!("{} ", random.u32(1..=1000)))
                .collect::<String>()
        )
    };
    write_lines(
        bench,
        "cases",
        ["4000".into()].into_iter().chain((0..4000).map(case)),
    );
    let [judge] = bench.race(["pilebase judge hdu4111 < cases"]);
    row(&[
        &"`judge hdu4111`, 4,000 cases of 50 piles",
        &format!("{}, {}", judge.time(), judge.memory()),
    ]);

    write_lines(
        bench,
        "positions",
        (0..10_000_000).map(|_| format!("{} {}", random.u32(0..=1000), random.u32(1..=1000))),
    );
    let [query] = bench.race(["pilebase query fibonacci < positions"]);
    row(&[
        &"`query fibonacci`, 10^7 lines of coordinates",
        &format!("{:.1} million lines a second", 10.0 / query.seconds),
    ]);
    write_lines(
        bench,
        "bags",
        (0..3_000_000).map(|_| {
            format!(
                "{} {} {}",
                random.u32(1..4),
                random.u32(1..100),
                random.u32(1..=1000)
            )
        }),
    );
    let [query] = bench.race(["pilebase query merge < bags"]);
    row(&[
        &"`query merge`, 3 × 10^6 lines of three piles",
        &format!("{:.1} million lines a second", 3.0 / query.seconds),
    ]);

    bench.once("pilebase generate merge --layout dense -o small.ptb");
    bench.once(&generate(
        "merge",
        "max_piles=2830",
        "--layout dense -o large.ptb",
    ));
    let [verify, single] = bench.race([
        "pilebase verify large.ptb",
        "pilebase verify large.ptb --threads 1",
    ]);
    let [rate, single] =
        [verify, single].map(|timing| bench.size("large.ptb") as f64 / 1e9 / timing.seconds);
    row(&[
        &"`verify`, a warm file of 1 GB",
        &format!("{rate:.1} GB/s; {single:.1} on one thread"),
    ]);
    let times = medians(
        2001,
        [&|| drop(map(bench, "small.ptb")), &|| {
            drop(map(bench, "large.ptb"))
        }],
    );
    for (name, seconds) in ["small.ptb", "large.ptb"].into_iter().zip(times) {
        row(&[
            &format!("`Table::map` and drop, {}", bytes(bench.size(name))),
            &format!("{:.1} µs", 1e6 * seconds),
        ]);
    }
}

#[inline(never)]
fn count_with_view(view: View<2>, positions: &[[i64; 2]]) -> usize {
    positions
        .iter()
        .filter(|&&position| view.outcome(position).unwrap() == Outcome::Lose)
        .count()
}

/// What a user would write without pilebase: it checks the index, but not the coordinates.
#[inline(never)]
fn count_with_bits(words: &[u64], width: i64, low: i64, positions: &[[i64; 2]]) -> usize {
    let cells = positions
        .iter()
        .map(|&[a, b]| (a * width + b - low) as usize);
    cells
        .filter(|&cell| words[cell / 64] >> (cell % 64) & 1 == 1)
        .count()
}

pub fn lookups(bench: &Bench) {
    header(&[
        "Table",
        "Bit test on `&[u64]`",
        "View, dense",
        "Ratio",
        "View, compact",
        "Ratio to dense",
    ]);
    let tables = [
        ("fibonacci", "size=1000", 1 << 12),
        ("merge", "max_piles=50", 1 << 12),
        ("fibonacci", "size=32000", 1 << 22),
        ("merge", "max_piles=1000", 1 << 22),
    ];
    for (game, settings, count) in tables {
        let [dense, compact] = ["dense", "compact"].map(|layout| {
            bench.once(&generate(
                game,
                settings,
                &format!("--layout {layout} -o {layout}.ptb"),
            ));
            Table::read(bench.path(&format!("{layout}.ptb"))).unwrap()
        });
        let ([first, second], mut random) =
            (dense.axes().first_chunk().unwrap(), Rng::with_seed(2));
        let positions = std::iter::repeat_with(|| {
            [first, second].map(|axis| random.i64(axis.low()..=axis.high()))
        });
        let positions: Vec<[i64; 2]> = positions
            .filter(|position| dense.outcome(position).is_ok())
            .take(count)
            .collect();
        let words: Vec<u64> = dense
            .cells()
            .data
            .as_chunks()
            .0
            .iter()
            .map(|&word| u64::from_le_bytes(word))
            .collect();

        let bits = || {
            count_with_bits(
                black_box(&words),
                black_box(second.size() as i64),
                black_box(second.low()),
                black_box(&positions),
            )
        };
        let through = |table: &Table| {
            count_with_view(black_box(table.view().unwrap()), black_box(&positions))
        };
        assert_eq!([through(&dense), through(&compact)], [bits(); 2]);
        let repeats = (1 << 22) / count;
        let repeat = |job: &dyn Fn() -> usize| (0..repeats).for_each(|_| _ = black_box(job()));
        let times = medians(
            31,
            [&|| repeat(&bits), &|| repeat(&|| through(&dense)), &|| {
                repeat(&|| through(&compact))
            }],
        );
        let [bits, view, small] =
            times.map(|seconds| format!("{:.2} ns", 1e9 * seconds / f64::from(1 << 22)));
        let name = format!("{game}, {settings} ({})", bytes(bench.size("dense.ptb")));
        row(&[
            &name,
            &bits,
            &view,
            &ratio(times[1], times[0]),
            &small,
            &ratio(times[2], times[1]),
        ]);
    }
}
