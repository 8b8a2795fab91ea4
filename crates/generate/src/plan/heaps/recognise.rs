//! Recognising the cases of a game as [`Heaps`].

use std::ops::RangeInclusive;

use pilebase::position::Grid;
use pilebase_logic::{Analysis, Budget, Case, Goal};
use pilebase_rules::Game;
use pilebase_rules::interpreter::Walker;
use pilebase_rules::linear::{Linear, Var};

use super::{Heaps, Single};
use crate::plan::listing::{Instance, Lister};
use crate::plan::study::Study;

/// The most different amounts that one case may take, if they are to be listed.
const MAX_TAKES: u32 = 1 << 16;
/// The loop steps spent on learning that a heap has no move.
const STEPS_OF_A_HEAP: u64 = 1 << 16;

/// The one axis.
pub(super) const HEAP: Var = 0;

/// Which heaps a study covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HeapsCovered {
    /// Those of the table, for an engine.
    Table,
    /// Those of every size, for the proof of a period.
    Endless,
}

/// The heap game that the rules are, if they are one.
pub(crate) fn recognise(
    game: &Game,
    study: &Study,
    grid: &Grid,
    covered: HeapsCovered,
) -> Option<Heaps> {
    recognise_within(game, study, grid, covered, isize::MAX.unsigned_abs())
}

/// As [`recognise`], on a machine whose `isize::MAX` is `largest`.
fn recognise_within(
    game: &Game,
    study: &Study,
    grid: &Grid,
    covered: HeapsCovered,
    largest: usize,
) -> Option<Heaps> {
    let ([axis], []) = (grid.axes(), grid.constraints()) else {
        return None;
    };
    let finder = HeapFinder {
        game,
        covered,
        bottom: axis.low(),
        top: match covered {
            HeapsCovered::Table => axis.high(),
            HeapsCovered::Endless => i64::MAX,
        },
        largest,
        budget: &study.budget,
    };
    finder.heaps(&study.analysis, axis.high())
}

pub(super) struct HeapFinder<'a> {
    game: &'a Game,
    covered: HeapsCovered,
    /// The least and greatest coordinate that the cases cover.
    pub bottom: i64,
    pub top: i64,
    largest: usize,
    pub budget: &'a Budget,
}

