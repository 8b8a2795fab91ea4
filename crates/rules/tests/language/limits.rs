//! Past a limit the refusal is quick, and just inside one the stack holds.

use pilebase::Layout;
use pilebase::format::header::{Geometry, Header};
use pilebase_rules::interpreter::Walker;
use pilebase_rules::limits::{MAX_CLAUSES, MAX_DEPTH, MAX_FILE, MAX_NAME, MAX_STATEMENTS};
use pilebase_rules::{Game, Settings};

use crate::{assert_mentions, game, refusal, solve};

#[track_caller]
fn assert_refused(rules: &str, reason: &str) {
    let error = Game::new(rules, &Settings::new()).expect_err(reason);
    assert_mentions(error.message(), reason);
    assert!(error.help().is_some());
}

/// What goes before and after an expression to put it one level deeper.
const WRAPPERS: [(&str, &str); 14] = [
    ("(", ")"),
    ("-", ""),
    ("not ", ""),
    ("abs(", ")"),
    ("min(", ", n, n, n)"),
    ("[", "][0]"),
    ("[0][", "]"),
    ("", " + n"),
    ("", " and n"),
    ("", " <= n"),
    ("1 ** ", ""),
    ("if n then n else ", ""),
    ("sum(", " for x in [n])"),
    ("max(x for x in n..=", ")"),
];

#[test]
fn nesting_is_refused_before_it_overflows_the_stack() {
    for (before, after) in WRAPPERS {
        let rules = |depth| {
            format!(
                "state n in 0..9\nlose if {}n{}",
                before.repeat(depth),
                after.repeat(depth)
            )
        };
        assert_refused(&rules(50_000), "levels deep");
        let deepest = (1..=MAX_DEPTH)
            .rev()
            .find_map(|depth| Some((depth, Game::new(&rules(depth), &Settings::new()).ok()?)));
        let (depth, game) = deepest.unwrap();
        assert!(depth >= MAX_DEPTH / 5, "{before}n{after} stops at {depth}");
        Walker::new(&game).ending(&[0]).unwrap();
    }
    assert_refused(
        &format!("state n in 0..9\nmove m -> [n]{}", " + [n]".repeat(50_000)),
        "levels deep",
    );
}

/// A first line, then lines that each use the name before: `#` is a line's number and `@` that less
/// one.
fn chain(first: &str, line: &str, count: usize) -> String {
    let lines = (1..=count).map(|at| {
        line.replace('#', &at.to_string())
            .replace('@', &(at - 1).to_string())
            + "\n"
    });
    format!("state n in 0..9\n{first}\n{}", lines.collect::<String>())
}

#[test]
fn names_cannot_hide_depth_or_size() {
    assert_refused(&chain("let a0 = n", "let a# = a@ + 1", 5000), "levels deep");
    assert_refused(
        &chain("param a0 = 1", "param a# = [a@]", 5000),
        "levels deep",
    );
    assert_refused(&chain("let a0 = n", "let a# = a@ + a@", 60), "terms");
    assert_refused(
        &format!(
            "state n in 0..9\nlose if {}n{}",
            "(0 < ".repeat(60),
            " < 1)".repeat(60)
        ),
        "terms",
    );
}

#[test]
fn a_file_has_limits() {
    assert_refused(&"#".repeat(MAX_FILE + 1), "longer than 4 MiB");
    assert_refused(&"misere\n".repeat(MAX_STATEMENTS + 1), "statements");
    assert_refused(
        &format!("state {} in 0..9", "n".repeat(MAX_NAME + 1)),
        "longer than",
    );
    let clauses = |count| {
        format!(
            "state n in 0..9\nmove take {} -> [n - k]",
            "for k in [1] ".repeat(count)
        )
    };
    assert_eq!(
        solve(&game(&clauses(MAX_CLAUSES)), &[1])
            .unwrap()
            .to_string(),
        "win"
    );
    assert_refused(&clauses(MAX_CLAUSES + 1), "clauses");
}

#[test]
fn a_long_written_list_is_fine() {
    let game = game(&format!(
        "param takes = [{}]\nstate n in 0..len(takes)",
        "1,".repeat(300_000)
    ));
    assert_eq!(game.axes()[0].size(), 300_000);
}

#[test]
fn a_table_has_limits() {
    let names: Vec<String> = (0..129).map(|at| format!("a{at}")).collect();
    assert_refused(
        &format!("state {} in 0..2", names.join(", ")),
        "at most 128",
    );
    assert_refused("state a, b, c in 0..10**9", "positions");
    assert_refused(
        "state n in -9223372036854775808..=9223372036854775807",
        "positions",
    );
    assert_refused("state a, b in 0..99\nwhere 2**62 * a <= b", "overflows");
    assert_refused(
        &format!("state n in 0..9\n{}", "where n <= 5\n".repeat(1000)),
        "`where` comparisons",
    );
    for bounds in ["total 1000", "total 10**18", "count 10**18, size 10**18"] {
        assert_mentions(
            refusal(&format!("piles {bounds}\nplay take -> []")).message(),
            "bags",
        );
    }
}

#[test]
fn work_has_limits() {
    assert_refused(
        "state n in 0..sum(0 for a in 0..10**9, b in 0..10**9)",
        "too long",
    );
    assert_refused("state n in 0..len(divisors(10**18))", "too long");
    for (sequence, reason) in [
        ("0..10**18", "more than"),
        ("primes(10**10)", "use `is_prime`"),
    ] {
        let game = game(&format!(
            "state n in 0..9\nmove take for k in {sequence} -> [n - k]"
        ));
        assert_mentions(solve(&game, &[1]).unwrap_err().message(), reason);
    }
}

#[test]
fn parameters_that_share_lists_cannot_fill_the_memory() {
    assert_refused(
        "param a = 0..10**6\nparam b = [a for i in a]\nstate n in 0..9",
        "too many items",
    );
    assert_refused(
        &chain(
            "param a0 = 0..10**5",
            "param a# = [a@, a@, a@, a@, a@, a@, a@, a@, a@, a@]",
            20,
        ),
        "too many items",
    );
}

#[test]
fn the_limit_on_loop_steps_is_named_and_true() {
    let bound = |steps: &str| format!("state n in 0..=count(k for k in 0..{steps})");
    assert_eq!(game(&bound("2**25 - 10")).axes()[0].high(), (1 << 25) - 10);
    assert_mentions(
        refusal(&bound("2**25 + 1")).message(),
        "33554432 loop steps",
    );
}

#[test]
fn costly_calls_count_against_it_but_not_in_a_table_that_exists() {
    let rules =
        "state n in 0..=count(k for k in 0..50000 if is_prime(9223372036854775783 + 0 * k))";
    assert_mentions(refusal(rules).message(), "33554432 loop steps");

    let twin = game("state n in 0..=50000");
    let header = Header {
        numbering: twin.numbering().clone(),
        valuation: twin.valuation(),
        misere: false,
        keys: None,
        geometry: Geometry {
            width: 1,
            layout: Layout::Dense,
            row_stride: 50001,
            leaf_shift: 0,
            node_shift: 0,
        },
    };
    assert_eq!(
        Game::stored(&header, rules, &[]).unwrap().axes(),
        twin.axes()
    );
}
