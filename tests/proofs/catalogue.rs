//! The games of the catalogue far past their tables, against the theorems on them.

use fastrand::Rng;
use pilebase::{Outcome, Table, ValueKind};
use pilebase_generate::Settings;

use crate::support::{assert_gives, proof, proved_table, sized, table};

const TRIALS: usize = 2000;

/// A number of any length up to 62 bits.
fn far(rng: &mut Rng) -> i64 {
    rng.i64(0..1 << 62) >> rng.u32(0..62)
}

/// Checks random positions, of which both outcomes must have a fair share.
#[track_caller]
fn assert_loses_where(
    table: &Table,
    position: impl Fn(&mut Rng) -> Vec<i64>,
    loses: impl Fn(&[i64]) -> bool,
) {
    let extended = table.extended().unwrap();
    let mut rng = Rng::with_seed(13);
    let mut losses = 0;
    for _ in 0..TRIALS {
        let position = position(&mut rng);
        let outcome = match table.axes() {
            [] => extended.bag_outcome(&position),
            _ => extended.outcome(&position),
        };
        let is_lost = outcome.unwrap() == Outcome::Lose;
        assert_eq!(is_lost, loses(&position), "{position:?}");
        losses += usize::from(is_lost);
    }
    assert!(
        (TRIALS / 20..TRIALS * 19 / 20).contains(&losses),
        "{losses}"
    );
}

/// The n-th losing pair of Fraenkel's a-Wythoff, whose lesser pile is the floor of
/// n (2 - a + sqrt(a^2 + 4)) / 2.
fn fraenkel_pair(a: i64, n: i64) -> [i64; 2] {
    let (a, n) = (i128::from(a), i128::from(n));
    let lesser = (n * (2 - a) + ((a * a + 4) * n * n).isqrt()) / 2;
    [lesser as i64, (lesser + a * n) as i64]
}

#[track_caller]
fn assert_fraenkel(table: &Table, a: i64) {
    let near_a_pair = |rng: &mut Rng| {
        let [lesser, greater] = fraenkel_pair(a, far(rng) / (a + 2));
        let mut position = vec![lesser + rng.i64(0..2), greater + rng.i64(0..2)];
        rng.shuffle(&mut position);
        position
    };
    assert_loses_where(table, near_a_pair, |position| {
        let (lesser, greater) = (position[0].min(position[1]), position[0].max(position[1]));
        [lesser, greater] == fraenkel_pair(a, (greater - lesser) / a)
    });
}

#[test]
fn wythoff_loses_on_the_golden_pairs() {
    assert_fraenkel(&proved_table("wythoff", &sized(30)), 1);
}

#[test]
fn its_kin_lose_on_the_metallic_pairs() {
    for a in [2, 3] {
        let rules = format!(
            "param size = 30; state x, y in 0..=size; \
             move first for k in 1..=x -> [x - k, y]; move second for k in 1..=y -> [x, y - k]; \
             move both for k in 1..=x, j in 1..=y if abs(k - j) < {a} -> [x - k, y - j]"
        );
        assert_fraenkel(&proved_table(&rules, &Settings::new()), a);
    }
}

/// The least term of the sum of Fibonacci numbers that the greedy method gives.
fn least_zeckendorf_term(mut number: i64) -> i64 {
    let pairs = std::iter::successors(Some((1_i64, 2_i64)), |&(a, b)| Some((b, a.checked_add(b)?)));
    let mut least = i64::MAX;
    for (term, _) in Vec::from_iter(pairs).into_iter().rev() {
        if term <= number {
            (number, least) = (number - term, term);
        }
    }
    least
}

#[test]
fn fibonacci_nim_loses_below_the_least_zeckendorf_term() {
    let near_the_term = |rng: &mut Rng| {
        let stones = 1 + far(rng) / 2;
        let limit = least_zeckendorf_term(stones) + rng.i64(-2..=1);
        vec![stones, limit.max(1)]
    };
    assert_loses_where(
        &proved_table("fibonacci", &sized(30)),
        near_the_term,
        |own| own[1] < least_zeckendorf_term(own[0]),
    );
}

#[test]
fn merge_goes_by_parity_or_by_thirds() {
    let position = |rng: &mut Rng| {
        let rest = if rng.bool() { far(rng) } else { rng.i64(0..5) };
        vec![far(rng), rest]
    };
    let table = proved_table("merge", &Settings::new());
    assert_loses_where(&table, position, |own| match own[1] {
        0 | 2 => own[0] % 3 == 0,
        1 => own[0] % 3 == 2,
        _ => own[0] % 2 == 0 && own[1] % 2 == 0,
    });
}

#[test]
fn take_and_put_loses_near_the_diagonal() {
    let position = |rng: &mut Rng| {
        let x = far(rng);
        vec![x, (x + rng.i64(-4..=4)).abs()]
    };
    let table = proved_table("take-and-put", &Settings::new());
    assert_loses_where(&table, position, |own| own[0].abs_diff(own[1]) <= 1);
}

#[test]
fn bachet_and_digits_lose_on_multiples() {
    for (game, modulus) in [("bachet", 11), ("digits", 10)] {
        let table = proved_table(game, &sized(200));
        assert_loses_where(&table, |rng| vec![far(rng)], |own| own[0] % modulus == 0);
    }
}

#[test]
fn moores_nim_loses_where_each_bit_is_in_three_piles_or_none() {
    let position = |rng: &mut Rng| {
        let mut piles = vec![0; 4];
        for bit in 0..rng.u32(1..63) {
            let (without, is_used) = (rng.usize(0..4), i64::from(rng.bool()));
            for at in (0..4).filter(|&at| at != without) {
                piles[at] |= is_used << bit;
            }
        }
        piles[0] ^= i64::from(rng.bool()) << rng.u32(0..63);
        piles
    };
    assert_loses_where(&proved_table("moore", &sized(5)), position, |piles| {
        (0..63).all(|bit| piles.iter().map(|pile| pile >> bit & 1).sum::<i64>() % 3 == 0)
    });
}

#[test]
fn grundy_values_are_those_of_bouton_and_lasker() {
    let nim = proved_table("nim", &sized(7).value(ValueKind::Grundy));
    let lasker = proved_table("lasker", &sized(20));
    let grundy = |table: &Table, position: &[i64]| {
        let value = table.extended().unwrap().value(position).unwrap();
        value.wide_grundy().unwrap()
    };
    let mut rng = Rng::with_seed(13);
    for _ in 0..TRIALS {
        let [a, b, c] = [(); 3].map(|()| far(&mut rng));
        assert_eq!(grundy(&nim, &[a, b, c]), (a ^ b ^ c) as u64);
        let n = a + 1;
        let expected = n + [-1, 0, 0, 1][(n % 4) as usize];
        assert_eq!(grundy(&lasker, &[n]), expected as u64);
    }
    assert_eq!(grundy(&lasker, &[i64::MAX]), 1 << 63);
}

#[test]
fn each_proof_gives_a_whole_table() {
    let games =
        "bachet digits fibonacci kayles lasker merge moore nim subtraction take-and-put wythoff";
    for game in games.split(' ') {
        let settings = Settings::new();
        assert_gives(&proof(game, &settings), &table(game, &settings), game);
    }
}
