//! Bags of piles, under every engine and by brute force.

use fastrand::Rng;
use pilebase_generate::ValueKind::{Grundy, Outcome, Remoteness};
use pilebase_generate::testing::Work::Retrograde;

use crate::census::Census;
use crate::census::Sign::*;
use crate::model::piles;
use crate::random::seeds;

#[test]
fn random_bags_have_the_values_of_a_brute_force() {
    let mut census = Census::default();
    for seed in seeds(400) {
        census.add(piles::random(&mut Rng::with_seed(seed)).compare());
    }
    census.assert_floors(&[
        (1, &[Plan("bags of piles")]),
        (1, &[Holds(Grundy)]),
        (1, &[Holds(Outcome), Misere]),
        (1, &[Holds(Remoteness), Misere]),
        (1, &[Did(Retrograde), Holds(Outcome), AllOutcomes]),
        (1, &[Did(Retrograde), Holds(Remoteness), AllOutcomes]),
        (1, &[Fails("outside the table")]),
        (1, &[Fails("with a cycle")]),
    ]);
}
