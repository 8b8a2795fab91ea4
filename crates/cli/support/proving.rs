//! What the commands that prove something share.

use std::fmt::Display;
use std::time::{Duration, Instant};

use pilebase_analyze::Solution;
use pilebase_analyze::answer::Unanswerable;
use pilebase_generate::inspect::{prove, solve_by};
use pilebase_generate::{Game, Generator};
use pilebase_proof::{Goal, Obstacle, Proof, Question};
use pilebase_rules::family::{Family, Size};
use serde_json::json;

use super::wording::Wording;
use crate::failure::Failure;

/// How long a proof is sought for a position outside a table. docs/proofs.md states it.
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(5);
/// The most cells of a table that only stands beside a proof.
const STAND_IN_CELLS: u64 = 1 << 22;

/// Reads the value of `--budget`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const MOST: f64 = 1e7;
    let is_allowed = |&own: &f64| own > 0.0 && own <= MOST;
    let seconds = text.parse().ok().filter(is_allowed);
    let seconds = seconds.ok_or("write a positive number of seconds, up to 10000000")?;
    Ok(Duration::from_secs_f64(seconds))
}

/// The automaton of a proof, if possible of one that reaches a position, as a table would store it.
pub fn reaching(game: &Game, position: Option<&[i64]>) -> Result<Vec<u8>, Obstacle> {
    let goal = Goal::within(TIME_FOR_A_POSITION).reaching(position);
    prove(&Family::of(game)?, &goal)?.to_bytes()
}

/// A small table and a proof, which together answer for a family whose own table is too large.
pub fn stand_in(family: &Family) -> Result<Solution, Obstacle> {
    let proof = prove(family, &Goal::within(TIME_FOR_A_POSITION))?;
    let game = small_game(family, proof.free_sizes(), STAND_IN_CELLS).ok_or(Obstacle::NoSize)?;
    let unsolved = |error: &dyn Display| Obstacle::Unsolved(error.to_string());
    let table = Generator::new()
        .solve(&game)
        .map_err(|error| unsolved(&error))?;
    let section = proof.to_bytes()?;
    let solution =
        Solution::made_from(&game, table).and_then(|solution| solution.with_automaton(section));
    solution.map_err(|error| unsolved(&error))
}

/// The failure of a table that is too large, with why no proof answers in its place.
pub fn unproved(too_large: Failure, obstacle: Obstacle) -> Failure {
    match (too_large, unless_rules_fail(obstacle)) {
        (_, Err(failure)) => failure,
        (Failure::Failed(message), Ok(obstacle)) => Failure::Failed(format!(
            "{message}\n  note: no proof answers in its place: {obstacle}"
        )),
        (other, Ok(_)) => other,
    }
}

/// An obstacle is an answer, but faulty rules are an error.
pub fn unless_rules_fail(obstacle: Obstacle) -> Result<Obstacle, Failure> {
    match obstacle {
        Obstacle::Rules(error) => Err(error.into()),
        obstacle => Ok(obstacle),
    }
}

/// Refuses a slip in a question's expressions before any long search.
pub fn check_question(family: &Family, question: &Question) -> Result<(), Failure> {
    let rules = family.open(&[])?;
    if question.openings && rules.program.opening.is_none() {
        let message = Wording::UNNAMED.unanswerable(&Unanswerable::NoOpenings);
        return Err(Failure::Usage(message));
    }
    question
        .check(&rules, family.valuation())
        .map_err(Failure::usage)
}

/// The family's own game, or with some sizes halved until it has at most so many cells.
fn small_game(family: &Family, sizes: &[Size], most_cells: u64) -> Option<Game> {
    let halved = |times: u32| {
        let halve = |size: &Size| Size {
            value: size.value >> times,
            ..size.clone()
        };
        Vec::from_iter(sizes.iter().map(halve))
    };
    let fits = |sizes: &Vec<Size>| {
        family
            .numbering(sizes)
            .is_ok_and(|own| own.cells() <= most_cells)
    };
    family.game(&(0..i64::BITS).map(halved).find(fits)?).ok()
}

/// The table of the [`small_game`], if it is solved in time and is part of the family's own.
pub fn small_table(family: &Family, most_cells: u64, deadline: Instant) -> Option<Solution> {
    let game = small_game(family, family.sizes(), most_cells)?;
    let is_own = family
        .numbering(&[])
        .is_ok_and(|own| own == *game.numbering());
    if !is_own && game.program().moves_depend_on_bounds {
        return None;
    }
    Solution::new(solve_by(&game, deadline).ok()??).ok()
}

pub fn proof_json(proof: &Proof) -> serde_json::Value {
    json!({
        "proved": true,
        "value": proof.valuation().name(),
        "numeration": proof.numeration().to_string(),
        "states": proof.states(),
        "sizes": Vec::from_iter(proof.free_sizes().iter().map(|size| &*size.name)),
        "least_size": proof.floor(),
        "axes": proof.endless_axes(),
        "theorem": proof.theorem().map(|theorem| theorem.to_string()),
        "reduce": proof.leaves_reduction().then_some("evidence"),
    })
}
