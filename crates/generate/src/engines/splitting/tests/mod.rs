//! The engine against the definition of a Grundy value, and games for the tests of periods.

mod periods;

use std::ops::ControlFlow;

use super::*;
use crate::plan::heaps::{Single, Split};

fn subtraction(takes: impl IntoIterator<Item = usize>, high: usize) -> Heaps {
    let singles = takes
        .into_iter()
        .map(|take| Single {
            from: take..=usize::MAX,
            take,
        })
        .collect();
    Heaps {
        high,
        singles,
        ..Heaps::default()
    }
}

fn octal(code: &str, high: usize) -> Heaps {
    let mut heaps = Heaps {
        high,
        ..Heaps::default()
    };
    for (take, digit) in code
        .chars()
        .filter_map(|digit| digit.to_digit(8))
        .enumerate()
    {
        heaps.singles.extend((digit & 1 != 0).then_some(Single {
            from: take..=take,
            take,
        }));
        heaps.singles.extend((digit & 2 != 0).then_some(Single {
            from: take + 1..=usize::MAX,
            take,
        }));
        heaps.splits.extend((digit & 4 != 0).then_some(Split {
            from: 0,
            take,
            least: 1,
            gap: 0,
        }));
    }
    heaps
}

fn grundys_game(high: usize) -> Heaps {
    Heaps {
        high,
        splits: vec![Split {
            from: 0,
            take: 0,
            least: 1,
            gap: 1,
        }],
        ..Heaps::default()
    }
}

/// A game on `length` heaps that may use every field.
fn random_heaps(random: &mut fastrand::Rng, length: usize) -> Heaps {
    let sometimes = |random: &mut fastrand::Rng, most: usize| {
        if random.u8(..4) == 0 {
            random.usize(..=most)
        } else {
            0
        }
    };
    let low = sometimes(random, 5);
    let mut heaps = Heaps {
        low,
        high: low + length - 1,
        ..Heaps::default()
    };
    for _ in 0..sometimes(random, 3) {
        let start = low + random.usize(..40);
        heaps.ended.push(start..=start + random.usize(..4));
    }
    for _ in 0..random.usize(..5) {
        let take = random.usize(1..8);
        let start = low + take + sometimes(random, 40);
        let end = if random.u8(..4) == 0 {
            start + sometimes(random, 60)
        } else {
            usize::MAX
        };
        heaps.singles.push(Single {
            from: start..=end,
            take,
        });
    }
    for _ in 0..random.usize(..3) {
        let take = random.usize(..5);
        let least = (low + random.usize(..2) + sometimes(random, 20)).max(usize::from(take == 0));
        heaps.splits.push(Split {
            from: sometimes(random, 60),
            take,
            least,
            gap: sometimes(random, 4),
        });
    }
    heaps
}

fn brute_force(heaps: &Heaps) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for heap in heaps.low..=heaps.high {
        let value = |heap: usize| values[heap - heaps.low] as usize;
        let mut seen = vec![false; 2 * values.len() + 2];
        if !heaps.ended.iter().any(|range| range.contains(&heap)) {
            for single in heaps
                .singles
                .iter()
                .filter(|single| single.from.contains(&heap))
            {
                seen[value(heap - single.take)] = true;
            }
            for split in heaps.splits.iter().filter(|split| heap >= split.from) {
                for small in
                    (split.least..).take_while(|small| 2 * small + split.gap + split.take <= heap)
                {
                    seen[value(small) ^ value(heap - split.take - small)] = true;
                }
            }
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u32);
    }
    values
}

fn solved(heaps: &Heaps) -> Buffer<u32> {
    solve(heaps, Simd::best(), &Monitor::new(None, 0)).unwrap()
}

fn check(heaps: &Heaps) {
    let expected = brute_force(heaps);
    for simd in Simd::available() {
        let values = solve(heaps, simd, &Monitor::new(None, 0)).unwrap();
        let wrong = (0..expected.len()).find(|&at| values[at] != expected[at]);
        assert_eq!(
            (values.len(), wrong),
            (expected.len(), None),
            "{simd:?} on {heaps:?}"
        );
    }
}

#[test]
fn random_games_match_the_definition() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..400 {
        let length = random.usize(1..if round % 10 == 0 { 4000 } else { 700 });
        check(&random_heaps(&mut random, length));
    }
}

#[test]
fn sparse_and_dense_games_match_the_definition() {
    for code in [
        "0.6", "0.161", "0.16", "0.56", "0.007", "0.106", "0.104", "0.644", "4.045",
    ] {
        check(&octal(code, 8000));
    }
    check(&grundys_game(12_000));
}

#[test]
fn many_long_takes_match_the_definition() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..30 {
        let mut heaps = random_heaps(&mut random, 1500);
        for _ in 0..random.usize(..1200) {
            let take = random.usize(1..900);
            let start = heaps.low + take + random.usize(..40);
            let end = if random.bool() {
                start + random.usize(..700)
            } else {
                usize::MAX
            };
            heaps.singles.push(Single {
                from: start..=end,
                take,
            });
        }
        check(&heaps);
    }
}

#[test]
fn laskers_nim_outgrows_a_byte() {
    let mut heaps = subtraction(1..=1200, 1200);
    heaps.splits.push(Split {
        from: 0,
        take: 0,
        least: 1,
        gap: 0,
    });
    // Lasker's theorem: a heap is its own value, but 4k + 3 and 4k + 4 change places.
    let expected = (0..=1200)
        .map(|heap: u32| [heap.saturating_sub(1), heap, heap, heap + 1][heap as usize % 4]);
    assert!(solved(&heaps).iter().copied().eq(expected));
}

#[test]
fn nim_outgrows_two_bytes() {
    let mut heaps = subtraction(1..=65_600, 65_600);
    heaps.splits.push(Split {
        from: 65_600,
        take: 0,
        least: 1,
        gap: 0,
    });
    let values = solved(&heaps);
    // Only the last heap splits. 65,536 ^ 64 is its own size, and no XOR exceeds the sum.
    assert!(values.iter().copied().eq((0..65_600).chain([65_601])));
}

#[test]
fn heaps_may_start_far_from_zero() {
    let low = usize::MAX / 2 - 100;
    let singles = vec![Single {
        from: low + 1..=usize::MAX,
        take: 1,
    }];
    let splits = vec![Split {
        from: 0,
        take: 1,
        least: low,
        gap: 0,
    }];
    let values = solved(&Heaps {
        low,
        high: low + 99,

        singles,
        splits,
        ..Heaps::default()
    });
    assert!(values.iter().copied().eq((0..100).map(|index| index % 2)));
}

#[test]
fn a_long_run_can_be_cancelled() {
    let result = solve(
        &octal("0.007", 5_000_000),
        Simd::best(),
        &Monitor::new(Some(&|_| ControlFlow::Break(())), 0),
    );
    assert!(matches!(result, Err(Error::Cancelled)));
}
