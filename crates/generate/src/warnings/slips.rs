//! Rules that are valid but seldom meant, found by trying the first positions of the table.

use pilebase::Outcome;
use pilebase::position::{Axis, Coordinates, Positions, Side};
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Move, Walker};
use pilebase_rules::ir::{Expr, Rule, Span};

use crate::RulesError;
use crate::sample::Trial;

/// The positions, and the loop steps, to try. Both slips show near the low ends of the axes.
const POSITIONS: u64 = 2048;
const STEPS: u64 = 20_000;

pub(super) fn slips(game: &Game) -> Vec<RulesError> {
    let xor_powers = game.program().xor_powers.iter();
    let mut found: Vec<RulesError> = xor_powers.map(|&span| xor_power(game, span)).collect();
    match game.positions() {
        Positions::Coordinates(coordinates) => found.extend(move_slips(game, coordinates)),
        Positions::Bags(_) => {}
    }
    found
}

fn xor_power(game: &Game, span: Span) -> RulesError {
    let help = "write `**` for a power, or put spaces around a `^` that is meant";
    game.error(Some(span), "`^` is XOR, not a power", help)
}

/// The first slip of each `move` line that has one.
fn move_slips(game: &Game, coordinates: &Coordinates) -> Vec<RulesError> {
    let mut walker = Walker::new(game);
    walker.limit_work(STEPS);
    walker.keep_targets_below();
    // This one looks at targets while the first is in the middle of a move.
    let mut second = Walker::new(game);
    second.limit_work(STEPS);

    let mut slips = vec![None; game.program().moves.len()];
    for position in Trial::of(game, POSITIONS).positions {
        if second.ending(&position) != Ok(None) {
            continue;
        }
        // An error here is the engine's to report.
        let _ = walker.moves(&position, |play| {
            if slips[play.line].is_none() && !play.rule.is_sum() {
                slips[play.line] = stays(game, &position, play)
                    .or_else(|| overshoots(&mut second, coordinates, &position, play));
            }
            true
        });
    }
    slips.into_iter().flatten().collect()
}

/// A move to its own position, unless it is written as a pass. On a board that is seen from the
/// mover's side, a real move may happen to give the same picture.
fn stays(game: &Game, position: &[i64], play: &Move) -> Option<RulesError> {
    if play.target != position || is_pass(play.rule, position.len()) || game.program().has_arrays()
    {
        return None;
    }
    let message = format!(
        "`{}` leads from {} to itself, so that position cannot be lost",
        play.label(),
        game.describe(position)
    );
    let help = "guard it with `if`; a pass that is meant lists the axes unchanged";
    Some(game.error(Some(play.rule.span), message, help))
}

fn is_pass(rule: &Rule, axes: usize) -> bool {
    let unchanged = Expr::List((0..axes).map(Expr::Variable).collect());
    rule.parts[0].position == unchanged
}

/// A target below an axis, which an end line would decide if it were a move.
fn overshoots(
    walker: &mut Walker,
    coordinates: &Coordinates,
    position: &[i64],
    play: &Move,
) -> Option<RulesError> {
    match coordinates.side(play.target) {
        Side::Below => {}
        Side::Inside | Side::Beyond => return None,
    }
    let Ok(Some(outcome)) = walker.ending(play.target) else {
        return None;
    };
    if !ends_for_being_low(walker, coordinates, position, play.target, outcome) {
        return None;
    }
    let game = walker.game();
    let message = format!(
        "`{}` from {} is not a move, although a `{outcome} if` line holds at {}",
        play.label(),
        game.describe(position),
        game.describe(play.target)
    );
    let mut lows = coordinates.axes().iter().map(Axis::low).zip(play.target);
    let (low, _) = lows.find(|&(low, &coordinate)| coordinate < low)?;
    let help = format!(
        "a target below an axis is never a move; to allow it, write `max({low}, ...)` in the \
         target, or else guard it with `if`"
    );
    Some(game.error(Some(play.rule.span), message, help))
}

/// Whether the end line holds because the target is so low, and not by accident. It must also hold
/// at the ends of the axes, or the advice would change the game.
fn ends_for_being_low(
    walker: &mut Walker,
    coordinates: &Coordinates,
    position: &[i64],
    target: &[i64],
    outcome: Outcome,
) -> bool {
    let mut held_back = target.to_vec();
    let mut ended = vec![target.to_vec()];
    for (axis, low) in coordinates.axes().iter().map(Axis::low).enumerate() {
        if target[axis] < low {
            held_back[axis] = position[axis];
            ended[0][axis] = low;
            let mut lower_still = target.to_vec();
            lower_still[axis] = target[axis].saturating_sub(1);
            ended.push(lower_still);
        }
    }
    walker.ending(&held_back) == Ok(None)
        && ended
            .iter()
            .all(|own| walker.ending(own) == Ok(Some(outcome)))
}
