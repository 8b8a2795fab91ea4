//! Solving positions whose moves may lead anywhere: by going over those that are open again and again,
//! which stores no move, until few enough are left for [retrograde analysis](super::retrograde).

use std::ops::Range;

use super::cells::{Cells, Places};
use super::mover::Mover;
use super::moves::{Jury, Moves, UNSOLVED, Verdict};
use super::{Board, retrograde};
use crate::packing::Packed;
use crate::trace::Work;
use crate::{Error, threads};

/// So many moves are stored at once.
const FEW_MOVES: u64 = 1 << 22;
/// After so many sweeps that have not halved what is open, any number are.
const PATIENCE: u32 = 32;
const CELLS_IN_A_TASK: u64 = 1 << 15;
/// What threads have solved is written down after so many tasks of each.
const TASKS_IN_A_ROUND: usize = 16;

/// Solves every cell that can be. The others are drawn, or with Grundy values lead to a cycle: then
/// a cell on one is given too.
pub(super) fn solve<const W: usize>(
    board: &Board,
    places: &dyn Places<W>,
) -> Result<(Cells, Option<u64>), Error> {
    let mut cells = Cells::new(places.count())?;
    let mut sweepers: Vec<_> = (0..board.threads)
        .map(|_| Sweeper::new(board, places))
        .collect();
    let (mut to_halve, mut patience) = (places.count(), PATIENCE);
    let mut is_stuck = false;
    for number in 1.. {
        let tally = sweep(&mut sweepers, &mut cells, number)?;
        board.monitor.trace.add(Work::Sweeps, 1);
        is_stuck = tally.open == 0 || (tally.solved == 0 && tally.put_off == 0);
        if 2 * tally.open <= to_halve {
            (to_halve, patience) = (tally.open, PATIENCE);
        }
        patience -= 1;
        if is_stuck || patience == 0 || (tally.open_moves <= FEW_MOVES && !board.only_sweeps) {
            break;
        }
    }
    if is_stuck && !board.scoring.valuation().needs_normal_play() {
        return Ok((cells, None));
    }
    let on_cycle = retrograde::solve(board, &mut sweepers[0].reader, &mut cells)?;
    Ok((cells, on_cycle))
}

/// What a sweep did.
#[derive(Default)]
struct Tally {
    solved: u64,
    /// Wins that a later sweep will take, unless it finds a quicker one.
    put_off: u64,
    open: u64,
    open_moves: u64,
}

/// After sweep `number`, every position of a lesser remoteness than that is solved. Sweeps go up and
/// down in turn, since most games move one way through the cells.
fn sweep<const W: usize>(
    sweepers: &mut [Sweeper<W>],
    cells: &mut Cells,
    number: u32,
) -> Result<Tally, Error> {
    let board = sweepers[0].board;
    let mut tasks: Vec<Range<u64>> = tasks(sweepers[0].reader.places.count()).collect();
    if number.is_multiple_of(2) {
        tasks.reverse();
    }
    let mut tally = Tally::default();
    for round in tasks.chunks(TASKS_IN_A_ROUND * sweepers.len()) {
        let work = |sweeper: &mut Sweeper<W>, task| sweeper.sweep(cells, task, number);
        for (solved, own) in threads::share(sweepers, round.iter().cloned(), work)? {
            solved
                .iter()
                .try_for_each(|&(cell, key)| cells.set(cell, key))?;
            board.add_done(solved.len());
            tally.solved += solved.len() as u64;
            tally.put_off += own.put_off;
            tally.open += own.open;
            tally.open_moves += own.open_moves;
        }
    }
    Ok(tally)
}

pub(super) fn tasks(cells: u64) -> impl Iterator<Item = Range<u64>> {
    let firsts = (0..cells).step_by(CELLS_IN_A_TASK as usize);
    firsts.map(move |first| first..cells.min(first + CELLS_IN_A_TASK))
}

/// The moves of some open cells.
pub(super) struct OpenBatch<'a, const W: usize> {
    pub cells: &'a [u64],
    pub moves: &'a Moves<W>,
    /// The cell and the key of each part that a move leaves.
    pub targets: &'a [u64],
    pub keys: &'a [u32],
}

/// One thread's way to the moves of open cells.
pub(super) struct OpenReader<'a, const W: usize> {
    pub places: &'a dyn Places<W>,
    mover: Mover<'a, W>,
    open: Vec<u64>,
    positions: Vec<Packed<W>>,
    targets: Vec<u64>,
    keys: Vec<u32>,
}

impl<const W: usize> OpenReader<'_, W> {
    /// Those of some cells that hold a position that is not solved.
    pub fn open(&mut self, cells: &Cells, among: Range<u64>) -> &[u64] {
        self.open.clear();
        cells.add_open(among, &mut self.open);
        self.places.positions(&mut self.open, &mut self.positions);
        &self.open
    }

    pub fn each_batch(
        &mut self,
        cells: &Cells,
        among: Range<u64>,
        mut visit: impl FnMut(OpenBatch<W>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.open(cells, among);
        self.mover.each_batch(&self.positions, |first, moves| {
            self.places.cells(&moves.to, &mut self.targets);
            cells.get_all(&self.targets, &mut self.keys);
            visit(OpenBatch {
                cells: &self.open[first..][..moves.positions],
                moves,
                targets: &self.targets,
                keys: &self.keys,
            })
        })
    }
}

struct Sweeper<'a, const W: usize> {
    board: &'a Board<'a>,
    reader: OpenReader<'a, W>,
    jury: Jury,
}

impl<'a, const W: usize> Sweeper<'a, W> {
    fn new(board: &'a Board, places: &'a dyn Places<W>) -> Sweeper<'a, W> {
        let reader = OpenReader {
            places,
            mover: Mover::new(board),
            open: Vec::new(),
            positions: Vec::new(),
            targets: Vec::new(),
            keys: Vec::new(),
        };
        let jury = Jury::new(board.scoring);
        Sweeper {
            board,
            reader,
            jury,
        }
    }

    /// The cells that it can solve, with their keys.
    fn sweep(
        &mut self,
        cells: &Cells,
        among: Range<u64>,
        number: u32,
    ) -> Result<(Vec<(u64, u32)>, Tally), Error> {
        let scoring = self.board.scoring;
        let is_quickest = |key| {
            scoring
                .value(key)
                .remoteness()
                .is_none_or(|moves| moves <= number)
        };
        let mut solved = Vec::new();
        let mut tally = Tally::default();
        self.reader.each_batch(cells, among, |batch| {
            let before = solved.len();
            for (&cell, verdict) in batch
                .cells
                .iter()
                .zip(self.jury.verdicts(batch.moves, batch.keys))
            {
                match *verdict {
                    Verdict { key: UNSOLVED, .. } => {}
                    Verdict { key, is_open: true } if !is_quickest(key) => tally.put_off += 1,
                    Verdict { key, .. } => solved.push((cell, key)),
                }
            }
            let open = batch.cells.len() - (solved.len() - before);
            tally.open += open as u64;
            tally.open_moves += if open > 0 { batch.keys.len() as u64 } else { 0 };
            Ok(())
        })?;
        Ok((solved, tally))
    }
}
