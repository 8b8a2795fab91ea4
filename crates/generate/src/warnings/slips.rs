//! Rules that are valid but seldom meant, found by trying the first positions of the table.

use pilebase_rules::Game;
use pilebase_rules::interpreter::{Move, Walker};
use pilebase_rules::ir::{Expr, Rule};

use crate::RulesError;

/// The positions, and the loop steps, to try. Both slips show near the low ends of the axes.
const POSITIONS: u64 = 2048;
const STEPS: u64 = 20_000;

pub(super) fn slips(game: &Game) -> Vec<RulesError> {
    let program = game.program();
    let power = |&span| {
        game.error(
            Some(span),
            "`^` is XOR, not a power",
            "write `**` for a power",
        )
    };
    let mut found: Vec<RulesError> = program.xor_powers.iter().map(power).collect();

    let (mut walker, mut second, mut position) = (Walker::new(game), Walker::new(game), Vec::new());
    walker.limit_work(STEPS);
    second.limit_work(STEPS);
    walker.keep_targets_below();
    let mut slipped = vec![None; program.moves.len()];
    for cell in 0..game
        .numbering()
        .grid()
        .map_or(0, |grid| grid.cells().min(POSITIONS))
    {
        if game.numbering().position(cell, &mut position) && second.ending(&position) == Ok(None) {
            // An error here is the engine's to report.
            let _ = walker.moves(&position, |play| {
                let own = &mut slipped[play.line];
                *own = own.take().or_else(|| {
                    stays(game, &position, play)
                        .or_else(|| overshoots(&mut second, &position, play))
                });
                true
            });
        }
    }
    found.extend(slipped.into_iter().flatten());
    found
}

/// A move to its own position, unless it is written as a pass.
fn stays(game: &Game, position: &[i64], play: &Move) -> Option<RulesError> {
    let is_pass = |rule: &Rule| {
        rule.parts[0].position == Expr::List((0..position.len()).map(Expr::Variable).collect())
    };
    (play.target == position && !play.rule.is_sum() && !is_pass(play.rule)).then(|| {
        let message = format!(
            "`{}` leads from {} to itself, so that position cannot be lost",
            play.label(),
            game.describe(position)
        );
        game.error(
            Some(play.rule.span),
            message,
            "guard it with `if`; a pass that is meant lists the axes unchanged",
        )
    })
}

/// A target below an axis, which an end line would decide if it were a move.
fn overshoots(walker: &mut Walker, position: &[i64], play: &Move) -> Option<RulesError> {
    let game = walker.game();
    let is_below = |axis: usize| play.target[axis] < game.axes()[axis].low();
    if play.rule.is_sum() || !(0..position.len()).any(is_below) {
        return None;
    }
    let outcome = walker.ending(play.target).ok()??;
    // The line must hold because of the coordinates that are below, not of the others.
    let held_back: Vec<i64> = (0..position.len())
        .map(|axis| {
            if is_below(axis) {
                position[axis]
            } else {
                play.target[axis]
            }
        })
        .collect();
    (walker.ending(&held_back) == Ok(None)).then(|| {
        let (from, to) = (game.describe(position), game.describe(play.target));
        let message = format!("`{}` from {from} is not a move, although a `{outcome} if` line holds at {to}", play.label());
        let help = "a target below an axis is never a move; to allow it, write `max(0, ...)` in the target, or else guard it with `if`";
        game.error(Some(play.rule.span), message, help)
    })
}
