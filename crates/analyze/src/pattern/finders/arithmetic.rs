//! Values that depend on how one number factors: its primes, its trailing zeros or its odd part.

use std::ops::RangeInclusive;

use pilebase_rules::ir::{Op, Unary};

use super::project::project_each;
use crate::pattern::guess::{Family, Guess};
use crate::pattern::sample::{BoxSample, Sample};
use crate::pattern::term::{PrimeKind, Term, number_bits};

const BASES: RangeInclusive<i64> = 2..=16;
/// What may be added to the axis before its digits are read, the plainest first.
const SHIFTS: [i64; 3] = [0, 1, -1];
/// Larger numbers take too long to factor, a whole table of them.
const LARGEST_FACTORED: i64 = 1 << 32;
/// A few thousand numbers have all the shapes that tell these functions apart.
const CELLS: usize = 1 << 14;
/// The bits that pick one of these functions.
const FUNCTION_BITS: f64 = 8.0;
/// The moduli that are tried even where a function has not taken enough values to repeat.
const MODULI: RangeInclusive<i64> = 2..=3;

/// A well-known function of the only axis.
struct Function {
    term: Term,
    name: String,
    /// Whether a bound on it says something that no bound or period on the axis does.
    has_bounds: bool,
}

pub(super) fn find(sample: &BoxSample) -> Vec<Guess> {
    let [axis] = sample.free_axes()[..] else {
        return Vec::new();
    };
    if sample.low(axis) < 0 {
        return Vec::new();
    }
    let mut functions = Vec::new();
    for shift in SHIFTS {
        functions.extend(of_digits(&Argument::new(sample, axis, shift)));
    }
    if sample.reach(axis) <= LARGEST_FACTORED {
        functions.extend(of_primes(&Argument::new(sample, axis, 0)));
    }
    let sample = sample.corner(CELLS);
    let guesses = functions.iter().flat_map(|it| it.guesses(&sample));
    guesses.collect()
}

/// The axis plus a constant.
struct Argument {
    term: Term,
    name: String,
}

impl Argument {
    fn new(sample: &BoxSample, axis: usize, shift: i64) -> Argument {
        let term = Term::coordinate(axis) + shift;
        let name = match shift {
            0 => sample.topic.spell(&term),
            _ => format!("({})", sample.topic.spell(&term)),
        };
        Argument { term, name }
    }

    /// `extra_bits` pick it among its like, as a base does.
    fn function(&self, name: &str, term: Term, extra_bits: f64) -> Function {
        Function {
            term: term.priced(FUNCTION_BITS + self.term.bits() + extra_bits),
            name: format!("{name} of {}", self.name),
            has_bounds: false,
        }
    }
}

fn of_digits(argument: &Argument) -> Vec<Function> {
    let n = || argument.term.clone();
    // 12 is 1100 in binary. Its lowest bit is 100, and one less has a one for each trailing zero.
    let lowest_bit = || n().apply(Op::BitAnd, n().call(Unary::Negate));
    let binary_zeros = || (lowest_bit() - 1).apply(Op::Max, 0).call(Unary::Popcount);
    let odd_part = || n() / lowest_bit().apply(Op::Max, 1);
    let mut functions = vec![
        argument.function("the lowest bit", lowest_bit(), 0.0),
        argument.function("the odd part", odd_part(), 0.0),
        argument.function("half the odd part", odd_part() / 2, 1.0),
        argument.function("the bit length", n().call(Unary::BitLength), 0.0),
    ];
    for base in BASES {
        let zeros = match base {
            2 => binary_zeros(),
            _ => n().multiplicity(base.into()),
        };
        let name = format!("the number of trailing zeros in base {base}");
        functions.push(argument.function(&name, zeros, (base as f64).log2() - 1.0));
    }
    functions
}

fn of_primes(argument: &Argument) -> Vec<Function> {
    use PrimeKind::{Any, Odd};
    let n = || argument.term.clone();
    let counts = [
        ("the number of prime factors", n().prime_factors(Any)),
        (
            "the number of distinct prime factors",
            n().distinct_primes(Any),
        ),
        ("the number of odd prime factors", n().prime_factors(Odd)),
        (
            "the number of distinct odd prime factors",
            n().distinct_primes(Odd),
        ),
        (
            "the number of prime factors (2 at most once)",
            n().prime_factors(Odd) + (n() % 2).equals(0),
        ),
        (
            "the index of the greatest prime factor",
            n().greatest_prime_index(),
        ),
    ];
    let function = |(name, term)| Function {
        has_bounds: true,
        ..argument.function(name, term, 0.0)
    };
    let mut functions = Vec::from(counts.map(function));
    // A bound on the least prime factor is a period.
    let least = "the index of the least prime factor";
    functions.push(argument.function(least, n().least_prime_index(), 0.0));
    functions
}

impl Function {
    fn guesses(&self, sample: &BoxSample) -> Vec<Guess> {
        let mut guesses = self.residues(sample);
        guesses.extend(self.shifted(sample));
        let spelling = sample.topic.spell(&self.term);
        for mut guess in project_each(sample, [self.term.clone()]) {
            let is_telling = match guess.family {
                Family::Period => true,
                Family::Bound => self.has_bounds,
                // The function takes too few values to show any other pattern.
                _ => false,
            };
            if is_telling {
                guess.family = Family::Arithmetic;
                guess.words = guess.words.replace(&spelling, &self.name);
                guesses.push(guess);
            }
        }
        guesses
    }

    /// The function plus the constant that makes it right at the end of the sample.
    fn shifted(&self, sample: &BoxSample) -> Option<Guess> {
        if sample.topic.is_set() {
            return None;
        }
        let mut probe = sample.topic.probe(&self.term);
        let (position, value) = last_position(sample)?;
        let constant = i64::from(value).checked_sub(probe.at(&position)?)?;
        let words = match constant {
            0 => format!("equal {}", self.name),
            1.. => format!("equal {}, plus {constant}", self.name),
            ..0 => format!("equal {}, less {}", self.name, constant.unsigned_abs()),
        };
        let term = self.term.clone() + constant;
        Some(Guess::new(Family::Arithmetic, words, term))
    }

    /// The function modulo a small number, or the set where that has one value.
    fn residues(&self, sample: &BoxSample) -> Vec<Guess> {
        let mut guesses = Vec::new();
        for modulus in MODULI {
            // Picking the modulus is all that a residue adds.
            let bits = self.term.bits() + number_bits(modulus);
            let residue = (self.term.clone() % modulus).priced(bits);
            let name = format!("{}, modulo {modulus}", self.name);
            if !sample.topic.is_set() {
                let words = format!("equal {name}");
                guesses.push(Guess::new(Family::Arithmetic, words, residue));
                continue;
            }
            for wanted in 0..modulus {
                let words = format!("are those where {name}, is {wanted}");
                let term = residue.clone().equals(wanted);
                guesses.push(Guess::new(Family::Arithmetic, words, term));
            }
        }
        guesses
    }
}

fn last_position(sample: &BoxSample) -> Option<(Vec<i64>, u32)> {
    let (mut last, mut last_value) = (Vec::new(), None);
    sample.all(|position, value| {
        position.clone_into(&mut last);
        last_value = Some(value);
        true
    });
    Some((last, last_value?))
}
