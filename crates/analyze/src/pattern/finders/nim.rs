//! The XOR of the piles or of their residues, in normal and in misère play.

use pilebase_rules::internal::Op;

use super::Guess;
use super::project::project_as;
use crate::pattern::sample::Sample;
use crate::pattern::term::Term;

const LARGEST_MODULUS: i64 = 32;
/// With up to this many axes, every choice of them is tried, as Staircase Nim needs.
const FEW_AXES: usize = 6;

pub(super) fn find(sample: &Sample) -> Vec<Guess> {
    let reduced =
        |axis: usize, modulus: Option<i64>| modulus.map_or(Term::Coordinate(axis), |m| Term::Coordinate(axis) % m);
    let moduli = || std::iter::once(None).chain((2..=LARGEST_MODULUS).map(Some));
    let axes = sample.free_axes();
    // Each XOR, and whether none of its piles is above 1, which is where misère play differs.
    let mut sums: Vec<(Term, Term)> = Vec::new();
    if sample.names.is_empty() {
        sums.extend(moduli().map(|modulus| reduced(0, modulus)).map(|pile| {
            let large = Term::Piles(Op::Add, (!pile.clone().at_most(1)).into());
            (Term::Piles(Op::BitXor, pile.into()), large.equals(0))
        }));
    } else {
        let mut choices: Vec<Vec<Term>> =
            moduli().map(|m| axes.iter().map(|&axis| reduced(axis, m)).collect()).collect();
        choices.push(axes.iter().map(|&axis| reduced(axis, own_modulus(sample, axis))).collect());
        for chosen in 1..if axes.len() <= FEW_AXES { (1 << axes.len()) - 1 } else { 0 } {
            choices.push(
                (0..axes.len()).filter(|at| chosen >> at & 1 == 1).map(|at| Term::Coordinate(axes[at])).collect(),
            );
        }
        sums.extend(choices.iter().filter(|piles| piles.len() > 1).map(|piles| {
            let fold = |op| piles[1..].iter().fold(piles[0].clone(), |all, pile| all.apply(op, pile.clone()));
            (fold(Op::BitXor), fold(Op::Max).at_most(1))
        }));
    }
    let mut guesses = Vec::new();
    for (xor, small) in sums {
        let name = sample.spell(&xor);
        for mut guess in project_as("xor", sample, [xor.clone()]) {
            if guess.term == xor.clone().equals(0) {
                guess.words = format!("are those of Nim, where the XOR {name} is 0");
            } else if guess.term == xor {
                guess.words = format!("are those of Nim, the XOR {name}");
            }
            guesses.push(guess);
        }
        if sample.is_set {
            let words = format!("are those of misère Nim, where the XOR {name} is 0, or 1 if no term of it is above 1");
            // It is one known rule, so the second mention of the piles costs nothing.
            let bits = xor.bits() + 6.0;
            guesses.push(Guess { bits, ..Guess::new("xor", words, xor.equals(small)) });
        }
    }
    guesses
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
