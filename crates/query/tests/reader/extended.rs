//! Answers past the edge, against closed forms.

use pilebase::Outcome;

use crate::*;

/// Numbers of every length up to 63 bits.
fn number(random: &mut fastrand::Rng) -> i64 {
    random.i64(0..) >> random.u32(..63)
}

fn is_lost(outcome: Result<Outcome, Error>) -> bool {
    outcome.unwrap() == Outcome::Lose
}

#[test]
fn wythoff_loses_on_the_golden_pairs_alone() {
    let (table, mut random) = (open(WYTHOFF), fastrand::Rng::with_seed(1));
    let extended = table.extended().unwrap();
    for _ in 0..2000 {
        let gap = number(&mut random) / 3;
        let low = ((gap as u128 + (5 * (gap as u128).pow(2)).isqrt()) / 2) as i64;
        assert!(is_lost(extended.outcome(&[low, low + gap])), "{gap}");
        assert!(is_lost(extended.outcome(&[low + gap, low])), "{gap}");
        assert!(!is_lost(extended.outcome(&[low + 1, low + gap])), "{gap}");
    }
}

#[test]
fn nim_has_the_xor_of_its_piles() {
    let (table, mut random) = (open(NIM), fastrand::Rng::with_seed(2));
    for _ in 0..2000 {
        let [a, b, c] = [(); 3].map(|()| number(&mut random));
        let value = table.extended().unwrap().value(&[a, b, c]).unwrap();
        assert_eq!(value.wide_grundy(), Some((a ^ b ^ c) as u64));
        assert_eq!(value.grundy(), u32::try_from(a ^ b ^ c).ok());
    }
}

#[test]
fn lasker_swaps_the_last_two_of_every_four() {
    let (table, mut random) = (open(LASKER), fastrand::Rng::with_seed(3));
    let heaps = (0..2000).map(|_| number(&mut random).max(1));
    for heap in heaps.chain([i64::MAX - 1, i64::MAX]) {
        let expected = (heap as u64).checked_add_signed([-1, 0, 0, 1][heap as usize % 4]);
        let value = table.extended().unwrap().value(&[heap]).unwrap();
        assert_eq!(value.wide_grundy(), expected);
    }
}

#[test]
fn moore_loses_where_each_bit_comes_a_multiple_of_three_times() {
    let (table, mut random) = (open(MOORE), fastrand::Rng::with_seed(4));
    let extended = table.extended().unwrap();
    for _ in 0..2000 {
        let mut piles = [0; 4];
        for bit in (0..63).filter(|_| random.bool()).collect::<Vec<_>>() {
            let spared = random.usize(..4);
            (0..4).for_each(|at| piles[at] |= i64::from(at != spared) << bit);
        }
        assert!(is_lost(extended.bag_outcome(&piles)), "{piles:?}");
        piles[0] ^= 1 << random.u32(..63);
        assert!(!is_lost(extended.bag_outcome(&piles)), "{piles:?}");
    }
    assert!(extended.bag_outcome(&[9; 5]).is_err());
}

#[test]
fn a_period_is_served_too() {
    let table = open(KAYLES);
    let extended = table.extended().unwrap();
    assert!(extended.passes_edge());
    assert_eq!(extended.value(&[10i64.pow(12)]).unwrap().grundy(), Some(1));
}

#[test]
fn the_plain_calls_end_at_the_edge_and_so_does_a_table_without_a_proof() {
    let is_outside = |answer| matches!(answer, Err(Error::Outside { .. }));
    assert!(is_outside(open(WYTHOFF).value(&[21, 0])));
    assert!(is_outside(open(WYTHOFF).checked().value(&[21, 0])));
    assert!(is_outside(open(MOORE).bag_value(&[4])));
    assert!(is_outside(
        open(WYTHOFF).extended().unwrap().value(&[-1, 99])
    ));
    assert!(is_outside(open(MERGE).extended().unwrap().value(&[0, 999])));
    assert!(!open(MERGE).extended().unwrap().passes_edge());
}

#[test]
fn an_automaton_of_a_later_kind_is_passed_over_and_a_broken_one_is_damage() {
    let section = open(WYTHOFF).automaton().unwrap().to_vec();
    let with = |section: &[u8]| replace(WYTHOFF, head::AUTOMATON, section);
    let later = with(&[&[9], &section[1..]].concat());
    assert!(!open(&later).extended().unwrap().passes_edge());
    assert_eq!(open(&later).outcome(&[3, 5]).unwrap(), Outcome::Lose);
    let cut = with(&section[..section.len() / 2]);
    assert!(matches!(open(&cut).extended(), Err(Error::Damaged { .. })));
}
