//! Fitting `y = floor(slope * k)` to points, and naming the slope.

use std::ops::{Range, RangeInclusive};

use pilebase_rules::ir::Unary;

use crate::pattern::sample::TIMES_LOW_PART;
use crate::pattern::term::{Term, number_bits};

/// Fewer points than this leave the slope open.
const FEWEST: usize = 4;
/// A slope with no name needs more, to be told from a period.
const FEWEST_UNNAMED: usize = 32;
/// The offsets that are tried, the plainest first.
const SHIFTS: [i64; 3] = [0, 1, -1];
const LIFTS: [i64; 5] = [0, 1, -1, 2, -2];
/// An offset is as unlikely as a number in a slope that is this many times as large.
const OFFSET_WEIGHT: i64 = 4;
/// A fraction whose divisor the points have passed this many times is a period.
const REPEATS: f64 = 8.0;
/// The largest divisor of a fraction.
const MAX_DIVISOR: i64 = (1 << 23) - 1;
/// The parts of the quadratic irrationals that are tried.
const DIVISORS: RangeInclusive<i64> = 1..=12;
const WHOLES: RangeInclusive<i64> = -24..=24;
const MAX_RADICAND: f64 = 1e6;
/// A quadratic irrational is worth a test unless this many as simple would fit by chance.
const MOST_RIVALS: f64 = 4.0;

/// Whether to look for a name for a slope.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    Quadratic,
    Unnamed,
}

/// `floor(slope * (k + shift)) + lift`.
pub(super) struct Staircase {
    pub slope: Slope,
    shift: i64,
    pub lift: i64,
}

/// `(whole + sqrt(radicand)) / divisor`. With no radicand it is a fraction that stands in for an
/// unknown number.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    whole: i64,
    radicand: i64,
    divisor: i64,
}

impl Staircase {
    /// The simplest staircase through the points `(k, y)`, which ascend.
    pub fn through(
        points: impl Iterator<Item = (i64, i64)> + Clone,
        naming: Naming,
    ) -> Option<Staircase> {
        let mut fits = Vec::new();
        for shift in SHIFTS {
            for lift in LIFTS {
                fits.extend(Staircase::fit(points.clone(), shift, lift, naming));
            }
        }
        fits.into_iter()
            .min_by(|a, b| a.bits().total_cmp(&b.bits()))
    }

    fn fit(
        points: impl Iterator<Item = (i64, i64)>,
        shift: i64,
        lift: i64,
        naming: Naming,
    ) -> Option<Staircase> {
        let mut slopes = 0.0..f64::INFINITY;
        let mut count = 0;
        let mut last_k = 0.0;
        for (k, y) in points {
            let (k, y) = (k as f64 + shift as f64, y as f64 - lift as f64);
            if k <= 0.0 {
                continue;
            }
            // The point asks for `y <= slope * k < y + 1`.
            slopes = f64::max(slopes.start, y / k)..slopes.end.min((y + 1.0) / k);
            if slopes.is_empty() {
                return None;
            }
            count += 1;
            last_k = k;
        }
        let slope = Slope::among(&slopes, last_k, naming)?;
        let fewest = if slope.is_exact() {
            FEWEST
        } else {
            FEWEST_UNNAMED
        };
        (count >= fewest).then_some(Staircase { slope, shift, lift })
    }

    /// Its height at `k`. For `k >= 0`, `floor((p * k + sqrt(q) * k) / r)` is
    /// `(p * k + isqrt(q * k * k)) / r`.
    pub fn at(&self, k: Term) -> Term {
        let slope = self.slope;
        let k = k + self.shift;
        let root = (Term::from(slope.radicand) * k.clone() * k.clone()).call(Unary::Isqrt);
        let weights = [slope.whole, slope.radicand.signum()];
        Term::weighted_sum(&weights, &[k, root]) / slope.divisor + self.lift
    }

