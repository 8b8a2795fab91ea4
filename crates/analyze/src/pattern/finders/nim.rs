//! The XOR of the piles or of their residues, in normal and in misère play.

use std::iter::once;
use std::ops::RangeInclusive;

use pilebase_rules::ir::Op;

use crate::pattern::guess::{Family, Guess, list};
use crate::pattern::sample::{BagSample, BoxSample, Sample};
use crate::pattern::term::Term;
use crate::pattern::topic::Topic;

/// Residues modulo 2 are left out: their XOR is the parity of the sum.
const MODULI: RangeInclusive<i64> = 3..=64;
/// With up to this many axes, every choice of them is tried, as Staircase Nim needs.
const FEW_AXES: usize = 6;
/// What the misère rule adds to the XOR. It is one known rule, so the second mention of the piles
/// costs nothing.
const MISERE_BITS: f64 = 6.0;

/// Piles that may play as Nim.
struct NimPiles {
    name: String,
    xor: Term,
    /// Whether none is above 1, which is where misère play differs.
    are_small: Term,
}

impl NimPiles {
    fn guesses(self, topic: &Topic) -> Vec<Guess> {
        let NimPiles {
            name,
            xor,
            are_small,
        } = self;
        if !topic.is_set() {
            return vec![Guess::new(
                Family::Xor,
                format!("are the XOR of {name}"),
                xor,
            )];
        }
        let words = format!("are those where the XOR of {name} is 0");
        let misere_words = format!("{words}, or 1 if none is above 1 (misère Nim)");
        let misere = Guess {
            bits: xor.bits() + MISERE_BITS,
            ..Guess::new(Family::Xor, misere_words, xor.clone().equals(are_small))
        };
        vec![misere, Guess::new(Family::Xor, words, xor.equals(0))]
    }
}

pub(super) fn in_bags(sample: &BagSample) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for modulus in moduli() {
        let pile = || reduced(Term::pile(), modulus);
        let piles = NimPiles {
            name: match modulus {
                Some(modulus) => format!("the piles modulo {modulus}"),
                None => "the piles".into(),
            },
            xor: Term::over_piles(Op::BitXor, pile()),
            are_small: Term::count_piles(!pile().at_most(1)).equals(0),
        };
        guesses.extend(piles.guesses(sample.topic()));
    }
    guesses
}

pub(super) fn on_axes(sample: &BoxSample) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for terms in choices_of_piles(sample) {
        if terms.len() < 2 {
            continue;
        }
        let piles = NimPiles {
            name: list(terms.iter().map(|term| sample.topic.spell(term)), "and"),
            xor: Term::fold(Op::BitXor, &terms),
            are_small: Term::fold(Op::Max, &terms).at_most(1),
        };
        guesses.extend(piles.guesses(sample.topic));
    }
    guesses
}

/// All the axes under each modulus, all under moduli of their own, and some of them as they are.
fn choices_of_piles(sample: &BoxSample) -> Vec<Vec<Term>> {
    let axes = sample.free_axes();
    let pile = |axis: usize, modulus| reduced(Term::coordinate(axis), modulus);
    let mut choices: Vec<Vec<Term>> = Vec::new();
    for modulus in moduli() {
        choices.push(axes.iter().map(|&axis| pile(axis, modulus)).collect());
    }
    let with_own_modulus = |&axis: &usize| pile(axis, own_modulus(sample, axis));
    choices.push(axes.iter().map(with_own_modulus).collect());
    // An axis that the user has fixed is still a pile.
    if axes.len() < sample.ranges.len() {
        choices.push((0..sample.ranges.len()).map(Term::coordinate).collect());
    }
    if axes.len() <= FEW_AXES {
        let all = (1 << axes.len()) - 1;
        for subset in 1..all {
            let chosen = (0..axes.len()).filter(|at| subset >> at & 1 == 1);
            choices.push(chosen.map(|at| pile(axes[at], None)).collect());
        }
    }
    choices
}

/// No modulus at all, and then each in turn.
fn moduli() -> impl Iterator<Item = Option<i64>> {
    once(None).chain(MODULI.map(Some))
}

fn reduced(pile: Term, modulus: Option<i64>) -> Term {
    match modulus {
        Some(modulus) => pile % modulus,
        None => pile,
    }
}

/// How far along an axis, with the other piles at their least, the first value comes back.
fn own_modulus(sample: &BoxSample, axis: usize) -> Option<i64> {
    let mut position = sample.origin();
    let first = sample.get(&position);
    for x in sample.ranges[axis].clone().skip(1) {
        position[axis] = x;
        if sample.get(&position) == first {
            let distance = x - sample.low(axis);
            return (distance > 1).then_some(distance);
        }
    }
    None
}
