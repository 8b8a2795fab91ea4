//! Hints and warnings are true, and safe to follow.

use crate::common::*;

#[track_caller]
fn remarks(rules: &str, arguments: &str) -> String {
    Desk::new()
        .rules(rules)
        .run(&format!("query r.game {arguments}"))
        .err
}

#[test]
fn a_clamp_is_advised_only_where_it_keeps_the_end_line() {
    let by_accident = [
        "state a, b in 0..=9; lose if a + b == 0; move x -> [a - 1, b]",
        "state a, b in 0..=9; lose if a + b <= 0; move x -> [a - 1, b]",
        "state a, b in 0..=9; lose if a == b; move x -> [a - 1, b - 2]",
        "state a, b in 0..=9; lose if a % 3 == 0; move x -> [a - 4, b]",
    ];
    for rules in by_accident {
        assert_eq!(remarks(rules, "1 1"), "", "{rules}");
    }
    let meant = "state n in 3..=9; lose if n <= 3; move x -> [n - 2]";
    assert!(remarks(meant, "4").contains("`max(3, ...)`"));
}

#[test]
fn a_table_that_cannot_be_made_is_not_advised() {
    // No proof reads `isqrt`, and so none answers in the place of a table.
    let nim = "param size = 100; state n in 0..=size; value grundy; \
               move t for k in 1..=n if k >= isqrt(k) -> [n - k]";
    let timed = "param size = 9; state n in 0..=size; value remoteness; move t -> [n - 1]";
    let listed = "param size = 9; param all = [isqrt(k) for k in 1..=size]; state n in 0..=size; \
                  move t for k in all -> [n - k]";
    let errors = [
        remarks(nim, "550209917"),
        remarks(timed, "900000000000"),
        remarks(listed, "20000000"),
        run("query squares 1000000000000000000").err,
        run("query euclid 9223372036854775807 1").err,
    ];
    for error in errors {
        assert!(
            error.contains("would be too large") && !error.contains("generate"),
            "{error}"
        );
    }
    assert!(remarks(nim, "5000").contains("`pilebase generate r.game --set size=5000 -o FILE`"));
}

#[test]
fn a_table_that_takes_a_minute_is_advised() {
    run("query divisors 1000000000").fails(1, "generate divisors --set size=1000000000 -o");
}

#[test]
fn a_symmetry_does_not_hide_the_larger_table() {
    let rules = "param size = 9; state a, b in 0..=size; symmetry [b, a]; \
                 move x -> [a - 1, b]; move y -> [a, b - 1]";
    let error = remarks(rules, "500 3");
    assert!(
        error.contains("generate r.game --set size=500 -o"),
        "{error}"
    );
    assert!(error.contains("`symmetry`"), "{error}");
    assert!(remarks(rules, "1000000000 3").contains("too large: at 5.0e17 cells"));
}

#[test]
fn a_board_is_told_what_it_cannot_have() {
    let rules = "state p[2] in 0..=3; move x for i in 0..2 -> p[i] = p[i] - 1";
    assert!(remarks(rules, "p[0]=1 p[1]=2").contains("given whole, after `p=`"));
    assert!(
        run("pattern connect-four")
            .err
            .contains("up to 16 axes, and this game has 21")
    );
}

#[test]
fn a_position_that_no_table_holds_is_not_blamed_on_size() {
    let wedge = "param size = 9; state a, b in 0..=size; where b <= a; move t -> [a, b - 1]";
    assert!(remarks(wedge, "3 5").contains("however large"));
    let fixed = "state a, b in 0..=9; where b <= a; move t -> [a, b - 1]";
    assert!(remarks(fixed, "3 5").contains("or `where` lines"));
    run("query fibonacci 0").fails(1, "however large");
    let error = run("query wythoff 5000 -1").err;
    assert!(
        error.contains("b = -1") && !error.contains("help"),
        "{error}"
    );
}

