//! Rules that silently do nothing, in tables that are searched and in ones that need a proof.

use pilebase_generate::inspect::warnings;
use pilebase_generate::{Game, Settings};

fn messages(size: i64, rules: &str) -> Vec<String> {
    let game = Game::new(
        &format!("param size = {size}\nstate n in 0..=size\n{rules}"),
        &Settings::new(),
    )
    .unwrap();
    warnings(&game)
        .iter()
        .map(|warning| warning.message().to_owned())
        .collect()
}

#[test]
fn a_line_that_does_nothing_is_named() {
    for size in [50, 1 << 30] {
        let take = "move take -> [n - 1]\n";
        assert_eq!(
            messages(size, &format!("{take}lose if n < 0")),
            ["this `lose if` line never decides a position"]
        );
        assert_eq!(
            messages(size, &format!("{take}lose if n < 5\nwin if n == 3")),
            ["this `win if` line never decides a position"]
        );
        assert_eq!(
            messages(size, &format!("{take}move far -> [n - size - 1]")),
            ["`far` is never legal"]
        );
        assert_eq!(
            messages(
                size,
                &format!("{take}lose if n < 9\nmove low if n == 4 -> [0]")
            ),
            ["`low` is never legal"]
        );
    }
    assert_eq!(
        messages(50, "move take -> [n - 1]\nlose if n == 0\nmisere"),
        ["misère play changes nothing: every game ends by an end line"]
    );
}

#[test]
fn a_line_that_does_something_is_left_alone() {
    for size in [50, 1 << 30] {
        for rules in [
            "move add -> [n + 1]\nlose if n > size",
            "move take if is_prime(n) -> [n - 1]\nwin if n * n == 49",
            "move take -> [n - 2]\nlose if n == 0\nmisere",
        ] {
            assert_eq!(messages(size, rules), [""; 0], "{rules}");
        }
    }
}

#[test]
fn a_likely_slip_is_named() {
    let overshoot = "`hit k=2` from n=1 is not a move, although a `lose if` line holds at n=-1";
    assert_eq!(
        messages(100, "lose if n <= 0\nmove hit for k in [2, 5] -> [n - k]"),
        [overshoot]
    );
    assert_eq!(
        messages(100, "move half -> [n / 2]"),
        ["`half` leads from n=0 to itself, so that position cannot be lost"]
    );
    assert_eq!(
        messages(100, "move take if n < 2 * 10^5 -> [n - 1]"),
        ["`^` is XOR, not a power"]
    );
    let meant = [
        "lose if n <= 0\nmove hit for k in [2, 5] -> [max(0, n - k)]",
        "lose if n == 0\nmove hit for k in [2, 5] -> [n - k]",
        "state m in 0..=9\nlose if n == 0 or m == 0\nmove hit -> [n - 2, m - 1]",
        "move take if n ^ 2 -> [n - 1]\nmove pass -> [n]",
    ];
    meant
        .iter()
        .for_each(|rules| assert_eq!(messages(100, rules), [""; 0], "{rules}"));
    let refusal = Game::new(
        "param size = 1\nstate n in 0..=size",
        &Settings::new().set("size", "10^6"),
    )
    .unwrap_err();
    assert_eq!(refusal.help(), Some("write `**` for a power, as in 10**6"));
}
