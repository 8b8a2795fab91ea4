//! The project of docs/rust.md, built from that page's own text outside the workspace.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{ROOT, blocks, pilebase, text};

fn cargo(project: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments.split(' ')).current_dir(project);
    command.env(
        "CARGO_TARGET_DIR",
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside"),
    );
    // The workspace has fetched every crate. With one plain profile, the build script and the
    // programs share their dependencies, and those build in seconds.
    command
        .env("CARGO_NET_OFFLINE", "true")
        .env("CARGO_INCREMENTAL", "0");
    for profile in ["CARGO_PROFILE_DEV", "CARGO_PROFILE_DEV_BUILD_OVERRIDE"] {
        command
            .env(format!("{profile}_OPT_LEVEL"), "0")
            .env(format!("{profile}_DEBUG"), "false");
    }
    text(command.output().unwrap())
}

#[test]
fn the_project_in_the_manual() {
    let folder = tempfile::tempdir().unwrap();
    let (project, blocks) = (folder.path(), blocks("rust.md#Shipping"));
    fs::create_dir_all(project.join("src/bin")).unwrap();
    fs::copy(format!("{ROOT}/Cargo.lock"), project.join("Cargo.lock")).unwrap();
    for (language, code) in &blocks {
        // A file's block opens with its name, in a comment.
        match (
            language.as_str(),
            code.lines().next().unwrap().split_once(' '),
        ) {
            ("sh", Some(("pilebase", arguments))) => drop(text(pilebase(project, arguments))),
            ("toml" | "rust" | "game", Some(("#" | "//", name))) => {
                fs::write(
                    project.join(name),
                    code.replace("../pilebase", &ROOT.replace('\\', "/")),
                )
                .unwrap();
            }
            _ => assert_eq!(language, "text"),
        }
    }
    cargo(project, "build");
    let tree = cargo(project, "tree --edges normal,build");
    assert!(
        tree.contains("pilebase-generate") && !tree.contains("cranelift"),
        "{tree}"
    );

    // The programs carry their tables, and need none of the project's files.
    fs::remove_file(project.join("merge.ptb")).unwrap();
    let transcripts: Vec<_> = blocks
        .iter()
        .filter(|(language, _)| language == "text")
        .collect();
    assert_eq!(transcripts.len(), 3);
    for (_, transcript) in transcripts {
        let (name, printed) = transcript
            .strip_prefix("$ cargo run --bin ")
            .unwrap()
            .split_once('\n')
            .unwrap();
        let program = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("outside/debug")
            .join(name);
        assert_eq!(text(Command::new(program).output().unwrap()), printed);
    }
}
