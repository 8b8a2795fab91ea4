//! The kinds of value and the edge of the table, against their definitions in the manual.

use pilebase::Outcome::{Draw, Lose, Win};
use pilebase::position::{Axis, Constraint, Coordinates, Side};
use pilebase::value::{Judge, Valuation, grundy};
use pilebase::{Outcome, Value};

fn verdict(valuation: Valuation, misere: bool, moves: &[Value]) -> Value {
    let mut judge = Judge::new(valuation, misere);
    // A judge forgets the position before.
    judge.add(valuation.ended(Lose));
    judge.verdict();
    for &after in moves {
        judge.add(after);
    }
    judge.verdict()
}

#[test]
fn every_kind_is_known_by_its_name_and_reads_its_own_codes() {
    for valuation in Valuation::ALL {
        let named = Valuation::named(&valuation.kind().to_string()).unwrap();
        assert_eq!(named.kind(), valuation.kind());
        let last = if valuation.has_number() { 1000 } else { 2 };
        for code in 0..=last {
            assert_eq!(valuation.encode(valuation.decode(code)), code);
        }
    }
}

#[test]
fn a_player_prefers_winning_to_drawing_to_losing() {
    let outcome = |misere, moves: &[Outcome]| {
        let moves: Vec<Value> = moves.iter().copied().map(Value::from_outcome).collect();
        verdict(Valuation::Outcome, misere, &moves).outcome()
    };
    assert_eq!(outcome(false, &[Win, Draw, Lose]), Win);
    assert_eq!(outcome(false, &[Win, Draw]), Draw);
    assert_eq!(outcome(true, &[Win]), Lose);
    assert_eq!(outcome(false, &[]), Lose);
    assert_eq!(outcome(true, &[]), Win);
}

#[test]
fn the_winner_hurries_and_the_loser_stalls() {
    let value = Value::from_remoteness;
    let judge = |moves: &[Value]| verdict(Valuation::Remoteness, false, moves);
    assert_eq!(
        judge(&[value(Lose, 4), value(Lose, 2), value(Win, 1)]),
        value(Win, 3)
    );
    assert_eq!(judge(&[value(Win, 1), value(Win, 5)]), value(Lose, 6));
    assert_eq!(judge(&[value(Win, 1), value(Draw, 0)]), value(Draw, 0));
    assert!(Valuation::Remoteness.is_best(value(Win, 3), value(Lose, 2)));
    assert!(!Valuation::Remoteness.is_best(value(Win, 3), value(Lose, 4)));
}

#[test]
fn grundy_values_combine_by_mex_and_add_by_xor() {
    let mex = |moves: &[u32]| {
        let moves: Vec<Value> = moves.iter().copied().map(Value::from_grundy).collect();
        verdict(Valuation::Grundy, false, &moves).grundy().unwrap()
    };
    assert_eq!(mex(&[]), 0);
    assert_eq!(mex(&[2, 0, 1]), 3);
    assert_eq!(mex(&[0, 0, 3, u32::MAX]), 1);
    let parts = [3, 4, 5].map(|heap| Ok::<_, ()>(Value::from_grundy(heap)));
    assert_eq!(grundy::sum(parts), Ok(Value::from_grundy(2)));
}

#[test]
fn below_an_axis_outranks_beyond_the_table() {
    let axes = vec![Axis::new("a", 1, 5), Axis::new("b", 0, 5)];
    let at_most_8 = Constraint {
        coefficients: vec![1, 1],
        bound: 8,
    };
    let coordinates = Coordinates::new(axes, vec![at_most_8]).unwrap();
    let cases = [
        ([3, 5], Side::Inside),
        ([4, 5], Side::Beyond),
        ([6, 0], Side::Beyond),
        ([i64::MAX, i64::MAX], Side::Beyond),
        ([0, 0], Side::Below),
        ([6, -1], Side::Below),
    ];
    for (target, side) in cases {
        assert_eq!(coordinates.side(&target), side, "{target:?}");
    }
    assert_eq!(coordinates.side_of_sum([&[6, 0][..], &[0, 0]]), Side::Below);
    assert_eq!(coordinates.side_of_sum([]), Side::Inside);
}
