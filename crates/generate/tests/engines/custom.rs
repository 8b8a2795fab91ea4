//! A game defined in Rust has the table of the same game in a rule file.

use fastrand::Rng;
use pilebase_generate::ValueKind::{Grundy, Outcome, Remoteness};
use pilebase_generate::testing::Work::{Retrograde, Search, Sweeps};
use pilebase_generate::{CustomGame, Moves};

use crate::census::Census;
use crate::census::Sign::*;
use crate::compare::{Fate, Solution, switched};
use crate::model::{Fault, Model, Space, Target, grids};
use crate::random::seeds;

fn twin(model: &Model) -> CustomGame<'_> {
    let Space::Axes([a, b]) = &model.space else {
        panic!("a game in Rust has axes");
    };
    let list_moves = |position: &[i64], moves: &mut Moves| {
        // The moves come first, so that the end must cancel them and their faults.
        for target in model.targets(position) {
            add_move(model, &target, moves);
        }
        if let Some(outcome) = model.ending(position) {
            moves.game_over(outcome);
        }
    };
    CustomGame::new([("a", a.clone()), ("b", b.clone())], list_moves)
        .value(model.kind)
        .misere(model.misere)
}

fn add_move(model: &Model, target: &Target, moves: &mut Moves) {
    let [position] = &target[..] else {
        return moves.to_sum(target);
    };
    let is_move = model.space.land(position.clone()).is_some();
    match model.ending(position) {
        Some(outcome) if is_move && !model.space.contains(position) => moves.to_end(outcome),
        _ => moves.to(position),
    }
}

/// Panics unless the twin has the values of the brute force, or fails for its reason.
fn solve_twin(model: &Model, store_moves: bool) -> Fate {
    let rules = model.rules();
    let generator = switched(|to| to.store_moves = store_moves);
    match (generator.solve_traced(&twin(model)), model.solve()) {
        (Ok((table, trace)), Ok(values)) => {
            for position in model.space.positions() {
                let value = table.value(&position).unwrap();
                assert_eq!(value, values[&position], "{position:?} of\n{rules}");
            }
            Fate::Solved(Box::new(Solution::new(table, String::new(), trace)))
        }
        (Err(error), Err(fault)) => {
            let message = error.to_string();
            // Unlike a rule file, a game in Rust with both faults reports the first that it meets.
            let met_a_cycle = model.kind == Grundy && message.contains(Fault::Cycle.words());
            let is_right = message.contains(fault.words()) || met_a_cycle;
            assert!(is_right, "{rules}\n{message}");
            Fate::Failed(message)
        }
        (Ok(_), Err(fault)) => panic!("{rules}\nis solved in spite of {fault:?}"),
        (Err(error), Ok(_)) => panic!("{rules}\n{error}"),
    }
}

#[test]
fn random_twins_have_the_values_of_a_brute_force() {
    let mut in_rules = Census::default();
    let mut in_rust = Census::default();
    for seed in seeds(200) {
        let model = grids::random(&mut Rng::with_seed(seed));
        in_rules.add(model.compare());
        in_rust.add(solve_twin(&model, false));
        in_rust.add(solve_twin(&model, true));
    }
    in_rules.assert_floors(&[
        (18, &[Plan("order: ")]),
        (30, &[Plan("a move makes a sum")]),
    ]);
    in_rust.assert_floors(&[
        (230, &[Solved]),
        (76, &[Holds(Grundy)]),
        (36, &[Misere]),
        (20, &[Did(Search)]),
        (6, &[Did(Sweeps), Holds(Outcome), AllOutcomes]),
        (7, &[Did(Sweeps), Holds(Remoteness), AllOutcomes]),
        (6, &[Did(Retrograde), Holds(Outcome), AllOutcomes]),
        (7, &[Did(Retrograde), Holds(Remoteness), AllOutcomes]),
        (30, &[Fails("outside the table")]),
        (4, &[Fails("can return to")]),
    ]);
}
