//! Heaps that only a proved period reaches.

use serde_json::json;

use crate::common::*;
use crate::sums::kayles_from_71;
use crate::verify::forged;

#[test]
fn a_proved_period_answers_any_heap() {
    for row in [1001, 123_456_789_012, i64::MAX] {
        assert_eq!(
            run(&format!("query kayles {row}")).ok(),
            format!("win {}\n", kayles_from_71(row))
        );
    }
    // Taking 1, 3 or 4 loses on the heaps that leave 0 or 2 when divided by 7.
    let out = run("query subtraction --set size=100 9223372036854775805 --moves").ok();
    assert_eq!(out, "win\ntake k=3 -> 9223372036854775802\n");
}

#[test]
fn moves_past_the_table_are_those_of_a_table_that_holds_the_heap() {
    let desk = Desk::new();
    let heap = "param size = 9\nvalue grundy\nstate n in 0..=size\nmove take for k in";
    desk.write("few.game", format!("{heap} squares(min(n, 10)) -> [n - k]"));
    desk.write("bound.game", format!("{heap} 1..=min(n, 3) -> [n - k]"));
    for game in [
        "kayles",
        "octal:0.137",
        "octal:0.07",
        "few.game",
        "bound.game",
    ] {
        let moves = |size| {
            desk.feed(
                &format!("query {game} --set size={size} --moves"),
                "601\n777 + 12\n800 + 799",
            )
            .ok()
        };
        assert_eq!(moves(400), moves(800), "{game}");
    }
}

#[test]
fn a_huge_heap_gives_some_winning_splits_and_says_so() {
    let run = run(&format!("query kayles {} --moves", i64::MAX));
    assert!(run.err.contains("the list is cut"), "{run:?}");
    let out = run.ok();
    let targets: Vec<_> = out
        .lines()
        .skip(1)
        .map(|line| numbers(line.split_once("->").unwrap().1))
        .collect();
    assert!(
        targets
            .iter()
            .all(|rows| (1..=2).contains(&(i64::MAX - rows[0] - rows[1]))),
        "{out}"
    );
    let checked = targets.iter().filter(|rows| rows[0].min(rows[1]) >= 71);
    assert!(
        checked
            .map(|rows| assert_eq!(kayles_from_71(rows[0]), kayles_from_71(rows[1])))
            .count()
            > 0,
        "{out}"
    );
}

#[test]
fn info_shows_a_proved_period() {
    assert!(
        run("info kayles")
            .ok()
            .contains("12, preperiod 71, proved by the Guy-Smith theorem")
    );
    assert_eq!(
        run("info squares --set size=25 --json").json()["period"],
        json!(null)
    );
}

#[test]
fn deep_finds_a_wrong_period() {
    let desk = Desk::new();
    forged(&desk, "kayles --set size=200", |head, bytes| {
        bytes[head.period.start + 8] = 11
    });
    desk.run("verify t.ptb --deep")
        .fails(1, "it claims period 11 from 71, and");
    // No value in the table contradicts this one.
    forged(&desk, "kayles --set size=200", |head, bytes| {
        bytes[head.period.start + 8] = 130
    });
    desk.run("verify t.ptb --deep")
        .fails(1, "solving again does not prove");
}
