//! Running the generator for a person: warnings first, then a progress bar if it takes long.

use std::cell::OnceCell;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use pilebase::Table;
use pilebase::value::Valuation;
use pilebase_analyze::Solution;
use pilebase_generate::inspect::{hurdle, warnings};
use pilebase_generate::{Game, Generator};

use super::proving;
use crate::failure::{Failure, remark};

/// The most cells that a command other than `generate` solves. docs/limits.md states it.
pub const MAX_ON_THE_SPOT: u64 = 1 << 32;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(700);

const BAR_TEMPLATE: &str = "{wide_bar} {percent:>3}%  {rate} million positions/s  {eta} left";

/// A progress bar that appears only on a long run at a terminal, and vanishes when dropped.
pub struct Bar {
    start: Instant,
    bar: OnceCell<ProgressBar>,
}

impl Bar {
    pub fn new() -> Bar {
        Bar {
            start: Instant::now(),
            bar: OnceCell::new(),
        }
    }

    pub fn update(&self, done: u64, total: u64) {
        if self.start.elapsed() < PATIENCE || !io::stderr().is_terminal() {
            return;
        }
        let bar = self.bar.get_or_init(|| shown_bar(done, total));
        bar.set_length(total);
        bar.set_position(done);
    }
}

fn shown_bar(done: u64, total: u64) -> ProgressBar {
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{:.1}", state.per_sec() / 1e6);
    };
    let style = ProgressStyle::with_template(BAR_TEMPLATE)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .with_key("rate", rate);
    let bar = ProgressBar::new(total)
        .with_style(style)
        .with_position(done);
    // The work that was done before the bar appeared must not count towards its rate.
    bar.reset_eta();
    bar.with_finish(ProgressFinish::AndClear)
}

/// A generator that shows its progress for as long as it lives.
pub fn generator() -> Generator<'static> {
    let bar = Bar::new();
    Generator::new().progress(move |progress| {
        bar.update(progress.done, progress.total);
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
    Ok(Solution::made_from(game, table)?.proving(proving::reaching))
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
