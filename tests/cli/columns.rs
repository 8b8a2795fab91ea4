//! Rows as spreadsheets save them. No answer slips against its question.

use crate::common::*;

#[test]
fn an_empty_cell_is_an_error_where_it_could_change_the_question() {
    for row in [
        "13,", ",13", ",", "13;", ";;", "\"\"", "13,\"\"", "13\t", "\t13", "\t",
    ] {
        let first = if row.contains('\t') { "5\t4" } else { "5,4" };
        let run = feed("query fibonacci", format!("{first}\n{row}\n4\n"));
        assert_eq!(
            run.fails(1, "line 2 of the input: a cell is empty"),
            "lose\n",
            "{row:?}"
        );
    }
    for row in ["13,,14", ",13", ","] {
        assert_eq!(feed("judge candy", row).fails(1, "a cell is empty"), "");
    }
    assert_eq!(
        feed("query wythoff --set size=9", "3,5,\n[3,5],\n").ok(),
        "lose\nlose\n"
    );
    assert_eq!(feed("query merge", "1,1,2\n3,4,\n").ok(), "win\nlose\n");
    assert_eq!(
        feed("query fibonacci", "(13,)\n\t13\n13\u{a0}\n").ok(),
        "lose\n".repeat(3)
    );
}

#[test]
fn every_space_that_groups_thousands_is_doubted() {
    for space in ['\u{a0}', '\u{202f}', '\u{2007}', '\u{2009}'] {
        for command in ["judge candy", "query fibonacci"] {
            assert_eq!(
                feed(command, format!("1{space}597")).fails(1, "one number or several"),
                ""
            );
        }
    }
}

#[test]
fn columns_are_matched_by_name() {
    // 5 stones are lost with a limit of 4, and 4 stones are won with a limit of 5.
    let files = [
        "stones,limit\n5,4\n4,5\n",
        "limit;stones\n4;5\n\n5;4\n",
        "sep=;\n\"Limit\";note;\"Stones\"\n4;\"a; \"\"b\"\"\";5\n\"5\";;4\n",
        ",limit,stones\n0,4,5\n1,5,4\n",
        "limit\tstones\n4\t5\n5\t4\n",
        "  limit stones\n      4      5\n      5      4\n",
        "n\n13\n14\n",
        "case,n\n1,13\n2,14\n",
    ];
    for file in files {
        assert_eq!(feed("query fibonacci", file).ok(), "lose\nwin\n", "{file}");
    }
    let faulty = [
        ("stones,most\n", "no column `limit`"),
        ("stones,limit,limit\n", "two columns `limit`"),
        ("stones,limit\n5,\n", "a cell is empty"),
        ("stones,limit\n,\n", "a cell is empty"),
        ("stones,limit\n1,597,4\n", "3 cell(s), and the header has 2"),
        ("stones,limit\n\"1,597\",4\n", "one number or several"),
        ("stones,limit\n1 597,4\n", "not one number"),
        ("x,y\n5,4\n", "`x` is not a whole number"),
    ];
    for (file, cause) in faulty {
        assert_eq!(feed("query fibonacci", file).fails(1, cause), "");
    }
}

#[test]
fn an_export_reads_back() {
    let desk = Desk::new();
    desk.rules(
        "state outcome, grundy, संख्या in 0..=2; value grundy; move t -> [outcome - 1, grundy, संख्या]",
    );
    let header = "outcome,grundy,संख्या,outcome_,grundy_\n";
    assert!(
        desk.run("export r.game --format csv")
            .ok()
            .starts_with(header)
    );
    let tables = [
        "r.game",
        "merge --set max_piles=3 --set max_stones=3",
        "fibonacci --set size=9",
        "misere-nim --set total=6",
        "kayles",
    ];
    for table in tables {
        let csv = desk.run(&format!("export {table} --format csv")).ok();
        let answers = desk.feed(&format!("query {table}"), &csv).ok();
        assert_eq!(answers.lines().count(), csv.lines().count() - 1);
        for (row, answer) in csv.lines().skip(1).zip(answers.lines()) {
            assert!(
                row.ends_with(&answer.replace(' ', ",")),
                "{table}: {row}, {answer}"
            );
        }
    }
}

#[test]
fn numbers_and_names_read_as_the_rules_write_them() {
    assert_eq!(feed("query fibonacci", "0xd\n0b1110\n").ok(), "lose\nwin\n");
    assert_eq!(run("query octal:4 2").ok(), run("query octal:4. 2").ok());
    let desk = Desk::new();
    desk.rules("state e\u{301} in 0..=3; move prise -> [é - 1]");
    assert_eq!(
        desk.feed("query r.game", "é=1\ne\u{301}=2\n").ok(),
        "win\nlose\n"
    );
}
