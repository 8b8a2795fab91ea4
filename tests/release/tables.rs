//! Today's binary writes the same bytes as the release did.
//!
//! A line of a list holds a table's length, its checksum and the arguments of `generate`. A table
//! carries its rules, so this also holds the catalogue's files to their text, comments included.

use std::fs;
use std::path::Path;

use crate::{scratch, tools};

#[test]
fn the_catalogue_with_default_settings() {
    check_list("tables/defaults.txt");
}

#[test]
fn every_layout_and_kind_of_value_at_small_sizes() {
    check_list("tables/variants.txt");
}

fn check_list(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let list = fs::read_to_string(scratch::frozen(name)).unwrap();
    assert!(!list.is_empty());
    let differences: Vec<String> = list
        .lines()
        .filter_map(|line| difference(folder.path(), line))
        .collect();
    assert!(differences.is_empty(), "\n{}", differences.join("\n"));
}

/// How today's table differs from the one that a line records.
fn difference(folder: &Path, line: &str) -> Option<String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (recorded, arguments) = words.split_at(2);
    let command = [&["pilebase", "generate", "-o", "table.ptb"], arguments].concat();
    let answer = tools::run(folder, &command, b"");
    if answer.status != Some(0) {
        return Some(format!("{line}: {}", answer.remarks));
    }
    let written = tools::fingerprint(&folder.join("table.ptb"));
    (written != recorded.join(" ")).then(|| format!("{line}: now {written}"))
}
