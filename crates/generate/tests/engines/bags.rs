//! Bags of piles, under every engine and by brute force.

use fastrand::Rng;
use pilebase_generate::ValueKind::{Grundy, Outcome, Remoteness};
use pilebase_generate::testing::Work::{Retrograde, Sweeps};

use crate::census::Census;
use crate::census::Sign::*;
use crate::compare::CAN_COMPILE;
use crate::model::piles;
use crate::random::seeds;

#[test]
fn random_bags_have_the_values_of_a_brute_force() {
    let mut census = Census::default();
    for seed in seeds(400) {
        census.add(piles::random(&mut Rng::with_seed(seed)).compare());
    }
    census.assert_floors(&[
        (200, &[Plan("bags of piles")]),
        (55, &[Holds(Grundy)]),
        (20, &[Holds(Outcome), Misere]),
        (25, &[Holds(Remoteness), Misere]),
        (
            6,
            &[
                Did(Sweeps),
                IfLarge(&Did(Retrograde)),
                Holds(Outcome),
                AllOutcomes,
            ],
        ),
        (
            3,
            &[
                Did(Sweeps),
                IfLarge(&Did(Retrograde)),
                Holds(Remoteness),
                AllOutcomes,
            ],
        ),
        (50, &[Fails("outside the table")]),
        (10, &[Fails("with a cycle")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[(200, &[Compiled])]);
    }
}
