//! The moves that `--moves` lists: those that win, or with remoteness the longest defences.

use std::collections::{HashMap, HashSet};

use pilebase::{Outcome, Value};

use super::moves::Walk;
use super::{Adviser, Choice, Form, Part, Position};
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
    /// Visits the winning moves in the order of the rules, part by part, while `visit` returns `true`.
    ///
    /// With remoteness the fastest win comes first, and a lost position gives its longest defences.
    /// Of plays with the same name and the same result, only the first is given.
    pub fn best_moves(
        &mut self,
        position: &Position,
        mut visit: impl FnMut(&Choice) -> bool,
    ) -> Result<Advice, Error> {
        self.check_moves()?;
        let value = self.value(position)?;
        let mut advice = Advice::default();
        let wanted = |after: Option<Value>| match value.outcome() {
            Outcome::Win => after.is_none_or(|after| after.outcome() == Outcome::Lose),
            _ => after.is_none_or(|after| is_best(value, after)),
        };
        if value.outcome() != Outcome::Win && value.remoteness().is_none() {
            return Ok(advice);
        }
        let (mut known, mut remembered) = (HashMap::<Part, Vec<Choice>>::new(), 0);
        for (index, part) in position.parts().enumerate() {
            let mut found = match known.remove(&part) {
                Some(found) => found,
                None => {
                    let found = self.distinct(
                        Walk {
                            position,
                            value,
                            part: index,
                            wanted: &wanted,
                        },
                        &mut advice.cut,
                    )?;
                    remembered += found.len() + 1;
                    found
                }
            };
            for choice in &mut found {
                choice.part = index;
                if choice.value.is_none() {
                    advice.outside.push(choice.clone());
                } else if !visit(choice) {
                    return Ok(advice);
                }
            }
            if remembered > MAX_REMEMBERED {
                (known, remembered) = (HashMap::new(), 0);
            }
            known.insert(part, found);
        }
        Ok(advice)
    }

    /// The wanted moves of a part, fastest first, without plays that repeat an earlier one.
    pub(super) fn distinct(&mut self, walk: Walk, cut: &mut bool) -> Result<Vec<Choice>, Error> {
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        let is_bag = walk.position.part(walk.part).form == Form::Piles;
        *cut |= self.choices(walk, &mut |choice| {
            if !is_bag || seen.insert((choice.name.clone(), choice.target.clone())) {
                found.push(choice);
            }
            true
        })?;
        found.sort_by_key(|choice| choice.value.and_then(Value::remoteness));
        Ok(found)
    }

    /// Why the table cannot judge a move of [`Advice::outside`], and which table could.
    pub fn why_outside(&mut self, choice: &Choice) -> Option<Error> {
        self.value_reached(&choice.target).err()
    }
}

/// Whether perfect play may move from a position of one value to a position of the other.
pub(super) fn is_best(before: Value, after: Value) -> bool {
    let outcome = match after.outcome() {
        Outcome::Win => Outcome::Lose,
        Outcome::Lose => Outcome::Win,
        Outcome::Draw => Outcome::Draw,
    };
    before.outcome() == outcome && before.remoteness() == after.remoteness().map(|moves| moves + 1)
}
