//! The edge of the table: which limits a target must keep, and what it means to cross each.
//!
//! The interpreter, games defined in Rust, the planner and compiled code all take their limits
//! from [`Coordinates::limits`]. They differ only in what they test a limit on: numbers, unknowns
//! or registers.

use super::{Constraint, Coordinates};

/// Where a move's target lies. A sum lies on the greatest side of any of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// In the table.
    Inside,
    /// Past the table. An end line must decide the game there, or else the rules are at fault.
    Beyond,
    /// Less than nothing, so that this is no move.
    Below,
}

impl Side {
    /// Where piles that are sorted largest first lie among all bags: a negative pile is less than
    /// nothing. Whether a table of bags reaches so far is for its numbering to say.
    #[inline]
    pub fn of_sorted_piles(piles: &[i64]) -> Side {
        match piles.last() {
            Some(&least) if least < 0 => Side::Below,
            _ => Side::Inside,
        }
    }
}

/// One condition for being in the table.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Limit<'a> {
    /// The coordinate on `axis` is at least `low`.
    Low { axis: usize, low: i64 },
    /// The coordinate on `axis` is at most `high`.
    High { axis: usize, high: i64 },
    /// A `where` term holds.
    Where(&'a Constraint),
}

impl Limit<'_> {
    /// Where a target lies if this is the first limit that it breaks.
    #[inline]
    pub fn side_past(self) -> Side {
        match self {
            Limit::Low { .. } => Side::Below,
            Limit::High { .. } | Limit::Where(_) => Side::Beyond,
        }
    }

    #[inline(always)]
    fn holds(self, target: &[i64]) -> bool {
        match self {
            Limit::Low { axis, low } => target[axis] >= low,
            Limit::High { axis, high } => target[axis] <= high,
            Limit::Where(term) => term.holds(target),
        }
    }
}

impl Coordinates {
    /// Every limit, in the order in which to test them: the first that is broken decides.
    ///
    /// The low ends come first, since what is no move needs no end line. The `where` terms come
    /// last, since they may overflow outside the axes.
    #[inline]
    pub fn limits(&self) -> impl Iterator<Item = Limit<'_>> {
        self.lows().chain(self.highs()).chain(self.terms())
    }

    #[inline(always)]
    fn lows(&self) -> impl Iterator<Item = Limit<'_>> {
        let axes = self.axes().iter().enumerate();
        axes.map(|(axis, own)| Limit::Low {
            axis,
            low: own.low(),
        })
    }

    #[inline(always)]
    fn highs(&self) -> impl Iterator<Item = Limit<'_>> {
        let axes = self.axes().iter().enumerate();
        axes.map(|(axis, own)| Limit::High {
            axis,
            high: own.high(),
        })
    }

    #[inline(always)]
    fn terms(&self) -> impl Iterator<Item = Limit<'_>> {
        self.constraints().iter().map(Limit::Where)
    }

    /// Where a target lies. It must have a coordinate for each axis.
    // This follows `limits` with a loop for each kind of limit, and checks the length once. So a
    // caller that asks only whether the side is `Below` is compiled to the first loop alone.
    #[inline(always)]
    pub fn side(&self, target: &[i64]) -> Side {
        let target = &target[..self.axes().len()];
        if let Some(side) = first_crossed(self.lows(), target) {
            return side;
        }
        if let Some(side) = first_crossed(self.highs(), target) {
            return side;
        }
        first_crossed(self.terms(), target).unwrap_or(Side::Inside)
    }

    /// Where a move to these parts lies. A sum of no parts is inside.
    #[inline]
    pub fn side_of_sum<'a>(&self, parts: impl IntoIterator<Item = &'a [i64]>) -> Side {
        let sides = parts.into_iter().map(|part| self.side(part));
        sides.fold(Side::Inside, Side::max)
    }
}

/// The side past the first of these limits that a target breaks.
#[inline(always)]
fn first_crossed<'a>(limits: impl Iterator<Item = Limit<'a>>, target: &[i64]) -> Option<Side> {
    for limit in limits {
        if !limit.holds(target) {
            return Some(limit.side_past());
        }
    }
    None
}
