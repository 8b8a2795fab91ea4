//! Running the rules on one position at a time.
//!
//! For the sibling crates: this is not part of the public API, and may change in any release.
//!
//! A [`Walker`] gives a position's moves, where they land and what the end lines say. It is the
//! definition that every faster way to solve a game must agree with.

mod ends;
mod evaluator;
mod formula;
mod moves;
mod openings;
mod plays;
mod sieve;
mod targets;

pub use evaluator::ExprEvaluator;
pub use formula::{Formula, MarkedRow, RowEvaluator, RowFormula};
pub use moves::Move;
pub use sieve::{Abridgement, Argument, LongLoop, Scout, Sieve};
pub use targets::Target;

pub use crate::game::describe_bag;

use std::fmt::Display;

use pilebase::value::{Judge, Valuation};

use crate::error::Span;
use crate::{Error, Game};
use ends::Referee;
use moves::Mover;

/// The interpreter's working memory for one game. Each thread needs its own.
///
/// A position is coordinates, or in a table of bags positive piles sorted largest first.
#[derive(Clone)]
pub struct Walker<'g> {
    game: &'g Game,
    mover: Mover<'g>,
    referee: Referee<'g>,
    /// Where the parts of the move in hand land.
    landed: Vec<Target>,
    /// The game's solved valuation, which `judge` judges by.
    valuation: Valuation,
    judge: Judge,
}

impl<'g> Walker<'g> {
    /// A walker that visits every move, with no limit on its work.
    pub fn new(game: &'g Game) -> Walker<'g> {
        let valuation = game.solved_valuation();
        Walker {
            game,
            mover: Mover::new(game),
            referee: Referee::new(game),
            landed: Vec::new(),
            valuation,
            judge: Judge::new(valuation, game.is_misere()),
        }
    }

    /// The game that it runs.
    pub fn game(&self) -> &'g Game {
        self.game
    }

    /// Allows only so many more loop steps. After them every loop fails, and
    /// [`is_exhausted`](Walker::is_exhausted) holds.
    pub fn limit_work(&mut self, steps: u64) {
        self.mover.machine.fuel = steps;
        self.referee.machine.fuel = steps;
    }

    /// Whether the steps that [`limit_work`](Walker::limit_work) allowed are used up.
    pub fn is_exhausted(&self) -> bool {
        self.mover.machine.fuel == 0 || self.referee.machine.fuel == 0
    }

    /// The loop steps that [`limit_work`](Walker::limit_work) still allows the moves.
    pub fn steps_left(&self) -> u64 {
        self.mover.machine.fuel
    }

    /// The loop steps so far that moves have spent on finding divisors and primes.
    pub fn start_up_steps(&self) -> u64 {
        self.mover.machine.start_up_steps
    }

    /// Makes moves pass over the parts of long ranges that hold none which the sieve wants.
    pub fn sift(&mut self, sieve: Sieve) {
        self.mover.looping.sieve = Some(sieve);
    }

    /// Whether a sieve's [`Abridgement`] has left out any items that may give moves.
    pub fn is_abridged(&self) -> bool {
        self.mover.looping.is_abridged
    }

    /// Makes moves come from this one of the game's [`lines`](Game::lines) alone.
    pub fn keep_to_line(&mut self, line: usize) {
        self.mover.lines = line..line + 1;
    }

    /// Makes [`moves`](Walker::moves) also visit targets below an axis, which are not moves.
    pub fn keep_targets_below(&mut self) {
        self.mover.keeps_below = true;
    }
}

/// Why a machine has just stopped, as an error in `statement` at the position `place`.
#[cold]
fn failure(game: &Game, reason: impl Display, span: Span, statement: &str, place: &str) -> Error {
    let message = format!("{statement} fails at {place}: {reason}");
    let help = "rule this case out with an `if`, an end line or narrower bounds";
    game.error(Some(span), message, help)
}
