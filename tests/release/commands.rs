//! Replays the release's transcripts with today's binary.

use std::fs;
use std::path::Path;

use crate::tools::{self, Answer};
use crate::transcript::{self, Case};
use crate::{amendments, matching, scratch};

#[test]
fn every_command_answers_as_it_did() {
    let mut differences = Vec::new();
    for entry in fs::read_dir(scratch::frozen("transcripts")).unwrap() {
        differences.extend(replay(&entry.unwrap().path()));
    }
    assert!(differences.is_empty(), "\n{}", differences.join("\n"));
}

/// Runs a transcript's commands in one folder, and describes each that answers differently.
fn replay(path: &Path) -> Vec<String> {
    let folder = scratch::copy_of("files");
    let name = path.file_name().unwrap().to_string_lossy();
    let cases = transcript::parse(&amendments::apply(
        &name,
        &fs::read_to_string(path).unwrap(),
    ));
    assert!(!cases.is_empty(), "{} has no command", path.display());
    let mut differences = Vec::new();
    for case in cases {
        let words = transcript::words(&case.command);
        let answer = tools::run(folder.path(), &words, case.input.as_bytes());
        if !agrees(&case, &answer) {
            differences.push(describe(path, &case, &answer));
        }
    }
    differences
}

fn agrees(case: &Case, answer: &Answer) -> bool {
    if answer.status != Some(case.status) {
        return false;
    }
    if transcript::words(&case.command).contains(&"--json") {
        return matching::json_matches(&case.output, &answer.output);
    }
    matching::lines_match(&case.output, &answer.output)
}

fn describe(path: &Path, case: &Case, answer: &Answer) -> String {
    let place = format!("{}:{}", path.display(), case.line_number);
    let recorded = matching::joined(&case.output);
    let status = answer
        .status
        .map_or("a signal".into(), |code| format!("status {code}"));
    format!(
        "{place}: {}\n--- the release, with status {}\n{recorded}--- now, with {status}\n{}{}",
        case.command, case.status, answer.output, answer.remarks
    )
}
