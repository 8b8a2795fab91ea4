//! Warnings about an answer that rests on more than the table. Each is given once in a run.

use pilebase_analyze::Solution;
use pilebase_analyze::answer::Position;
use pilebase_front::cautions::Cautions as Known;

use super::source::TableArgs;
use crate::failure::{Failure, remark};

pub struct Cautions<'a> {
    solution: &'a Solution,
    known: Known,
    /// Which warnings may still be due. Rules that are solved on the spot have had that on sums.
    of_sum: bool,
    of_piles: bool,
}

impl<'a> Cautions<'a> {
    pub fn new(source: &TableArgs, solution: &'a Solution) -> Result<Cautions<'a>, Failure> {
        let known = Known::default();
        Ok(Cautions {
            solution,
            of_sum: source.is_table_file(),
            of_piles: known.evidence(solution)?.is_some(),
            known,
        })
    }

    #[inline]
    pub fn check(&mut self, position: &Position) {
        if self.of_sum
            && let Some(warning) = self.known.of_sum(self.solution, position)
        {
            remark("warning", warning);
            self.of_sum = false;
        }
        if self.of_piles
            && let Ok(Some(doubt)) = self.known.of_piles(self.solution, position)
        {
            let help = "`pilebase verify --deep` checks larger bags";
            remark("warning", format!("{doubt}\n  help: {help}"));
            self.of_piles = false;
        }
    }
}
