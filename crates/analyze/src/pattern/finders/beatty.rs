//! Irrational slopes: Beatty sequences, Wythoff's pairs of them, and the cone of Euclid's game.

use pilebase_rules::ir::{Op, Unary};

use super::slope::{Naming, Staircase};
use crate::pattern::guess::{Family, Guess};
use crate::pattern::sample::{BoxSample, Sample, Series, SetSide};
use crate::pattern::term::Term;

/// The first few members are not fitted, because misère play and end lines disturb them.
const SKIPPED: usize = 3;
/// The positions that a slope is first fitted to.
const GLANCE: usize = 1 << 16;
/// The bits that choose the form of the formula.
const FORM_BITS: f64 = 8.0;

fn guess(words: String, term: Term, stairs: &Staircase) -> Guess {
    Guess {
        is_formula: stairs.slope.is_exact(),
        bits: FORM_BITS + stairs.bits(),
        ..Guess::new(Family::Beatty, words, term)
    }
}

/// Whether an axis starts close enough to 0 for slopes through the origin to show.
fn starts_near_zero(low: i64) -> bool {
    (0..=SKIPPED as i64).contains(&low)
}

/// The numbers `floor(k * slope)`. The others are such a sequence too, and may have the simpler
/// formula.
pub(super) fn sequence(series: &Series) -> Vec<Guess> {
    sequences(series, Naming::Quadratic)
}

/// The guesses of all three kinds, with slopes that are only numbers.
pub(super) fn unnamed(sample: &BoxSample) -> Vec<Guess> {
    if let Some(series) = sample.series() {
        return sequences(&series, Naming::Unnamed);
    }
    let plane = Plane::of(sample, Naming::Unnamed);
    let guesses = plane.iter().flat_map(|plane| [plane.pairs(), plane.cone()]);
    guesses.flatten().collect()
}

fn sequences(series: &Series, naming: Naming) -> Vec<Guess> {
    if !series.topic.is_set() || series.axis.is_none() || !starts_near_zero(series.low) {
        return Vec::new();
    }
    let sides = SetSide::BOTH.into_iter();
    sides
        .filter_map(|side| sequence_on(series, side, naming))
        .collect()
}

/// Below `n` a Beatty sequence has `floor(n / slope)` members, so `n` is one where that count
/// steps up.
fn sequence_on(series: &Series, side: SetSide, naming: Naming) -> Option<Guess> {
    let running_counts = series.values.iter().scan(0, move |count, &value| {
        *count += i64::from(side.has(value));
        Some(*count)
    });
    let counts_below = (series.low + 1..).zip(running_counts).skip(SKIPPED);
    // A slope with a name shows in the first few members. One without is only as good as the
    // stretch that is fitted.
    let mut stairs = Staircase::through(counts_below.clone().take(GLANCE), naming)?;
    if !stairs.slope.is_exact() {
        stairs = Staircase::through(counts_below, naming)?;
    }
    // Only the steps matter.
    stairs.lift = 0;

    let density = match side {
        SetSide::Members => stairs.slope.value(),
        SetSide::Others => 1.0 - stairs.slope.value(),
    };
    let about = if stairs.slope.is_exact() {
        ""
    } else {
        "about "
    };
    let name = series.name();
    let words = format!(
        "are a Beatty sequence in {name} with slope {about}{:.6}",
        1.0 / density
    );
    let n = || series.variable.clone();
    let is_level = stairs.at(n() + 1).equals(stairs.at(n()));
    Some(guess(words, side.opposite().set_from(is_level), &stairs))
}

/// Pairs whose differences go up evenly, while the lesser coordinate is a Beatty sequence.
pub(super) fn pairs(sample: &BoxSample) -> Vec<Guess> {
    Vec::from_iter(Plane::of(sample, Naming::Quadratic).and_then(|plane| plane.pairs()))
}

/// A bound on the ratio of two coordinates. The diagonal and the edges may go either way.
pub(super) fn cone(sample: &BoxSample) -> Vec<Guess> {
    Vec::from_iter(Plane::of(sample, Naming::Quadratic).and_then(|plane| plane.cone()))
}

/// A set near the origin that has two free axes, `a` and `b`.
struct Plane<'a> {
    sample: &'a BoxSample<'a>,
    a: usize,
    b: usize,
    naming: Naming,
}

/// Two coordinates, in either order. Pairs sort by their difference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct UnorderedPair {
    difference: i64,
    lesser: i64,
}

