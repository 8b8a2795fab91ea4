//! An axis that says whose turn it is, in a game with Grundy values.
//!
//! Mex and XOR need both players to have the same moves. In a sum, a move in one part leaves the
//! others' turn axes as they were, so the sum that is answered is not the one that is meant.

use pilebase_rules::Game;
use pilebase_rules::interpreter::Walker;

use crate::RulesError;
use crate::sample::{Trial, spread};

/// The positions to try, and the loop steps for each.
const POSITIONS: u64 = 256;
const STEPS: u64 = 512;

/// A warning, if values add up, and some axis of two values flips on every move that is tried and
/// decides which moves there are.
pub fn turn_axis(game: &Game) -> Option<RulesError> {
    if !game.solved_valuation().adds_up() {
        return None;
    }
    let mut two_valued = game
        .axes()
        .iter()
        .enumerate()
        .filter(|(_, axis)| axis.size() == 2)
        .peekable();
    two_valued.peek()?;
    let first = Trial::of(game, POSITIONS).positions;
    let (_, axis) = two_valued.find(|&(axis, _)| is_turn(game, axis, &first))?;
    let message = format!(
        "`{}` flips on every move and gives the players different moves, so the Grundy values of \
         this game do not give the winner of a sum",
        axis.name()
    );
    let help = "the outcome of a single position is right; for a sum, put all of its parts in one \
                position, with one axis for the turn";
    Some(game.error(None, message, help))
}

fn is_turn(game: &Game, axis: usize, first: &[Vec<i64>]) -> bool {
    let numbering = game.numbering();
    let mut walker = Walker::new(game);
    let mut players_differ = false;
    // The first cells are likely to have few moves, and the others to have every kind.
    let others = spread(numbering.cells(), POSITIONS).filter_map(|cell| {
        let mut position = Vec::new();
        numbering.position(cell, &mut position).then_some(position)
    });
    for mut position in first.iter().cloned().chain(others) {
        let sides = [game.axes()[axis].low(), game.axes()[axis].high()];
        let [one, other] = sides.map(|side| {
            position[axis] = side;
            Prospects::of(&mut walker, &position, axis)
        });
        if one.keeps_turn || other.keeps_turn {
            return false;
        }
        players_differ |= !one.is_cut && !other.is_cut && one.targets != other.targets;
    }
    players_differ
}

/// The first moves of one position.
#[derive(Default)]
struct Prospects {
    /// The parts of each, without the axis in question, in order and without repeats.
    targets: Vec<Vec<Vec<i64>>>,
    /// Whether one of them leaves that axis as it is.
    keeps_turn: bool,
    /// Whether the steps ran out, or the rules failed.
    is_cut: bool,
}

impl Prospects {
    fn of(walker: &mut Walker, position: &[i64], axis: usize) -> Prospects {
        let mut prospects = Prospects::default();
        walker.limit_work(STEPS);
        if walker.ending(position) != Ok(None) {
            return prospects;
        }
        // An error is the engine's to report.
        let walked = walker.moves(position, |play| {
            prospects.keeps_turn |= play.parts().any(|part| part[axis] == position[axis]);
            let without_axis = |part: &[i64]| [&part[..axis], &part[axis + 1..]].concat();
            prospects
                .targets
                .push(play.parts().map(without_axis).collect());
            true
        });
        prospects.is_cut = walked.is_err();
        prospects.targets.sort_unstable();
        prospects.targets.dedup();
        prospects
    }
}
