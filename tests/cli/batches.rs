//! Positions on standard input.

use std::io::Write;

use crate::common::*;

const WYTHOFF: &str = "query wythoff --set size=250";

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let typed = [
        "3,5\n4,4\n1,2\n",
        "(3, 5)\n[4,4]\n{1; 2}\n",
        "\"3\",\"5\"\n4,4,\n１，２\n\u{1a}",
        "03 005\n4 4\n1 2",
    ];
    for form in saved_forms("3 5\n4 4\n1 2\n")
        .into_iter()
        .chain(typed.map(Vec::from))
    {
        assert_eq!(
            feed("query wythoff --set size=5", &form).ok(),
            "lose\nwin\nlose\n",
            "{form:?}"
        );
    }
}

#[test]
fn a_batch_stops_at_its_first_bad_line() {
    for (bad, cause) in [
        ("3 five", "`five`"),
        ("3 5 8", "a position has 2"),
        ("3 -9", "b = -9 is outside"),
    ] {
        let input = format!("3 5\r\n\r\n{bad}\r\n4 4\r\n");
        assert_eq!(
            feed("query wythoff --set size=5", input)
                .fails(1, &format!("line 3 of the input: {cause}")),
            "lose\n"
        );
    }
    feed("query merge", "1 \u{1b}[2J").fails(1, "`\\u{1b}` is not");
    feed("query merge", "[1, 1,\n2]").fails(1, "line 1 of the input: a bracket is not closed");
}

#[test]
fn thousands_are_never_guessed() {
    let doubtful = [
        "1,000",
        "1 000",
        "1\u{a0}000",
        "1\u{202f}234",
        "1,234",
        "2 1,234",
        "[1,000]",
        "[1,234, 5]",
    ];
    for (table, line) in ["merge", "kayles --set size=9", "fibonacci"]
        .iter()
        .flat_map(|table| doubtful.map(|line| (table, line)))
    {
        assert_eq!(
            feed(&format!("query {table}"), line).fails(1, "one number"),
            "",
            "{table}: {line}"
        );
    }
    // Here one number could not be a position, or the brackets make a list.
    assert_eq!(feed(WYTHOFF, "100,162\n").ok(), "lose\n");
    assert_eq!(
        feed("query fibonacci --coordinates", "100,100\n").ok(),
        "win\n"
    );
    assert_eq!(
        feed("query merge", "[1,234]\n1, 234\n1_234\n").ok(),
        "win\nwin\nlose\n"
    );
}

#[test]
fn each_answer_comes_before_the_next_question() {
    let desk = Desk::new();
    let mut talk = desk.talk("query fibonacci");
    assert_eq!(
        [talk.ask("8"), talk.ask("9\r"), talk.ask("13")],
        ["lose\n", "win\n", "lose\n"]
    );
    assert!(talk.end());
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let desk = Desk::new();
    let lines = [
        "query fibonacci --moves",
        "judge candy",
        "list merge --all",
        "list merge --json",
        "games",
        "info merge",
    ];
    for line in lines.into_iter().chain([
        "completions bash",
        "verify merge",
        "play merge 5",
        "generate merge --explain",
    ]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = desk.command(line).stdout(writer).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(b"20\n");
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(0), &b""[..]),
            "{line}"
        );
    }
}
