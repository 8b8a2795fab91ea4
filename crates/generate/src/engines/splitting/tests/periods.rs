//! Proved periods against the values that the engine and the definition give.

use pilebase::{Period, Theorem};

use super::*;

fn prove(heaps: &Heaps, value: impl Fn(usize) -> u32) -> Option<Period> {
    crate::period::prove(heaps, value).unwrap()
}

fn found(heaps: &Heaps) -> Option<(i64, u64)> {
    let values = solved(heaps);
    prove(heaps, |at| values[at]).map(|period| (period.preperiod(), period.length()))
}

/// 1 for a win. Ended heaps are wins and losses by turns.
fn misere_outcomes(heaps: &Heaps) -> Vec<u32> {
    let mut wins = Vec::new();
    for heap in heaps.low..=heaps.high {
        let moves = heaps
            .singles
            .iter()
            .filter(|single| single.from.contains(&heap));
        let reached: Vec<u32> = moves
            .map(|single| wins[heap - single.take - heaps.low])
            .collect();
        let ended = heaps.ended.iter().any(|range| range.contains(&heap));
        wins.push(u32::from(if ended {
            heap % 2 == 0
        } else {
            reached.is_empty() || reached.contains(&0)
        }));
    }
    wins
}

#[test]
fn octal_games_have_their_known_periods() {
    // As ogsolve 0.0.7 gives them.
    let known = [
        ("0.77", 71, 12),
        ("0.07", 53, 34),
        ("0.137", 52, 34),
        ("0.156", 3479, 349),
        ("0.127", 46578, 4),
        ("0.16", 105_351, 149_459),
    ];
    for (code, preperiod, period) in known {
        // The theorem needs the heaps below this, and no fewer.
        let needed = 2 * (preperiod + period) + code.rfind(['4', '5', '6', '7']).unwrap() - 1;
        let heaps = octal(code, needed - 1);
        let values = solved(&heaps);
        let proved = Period::new(preperiod as i64, period as u64, Theorem::GuySmith);
        assert_eq!(prove(&heaps, |at| values[at]), Some(proved), "{code}");
        assert_eq!(
            prove(&octal(code, needed - 2), |at| values[at]),
            None,
            "{code}"
        );
    }
}

#[test]
fn a_proved_period_is_the_least_and_holds_far_past_the_table() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut proofs = [0, 0];
    for _ in 0..1500 {
        let far = random_heaps(&mut random, 500);
        let misere = far.splits.is_empty() && random.bool();
        let values = if misere {
            misere_outcomes(&far)
        } else {
            brute_force(&far)
        };
        // The shortest table that gives a proof is the likeliest to give a wrong one.
        let proof = (0..150).find_map(|top| {
            prove(
                &Heaps {
                    high: far.low + top,
                    ..far.clone()
                },
                |at| values[at],
            )
        });
        let Some(proof) = proof else { continue };
        let (first, period) = (
            proof.preperiod() as usize - far.low,
            proof.length() as usize,
        );
        let holds = |first: usize, period: usize| {
            values[first..values.len() - period] == values[first + period..]
        };
        assert!(holds(first, period), "{proof:?} of {far:?}");
        assert!(
            first == 0 || !holds(first - 1, period),
            "{proof:?} of {far:?}"
        );
        assert!(
            (1..period).all(|shorter| !holds(first, shorter)),
            "{proof:?} of {far:?}"
        );
        proofs[usize::from(proof.theorem() == Theorem::GuySmith)] += 1;
    }
    assert!(proofs.iter().all(|&count| count > 100), "{proofs:?}");
}

#[test]
fn a_huge_table_is_hardly_read() {
    // Taking 1, 3 or 4 gives 0 1 0 1 2 3 2 over and over.
    let value = |at: usize| {
        if at < 1000 {
            [0, 1, 0, 1, 2, 3, 2][at % 7]
        } else {
            panic!("read heap {at}")
        }
    };
    assert_eq!(
        prove(&subtraction([1, 3, 4], 1_000_000_000), value),
        Some(Period::new(0, 7, Theorem::Window))
    );
}

#[test]
fn rules_that_change_past_the_table_prove_nothing() {
    let plain = subtraction([1, 2], 100);
    assert_eq!(found(&plain), Some((0, 3)));
    assert_eq!(
        found(&Heaps {
            ended: vec![500..=500],
            ..plain.clone()
        }),
        None
    );
    for from in [500..=usize::MAX, 4..=500] {
        let mut heaps = plain.clone();
        heaps.singles.push(Single { from, take: 4 });
        assert_eq!(found(&heaps), None);
    }
}

#[test]
fn a_gap_proves_nothing() {
    assert_eq!(prove(&grundys_game(1000), |_| 0), None);
}
