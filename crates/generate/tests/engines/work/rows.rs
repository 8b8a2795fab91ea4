//! The row engine goes on from its snapshots.

use pilebase_generate::inspect::explain;
use pilebase_generate::testing::Work;
use pilebase_generate::{Generator, Layout};

use super::*;
use crate::compare::game_unless_refused;
use crate::random::{Source, scale, seeds};

const LAYOUTS: [Option<Layout>; 3] = [None, Some(Layout::Dense), Some(Layout::Compact)];

fn in_layout(generator: Generator, layout: Option<Layout>) -> Generator {
    layout.into_iter().fold(generator, Generator::layout)
}

/// Writes a file in runs that each get further than the last. Gives how many were cancelled.
fn assert_resumes(
    game: &Game,
    layout: Option<Layout>,
    equip: impl Fn(u32) -> Generator<'static>,
) -> u32 {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.ptb");
    let (report, stops) =
        until_done(|attempt| in_layout(equip(attempt), layout).write(game, &path));
    if let Ok(report) = &report {
        let has_note = |words| report.notes().iter().any(|note| note.contains(words));
        assert!(
            has_note("resuming") == (stops > 0) && !has_note("not used"),
            "{report:?}"
        );
    }
    let expected = made(in_layout(Generator::new(), layout), game);
    assert_same(game, &expected, &report.map(|_| fs::read(&path).unwrap()));
    assert!(files(folder.path()).iter().all(|own| *own == path));
    stops
}

#[test]
fn random_games_resume() {
    let sources = [
        Source::game,
        Source::transfers,
        Source::paired_loops,
        Source::curves,
    ];
    let marks = [
        "slide",
        "one Grundy value",
        "whole table is kept",
        " + ",
        "cell by cell",
        "loop of",
    ];
    let mut counts = marks.map(|_| 0);
    for seed in seeds(200) {
        let rules = sources[seed as usize % 4](&mut Source::new(seed));
        let Some(game) = game_unless_refused(&rules) else {
            continue;
        };
        let plan = explain(&Generator::new(), &game);
        if plan.contains("engine: rows") || plan.contains("engine: compiled") {
            let equip = |attempt: u32| interrupted(1 + attempt.pow(3));
            let stops = assert_resumes(&game, LAYOUTS[seed as usize % 3], equip);
            for (count, mark) in counts.iter_mut().zip(marks) {
                *count += u64::from(stops > 1 && plan.contains(mark));
            }
        }
    }
    assert!(
        counts.iter().all(|&count| count >= 4 * scale()),
        "{counts:?}"
    );
}

#[test]
fn long_rows_resume_in_the_middle() {
    for (number, rules) in [
        "state n in 0..=400_000\nmove take for k in squares(n) -> [n - k]",
        "state n in 0..=400_000\nmove take for k in [1, 3, 4] -> [n - k]",
        "state n in 0..=400_000\nmove take for k in primes(n) -> [n - k]\nmisere",
        "state n in 0..=200_000\nmove take for k in [2, 70_001] -> [n - k]\nvalue grundy",
        "state n in 0..=400_000\nmove take for k in digits(n) if k > 0 -> [n - k]",
        "state a in 0..3\nstate b in 0..=150_000\nmove along for k in 1..=b -> [a, b - k]\n\
         move both for k in 1..=a -> [a - k, b - k]\nlose if b == 70_000 * a",
        "state n in 0..=2_300_000\nmove take for k in [1, 7, 1_048_579] -> [n - k]",
    ]
    .into_iter()
    .enumerate()
    {
        let equip = |attempt: u32| interrupted(1 + attempt);
        assert!(
            assert_resumes(&game(rules), LAYOUTS[number % 3], equip) >= 2,
            "{rules}"
        );
    }
}

#[test]
fn threads_that_share_the_rows_resume_from_any_number() {
    let mut stops = 0;
    for seed in seeds(20) {
        let equip = |attempt: u32| {
            let generator = switched(|to| (to.interrupt, to.share_rows) = (1 + attempt, true));
            generator.threads([3, 2, 1, 5][attempt as usize % 4])
        };
        stops += assert_resumes(
            &game(&Source::new(seed).wide()),
            LAYOUTS[seed as usize % 3],
            equip,
        );
    }
    assert!(u64::from(stops) >= 30 * scale(), "{stops}");
}

#[test]
fn large_files_resume_in_every_layout() {
    // The first is written past the page cache, and the second outgrows the compact layout.
    let wythoff = "state a, b in 0..=12_000\nmove a for k in 1..=a -> [a - k, b]\n\
                   move b for k in 1..=b -> [a, b - k]\nmove both for k in 1..=a -> [a - k, b - k]";
    let varied = "state a in 0..300\nstate b in 0..=130_000\nmove b for k in squares(b) -> [a, b - k]\n\
                  move a -> [a - 1, b]";
    for layout in LAYOUTS {
        assert!(assert_resumes(&game(wythoff), layout, |_| interrupted(2500)) >= 4);
        assert!(assert_resumes(&game(varied), layout, |_| interrupted(70)) >= 2);
    }
}

#[test]
fn a_table_in_memory_resumes() {
    let game = game("state a, b in 0..=300\nmove a -> [a - 2, b]\nmove b -> [a, b - 3]");
    let folder = tempfile::tempdir().unwrap();
    let generator = || interrupted(100).layout(Layout::Dense);
    let (solved, stops) = until_done(|_| generator().work(folder.path()).solve_traced(&game));
    let (table, trace) = solved.unwrap();
    assert_eq!((stops, trace.amount(Work::Restored)), (3, 1));
    assert_same(
        &game,
        &made(generator(), &game),
        &Ok(table.as_bytes().into()),
    );
}
