//! Warnings about an answer that rests on more than the table. Each is given once in a run.

use pilebase_analyze::Solution;
use pilebase_analyze::answer::{PartNotation, Position};
use pilebase_generate::Game;
use pilebase_generate::inspect::{Evidence, REDUCTION_BUDGET, check_reduction, turn_axis};

use super::catalogue;
use super::source::TableArgs;
use crate::failure::{Failure, remark};

/// The warnings that may still be due.
pub struct Cautions<'a> {
    /// How far a user's `reduce` line was checked. That of a built-in game is a theorem.
    reduction: Option<Evidence>,
    /// The rules of a table file. Those that are solved on the spot have had their warnings.
    unexamined: Option<&'a Game>,
}

impl<'a> Cautions<'a> {
    pub fn new(source: &TableArgs, solution: &'a Solution) -> Result<Cautions<'a>, Failure> {
        let reduction = match solution
            .game()
            .filter(|game| catalogue::name_of(game).is_none())
        {
            Some(game) => check_reduction(game, REDUCTION_BUDGET, |cell| solution.value_at(cell))?,
            None => None,
        };
        Ok(Cautions {
            reduction,
            unexamined: solution.game().filter(|_| source.is_table_file()),
        })
    }

    #[inline]
    pub fn check(&mut self, position: &Position) {
        if position.part_count() > 1
            && let Some(warning) = self.unexamined.take().and_then(turn_axis)
        {
            remark("warning", warning);
        }
        if let Some(evidence) = self.reduction {
            let mut bags = position
                .parts()
                .filter(|part| part.notation == PartNotation::Piles);
            if let Some(doubt) = bags.find_map(|bag| evidence.doubt(bag.numbers)) {
                remark(
                    "warning",
                    format!("{doubt}\n  help: `pilebase verify --deep` checks larger bags"),
                );
                self.reduction = None;
            }
        }
    }
}
