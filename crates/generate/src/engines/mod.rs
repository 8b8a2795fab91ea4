//! The engines, side by side behind one interface.
//!
//! [`prepare`] turns a plan into a [`Strategy`], and both `--explain` and solving go through it.
//! Every engine gives the values and the error that [`reference`] gives.
//!
//! | Engine | Solves |
//! | --- | --- |
//! | [`rows`] | Games with an axis order, a row of bits at a time |
//! | [`lanes`] | The same moves for remoteness and draws, a row of narrow numbers at a time |
//! | [`subsets`] | Sets whose moves test and overwrite fixed bits, a word at a time |
//! | [`splitting`] | One heap that shrinks by fixed amounts or splits in two |
//! | [`boards`] | What play can reach from a start, and arrays of cells, hundreds of positions at a time |
//! | [`general`] | Any game, a position at a time, on all cores where it can |
//! | [`reference`] | Any game, by the interpreter alone |
//!
//! [`reduction`] makes no table: it solves small bags by their plays, to check a `reduce` line.

mod boards;
pub(crate) mod general;
mod keys;
mod lanes;
pub(crate) mod reduction;
mod reference;
mod rows;
mod splitting;
mod subsets;

use pilebase::Period;
use pilebase_rules::Game;

use crate::memory::Buffer;
use crate::options::Options;
use crate::plan::Plan;
use crate::plan::heaps::Heaps;
use crate::work::Site;
use crate::write::Sink;
use crate::write::sparse::SparseTable;
use crate::{Error, period};

/// Roughly the nanoseconds of one loop step, in the interpreter and in compiled code.
const INTERPRETED_STEP: f64 = 20.0;
const COMPILED_STEP: f64 = 2.0;

/// An engine that is ready for one game: its code is compiled, and nothing large is allocated.
pub(crate) trait Strategy {
    /// What [`solve`](Strategy::solve) will do and why nothing faster, in lines for people.
    fn explain(&self) -> Vec<String>;

    /// The bytes that solving is sure to hold at once.
    fn least_memory(&self) -> u64;

    /// The time to solve, to within a factor of ten or so, if the interpreter takes about `steps`
    /// loop steps for a position.
    fn nanoseconds(&self, steps: f64) -> f64;

    /// On the first rank.
    fn solve<'a>(&'a self, site: Site<'a>) -> Result<Solved<'a>, Error>;

    /// Whether the other ranks may have a part in it. If not, they must be left out of `site`.
    fn spreads(&self) -> bool {
        false
    }

    /// That part, up to handing in their share of the table.
    fn assist(&self, _: Site) -> Result<(), Error> {
        Ok(())
    }
}

/// A table's cells, in order. Those that `where` leaves out hold 0.
pub(crate) enum Solved<'a> {
    Codes(Box<dyn Codes>),
    /// Codes of one bit, such as whether each is lost. They may be solved as they are written.
    Losses(Losses<'a>),
    Classes(Box<SparseTable>),
}

/// A code for each cell, in the valuation that the table holds.
pub(crate) trait Codes {
    /// Writes those from cell `first` on.
    fn read(&self, first: u64, codes: &mut [u32]);

    /// A code that takes as many bits as the largest.
    fn bound(&self) -> u32;

    /// The period of a table of heaps, if it proves one.
    fn period(&self, heaps: &Heaps) -> Result<Option<Period>, Error> {
        period::prove(heaps, |cell| {
            let mut code = [0];
            self.read(cell as u64, &mut code);
            code[0]
        })
    }
}

impl Codes for Buffer<u32> {
    #[inline]
    fn read(&self, first: u64, codes: &mut [u32]) {
        codes.copy_from_slice(&self[first as usize..][..codes.len()]);
    }

    fn bound(&self) -> u32 {
        self.iter().fold(0, |all, code| all | code)
    }
}

/// The codes of the value that was asked for, if another was solved for the sake of sums.
fn recoded(game: &Game, mut codes: Buffer<u32>) -> Buffer<u32> {
    if game.solves_own_value() {
        return codes;
    }
    let solved = game.solved_valuation();
    let mut position = Vec::new();
    for (cell, code) in (0..).zip(codes.iter_mut()) {
        let is_kept = game.numbering().position(cell, &mut position);
        *code = if is_kept {
            game.valuation().encode(solved.decode(*code))
        } else {
            0
        };
    }
    codes
}

pub(crate) struct Losses<'a> {
    /// The threads that `produce` keeps busy.
    pub threads: usize,
    pub produce: Box<Producer<'a>>,
}

type Producer<'a> = dyn FnOnce(&mut dyn Sink) -> Result<(), Error> + 'a;

pub(crate) fn prepare<'a>(
    game: &'a Game,
    plan: &'a Plan,
    options: &Options,
) -> Box<dyn Strategy + 'a> {
    match plan {
        Plan::Rows(plan) => Box::new(rows::Rows::new(game, plan, options)),
        Plan::Splitting(heaps) => Box::new(splitting::Splitting {
            game,
            heaps,
            simd: options.simd(),
        }),
        Plan::Lanes(plan) => Box::new(lanes::Lanes {
            game,
            plan,
            simd: options.simd(),
        }),
        Plan::Subsets(plan) => Box::new(subsets::Subsets::new(game, plan)),
        Plan::General(plan) => Box::new(general::General::new(game, plan, options)),
        Plan::Boards(plan) => Box::new(boards::Boards {
            game,
            plan,
            options: *options,
        }),
        Plan::Reference => Box::new(reference::Reference {
            game,
            options: *options,
        }),
    }
}
