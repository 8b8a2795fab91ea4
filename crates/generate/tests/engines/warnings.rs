//! Rules that silently do nothing, in tables that are searched and in ones that need a proof.

use pilebase_generate::internal::warnings;
use pilebase_generate::{Game, Settings};

fn messages(size: i64, rules: &str) -> Vec<String> {
    let game = Game::new(&format!("param size = {size}\nstate n in 0..=size\n{rules}"), &Settings::new()).unwrap();
    warnings(&game).iter().map(|warning| warning.message().to_owned()).collect()
}

#[test]
fn a_line_that_does_nothing_is_named() {
    for size in [50, 1 << 30] {
        let take = "move take -> [n - 1]\n";
        assert_eq!(messages(size, &format!("{take}lose if n < 0")), ["this `lose if` line never decides a position"]);
        assert_eq!(
            messages(size, &format!("{take}lose if n < 5\nwin if n == 3")),
            ["this `win if` line never decides a position"]
        );
        assert_eq!(messages(size, &format!("{take}move far -> [n - size - 1]")), ["`far` is never legal"]);
        assert_eq!(
            messages(size, &format!("{take}lose if n < 9\nmove low if n == 4 -> [0]")),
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
