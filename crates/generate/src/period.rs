//! Proving that the values of a game on one heap repeat for ever.
//!
//! Call the rules *settled* from the first heap past which nothing changes: no end line holds,
//! every move with a last heap has stopped, and every other move has started. Suppose that
//! `v(n) = v(n + p)` for `e <= n < E`, and that the rules are settled from `E`. If heaps `E` and
//! `E + p` reach the same values, they have the same value, and by induction so do all later pairs.
//!
//! - **Moves to one heap** lead to `E - take` and `E + p - take`, which agree if `E - take >= e`.
//!   This is the window theorem. It asks only that a value be a function of the values that the
//!   moves reach, so it holds for outcomes too, in normal and misère play.
//! - **Splits** of `E` and of `E + p` are matched by adding `p` to the larger part, or taking `p`
//!   from it. If `E >= 2 * max(e, least) + p + take`, the larger part of a split of `E` is at least
//!   `e`, and that of a split of `E + p` is at least `max(e, least) + p`, so the match is a legal
//!   split of equal value. This is Guy and Smith's theorem. With a `gap`, taking `p` from the larger
//!   part may leave the parts too close, so nothing is claimed: Grundy's game is not an octal game.
//!
//! With `h` the first unknown heap, `E = h - p`. Both bounds on `e` then say that the last `w` known
//! values also occur `p` heaps earlier, where `w` is the largest take of a move to one heap, or
//! `(h + take) / 2` rounded up for a split. So one string search finds `p`. Every period is a multiple
//! of the least and has the same preperiod, so the least passes whenever any does, and is found first.

use pilebase::{Period, Theorem};

use crate::memory::Buffer;
use crate::plan::heaps::Heaps;

/// The least period and preperiod, if the table proves them. `value(i)` is the code of heap `low + i`.
///
/// `heaps` must describe the game past the table too.
pub(crate) fn prove(heaps: &Heaps, value: impl Fn(usize) -> u32) -> Option<Period> {
    let length = (heaps.high - heaps.low).checked_add(1)?;
    // Prefixes of ..., 1/16, 1/4 and all of the table: an early period is found early, and none costs 4/3 of one pass.
    (0..=length.ilog2() / 2)
        .rev()
        .find_map(|step| prove_from(heaps, length >> (2 * step), &value))
}

/// As [`prove`], from the first `known` values alone.
pub(crate) fn prove_from(
    heaps: &Heaps,
    known: usize,
    value: impl Fn(usize) -> u32,
) -> Option<Period> {
    let unknown = heaps.low.checked_add(known)?;
    let (mut settled, mut window) = (heaps.low, 1);
    for ended in heaps.ended.iter().filter(|range| !range.is_empty()) {
        settled = settled.max(ended.end().checked_add(1)?);
    }
    for single in heaps
        .singles
        .iter()
        .filter(|single| !single.from.is_empty())
    {
        match single.from.end().checked_add(1) {
            Some(stopped) => settled = settled.max(stopped),
            None => {
                (settled, window) = (settled.max(*single.from.start()), window.max(single.take))
            }
        }
    }
    let mut longest = usize::MAX;
    for split in &heaps.splits {
        if split.gap > 0 {
            return None;
        }
        settled = settled.max(split.from);
        window = window.max(unknown.checked_add(split.take)?.div_ceil(2));
        longest = longest.min((unknown.checked_sub(split.take)? / 2).checked_sub(split.least)?);
    }
    longest = longest
        .min(unknown.checked_sub(settled)?)
        .min(known.checked_sub(window)?);

    let period = recurrence(window, longest, |back| value(known - 1 - back))?;
    let first = (0..known - window - period)
        .rfind(|&at| value(at) != value(at + period))
        .map_or(0, |at| at + 1);
    let theorem = if heaps.splits.is_empty() {
        Theorem::Window
    } else {
        Theorem::GuySmith
    };
    Some(Period::new(
        i64::try_from(heaps.low + first).ok()?,
        period as u64,
        theorem,
    ))
}

/// The least shift in `1..=longest` at which the first `window` items occur again (Knuth, Morris and Pratt).
fn recurrence(window: usize, longest: usize, item: impl Fn(usize) -> u32) -> Option<usize> {
    // `border[i]` is the length of the longest proper prefix of the window that ends at item `i`.
    let mut border = Buffer::<usize>::zeroed(window as u64).ok()?;
    let mut matched = 0;
    for at in 1..window + longest {
        let next = item(at);
        while matched > 0 && item(matched) != next {
            matched = border[matched - 1];
        }
        matched += usize::from(item(matched) == next);
        let shift = at + 1 - matched;
        if shift > longest {
            break;
        } else if matched == window {
            return Some(shift);
        } else if at < window {
            border[at] = matched;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::splitting::tests::{
        brute_force, grundys_game, octal, random_heaps, solved, subtraction,
    };
    use crate::plan::heaps::Single;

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
}
