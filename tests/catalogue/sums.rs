//! Games whose moves leave independent parts, and octal codes.

use pilebase::Table;
use pilebase_generate::{Game, Generator, Settings};
use pilebase_rules::octal::octal_rules;

use crate::{assert_grundy, checks, grundy as value, loses, losses, positions, values};

fn octal(code: &str, size: i64) -> Table {
    let game = Game::new(
        &octal_rules(code).unwrap(),
        &Settings::new().set("size", size),
    )
    .unwrap();
    Generator::new().solve(&game).unwrap()
}

/// Asserts that the values repeat from this heap and no earlier one.
#[track_caller]
fn assert_period(table: &Table, preperiod: usize, period: usize) {
    let values = values(table);
    let last_break = (0..values.len() - period).rfind(|&n| values[n] != values[n + period]);
    assert_eq!(last_break, Some(preperiod - 1));
}

checks! {
    fn cutting(game) {
        let table = game.solve();
        // A strip that can be cut one way only is Dawson's chess on its lines, less the outer two.
        let dawson = octal("0.137", 100);
        for [width, height] in positions(&table) {
            if height <= 3 {
                assert_eq!(
                    value(&table, &[width, height]),
                    value(&dawson, &[(width - 3).max(0)]),
                    "{width}"
                );
            }
            assert_eq!(
                value(&table, &[width, height]),
                value(&table, &[height, width])
            );
            // Halving a piece wins, by copying the other player from then on.
            assert!(
                width < 4 || width % 2 == 1 || !loses(&table, &[width, height]),
                "{width} by {height}"
            );
        }
    }

    /// The octal game 0.137, with the period that ogsolve 0.0.7 gives.
    fn dawson(game) {
        let table = game.solve();
        assert_period(&table, 52, 34);
        assert_eq!(values(&table), values(&octal("0.137", 1000)));
    }

    /// OEIS A002186, and the period that ogsolve 0.0.7 gives for 0.77.
    fn kayles(game) {
        let table = game.solve();
        assert_eq!(
            values(&table)[..24],
            [
                0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7
            ]
        );
        assert_period(&table, 71, 12);
    }

    /// Lasker's theorem: a pile is its own value, but 4k + 3 and 4k + 4 change places.
    fn lasker(game) {
        assert_grundy(&game.solve(), |[n]| {
            [(n - 1).max(0), n, n, n + 1][n as usize % 4]
        });
    }

    /// OEIS A036685. CSES 2207 poses this game.
    fn grundy(game) {
        let lost = losses(&game.solve());
        assert_eq!(
            lost[..18],
            [
                0, 1, 2, 4, 7, 10, 20, 23, 26, 50, 53, 270, 273, 276, 282, 285, 288, 316
            ]
        );
        assert_eq!(lost.last(), Some(&1222));
    }
}

/// As ogsolve 0.0.7 gives them.
#[test]
fn octal_codes_have_their_known_periods() {
    let known = [
        ("0.77", 71, 12),
        ("0.07", 53, 34),
        ("0.137", 52, 34),
        ("0.156", 3479, 349),
        ("0.127", 46578, 4),
        ("0.16", 105_351, 149_459),
    ];
    for (code, preperiod, length) in known {
        let table = octal(code, 2 * (preperiod + length) + 10);
        assert_period(&table, preperiod as usize, length as usize);
        let period = table.period().unwrap().expect(code);
        assert_eq!(
            (period.preperiod(), period.length() as i64),
            (preperiod, length),
            "{code}"
        );
    }
}

/// As ogsolve 0.0.7 gives them.
#[test]
#[ignore = "slow without optimisation: cargo test --release --test catalogue -- --ignored"]
fn unsolved_octal_codes_at_a_million() {
    for (code, known) in [("0.6", 180), ("0.161", 9)] {
        assert_eq!(
            value(&octal(code, 1_000_000), &[1_000_000]),
            known,
            "{code}"
        );
    }
}
