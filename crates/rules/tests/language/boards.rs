//! Arrays, targets as changes, functions, starts and symmetries.

use crate::messages::check;
use crate::{assert_mentions, game, moves, refusal, solve};

const BOARD: &str = "state board[2][3] in \".#O\" # six cells\nstate turn in 1..=2\n";
const POSITION: [i64; 7] = [0, 1, 2, 2, 0, 0, 1];

/// Where one move with this target leads from [`POSITION`].
#[track_caller]
fn target(changes: &str) -> String {
    let game = game(&format!("{BOARD}move m -> {changes}"));
    moves(&game, &POSITION)
        .replace("m -> ", "")
        .replace(", ", "")
}

/// Whether a condition holds at [`POSITION`], after some `let` lines.
#[track_caller]
fn holds(lets: &str, condition: &str) -> bool {
    let game = game(&format!("{BOARD}{lets}\nmove m if {condition} -> turn = 2"));
    !moves(&game, &POSITION).is_empty()
}

#[test]
fn an_array_is_an_axis_for_each_cell() {
    let game = game(&format!(
        "{BOARD}state a, heap[2] in -1..=4\nmove m -> a = 0"
    ));
    let names: Vec<&str> = game.axes().iter().map(|axis| axis.name()).collect();
    assert_eq!(
        names[2..],
        [
            "board[0][2]",
            "board[1][0]",
            "board[1][1]",
            "board[1][2]",
            "turn",
            "a",
            "heap[0]",
            "heap[1]"
        ]
    );
    assert_eq!((game.axes()[0].high(), game.axes()[9].low()), (2, -1));
}

#[test]
fn changes_read_the_old_position_and_leave_the_rest() {
    let cases = [
        ("board[0][0] = turn, turn = 3 - turn", "[1122002]"),
        ("turn = 3 - turn, board[turn][turn] = turn", "[0122102]"),
        (
            "board[0][1] = board[0][2], board[0][2] = board[0][1]",
            "[0212001]",
        ),
        ("board[0][0] = 1, board[board[0][0]][2] = 0", "[1102001]"),
        ("board = 1", "[1111111]"),
        ("board = 1, board[turn][0] = 2", "[1112111]"),
        ("board[1] = board[0]", "[0120121]"),
        ("board[0] = 0", "[0002001]"),
        ("board = reversed(board)", "[2000121]"),
        ("[0, 0, 0, 1, 1, 1, 2]", "[0001112]"),
        ("board[0][0] = -1", ""),
    ];
    for (changes, expected) in cases {
        assert_eq!(target(changes), expected, "{changes}");
    }
}

#[test]
fn lines_run_in_four_directions() {
    for (expression, expected) in [
        ("lines(board, 3)", "[[0, 1, 2], [2, 0, 0]]"),
        (
            "lines(board, 2)",
            "[[0, 1], [1, 2], [2, 0], [0, 0], [0, 2], [1, 0], [2, 0], [0, 0], [1, 0], [1, 2], [2, 0]]",
        ),
        ("lines(board, 1)", "[[0], [1], [2], [2], [0], [0]]"),
        ("lines(board[0], 2)", "[[0, 1], [1, 2]]"),
        ("transposed(board)", "[[0, 2], [1, 0], [2, 0]]"),
        ("[reversed(row) for row in board]", "[[2, 1, 0], [0, 0, 2]]"),
    ] {
        let lets = format!("let found = {expression}\nlet expected = {expected}");
        let same =
            "len(found) == len(expected) and all(found[i] in [expected[i]] for i in 0..len(found))";
        assert!(holds(&lets, same), "{expression}");
    }
    assert!(holds(
        "",
        "len(lines(board, 4)) + len(lines(board, 0)) == 0"
    ));
}

#[test]
fn a_function_sees_the_position_and_earlier_names_only() {
    assert!(holds(
        "let at(r, c) = board[r][c] + turn",
        "at(0, 2) == 3 and at(at(0, 0), 0) == 3"
    ));
    assert!(holds(
        "let k = 5\nlet add(n) = n + k",
        "all(add(k) == k + 5 for k in 0..3)"
    ));
    assert!(holds(
        "let first(items) = items[0]",
        "first(first(board)) == 0"
    ));
    assert!(holds("let turn(n) = n + turn", "turn(turn) == 2"));
}

#[test]
fn the_new_words_are_not_reserved() {
    let rules = "param lines = 2\nstate start in 0..=5\nlet symmetry = lines\nlet reversed = 1
move transposed for k in [reversed, symmetry] -> [start - k]";
    assert_eq!(solve(&game(rules), &[3]).unwrap().to_string(), "lose");
}

#[test]
fn mistakes_with_boards_get_their_remedy() {
    let cases = [
        ("state other[‸0] in 0..2", "a length of 0", "1 or more"),
        ("state other[‸turn] in 0..2", "has no value here", ""),
        (
            "state ‸other[12][12] in 0..2",
            "at most 128",
            "smaller board",
        ),
        (
            "state other[2] in ‸\"..\"",
            "given twice",
            "one visible character",
        ),
        (
            "state other[2] in ‸\"a/\"",
            "parts the rows",
            "one visible character",
        ),
        (
            "state other[2] in ‸\"a b\"",
            "U+0020",
            "one visible character",
        ),
        ("move m -> ‸bord[0][0] = 1", "bord", "`board`"),
        (
            "move m -> board[0][0][‸0] = 1",
            "takes 2 index",
            "`state` line",
        ),
        (
            "move m -> board = ‸[1, 2]",
            "or one number",
            "a list of its rows",
        ),
        ("let f(a, ‸a) = a", "two arguments", "its own"),
        ("let f(a) = ‸f(a - 1)", "f", ""),
        ("let f(a) = a\nlose if ‸f(1, 2)", "argument", ""),
        ("‸start board = 0", "leaves out `turn`", "names every axis"),
        (
            "‸start board = 3, turn = 1",
            "outside the axes: `board[0][0]` is 3",
            "change the start",
        ),
        ("start board = 0, turn = ‸turn", "has no value here", ""),
        (
            "‸symmetry turn = 3 - turn",
            "not a rearrangement",
            "swapping the colours",
        ),
        (
            "‸symmetry turn = board[0][0], board[0][0] = turn",
            "ranges differ",
            "one range",
        ),
        (
            "start board = 0, board[0][0] = 1, turn = 1\n‸symmetry board = reversed(board)",
            "which is no start",
            "add a `start` line",
        ),
    ];
    check(&cases, &format!("{BOARD}move pass -> turn = 2\n"));
}

#[test]
fn a_key_holds_128_bits() {
    let rules =
        |cells| format!("state board[{cells}] in 0..4\nstart board = 0\nmove m -> board = 1");
    assert_eq!(game(&rules(64)).axes().len(), 64);
    assert_mentions(refusal(&rules(65)).message(), "130 bits");
}
