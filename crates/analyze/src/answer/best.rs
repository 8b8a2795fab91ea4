//! The moves that are worth listing: those that win, or with remoteness the longest defences.

use std::collections::{HashMap, HashSet};

use pilebase::value::Valuation;
use pilebase::{Outcome, Value};

use super::moves::{MoveCoverage, MoveSearch};
use super::{Adviser, Choice, PartNotation, Position, SumPart};
use crate::Error;

/// The most moves that are remembered for the sake of equal parts in a sum.
const MAX_REMEMBERED: usize = 1 << 18;

/// What a list of best moves could not settle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    /// Moves that may belong in the list, and whose targets are outside the table.
    pub outside: Vec<Choice>,
    /// Whether a heap far past the table has more such moves than were listed.
    pub cut: bool,
}

impl Adviser<'_> {
    /// Visits the winning moves in the order of the rules, part by part, while `visit` returns
    /// `true`.
    ///
    /// With remoteness the fastest win comes first, and a lost position gives its longest defences.
    /// Of plays with the same name and the same result, only the first is given.
    pub fn best_moves(
        &mut self,
        position: &Position,
        mut visit: impl FnMut(&Choice) -> bool,
    ) -> Result<Advice, Error> {
        self.check_moves()?;
        let valuation = self.solution.valuation();
        let value = self.value(position)?;
        let mut advice = Advice::default();
        if !has_moves_to_list(valuation, value) {
            return Ok(advice);
        }
        let wanted = |after: Option<Value>| after.is_none_or(|it| is_listed(valuation, value, it));
        let mut known = KnownMoves::default();
        for (index, part) in position.parts().enumerate() {
            let search = MoveSearch {
                position,
                value,
                part: index,
                wanted: &wanted,
            };
            for choice in known.of(part, || self.distinct_moves(search, &mut advice))? {
                choice.part = index;
                if choice.value.is_none() {
                    advice.outside.push(choice.clone());
                } else if !visit(choice) {
                    return Ok(advice);
                }
            }
        }
        Ok(advice)
    }

    /// The wanted moves of a part, the best first, without plays that repeat an earlier one.
    /// If some were passed over, that is noted in `advice`.
    fn distinct_moves(
        &mut self,
        search: MoveSearch,
        advice: &mut Advice,
    ) -> Result<Vec<Choice>, Error> {
        let notation = search.moving_part().notation;
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let coverage = self.choices(search, &mut |choice| {
            let is_new = match notation {
                PartNotation::Coordinates => true,
                PartNotation::Piles => seen.insert((choice.name.clone(), choice.target.clone())),
            };
            if is_new {
                found.push(choice);
            }
            true
        })?;
        advice.cut |= coverage == MoveCoverage::Cut;

        let valuation = self.solution.valuation();
        found.sort_by_key(|choice| choice.value.map_or(0, |after| valuation.haste(after)));
        Ok(found)
    }

    /// Why the table cannot judge a move of [`Advice::outside`], and which table could.
    pub fn why_outside(&mut self, choice: &Choice) -> Option<Error> {
        self.value_reached(&choice.target).err()
    }
}

fn has_moves_to_list(valuation: Valuation, value: Value) -> bool {
    match value.outcome() {
        Outcome::Win => true,
        Outcome::Lose => valuation.ranks_defences(),
        Outcome::Draw => false,
    }
}

/// Every move that wins is listed, however slowly it does. Of the defences, only the best are.
fn is_listed(valuation: Valuation, before: Value, after: Value) -> bool {
    match before.outcome() {
        Outcome::Win => after.outcome() == Outcome::Lose,
        Outcome::Lose | Outcome::Draw => valuation.is_best(before, after),
    }
}

/// The moves of the parts so far. Equal parts of one sum have the same moves.
#[derive(Default)]
struct KnownMoves<'p> {
    moves: HashMap<SumPart<'p>, Vec<Choice>>,
    /// How many parts and moves that holds.
    size: usize,
}

impl<'p> KnownMoves<'p> {
    /// The moves of a part, which `find` is asked for unless they are known.
    fn of(
        &mut self,
        part: SumPart<'p>,
        find: impl FnOnce() -> Result<Vec<Choice>, Error>,
    ) -> Result<&mut Vec<Choice>, Error> {
        let moves = match self.moves.remove(&part) {
            Some(moves) => moves,
            None => {
                let moves = find()?;
                self.size += moves.len() + 1;
                moves
            }
        };
        if self.size > MAX_REMEMBERED {
            *self = KnownMoves::default();
        }
        Ok(self.moves.entry(part).or_insert(moves))
    }
}
