//! The statements of a game on axes, the edge of the table, and what each value means.

use pilebase::{Outcome, ValueKind};
use pilebase_rules::interpreter::Walker;
use pilebase_rules::octal::octal_rules;
use pilebase_rules::{Game, Settings};

use crate::{assert_mentions, game, moves, refusal, solve, values};

const TAKE: &str = "state n in 0..=4\nmove take for k in 1..=2 -> [n - k]\n";
const SPLIT: &str = "state n in 0..=5\nmove split for a in 1..=n / 2 -> [a] + [n - a]\n";

#[test]
fn a_statement_goes_on_over_indented_lines() {
    let game = game(
        "# One\n#   two.\n\n# Not this.\nstate n in 0..9 # size\nmove take\n\n# why\n  for k in [\n\t1,\n] -> [n - k]",
    );
    assert_eq!(
        (game.description(), moves(&game, &[3])),
        ("One two.".into(), "take k=1 -> [2]".into())
    );
}

#[test]
fn rules_may_be_indented_as_a_whole() {
    assert_eq!(
        moves(
            &game("\n    state n in 0..9\n    move take\n        -> [n - 1]\n    "),
            &[3]
        ),
        "take -> [2]"
    );
}

#[test]
fn only_eight_words_are_reserved() {
    for name in [
        "count", "total", "value", "move", "piles", "sum", "with", "win", "石", "_a1",
    ] {
        let game = game(&format!(
            "state {name} in 0..9\nmove {name} -> [sum([{name}, -1])]"
        ));
        assert_eq!(moves(&game, &[3]), format!("{name} -> [2]"));
    }
    for name in ["if", "then", "else", "for", "in", "and", "or", "not"] {
        assert_mentions(
            refusal(&format!("state {name} in 0..9")).message(),
            "expected a name",
        );
    }
}

#[test]
fn a_setting_has_the_type_of_its_default() {
    let rules = "param size = 9\nparam takes = [1]\nparam graph = [[1]]\nparam top = 2 * size\nstate n in 0..=top";
    let set = |name, value| Game::new(rules, &Settings::new().set(name, value));
    let accepted = [
        ("size", "5_000", "5000"),
        ("size", " 2 * 10**3 ", "2000"),
        ("takes", "3", "[3]"),
        ("takes", "1,3,4", "[1,3,4]"),
        ("takes", "[1, 3]", "[1,3]"),
        ("takes", "1..=3", "[1,2,3]"),
        ("takes", "squares(10)", "[1,4,9]"),
        ("takes", "", "[]"),
        ("graph", "[[1],[0]]", "[[1],[0]]"),
        ("graph", "[1],[]", "[[1],[]]"),
    ];
    for (name, value, expected) in accepted {
        assert!(
            set(name, value)
                .unwrap()
                .parameters()
                .any(|found| found == (name, expected)),
            "{name}={value}"
        );
    }
    assert_eq!(set("size", "20").unwrap().axes()[0].high(), 40);
    let refused = [
        ("size", "1,000"),
        ("size", "1e6"),
        ("size", "1.5"),
        ("size", ""),
        ("size", "1/0"),
        ("graph", "1,2"),
        ("takes", "squares(size)"),
    ];
    for (name, value) in refused {
        let error = set(name, value).unwrap_err();
        assert!(
            error.is_in_settings() && error.message().contains(name),
            "{name}={value}: {error}"
        );
    }
    assert_eq!(
        set("szie", "1").unwrap_err().help(),
        Some("did you mean `size`?")
    );
}

#[test]
fn a_let_is_evaluated_only_where_it_is_used() {
    let game =
        game("let never = 1 / 0\nstate n in 0..9\nlet part = 6 / n\nmove jump if n > 0 -> [part]");
    assert_eq!(
        [moves(&game, &[0]), moves(&game, &[2])],
        ["", "jump -> [3]"]
    );
}

#[test]
fn axes_come_in_order() {
    let game = game("let wide = -2..=2\nstate a, b in 0..3\nstate c in wide");
    let axes: Vec<_> = game
        .axes()
        .iter()
        .map(|axis| (axis.name(), axis.low(), axis.high()))
        .collect();
    assert_eq!(axes, [("a", 0, 2), ("b", 0, 2), ("c", -2, 2)]);
}