impl<'a> Plane<'a> {
    fn of(sample: &'a BoxSample, naming: Naming) -> Option<Plane<'a>> {
        let [a, b] = sample.free_axes()[..] else {
            return None;
        };
        let is_near = starts_near_zero(sample.low(a)) && starts_near_zero(sample.low(b));
        (sample.topic.is_set() && is_near).then_some(Plane {
            sample,
            a,
            b,
            naming,
        })
    }

    /// `a op b`.
    fn term(&self, op: Op) -> Term {
        Term::coordinate(self.a).apply(op, Term::coordinate(self.b))
    }

    fn pairs(&self) -> Option<Guess> {
        let members = self.sparse_members()?;
        let pairs = members.get(SKIPPED..)?;
        let [.., before, last] = pairs else {
            return None;
        };
        let gap = last.difference - before.difference;
        if gap == 0 {
            return None;
        }
        let points = pairs
            .iter()
            .map(|pair| (pair.difference / gap, pair.lesser));
        let stairs = Staircase::through(points, self.naming)?;

        let difference = || self.term(Op::Subtract).call(Unary::Abs);
        let mut term = self.term(Op::Min).equals(stairs.at(difference() / gap));
        if gap > 1 {
            term = (difference() % gap).equals(last.difference % gap).and(term);
        }
        let words = format!(
            "pair two Beatty sequences, with slopes {} and {:.6}",
            stairs.slope.describe(),
            stairs.slope.value() + gap as f64
        );
        Some(guess(words, term, &stairs))
    }

    /// The members in order, unless they are more than two lines' worth and a few.
    fn sparse_members(&self) -> Option<Vec<UnorderedPair>> {
        let most = 2 * self.sample.high(self.a).max(self.sample.high(self.b)) + 8;
        let mut pairs = Vec::new();
        let is_sparse = self.sample.all(|position, value| {
            if value == 1 {
                let (a, b) = (position[self.a], position[self.b]);
                pairs.push(UnorderedPair {
                    difference: (a - b).abs(),
                    lesser: a.min(b),
                });
            }
            pairs.len() as i64 <= most
        });
        if !is_sparse {
            return None;
        }
        pairs.sort_unstable();
        pairs.dedup();
        Some(pairs)
    }

    fn cone(&self) -> Option<Guess> {
        let high = self.sample.high(self.a).min(self.sample.high(self.b));
        let middle = high / 2;
        let inside = self.side_at(middle, middle + 1)?;
        // The last position inside the cone, going away from the diagonal.
        let edge = |lesser: i64| {
            let is_outside = |&greater: &i64| self.side_at(lesser, greater) != Some(inside);
            Some((lesser, (lesser + 1..=high).find(is_outside)? - 1))
        };
        let edges: Vec<(i64, i64)> = (SKIPPED as i64..high).map_while(edge).collect();
        let stairs = Staircase::through(edges.iter().copied(), self.naming)?;

        let is_inside = self.term(Op::Max).at_most(stairs.at(self.term(Op::Min)));
        let mut term = inside.set_from(is_inside);
        let mut words = match inside {
            SetSide::Members => format!("have a ratio below {}", stairs.slope.describe()),
            SetSide::Others => format!("have a ratio above {}", stairs.slope.describe()),
        };
        let mut amend = |test: Term, expected: SetSide, actual: Option<SetSide>| {
            if actual != Some(expected.opposite()) {
                return;
            }
            let place = self.sample.topic.spell(&test);
            match expected {
                SetSide::Members => {
                    words += &format!(", but not {place}");
                    term = term.clone().and(!test);
                }
                SetSide::Others => {
                    words += &format!(", or {place}");
                    term = term.clone().or(test);
                }
            }
        };
        amend(self.term(Op::Equal), inside, self.side_at(middle, middle));
        amend(
            self.term(Op::Min).equals(0),
            inside.opposite(),
            self.side_at(0, high),
        );
        Some(guess(words, term, &stairs))
    }

    /// The side of two coordinates, in whichever order the sample has them.
    fn side_at(&self, lesser: i64, greater: i64) -> Option<SetSide> {
        let value_at = |a: i64, b: i64| {
            let mut position = self.sample.origin();
            position[self.a] = a;
            position[self.b] = b;
            self.sample.get(&position)
        };
        let value = value_at(lesser, greater).or_else(|| value_at(greater, lesser))?;
        Some(SetSide::of(value))
    }
}
