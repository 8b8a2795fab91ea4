//! Warnings about an answer that rests on more than the table.

use std::sync::OnceLock;

use pilebase_analyze::answer::{PartNotation, Position};
use pilebase_analyze::{Error, Solution};
use pilebase_generate::inspect::{Evidence, REDUCTION_BUDGET, check_reduction, turn_axis};

use crate::catalogue;

/// What has been found out about a table's rules, each when it was first needed.
#[derive(Default)]
pub struct Cautions {
    reduction: OnceLock<Option<Evidence>>,
    turn_axis: OnceLock<Option<String>>,
}

impl Cautions {
    /// All that there are for a position.
    pub fn all(&self, solution: &Solution, position: &Position) -> Result<Vec<String>, Error> {
        let of_sum = self.of_sum(solution, position).map(String::from);
        Ok(of_sum
            .into_iter()
            .chain(self.of_piles(solution, position)?)
            .collect())
    }

    /// That a sum is asked of a game in which an axis seems to say whose turn it is.
    #[inline]
    pub fn of_sum(&self, solution: &Solution, position: &Position) -> Option<&str> {
        let game = solution.game().filter(|_| position.part_count() > 1)?;
        let find = || turn_axis(game).map(|warning| warning.to_string());
        self.turn_axis.get_or_init(find).as_deref()
    }

    /// That some piles are past those on which a `reduce` line was checked.
    #[inline]
    pub fn of_piles(
        &self,
        solution: &Solution,
        position: &Position,
    ) -> Result<Option<String>, Error> {
        for bag in position
            .parts()
            .filter(|own| own.notation == PartNotation::Piles)
        {
            let evidence = self.evidence(solution)?;
            if let Some(doubt) = evidence.and_then(|own| own.doubt(bag.numbers)) {
                return Ok(Some(doubt));
            }
        }
        Ok(None)
    }

    /// How far a user's `reduce` line holds. That of a built-in game is a theorem.
    #[inline]
    pub fn evidence(&self, solution: &Solution) -> Result<Option<Evidence>, Error> {
        if let Some(&known) = self.reduction.get() {
            return Ok(known);
        }
        let found = match solution
            .game()
            .filter(|own| catalogue::name_of(own).is_none())
        {
            Some(game) => check_reduction(game, REDUCTION_BUDGET, |cell| solution.value_at(cell))?,
            None => None,
        };
        Ok(*self.reduction.get_or_init(|| found))
    }
}
