//! `pattern` with `--where` and cuts.

use serde_json::Value;

use crate::support::{arguments_of, finish, pilebase, words};

fn run(line: &str, status: i32) -> String {
    finish(&mut pilebase(words(line)), status)
}

/// The report on part of a small table. `verify` must accept each line of it on a larger one.
fn verified(game: &str, [small, large]: [&str; 2], part: &str) -> String {
    let report = run(&format!("pattern {game} --set {small} {part}"), 0);
    for arguments in report.lines().filter_map(arguments_of) {
        run(&format!("verify {game} --set {large} {arguments}"), 0);
    }
    report
}

#[track_caller]
fn expect(game: &str, sizes: [&str; 2], part: &str, arguments: &str) {
    let report = verified(game, sizes, part);
    assert!(report.contains(&format!("): {arguments}\n")), "{report}");
}

#[test]
fn a_fixed_axis_leaves_the_others_free() {
    let sizes = ["size=30", "size=70"];
    expect("nim", sizes, "c=0", "--where 'c == 0' --claim 'a == b'");
    expect(
        "nim",
        sizes,
        "c=5",
        "--where 'c == 5' --claim '(a ^ b ^ c) == 0'",
    );
    expect(
        "chomp3",
        ["size=100", "size=150"],
        "bottom=0",
        "--where 'bottom == 0' --claim 'middle == top - 1'",
    );
}

#[test]
fn an_open_range_stays_open() {
    expect(
        "merge",
        ["max_piles=30", "max_piles=60"],
        "rest=3..",
        "--where 'rest >= 3' --claim 'ones % 2 == 0 and rest % 2 == 0'",
    );
}

#[test]
fn cuts_and_a_condition_are_joined() {
    expect(
        "nim",
        ["size=40", "size=70"],
        "c=0..1 a=2.. --where 'a % 2 == 0 or b > 3 # either'",
        "--where 'c == 0 and a >= 2 and (a % 2 == 0 or b > 3)' --claim 'a == b'",
    );
}

#[test]
fn a_condition_may_leave_gaps_or_leave_out_the_low_corner() {
    let sizes = ["size=400", "size=2000"];
    let report = verified("lasker", sizes, "--where 'n % 4 == 3'");
    assert!(report.contains("Grundy values"), "{report}");
    verified("nim", ["size=30", "size=70"], "--where 'a + b + c >= 40'");
    verified("wythoff", ["size=100", "size=300"], "--where 'a <= b'");
}

#[test]
fn a_proved_period_is_proved_of_the_part() {
    let sizes = ["size=400", "size=2000"];
    let report = verified("kayles", sizes, "--where 'n < 9 or n % 2 == 1'");
    assert!(report.contains("(for ever where n < 9 or n % 2 == 1, by"));
    assert!(report.contains("--where '(n < 9 or n % 2 == 1) and n >= 71'"));
    verified("kayles", sizes, "n=0..50");
}

#[test]
fn a_condition_may_name_the_opening() {
    expect(
        "fibonacci",
        ["size=300", "size=1000"],
        "--where 'n > 1'",
        "--openings --where 'n > 1' --claim 'any(n == k for k in fibonacci(n))'",
    );
}

#[test]
fn bags_are_cut_by_their_measures() {
    let report = run("pattern misere-nim size=2.. total=..=20 --json", 0);
    let report: Value = serde_json::from_str(&report).unwrap();
    let finding = &report["findings"][0];
    assert_eq!(finding["claim"], "xor(piles) == 0");
    let condition = finding["where"].as_str().unwrap();
    run(
        &format!("verify misere-nim --where '{condition}' --claim 'xor(piles) == 0'"),
        0,
    );
}

#[test]
fn a_part_that_makes_no_sense_is_refused() {
    for (part, status, message) in [
        ("d=1", 2, "there is no axis `d`"),
        ("a=1 a=2", 2, "given twice"),
        ("a=99", 2, "outside the table"),
        ("a=5..5", 2, "is empty"),
        ("--where 'a) or (b'", 2, "--where"),
        ("--where ''", 2, "--where"),
        ("--where 'a > 99'", 1, "no position was selected"),
        ("--where '1 / a'", 1, "the expression fails at"),
    ] {
        let error = run(&format!("pattern nim --set size=9 {part}"), status);
        assert!(error.contains(message), "{part}: {error}");
    }
}
