//! `list`: which positions, in what form, and the totals over them.

use serde_json::json;

use crate::common::*;

#[test]
fn losses_come_in_order_in_both_layouts() {
    let (desk, golden) = (Desk::new(), (1.0 + 5f64.sqrt()) / 2.0);
    let pairs = (0..200)
        .map(|k| ((f64::from(k) * golden) as i32, k))
        .flat_map(|(a, k)| [(a, a + k), (a + k, a)]);
    let pairs: std::collections::BTreeSet<_> = pairs.filter(|&(a, b)| a.max(b) <= 150).collect();
    let expected: String = pairs.iter().map(|(a, b)| format!("{a} {b}\n")).collect();
    for layout in ["dense", "compact"] {
        desk.run(&format!(
            "generate wythoff --set size=150 --layout {layout} -o w.ptb"
        ))
        .ok();
        assert_eq!(desk.run("info w.ptb --json").json()["layout"], layout);
        assert_eq!(desk.run("list w.ptb").ok(), expected);
        assert_eq!(
            desk.feed("query w.ptb", &expected).ok(),
            "lose\n".repeat(pairs.len())
        );
        assert_eq!(
            numbers(&desk.run("list w.ptb --count").ok()),
            [pairs.len() as i64]
        );
        assert_eq!(
            numbers(&desk.run("list w.ptb --winning --count").ok()),
            [151 * 151 - pairs.len() as i64]
        );
        desk.run("verify w.ptb --deep").ok();
    }
}

#[test]
fn all_prints_what_query_prints() {
    assert_eq!(
        run("list kayles --set size=4 --all").ok(),
        "0 lose 0\n1 win 1\n2 win 2\n3 win 3\n4 win 1\n"
    );
    assert_eq!(
        run("list fibonacci --openings --all --where 'n < 4'").ok(),
        "1 win\n2 lose\n3 lose\n"
    );
    assert_eq!(
        run("list chomp3 --set size=1 --all").ok(),
        "1 0 0 lose\n1 1 0 win\n1 1 1 win\n"
    );
}

#[test]
fn bags_print_as_piles_and_can_be_fed_back() {
    let desk = Desk::new();
    desk.write(
        "nim.game",
        "piles total 6\nplay take with p for k in 1..=p -> [p - k]",
    );
    let losses = desk.run("list nim.game").ok();
    assert_eq!(
        losses,
        "0\n1 1\n1 1 1 1\n1 1 1 1 1 1\n2 2\n2 2 1 1\n3 2 1\n3 3\n"
    );
    assert_eq!(
        desk.feed("query nim.game --coordinates", losses).ok(),
        "lose\n".repeat(8)
    );
    assert_eq!(
        desk.run("list nim.game --where 'len(piles) == 3'").ok(),
        "3 2 1\n"
    );
}

#[test]
fn a_sum_is_exact_past_64_bits() {
    assert_eq!(run("list fibonacci --openings --sum n").ok(), "2581\n");
    assert_eq!(
        run("list fibonacci --openings --sum '2 ** 62'").ok(),
        format!("{}\n", 14u128 << 62)
    );
    run("list fibonacci --openings --sum 'n * 2 ** 62'").fails(1, "overflows");
}

#[test]
fn expressions_know_the_value_unless_the_rules_take_its_name() {
    assert_eq!(
        run("list kayles --set size=12 --all --where 'grundy == 4'").ok(),
        "5 win 4\n9 win 4\n12 win 4\n"
    );
    let desk = Desk::new();
    desk.write(
        "own.game",
        "state remoteness in 1..=4\nmove take -> [remoteness - 1]",
    );
    assert_eq!(
        desk.run("list own.game --value remoteness --all --sum remoteness")
            .ok(),
        "10\n"
    );
    desk.write("own.game", "state n in 1..=4\nmove take -> [n - 1]");
    assert_eq!(
        desk.run("list own.game --value remoteness --all --sum remoteness")
            .ok(),
        "6\n"
    );
    desk.run("list own.game --where 'grundy > 0'")
        .fails(2, "unknown name `grundy`");
}

#[test]
fn json_is_one_document() {
    let expected = json!([{ "opening": 2, "position": [2, 1], "outcome": "lose" }]);
    assert_eq!(
        run("list fibonacci --openings --where 'n < 3' --json").json(),
        expected
    );
    assert_eq!(
        run("list fibonacci --openings --where 0 --json").json(),
        json!([])
    );
    assert_eq!(
        run("list fibonacci --openings --count --json").json(),
        json!({ "count": 14 })
    );
}

#[test]
fn options_that_make_no_sense_are_wrong_usage() {
    run("list merge --openings").fails(2, "no `opening` line");
    run("list merge --all --winning").fails(2, "cannot be used with");
    run("list merge --where 'one > 2'").fails(2, "did you mean `ones`?");
}
