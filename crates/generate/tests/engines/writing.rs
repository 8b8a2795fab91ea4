//! The writer: layouts, threads, and runs that must be refused.

use std::ops::ControlFlow;

use pilebase_generate::atomic::AtomicFile;
use pilebase_generate::{
    CustomGame, Error, Game, Generator, Layout, Outcome, Settings, Table, ValueKind,
};

use crate::compare::{game, game_unless_refused};
use crate::random::Source;

/// The tables in the default, the dense and the compact layout.
fn layouts(game: &Game) -> Result<[Table; 3], Error> {
    let [auto, dense, compact] = [
        Generator::new(),
        Generator::new().layout(Layout::Dense),
        Generator::new().layout(Layout::Compact),
    ];
    Ok([auto.solve(game)?, dense.solve(game)?, compact.solve(game)?])
}

fn assert_same_values(game: &Game, tables: &[Table], every: usize) {
    let mut position = Vec::new();
    tables.iter().for_each(|table| table.verify().unwrap());
    for cell in (0..game.numbering().cells()).rev().step_by(every) {
        game.numbering().position(cell, &mut position);
        let expected = tables[0].value(&position).ok();
        assert!(
            tables
                .iter()
                .all(|table| table.value(&position).ok() == expected),
            "{position:?} of\n{}",
            game.text()
        );
    }
}

#[test]
fn both_layouts_hold_the_same_values() {
    let mut compressed = 0;
    for seed in 0..150 {
        let mut source = Source::new(seed);
        let rules = if seed % 5 == 0 {
            source.wide()
        } else {
            source.game()
        };
        let Some(game) = game_unless_refused(&rules) else {
            continue;
        };
        let Ok(tables) = layouts(&game) else { continue };
        assert_eq!(
            [tables[1].layout(), tables[2].layout()],
            [Layout::Dense, Layout::Compact]
        );
        compressed += usize::from(tables[0].layout() == Layout::Compact);
        assert_same_values(&game, &tables, 1);
    }
    assert!(compressed >= 5, "{compressed}");
}

#[test]
fn the_view_agrees_with_the_table_on_every_kind_of_where() {
    let terms = [
        "",
        "where b <= a",
        "where b + 2 * a <= 70",
        "where b <= a - 5",
        "where b >= a",
        "where 2 * b <= a",
        "where 1 <= b - a <= 9",
    ];
    for (term, low) in terms.into_iter().flat_map(|term| [(term, 0), (term, -3)]) {
        let game = game(&format!(
            "state a in {low}..=30\nstate b in -3..=90\n{term}\n\
             lose if (a * a + 3 * b) % 7 == 0\nwin if 1"
        ));
        for table in layouts(&game).unwrap() {
            let view = table.view::<2>().unwrap();
            let coordinates = || (-6..100).chain([i64::MIN, i64::MAX]);
            for position in coordinates().flat_map(|a| coordinates().map(move |b| [a, b])) {
                let [own, expected] = [view.outcome(position), table.outcome(&position)]
                    .map(|answer| answer.map_err(|e| e.to_string()));
                assert_eq!(own, expected, "{term} at {position:?}");
            }
        }
    }
}

