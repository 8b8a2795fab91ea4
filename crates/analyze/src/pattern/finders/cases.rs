//! A pattern that starts some way along the axes, with patterns of their own on the slices before.

use std::ops::RangeInclusive;

use super::{Guess, list, plain_guesses};
use crate::pattern::sample::{Sample, size};
use crate::pattern::term::Term;

/// The most slices that are described one by one. Past that, the finding leaves them out.
const MAX_SLICES: i64 = 8;
/// The cells searched, here and again in each slice.
const CELLS: usize = 1 << 16;

type Ranges = Vec<RangeInclusive<i64>>;

pub(super) fn find(sample: &Sample) -> Vec<Guess> {
    let mut budget = 64;
    split(&sample.corner(CELLS), &mut budget)
        .into_iter()
        .collect()
}

/// The simplest guess that is right on all of a sample. Each call spends one of `budget`.
fn exact(sample: &Sample, budget: &mut u32) -> Option<Guess> {
    *budget = budget.checked_sub(1)?;
    let mut guesses = plain_guesses(sample, sample)
        .into_iter()
        .filter(|(guess, _)| guess.from.is_empty());
    guesses
        .find(|(guess, bits)| *bits == guess.bits)
        .map(|(guess, _)| guess)
}

fn split(sample: &Sample, budget: &mut u32) -> Option<Guess> {
    let axes = Some(sample.free_axes()).filter(|axes| axes.len() > 1)?;
    let inner =
        |range: &RangeInclusive<i64>| range.start() + (size(range) / 4) as i64..=*range.end();
    let mut core: Ranges = sample.ranges.iter().map(inner).collect();
    let main = exact(&sample.part(core.clone()), budget)?;
    // Each axis in turn gets back its start, as far as the guess stays right.
    for &axis in axes.iter().rev() {
        let mut start = *sample.ranges[axis].start();
        core[axis] = sample.ranges[axis].clone();
        sample.part(core.clone()).all(|position, value| {
            if position[axis] >= start && main.term.at(position) != Some(value.into()) {
                start = position[axis] + 1;
            }
            true
        });
        core[axis] = start..=*core[axis].end();
    }
    let cut =
        |&axis: &usize| (core[axis] != sample.ranges[axis]).then(|| (axis, *core[axis].start()));
    let from =
        Some(axes.iter().filter_map(cut).collect::<Vec<_>>()).filter(|from| !from.is_empty())?;
    let mut main = main.starting(from);
    main.words = format!("{} where {}", main.words, sample.spell(&main.condition()));
    // That nothing happens far from the edges is no pattern, unless the edges are explained.
    complete(sample, &main, budget).or((main.kind != "constant").then_some(main))
}

/// `main` with a guess for each slice that it leaves out.
fn complete(sample: &Sample, main: &Guess, budget: &mut u32) -> Option<Guess> {
    if main
        .from
        .iter()
        .map(|&(axis, start)| start - sample.ranges[axis].start())
        .sum::<i64>()
        > MAX_SLICES
    {
        return None;
    }
    let (mut rest, mut cases) = (
        sample.ranges.clone(),
        Vec::<(usize, Vec<i64>, Guess)>::new(),
    );
    let mut described: Vec<(usize, Vec<i64>, String)> = Vec::new();
    for &(axis, start) in &main.from {
        for x in *sample.ranges[axis].start()..start {
            rest[axis] = x..=x;
            let slice = sample.part(rest.clone());
            if slice.all(|_, _| false) {
                continue;
            }
            let guess = exact(&slice, budget)
                .or_else(|| split(&slice, budget))
                .filter(|guess| guess.from.is_empty())?;
            group(&mut described, axis, x, guess.words.clone(), |a, b| a == b);
            group(&mut cases, axis, x, guess, |a, b| a.term == b.term);
        }
        rest[axis] = start..=*sample.ranges[axis].end();
    }
    let mut whole = Guess {
        kind: "cases",
        from: Vec::new(),
        ..main.clone()
    };
    for (axis, places, guess) in cases.into_iter().rev() {
        let test = Term::any(places.iter().map(|&x| Term::Coordinate(axis).equals(x)));
        whole.bits += guess.bits + 2.0;
        whole.is_formula &= guess.is_formula;
        whole.term = test.choose(guess.term, whole.term);
    }
    for (axis, places, words) in described {
        whole.words += &format!(
            ", and {words} where {} is {}",
            sample.names[axis],
            list(places, "or")
        );
    }
    Some(whole)
}

/// Files the slice at `x` with others of its axis that are alike.
fn group<T>(
    groups: &mut Vec<(usize, Vec<i64>, T)>,
    axis: usize,
    x: i64,
    item: T,
    alike: fn(&T, &T) -> bool,
) {
    match groups
        .iter_mut()
        .find(|(other, _, known)| *other == axis && alike(known, &item))
    {
        Some((_, places, _)) => places.push(x),
        None => groups.push((axis, vec![x], item)),
    }
}
