//! Running the generator for a person: warnings first, then a progress bar if it takes long.

use std::ops::ControlFlow;

use pilebase::Table;
use pilebase::value::Valuation;
use pilebase_analyze::Solution;
use pilebase_front::proving::reaching;
use pilebase_generate::inspect::{hurdle, warnings};
use pilebase_generate::{Game, Generator};

use super::progress::Display;
use crate::failure::{Failure, remark};

/// The most cells that a command other than `generate` solves. docs/speed.md states it.
pub const MAX_ON_THE_SPOT: u64 = 1 << 32;

/// A generator that shows its progress for as long as it lives.
pub fn generator<'a>() -> Generator<'a> {
    let display = Display::new();
    Generator::new().progress(move |progress| {
        display.show(progress);
        ControlFlow::Continue(())
    })
}

/// Tells of rules that silently do nothing.
pub fn warn(game: &Game) {
    for warning in warnings(game) {
        remark("warning", warning);
    }
}

/// Solves a game into memory, unless it is too large for that.
pub fn on_the_spot(game: &Game) -> Result<Table, Failure> {
    let cells = game.numbering().cells();
    if cells > MAX_ON_THE_SPOT {
        let help = match hurdle(game) {
            None => "write it once with `pilebase generate GAME ... -o FILE`, then name that file"
                .into(),
            Some(hurdle) => format!("{hurdle}; lower the parameters that bound the table"),
        };
        return Err(Failure::Failed(format!(
            "the table has {cells} cells, and at most {MAX_ON_THE_SPOT} are solved on the spot\n  \
             help: {help}"
        )));
    }
    Ok(generator().solve(game)?)
}

/// Solves a table's game on the spot for another kind of value.
pub fn again(game: &Game, valuation: Valuation) -> Result<Solution, Failure> {
    let table = on_the_spot(&game.with_valuation(valuation)?)?;
    Ok(Solution::made_from(game, table)?.proving(reaching))
}

/// The Grundy values of a table's game, if its moves make sums and the table holds only outcomes.
pub fn for_moves(solution: &Solution) -> Result<Option<Solution>, Failure> {
    let Some(game) = solution.game().filter(|_| solution.lacks_values_of_sums()) else {
        return Ok(None);
    };
    remark(
        "note",
        "outcomes cannot judge a move that makes a sum, \
         so the game is solved again for Grundy values",
    );
    again(game, game.solved_valuation()).map(Some)
}
