//! Answers past a table's edge: values, moves, play and counts.

use crate::common::*;

const QUINTILLION: i64 = 1_000_000_000_000_000_000;

#[test]
fn the_built_in_tables_answer_at_any_size() {
    // The greatest Fibonacci number of 63 bits.
    let input = format!("{QUINTILLION}\n7540113804746346429\n{}\n", i64::MAX);
    assert_eq!(feed("query fibonacci", input).ok(), "win\nlose\nwin\n");
    let pile = 1_000_000_000_000_000;
    for (ones, extra) in [(0, 0), (0, 1), (1, 0), (2, 1)] {
        let piles = spaced(&[vec![pile, pile + extra], vec![1; ones]].concat());
        let wins = merge_wins(ones as i64, 2 * pile + extra + 1);
        assert_eq!(run(&format!("query merge {piles}")).ok().trim(), word(wins));
    }
}

/// A game, the setting of a tiny table and of a large one, and how many numbers a position has.
const GAMES: [(&str, &str, &str, usize); 9] = [
    ("wythoff", "size=3", "size=9000", 2),
    ("fibonacci", "size=3", "size=9000", 2),
    ("fibonacci", "size=3", "size=9000", 1),
    ("take-and-put", "total=3", "total=9000", 2),
    ("nim --value grundy", "size=3", "size=150", 3),
    ("nim --misere", "size=3", "size=150", 3),
    ("lasker", "size=3", "size=9000", 2),
    ("moore", "size=3", "size=40", 4),
    (
        "merge --set max_piles=4",
        "max_stones=3",
        "max_stones=9000",
        4,
    ),
];

#[test]
fn values_and_moves_are_those_of_a_table_that_holds_the_position() {
    let desk = Desk::new();
    let mut rng = fastrand::Rng::with_seed(13);
    for (game, tiny, large, numbers) in GAMES {
        desk.run(&format!("generate {game} --set {tiny} --prove -o tiny.ptb"))
            .ok();
        desk.run(&format!("generate {game} --set {large} -o large.ptb"))
            .ok();
        let most = self::numbers(&large.replace('=', " "))[0] / 2;
        let mut position =
            || Vec::from_iter((0..numbers).map(|_| 1 + (rng.i64(0..most) >> rng.u32(0..4))));
        let input: String = (0..25).map(|_| spaced(&position()) + "\n").collect();
        let expected = desk.feed("query large.ptb --moves", &input).ok();
        assert_eq!(
            desk.feed("query tiny.ptb --moves", &input).ok(),
            expected,
            "{game}"
        );
    }
}

#[test]
fn winning_moves_are_found_among_a_quintillion() {
    let (a, b) = (QUINTILLION, QUINTILLION / 3);
    let rest = b ^ 5;
    assert_eq!(
        run(&format!("query nim {a} {b} 5 --moves")).ok(),
        format!("win\nfirst k={} -> {rest} {b} 5\n", a - rest)
    );
    let out = run("query wythoff 1618033988749894848 9000000000000000000 --moves").ok();
    assert!(
        out.ends_with("-> 1618033988749894848 2618033988749894848\n"),
        "{out}"
    );
}

#[test]
fn the_table_plays_on_from_far_out() {
    let (a, b) = (QUINTILLION, QUINTILLION - 7);
    let out = feed(
        &format!("play nim {a} {a} 0"),
        format!("first 7\n0 {b} 0\n"),
    )
    .ok();
    assert!(out.contains(&format!("a={b} b={b} c=0")), "{out}");
    assert!(out.contains(&format!("second k={b} -> 0 0 0")), "{out}");
}

#[test]
fn ranges_that_are_only_long_together_give_their_winning_moves() {
    for scale in [1, 100, 1000, 10_000] {
        let piles = [1, 2, 3, 4].map(|pile| pile * scale);
        let out = run(&format!("query moore {} --moves", spaced(&piles))).ok();
        assert!(out.lines().count() > 1, "{scale}: {out}");
        for line in out.lines().skip(1) {
            let left = line.split_once(" -> ").unwrap().1.split(' ');
            let left: Vec<i64> = left.map(|pile| pile.parse().unwrap()).collect();
            let ones = |bit: u32| left.iter().map(|pile| pile >> bit & 1).sum::<i64>();
            assert!((0..20).all(|bit| ones(bit) % 3 == 0), "{line}");
        }
    }
}

