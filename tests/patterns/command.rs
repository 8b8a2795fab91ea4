//! The `pattern` command.

use serde_json::{Value, json};

use crate::support::{finish, pilebase, run, words};

#[test]
fn verify_accepts_the_arguments_that_end_each_line() {
    for table in [
        "fibonacci",
        "wythoff --set size=100",
        "kayles",
        "lasker --set size=200",
        "nim --set size=15 --misere",
    ] {
        let report = run(&format!("pattern {table}"), 0);
        assert!(!report.is_empty());
        for line in report.lines() {
            assert!(
                line.starts_with("proved: ") || line.starts_with("observed: "),
                "{line}"
            );
            let (_, arguments) = line.rsplit_once("): ").unwrap();
            let verify = format!("verify {table} {arguments}");
            finish(&mut pilebase(words(&verify)), 0);
        }
    }
}

#[test]
fn finding_nothing_is_an_answer() {
    assert_eq!(
        run("pattern squares --set size=24", 0),
        "no pattern found in the losing positions\n"
    );
}

#[test]
fn json_has_the_parts_of_each_finding() {
    let report: Value = serde_json::from_str(&run("pattern fibonacci --json", 0)).unwrap();
    let finding = &report["findings"][0];
    assert_eq!(finding["status"], "observed");
    assert_eq!(finding["subject"], "openings");
    assert_eq!(finding["positions"], 1000);
    assert_eq!(finding["exceptions"], json!([[1]]));
    assert_eq!(report["unexplained"], json!(["losses"]));
}
