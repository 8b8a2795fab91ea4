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

#[test]
fn a_period_does_not_depend_on_the_spelling() {
    let dawson = [
        "state n in 0..=1000; move m for i in 1..=n -> [max(0, i - 2)] + [max(0, n - i - 1)]",
        "state n in 0..=1000; move m for i in 0..n -> [max(i - 1, 0)] + [max(n - i - 2, 0)]",
        "state n in 0..=1000; move m for i in 1..=(n + 1) / 2 -> [max(0, i - 2)] + [max(0, n - i - 1)]",
        "state n in 0..=1000; move m for i in 1..=min(n, n / 2 + 1) -> [max(0, i - 2)] + [max(0, n - i - 1)]",
        "state n in 0..=1000; move m for i in 1..=n -> [if i > 2 then i - 2 else 0] + [max(0, n - i - 1)]",
        "state n in 0..=1000; move m for i in 1..=n -> sum([x] for x in [i - 2, n - i - 1] if x > 0)",
        "state n in -1..=1000; move m for i in 1..=n -> [i - 2] + [n - i - 1]",
    ];
    let desk = Desk::new();
    let heaps: String = (0..200)
        .chain([10u64.pow(18)])
        .map(|heap| format!("{heap}\n"))
        .collect();
    let expected = desk.feed("query octal:0.137", &heaps).ok();
    for rules in dawson {
        assert_eq!(
            desk.rules(rules).feed("query r.game", &heaps).ok(),
            expected,
            "{rules}"
        );
        assert!(
            desk.run("info r.game").ok().contains("34, preperiod 52"),
            "{rules}"
        );
        // The engine stops at the period only if it has the few moves, and not one for each heap.
        let plan = desk.run("generate r.game --explain").ok();
        assert!(
            plan.contains("engine: splitting") && numbers(&plan)[0] < 20,
            "{rules}: {plan}"
        );
    }
}

#[test]
fn the_window_theorem_covers_clamps_low_axes_and_any_number_of_takes() {
    let desk = Desk::new();
    let clamped = "state n in 0..=200; move take for k in [2, 5, 7] if n > 0 -> [max(0, n - k)]";
    let low = "state n in -7..=200; lose if n <= 0; move take for k in [2, 5, 7] -> [n - k]";
    let mut wins = vec![false];
    for n in 1..2000usize {
        wins.push([2, 5, 7].iter().any(|&k| !wins[n.saturating_sub(k)]));
    }
    let heaps: String = (0..wins.len()).map(|heap| format!("{heap}\n")).collect();
    for rules in [clamped, low] {
        let answers = desk.rules(rules).feed("query r.game", &heaps).ok();
        assert!(
            answers.lines().eq(wins.iter().map(|&wins| word(wins))),
            "{rules}"
        );
    }
    let info = run("info bachet --set most=65537 --set size=1000000").ok();
    assert!(
        info.contains("65538, preperiod 0, proved by the window theorem"),
        "{info}"
    );
}
