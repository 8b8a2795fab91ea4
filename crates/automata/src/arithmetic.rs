//! Linear constraints, in any numeration.

use crate::numeration::Prefix;
use crate::{Automaton, Budget, Exhausted, Numeration, Track};

/// A constant up to this size is counted to. A larger one is read as digits on a track of its own.
const SMALL_CONSTANT: u128 = 32;
/// Coefficients that add up to more need more states than any budget allows.
const LARGEST_WEIGHT: u128 = 1 << 24;

/// What a linear form is compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// It is 0.
    Zero,
    /// It is at least 0.
    NotNegative,
}

/// What the digits so far make of the terms of a form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Balance {
    Near(Prefix),
    /// So far from 0 that no digits can bring the form back.
    Above,
    Below,
}

/// A form whose numbers are small.
struct SmallForm {
    numeration: Numeration,
    coefficients: Vec<i64>,
    constant: i64,
    /// The sums of the positive coefficients, and of the sizes of the negative ones.
    gain: i64,
    loss: i64,
}

impl SmallForm {
    fn read(&self, balance: Balance, index: usize, digit: u8) -> Balance {
        let Balance::Near(mut prefix) = balance else {
            return balance;
        };
        if index == 0 {
            prefix = self.numeration.shift(prefix);
        }
        let amount = self.coefficients[index] * i64::from(digit);
        let prefix = self.numeration.add(prefix, amount);
        if index + 1 < self.coefficients.len() {
            return Balance::Near(prefix);
        }
        let Prefix { value, lower } = prefix;
        if value + self.constant > 0 && self.never_falls(value, lower, self.loss) {
            Balance::Above
        } else if value + self.constant < 0 && self.never_falls(-value, -lower, self.gain) {
            Balance::Below
        } else {
            Balance::Near(prefix)
        }
    }

    /// Whether a prefix can only grow, if the coefficients that lower it add up to `pull`.
    fn never_falls(&self, value: i64, lower: i64, pull: i64) -> bool {
        match self.numeration {
            // The next value is at least b·value - (b - 1)·pull.
            Numeration::Base(_) => value >= pull,
            // With m = a·pull, the next value is at least a·value + lower - m, and the next lower
            // at least value - m. So both conditions hold again.
            Numeration::Metallic(a) => {
                let most = i64::from(a) * pull;
                value >= 2 * most && lower >= most
            }
        }
    }

    fn holds(&self, balance: Balance, comparison: Comparison) -> bool {
        let sign = match balance {
            Balance::Near(prefix) => (prefix.value + self.constant).signum(),
            Balance::Above => 1,
            Balance::Below => -1,
        };
        match comparison {
            Comparison::Zero => sign == 0,
            Comparison::NotNegative => sign >= 0,
        }
    }
}

impl Automaton {
    /// The numbers at which `constant` plus each track times its coefficient passes a comparison.
    /// The tracks are ascending.
    pub fn linear(
        numeration: Numeration,
        terms: &[(Track, i128)],
        constant: i128,
        comparison: Comparison,
        budget: &Budget,
    ) -> Result<Automaton, Exhausted> {
        if constant.unsigned_abs() > SMALL_CONSTANT {
            let spare = terms.last().map_or(0, |(track, _)| track + 1);
            let terms = [terms, &[(spare, constant.signum())]].concat();
            let form = Automaton::linear(numeration, &terms, 0, comparison, budget)?;
            let number = Automaton::number(numeration, spare, constant.unsigned_abs(), budget)?;
            return form.and(&number, budget)?.project(&[spare], budget);
        }
        let sizes = terms.iter().map(|(_, c)| c.unsigned_abs());
        if sizes.fold(0, u128::saturating_add) > LARGEST_WEIGHT {
            return Err(Exhausted);
        }
        let coefficients: Vec<i64> = terms.iter().map(|&(_, c)| c as i64).collect();
        let form = SmallForm {
            numeration,
            gain: coefficients.iter().map(|&c| c.max(0)).sum(),
            loss: coefficients.iter().map(|&c| -c.min(0)).sum(),
            coefficients,
            constant: constant as i64,
        };
        let tracks: Vec<Track> = terms.iter().map(|&(track, _)| track).collect();
        // Only the sign matters where the form may be positive, and not even that otherwise.
        let read = |&balance: &Balance, index, digit| match form.read(balance, index, digit) {
            Balance::Above if comparison == Comparison::Zero => Balance::Below,
            next => next,
        };
        let label = |&balance: &Balance| form.holds(balance, comparison).into();
        let start = Balance::Near(Prefix::default());
        Automaton::explore(numeration, &tracks, start, read, label, budget)
    }

    /// The set of one number.
    fn number(
        numeration: Numeration,
        track: Track,
        number: u128,
        budget: &Budget,
    ) -> Result<Automaton, Exhausted> {
        let digits = numeration.digits(number);
        let read = |matched: &Option<usize>, _, digit: u8| match (*matched)? {
            0 if digit == 0 => Some(0),
            count => (digits.get(count) == Some(&digit)).then_some(count + 1),
        };
        let label = |&matched: &Option<usize>| (matched == Some(digits.len())).into();
        Automaton::explore(numeration, &[track], Some(0), read, label, budget)
    }
}
