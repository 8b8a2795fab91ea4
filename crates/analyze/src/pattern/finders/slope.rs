//! Fitting `y = floor(slope * k)` to points, and naming the slope.

use pilebase_rules::ir::Unary;

use super::linear::form;
use crate::pattern::term::{Term, number_bits};

/// Fewer points than this leave the slope open. One with no name needs more, to be told from a period.
const FEWEST: usize = 4;
const FEWEST_UNNAMED: usize = 64;

/// `floor(slope * (k + shift)) + lift`.
pub(super) struct Staircase {
    pub slope: Slope,
    pub shift: i64,
    pub lift: i64,
}

/// `(whole + sqrt(radicand)) / divisor`. With no radicand it is a fraction that stands in for an unknown number.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    whole: i64,
    radicand: i64,
    divisor: i64,
}

impl Staircase {
    /// The simplest staircase through the points `(k, y)`, which ascend.
    pub fn through(points: impl Iterator<Item = (i64, i64)> + Clone) -> Option<Staircase> {
        let offsets = [0, 1, -1]
            .into_iter()
            .flat_map(|shift| [0, 1, -1, 2, -2].map(|lift| (shift, lift)));
        let fits = offsets.filter_map(|(shift, lift)| {
            let (mut low, mut high, mut count, mut last) = (0.0f64, f64::INFINITY, 0, 0.0);
            for (k, y) in points
                .clone()
                .map(|(k, y)| (k as f64 + shift as f64, y as f64 - lift as f64))
                .filter(|&(k, _)| k > 0.0)
            {
                (low, high, count, last) = (low.max(y / k), high.min((y + 1.0) / k), count + 1, k);
                if low >= high {
                    return None;
                }
            }
            let slope = Slope::between(low, high, last).filter(|slope| {
                count
                    >= if slope.is_exact() {
                        FEWEST
                    } else {
                        FEWEST_UNNAMED
                    }
            })?;
            Some(Staircase { slope, shift, lift })
        });
        fits.min_by(|a, b| a.bits().total_cmp(&b.bits()))
    }

    /// Its height at `k`. For `k >= 0`, `floor((p * k + sqrt(q) * k) / r)` is `(p * k + isqrt(q * k * k)) / r`.
    pub fn at(&self, k: Term) -> Term {
        let (
            Slope {
                whole,
                radicand,
                divisor,
            },
            k,
        ) = (self.slope, k + self.shift);
        let root = (Term::from(radicand) * k.clone() * k.clone()).call(Unary::Isqrt);
        form(&[whole, radicand.signum()], &[k, root]) / divisor + self.lift
    }

    /// The size of its numbers, which are all that is chosen: the formula around them is always the same.
    pub fn bits(&self) -> f64 {
        let Slope {
            whole,
            radicand,
            divisor,
        } = self.slope;
        [whole, radicand, divisor, 4 * self.shift, 4 * self.lift]
            .map(number_bits)
            .iter()
            .sum()
    }
}

impl Slope {
    /// A quadratic irrational too simple to be in the interval by chance, or else the simplest fraction
    /// there. A fraction that `reach` has passed several times is a period, and gives `None`.
    fn between(low: f64, high: f64, reach: f64) -> Option<Slope> {
        let fraction =
            Slope::fraction(low, high).filter(|fraction| 8.0 * fraction.divisor as f64 > reach)?;
        let mut surds = Vec::new();
        for (divisor, whole) in
            (1..=12).flat_map(|divisor| (-24..=24).map(move |whole| (divisor, whole)))
        {
            let root = (low * divisor as f64 - whole as f64).max(0.0);
            let surd = Slope {
                whole,
                radicand: (root * root).ceil().min(1e6) as i64,
                divisor,
            };
            if surd.radicand.isqrt().pow(2) != surd.radicand && (low..high).contains(&surd.value())
            {
                surds.push(((whole.abs() + 1) * surd.radicand * divisor, surd));
            }
        }
        let simplest = surds.into_iter().min_by_key(|&(height, _)| height);
        Some(
            simplest
                .filter(|&(height, _)| height as f64 * (high - low) < 1.0)
                .map_or(fraction, |(_, surd)| surd),
        )
    }

    fn fraction(low: f64, high: f64) -> Option<Slope> {
        (1..1 << 23).find_map(|divisor| {
            let whole = (low * divisor as f64 - 1e-9).ceil();
            (whole / (divisor as f64) < high).then_some(Slope {
                whole: whole as i64,
                radicand: 0,
                divisor,
            })
        })
    }

    pub fn value(self) -> f64 {
        (self.whole as f64 + (self.radicand as f64).sqrt()) / self.divisor as f64
    }

    pub fn is_exact(self) -> bool {
        self.radicand != 0
    }

    /// `1.618034 = (1 + sqrt(5)) / 2`, or `about 1.4427`.
    pub fn describe(self) -> String {
        let (
            value,
            Slope {
                whole,
                radicand,
                divisor,
            },
        ) = (self.value(), self);
        if !self.is_exact() {
            return format!("about {value:.4}");
        }
        let names = [whole.abs().to_string(), format!("sqrt({radicand})")];
        let exact = form(
            &[whole.signum(), 1],
            &[Term::Coordinate(0), Term::Coordinate(1)],
        ) / divisor;
        format!("{value:.6} = {}", exact.spell(&names))
    }
}
