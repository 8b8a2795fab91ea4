//! Proofs that answer past a table's edge, or in its place.

use std::fmt::Display;
use std::time::Duration;

use pilebase_analyze::Solution;
use pilebase_analyze::answer::Unanswerable;
use pilebase_generate::inspect::{PROOF_TIME, prove, solve_by};
use pilebase_generate::{Game, Generator};
use pilebase_proof::clock::Instant;
use pilebase_proof::{Goal, Obstacle, Question};
use pilebase_rules::family::{Family, Size};

use crate::Fault;

/// How long a proof is sought for a position outside a table. docs/proofs.md states it.
const TIME_FOR_A_POSITION: Duration = Duration::from_secs(5);
/// The most cells of a table that only stands beside a proof.
const STAND_IN_CELLS: u64 = 1 << 22;

/// Why a table whose game was defined in Rust has no proof.
pub const NO_RULES: &str =
    "this table's game was defined in Rust, so it carries no rules to prove from";

/// The time for a search, or what is wrong with so many seconds.
pub fn budget(seconds: f64) -> Result<Duration, &'static str> {
    const MOST: f64 = 1e7;
    let is_allowed = seconds > 0.0 && seconds <= MOST;
    let time = is_allowed.then(|| Duration::from_secs_f64(seconds));
    time.ok_or("write a positive number of seconds, up to 10000000")
}

/// The automaton of a proof, sought for the usual time, as a table would store it.
pub fn automaton(game: &Game) -> Result<Vec<u8>, Obstacle> {
    prove(&Family::of(game)?, &Goal::within(PROOF_TIME))?.to_bytes()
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

/// Refuses a slip in a question's expressions before any long search.
pub fn check_question(family: &Family, question: &Question) -> Result<(), Fault> {
    let rules = family.open(&[])?;
    if question.openings && rules.program.opening.is_none() {
        return Err(Fault::Solution(Unanswerable::NoOpenings.into()));
    }
    (question.check(&rules, family.valuation())).map_err(Fault::Expression)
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

/// The table of the family at a small size, if it is solved in time and is part of the family's own.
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
