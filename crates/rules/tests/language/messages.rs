//! Each mistake gets a message that points at it and says what to do.

use pilebase_rules::{Game, Settings};

use crate::{assert_mentions, refusal};

/// Checks rules in which `‸` marks where the error must point, with parts of its message and its
/// help.
#[track_caller]
pub fn check(cases: &[(&str, &str, &str)], first_lines: &str) {
    for (rules, message, help) in cases {
        let marked = format!("{first_lines}{rules}");
        let before = marked.split_once('‸').unwrap().0;
        let place = (
            before.matches('\n').count() + 1,
            before.rsplit('\n').next().unwrap().chars().count() + 1,
        );
        let error = refusal(&marked.replace('‸', ""));
        assert_eq!(error.line().zip(error.column()), Some(place), "{error}");
        assert_mentions(error.message(), message);
        assert_mentions(error.help().unwrap(), help);
    }
}

const STATE: &str = "param size = 9\nstate n in 0..=size\n";

#[test]
fn a_misspelling_gets_the_nearest_word() {
    let cases = [
        (
            "‸mvoe take -> [n - 1]",
            "does not start a statement",
            "did you mean `move`?",
        ),
        (
            "‸Move take -> [n - 1]",
            "does not start a statement",
            "did you mean `move`?",
        ),
        (
            "‸misère",
            "does not start a statement",
            "did you mean `misere`?",
        ),
        (
            "move 取る -> [‸sise]",
            "unknown name `sise`",
            "did you mean `size`?",
        ),
        (
            "move take for k in ‸sqaures(n) -> [n - k]",
            "unknown function",
            "did you mean `squares`?",
        ),
        (
            "move take -> [‸later]\nparam later = 1",
            "unknown name",
            "declare it above",
        ),
        ("let again = ‸again", "unknown name", "declare it above"),
        (
            "move take for k in ‸primes -> [n - k]",
            "unknown name",
            "is a function",
        ),
        ("value ‸nimber", "a kind of value", "`grundy`"),
    ];
    check(&cases, STATE);
}

#[test]
fn habits_from_other_languages_get_this_ones_form() {
    let cases = [
        ("lose if n > 1 ‸&& n < 3", "`&&`", "`and`"),
        ("lose if n ‸= 0", "`=`", "`==`"),
        ("lose if ‸!n", "`!`", "`not`"),
        ("lose if ‸true", "unknown name", "1 for true"),
        ("lose if n ‸≤ 2", "`≤`", "`<=`"),
        ("lose if ‸（n）", "U+FF08", "write `(`"),
        ("move half -> [n ‸// 2]", "`//`", "rounds down"),
        ("move take ‸=> [n - 1]", "`=>`", "`->`"),
        ("move take -> [n - 1]‸;", "`;`", "ends with its line"),
        ("move take -> [n - ‸2k]", "not a number", "`2 * k`"),
        (
            "move take -> [1 ‸if n else 0]",
            "expected `]`",
            "if C then A else B",
        ),
        (
            "move take for k in ‸range(3) -> [n - k]",
            "unknown function",
            "`a..b`",
        ),
        ("param big = ‸1e6", "not a number", "10**6"),
    ];
    check(&cases, STATE);
}

#[test]
fn a_broken_statement_gets_its_form() {
    let cases = [
        (
            "move take for k in 1..3‸\n-> [n - k]",
            "expected `->`",
            "indent the next line",
        ),
        ("move take -> [n - 1‸", "expected `]`", "close the bracket"),
        (
            "move take -> [n - 1]\n  ‸move give -> [n]",
            "the end of the statement",
            "first column",
        ),
        ("move ‸-> [n - 1]", "expected a name", "move take"),
        ("param ‸= 9", "expected a name", "param size = 1000"),
        ("state ‸in 0..9", "expected a name", "state a, b"),
        ("move take -> ‸n - 1", "expected a position", "in brackets"),
        ("move take -> ‸[n, n]", "2 coordinate", "one for each"),
        ("lose ‸n == 0", "expected `if`", "lose if n == 0"),
        ("state ‸n in 0..3", "already declared", "another name"),
        ("state m in 0..‸n", "has no value here", "`where`"),
        ("state m in ‸[1, 2]", "runs over a range", "0..=size"),
        ("state m in ‸3..3", "is empty", "raise"),
        ("where ‸size < 0", "no position", "parameters"),
        (
            "opening k in 0..3 -> [‸n]",
            "has no value here",
            "parameters only",
        ),
        ("lose if len(‸piles)", "unknown name", "`play`"),
    ];
    check(&cases, STATE);
}

#[test]
fn statements_must_make_one_game() {
    let cases = [
        (
            "state n in 0..9\nvalue grundy\n‸value outcome",
            "only one such line",
            "keep one",
        ),
        ("‸move take -> [0]", "needs axes", "state n"),
        ("‸play take with p -> []", "need bounds", "piles total"),
        ("‸piles total 9", "needs `play` lines", "play take"),
        (
            "piles total 9\nplay take -> []\n‸state n in 0..9",
            "not both",
            "`reduce`",
        ),
        (
            "play take -> []\n‸piles count 3",
            "endlessly many",
            "size 30",
        ),
        (
            "play take -> []\npiles ‸totl 3",
            "not a bound",
            "did you mean `total`?",
        ),
        ("play take -> []\npiles total ‸-3", "negative", "total 40"),
        (
            "piles total 9\nplay merge with p, ‸p -> []",
            "two piles",
            "its own",
        ),
        (
            "state n in 0..9\nreduce -> [0]\nplay take -> [‸n]",
            "has no value here",
            "`piles`",
        ),
    ];
    check(&cases, "");
    assert_mentions(refusal("# Nothing yet.").message(), "no positions");
}

#[test]
fn an_error_shows_its_file_and_line_and_no_control_characters() {
    let error = Game::new(
        "state n in 0..9\nlose if m # \x1b[2J\u{202e}",
        &Settings::new(),
    )
    .unwrap_err();
    let shown = error.in_file("my\x07.game").to_string();
    assert_mentions(&shown, "my\\u{7}.game:2:9");
    assert_mentions(&shown, "lose if m");
    assert!(!shown.contains(['\x1b', '\x07', '\u{202e}']), "{shown:?}");
}

#[test]
fn help_for_a_sign_keeps_its_meaning() {
    let cases = [
        ("k²", "`k ** 2`"),
        ("2ᵏ", "`2 ** k`"),
        ("10¹²", "`10 ** 12`"),
        ("2·k", "`*`"),
        ("k·n", "`*`"),
        ("nk", "`n * k`"),
        ("k ⩽ 2", "`<=`"),
        ("n ‐ k", "`-`"),
        ("n ÷ k", "`/`"),
        ("n ⊕ k", "`^`"),
        ("n ± k", "no such sign"),
        ("n\u{ad}", "invisible"),
    ];
    for (text, help) in cases {
        let error = refusal(&format!(
            "state n in 0..=9\nmove t for k in 1..=3 -> [{text}]"
        ));
        assert_mentions(error.help().unwrap(), help);
    }
}
