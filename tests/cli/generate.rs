//! `generate`: what it writes, what it refuses, and what it leaves alone.

use crate::common::*;

#[test]
fn the_bytes_depend_on_neither_engine_nor_threads() {
    let desk = Desk::new();
    let table = |options: &str| {
        desk.run(&format!(
            "generate merge --set max_stones=40 {options} -o m.ptb"
        ))
        .ok();
        desk.read("m.ptb")
    };
    let plain = table("--engine reference");
    assert!(plain == table("--threads 1") && plain == table("--threads 3"));
}

#[test]
fn it_reports_on_standard_error_or_as_json() {
    let desk = Desk::new();
    let run = desk.run("generate merge --set max_stones=9 -o m.ptb");
    assert!(
        run.err.contains("`reduce` agrees")
            && run
                .err
                .contains(&format!("{} bytes", desk.read("m.ptb").len()))
    );
    assert_eq!(run.ok(), "");
    let report = desk
        .run("generate merge --set max_stones=9 --layout dense -o m.ptb --json")
        .json();
    assert!(report["layout"] == "dense" && report["bytes"] == desk.read("m.ptb").len());
}

#[test]
fn explain_alone_writes_nothing() {
    let desk = Desk::new();
    assert!(desk.run("generate merge --explain").ok().contains("engine"));
    assert!(desk.files().is_empty());
}

#[test]
fn wrong_usage_is_refused() {
    for line in [
        "merge",
        "-o x.ptb",
        "--all merge -o x",
        "--all --misere -o x",
        "merge --threads 0 -o x.ptb",
        "merge -o -",
    ] {
        run(&format!("generate {line}")).fails(2, "error");
    }
}

#[test]
fn a_failed_run_leaves_the_old_file() {
    let (desk, rules) = (Desk::new(), "state n in 0..=9\nmove up -> [n + 1]");
    desk.write("up.game", rules).write("old.ptb", "old");
    desk.run("generate up.game -o old.ptb")
        .fails(1, "outside the table");
    desk.run("generate fibonacci --set size=9 -o up.game")
        .fails(1, "not a table");
    desk.run("generate fibonacci --set size=9 -o no/such.ptb")
        .fails(1, "folder does not exist");
    assert_eq!(
        (desk.read("old.ptb"), desk.read("up.game")),
        ("old".into(), rules.into())
    );
    assert_eq!(desk.files(), ["old.ptb", "up.game"]);
}

#[test]
fn runs_that_share_a_path_leave_one_whole_table() {
    let desk = Desk::new();
    let start = |size| {
        desk.command(&format!("generate fibonacci --set size={size} -o f.ptb"))
            .spawn()
            .unwrap()
    };
    for child in [300, 301, 302, 303].map(start) {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    desk.run("verify f.ptb --deep").ok();
    assert_eq!(desk.files(), ["f.ptb"]);
}

#[cfg(unix)]
#[test]
fn a_reader_keeps_the_table_that_it_mapped() {
    let desk = Desk::new();
    desk.run("generate merge --set max_stones=200 --layout dense -o m.ptb")
        .ok();
    let mut reader = desk.talk("query m.ptb --coordinates");
    assert_eq!(reader.ask("0 0"), "lose\n");
    desk.run("generate merge --set max_stones=1 --misere -o m.ptb")
        .ok();
    assert_eq!(
        [
            reader.ask("0 0"),
            reader.ask("50 9000"),
            reader.ask("49 9000")
        ],
        ["lose\n", "lose\n", "win\n"]
    );
    assert!(reader.end());
    assert_eq!(desk.run("query m.ptb 0").ok(), "win\n");
}

#[test]
fn a_table_past_four_billion_positions_answers_to_its_far_end() {
    let (desk, top) = (Desk::new(), 2100 * 1001);
    desk.run("generate merge --set max_piles=2100 -o large.ptb")
        .ok();
    assert!(
        desk.run("info large.ptb --json").json()["positions"]
            .as_u64()
            .unwrap()
            > 1 << 32
    );
    let near_the_ends =
        |ones: i64| (0..6).flat_map(move |step| [(ones, step), (ones, top - 2 * ones - step)]);
    let asked: Vec<_> = (0..=2100).flat_map(near_the_ends).collect();
    let input: String = asked
        .iter()
        .map(|(ones, rest)| format!("{ones} {rest}\n"))
        .collect();
    let expected: String = asked
        .iter()
        .map(|&(ones, rest)| word(merge_wins(ones, rest)).to_owned() + "\n")
        .collect();
    assert!(desk.feed("query large.ptb --coordinates", input).ok() == expected);
    desk.run("verify large.ptb").ok();
}
