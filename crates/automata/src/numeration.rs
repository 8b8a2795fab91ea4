//! The ways to write a number as digits.

use std::fmt;

/// A sequence of weights, from 1 up. A number's digits are found greedily, largest weight first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numeration {
    /// The powers of a base, from 2 to 16.
    Base(u8),
    /// The weights 1, `a` + 1, and then u(n) = `a`·u(n-1) + u(n-2), for an `a` from 1 to 15. Digits
    /// go up to `a`, and the digit `a` is always followed by 0.
    Metallic(u8),
}

/// What the digits so far are worth, in any integer combination of tracks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Prefix {
    pub value: i64,
    /// In a metallic numeration, their worth if each had the weight of the place below, where the
    /// place below the last has weight 1. In a base it is 0.
    pub lower: i64,
}

impl Numeration {
    /// Base 2.
    pub const BINARY: Numeration = Numeration::Base(2);
    /// The weights 1, 2, 3, 5, 8 and so on.
    pub const FIBONACCI: Numeration = Numeration::Metallic(1);

    /// How many digits there are.
    #[inline]
    pub fn radix(self) -> usize {
        match self {
            Numeration::Base(base) => base.into(),
            Numeration::Metallic(a) => usize::from(a) + 1,
        }
    }

    /// Every way to give a digit to each of so many tracks, with the last changing fastest.
    pub fn letters(self, tracks: usize) -> Vec<Vec<u8>> {
        let radix = self.radix();
        let letter = |code: usize| {
            let digit = |place: u32| (code / radix.pow(place) % radix) as u8;
            (0..tracks as u32).rev().map(digit).collect()
        };
        (0..radix.pow(tracks as u32)).map(letter).collect()
    }

    /// The weights that fit in 128 bits, least first.
    pub fn weights(self) -> impl Iterator<Item = u128> {
        let next = move |&(below, weight): &(u128, u128)| {
            let above = match self {
                Numeration::Base(base) => weight.checked_mul(base.into())?,
                Numeration::Metallic(a) => weight.checked_mul(a.into())?.checked_add(below)?,
            };
            Some((weight, above))
        };
        std::iter::successors(Some((1, 1)), next).map(|(_, weight)| weight)
    }

    /// The digits of a number, most significant first. Zero has none.
    pub fn digits(self, mut number: u128) -> Vec<u8> {
        let weights: Vec<u128> = self.weights().take_while(|&w| w <= number).collect();
        let mut digits = Vec::with_capacity(weights.len());
        for weight in weights.into_iter().rev() {
            digits.push((number / weight) as u8);
            number %= weight;
        }
        digits
    }

    /// The number that some digits stand for, if it fits.
    pub fn number(self, digits: &[u8]) -> Option<u128> {
        let mut weights = self.weights();
        let mut number = 0u128;
        for &digit in digits.iter().rev() {
            let weight = weights.next();
            if digit != 0 {
                number = number.checked_add(weight?.checked_mul(digit.into())?)?;
            }
        }
        Some(number)
    }

    /// Whether the digit after this one must be 0.
    #[inline]
    pub fn is_full(self, digit: u8) -> bool {
        self == Numeration::Metallic(digit)
    }

    /// A prefix with the digit 0 after it.
    #[inline]
    pub(crate) fn shift(self, Prefix { value, lower }: Prefix) -> Prefix {
        match self {
            Numeration::Base(base) => Prefix {
                value: value.saturating_mul(base.into()),
                lower: 0,
            },
            Numeration::Metallic(a) => Prefix {
                value: value.saturating_mul(a.into()).saturating_add(lower),
                lower: value,
            },
        }
    }

    /// A prefix with `amount` added to its last digit.
    #[inline]
    pub(crate) fn add(self, Prefix { value, lower }: Prefix, amount: i64) -> Prefix {
        let lower = match self {
            Numeration::Base(_) => 0,
            Numeration::Metallic(_) => lower.saturating_add(amount),
        };
        let value = value.saturating_add(amount);
        Prefix { value, lower }
    }
}

/// `base 2`, `the Fibonacci numeration`, or `the numeration with weights 1, 3, 7, 17, ...`.
impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Numeration::Base(base) => write!(f, "base {base}"),
            Numeration::FIBONACCI => f.write_str("the Fibonacci numeration"),
            Numeration::Metallic(_) => {
                f.write_str("the numeration with weights ")?;
                for weight in self.weights().take(4) {
                    write!(f, "{weight}, ")?;
                }
                f.write_str("...")
            }
        }
    }
}
