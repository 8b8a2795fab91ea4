//! Every engine gives the reference engine's bytes, or its error.

use pilebase_generate::Generator;
use pilebase_generate::ValueKind::{Grundy, Outcome, Remoteness};
use pilebase_generate::testing::Work::*;

use crate::census::Sign::*;
use crate::census::{Census, Sign};
use crate::compare::{CAN_COMPILE, Fate, agreed, assert_same, game, solve, switched};
use crate::random::{Source, seeds};

#[test]
fn random_games() {
    let census = Census::of(1000, Source::game);
    // A quarter ask for Grundy values, and a few of those have a `win if` or a `draw if` line.
    census.assert_at_most(55, Refused);
    census.assert_at_most(15, GaveUp);
    census.assert_floors(&[
        (600, &[Solved]),
        (80, &[Plan(": shift")]),
        (105, &[Plan("loop of shifts")]),
        (15, &[Plan(": jump to one cell")]),
        (30, &[Plan("loop of jumps")]),
        (38, &[Plan(": slide\n")]),
        (95, &[Plan("slide along the row")]),
        (170, &[Plan("step set")]),
        (30, &[Plan("jump along the row")]),
        (1, &[Plan("ends the game")]),
        (100, &[Plan("cell by cell")]),
        (1, &[Plan("even after a win")]),
        (5, &[Plan("end lines: at every cell")]),
        (80, &[Plan("one Grundy value at a time")]),
        (80, &[Plan("the whole table is kept")]),
        (60, &[Plan(" down")]),
        (20, &[Plan("order: none was found")]),
        (15, &[Did(Sweeps)]),
        (10, &[Plan("engine: lanes")]),
        (40, &[IfLarge(&Plan("engine: lanes of remoteness"))]),
        (5, &[IfLarge(&Plan("engine: lanes of outcomes"))]),
        (30, &[Fails("outside the table")]),
        (6, &[Fails("division by zero")]),
        (3, &[Fails("overflows")]),
        (7, &[Fails("with a cycle")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[
            (100, &[Compiled, Did(CompiledScan)]),
            (40, &[Compiled, Did(CompiledScan), Misere]),
            (80, &[Compiled, Plan("the irregular part")]),
            (20, &[Compiled, Plan("the whole table is kept")]),
            (30, &[Compiled, Did(CompiledMoves), Holds(Outcome)]),
            (34, &[Compiled, Did(CompiledMoves), Holds(Grundy)]),
            (40, &[Compiled, Did(CompiledMoves), Holds(Remoteness)]),
        ]);
    }
}

#[test]
fn random_games_with_long_rows() {
    let census = Census::of(12, Source::long_rows);
    census.assert_at_most(0, Refused);
    census.assert_floors(&[
        (12, &[Solved]),
        (5, &[Plan("step set")]),
        (2, &[Plan("shift")]),
    ]);
}

#[test]
fn random_games_with_paired_loops() {
    let census = Census::of(120, Source::paired_loops);
    census.assert_at_most(0, Refused);
    census.assert_floors(&[
        (90, &[Solved]),
        (40, &[Plan("loop of shifts")]),
        (4, &[Plan("more than one long loop")]),
    ]);
}

#[test]
fn random_games_that_are_checked_at_every_cell() {
    let census = Census::of(80, Source::irregular);
    census.assert_at_most(0, Refused);
    census.assert_floors(&[
        (25, &[Plan("even after a win")]),
        (9, &[Plan("end lines: at every cell")]),
        (3, &[Fails("division by zero")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[
            (25, &[Compiled, Plan("even after a win")]),
            (9, &[Compiled, Plan("end lines: at every cell")]),
        ]);
    }
}

#[test]
fn random_games_with_cycles() {
    let census = Census::of(200, Source::cycles);
    // As in `random_games`, with more end lines.
    census.assert_at_most(20, Refused);
    census.assert_floors(&[
        (90, &[Did(Sweeps), IfLarge(&Did(Retrograde))]),
        (
            33,
            &[
                Did(Sweeps),
                IfLarge(&Did(Retrograde)),
                AllOutcomes,
                Holds(Outcome),
            ],
        ),
        (
            30,
            &[
                Did(Sweeps),
                IfLarge(&Did(Retrograde)),
                AllOutcomes,
                Holds(Remoteness),
            ],
        ),
        (
            18,
            &[Did(Sweeps), IfLarge(&Did(Retrograde)), AllOutcomes, Misere],
        ),
        (8, &[Fails("with a cycle")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[(90, &[Did(Sweeps), Compiled])]);
    }
}

#[test]
fn random_games_with_sums() {
    let census = Census::of(200, Source::sums);
    census.assert_at_most(0, Refused);
    census.assert_floors(&[
        (50, &[Plan("engine: splitting")]),
        (64, &[Plan("engine: general")]),
        (15, &[Fails("outside the table")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[(64, &[Compiled])]);
    }
}

#[test]
fn random_games_with_sums_on_two_axes() {
    let census = Census::of(100, Source::sums_on_two_axes);
    census.assert_at_most(0, Refused);
    census.assert_floors(&[
        (28, &[Plan("a move makes a sum"), Holds(Grundy)]),
        (13, &[Plan("a move makes a sum"), Holds(Outcome)]),
        (8, &[Fails("outside the table")]),
        (7, &[Fails("with a cycle")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[(44, &[Compiled])]);
    }
}

#[test]
fn random_games_whose_order_is_a_linear_form() {
    let census = Census::of(150, Source::transfers);
    census.assert_at_most(0, Refused);
    census.assert_floors(&[
        (39, &[Plan("engine: rows"), Plan(" + "), Holds(Outcome)]),
        (26, &[Plan("engine: rows"), Plan(" + "), Plan(": slide")]),
        (12, &[Plan("one Grundy value at a time"), Plan(" + ")]),
        (4, &[IfLarge(&Plan("engine: lanes")), Plan(" + ")]),
        (28, &[Plan("engine: general"), Plan(" + ")]),
        (30, &[Plan(" * ")]),
    ]);
}

#[test]
fn random_games_within_curves() {
    let census = Census::of(150, Source::curves);
    census.assert_floors(&[
        (27, &[Plan("shift, within a curve")]),
        (20, &[Plan("along the row, within a curve")]),
        (12, &[Plan("slide, within a curve")]),
        (12, &[Plan("loop of shifts, within a curve")]),
        (
            8,
            &[Plan("one Grundy value at a time"), Plan("within a curve")],
        ),
        (
            8,
            &[
                IfLarge(&Plan("engine: lanes")),
                IfLarge(&Plan("within a curve")),
            ],
        ),
        (10, &[Plan("cell by cell")]),
    ]);
}

#[test]
fn random_games_on_sets() {
    const SUBSETS: Sign = IfLarge(&Plan("engine: subsets"));
    let census = Census::of(150, Source::sets);
    census.assert_floors(&[
        (39, &[SUBSETS, Holds(Outcome)]),
        (10, &[SUBSETS, Misere]),
        (8, &[SUBSETS, Holds(Grundy)]),
        (20, &[Plan("order: the set bits")]),
        (3, &[Fails("outside the table")]),
    ]);
}

#[test]
fn random_games_with_lists_of_the_position() {
    let census = Census::of(100, Source::lists);
    census.assert_at_most(0, Refused);
    census.assert_at_most(0, GaveUp);
    census.assert_floors(&[
        (50, &[Solved]),
        (4, &[Plan(": slide")]),
        (10, &[Fails("is outside a list")]),
    ]);
    if CAN_COMPILE {
        census.assert_floors(&[(35, &[Compiled])]);
    }
}

#[test]
fn random_boards() {
    const REACHED: Sign = Plan("the positions that play can reach");
    let census = Census::of(250, Source::board);
    census.assert_at_most(30, Refused);
    census.assert_floors(&[
        (36, &[REACHED, Did(CircuitMoves), Holds(Outcome)]),
        (31, &[REACHED, Did(CircuitMoves), Holds(Remoteness)]),
        (6, &[REACHED, Did(CircuitMoves), Holds(Grundy)]),
        (25, &[REACHED, Did(Sweeps), Did(Retrograde)]),
        (14, &[REACHED, Did(InterpretedMoves)]),
        (27, &[Plan("on every position"), Did(CircuitMoves)]),
        (6, &[Plan("on every position"), Plan("symmetries")]),
        (5, &[Plan("position: 10")]),
        (28, &[Plan("position: 15")]),
        (28, &[Plan("proved from the rules")]),
        (12, &[Plan("checked at each position")]),
        (20, &[Fails("is false")]),
        (7, &[Fails("outside the table")]),
        (2, &[Fails("is outside a list")]),
        (8, &[Fails("division by zero")]),
        (1, &[Fails("with a cycle")]),
    ]);
}

#[test]
fn random_sums_from_a_start() {
    let census = Census::of(40, Source::sums_from_a_start);
    census.assert_floors(&[
        (10, &[Plan("engine: boards"), Holds(Grundy)]),
        (3, &[Plan("engine: boards"), Holds(Outcome)]),
        (5, &[Fails("is false")]),
    ]);
}

#[test]
fn threads_that_share_the_rows_change_nothing() {
    let mut census = Census::default();
    for seed in seeds(40) {
        let game = game(&Source::new(seed).wide());
        let expected = solve(switched(|to| to.general = true), &game);
        for threads in [1, 2, 3, 5] {
            let actual = solve(switched(|to| to.share_rows = true).threads(threads), &game);
            assert_same(&game, &expected, &actual);
            census.add(Fate::from(actual));
        }
    }
    census.assert_floors(&[(51, &[Did(SharedRows)])]);
    if CAN_COMPILE {
        census.assert_floors(&[(18, &[Did(SharedRows), Compiled])]);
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
        let expected = solve(switched(|to| to.general = true), &game);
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
