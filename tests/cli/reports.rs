//! `info`, `games`, `completions` and the help.

use serde_json::json;

use crate::common::*;

#[test]
fn info_describes_a_table() {
    let info = run("info merge --json").json();
    assert_eq!(
        info["parameters"],
        json!({ "max_piles": 50, "max_stones": 1000 })
    );
    assert_eq!(
        info["axes"][1],
        json!({ "name": "rest", "low": 0, "high": 50_050 })
    );
    assert_eq!(
        info["positions"],
        (0..=50).map(|ones| 50_051 - 2 * ones).sum::<i64>()
    );
    assert_eq!(
        info["bytes"],
        std::fs::metadata(format!("{SHIPPED}/merge.ptb"))
            .unwrap()
            .len()
    );
    assert!(
        run("info merge")
            .ok()
            .contains("ones in 0..=50, rest in 0..=50050")
    );
    assert_eq!(
        run("info merge --rules").ok(),
        include_str!("../../games/merge.game")
    );
}

#[test]
fn a_comment_cannot_drive_the_terminal() {
    let desk = Desk::new();
    desk.write(
        "sly.game",
        "# \u{1b}[2J\nstate n in 0..=1\nmove take -> [n - 1]",
    );
    for line in [
        "info sly.game",
        "info sly.game --rules",
        "info sly.game --json",
    ] {
        assert!(!desk.run(line).ok().contains('\u{1b}'), "{line}");
    }
}

#[test]
fn games_lists_the_folder() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games")).unwrap();
    let stem = |file: std::io::Result<std::fs::DirEntry>| {
        Some(
            file.ok()?
                .file_name()
                .to_str()?
                .strip_suffix(".game")?
                .to_owned(),
        )
    };
    let mut names: Vec<_> = files.filter_map(stem).collect();
    names.sort();
    assert_eq!(
        run("games")
            .ok()
            .lines()
            .map(|line| line.split(' ').next().unwrap())
            .collect::<Vec<_>>(),
        names
    );
    assert_eq!(
        run("games --json").json().as_array().unwrap().len(),
        names.len()
    );
}

#[test]
fn every_command_has_examples_and_completions() {
    let script = run("completions bash").ok();
    for command in [
        "generate",
        "query",
        "judge",
        "list",
        "info",
        "games",
        "verify",
        "play",
        "completions",
    ] {
        let help = run(&format!("{command} --help")).ok();
        assert!(
            help.split_once("Examples:")
                .unwrap()
                .1
                .contains(&format!("pilebase {command}")),
            "{help}"
        );
        assert!(script.contains(&format!("pilebase,{command})")));
    }
    run("").fails(2, "Usage");
}

#[test]
fn what_a_terminal_would_obey_is_escaped_and_the_rules_still_parse() {
    let desk = Desk::new();
    let rules = "state n in 0..=3\n\u{c}\nmove\u{b}take -> [n - 1]\n";
    desk.write("r.game", rules);
    assert_eq!(desk.run("info r.game --rules").ok(), rules);

    desk.write("r.game", "# a\u{202e}b\u{9b}c\u{7f}\n".to_owned() + rules);
    let json = desk.run("info r.game --json").ok();
    assert!(json.contains(r"a\u202eb\u009bc\u007f"), "{json}");
    assert!(
        desk.run("generate r.game --json -o a\u{202e}.ptb")
            .ok()
            .contains(r"a\u202e.ptb")
    );
}
