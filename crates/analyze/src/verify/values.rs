//! The checks of a table's bytes and values. Each fails with the first fault in the table's order.

use std::ops::Range;

use pilebase::format::BLOCK;
use pilebase::{Period, Value};
use pilebase_rules::Game;
use pilebase_rules::interpreter::Walker;

use super::{Crew, Discrepancy, Error};
use crate::Solution;

const BYTES_IN_A_STEP: u64 = 16 * BLOCK as u64;
const CELLS_IN_A_STEP: u64 = 1 << 12;

/// A sample has at most so many cells and loop steps. Each cell counts as a few steps.
const SAMPLED_CELLS: u64 = 1 << 10;
const SAMPLED_STEPS: u64 = 1 << 17;
const STEPS_OF_A_CELL: u64 = 4;
/// The interpreter takes so many steps in a few hundredths of a second.
const QUICK_STEPS: u64 = 1 << 21;
/// A prime that is in step with no row length.
const SAMPLE_STRIDE: u128 = (1 << 61) - 1;

/// Checks every byte against its checksum.
pub fn checksums(solution: &Solution, crew: &Crew) -> Result<(), crate::Error> {
    let store = &solution.store;
    crew.run(
        store.head().body as u64,
        BYTES_IN_A_STEP,
        Vec::new,
        |buffer, bytes| store.check(bytes.start as usize..bytes.end as usize, buffer),
    )
}

/// Checks that each position has the value that its moves give it, and that cells which `where`
/// leaves out hold 0. Returns the number of positions checked.
///
/// This proves the table only where play cannot cycle: wins and losses round a drawn cycle agree
/// with their moves. Outcomes do not give the value of a sum, so a table of them with sums in
/// its moves has only its left-out cells checked. [`same_values`] covers both.
pub fn against_moves(solution: &Solution, crew: &Crew) -> Result<u64, Error> {
    let game = solution.game().ok_or(Error::NoRules)?;
    crew.run(
        solution.cells(),
        CELLS_IN_A_STEP,
        || CellChecker::new(solution, game),
        CellChecker::check,
    )?;
    if solution.lacks_values_of_sums() {
        return Ok(0);
    }
    Ok(solution.count(None)?)
}

/// The cells from all over a table that the interpreter has checked in a moment.
#[derive(Debug)]
pub struct Sample {
    /// How many there are.
    pub cells: u64,
    /// Whether [`against_moves`] would take only a few moments more.
    pub is_quick: bool,
    /// What was wrong with the last, if anything was.
    pub verdict: Result<(), Error>,
}

impl Sample {
    /// Checks them as [`against_moves`] does.
    pub fn check(solution: &Solution, game: &Game) -> Sample {
        let cells = solution.cells();
        let mut checker = CellChecker::new(solution, game);
        checker.walker.limit_work(SAMPLED_STEPS);
        let (mut checked, mut verdict) = (0, Ok(()));
        while checked < SAMPLED_CELLS.min(cells) && verdict.is_ok() {
            let cell = (u128::from(checked) * SAMPLE_STRIDE % u128::from(cells)) as u64;
            verdict = checker.check(cell..cell + 1);
            if checker.walker.is_exhausted() {
                verdict = Ok(());
                break;
            }
            checked += 1;
        }
        let steps = SAMPLED_STEPS - checker.walker.steps_left() + STEPS_OF_A_CELL * checked;
        Sample {
            cells: checked,
            is_quick: steps.saturating_mul(cells) <= QUICK_STEPS * checked.max(1),
            verdict,
        }
    }
}

/// One thread's working memory for [`against_moves`].
struct CellChecker<'s> {
    solution: &'s Solution,
    walker: Walker<'s>,
    position: Vec<i64>,
    /// Whether positions are checked, or only the cells that hold none.
    judges: bool,
}

impl<'s> CellChecker<'s> {
    fn new(solution: &'s Solution, game: &'s Game) -> CellChecker<'s> {
        CellChecker {
            solution,
            walker: Walker::new(game),
            position: Vec::new(),
            judges: !solution.lacks_values_of_sums(),
        }
    }

    fn check(&mut self, cells: Range<u64>) -> Result<(), Error> {
        let solution = self.solution;
        let blank = solution.valuation().decode(0);
        for cell in cells {
            let is_position = solution.position(cell, &mut self.position)?;
            let stored = solution.value_at(cell)?;
            if !is_position && stored != blank {
                let place = self.place();
                return Err(Discrepancy::FilledGap { place }.into());
            }
            if !is_position || !self.judges {
                continue;
            }
            let right = self.value_by_moves()?;
            if stored != right {
                let discrepancy = Discrepancy::AgainstMoves {
                    place: self.place(),
                    stored,
                    right,
                };
                return Err(discrepancy.into());
            }
        }
        Ok(())
    }

    fn value_by_moves(&mut self) -> Result<Value, Error> {
        let (solution, position) = (self.solution, &self.position);
        if solution.classes().is_none() {
            return Ok(self
                .walker
                .value(position, |cell| solution.value_at(cell))?);
        }
        match self
            .walker
            .value_by_position(position, |target| solution.value(target))
        {
            Err(crate::Error::Table(pilebase::Error::Unreachable)) => {
                Err(Discrepancy::OtherPositions.into())
            }
            value => Ok(value?),
        }
    }

    fn place(&self) -> String {
        self.walker.game().describe(&self.position)
    }
}

