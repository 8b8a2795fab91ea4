//! The `show` command.

use crate::support::{finish, pilebase, run};

/// The rows of cells, each with its label first.
fn rows(arguments: &str) -> Vec<String> {
    let text = run(&format!("show {arguments}"), 0);
    let body = text.lines().skip(3).take_while(|line| !line.is_empty());
    body.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn the_first_range_makes_the_rows() {
    // Wythoff's losing pairs include (3, 5) and (4, 7).
    assert_eq!(
        rows("wythoff --set size=20 a=3..=4 b=4..8"),
        ["3 . L . .", "4 . . . L"]
    );
    assert_eq!(
        rows("wythoff --set size=20 b=4..8 a=3..=4"),
        ["4 . .", "5 L .", "6 . .", "7 . L"]
    );
}

#[test]
fn further_axes_are_fixed_and_left_out_cells_are_blank() {
    // With bottom = 3, Chomp loses at (5, 5), (6, 3) and (7, 4): OEIS A147983.
    assert_eq!(
        rows("chomp3 --set size=9 top=2..=7 bottom=3"),
        ["2", "3 .", "4 . .", "5 . . L", "6 L . . .", "7 . L . . ."]
    );
    let text = run("show chomp3 --set size=9", 0);
    assert!(
        text.starts_with("Outcomes at bottom = 0\n") && text.contains("blank: left out by `where`"),
        "{text}"
    );
}

#[test]
fn one_axis_wraps_or_scatters() {
    // Kayles begins 0 1 2 3 1 4 3 2: OEIS A002186.
    assert_eq!(
        rows("kayles n=..8 --wrap 3"),
        ["0 0 1 2", "3 3 1 4", "6 3 2"]
    );
    assert_eq!(
        rows("kayles n=..8 --scatter"),
        ["4 *", "3 * *", "2 * *", "1 * *", "0 L"]
    );
    assert_eq!(
        rows("wythoff --set size=20 a=3 b=..8"),
        ["0 . . . . . L . ."]
    );
}

#[test]
fn bags_are_drawn_by_count_and_total() {
    // One pile loses if it is odd; of two piles with 4 stones, 2 2 loses and 3 1 wins.
    assert_eq!(
        rows("candy-piles count=1..=2 total=1..=4"),
        ["1 L . L .", "2 . . l"]
    );
}

#[test]
fn a_wide_range_is_scaled_to_fit_and_keeps_its_losses() {
    let text = run("show wythoff --set size=200 a=0..=100 b=..", 0);
    assert!(
        text.lines().all(|line| line.chars().count() <= 80),
        "{text}"
    );
    assert!(
        rows("wythoff --set size=200 a=0..=100 b=..")
            .iter()
            .all(|row| row.matches('l').count() == 1),
        "{text}"
    );
}

#[test]
fn colour_stays_out_of_pipes_and_respects_no_color() {
    let with = |variables: &[(&str, &str)]| {
        finish(
            pilebase(["show", "kayles"]).envs(variables.iter().copied()),
            0,
        )
    };
    assert!(!with(&[]).contains('\x1b'));
    assert!(with(&[("CLICOLOR_FORCE", "1")]).contains("\x1b[38;5;"));
    assert_eq!(
        with(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]),
        with(&[])
    );
}

#[test]
fn a_bad_window_is_wrong_usage_with_a_remedy() {
    for (arguments, message) in [
        ("merge one=3", "did you mean `ones`?"),
        ("merge ones=51", "runs from 0 to 50"),
        ("merge ones=5..5", "is empty"),
        ("merge ones=1 ones=2", "given twice"),
        ("merge ones=x..4", "`x` is not a number"),
        ("merge 5", "write a range like"),
        ("merge --scatter", "--value grundy"),
        (
            "merge ones=.. rest=.. --wrap 5",
            "give `rest` a fixed value",
        ),
        ("nim --set size=3 a=.. b=.. c=..", "give `c` a fixed value"),
        ("candy-piles --wrap 4", "leave out --wrap"),
        ("kayles --wrap 0", "--wrap"),
    ] {
        let error = run(&format!("show {arguments}"), 2);
        assert!(error.contains(message), "{arguments}: {error}");
    }
}
