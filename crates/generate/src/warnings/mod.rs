//! Rules that silently do nothing. A warning is given only where that is certain: by proof,
//! or because the table is small enough to look at every position.

mod slips;

use pilebase_rules::Game;
use pilebase_rules::interpreter::{Move, Target, Walker};

use crate::RulesError;
use crate::plan::cases::{Goal, Premise, analyse};

/// The most positions, and loop steps, spent looking for a use of each line.
const SEARCH: u64 = 1 << 17;
/// The same for a position that has no move, which takes one move to rule out.
const MISERE_SEARCH: u64 = 1 << 22;

/// The lines of a game that have no effect or are likely slips, each as an error that points at it.
pub fn warnings(game: &Game) -> Vec<RulesError> {
    let program = game.program();
    let rules = if game.axes().is_empty() {
        &program.plays
    } else {
        &program.moves
    };
    let (mut ends, mut moves) = (vec![false; program.ends.len()], vec![false; rules.len()]);
    if witness(game, &mut ends, &mut moves).is_none() {
        concede(game, &mut ends, &mut moves);
    }
    let mut found = Vec::new();
    for (end, _) in program.ends.iter().zip(ends).filter(|(_, used)| !used) {
        let help = "a target below an axis is not a move, and the first end line that holds counts; widen the axis, or remove the line";
        found.push(game.error(
            Some(end.span),
            format!("this `{} if` line never decides a position", end.outcome),
            help,
        ));
    }
    for (rule, _) in rules.iter().zip(moves).filter(|(_, used)| !used) {
        let help = "check its guard, its range and its target against the bounds of the table";
        found.push(game.error(
            Some(rule.span),
            format!("`{}` is never legal", rule.name),
            help,
        ));
    }
    if game.is_misere() && !program.ends.is_empty() && is_ever_stuck(game) == Some(false) {
        let help = "misère play changes only positions without a move; swap `win` and `lose` in the end lines";
        found.push(game.error(
            program.misere,
            "misère play changes nothing: every game ends by an end line",
            help,
        ));
    }
    // A line that does nothing is the plainer account of a slip in it.
    if found.is_empty() {
        slips::slips(game)
    } else {
        found
    }
}

/// Marks the lines that some position uses. `None` if the search ran out before that was settled.
fn witness(game: &Game, ends: &mut [bool], moves: &mut [bool]) -> Option<()> {
    let (mut walker, mut second, mut position) = (Walker::new(game), Walker::new(game), Vec::new());
    walker.limit_work(SEARCH);
    let cells = Some(game.numbering().cells()).filter(|&cells| cells <= SEARCH)?;
    for cell in (0..cells).rev() {
        if ends.iter().chain(&*moves).all(|&used| used) {
            break;
        }
        if !game.numbering().position(cell, &mut position) {
            continue;
        }
        match walker.end_line(&position).ok()? {
            Some(line) => ends[line] = true,
            None => walker
                .targets(&position, |play, targets| {
                    moves[play.line] = true;
                    let outside = play
                        .parts()
                        .zip(targets)
                        .filter(|(_, target)| matches!(target, Target::Ended(_)));
                    outside
                        .filter_map(|(part, _)| second.end_line(part).ok()?)
                        .for_each(|line| ends[line] = true);
                    true
                })
                .ok()?,
        }
    }
    Some(())
}

/// Marks every line that cannot be proved useless.
fn concede(game: &Game, ends: &mut [bool], moves: &mut [bool]) {
    let Some(analysis) = game
        .numbering()
        .grid()
        .map(|grid| analyse(game, grid, Premise::Always))
    else {
        ends.fill(true);
        return moves.fill(true);
    };
    for (used, reading) in moves.iter_mut().zip(&analysis.moves) {
        *used |= reading.safe().is_none_or(|cases| !cases.is_empty());
    }
    for reading in analysis.moves.iter().chain([&analysis.ends]) {
        let Some(cases) = &reading.cases else {
            return ends.fill(true);
        };
        for case in cases {
            match case.goal {
                Goal::Ended(..) if game.has_sums() && reading.doubt.is_some() => ends.fill(true),
                Goal::Ended(line, _) => ends[line] = true,
                Goal::Parts(_) => {}
            }
        }
    }
}

/// Whether some position has no move although the game is not over; `None` if that is unknown.
fn is_ever_stuck(game: &Game) -> Option<bool> {
    let (mut walker, mut position) = (Walker::new(game), Vec::new());
    walker.limit_work(4 * MISERE_SEARCH);
    for cell in 0..Some(game.numbering().cells()).filter(|&cells| cells <= MISERE_SEARCH)? {
        if game.numbering().position(cell, &mut position)
            && walker.ending(&position).ok()?.is_none()
        {
            let mut stuck = true;
            let stop_at_first = |_: &Move| {
                stuck = false;
                false
            };
            walker.moves(&position, stop_at_first).ok()?;
            if stuck {
                return Some(true);
            }
        }
    }
    Some(false)
}
