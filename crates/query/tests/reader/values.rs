//! Every position of every fixture, against closed forms and published values.

use pilebase::Outcome::{Draw, Lose, Win};
use pilebase::format::head::PERIOD;
use pilebase::{Error, Layout, Outcome, Period, Table, Theorem, Value, ValueKind};

use crate::*;

fn lose_if(lost: bool) -> Outcome {
    if lost { Lose } else { Win }
}

/// Tries the whole box and a rim around it, through each kind of lookup. `None` means left out by
/// `where`.
fn check_grid(bytes: &[u8], expected: impl Fn(i64, i64) -> Option<Value>) {
    let (table, checked) = (open(bytes), open(bytes).checked());
    let (view, [first, second]) = (table.view::<2>().unwrap(), table.axes()) else {
        panic!("two axes")
    };
    for a in first.low() - 1..=first.high() + 1 {
        for b in second.low() - 1..=second.high() + 1 {
            let inside = (first.low()..=first.high()).contains(&a)
                && (second.low()..=second.high()).contains(&b);
            let expected = inside.then(|| expected(a, b));
            for found in [
                table.value(&[a, b]),
                checked.value(&[a, b]),
                view.value([a, b]),
            ] {
                match (found, expected) {
                    (Ok(found), Some(Some(expected))) => assert_eq!(found, expected, "{a} {b}"),
                    (Err(Error::LeftOut), Some(None)) | (Err(Error::Outside { .. }), None) => {}
                    other => panic!("{a} {b}: {other:?}"),
                }
            }
            assert_eq!(
                view.outcome([a, b]).ok(),
                expected.flatten().map(Value::outcome),
                "{a} {b}"
            );
        }
    }
}

#[test]
fn fixtures_verify_and_describe_themselves() {
    let described = FIXTURES.map(|bytes| {
        let table = open(bytes);
        table.verify().unwrap();
        assert!(table.rules().unwrap().unwrap().starts_with("# "));
        (table.value_kind(), table.axes().len(), table.is_misere())
    });
    use ValueKind::{Grundy, Outcome, Remoteness};
    let expected = [
        (Outcome, 2, false),
        (Outcome, 2, false),
        (Grundy, 1, false),
        (Outcome, 0, true),
        (Outcome, 2, false),
        (Remoteness, 2, false),
        (Outcome, 2, false),
        (Grundy, 3, false),
        (Grundy, 1, false),
        (Outcome, 0, false),
        (Remoteness, 10, false),
        (Grundy, 2, false),
        (Outcome, 18, false),
    ];
    assert_eq!(described, expected);
    assert_eq!(
        [MERGE, DRAWS].map(|bytes| open(bytes).layout()),
        [Layout::Dense; 2]
    );
    assert_eq!(
        [FIBONACCI, REMOTENESS].map(|bytes| open(bytes).layout()),
        [Layout::Compact; 2]
    );
    assert_eq!(
        open(MERGE).parameters().unwrap().collect::<Vec<_>>(),
        [("max_piles", "6"), ("max_stones", "20")]
    );
}

#[test]
fn merge() {
    check_grid(MERGE, |ones, rest| {
        let lost = match rest {
            0 | 2 => ones % 3 == 0,
            1 => (ones + 1) % 3 == 0,
            _ => ones % 2 == 0 && rest % 2 == 0,
        };
        (rest + 2 * ones <= 6 * 21).then_some(Value::from_outcome(lose_if(lost)))
    });
}

/// Whinihan, 1963: a player loses who may not take the smallest Zeckendorf term.
#[test]
fn fibonacci() {
    check_grid(FIBONACCI, |stones, limit| {
        let (mut left, mut smallest) = (stones, i64::MAX);
        for term in [144, 89, 55, 34, 21, 13, 8, 5, 3, 2, 1] {
            if term <= left {
                (left, smallest) = (left - term, term);
            }
        }
        Some(Value::from_outcome(lose_if(limit < smallest)))
    });
}

/// Multiples of three lose, but from the first of them at which a player may pass, all is drawn.
fn pass(safe: i64, n: i64) -> Option<Value> {
    let outcome = if n / 3 * 3 >= safe {
        Draw
    } else {
        lose_if(n % 3 == 0)
    };
    (n + safe <= 600).then_some(Value::from_remoteness(
        outcome,
        (n / 3 * 2 + (n % 3).min(1)) as u32,
    ))
}

#[test]
fn draws() {
    check_grid(DRAWS, |safe, n| {
        pass(safe, n).map(|value| Value::from_outcome(value.outcome()))
    });
}

#[test]
fn remoteness() {
    check_grid(REMOTENESS, pass);
}

#[test]
fn kayles() {
    let mut grundy: Vec<u32> = Vec::new();
    for n in 0..=200usize {
        let splits =
            (1..=n.min(2)).flat_map(|pins| (0..=n - pins).map(move |left| (left, n - pins - left)));
        let reached = splits.fold(0u32, |set, (left, right)| {
            set | 1 << (grundy[left] ^ grundy[right])
        });
        grundy.push(reached.trailing_ones());
    }
    // OEIS A002186.
    assert_eq!(
        grundy[..24],
        [
            0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7
        ]
    );
    let table = open(KAYLES);
    for (n, &expected) in (0..).zip(&grundy) {
        assert_eq!(table.value(&[n]).unwrap(), Value::from_grundy(expected));
        assert_eq!(
            table.view().unwrap().outcome([n]).unwrap(),
            lose_if(expected == 0)
        );
    }
}

#[test]
fn a_period_folds_heaps_into_the_table_or_is_refused() {
    let with = |bytes, period: Period| {
        Table::from_bytes(replace(bytes, PERIOD, &period.to_bytes()))
            .unwrap()
            .period()
    };
    let period = with(KAYLES, Period::new(71, 12, Theorem::GuySmith))
        .unwrap()
        .unwrap();
    assert_eq!(
        [5, 70, 71, 83, 1_000_000, i64::MAX].map(|heap| period.fold(heap)),
        [5, 70, 71, 71, 76, 79]
    );
    for (bytes, preperiod, length) in [
        (KAYLES, 190, 12),
        (KAYLES, -1, 12),
        (KAYLES, 0, u64::MAX),
        (MERGE, 0, 1),
    ] {
        assert!(matches!(
            with(bytes, Period::new(preperiod, length, Theorem::Window)),
            Err(Error::Damaged { .. })
        ));
    }
    assert_eq!(open(MERGE).period().unwrap(), None);
}

/// AtCoder AGC002 E: walk the diagonal of the piles' diagram; the mover wins if an odd way is left
/// to either edge.
#[test]
fn candy_piles() {
    let table = open(CANDY);
    let bags = bags::within(40, 40, 40);
    assert_eq!(bags.len(), 215_308);
    for bag in bags {
        let won = bag
            .iter()
            .zip(0..)
            .take_while(|&(&pile, at)| pile > at)
            .last()
            .is_none_or(|(&pile, at)| {
                let across = bag.iter().filter(|&&other| other > at).count() as i64;
                (pile - at - 1) % 2 == 1 || (across - at - 1) % 2 == 1
            });
        assert_eq!(table.bag_outcome(&bag).unwrap(), lose_if(!won), "{bag:?}");
    }
}
