//! The `pattern` command.

use pilebase_generate::Settings;
use serde_json::{Value, json};

use crate::support::{arguments_of, findings, finish, pilebase, run, sized, solve, words};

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
            let Some(arguments) = arguments_of(line) else {
                continue;
            };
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
fn a_table_with_hardly_a_position_has_no_pattern() {
    let rules = "state a in 0..=30\nstate b in 0..=1\nwhere a - b <= 2\nmove take -> [a - 1, b]";
    assert!(findings(&solve(rules, &Settings::new())).is_empty());
}

#[test]
fn json_has_the_parts_of_each_finding() {
    let report: Value =
        serde_json::from_str(&run("pattern fibonacci --budget 600 --json", 0)).unwrap();
    let finding = &report["findings"][0];
    assert_eq!(finding["status"], "proved");
    assert_eq!(finding["subject"], "openings");
    assert_eq!(finding["positions"], 1000);
    assert_eq!(finding["exceptions"], json!([[1]]));
    assert_eq!(report["findings"][1]["kind"], "automaton");
    assert_eq!(report["unexplained"], json!([]));
}

#[test]
fn a_pattern_that_the_proof_refutes_is_no_finding() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "param size = 300\nstate n in 0..=size\n\
                 move take for k in 1..=2 -> [n - k]\nwin if n == 3000";
    std::fs::write(folder.path().join("late.game"), rules).unwrap();
    let mut command = pilebase(["pattern", "late.game", "--budget", "600"]);
    let output = command.current_dir(&folder).output().unwrap();
    let [report, notes] = [output.stdout, output.stderr].map(|own| String::from_utf8(own).unwrap());
    assert!(
        report.starts_with("proved: losing positions are given by an automaton"),
        "{report}"
    );
    assert!(notes.contains("fails at n=3000"), "{notes}");
}

/// Euclid's game divides by a pile, which no proof reads.
#[test]
fn an_observed_automaton_is_given_whole_and_fits_a_larger_table() {
    let report = run("pattern euclid --set size=400 --json", 0);
    let report: Value = serde_json::from_str(&report).unwrap();
    let finding = report["findings"].as_array().unwrap().last().unwrap();
    assert_eq!(finding["status"], "observed");
    let automaton = &finding["automaton"];
    assert_eq!(automaton["numbers"], json!(["a", "b"]));

    let weights = [987, 610, 377, 233, 144, 89, 55, 34, 21, 13, 8, 5, 3, 2, 1];
    let larger = solve("euclid", &sized(1000));
    for position in (0..=1000).flat_map(|a| [[a, 1000], [618, a], [a, a]]) {
        let (mut rests, mut state) = (position, 0);
        for weight in weights {
            let letter = (2 * (rests[0] / weight) + rests[1] / weight) as usize;
            rests = rests.map(|rest| rest % weight);
            state = automaton["next"][state][letter].as_u64().unwrap() as usize;
        }
        let is_lost = larger.value(&position).unwrap().outcome() == pilebase::Outcome::Lose;
        assert_eq!(
            automaton["values"][state],
            u32::from(is_lost),
            "{position:?}"
        );
    }
}