#[test]
fn advice_is_found_without_working_out_other_parameters_or_overshooting() {
    let primes = "param size = 100; param takes = primes(size); state n in 0..=size; \
                  move t for k in takes -> [n - k]";
    let advice = remarks(primes, "1000000");
    assert!(
        advice.contains("r.game --set size=1000000 -o") && advice.contains("another game"),
        "{advice}"
    );

    let heavy = "param size = 9; state n in 0..=size + 0 * sum(1..=size * 1000); move t -> [n - isqrt(n) - 1]";
    assert!(remarks(heavy, "1000000").contains("raising size may"));

    // Twice the parameter is far too much.
    let subsets = "param cards = 26; state m in 0..2**cards; move t for k in 1..=m -> [m - k]; \
                   lose if m == 2**cards";
    assert!(remarks(subsets, "100000000").contains("--set cards=27 "));
}

#[test]
#[cfg(unix)]
fn a_suggested_command_runs_as_it_is_printed() {
    let desk = Desk::new();
    let rules = "param size = 9\nparam takes = [1]\nstate n in 0..=size\nmove t for k in takes -> [n - k * k - n / 9]";
    desk.write("my $game's.game", rules);
    let error = desk
        .shell(r#"pilebase query "my \$game's.game" --set takes=1,2 30"#)
        .err;
    desk.shell(error.split('`').nth(1).unwrap()).ok();
    desk.run("query ./FILE 30").ok();
}

#[test]
fn an_answer_past_the_check_of_reduce_says_so() {
    let rules = "play take with p for k in 1..=min(p, 30) -> [p - k]; reduce -> [xor(piles)]; \
                 state n in 0..=63; move take for k in 1..=n -> [n - k]";
    assert!(remarks(rules, "31").contains("checked only on bags of up to 16 stones"));
    assert_eq!(remarks(rules, "3 5 16"), "");
    let batch = Desk::new().rules(rules).feed("query r.game", "31\n32\n");
    assert_eq!(batch.err.matches("warning").count(), 1);
    assert_eq!(run("query merge 500 600").err, "");
}

#[test]
fn an_axis_for_the_turn_is_warned_of_where_values_add_up() {
    let rules = |right: &str| {
        format!(
            "state n in 0..=20; state turn in 0..=1; \
             move left if turn == 0 for k in [1, 2] -> [n - k, 1]; \
             move right if turn == 1 for k in {right} -> [n - k, 0]"
        )
    };
    let sum = "--value grundy 3 0 + 4 0";
    assert_eq!(
        remarks(&rules("[1, 3]"), sum)
            .matches("`turn` flips on every move")
            .count(),
        1
    );
    assert_eq!(remarks(&rules("[1, 3]"), "3 0"), "");
    assert_eq!(remarks(&rules("[2, 1]"), sum), "");

    let desk = Desk::new();
    desk.rules(&rules("[1, 3]"))
        .run("generate r.game --value grundy -o t.ptb")
        .ok();
    assert!(
        desk.run("query t.ptb 3 0 + 4 0")
            .err
            .contains("`turn` flips")
    );
    assert_eq!(desk.run("query t.ptb 3 0").err, "");
}

#[test]
fn a_formula_for_values_can_be_claimed() {
    let verify = "verify bachet --set most=3 --set size=99 --value grundy";
    let holds = run(&format!("{verify} --holds 'grundy == n % 4'")).ok();
    assert!(holds.ends_with("holds: on all 100 positions\n"), "{holds}");
    let fails = run(&format!(
        "{verify} --holds 'grundy == n % 5' --where 'n > 4'"
    ))
    .fails(1, "not true");
    assert!(fails.contains("first at\n  n=5: win 1\n"), "{fails}");
    run(&format!("{verify} --claim 'grundy == n % 4'")).fails(1, "--holds 'grundy == FORMULA'");
}

#[test]
fn the_plan_gives_the_true_reason() {
    let desk = Desk::new();
    desk.rules("state a, b in 0..=9; move t if a > b -> [x for x in [a - 1, b, -1] if x >= 0]");
    let plan = desk.run("generate r.game --explain").ok();
    assert!(plan.contains("is not written as coordinates"), "{plan}");
}
