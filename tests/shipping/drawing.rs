//! `export --format dot`, read back as its caption says.

use std::fs;
use std::path::Path;

use crate::{ROOT, pilebase, text};

/// The labels of the double circles at which some letters can end, each with the digits after `/`.
fn ends(drawing: &str, letters: &[String]) -> Vec<(String, u64)> {
    let drawing = drawing.replace("\\n\"\n        + \"", ", ");
    let quoted = |line: &str| line.split('"').nth(1).unwrap_or_default().to_owned();
    let arrows = drawing.lines().filter_map(|line| {
        let (source, rest) = line.trim().split_once(" -> ")?;
        Some((source, rest.split([' ', ';']).next()?, quoted(line)))
    });
    let arrows: Vec<_> = arrows.collect();
    let starts = arrows.iter().filter(|arrow| arrow.0.starts_with("start"));
    let mut paths: Vec<(&str, u64)> = starts.map(|arrow| (arrow.1, 0)).collect();
    for letter in letters {
        for (node, value) in std::mem::take(&mut paths) {
            for (_, target, labels) in arrows.iter().filter(|arrow| arrow.0 == node) {
                let rests = labels
                    .split(", ")
                    .filter_map(|own| own.strip_prefix(letter));
                paths.extend(rests.map(|rest| (*target, 2 * value + u64::from(rest == "/1"))));
            }
        }
    }
    let end = |(node, value): (&str, u64)| {
        let start = format!("    {node} [shape = doublecircle");
        let line = drawing.lines().find(|line| line.starts_with(&start))?;
        Some((quoted(line), value))
    };
    paths.into_iter().filter_map(end).collect()
}

fn in_binary(numbers: &[u64]) -> Vec<String> {
    let letter = |place: u32| {
        numbers
            .iter()
            .map(|n| (n >> place & 1).to_string())
            .collect()
    };
    (0..8).rev().map(letter).collect()
}

#[test]
fn the_drawing_of_nim_accepts_its_losses() {
    let drawing = text(pilebase(
        Path::new(ROOT),
        "export nim --set size=3 --format dot",
    ));
    for [a, b, c] in (0..512).map(|n| [n / 64, n / 8 % 8, n % 8]) {
        let expected = Vec::from_iter((a ^ b == c).then(|| ("lose".to_owned(), 0)));
        assert_eq!(ends(&drawing, &in_binary(&[a, b, c])), expected);
    }
}

#[test]
fn the_drawing_of_lasker_spells_its_values() {
    let drawing = text(pilebase(
        Path::new(ROOT),
        "export lasker --set size=9 --format dot",
    ));
    for heap in 1..100 {
        let grundy = heap + [0, 1, 1, 2][heap as usize % 4] - 1;
        assert_eq!(
            ends(&drawing, &in_binary(&[heap])),
            [(String::new(), grundy)]
        );
    }
}

#[test]
fn a_description_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "# \"; x -> y \\N &lt;\nstate n in 0..=9\nmove take -> [n - 1]";
    fs::write(folder.path().join("odd.game"), rules).unwrap();
    let drawing = text(pilebase(folder.path(), "export odd.game --format dot"));
    assert!(
        drawing.contains(r#""\"; x -> y \\N &amp;lt;\n""#),
        "{drawing}"
    );
}

#[test]
fn without_a_proof_nothing_is_drawn() {
    let output = pilebase(Path::new(ROOT), "export squares --set size=50 --format dot");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("not proved: "));
}
