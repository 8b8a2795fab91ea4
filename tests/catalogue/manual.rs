//! Runs the examples in README.md, docs/ and games/ against the real binary.
//!
//! Each page gets an empty folder with copies of `games/` and `tables/`. Its fenced blocks are read
//! in order:
//!
//! - `game NAME.game` saves the block under that name.
//! - `console` runs each line that starts with `$ ` in `sh`; a backslash at its end continues it.
//!   The lines up to the next command are its output, with standard error. In them `...` stands for
//!   any text.
//! - Other blocks, such as `sh` and a `game` without a name, are not run.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::{files, root};

/// The words of the info string, and the lines with their numbers.
struct Block<'a> {
    info: Vec<&'a str>,
    lines: Vec<(usize, &'a str)>,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut lines, mut blocks) = ((1..).zip(page.lines()), Vec::new());
    while let Some((_, line)) = lines.next() {
        // A block in a list item is indented as a whole.
        let Some((margin, info)) = line
            .split_once("```")
            .filter(|(margin, _)| margin.trim().is_empty())
        else {
            continue;
        };
        let body = lines.by_ref().take_while(|(_, line)| line.trim() != "```");
        let lines = body
            .map(|(number, line)| (number, line.strip_prefix(margin).unwrap_or(line)))
            .collect();
        blocks.push(Block {
            info: info.split_whitespace().collect(),
            lines,
        });
    }
    blocks
}

/// Whether `actual` is `expected`, apart from wildcards and spaces at the ends of lines.
fn matches(expected: &str, actual: &str) -> bool {
    // A wildcard on a line of its own takes the line break with it, so that it may stand for no
    // lines.
    let tidy = |text: &str, wild: bool| -> String {
        let lines = text.trim_end().lines().map(str::trim_end);
        lines
            .flat_map(|line| {
                if wild && line.trim() == "..." {
                    ["...", ""]
                } else {
                    [line, "\n"]
                }
            })
            .collect()
    };
    let (expected, actual) = (tidy(expected, true), tidy(actual, false));
    let pieces: Vec<&str> = expected.split("...").collect();
    let [first, middle @ .., last] = &pieces[..] else {
        return expected == actual;
    };
    let inner = actual
        .strip_prefix(first)
        .and_then(|rest| rest.strip_suffix(last));
    inner
        .and_then(|inner| {
            middle
                .iter()
                .try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1))
        })
        .is_some()
}

fn search_path() -> OsString {
    let ours = Path::new(env!("CARGO_BIN_EXE_pilebase"))
        .parent()
        .unwrap()
        .to_owned();
    env::join_paths(
        [ours]
            .into_iter()
            .chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())),
    )
    .unwrap()
}

fn run(command: &str, folder: &Path) -> String {
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .current_dir(folder)
        .env("PATH", search_path())
        .stdin(Stdio::null())
        .output()
        .unwrap();
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

/// No slow machine may turn a `proved:` into an `observed:`.
fn unhurried(command: &str, expected: &str) -> String {
    if expected.starts_with("proved:") {
        return command.replace("pilebase pattern", "pilebase pattern --budget 600");
    }
    command.into()
}

/// Runs a page, and describes each command whose output differs.
fn failures(name: &str, page: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (copied, extension) in [("games", "game"), ("tables", "ptb")] {
        fs::create_dir(folder.path().join(copied)).unwrap();
        for path in files(copied, extension) {
            fs::copy(
                &path,
                folder.path().join(path.strip_prefix(root()).unwrap()),
            )
            .unwrap();
        }
    }
    let text = |lines: &[(usize, &str)]| -> String {
        lines.iter().flat_map(|&(_, line)| [line, "\n"]).collect()
    };
    let mut failures = Vec::new();
    for Block { info, lines } in blocks(page) {
        match info[..] {
            ["game", file] => fs::write(folder.path().join(file), text(&lines)).unwrap(),
            ["console", ..] => {
                for step in lines.chunk_by(|_, (_, next)| !next.starts_with("$ ")) {
                    let length = step
                        .iter()
                        .position(|(_, line)| !line.ends_with('\\'))
                        .map_or(step.len(), |at| at + 1);
                    let (number, command, expected) =
                        (step[0].0, text(&step[..length]), text(&step[length..]));
                    match command
                        .strip_prefix("$ ")
                        .map(|command| run(&unhurried(command, &expected), folder.path()))
                    {
                        Some(actual) if matches(&expected, &actual) => {}
                        Some(actual) => {
                            failures.push(format!(
                                "{name}:{number}: {command}expected:\n{expected}found:\n{actual}"
                            ));
                        }
                        None => failures.push(format!(
                            "{name}:{number}: a console block starts with `$ `\n"
                        )),
                    }
                }
            }
            _ => {}
        }
    }
    failures
}

#[test]
fn every_example_prints_what_its_page_says() {
    let pages = ["", "docs", "games"]
        .map(|folder| files(folder, "md"))
        .concat();
    let of_page = |path: &Path| {
        failures(
            &path.strip_prefix(root()).unwrap().to_string_lossy(),
            &fs::read_to_string(path).unwrap(),
        )
    };
    let failures: Vec<String> = pages.iter().flat_map(|path| of_page(path)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_wrong_example_is_caught() {
    let page = "```game a.game\none\ntwo\n```\n```sh\nrm a.game\n```\n```console\n$ cat \\\n  a.game\none\n...\n$ echo 1\n2\n```";
    assert_eq!(
        failures("page", page),
        ["page:13: $ echo 1\nexpected:\n2\nfound:\n1\n"]
    );
}

#[test]
fn a_wildcard_stands_for_any_text() {
    for (expected, actual) in [
        ("a\n...\nb", "a\nb"),
        ("a\n...\nb", "a\nx\ny\nb\n"),
        ("1...2...3", "1 2 3"),
        ("...", ""),
    ] {
        assert!(matches(expected, actual), "{expected:?} {actual:?}");
    }
    for (expected, actual) in [
        ("", "a"),
        ("a", "a\nb"),
        ("a...a", "a"),
        ("1...2...3", "1 3"),
        ("...\nb", "b\nc"),
    ] {
        assert!(!matches(expected, actual), "{expected:?} {actual:?}");
    }
}
