//! Games on several axes.

use std::iter::successors;

use pilebase::Outcome;

use crate::{assert_grundy, assert_losses, checks, grundy, loses, positions};

checks! {
    /// LeetCode 913.
    fn cat_and_mouse(game) {
        assert_eq!(game.solve().outcome(&[1, 2, 0]).unwrap(), Outcome::Draw);
        assert_eq!(
            game.set("graph", "[[1,3],[0],[3],[0,2]]")
                .solve()
                .outcome(&[1, 2, 0])
                .unwrap(),
            Outcome::Win
        );
    }

    fn chomp3(game) {
        let table = game.set("size", 40).solve();
        let lost = |bottom| {
            positions(&table)
                .filter(|at| at[2] == bottom && loses(&table, at))
                .collect::<Vec<[i64; 3]>>()
        };
        // OEIS A147983.
        assert_eq!(lost(3), [[5, 5, 3], [6, 3, 3], [7, 4, 3]]);
        // On two rows, the winner keeps the top one longer by one.
        assert_eq!(
            lost(0),
            (1..=40).map(|top| [top, top - 1, 0]).collect::<Vec<_>>()
        );
    }

    fn euclid(game) {
        let table = game.set("size", 300).solve();
        // Project Euler 325.
        let lost =
            positions(&table).filter(|&[a, b]| 0 < a && a < b && b <= 10 && loses(&table, &[a, b]));
        assert_eq!(lost.map(|[a, b]| a + b).sum::<i64>(), 211);
        // Unequal numbers lose when their ratio is below the golden ratio.
        assert_losses(&table, |[a, b]| {
            let (small, large) = (a.min(b), a.max(b));
            small == 0 || small < large && large * large < large * small + small * small
        });
    }

    /// Whinihan's theorem: a position loses when the limit is below the least term of its
    /// Zeckendorf sum.
    fn fibonacci(game) {
        let terms: Vec<i64> = successors(Some((1, 2)), |&(a, b)| Some((b, a + b)))
            .map(|(a, _)| a)
            .take(20)
            .collect();
        let greatest_term = |stones: i64| *terms.iter().rfind(|&&term| term <= stones).unwrap();
        let least_term = |mut stones: i64| {
            while stones > greatest_term(stones) {
                stones -= greatest_term(stones);
            }
            stones
        };
        assert_losses(&game.set("size", 250).solve(), |[stones, limit]| {
            stones == 0 || limit < least_term(stones)
        });
    }

    /// Bouton's theorem.
    fn nim(game) {
        assert_losses(&game.set("size", 35).solve(), |[a, b, c]| a ^ b ^ c == 0);
        assert_grundy(&game.set("size", 20).grundy().solve(), |[a, b, c]| {
            a ^ b ^ c
        });
    }

    /// AtCoder ABC059 D. A move changes the difference by a multiple of 3, so it can always
    /// bring it into -1..=1 and never keep it there.
    fn take_and_put(game) {
        assert_losses(&game.solve(), |[x, y]| (x - y).abs() <= 1);
    }

    /// Project Euler 260.
    fn three_piles(game) {
        let table = game.solve();
        let lost =
            positions(&table).filter(|&[a, b, c]| a <= b && b <= c && loses(&table, &[a, b, c]));
        assert_eq!(lost.map(|[a, b, c]| a + b + c).sum::<i64>(), 173_895);
    }

    fn wythoff(game) {
        // OEIS A000201 and A001950: the k-th pair is floor(k * phi) and that plus k.
        assert_losses(&game.set("size", 200).solve(), |[a, b]| {
            let k = (a - b).abs();
            a.min(b) == (k + (5 * k * k).isqrt()) / 2
        });
        // OEIS A047708.
        let table = game.set("size", 9).grundy().solve();
        assert_eq!(
            (0..10).map(|n| grundy(&table, &[n, n])).collect::<Vec<_>>(),
            [0, 2, 1, 6, 7, 8, 3, 5, 4, 16]
        );
    }
}
