//! The checks of `verify` and `verify --deep`. Each fails with the first fault in the table's order.

use pilebase::format::BLOCK;
use pilebase::value::Valuation;
use pilebase::{Period, Value};
use pilebase_rules::Game;
use pilebase_rules::interpreter::Walker;

use super::Crew;
use crate::{Error, Solution};

const CELLS_IN_A_STEP: u64 = 1 << 12;

/// Checks every byte against its checksum.
pub fn checksums(solution: &Solution, crew: &Crew) -> Result<(), Error> {
    solution.table().advise_sequential();
    crew.run(
        solution.table().head().body as u64,
        256 * BLOCK as u64,
        || solution.checked().guard(),
        |guard, bytes| {
            Ok(guard(
                bytes.start as usize,
                (bytes.end - bytes.start) as usize,
            )?)
        },
    )
}

/// Checks that each position has the value that its moves give it, and that cells which `where`
/// leaves out hold 0. Returns the number of positions checked.
///
/// This proves the table only where play cannot cycle: wins and losses round a drawn cycle agree
/// with their moves. Outcomes do not give the value of a sum, so a table of them with sums in
/// its moves has only its left-out cells checked. [`same_values`] covers both.
pub fn against_moves(solution: &Solution, crew: &Crew) -> Result<u64, Error> {
    let (game, numbering) = (rules(solution)?, solution.numbering());
    let judged = game.solved_kind() == game.value_kind();
    let blank = Valuation::from(game.value_kind()).decode(0);
    crew.run(
        numbering.cells(),
        CELLS_IN_A_STEP,
        || (Walker::new(game), Vec::new()),
        |(walker, position), cells| {
            for cell in cells {
                let (kept, stored) = (numbering.position(cell, position), solution.value_at(cell)?);
                if !kept && stored != blank {
                    let place = game.describe(position);
                    return Err(wrong(format!(
                        "a `where` line leaves out {place}, and its cell does not hold 0"
                    )));
                }
                if kept && judged {
                    agree(
                        game,
                        position,
                        stored,
                        walker.value(position, |cell| solution.value_at(cell))?,
                        "its moves give",
                    )?;
                }
            }
            Ok(())
        },
    )?;
    if judged { solution.count(None) } else { Ok(0) }
}

/// Checks the values and the period against a table that was solved afresh from the same rules.
pub fn same_values(solution: &Solution, fresh: &Solution) -> Result<(), Error> {
    let (game, kind) = (rules(solution)?, solution.table().value_kind());
    if solution.table().as_bytes() == fresh.table().as_bytes() {
        return Ok(());
    }
    let (mut stored, mut solved, mut position) = (Vec::new(), Vec::new(), Vec::new());
    solution.spans(|_, cells| {
        solution.codes(cells.clone(), &mut stored)?;
        fresh.codes(cells.clone(), &mut solved)?;
        for (cell, (&stored, &solved)) in cells
            .zip(stored.iter().zip(&solved))
            .filter(|(_, (a, b))| a != b)
        {
            solution.numbering().position(cell, &mut position);
            agree(
                game,
                &position,
                Valuation::from(kind).decode(stored),
                Valuation::from(kind).decode(solved),
                "solving again gives",
            )?;
        }
        Ok(true)
    })?;
    // A later release may prove a period that an earlier one missed, so only a claimed one can be wrong.
    match solution.period() {
        Some(period) if fresh.period() != Some(period) => Err(wrong(format!(
            "it claims {}, which solving again does not prove",
            describe(period)
        ))),
        _ => Ok(()),
    }
}

/// Checks that the stored values repeat as the stored period says, and returns it.
pub fn period(solution: &Solution) -> Result<Option<Period>, Error> {
    let Some(period) = solution.period() else {
        return Ok(None);
    };
    solution.each(None, |position, value| {
        let (heap, first) = (position[0], period.fold(position[0]));
        if solution.checked().value(&[first])? == value {
            return Ok(true);
        }
        Err(wrong(format!(
            "it claims {}, and {heap} differs from {first}",
            describe(period)
        )))
    })?;
    Ok(Some(period))
}

fn rules(solution: &Solution) -> Result<&Game, Error> {
    let why =
        "this table's game was defined in Rust, so it carries no rules to check its values against";
    solution.game().ok_or_else(|| Error::Refused(why.into()))
}

fn agree(
    game: &Game,
    position: &[i64],
    stored: Value,
    right: Value,
    source: &str,
) -> Result<(), Error> {
    if stored == right {
        return Ok(());
    }
    Err(wrong(format!(
        "it holds `{stored}` for {}, and {source} `{right}`",
        game.describe(position)
    )))
}

fn describe(period: Period) -> String {
    format!("period {} from {}", period.length(), period.preperiod())
}

fn wrong(what: String) -> Error {
    Error::Refused(format!(
        "the table is wrong: {what}; regenerate it with `pilebase generate`"
    ))
}
