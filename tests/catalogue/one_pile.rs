//! Games on one number.

use pilebase::Outcome::{Lose, Win};

use crate::{assert_grundy, assert_losses, checks, losses, values};

checks! {
    /// A pile reaches every residue modulo `most + 1` but its own.
    fn bachet(game) {
        assert_losses(&game.solve(), |[n]| n % 11 == 0);
        assert_grundy(
            &game.set("most", 300).set("size", 2000).grundy().solve(),
            |[n]| n % 301,
        );
        assert_losses(
            &game
                .set("most", 3)
                .with(|settings| settings.misere(true))
                .solve(),
            |[n]| n % 4 == 1,
        );
    }

    /// Subtracting the last digit reaches a multiple of ten, and no move leads from one to another.
    fn digits(game) {
        assert_losses(&game.set("size", 100_000).solve(), |[n]| n % 10 == 0);
    }

    /// The Grundy value is the number of twos in n: a move changes it, and taking 2^j leaves j of
    /// them.
    fn divisors(game) {
        assert_grundy(&game.grundy().solve(), |[n]| n.trailing_zeros().into());
    }

    /// UVa 847.
    fn multiply(game) {
        for (goal, outcome) in [(162, Win), (100, Win), (17, Lose), (200, Lose), (300, Lose)] {
            assert_eq!(
                game.set("goal", goal).solve().outcome(&[1]).unwrap(),
                outcome,
                "goal {goal}"
            );
        }
    }

    /// 1, 2 and 3 may be taken, and no multiple of 4.
    fn primes(game) {
        assert_losses(&game.solve(), |[n]| n % 4 == 0);
        assert_grundy(&game.set("size", 2000).grundy().solve(), |[n]| n % 4);
    }

    fn squares(game) {
        let game = game.set("size", 95);
        // OEIS A030193.
        assert_eq!(
            losses(&game.solve()),
            [
                0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44, 52, 57, 62, 65, 67, 72, 85, 95
            ]
        );
        // OEIS A014586.
        let known = [
            0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 2, 3, 4,
            5,
        ];
        assert_eq!(values(&game.grundy().solve())[..30], known);
    }

    /// CSES 1729 poses this game. A move looks back at most 4, so seven values that repeat once
    /// repeat for ever.
    fn subtraction(game) {
        assert_losses(&game.solve(), |[n]| n % 7 == 0 || n % 7 == 2);
        assert_grundy(&game.set("size", 1000).grundy().solve(), |[n]| {
            [0, 1, 0, 1, 2, 3, 2][n as usize % 7]
        });
        // With odd takes only, every move changes the parity.
        assert_losses(
            &game.set("size", 10_000).set("takes", "1,7,65,513").solve(),
            |[n]| n % 2 == 0,
        );
    }
}
