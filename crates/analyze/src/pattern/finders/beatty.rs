//! Irrational slopes: Beatty sequences, Wythoff's pairs of them, and the cone of Euclid's game.

use pilebase_rules::ir::{Op, Unary};

use super::Guess;
use super::slope::Staircase;
use crate::pattern::sample::{Line, Sample};
use crate::pattern::term::Term;

/// The first few members are not fitted, because misère play and end lines disturb them.
const SKIPPED: usize = 3;
/// The positions that a slope is first fitted to.
const GLANCE: usize = 1 << 16;
/// The bits that choose the form of the formula.
const FORM: f64 = 8.0;

fn guess(words: String, term: Term, stairs: &Staircase) -> Guess {
    Guess {
        is_formula: stairs.slope.is_exact(),
        bits: FORM + stairs.bits(),
        ..Guess::new("beatty", words, term)
    }
}

/// The numbers `floor(k * slope)`. Below `n` there are `floor(n / slope)` of them, so `n` is one where that
/// count steps up. The other numbers are such a sequence too, and may have the simpler formula.
pub(super) fn line(line: &Line) -> Vec<Guess> {
    if !line.sample.is_set || line.axis().is_none() || !(0..=SKIPPED as i64).contains(&line.low) {
        return Vec::new();
    }
    let side = |members: bool| {
        let counts = (line.low + 1..)
            .zip(line.values)
            .scan(0, move |count, (next, &value)| {
                *count += i64::from((value == 1) == members);
                Some((next, *count))
            });
        // A slope with a name shows in the first few members. One without is only as good as the stretch fitted.
        let start = Staircase::through(counts.clone().skip(SKIPPED).take(GLANCE))?;
        let mut stairs = if start.slope.is_exact() {
            start
        } else {
            Staircase::through(counts.skip(SKIPPED))?
        };
        stairs.lift = 0;
        let density = if members {
            stairs.slope.value()
        } else {
            1.0 - stairs.slope.value()
        };
        let about = if stairs.slope.is_exact() {
            ""
        } else {
            "about "
        };
        let words = format!(
            "are a Beatty sequence in {} with slope {about}{:.6}",
            line.name(),
            1.0 / density
        );
        let term = stairs
            .at(line.variable.clone() + 1)
            .equals(stairs.at(line.variable.clone()))
            .holds(!members);
        Some(guess(words, term, &stairs))
    };
    [true, false].into_iter().filter_map(side).collect()
}

/// The two free axes of a set near the origin.
fn plane(sample: &Sample) -> Option<(usize, usize)> {
    let [a, b] = sample.free_axes()[..] else {
        return None;
    };
    let near = |axis: usize| (0..=SKIPPED as i64).contains(sample.ranges[axis].start());
    (sample.is_set && near(a) && near(b)).then_some((a, b))
}

fn least_and_greatest((a, b): (usize, usize)) -> (Term, Term) {
    let of = |op| Term::Coordinate(a).apply(op, Term::Coordinate(b));
    (of(Op::Min), of(Op::Max))
}

/// Pairs whose differences go up evenly, while the lesser coordinate is a Beatty sequence.
pub(super) fn pairs(sample: &Sample) -> Vec<Guess> {
    let find = |(a, b): (usize, usize)| {
        let (mut pairs, side) = (
            Vec::new(),
            *sample.ranges[a].end().max(sample.ranges[b].end()),
        );
        let sparse = sample.all(|position, value| {
            pairs.extend((value == 1).then(|| {
                (
                    (position[a] - position[b]).abs(),
                    position[a].min(position[b]),
                )
            }));
            pairs.len() as i64 <= 2 * side + 8
        });
        pairs.sort_unstable();
        pairs.dedup();
        let pairs = pairs.get(SKIPPED..).filter(|_| sparse)?;
        let [.., (before, _), (last, _)] = *pairs else {
            return None;
        };
        let gap = Some(last - before).filter(|&gap| gap > 0)?;
        let stairs = Staircase::through(
            pairs
                .iter()
                .map(|&(difference, least)| (difference / gap, least)),
        )?;
        let difference = (Term::Coordinate(a) - Term::Coordinate(b)).call(Unary::Abs);
        let spaced = if gap == 1 {
            1.into()
        } else {
            (difference.clone() % gap).equals(last % gap)
        };
        let term = spaced.and(
            least_and_greatest((a, b))
                .0
                .equals(stairs.at(difference / gap)),
        );
        let (slope, other) = (stairs.slope.describe(), stairs.slope.value() + gap as f64);
        Some(guess(
            format!("pair two Beatty sequences, with slopes {slope} and {other:.6}"),
            term,
            &stairs,
        ))
    };
    plane(sample).and_then(find).into_iter().collect()
}

/// A bound on the ratio of two coordinates. The diagonal and the edges may go either way.
pub(super) fn cone(sample: &Sample) -> Vec<Guess> {
    let find = |(a, b): (usize, usize)| {
        let side = *sample.ranges[a].end().min(sample.ranges[b].end());
        let at = |least: i64, greatest: i64| {
            let mut position: Vec<i64> = sample.ranges.iter().map(|range| *range.start()).collect();
            [(least, greatest), (greatest, least)]
                .into_iter()
                .find_map(|pair| {
                    (position[a], position[b]) = pair;
                    sample.get(&position).map(|value| value == 1)
                })
        };
        let inside = at(side / 2, side / 2 + 1)?;
        let edge = |least: i64| {
            Some((
                least,
                (least + 1..=side).find(|&x| at(least, x) != Some(inside))? - 1,
            ))
        };
        let edges: Vec<(i64, i64)> = (SKIPPED as i64..side).map_while(edge).collect();
        let stairs = Staircase::through(edges.iter().copied())?;
        let (least, greatest) = least_and_greatest((a, b));
        let mut term = greatest.at_most(stairs.at(least.clone())).holds(inside);
        let mut words = format!(
            "have a ratio {} {}",
            if inside { "below" } else { "above" },
            stairs.slope.describe()
        );
        let diagonal = Term::Coordinate(a).equals(Term::Coordinate(b));
        for (test, value, usual) in [
            (diagonal, at(side / 2, side / 2), inside),
            (least.equals(0), at(0, side), !inside),
        ] {
            if value.is_some_and(|value| value != usual) {
                words += &format!(
                    ", {} {}",
                    if usual { "but not" } else { "or" },
                    sample.spell(&test)
                );
                term = if usual {
                    term.and(!test)
                } else {
                    term.or(test)
                };
            }
        }
        Some(guess(words, term, &stairs))
    };
    plane(sample).and_then(find).into_iter().collect()
}
