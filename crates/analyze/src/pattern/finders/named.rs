//! Well-known sequences, perhaps shifted a little: Fibonacci numbers, powers, squares and primes.

use pilebase_rules::ir::Unary;

use crate::pattern::evidence::MAX_EXCEPTIONS;
use crate::pattern::guess::{Family, Guess};
use crate::pattern::sample::{Series, SetSide};
use crate::pattern::term::{Probe, Term};

/// A sequence is compared at this many first places, and as many later members.
const GLANCE: usize = 256;
/// Fewer members than this may be the start of anything.
const FEWEST: usize = 3;
/// What may be added to every member, the plainest first.
const SHIFTS: [i64; 5] = [0, -1, 1, -2, 2];

/// A sequence's name, and the test whether a number is in it.
type NamedSequence = (&'static str, fn(Term) -> Term);

const SEQUENCES: [NamedSequence; 13] = [
    ("the Fibonacci numbers", Term::among_fibonacci_numbers),
    ("the primes", |n| n.call(Unary::IsPrime)),
    ("the squares", is_square),
    ("the triangular numbers", |n| {
        is_square(Term::from(8) * n + 1)
    }),
    ("the powers of two", |n| n.among_powers_of(2)),
    ("the powers of three", |n| n.among_powers_of(3)),
    ("the powers of four", |n| n.among_powers_of(4)),
    ("the powers of five", |n| n.among_powers_of(5)),
    ("the powers of six", |n| n.among_powers_of(6)),
    ("the powers of seven", |n| n.among_powers_of(7)),
    ("the powers of eight", |n| n.among_powers_of(8)),
    ("the powers of nine", |n| n.among_powers_of(9)),
    ("the powers of ten", |n| n.among_powers_of(10)),
];

fn is_square(n: Term) -> Term {
    let root = n.clone().call(Unary::Abs).call(Unary::Isqrt);
    (root.clone() * root).equals(n)
}

pub(super) fn find(series: &Series) -> Vec<Guess> {
    if !series.topic.is_set() {
        return Vec::new();
    }
    let side = series.minority();
    let places = series.places(side);
    if places.len() < FEWEST {
        return Vec::new();
    }
    let mut guesses = Vec::new();
    for shift in SHIFTS {
        for (name, contains) in SEQUENCES {
            if nearly_picks(&contains(Term::coordinate(0) - shift), series, &places) {
                let term = side.set_from(contains(series.variable.clone() - shift));
                let words = words(series, side, name, shift);
                guesses.push(Guess::new(Family::Sequence, words, term));
            }
        }
    }
    guesses
}

/// Whether, at a glance, a test of one number holds at `places` and nowhere else in the series.
fn nearly_picks(test: &Term, series: &Series, places: &[i64]) -> bool {
    let first = (series.low..=series.high()).take(GLANCE);
    let later = places.iter().copied();
    let later = later
        .filter(|x| x.abs_diff(series.low) >= GLANCE as u64)
        .take(GLANCE);

    let mut probe = Probe::on_coordinates(test);
    let mut mistakes_left = MAX_EXCEPTIONS.min(places.len() / 3);
    for x in first.chain(later) {
        let is_place = places.binary_search(&x).is_ok();
        if probe.at(&[x]) == Some(is_place.into()) {
            continue;
        }
        if mistakes_left == 0 {
            return false;
        }
        mistakes_left -= 1;
    }
    true
}

fn words(series: &Series, side: SetSide, name: &str, shift: i64) -> String {
    let mut words = format!("are {}{name}", side.prefix());
    match shift {
        0 => {}
        ..0 => words += &format!(" less {}", -shift),
        1.. => words += &format!(" plus {shift}"),
    }
    let goes_without_saying = series.axis.is_some() && series.topic.axis_names().len() == 1;
    if !goes_without_saying {
        words += &format!(" in {}", series.name());
    }
    words
}