    /// The size of its numbers, which are all that is chosen: the formula around them is always
    /// the same.
    pub fn bits(&self) -> f64 {
        let numbers = [
            self.slope.whole,
            self.slope.radicand,
            self.slope.divisor,
            OFFSET_WEIGHT * self.shift,
            OFFSET_WEIGHT * self.lift,
        ];
        numbers.into_iter().map(number_bits).sum()
    }
}

impl Slope {
    /// A quadratic irrational that is simple for so narrow an interval, or else the simplest
    /// fraction there. `None` if points up to `last_k` show that fraction to be a period.
    fn among(slopes: &Range<f64>, last_k: f64, naming: Naming) -> Option<Slope> {
        // Slopes just below a fraction give a period too, for as long as they stay close to it.
        let with_end = slopes.start..slopes.end * (1.0 + 4.0 * f64::EPSILON);
        if REPEATS * Slope::simplest_fraction(&with_end)?.divisor as f64 <= last_k {
            return None;
        }
        let fraction = Slope::simplest_fraction(slopes)?;
        if naming == Naming::Unnamed {
            return Some(fraction);
        }
        let width = slopes.end - slopes.start;
        let surd = Slope::simplest_surd(slopes)
            .filter(|surd| surd.height() as f64 * width < MOST_RIVALS)
            .filter(|surd| !surd.mimics(fraction, TIMES_LOW_PART as f64 * last_k));
        Some(surd.unwrap_or(fraction))
    }

    /// Whether a fraction shows itself to be a period by `last_k`, and this keeps in step with it.
    /// They part once they are `1 / divisor` apart in height.
    fn mimics(self, fraction: Slope, last_k: f64) -> bool {
        let divisor = fraction.divisor as f64;
        let drift = (self.value() - fraction.value()).abs() * last_k;
        REPEATS * divisor <= last_k && drift * divisor < 1.0
    }

    fn simplest_fraction(slopes: &Range<f64>) -> Option<Slope> {
        // So that rounding does not pass over a fraction that is exactly the start.
        const TOLERANCE: f64 = 1e-9;
        (1..=MAX_DIVISOR).find_map(|divisor| {
            let whole = (slopes.start * divisor as f64 - TOLERANCE).ceil();
            let fraction = Slope {
                whole: whole as i64,
                radicand: 0,
                divisor,
            };
            (whole / (divisor as f64) < slopes.end).then_some(fraction)
        })
    }

    fn simplest_surd(slopes: &Range<f64>) -> Option<Slope> {
        let mut surds = Vec::new();
        for divisor in DIVISORS {
            for whole in WHOLES {
                // The least radicand that reaches the start.
                let root = (slopes.start * divisor as f64 - whole as f64).max(0.0);
                let radicand = (root * root).ceil().min(MAX_RADICAND) as i64;
                let surd = Slope {
                    whole,
                    radicand,
                    divisor,
                };
                let is_irrational = radicand.isqrt().pow(2) != radicand;
                if is_irrational && slopes.contains(&surd.value()) {
                    surds.push(surd);
                }
            }
        }
        surds.into_iter().min_by_key(|surd| surd.height())
    }

    /// Roughly how many quadratic irrationals are as simple.
    fn height(self) -> i64 {
        (self.whole.abs() + 1) * self.radicand * self.divisor
    }

    pub fn value(self) -> f64 {
        (self.whole as f64 + (self.radicand as f64).sqrt()) / self.divisor as f64
    }

    pub fn is_exact(self) -> bool {
        self.radicand != 0
    }

    /// `1.618034 = (1 + sqrt(5)) / 2`, or `about 1.4427`.
    pub fn describe(self) -> String {
        let value = self.value();
        if !self.is_exact() {
            return format!("about {value:.4}");
        }
        // The language has no `sqrt`, so both parts are spelled as the names of two axes.
        let names = [
            self.whole.abs().to_string(),
            format!("sqrt({})", self.radicand),
        ];
        let parts = [Term::coordinate(0), Term::coordinate(1)];
        let exact = Term::weighted_sum(&[self.whole.signum(), 1], &parts) / self.divisor;
        format!("{value:.6} = {}", exact.spell(&names))
    }
}
