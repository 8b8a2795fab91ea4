//! `export` as CSV, npy and b-files, and what it refuses.

use std::fs;
use std::path::Path;

use pilebase::{Table, ValueKind};
use pilebase_generate::{CustomGame, Generator};

use crate::{ROOT, corpus, pilebase, text};

fn export(table: &Table, format: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("t.ptb"), table.as_bytes()).unwrap();
    assert_eq!(
        text(pilebase(
            folder.path(),
            &format!("export t.ptb --format {format} -o out")
        )),
        ""
    );
    fs::read(folder.path().join("out")).unwrap()
}

fn join(numbers: &[i64], separator: &str) -> String {
    numbers
        .iter()
        .map(i64::to_string)
        .collect::<Vec<_>>()
        .join(separator)
}

#[test]
fn csv_has_every_position() {
    for table in corpus::TABLES.iter() {
        let csv = String::from_utf8(export(table, "csv")).unwrap();
        let mut lines = csv.lines();
        let columns = lines.next().unwrap().split(',').count();
        for position in corpus::cells(table) {
            let Some(value) = corpus::answer(table, &position) else {
                continue;
            };
            let place = if table.axes().is_empty() {
                format!("[{}]", join(&position, " "))
            } else {
                join(&position, ",")
            };
            let line = lines.next().unwrap();
            assert_eq!(
                line.trim_end_matches(','),
                format!("{place},{}", value.to_string().replace(' ', ","))
            );
            assert_eq!(line.split(',').count(), columns);
        }
        assert_eq!(lines.next(), None);
    }
}

#[test]
fn csv_names_are_no_formulas() {
    let names = ["=1+1", "a,\"b\"", "@x", "c\n-2", "d;=2", "größe"];
    let table = Generator::new()
        .solve(&CustomGame::new(names.map(|name| (name, 0..=0)), |_, _| {}))
        .unwrap();
    let expected = r#""'=1+1","a,""b""","'@x","c\n-2","d;'=2",größe,outcome"#;
    assert_eq!(
        String::from_utf8(export(&table, "csv")).unwrap(),
        format!("{expected}\n0,0,0,0,0,0,lose\n")
    );
}

#[test]
fn npy_has_every_cell() {
    for table in corpus::TABLES.iter().filter(|own| !corpus::is_wide(own)) {
        let (npy, cells) = (export(table, "npy"), corpus::cells(table));
        let start = 10 + usize::from(u16::from_le_bytes([npy[8], npy[9]]));
        let (header, mut data) = (std::str::from_utf8(&npy[10..start]).unwrap(), &npy[start..]);
        assert!(npy.starts_with(b"\x93NUMPY\x01\x00") && start % 64 == 0 && header.ends_with('\n'));
        let shape: Vec<i64> = table.axes().iter().map(|axis| axis.size() as i64).collect();
        let shape = if shape.is_empty() {
            cells.len().to_string()
        } else {
            join(&shape, ",")
        };
        assert!(header.contains(&format!("'shape': ({shape},)")), "{header}");
        let size = header.split("'<i").nth(1).unwrap()[..1].parse().unwrap();
        let mut next = |size: usize| {
            let bytes = data.split_off(..size).unwrap();
            bytes
                .iter()
                .rev()
                .skip(1)
                .fold(i64::from(bytes[size - 1] as i8), |high, &low| {
                    high << 8 | i64::from(low)
                })
        };
        for position in cells {
            let [outcome, number] = corpus::numbers(corpus::answer(table, &position));
            assert!(
                table.value_kind() == ValueKind::Grundy || next(1) == outcome,
                "{position:?} in {table:?}"
            );
            assert!(
                table.value_kind() == ValueKind::Outcome || next(size) == number,
                "{position:?} in {table:?}"
            );
        }
        assert!(data.is_empty());
    }
}

#[test]
fn bfiles_match_the_oeis() {
    let cases: [(&str, i64, &[i64]); 5] = [
        // A002186, A030193, and the Fibonacci numbers.
        (
            "kayles --set size=11",
            0,
            &[0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6],
        ),
        (
            "squares --set size=40 --losing",
            1,
            &[0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39],
        ),
        (
            "fibonacci",
            1,
            &[2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987],
        ),
        ("squares --set size=5", 0, &[0, 1, 0, 1, 1, 0]),
        (
            "subtraction --set size=6 --set takes=1,2 --value remoteness",
            0,
            &[0, 1, 1, 2, 3, 3, 4],
        ),
    ];
    for (game, first, terms) in cases {
        let expected: String = (first..)
            .zip(terms)
            .map(|(n, term)| format!("{n} {term}\n"))
            .collect();
        assert_eq!(
            text(pilebase(
                Path::new(ROOT),
                &format!("export {game} --format bfile")
            )),
            expected
        );
    }
}

#[test]
fn a_refusal_says_why_and_leaves_every_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let mut damaged = fs::read(format!(
        "{ROOT}/crates/query/tests/fixtures/v1-candy-bags.ptb"
    ))
    .unwrap();
    damaged[20_000] ^= 1;
    let files = [
        ("damaged.ptb", &damaged[..]),
        (
            "loop.game",
            b"state n in 0..=3\nmove stay -> [n]\nopening k in 0..=4 -> [k]",
        ),
        ("out", b"old"),
    ];
    files
        .iter()
        .for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    for (arguments, status, words) in [
        ("damaged.ptb --format c -o out", 1, "checksum"),
        ("damaged.ptb --format csv -o out", 1, "checksum"),
        ("damaged.ptb --format npy -o out", 1, "checksum"),
        (
            "wythoff --set size=5 --format bfile -o out",
            1,
            "`opening` line",
        ),
        (
            "loop.game --value remoteness --format bfile -o out",
            1,
            "a draw has no remoteness",
        ),
        (
            "loop.game --format bfile --losing -o out",
            1,
            "n = 4 is outside",
        ),
        (
            "loop.game --format csv -o missing/out",
            1,
            "folder does not exist",
        ),
        ("loop.game --format csv -o ./loop.game", 2, "would replace"),
        ("loop.game --format csv --losing", 2, "--losing is for"),
        ("loop.game --format npy --name a", 2, "--name is for"),
    ] {
        let output = pilebase(folder.path(), &format!("export {arguments}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains(words),
            "{arguments}: {message}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len());
    assert!(
        files
            .iter()
            .all(|(name, bytes)| fs::read(folder.path().join(name)).unwrap() == *bytes)
    );
}