#[test]
fn a_position_that_no_proof_reaches_is_refused_with_the_reason() {
    run("query squares --set size=100 1000").fails(1, "`squares`");
    run("query moore 1 2 3 4 1000").fails(1, "outside the table");
    run("query wythoff -1 1000000").fails(1, "-1");
}

#[test]
fn an_opening_that_changes_with_the_size_ends_with_the_table() {
    let desk = Desk::new();
    let rules = "param size = 20; state n in 0..=size; move take for k in 1..=3 -> [n - k]";
    for position in ["size - m", "min(2 * m, size)", "m - size % 2"] {
        desk.rules(&format!("{rules}; opening m in 1..=size -> [{position}]"));
        desk.run("query r.game 100")
            .fails(1, "opening 100 is outside");
        let report = desk.run("pattern r.game --budget 600").ok();
        assert!(
            !report.contains("proved: losing openings are given"),
            "{report}"
        );
    }
    desk.rules(&format!("{rules}; opening m in 1..=size -> [m - 1]"));
    assert_eq!(desk.run("query r.game 101").ok(), "lose\n");
}

#[test]
fn a_parameter_follows_the_size_only_if_it_is_not_set() {
    let desk = Desk::new();
    desk.rules(
        "param size = 12; param cap = size; state n in 0..=size; move take for k in 1..=cap -> [n - k]",
    );
    assert_eq!(
        desk.run("query r.game 13 --moves").ok(),
        "win\ntake k=13 -> 0\n"
    );
    for size in ["12", "12 * 2**40"] {
        let query = format!("query r.game --set 'size={size}' --set cap=12 --moves");
        assert_eq!(
            desk.feed(&query, "13\n27").ok(),
            "lose\nwin\ntake k=1 -> 26\n"
        );
    }
    desk.run("prove r.game --set cap=12 --claim 'n % 13 == 0'")
        .ok();
    let report = desk.run("pattern r.game --set size=99 --set cap=99 --budget 600");
    assert!(!report.ok().contains("--claim 'n == 0'"));

    // The two tables have the same bytes.
    desk.run("generate r.game --set cap=12 --prove -o t.ptb")
        .fails(1, "`cap` is set to");
    desk.run("generate r.game --set cap=12 -o t.ptb").ok();
    desk.run("prove t.ptb").fails(1, "whether `cap` was set");
    desk.run("export t.ptb --prove --format c")
        .fails(1, "whether `cap` was set");
    for (setting, outcome) in [("", "win\n"), ("--set size=20 --set cap=12", "lose\n")] {
        desk.run(&format!("generate r.game {setting} --prove -o t.ptb"))
            .ok();
        desk.run("verify t.ptb --deep").ok();
        assert_eq!(desk.run("query t.ptb 26").ok(), outcome);
    }
}

#[test]
fn positions_are_counted_at_sizes_that_no_table_has() {
    let condition = "--where '1 <= a <= 2**30 and b == 2 * a and c == 3 * a'";
    assert_eq!(
        run(&format!("list nim --set size=10**10 {condition} --count")).ok(),
        "2178309\n"
    );
    // The Fibonacci numbers from 2 to 10^18.
    assert_eq!(
        run("list fibonacci --set size=10**18 --openings --count").ok(),
        "85\n"
    );
    let multiples = i128::from(QUINTILLION / 11);
    assert_eq!(
        run("list bachet --set size=10**18 --sum n").ok(),
        format!("{}\n", 11 * multiples * (multiples + 1) / 2)
    );
    run("list nim --set size=10**10 --sum 'a * b'").fails(1, "no proof answers in its place");
}
