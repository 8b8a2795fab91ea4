//! A list of moves is whole or says that it is not, and costs what its moves do.
//!
//! The ranges here are so long that walking one would never end.

use std::io::BufRead;

use crate::common::*;

const CLAMPED_DAWSON: &str =
    "state n in 0..=1000; move mark for i in 1..=n -> [max(0, i - 2)] + [max(0, n - i - 1)]";

#[test]
fn a_far_heap_has_all_of_its_takes() {
    let desk = Desk::new();
    desk.rules("state n in 0..=100; move take for d in -10..=10 if -2 <= d < 0 -> [n + d]");
    let run = desk.run("query r.game 2000000 --moves");
    assert_eq!((&*run.out, &*run.err), ("win\ntake d=-2 -> 1999998\n", ""));
    let game = desk.feed("play r.game 2000000 --second", "").ok();
    assert!(
        game.contains("Table: take d=-2") && !game.contains("over"),
        "{game}"
    );

    desk.rules("state n in 0..=1000; move take for k in 1..=99 if k % 10 != 0 -> [n - k]");
    let game = desk.feed("play r.game 1000000000001", "take 55\n").ok();
    assert!(
        game.contains("You: take k=55 -> 999999999946\nTable: take k=6 "),
        "{game}"
    );

    desk.rules("state n in 0..=100; move leave for rest in 0..n if n - rest <= 3 -> [rest]");
    let moves = desk.run("query r.game 1000000000002 --moves").ok();
    assert_eq!(moves, "win\nleave rest=1000000000000 -> 1000000000000\n");
}

#[test]
fn any_split_of_a_far_heap_can_be_typed() {
    for typed in ["bowl 1 400000000000", "400000000000 + 599999999999"] {
        let game = feed("play kayles 1000000000000", typed).ok();
        assert!(
            game.contains("You: bowl pins=1 left=400000000000 ->"),
            "{game}"
        );
    }
}

#[test]
fn a_cut_list_says_so_and_has_a_winning_move_however_splits_are_counted() {
    let desk = Desk::new();
    let shifted = "state n in 0..=1000; move take for k in 1..=2 -> [n - k]; \
                   move split for i in -500..=n if i >= 0 and 2 * i <= n - 1 -> [i] + [n - 1 - i]";
    for rules in [CLAMPED_DAWSON, shifted] {
        desk.rules(rules);
        let heaps: String = (0..70)
            .map(|more| format!("{}\n", 10u64.pow(15) + more))
            .collect();
        let run = desk.feed("query r.game --moves", heaps);
        assert!(run.err.contains("the list is cut"), "{}", run.err);
        for (value, moves) in answers(&run.out) {
            assert_eq!(value.starts_with("win"), !moves.is_empty(), "{rules}");
        }
    }
}

#[test]
fn items_that_give_no_move_cost_nothing() {
    let moves = run("query bachet --set most=4000000000 5 --moves").ok();
    assert_eq!(moves, "win\ntake k=5 -> 0\n");
    let desk = Desk::new();
    desk.rules(
        "state n in 0..=3; move take for k in 1..=n -> [n - k]; \
                reduce -> [xor(p % 4 for p in piles)]; value grundy; \
                play take with p for k in 1..=p if k * k <= 9 -> [p - k]",
    );
    assert_eq!(
        desk.run("query r.game 1000000002 --moves").ok(),
        "win 2\ntake p=1000000002 k=2 -> 1000000000\n"
    );
}

#[test]
fn moves_stream() {
    let desk = Desk::new();
    desk.rules("param size = 1000000000; state n in 0..=size; lose if n < size; move t for k in 1..=n -> [n - k]");
    let mut talk = desk.talk("query r.game 1000000000 --moves");
    let first: Vec<String> = (&mut talk.out)
        .lines()
        .take(2)
        .map(Result::unwrap)
        .collect();
    assert_eq!(first, ["win", "t k=1 -> 999999999"]);
    drop(talk.out);
    assert!(talk.child.wait().unwrap().success());
}

#[test]
fn the_fastest_wins_come_first_however_many_there_are() {
    let desk = Desk::new();
    desk.rules(
        "state n in 0..=300001; value remoteness; move step if n < 300001 -> [n - 1]; \
                move jump if n == 300001 for k in 1..=n -> [n - k]",
    );
    let moves = desk.run("query r.game 300001 --moves").ok();
    let targets = moves.lines().skip(1).map(|line| numbers(line)[0]);
    assert!(targets.eq((0..=300000).step_by(2)));
}

#[test]
fn every_move_that_leaves_the_table_is_in_the_json() {
    let desk = Desk::new();
    desk.rules(
        "state n in 0..=20; value remoteness; move take if n > 0 -> [0]; reduce -> [sum(piles)]; \
                play take if len(piles) > 0 -> []; \
                play grow with p if p == 20 for k in 1..=25 -> [p + k]",
    );
    let answer = desk.run("query r.game 20 --moves --json").json();
    assert_eq!(answer["outside"].as_array().unwrap().len(), 25);
    assert!(
        desk.run("query r.game 20 --moves")
            .err
            .contains("15 more moves")
    );
}