impl HeapFinder<'_> {
    fn heaps(&self, analysis: &Analysis, high: i64) -> Option<Heaps> {
        let mut heaps = Heaps {
            origin: self.origin(),
            low: self.heap(self.bottom)?,
            high: self.heap(high)?,
            ..Heaps::default()
        };
        for case in analysis.ends.safe()? {
            self.add_end(case, &mut heaps)
                .or_else(|| self.add_unlisted(case, &mut heaps))?;
        }
        for reading in &analysis.moves {
            for case in reading.safe()? {
                let case = self.without_empty_parts(case);
                self.add_move(&case, &mut heaps)
                    .or_else(|| self.add_unlisted(&case, &mut heaps))?;
            }
        }
        Some(heaps)
    }

    fn add_end(&self, case: &Case, heaps: &mut Heaps) -> Option<()> {
        for instance in self.instances(case, &Linear::default())? {
            heaps.ended.push(self.range(&instance)?);
        }
        Some(())
    }

    fn add_unlisted(&self, case: &Case, heaps: &mut Heaps) -> Option<()> {
        let own = match self.covered {
            HeapsCovered::Table => return None,
            HeapsCovered::Endless => self.unlisted(case)?,
        };
        heaps.unlisted.settled = heaps.unlisted.settled.max(own.settled);
        heaps.unlisted.reach = heaps.unlisted.reach.max(own.reach);
        Some(())
    }

    /// The same move without the parts that add nothing to a sum, such as the `[0]` that
    /// `[max(0, i - 2)]` gives. One of them is kept if there is no other.
    fn without_empty_parts(&self, case: &Case) -> Case {
        let mut case = case.clone();
        if let Goal::Parts(parts) = &mut case.goal
            && parts.len() != 1
        {
            let bottom = vec![Linear::constant(self.bottom)];
            let first = parts.first().unwrap_or(&bottom).clone();
            parts.retain(|part| !self.is_empty(&part[HEAP]));
            if parts.is_empty() {
                parts.push(first);
            }
        }
        case
    }

    /// Whether a part is one fixed heap, in which the game is over.
    fn is_empty(&self, part: &Linear) -> bool {
        let Some(Ok(heap)) = part.as_constant().map(i64::try_from) else {
            return false;
        };
        let mut walker = Walker::new(self.game);
        walker.limit_work(STEPS_OF_A_HEAP);
        walker.is_over(&[heap]) == Ok(true)
    }

    fn add_move(&self, case: &Case, heaps: &mut Heaps) -> Option<()> {
        match case.parts().len() {
            1 => {
                let spellings = case.spellings(self.budget);
                // In a finite table, a loop over targets can also be listed heap by heap.
                let listings = spellings.iter().filter_map(|case| self.singles(case));
                heaps.singles.extend(listings.min_by_key(Vec::len)?);
            }
            2 => {
                let split = self.split(case)?;
                if !heaps.splits.contains(&split) {
                    heaps.splits.push(split);
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// The coordinate of heap 0.
    pub fn origin(&self) -> i64 {
        self.bottom.min(0)
    }

    /// The heap at a coordinate.
    pub fn heap(&self, coordinate: impl Into<i128>) -> Option<usize> {
        self.size(coordinate.into().checked_sub(self.origin().into())?)
    }

    /// A number as [`Heaps`] holds it.
    ///
    /// One that does not fit must stop the recognition. Cut down to 32 bits, a rule that starts
    /// far past the table would seem to start inside it, and a false period could be proved.
    pub fn size(&self, number: impl Into<i128>) -> Option<usize> {
        let size = usize::try_from(number.into()).ok()?;
        (size <= self.largest).then_some(size)
    }

    /// The heaps for which an instance holds.
    fn range(&self, instance: &Instance) -> Option<RangeInclusive<usize>> {
        let first = self.heap(instance.low)?;
        if instance.high == self.top {
            return Some(first..=usize::MAX);
        }
        Some(first..=self.heap(instance.high)?)
    }

    fn instances(&self, case: &Case, of: &Linear) -> Option<Vec<Instance>> {
        if case.path.has_opaque() {
            return None;
        }
        let lister = Lister {
            x: HEAP,
            span: (self.bottom, self.top),
            most: MAX_TAKES,
            budget: self.budget,
        };
        lister.instances(&case.path, &case.path.essential_guards(self.budget), of)
    }

    /// A move to one heap, as one fixed amount for each value of its loop.
    fn singles(&self, case: &Case) -> Option<Vec<Single>> {
        let target = &case.parts()[0][HEAP];
        let mut singles = Vec::new();
        for instance in self.instances(case, &target.without(HEAP))? {
            match target.coefficient(HEAP) {
                1 => {
                    singles.push(self.single(self.range(&instance)?, -i128::from(instance.value))?)
                }
                0 => self.add_jump(&instance, &mut singles)?,
                _ => return None,
            }
        }
        Some(singles)
    }

    /// A fixed target is another amount from each heap.
    fn add_jump(&self, instance: &Instance, singles: &mut Vec<Single>) -> Option<()> {
        let room = u64::from(MAX_TAKES).checked_sub(singles.len() as u64)?;
        if instance.high.abs_diff(instance.low) > room {
            return None;
        }
        for coordinate in instance.low..=instance.high {
            let heap = self.heap(coordinate)?;
            singles.push(self.single(
                heap..=heap,
                i128::from(coordinate) - i128::from(instance.value),
            )?);
        }
        Some(())
    }

    fn single(&self, from: RangeInclusive<usize>, take: i128) -> Option<Single> {
        let take = self.size(take).filter(|&take| take > 0)?;
        Some(Single { from, take })
    }
}

#[cfg(test)]
mod tests {
    use pilebase::position::Numbering;
    use pilebase_logic::Premise;
    use pilebase_rules::Settings;

    use super::*;

    const LARGEST_IN_32_BITS: usize = i32::MAX as usize;

    /// A subtraction game with one more line, for heaps of every size.
    fn endless(line: &str, largest: usize) -> Option<Heaps> {
        let rules = format!("state n in 0..=100\nmove take for k in 1..=2 -> [n - k]\n{line}");
        let game = Game::new(&rules, &Settings::new()).unwrap();
        let grid = match game.numbering() {
            Numbering::Grid(grid) => grid,
            Numbering::Ranks(_) | Numbering::Classes(_) => unreachable!("the game has an axis"),
        };
        let study = Study::new(&game, grid, Premise::Unbounded);
        recognise_within(&game, &study, grid, HeapsCovered::Endless, largest)
    }

    #[test]
    fn a_number_that_does_not_fit_gives_no_heaps() {
        let lines = [
            "lose if n == FAR",
            "lose if n >= FAR",
            "lose if 50 <= n <= FAR",
            "move late if n >= FAR -> [n - 3]",
            "move early if n <= FAR -> [n - 3]",
            "move long -> [n - FAR]",
            "move split for a in 1..n if n >= FAR -> [a] + [n - a]",
            "move split for a in 0..=n - FAR -> [a] + [n - FAR - a]",
        ];
        for line in lines {
            let with = |far: u64| line.replace("FAR", &far.to_string());
            let fitting = endless(&with(1 << 30), LARGEST_IN_32_BITS);
            assert!(fitting.is_some(), "{line}");
            // The second would be taken for "no upper limit", and the third for 5.
            for far in [1 << 31, (1 << 32) - 1, (1 << 32) + 5] {
                assert_eq!(endless(&with(far), LARGEST_IN_32_BITS), None, "{line}");
                let native = endless(&with(far), isize::MAX.unsigned_abs());
                assert_eq!(native.is_some(), usize::BITS == 64, "{line}");
            }
        }
    }
}
