//! One position on the command line: how it may be written, and what `--moves` says.

use serde_json::json;

use crate::common::*;

const WYTHOFF: &str = "query wythoff --set size=30";

#[test]
fn a_position_is_coordinates_or_names() {
    for position in [
        "3 5",
        "a=3 b=5",
        "b = 5, a = 3",
        "(3,5)",
        "[3, 5]",
        "3,5",
        "'３　５'",
    ] {
        assert_eq!(
            run(&format!("{WYTHOFF} {position}")).ok(),
            "lose\n",
            "{position}"
        );
    }
    let desk = Desk::new();
    desk.write(
        "low.game",
        "state x in -9..=9\nstate y in -2..=-1\nmove left -> [x - 1, y]",
    );
    assert_eq!(
        desk.run("query low.game -8 -1 --moves").ok(),
        "win\nleft -> -9 -1\n"
    );
    assert_eq!(desk.run("query low.game y=-2 x=-7").ok(), "lose\n");
}

#[test]
fn bare_numbers_are_piles_or_an_opening_unless_told() {
    assert_eq!(run("query merge 3 0").ok(), "win\n");
    assert_eq!(run("query merge 3 0 --coordinates").ok(), "lose\n");
    assert_eq!(run("query merge ones=3 rest=0").ok(), "lose\n");
    assert_eq!(run("query merge 0").ok(), "lose\n");
    assert_eq!(run("query merge 1 --moves").ok(), "win\ntake p=1 -> 0\n");
    assert_eq!(run("query fibonacci 13").ok(), "lose\n");
    assert_eq!(
        run("query fibonacci n=20 --moves").ok(),
        "win\ntake k=2 -> 18 4\n"
    );
    run("query fibonacci 13 --coordinates").fails(2, "2 coordinates, not 1");
}

#[test]
fn a_misspelt_position_is_wrong_usage() {
    let faults = [
        ("3", "2 coordinates, not 1"),
        ("3 x", "`x` is not a whole number"),
        ("3 5.0", "`5.0` is not a whole number"),
        ("a=3 a=5", "name every axis once"),
        ("a=3 5", "name every axis once"),
        ("a=3 b=", "`b=` needs a number"),
        ("a=3 bb=5", "did you mean `b`?"),
        ("3 5 +", "`+` needs a position on each side"),
        ("(3 5", "not closed"),
        ("3 9223372036854775808", "too large"),
        ("''", "blank"),
    ];
    for (position, cause) in faults {
        assert_eq!(run(&format!("{WYTHOFF} {position}")).fails(2, cause), "");
    }
    run("query merge 3 -1").fails(2, "a pile cannot hold -1 stones");
}

#[test]
fn the_command_that_an_outside_position_suggests_makes_a_table_that_holds_it() {
    let desk = Desk::new();
    let cases = [
        (
            "wythoff --set size=30",
            "21 34",
            "wythoff --set size=34",
            "lose\n",
        ),
        (
            "fibonacci --set size=10",
            "13",
            "fibonacci --set size=13",
            "lose\n",
        ),
        (
            "merge --set max_piles=2 --set max_stones=5",
            "1 1 1",
            "merge --set max_stones=5 --set max_piles=3",
            "lose\n",
        ),
        (
            "squares --set size=3 --value grundy",
            "4",
            "squares --set size=4 --value grundy",
            "win 2\n",
        ),
        (
            "squares --set size=0 --misere",
            "1",
            "squares --set size=1 --misere",
            "lose\n",
        ),
    ];
    for (small, position, large, answer) in cases {
        desk.run(&format!("generate {small} -o small.ptb")).ok();
        desk.run(&format!("query small.ptb {position}"))
            .fails(1, &format!("`pilebase generate {large} -o FILE`"));
        assert_eq!(desk.run(&format!("query {large} {position}")).ok(), answer);
    }
    run("query chomp3 --set size=5 1 2 3").fails(1, "a `where` line leaves it out");
    run("query squares --set size=99 9223372036854775807").fails(1, "no period is proved");
}

#[test]
fn moves_come_in_the_order_of_the_rules() {
    let expected = "win\nfirst k=3 -> 4 7\nsecond k=3 -> 7 4\nboth k=7 -> 0 0\n";
    assert_eq!(run(&format!("{WYTHOFF} 7 7 --moves")).ok(), expected);
    assert_eq!(run(&format!("{WYTHOFF} 4 7 --moves")).ok(), "lose\n");
}

#[test]
fn remoteness_gives_the_fastest_win_first_and_the_longest_defence() {
    let out = run(&format!("{WYTHOFF} --value remoteness 7 7 --moves")).ok();
    assert_eq!(
        out,
        "win 1\nboth k=7 -> 0 0\nfirst k=3 -> 4 7\nsecond k=3 -> 7 4\n"
    );
    let desk = Desk::new();
    desk.write(
        "odd.game",
        "state n in 0..=9\nmove take for k in [3, 1] if n != 3 or k == 3 -> [n - k]",
    );
    // From 6, taking 3 is answered at once; taking 1 leaves 5, 4 and a last pair of moves.
    assert_eq!(
        desk.run("query odd.game --value remoteness 6 --moves").ok(),
        "lose 4\ntake k=1 -> 5\n"
    );
}

#[test]
fn end_lines_judge_targets_past_the_edge_and_leave_no_moves() {
    assert_eq!(
        run("query multiply 120 --moves").ok(),
        "win\ntimes k=9 -> 1080\n"
    );
    run("query multiply 1080").fails(1, "the game is already over there");
    let desk = Desk::new();
    desk.write(
        "end.game",
        "state n in 0..=5\nwin if n == 3\nmove take for k in 1..=3 -> [n - k]",
    );
    assert_eq!(desk.run("query end.game 3 --moves").ok(), "win\n");
}

#[test]
fn a_play_that_leaves_the_table_is_said() {
    let desk = Desk::new();
    desk.run("generate merge --set max_piles=2 --set max_stones=9 -o t.ptb")
        .ok();
    let run = desk.run("query t.ptb 2 1 1 --moves");
    assert!(
        run.err.contains("`take p=2 -> 1 1 1` cannot be judged") && run.err.contains("max_piles=3"),
        "{run:?}"
    );
    assert_eq!(run.ok(), "win\n");
}

#[test]
fn json_holds_the_value_and_the_moves() {
    let play = json!({ "part": 1, "name": "take", "bindings": { "k": 2 }, "parts": [[18, 4]], "outcome": "lose" });
    let expected = json!({ "parts": [[20, 19]], "outcome": "win", "moves": [play], "outside": [], "cut": false });
    assert_eq!(run("query fibonacci 20 --moves --json").json(), expected);
    assert_eq!(
        run("query kayles 1 2 --json").json(),
        json!({ "parts": [[1], [2]], "outcome": "win", "grundy": 3 })
    );
}
