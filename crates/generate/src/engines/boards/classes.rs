//! From the starts to a sparse table: by levels if the game has them, and else all at once.

use std::sync::atomic::Ordering::Relaxed;

use super::level::Level;
use super::pace::Pace;
use super::survey::Survey;
use super::{Board, Boards, Coder, POSITIONS_IN_A_TASK, backwards, mover, search, sweeps};
use crate::engines::reference;
use crate::notes::UNSPREAD;
use crate::progress::Stage;
use crate::team::Team;
use crate::work::{Site, Workshop};
use crate::write::sparse::{self, Collector, Patterns, SparseTable, Totals};
use crate::{Error, threads};

/// This rank's share of the table. `None` if the first has all of it.
pub(super) fn solve<const W: usize>(
    boards: &Boards,
    site: Site,
) -> Result<Option<SparseTable>, Error> {
    let patterns = Patterns::new(boards.game, &boards.plan.packing);
    if !boards.game.program().starts.is_empty() {
        let board = Board::new(boards, site.monitor, site.team.count());
        let shop = Workshop::new(site, &boards.options);
        let table = by_levels::<W>(&board, &shop, &patterns);
        if let Some(table) = table.map_err(|error| say_how_far(error, &board, site))? {
            return Ok(Some(table));
        }
    }
    if !site.team.is_first() {
        return Ok(None);
    }
    if !site.team.is_alone() {
        site.folder.notes.remark(UNSPREAD.into());
    }
    let team = Team::ALONE;
    let board = Board::new(boards, site.monitor, 1);
    let shop = Workshop::new(Site { team, ..site }, &boards.options);
    let table = all_at_once::<W>(&board, &shop, &patterns).map(Some);
    table.map_err(|error| say_how_far(error, &board, site))
}

/// `None` if a level may repeat positions of an earlier one.
fn by_levels<const W: usize>(
    board: &Board,
    shop: &Workshop,
    patterns: &Patterns,
) -> Result<Option<SparseTable>, Error> {
    let mut survey = Survey::<W>::new(board, shop, patterns);
    let Some(levels) = search::levels(board, shop, &mut survey)? else {
        return Ok(None);
    };
    solve_levels(board, shop, levels, patterns, survey.finish()).map(Some)
}

fn solve_levels<const W: usize>(
    board: &Board,
    shop: &Workshop,
    levels: Vec<Level<W>>,
    patterns: &Patterns,
    totals: Totals,
) -> Result<SparseTable, Error> {
    let levels = backwards::solve(board, shop, levels)?;
    let coder = Coder::of(board.game);
    let code_bits = levels.iter().fold(0, |all, own| all | own.code_bits);
    // Of several numbers, the greatest has the highest bit.
    let width = coder.width(shop.team.max(code_bits.into())? as u32);
    let mut collector = Collector::new(shop, patterns, totals, width)?;
    for solved in levels {
        (board.monitor).enter(Stage::Writing, Some(solved.level.depth));
        solved.each_round(shop, Pace::for_keys(shop).round, |positions, codes| {
            collector.add(positions, |place| coder.recode(codes[place]))
        })?;
    }
    shop.forget_columns();
    collector.finish()
}

fn all_at_once<const W: usize>(
    board: &Board,
    shop: &Workshop,
    patterns: &Patterns,
) -> Result<SparseTable, Error> {
    let all = search::tangle::<W>(board, shop)?;
    let tasks = all.set.chunks(16 * POSITIONS_IN_A_TASK);
    let count = |(): &mut (), task| Ok(mover::count_positions(board, task));
    let positions = threads::share(&mut vec![(); shop.threads], tasks, count)?;
    let positions = positions.into_iter().sum();
    board.monitor.know_positions(positions);

    board.monitor.enter(Stage::Solving, None);
    let (cells, on_cycle) = sweeps::solve(board, &all)?;
    if let Some(cell) = on_cycle.filter(|_| board.scoring.valuation().needs_normal_play()) {
        let mut position = Vec::new();
        (board.plan.packing).unpack(all.set[cell as usize], &mut position);
        return Err(reference::has_cycle(board.game, &position));
    }
    let coder = Coder::of(board.game);
    let code = |place: usize| coder.code(cells.get(place as u64));
    sparse::of_all(shop, patterns, &all.set, positions, code)
}

/// For a run that has no more memory or disk.
fn say_how_far(error: Error, board: &Board, site: Site) -> Error {
    let classes = board.found.load(Relaxed);
    let (stage, level) = board.monitor.stage();
    let depth = level.filter(|_| stage == Stage::Searching);
    match (error, depth) {
        (Error::Memory { .. }, depth) => Error::Outgrown { classes, depth },
        (error @ Error::Work { .. }, Some(depth)) => {
            site.folder.notes.remark(format!(
                "the search stopped {depth} move(s) from the start, having stored {classes} position(s)"
            ));
            error
        }
        (error, _) => error,
    }
}
