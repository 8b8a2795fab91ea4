//! Every engine gives the reference engine's bytes, or its error.

use pilebase_generate::Generator;
use pilebase_generate::ValueKind::{Grundy, Outcome, Remoteness};
use pilebase_generate::testing::Work::*;

use crate::census::Census;
use crate::census::Sign::*;
use crate::compare::{CAN_COMPILE, Fate, agreed, assert_same, game, solve, switched};
use crate::random::{Source, seeds};

#[test]
fn random_games() {
    let census = Census::of(1000, Source::game);
    // A quarter ask for Grundy values, and a few of those have a `win if` or a `draw if` line.
    census.assert_at_most(60, Refused);
    census.assert_at_most(40, GaveUp);
    census.assert_floors(&[
        (1, &[Solved]),
        (1, &[Plan(": shift")]),
        (1, &[Plan("loop of shifts")]),
        (1, &[Plan(": jump to one cell")]),
        (1, &[Plan("loop of jumps")]),
        (1, &[Plan(": slide\n")]),
        (1, &[Plan("slide along the row")]),
        (1, &[Plan("step set")]),
        (1, &[Plan("jump along the row")]),
        (1, &[Plan("ends the game")]),
        (1, &[Plan("cell by cell")]),
        (1, &[Plan("even after a win")]),
        (1, &[Plan("end lines: at every cell")]),
        (1, &[Plan("one Grundy value at a time")]),
        (1, &[Plan("the whole table is kept")]),
        (1, &[Plan(" down")]),
        (1, &[Plan("no axis order")]),
        (1, &[Did(InterpretedScan)]),
        (1, &[Did(InterpretedMoves)]),
        (1, &[Did(Retrograde)]),
        (1, &[Fails("outside the table")]),
        (1, &[Fails("division by zero")]),
        (1, &[Fails("overflows")]),
        (1, &[Fails("with a cycle")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[
            (1, &[Compiled, Did(CompiledScan)]),
            (1, &[Compiled, Did(CompiledScan), Misere]),
            (1, &[Compiled, Plan("the irregular part")]),
            (1, &[Compiled, Plan("even after a win")]),
            (1, &[Compiled, Plan("end lines: at every cell")]),
            (1, &[Compiled, Plan("the whole table is kept")]),
            (1, &[Compiled, Did(CompiledMoves), Holds(Outcome)]),
            (1, &[Compiled, Did(CompiledMoves), Holds(Grundy)]),
            (1, &[Compiled, Did(CompiledMoves), Holds(Remoteness)]),
        ]);
    }
}

#[test]
fn random_games_with_long_rows() {
    let census = Census::of(12, Source::long_rows);
    census.assert_at_most(0, Refused);
    census.assert_floors(&[
        (12, &[Solved]),
        (1, &[Plan("step set")]),
        (1, &[Plan("shift")]),
    ]);
}

#[test]
fn random_games_with_cycles() {
    let census = Census::of(200, Source::cycles);
    // As in `random_games`, with more end lines.
    census.assert_at_most(20, Refused);
    census.assert_floors(&[
        (1, &[Did(Retrograde)]),
        (1, &[Did(Retrograde), AllOutcomes, Holds(Outcome)]),
        (1, &[Did(Retrograde), AllOutcomes, Holds(Remoteness)]),
        (1, &[Did(Retrograde), AllOutcomes, Misere]),
        (1, &[Fails("with a cycle")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[(1, &[Did(Retrograde), Compiled])]);
    }
}

#[test]
fn random_games_with_sums() {
    let census = Census::of(200, Source::sums);
    census.assert_at_most(0, Refused);
    census.assert_floors(&[
        (1, &[Plan("engine: splitting")]),
        (1, &[Plan("engine: search")]),
        (1, &[Fails("outside the table")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[(1, &[Compiled])]);
    }
}

#[test]
fn random_games_with_sums_on_two_axes() {
    let census = Census::of(100, Source::sums_on_two_axes);
    census.assert_at_most(0, Refused);
    census.assert_floors(&[
        (1, &[Plan("a move makes a sum"), Holds(Grundy)]),
        (1, &[Plan("a move makes a sum"), Holds(Outcome)]),
        (1, &[Fails("outside the table")]),
        (1, &[Fails("with a cycle")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[(1, &[Compiled])]);
    }
}

#[test]
fn threads_that_share_the_rows_change_nothing() {
    let mut census = Census::default();
    for seed in seeds(40) {
        let game = game(&Source::new(seed).wide());
        let expected = solve(switched(|to| to.search = true), &game);
        for threads in [1, 2, 3, 5] {
            let actual = solve(switched(|to| to.share_rows = true).threads(threads), &game);
            assert_same(&game, &expected, &actual);
            census.add(Fate::from(actual));
        }
    }
    census.assert_floors(&[(51, &[Did(SharedRows)])]);
    if CAN_COMPILE {
        census.assert_floors(&[(1, &[Did(SharedRows), Compiled])]);
    }
}

#[test]
fn large_step_sets_pull_by_step_and_by_loss() {
    for steps in [
        "primes(n)",
        "1..=300",
        "[7 * i + i % 3 for i in 1..400]",
        "[2 * i for i in 1..300]",
    ] {
        let rules = format!("state n in 0..=6000\nmove take for k in {steps} -> [n - k]");
        let plan = agreed(&rules).plan;
        assert!(plan.contains("step set"), "{plan}");
    }
}

#[test]
fn steps_of_millions_are_pulled_for_many_chunks_at_once() {
    let rules = "
state n in 0..=2_300_000
move near for k in [1, 7] -> [n - k]
move far for k in [70_001, 1_048_576, 1_048_579, 2_100_002] -> [n - k]
";
    for more in ["", "value grundy", "lose if 1_500_000 <= n <= 1_500_003"] {
        let game = game(&format!("{rules}{more}"));
        let expected = solve(switched(|to| to.search = true), &game);
        assert_same(&game, &expected, &solve(Generator::new(), &game));
    }
}

#[test]
fn tables_that_are_solved_sideways_come_out_in_declared_order() {
    let rules = "
state a in 0..200
state b in 0..150
move down if b < 149 -> [min(a + 1, 199), b + 1]
move along -> [a - 1, b]
move far -> [a - 70, b]
";
    let plan = agreed(rules).plan;
    assert!(plan.contains("order: b down, then a up"), "{plan}");
}
