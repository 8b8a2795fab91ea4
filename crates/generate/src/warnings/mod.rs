//! Rules that silently do nothing. A warning is given only where that is certain: by proof,
//! or because the table is small enough to look at every position.

mod slips;
mod turns;
mod usage;

use pilebase_rules::Game;
use pilebase_rules::interpreter::Walker;
use pilebase_rules::ir::{End, Rule};

use crate::RulesError;
use crate::sample::Trial;
pub use turns::turn_axis;
use usage::Usage;

/// The most positions, and loop steps, spent looking for one that has no move.
const STUCK_POSITIONS: u64 = 1 << 22;
const STUCK_CLASSES: u64 = 1 << 14;
const STUCK_STEPS: u64 = 4 * STUCK_POSITIONS;

/// The lines of a game that have no effect or are likely slips, each as an error that points at it.
pub fn warnings(game: &Game) -> Vec<RulesError> {
    let usage = Usage::of(game);
    let mut found = Vec::new();
    found.extend(usage.unused_ends().map(|end| never_decides(game, end)));
    found.extend(usage.unused_moves().map(|rule| never_legal(game, rule)));
    if game.is_misere() && !game.program().ends.is_empty() && is_never_stuck(game) {
        found.push(idle_misere(game));
    }
    // A line that does nothing is the plainer account of a slip in it.
    if found.is_empty() {
        found = slips::slips(game);
    }
    found.extend(turn_axis(game));
    found
}

fn never_decides(game: &Game, end: &End) -> RulesError {
    let message = format!("this `{} if` line never decides a position", end.outcome);
    let help = "a target below an axis is not a move, and the first end line that holds counts; \
                if the line should matter in this table, widen the axis to where it holds";
    game.error(Some(end.span), message, help)
}

fn never_legal(game: &Game, rule: &Rule) -> RulesError {
    let message = format!("`{}` is never legal", rule.name);
    let help = "check its guard, its range and its target against the bounds of the table";
    game.error(Some(rule.span), message, help)
}

fn idle_misere(game: &Game) -> RulesError {
    let message = "misère play changes nothing: every game ends by an end line";
    let help = "misère play changes only positions without a move; \
                swap `win` and `lose` in the end lines";
    game.error(game.program().misere, message, help)
}

/// Whether every position is seen to have a move, or to be decided by an end line.
fn is_never_stuck(game: &Game) -> bool {
    let numbering = game.numbering();
    if numbering.cells() > STUCK_POSITIONS {
        return false;
    }
    let mut walker = Walker::new(game);
    walker.limit_work(STUCK_STEPS);
    if numbering.classes().is_some() {
        let Trial {
            positions,
            is_whole,
        } = Trial::of(game, STUCK_CLASSES);
        return is_whole
            && positions
                .iter()
                .all(|own| is_stuck(&mut walker, own) == Ok(false));
    }
    let mut position = Vec::new();
    for cell in 0..numbering.cells() {
        if numbering.position(cell, &mut position) && is_stuck(&mut walker, &position) != Ok(false)
        {
            return false;
        }
    }
    true
}

/// Whether a position has no move although the game is not over.
fn is_stuck(walker: &mut Walker, position: &[i64]) -> Result<bool, RulesError> {
    Ok(walker.ending(position)?.is_none() && walker.is_over(position)?)
}
