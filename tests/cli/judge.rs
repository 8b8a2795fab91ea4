//! Contest input as people save it, and as they get it wrong.

use crate::common::*;

const SAMPLE: &str = "3\n3\n1 1 2\n2\n3 4\n3\n2 3 5\n";
const VERDICTS: &str = "Case #1: Alice\nCase #2: Bob\nCase #3: Bob\n";

#[test]
fn input_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    let typed = [
        SAMPLE.replace('\n', " "),
        SAMPLE.replace(' ', ", "),
        SAMPLE.replace("1 1 2", "[1,1,2]"),
    ];
    for form in saved_forms(SAMPLE)
        .into_iter()
        .chain(typed.map(String::into_bytes))
    {
        assert_eq!(desk.feed("judge hdu4111", &form).ok(), VERDICTS);
        assert_eq!(
            desk.write("in.txt", form).run("judge hdu4111 in.txt").ok(),
            VERDICTS
        );
    }
    for form in saved_forms("4 5\n13\n") {
        assert_eq!(desk.feed("judge candy", form).ok(), "Small\nBig\nBig\n");
    }
}

#[test]
fn the_contests_largest_cases_fit() {
    let input = format!("2\n50\n{}\n50\n{}\n", "1000 ".repeat(50), "1 ".repeat(50));
    assert_eq!(
        feed("judge hdu4111", input).ok(),
        "Case #1: Alice\nCase #2: Alice\n"
    );
}

#[test]
fn counts_that_do_not_match_are_errors() {
    assert_eq!(
        feed("judge hdu4111", "2\n1\n1\n").fails(1, "after 1 of the 2 case(s)"),
        "Case #1: Alice\n"
    );
    assert_eq!(
        feed("judge hdu4111", "1\n1\n1\n1\n1\n").fails(1, "line 4 of the input"),
        "Case #1: Alice\n"
    );
    feed("judge hdu4111", "1\n3\n1 1\n").fails(1, "after 2 of the 3 pile(s) of case 1");
    feed("judge hdu4111", "").fails(1, "the input is empty");
}

#[test]
fn a_wrong_pile_count_prints_no_answer_for_the_cases_that_it_shifts() {
    let out = feed("judge hdu4111", SAMPLE.replace("2\n3 4", "4\n3 4"))
        .fails(1, "case 2 announces 4 pile(s), and line 5 has 2");
    assert_eq!(out, "Case #1: Alice\n");
    // These numbers still make three cases, as the contest would read them.
    let run = feed("judge hdu4111", SAMPLE.replace("2\n3 4", "3\n3 4"));
    assert!(
        run.err.starts_with("warning") && run.err.contains("case 2 announces 3 pile(s)"),
        "{run:?}"
    );
    for layout in [
        SAMPLE.replace(' ', "\n"),
        "3\n3 1 1 2 2 3 4 3 2 3 5".into(),
        "3\n3 1 1 2\n2 3 4\n3 2 3 5".into(),
    ] {
        let run = feed("judge hdu4111", layout);
        assert_eq!((run.err.as_str(), run.out.as_str()), ("", VERDICTS));
    }
}

#[test]
fn what_is_no_size_is_named_with_its_line() {
    assert_eq!(
        feed("judge candy", "5\n\nfive\n").fails(1, "line 3 of the input: `five`"),
        "Big\n"
    );
    for (input, cause) in [
        ("1,000", "thousands"),
        ("1,234", "one number or several"),
        ("0", "at least 1"),
        ("2 + 3", "`+`"),
    ] {
        assert_eq!(feed("judge candy", input).fails(1, cause), "");
    }
    feed("judge hdu4111", "1\n1\n-4\n").fails(1, "line 3 of the input: -4 is negative");
    run("judge candy missing.txt").fails(1, "cannot read missing.txt");
}

#[test]
fn larger_cases_take_a_proof_or_a_larger_table_of_the_same_game() {
    let desk = Desk::new();
    assert_eq!(desk.feed("judge candy", "1597 1598").ok(), "Big\nSmall\n");
    assert_eq!(desk.feed("judge candy --set size=20", "21").ok(), "Big\n");
    desk.run("generate fibonacci --set size=21 -o large.ptb")
        .ok();
    desk.feed("judge candy --table large.ptb", "1597")
        .fails(1, "pilebase generate fibonacci --set size=1597 -o FILE");
    assert_eq!(
        desk.feed("judge candy --table large.ptb", "20 21").ok(),
        "Small\nBig\n"
    );
    desk.feed("judge hdu4111 --table large.ptb", SAMPLE).fails(
        1,
        "large.ptb: the table was not made from the rules of merge in normal play; \
         make one with `pilebase generate merge -o FILE`",
    );
}