#[test]
fn where_keeps_the_positions_that_satisfy_it() {
    let check = |condition: &str, holds: fn(i64, i64) -> bool| {
        let game = game(&format!(
            "param k = 3\nstate a, b in -4..=4\nwhere {condition}"
        ));
        for (a, b) in (-4..=4).flat_map(|a| (-4..=4).map(move |b| (a, b))) {
            assert_eq!(
                game.numbering().index(&[a, b]).is_some(),
                holds(a, b),
                "{condition} at {a} {b}"
            );
        }
    };
    check("b <= a", |a, b| b <= a);
    check("0 < b < a", |a, b| 0 < b && b < a);
    check("k * a - b * 2 > k", |a, b| 3 * a - 2 * b > 3);
    check("-(a - 1) >= (k - 1) * (b + 1)", |a, b| 1 - a >= 2 * (b + 1));
    check("a + b == 1 and k > 0\nwhere a >= 0", |a, b| {
        a + b == 1 && a >= 0
    });
    for condition in [
        "a * b <= 3",
        "a / 2 <= b",
        "a != b",
        "a < 1 or b < 1",
        "abs(a) < 2",
        "a",
    ] {
        assert_mentions(
            refusal(&format!("state a, b in 0..9\nwhere {condition}")).message(),
            "linear",
        );
    }
}

#[test]
fn moves_come_in_the_order_of_the_rules() {
    let game = game(
        "state a, b in 0..9
move go for x in [2, 1], y in 0..x, left = a - x if y != 1 -> [left, y]
move go if a > b -> sorted([a, b])
move stay if a < b -> if a then [a, a] else [b, b]",
    );
    assert_eq!(
        moves(&game, &[5, 3]),
        "go x=2 y=0 -> [3, 0]; go x=1 y=0 -> [4, 0]; go -> [3, 5]"
    );
    assert_eq!(moves(&game, &[0, 3]), "stay -> [3, 3]");
}

#[test]
fn a_sorted_target_is_ascending() {
    let game = game("state a, b, c in 0..3\nmove sort -> sorted([a, b, c])");
    for mut position in (0..27).map(|at| [at / 9, at / 3 % 3, at % 3]) {
        let found = moves(&game, &position);
        position.sort();
        assert_eq!(found, format!("sort -> {position:?}"));
    }
}

#[test]
fn a_sum_has_any_number_of_parts() {
    let game = game(
        "state n in 0..9\nmove two -> [n - 2] + [1]\nmove all -> sum([x] for x in 1..n)\nmove mix if n > 2 -> [0] + sum([x] for x in [1, 1])",
    );
    assert_eq!(
        moves(&game, &[3]),
        "two -> [1] + [1]; all -> [1] + [2]; mix -> [0] + [1] + [1]"
    );
    // A part below its axis cancels the move. A sum of no parts is a game that is over.
    assert_eq!(moves(&game, &[1]), "all -> ");
    assert_eq!(solve(&game, &[1]).unwrap().grundy(), Some(1));
}

#[test]
fn a_computed_position_must_have_every_coordinate() {
    let error = solve(&game("state n in 0..99\nmove spell -> digits(n)"), &[10]).unwrap_err();
    assert_mentions(
        error.message(),
        "fails at n=10: the position has 2 coordinate",
    );
}

#[test]
fn the_first_end_line_that_holds_counts() {
    let game = game(
        "state n in 0..=4\ndraw if n == 0\nwin if n <= 1\nlose if n <= 3\nmove take -> [n / (n - 3) - 1]",
    );
    // The move would divide by zero at 3, where the game is over.
    assert_eq!(values(&game), "draw, win, lose, lose, win");
}

#[test]
fn misere_changes_only_who_wins_without_a_move() {
    assert_eq!(values(&game(TAKE)), "lose, win, win, lose, win");
    assert_eq!(
        values(&game(&format!("{TAKE}misere"))),
        "win, lose, win, win, lose"
    );
    assert_eq!(
        values(&Game::new(TAKE, &Settings::new().misere(true)).unwrap()),
        "win, lose, win, win, lose"
    );
    assert_eq!(
        values(&game(&format!("{TAKE}misere\nlose if n == 0"))),
        "lose, win, win, lose, win"
    );
}

#[test]
fn the_kind_of_value_comes_from_the_setting_then_the_line_then_the_moves() {
    assert_eq!(
        values(&game(&format!("{TAKE}value grundy"))),
        "lose 0, win 1, win 2, lose 0, win 1"
    );
    let asked = Game::new(
        &format!("{TAKE}value grundy"),
        &Settings::new().value(ValueKind::Outcome),
    );
    assert_eq!(asked.unwrap().value_kind(), ValueKind::Outcome);
    assert_eq!(
        values(&game(SPLIT)),
        "lose 0, lose 0, win 1, lose 0, win 1, lose 0"
    );
    let outcomes = game(&format!("{SPLIT}value outcome"));
    assert_eq!(
        (outcomes.value_kind(), outcomes.solved_valuation().kind()),
        (ValueKind::Outcome, ValueKind::Grundy)
    );
}

