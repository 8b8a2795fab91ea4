//! The XOR of the piles or of their residues, in normal and in misère play.

use pilebase_rules::ir::Op;

use super::{Guess, list};
use crate::pattern::sample::Sample;
use crate::pattern::term::Term;

/// Residues modulo 2 are left out: their XOR is the parity of the sum.
const MODULI: std::ops::RangeInclusive<i64> = 3..=64;
/// With up to this many axes, every choice of them is tried, as Staircase Nim needs.
const FEW_AXES: usize = 6;

/// Piles that may play as Nim.
struct Heaps {
    name: String,
    xor: Term,
    /// Whether none is above 1, which is where misère play differs.
    are_small: Term,
}

pub(super) fn find(sample: &Sample) -> Vec<Guess> {
    let choices = if sample.names.is_empty() {
        in_bags()
    } else {
        on_axes(sample)
    };
    let guesses = |Heaps {
                       name,
                       xor,
                       are_small,
                   }| {
        if !sample.is_set {
            return vec![Guess::new("xor", format!("are the XOR of {name}"), xor)];
        }
        let words = format!("are those where the XOR of {name} is 0");
        let misere = Guess::new(
            "xor",
            format!("{words}, or 1 if none is above 1 (misère Nim)"),
            xor.clone().equals(are_small),
        );
        // It is one known rule, so the second mention of the piles costs nothing.
        vec![
            Guess {
                bits: xor.bits() + 6.0,
                ..misere
            },
            Guess::new("xor", words, xor.equals(0)),
        ]
    };
    choices.into_iter().flat_map(guesses).collect()
}

fn moduli() -> impl Iterator<Item = Option<i64>> {
    std::iter::once(None).chain(MODULI.map(Some))
}

fn reduced(axis: usize, modulus: Option<i64>) -> Term {
    modulus
        .into_iter()
        .fold(Term::Coordinate(axis), |pile, modulus| pile % modulus)
}

fn in_bags() -> Vec<Heaps> {
    let heaps = |modulus: Option<i64>| Heaps {
        name: modulus.map_or("the piles".into(), |modulus| {
            format!("the piles modulo {modulus}")
        }),
        xor: Term::Piles(Op::BitXor, reduced(0, modulus).into()),
        are_small: Term::Piles(Op::Add, (!reduced(0, modulus).at_most(1)).into()).equals(0),
    };
    moduli().map(heaps).collect()
}

fn on_axes(sample: &Sample) -> Vec<Heaps> {
    let axes = sample.free_axes();
    let mut choices: Vec<Vec<Term>> = moduli()
        .map(|m| axes.iter().map(|&axis| reduced(axis, m)).collect())
        .collect();
    choices.push(
        axes.iter()
            .map(|&axis| reduced(axis, own_modulus(sample, axis)))
            .collect(),
    );
    for chosen in 1..if axes.len() <= FEW_AXES {
        (1 << axes.len()) - 1
    } else {
        0
    } {
        choices.push(
            (0..axes.len())
                .filter(|at| chosen >> at & 1 == 1)
                .map(|at| Term::Coordinate(axes[at]))
                .collect(),
        );
    }
    let heaps = |piles: &Vec<Term>| Heaps {
        name: list(piles.iter().map(|pile| sample.spell(pile)), "and"),
        xor: Term::fold(Op::BitXor, piles),
        are_small: Term::fold(Op::Max, piles).at_most(1),
    };
    choices
        .iter()
        .filter(|piles| piles.len() > 1)
        .map(heaps)
        .collect()
}

/// How far along an axis, with the other piles at their least, the first value comes back.
fn own_modulus(sample: &Sample, axis: usize) -> Option<i64> {
    let mut position: Vec<i64> = sample.ranges.iter().map(|range| *range.start()).collect();
    let (first, start) = (sample.get(&position), position[axis]);
    let again = sample.ranges[axis].clone().skip(1).find(|&x| {
        position[axis] = x;
        sample.get(&position) == first
    });
    again.map(|x| x - start).filter(|&modulus| modulus > 1)
}
