//! Tables inside other tools: the format page, the exports, and a project outside the workspace.

mod c_header;
mod corpus;
mod drawing;
mod exports;
mod format;
mod outside;

use std::path::Path;
use std::process::{Command, Output};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pilebase(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_pilebase"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap()
}

/// The standard output of a program that succeeded.
#[track_caller]
fn text(output: Output) -> String {
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The fenced blocks of a page of the manual, or after a `#` of one section: the language, and the text.
fn blocks(place: &str) -> Vec<(String, String)> {
    let (page, heading) = place.split_once('#').unwrap_or((place, ""));
    let page = std::fs::read_to_string(format!("{ROOT}/docs/{page}")).unwrap();
    let section = match heading {
        "" => &page,
        _ => (page.split("\n## ").find(|own| own.starts_with(heading))).unwrap(),
    };
    let fenced = section
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap());
    fenced
        .map(|(language, text)| (language.into(), text.into()))
        .collect()
}

/// The first block in this language.
fn block(page: &str, language: &str) -> String {
    blocks(page)
        .into_iter()
        .find(|(other, _)| other == language)
        .unwrap()
        .1
}
