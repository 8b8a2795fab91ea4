//! What a `GAME` or `TABLE` argument may name, and the message for each thing that it may not.

use pilebase_generate::{CustomGame, Generator};

use crate::common::*;

const RULES: &str = "# Take one or two.\nparam size = 9\nstate n in 0..=size\nmove take for k in 1..=2 -> [n - k]\n";
const LOSSES: &str = "0\n3\n6\n9\n";

#[test]
fn files_are_known_by_their_bytes() {
    let desk = Desk::new();
    desk.write("rules.txt", RULES)
        .write("rules.ptb", RULES)
        .run("generate rules.txt -o ./table")
        .ok();
    desk.write("table.game", desk.read("table"));
    for name in [
        "rules.txt",
        "rules.ptb",
        "./table",
        "table.game",
        "octal:0.33 --set size=9",
    ] {
        assert_eq!(desk.run(&format!("list {name}")).ok(), LOSSES, "{name}");
    }
    desk.run("list table").fails(1, "write `./table`");
    #[cfg(unix)]
    desk.run("list -").fails(1, "write `/dev/stdin`");
    desk.run("generate table.game -o x.ptb")
        .fails(1, "this is a table");
    desk.run("generate table.game -o x.ptb")
        .fails(1, "`pilebase info TABLE --rules");
}

#[test]
fn rules_read_the_same_however_they_were_saved() {
    let desk = Desk::new();
    for form in saved_forms(RULES) {
        assert_eq!(
            desk.write("take.game", form).run("list take.game").ok(),
            LOSSES
        );
    }
}

#[test]
fn each_bad_file_has_its_own_message() {
    let (desk, mut newer) = (
        Desk::new(),
        std::fs::read(format!("{SHIPPED}/merge.ptb")).unwrap(),
    );
    desk.write("empty.ptb", "")
        .write("text.ptb", "hello")
        .write("short.ptb", &newer[..999]);
    newer[8] = 99;
    desk.write("newer.ptb", newer)
        .write("bad.game", "state n in 0..=9\nmove take -> [m]");
    std::fs::create_dir(desk.path("folder.ptb")).unwrap();
    let faults = [
        ("empty.ptb", "empty.ptb: the file is empty"),
        ("text.ptb", "text.ptb: this is not a pilebase table"),
        ("short.ptb", "short.ptb: the table is truncated"),
        ("newer.ptb", "newer.ptb: the table needs a newer pilebase"),
        ("folder.ptb", "\"folder.ptb\" is a folder"),
        ("missing.ptb", "cannot read \"missing.ptb\""),
        ("missing.game", "missing.game: cannot read"),
        ("bad.game", "bad.game:2:15"),
        ("mrege", "did you mean `merge`?"),
        ("octal:0.8", "not an octal code"),
    ];
    for (name, cause) in faults {
        desk.run(&format!("query {name} 1")).fails(1, cause);
    }
}

#[test]
fn settings_change_a_game_and_are_wrong_usage_on_a_table() {
    assert_eq!(run("query merge 0 --misere").ok(), "win\n");
    assert_eq!(
        run("query fibonacci --set size=30 --value remoteness 2").ok(),
        "lose 2\n"
    );
    assert_eq!(
        run("info fibonacci --set size=30 --json").json()["positions"],
        31 * 30
    );
    run("query fibonacci --set sise=30 2").fails(2, "did you mean `size`?");
    run("query fibonacci --set size 2").fails(2, "NAME=VALUE");
    for option in ["--misere", "--value outcome", "--set max_piles=50"] {
        run(&format!("query '{SHIPPED}/merge.ptb' 1 {option}")).fails(2, "a finished table");
    }
}

#[test]
fn a_game_too_large_to_solve_on_the_spot_is_proved_or_refused() {
    assert_eq!(run("query fibonacci --set size=100000 5").ok(), "lose\n");
    run("query euclid --set size=100000 5 3").fails(1, "pilebase generate");
}

#[test]
fn a_table_of_a_game_in_rust_answers_but_has_no_moves() {
    let desk = Desk::new();
    let game = CustomGame::new([("n", 0..=9)], |at, moves| {
        (1..=at[0].min(2)).for_each(|k| moves.to(&[at[0] - k]))
    });
    Generator::new()
        .write(&game, desk.path("rust.ptb"))
        .unwrap();
    assert_eq!(desk.run("query rust.ptb n=6").ok(), "lose\n");
    assert_eq!(desk.run("list rust.ptb --where 'n > 3'").ok(), "6\n9\n");
    desk.run("verify rust.ptb --claim 'n % 3 == 0'").ok();
    desk.run("query rust.ptb 10")
        .fails(1, "generate a larger table");
    for line in [
        "query rust.ptb 4 --moves",
        "play rust.ptb 4",
        "verify rust.ptb --deep",
        "info rust.ptb --rules",
    ] {
        desk.run(line).fails(1, "carries no rules");
    }
}

#[test]
fn rules_that_do_nothing_get_a_warning_wherever_they_are_solved() {
    let desk = Desk::new();
    desk.write("idle.game", format!("{RULES}lose if n < 0\n"));
    for line in ["generate idle.game -o idle.ptb", "list idle.game"] {
        let run = desk.run(line);
        assert!(
            run.status == Some(0)
                && run.err.starts_with("warning:")
                && run.err.contains("idle.game:5:1"),
            "{run:?}"
        );
    }
}
