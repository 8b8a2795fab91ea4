//! Builds the frozen program outside the workspace, against today's libraries, and runs its tests.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::scratch::{self, ROOT};

#[test]
fn the_program_builds_and_gets_the_same_answers() {
    let project = project();
    let printed = cargo(project.path(), "test --lib");
    assert!(printed.contains("ok. 33 passed"), "{printed}");
}

#[test]
fn the_reader_builds_without_std() {
    cargo(project().path(), "build --package bare");
}

/// The feature is resolved and not built, because its dependencies take minutes.
#[test]
fn the_compiled_engine_is_a_feature_that_is_off_by_default() {
    let project = project();
    let features = |options: &str| {
        let tree = "tree --invert pilebase-generate --depth 0 --format {f}";
        cargo(project.path(), &format!("{tree} {options}"))
    };
    assert!(features("--features compiled").contains("compiled"));
    assert!(!features("").contains("compiled"));
}

/// A copy of the program, with its files and the workspace's versions of other crates.
fn project() -> TempDir {
    let project = scratch::copy_of("program");
    let folder = project.path();
    scratch::copy_folder(&scratch::frozen("files"), &folder.join("files"));
    fs::copy(format!("{ROOT}/Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    point_at_this_clone(&folder.join("Cargo.toml"));
    point_at_this_clone(&folder.join("bare/Cargo.toml"));
    project
}

fn point_at_this_clone(manifest: &Path) {
    let text = fs::read_to_string(manifest).unwrap();
    let root = ROOT.replace('\\', "/");
    fs::write(manifest, text.replace("../pilebase", &root)).unwrap();
}

/// What Cargo prints, if it succeeds.
///
/// The target folder and the profile are those of `tests/shipping/outside.rs`, so that the two
/// projects build their dependencies once between them.
#[track_caller]
fn cargo(project: &Path, arguments: &str) -> String {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside");
    let mut command = Command::new(env!("CARGO"));
    command
        .args(arguments.split_whitespace())
        .current_dir(project)
        .env("CARGO_TARGET_DIR", target)
        .env("CARGO_NET_OFFLINE", "true")
        .env("CARGO_INCREMENTAL", "0");
    for profile in ["CARGO_PROFILE_DEV", "CARGO_PROFILE_DEV_BUILD_OVERRIDE"] {
        command.env(format!("{profile}_OPT_LEVEL"), "0");
        command.env(format!("{profile}_DEBUG"), "false");
    }
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let remarks = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{remarks}\n{printed}");
    printed.into_owned()
}
