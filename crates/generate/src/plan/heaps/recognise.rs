//! Recognising the cases of a game as [`Heaps`].

use std::ops::RangeInclusive;

use pilebase::position::Grid;
use pilebase_logic::{Analysis, Budget, Case};
use pilebase_rules::linear::{Linear, Var};

use super::{Heaps, Single};
use crate::plan::listing::{Instance, Lister};
use crate::plan::study::Study;

/// The most different amounts that one case may take.
const MAX_TAKES: u32 = 1 << 16;

/// The one axis.
pub(super) const HEAP: Var = 0;

/// The heap game that the rules are, if they are one. `top` is the greatest heap that the study
/// covers.
pub(crate) fn recognise(study: &Study, grid: &Grid, top: i64) -> Option<Heaps> {
    recognise_within(study, grid, top, isize::MAX.unsigned_abs())
}

/// As [`recognise`], on a machine whose `isize::MAX` is `largest`.
fn recognise_within(study: &Study, grid: &Grid, top: i64, largest: usize) -> Option<Heaps> {
    let ([axis], []) = (grid.axes(), grid.constraints()) else {
        return None;
    };
    let finder = HeapFinder {
        bottom: axis.low(),
        top,
        largest,
        budget: &study.budget,
    };
    finder.heaps(&study.analysis, axis.high())
}

pub(super) struct HeapFinder<'a> {
    /// The least and greatest heap that the cases cover.
    pub bottom: i64,
    pub top: i64,
    largest: usize,
    pub budget: &'a Budget,
}

impl HeapFinder<'_> {
    fn heaps(&self, analysis: &Analysis, high: i64) -> Option<Heaps> {
        let mut heaps = Heaps {
            low: self.size(self.bottom)?,
            high: self.size(high)?,
            ..Heaps::default()
        };
        for case in analysis.ends.safe()? {
            for instance in self.instances(case, &Linear::default())? {
                heaps.ended.push(self.range(&instance)?);
            }
        }
        for reading in &analysis.moves {
            for case in reading.safe()? {
                self.add_move(case, &mut heaps)?;
            }
        }
        Some(heaps)
    }

    fn add_move(&self, case: &Case, heaps: &mut Heaps) -> Option<()> {
        match case.parts().len() {
            1 => {
                let spellings = case.spellings(self.budget);
                let singles = spellings.iter().find_map(|case| self.singles(case))?;
                heaps.singles.extend(singles);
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
        let first = self.size(instance.low)?;
        if instance.high == self.top {
            return Some(first..=usize::MAX);
        }
        Some(first..=self.size(instance.high)?)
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
            let take = match target.coefficient(HEAP) {
                1 => -i128::from(instance.value),
                // A fixed target is a fixed amount only from a single heap.
                0 if instance.low == instance.high => {
                    i128::from(instance.low) - i128::from(instance.value)
                }
                _ => return None,
            };
            singles.push(Single {
                from: self.range(&instance)?,
                take: self.size(take).filter(|&take| take > 0)?,
            });
        }
        Some(singles)
    }
}

#[cfg(test)]
mod tests {
    use pilebase::position::Numbering;
    use pilebase_logic::Premise;
    use pilebase_rules::{Game, Settings};

    use super::*;

    const LARGEST_IN_32_BITS: usize = i32::MAX as usize;

    /// A subtraction game with one more line, for heaps of every size.
    fn endless(line: &str, largest: usize) -> Option<Heaps> {
        let rules = format!("state n in 0..=100\nmove take for k in 1..=2 -> [n - k]\n{line}");
        let game = Game::new(&rules, &Settings::new()).unwrap();
        let grid = match game.numbering() {
            Numbering::Grid(grid) => grid,
            Numbering::Ranks(_) => unreachable!("the game has an axis"),
        };
        let study = Study::new(&game, grid, Premise::Unbounded);
        recognise_within(&study, grid, i64::MAX, largest)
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
