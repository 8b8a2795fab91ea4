//! Warnings about an answer that rests on more than the table.

use std::ffi::CString;
use std::sync::OnceLock;

use pilebase::games::is_merge;
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{PartNotation, Position};
use pilebase_generate::inspect::{Evidence, REDUCTION_BUDGET, check_reduction, turn_axis};
use pyo3::prelude::*;

use crate::errors::{Raised, RulesWarning};

/// The caller of the package's own method.
const STACK_LEVEL: i32 = 2;

/// What has been found out about a table's rules, each when it was first needed.
#[derive(Default)]
pub struct Cautions {
    reduction: OnceLock<Option<Evidence>>,
    turn_axis: OnceLock<Option<String>>,
}

impl Cautions {
    pub fn check(
        &self,
        py: Python,
        solution: &Solution,
        position: &Position,
    ) -> Result<(), Raised> {
        let Some(game) = solution.game() else {
            return Ok(());
        };
        let find_turn = || turn_axis(game).map(|warning| warning.to_string());
        if position.part_count() > 1
            && let Some(warning) = self.turn_axis.get_or_init(find_turn)
        {
            warn(py, warning)?;
        }
        for bag in position
            .parts()
            .filter(|part| part.notation == PartNotation::Piles)
        {
            if let Some(doubt) = self
                .evidence(solution)?
                .and_then(|own| own.doubt(bag.numbers))
            {
                return warn(py, &doubt);
            }
        }
        Ok(())
    }

    /// How far a user's `reduce` line was checked. That of merge is a theorem.
    fn evidence(&self, solution: &Solution) -> Result<Option<Evidence>, Raised> {
        if let Some(&known) = self.reduction.get() {
            return Ok(known);
        }
        let found = match solution.game().filter(|game| !is_merge(game.text())) {
            Some(game) => check_reduction(game, REDUCTION_BUDGET, |cell| solution.value_at(cell))?,
            None => None,
        };
        Ok(*self.reduction.get_or_init(|| found))
    }
}

fn warn(py: Python, message: &str) -> Result<(), Raised> {
    let message = CString::new(message).unwrap_or_default();
    Ok(PyErr::warn(
        py,
        &py.get_type::<RulesWarning>(),
        &message,
        STACK_LEVEL,
    )?)
}
