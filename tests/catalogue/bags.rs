//! Games on a bag of piles.

use pilebase::{Outcome, Table};

use crate::{assert_losses, checks};

/// Asserts that the table holds `count` bags, and that exactly the losing ones satisfy `claim`.
#[track_caller]
fn assert_losing_bags(table: &Table, count: u64, claim: impl Fn(&[i64]) -> bool) {
    let (numbering, mut piles) = (&table.head().header.numbering, Vec::new());
    assert_eq!(numbering.cells(), count);
    for cell in 0..count {
        numbering.position(cell, &mut piles);
        assert_eq!(
            table.bag_outcome(&piles).unwrap() == Outcome::Lose,
            claim(&piles),
            "{piles:?}"
        );
    }
}

/// The closed form of HDU 4111. A `rest` of 1 is one more pile of one stone.
fn merge_loses(ones: i64, rest: i64) -> bool {
    match rest {
        0 | 2 => ones % 3 == 0,
        1 => merge_loses(ones + 1, 0),
        _ => ones % 2 == 0 && rest % 2 == 0,
    }
}

checks! {
    /// AtCoder AGC002 E.
    fn candy_piles(game) {
        let table = game.solve();
        for (piles, outcome) in [
            (&[1, 3][..], Outcome::Win),
            (&[1, 2, 1], Outcome::Win),
            (&[1, 2, 3], Outcome::Lose),
        ] {
            assert_eq!(table.bag_outcome(piles).unwrap(), outcome, "{piles:?}");
        }
    }

    fn merge(game) {
        assert_losses(&game.set("max_stones", 50).solve(), |[ones, rest]| {
            merge_loses(ones, rest)
        });
    }

    fn merge_bags(game) {
        assert_losing_bags(&game.solve(), 18_460, |piles| {
            let ones = piles.iter().filter(|&&pile| pile == 1).count() as i64;
            let moves: i64 = piles
                .iter()
                .filter(|&&pile| pile > 1)
                .map(|pile| pile + 1)
                .sum();
            merge_loses(ones, (moves - 1).max(0))
        });
    }

    /// Bouton's theorem: as in normal play, but the other way round when no pile has two stones.
    fn misere_nim(game) {
        assert_losing_bags(&game.solve(), 9296, |piles| {
            piles.iter().fold(0, |xor, pile| xor ^ pile)
                == i64::from(piles.iter().all(|&pile| pile == 1))
        });
    }

    /// Moore's theorem: a bag loses when each binary digit is set in a multiple of three piles.
    fn moore(game) {
        // The ways to choose 4 of the 13 sizes from 0, with repeats.
        assert_losing_bags(&game.solve(), 1820, |piles| {
            (0..4).all(|bit| piles.iter().map(|pile| pile >> bit & 1).sum::<i64>() % 3 == 0)
        });
    }
}