#[test]
fn a_table_that_does_not_compress_grows_by_under_one_percent() {
    let noise = "lose if (a * 7919 + b * b * 31 + a * b * b) % 1009 % 2 == 0 and a > 900\nwin if 1";
    for start in ["0", "900"] {
        // With a regular start, the blocks are given up only part of the way through.
        let game = game(&format!(
            "state a in {start}..=2500\nstate b in 0..=1300\n{noise}"
        ));
        let tables = layouts(&game).unwrap();
        let [auto, dense, compact] = tables.each_ref().map(|table| table.as_bytes());
        assert_eq!(auto, dense);
        assert!(100 * compact.len() <= 101 * dense.len());
        assert_same_values(&game, &tables, 7);
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_threads_or_the_destination() {
    // Large enough for every way of using a thread, and to be written past the page cache.
    let game = game(
        "state a in 0..130\nstate b in 0..1_100_000\nmove x -> [a, b - 1]\n\
         move y if b < 9999 * a -> [a - 1, b - 3]",
    );
    let folder = tempfile::tempdir().unwrap();
    for layout in [Layout::Dense, Layout::Compact] {
        let expected = Generator::new()
            .layout(layout)
            .threads(1)
            .solve(&game)
            .unwrap();
        for threads in [1, 2, 5] {
            Generator::new()
                .layout(layout)
                .threads(threads)
                .write(&game, folder.path().join("a.ptb"))
                .unwrap();
            assert!(
                std::fs::read(folder.path().join("a.ptb")).unwrap() == expected.as_bytes(),
                "{layout}, {threads} threads"
            );
        }
    }
}

#[test]
fn what_will_not_fit_is_refused_with_its_size() {
    let folder = tempfile::tempdir().unwrap();
    let huge = game("state a, b in 0..60_000_000\nmove take -> [a - 1, b]");
    let error = Generator::new()
        .layout(Layout::Dense)
        .write(&huge, folder.path().join("a.ptb"))
        .unwrap_err();
    assert!(
        matches!(error, Error::Disk { .. }) && error.to_string().contains("450.1 TB"),
        "{error}"
    );
    let error = Generator::new()
        .solve(&game("state n in 0..10**15\nmove take -> [n - 1]"))
        .unwrap_err();
    assert!(
        matches!(error, Error::Memory { .. }) && error.to_string().contains("125.0 TB"),
        "{error}"
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn an_export_replaces_neither_a_table_nor_rules() {
    let folder = tempfile::tempdir().unwrap();
    let [table, rules, other] = ["table", "a.game", "a.csv"].map(|name| folder.path().join(name));
    Generator::new()
        .write(&game("state n in 0..9"), &table)
        .unwrap();
    [&rules, &other]
        .iter()
        .for_each(|path| std::fs::write(path, "text").unwrap());
    assert_eq!(
        [table, rules, other].map(|path| AtomicFile::create(&path).is_ok()),
        [false, false, true]
    );
}

#[test]
fn the_callback_can_stop_every_engine() {
    let endless = [
        "state a in 0..10**8\nstate b in 0..10**6\nmove take -> [a - 1, b]",
        "state n in 0..10**9\nmove take for k in 1..n -> [n - k - 0 / (n % 1000 - 2000)]",
        "state n in 0..10**6\nmove take for k in 1..n -> [n - k]\nvalue remoteness",
        "state n in 0..10**8\nmove split for k in 1..(n + 1) / 2 -> [k] + [n - k]",
    ];
    for rules in endless {
        let stopped = Generator::new()
            .progress(|_| ControlFlow::Break(()))
            .solve(&game(rules));
        assert!(matches!(stopped, Err(Error::Cancelled)), "{rules}");
    }
}

#[test]
fn a_game_in_rust_gives_the_values_of_the_same_rules() {
    let rules = "state n in 0..=40\nlose if n == 7\nmove take for k in [1, 4] -> [n - k]\n\
        move back if n % 9 == 2 -> [n + 2]";
    let custom = || {
        CustomGame::new([("n", 0..=40)], |position, moves| {
            let n = position[0];
            [n - 1, n - 4]
                .into_iter()
                .chain((n % 9 == 2).then_some(n + 2))
                .for_each(|to| moves.to(&[to]));
            if n == 7 {
                moves.game_over(Outcome::Lose);
            }
        })
    };
    for (kind, misere) in [(ValueKind::Outcome, false), (ValueKind::Remoteness, true)] {
        let game = Game::new(rules, &Settings::new().value(kind).misere(misere)).unwrap();
        let tables = [
            Generator::new().solve(&game),
            Generator::new().solve(&custom().value(kind).misere(misere)),
        ];
        assert_same_values(&game, &tables.map(Result::unwrap), 1);
    }
    let refusal = |game: CustomGame| Generator::new().solve(&game).unwrap_err().to_string();
    assert!(refusal(custom().value(ValueKind::Grundy)).contains("play can return to"));
    assert!(
        refusal(CustomGame::new([("n", 0..=3)], |at, moves| moves.to(&[at[0] + 1])))
            .contains("at [3]: a move leads to [4]")
    );
    assert!(
        refusal(CustomGame::new([("n", 0..=3)], |_, moves| moves.to_sum(&[[0], [0]])))
            .contains("ValueKind::Grundy")
    );
    assert!(refusal(CustomGame::new([], |_, _| {})).contains("these axes make no table"));
}
