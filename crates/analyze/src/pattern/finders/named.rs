//! Well-known sequences, perhaps shifted by a little: Fibonacci numbers, powers, squares and primes.

use std::iter::successors;

use pilebase_rules::ir::Unary;

use super::Guess;
use crate::pattern::evidence::MAX_EXCEPTIONS;
use crate::pattern::sample::Line;
use crate::pattern::term::{Listing, Term};

/// The places at which a sequence is compared before it is put forward.
const GLANCE: usize = 256;
/// Fewer members than this may be the start of anything.
const FEWEST: usize = 4;

pub(super) fn find(line: &Line) -> Vec<Guess> {
    if !line.sample.is_set {
        return Vec::new();
    }
    let (members, places) = line.minority();
    if places.len() < FEWEST {
        return Vec::new();
    }
    let mut guesses = Vec::new();
    for shift in [0, -1, 1, -2, 2] {
        let on_line = sequences(Term::Coordinate(0) - shift);
        for ((name, test), (_, term)) in on_line
            .into_iter()
            .zip(sequences(line.variable.clone() - shift))
        {
            let wrong = |&x: &i64| test.at(&[x]) != Some(places.binary_search(&x).is_ok().into());
            let later = places
                .iter()
                .copied()
                .filter(|x| x.abs_diff(line.low) >= GLANCE as u64)
                .take(GLANCE);
            if (line.low..=line.high())
                .take(GLANCE)
                .chain(later)
                .filter(wrong)
                .count()
                > MAX_EXCEPTIONS.min(places.len() / 3)
            {
                continue;
            }
            let (but, moved) = (
                if members { "" } else { "all but " },
                if shift < 0 { "less" } else { "plus" },
            );
            let mut words = format!("are {but}{name}");
            if shift != 0 {
                words += &format!(" {moved} {}", i64::abs(shift));
            }
            if line.axis().is_none() || line.sample.names.len() > 1 {
                words += &format!(" in {}", line.name());
            }
            guesses.push(Guess::new("sequence", words, term.holds(members)));
        }
    }
    guesses
}

/// Each sequence's name, and whether `n` is in it.
fn sequences(n: Term) -> Vec<(String, Term)> {
    let fibonacci =
        successors(Some((1i64, 2i64)), |&(a, b)| Some((b, a.checked_add(b)?))).map(|(a, _)| a);
    let is_square = |m: Term| {
        let root = m.clone().call(Unary::Abs).call(Unary::Isqrt);
        (root.clone() * root).equals(m)
    };
    let mut all = vec![
        (
            "the Fibonacci numbers".into(),
            Term::Among(n.clone().into(), fibonacci.collect(), Listing::Fibonacci),
        ),
        ("the primes".into(), n.clone().call(Unary::IsPrime)),
        ("the squares".into(), is_square(n.clone())),
        (
            "the triangular numbers".into(),
            is_square(Term::from(8) * n.clone() + 1),
        ),
    ];
    for (base, name) in (2..).zip([
        "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    ]) {
        all.push((
            format!("the powers of {name}"),
            n.clone().among_powers_of(base),
        ));
    }
    all
}