/// Checks the cells and the period against a table that was solved afresh from the same rules.
pub fn same_values(solution: &Solution, fresh: &Solution) -> Result<(), Error> {
    let game = solution.game().ok_or(Error::NoRules)?;
    if has_same_bytes(solution, fresh.table()?.as_bytes())? {
        return Ok(());
    }
    if solution.numbering().has_gaps() {
        let mut checker = CellChecker::new(solution, game);
        checker.judges = false;
        checker.check(0..solution.cells())?;
    }
    if solution.classes().is_some() {
        return same_classes(solution, fresh);
    }
    if let Some(cell) = first_difference(solution, fresh)? {
        // Its own moves are the plainer reason, where they show the fault.
        CellChecker::new(solution, game).check(cell..cell + 1)?;
        let mut position = Vec::new();
        solution.numbering().position(cell, &mut position);
        let discrepancy = Discrepancy::AgainstFreshTable {
            place: game.describe(&position),
            stored: solution.value_at(cell)?,
            right: fresh.value_at(cell)?,
        };
        return Err(discrepancy.into());
    }
    // A later release may prove a period that an earlier one missed, so only a claimed one can be
    // wrong.
    match solution.period() {
        Some(period) if fresh.period() != Some(period) => {
            Err(Discrepancy::UnprovedPeriod(period).into())
        }
        _ => Ok(()),
    }
}

/// Another release may number the same classes in another way, so each is looked up.
fn same_classes(solution: &Solution, fresh: &Solution) -> Result<(), Error> {
    let is_as_large =
        solution.cells() == fresh.cells() && solution.count(None)? == fresh.count(None)?;
    let mut discrepancy = (!is_as_large).then_some(Discrepancy::OtherPositions);
    fresh.each_class(0..fresh.cells(), |position, cell| {
        let right = fresh.value_at(cell)?;
        match solution.stored_value(position)? {
            Some(stored) if stored == right => {}
            Some(stored) => {
                let place = solution.describe(position);
                discrepancy = Some(Discrepancy::AgainstFreshTable {
                    place,
                    stored,
                    right,
                });
            }
            None => discrepancy = Some(Discrepancy::OtherPositions),
        }
        Ok(discrepancy.is_none())
    })?;
    discrepancy.map_or(Ok(()), |own| Err(own.into()))
}

fn has_same_bytes(solution: &Solution, file: &[u8]) -> Result<bool, crate::Error> {
    if solution.bytes() != file.len() as u64 {
        return Ok(false);
    }
    let body = &file[..solution.store.head().body];
    for (start, theirs) in (0..).step_by(BLOCK).zip(body.chunks(BLOCK)) {
        if !solution
            .store
            .scan(start..start + theirs.len(), |own| own == theirs)?
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The first cell of a position whose value differs between two tables of one game.
fn first_difference(one: &Solution, other: &Solution) -> Result<Option<u64>, crate::Error> {
    let valuation = one.valuation();
    // Two codes may stand for the same value.
    let differ = |(&a, &b): (&u32, &u32)| a != b && valuation.decode(a) != valuation.decode(b);
    let mut codes = Vec::new();
    let mut other_codes = Vec::new();
    let mut found = None;
    one.spans(|_, cells| {
        one.codes(cells.clone(), &mut codes)?;
        other.codes(cells.clone(), &mut other_codes)?;
        let offset = codes.iter().zip(&other_codes).position(differ);
        found = offset.map(|offset| cells.start + offset as u64);
        Ok(found.is_none())
    })?;
    Ok(found)
}

/// Checks that the stored values repeat as the stored period says, and returns it.
pub fn period(solution: &Solution) -> Result<Option<Period>, Error> {
    let Some(period) = solution.period() else {
        return Ok(None);
    };
    let mut discrepancy = None;
    solution.each(None, |position, value| {
        let heap = position[0];
        // Lookups fold only heaps past the table. This holds those inside it to the same claim.
        let first = period.fold(heap);
        if solution.value(&[first])? != value {
            discrepancy = Some(Discrepancy::BrokenPeriod {
                period,
                heap,
                first,
            });
        }
        Ok(discrepancy.is_none())
    })?;
    match discrepancy {
        Some(discrepancy) => Err(discrepancy.into()),
        None => Ok(Some(period)),
    }
}
