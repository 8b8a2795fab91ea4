//! Recognising a game on one heap that shrinks by fixed amounts or splits in two.

use std::ops::RangeInclusive;

use pilebase::position::Grid;

use super::cases::{Analysis, Case};
use super::linear::Linear;
use super::path::Set;
use super::regions::{self, essential};
use super::rows::shapes;

/// The most different amounts that one case may take.
const MAX_TAKES: usize = 1 << 16;

/// A game on one heap, as the planner reads it from the rules. Every move leads to smaller heaps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Heaps {
    /// The least and greatest heap in the table. No move leads below `low`.
    pub low: usize,
    pub high: usize,
    /// Heaps at which an end line holds: their value is 0, whatever moves are listed.
    pub ended: Vec<RangeInclusive<usize>>,
    pub singles: Vec<Single>,
    pub splits: Vec<Split>,
}

/// A move from each heap `n` in `from` to the one heap `n - take`, where `take` is at least 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Single {
    /// Starts at `low + take` or later. It ends at `usize::MAX` if the rules put no upper limit on it.
    pub from: RangeInclusive<usize>,
    pub take: usize,
}

/// Moves from each heap `n >= from` to every two heaps `a + b = n - take` with `a >= least` and `b >= a + gap`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Split {
    pub from: usize,
    /// `take + least` is at least 1, and `least` is at least `low`.
    pub take: usize,
    pub least: usize,
    pub gap: usize,
}

/// The heap game that the rules are, if they are one. `top` is the greatest heap that the analysis covers.
pub(crate) fn recognise(analysis: &Analysis, grid: &Grid, top: i64) -> Option<Heaps> {
    let ([axis], []) = (grid.axes(), grid.constraints()) else {
        return None;
    };
    let (low, high) = (
        usize::try_from(axis.low()).ok()?,
        usize::try_from(axis.high()).ok()?,
    );
    let mut heaps = Heaps {
        low,
        high,
        ..Heaps::default()
    };
    let range = |first: i64, last: i64| {
        first as usize..=if last == top {
            usize::MAX
        } else {
            last as usize
        }
    };
    let each = |case: &Case, of: &Linear| {
        let guards = essential(&case.path, &case.path.guards, &[]);
        regions::enumerate(&case.path, &guards, 0, (axis.low(), top), of, MAX_TAKES)
            .filter(|_| !case.path.has_opaque())
    };
    for case in analysis.ends.safe()? {
        heaps.ended.extend(
            each(case, &Linear::default())?
                .into_iter()
                .map(|(first, last, _)| range(first, last)),
        );
    }
    for reading in &analysis.moves {
        for case in reading.safe()? {
            match case.parts() {
                [_] => {
                    let spelt = |case: Case| {
                        each(&case, &case.parts()[0][0].without(0))
                            .zip(Some(case.parts()[0][0].coefficient(0)))
                    };
                    let takes = |(found, slope): (Vec<_>, i128)| {
                        found
                            .into_iter()
                            .map(|own| single(own, slope, range))
                            .collect::<Option<Vec<_>>>()
                    };
                    heaps
                        .singles
                        .extend(shapes::spellings(case).find_map(|case| takes(spelt(case)?))?);
                }
                [_, _] => heaps
                    .splits
                    .extend(Some(split(case, top)?).filter(|split| !heaps.splits.contains(split))),
                _ => return None,
            }
        }
    }
    Some(heaps)
}

/// The move from heaps `first` to `last` to the heap `slope * n + rest`.
fn single(
    (first, last, rest): (i64, i64, i64),
    slope: i128,
    range: impl Fn(i64, i64) -> RangeInclusive<usize>,
) -> Option<Single> {
    // A fixed target is a fixed amount only from a single heap.
    let take = match slope {
        1 => rest.checked_neg()?,
        0 if first == last => first.checked_sub(rest)?,
        _ => return None,
    };
    Some(Single {
        from: range(first, last),
        take: usize::try_from(take).ok().filter(|&take| take > 0)?,
    })
}

fn split(case: &Case, top: i64) -> Option<Split> {
    let [(k, Set::Integers)] = case.path.loops()[..] else {
        return None;
    };
    let case = case
        .count_by(k, &case.parts()[0][0])
        .filter(|case| !case.path.has_opaque())?;
    let take = (&(&Linear::var(0) - &case.parts()[0][0]) - &case.parts()[1][0]).as_constant()?;
    // From here on variable `k` is the first heap, a, and variable 0 the second, b.
    let heap = (&Linear::var(0) + &Linear::var(k)) + take;
    let (mut a_least, mut b_least, mut b_lead, mut a_lead, mut from) = (None, None, None, None, 0);
    for guard in essential(&case.path, &case.path.guards, &[]) {
        let guard = guard.substitute(0, &heap)?.tightened();
        let bound = Some(-guard.constant);
        match (
            guard.coefficient(k),
            guard.coefficient(0),
            guard.terms.len(),
        ) {
            (1, 0, 1) => a_least = a_least.max(bound),
            (0, 1, 1) => b_least = b_least.max(bound),
            (-1, 1, 2) => b_lead = b_lead.max(bound),
            (1, -1, 2) => a_lead = a_lead.max(bound),
            (1, 1, 2) => from = from.max(take - guard.constant),
            _ => return None,
        }
    }
    let (least, gap) = match (b_lead, a_lead) {
        (Some(gap), None) if b_least <= a_least.map(|least| least + gap) => (a_least?, gap),
        (None, Some(gap)) if a_least <= b_least.map(|least| least + gap) => (b_least?, gap),
        // Each pair comes in both orders, so the larger bound only says where the move starts.
        (None, None) if a_least?.abs_diff(b_least?) <= 1 => {
            from = from.max(take + a_least? + b_least?);
            (a_least.min(b_least)?, 0)
        }
        _ => return None,
    };
    let natural = |number: i128| {
        usize::try_from(number)
            .ok()
            .filter(|_| number <= top.into())
    };
    let split = Split {
        from: natural(from)?,
        take: natural(take)?,
        least: natural(least)?,
        gap: natural(gap)?,
    };
    (split.take + split.least > 0 && least >= case.path.vars[0].1).then_some(split)
}