#[test]
fn the_winner_hurries_and_the_loser_stalls() {
    let game = game("state n in 0..=6\nvalue remoteness\nmove take for k in [1, 3] -> [n - k]");
    assert_eq!(
        values(&game),
        "lose 0, win 1, lose 2, win 1, lose 2, win 3, lose 4"
    );
    let drawn = crate::game(
        "state n in 0..=2\nvalue remoteness\ndraw if n == 0\nwin if n == 1\nmove take -> [n - 1]",
    );
    assert_eq!(values(&drawn), "draw, win 0, lose 1");
}

#[test]
fn values_without_a_sound_meaning_are_refused() {
    let grundy = format!("{TAKE}value grundy\n");
    let outcomes = format!("{SPLIT}value outcome\n");
    for rules in [&grundy, SPLIT, &outcomes] {
        for (line, reason) in [
            ("misere", "misère"),
            ("win if n == 1", "`win if`"),
            ("draw if n == 1", "`draw if`"),
        ] {
            let error = refusal(&format!("{rules}{line}"));
            assert_mentions(error.message(), reason);
            assert_eq!(error.line(), Some(rules.lines().count() + 1));
        }
        assert_mentions(
            Game::new(rules, &Settings::new().misere(true))
                .unwrap_err()
                .message(),
            "misère",
        );
        assert_eq!(
            solve(&game(&format!("{rules}lose if n == 2")), &[2])
                .unwrap()
                .grundy(),
            Some(0)
        );
    }
    assert_mentions(
        refusal(&format!("{SPLIT}value remoteness")).message(),
        "remoteness is refused with sums",
    );
}

#[test]
fn openings_name_starting_positions() {
    for numbers in ["1..=3", "[1, 2, 3]"] {
        let game = game(&format!(
            "state a, b in 0..9\nopening n in {numbers} -> [n, n - 1]"
        ));
        let (mut walker, mut position, mut all) = (Walker::new(&game), Vec::new(), Vec::new());
        assert_eq!(
            (walker.opening(3, &mut position), &position[..]),
            (Ok(true), &[3, 2][..])
        );
        assert_eq!(
            [0, 4].map(|n| walker.opening(n, &mut position)),
            [Ok(false), Ok(false)]
        );
        let listed = walker.openings(|n, position| {
            all.push((n, position[1]));
            true
        });
        assert_eq!((listed, all), (Ok(()), vec![(1, 0), (2, 1), (3, 2)]));
    }
}

#[test]
fn a_target_below_an_axis_is_not_a_move() {
    // Not even when an end line holds there, or another coordinate is too high.
    let game = game("state a, b in 2..=5\nlose if a < 2\nmove shift -> [a - 1, b + 1]");
    assert_eq!(moves(&game, &[2, 5]), "");
    assert_eq!(solve(&game, &[2, 2]).unwrap().outcome(), Outcome::Lose);
}

#[test]
fn any_other_target_outside_needs_an_end_line() {
    for shape in ["state n in 1..=4", "state n in 1..=9\nwhere n <= 4"] {
        let rules = "move double for k in [2] -> [n * k]";
        for (end, outcome) in [
            ("lose", Outcome::Win),
            ("win", Outcome::Lose),
            ("draw", Outcome::Draw),
        ] {
            let game = game(&format!("{shape}\n{end} if n > 4\n{rules}"));
            assert_eq!(solve(&game, &[3]).unwrap().outcome(), outcome);
        }
        let error = solve(&game(&format!("{shape}\nlose if n > 6\n{rules}")), &[3]).unwrap_err();
        assert_eq!(
            error.message(),
            "`double k=2` leads from n=3 to n=6, which is outside the table"
        );
    }
}

#[test]
fn an_octal_digit_says_what_a_take_may_leave() {
    let octal = |code| game(&octal_rules(code).unwrap());
    assert_eq!(
        [1, 2].map(|n| moves(&octal("0.1"), &[n])),
        ["take k=1 -> [0]", ""]
    );
    assert_eq!(
        [2, 3].map(|n| moves(&octal(".02"), &[n])),
        ["", "take k=2 -> [1]"]
    );
    assert_eq!(
        [2, 3].map(|n| moves(&octal("0.40"), &[n])),
        ["", "split k=1 left=1 -> [1] + [1]"]
    );
    assert_eq!(moves(&octal("4."), &[2]), "split k=0 left=1 -> [1] + [1]");
    for code in [
        "0.8",
        "77",
        "1.7",
        "0.",
        "0.00",
        "0.7.7",
        "",
        "0.７",
        &format!("0.{}", "7".repeat(257)),
    ] {
        assert_mentions(
            octal_rules(code).unwrap_err().message(),
            "is not an octal code",
        );
    }
}
