//! From guards to what an engine evaluates: the interval of one variable, given the others.

use std::ops::Range;

use pilebase_logic::{Atom, Budget, Path};
use pilebase_rules::linear::{Linear, Var};

use super::curves::{Curve, CurveFinder, is_curved};

/// An interval of one variable x, which depends on the others. Its expressions are all tame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Region {
    /// Values to work out first. The rules cannot fail where the bounds hold, so if one of
    /// these does, the interval is empty.
    atoms: Vec<(Var, Atom)>,
    bounds: Vec<RegionBound>,
    /// Guards that are not linear in x, and which variable that is.
    curves: Vec<Curve>,
    x: Var,
}

/// Says that `coefficient * x + rest >= 0`.
#[derive(Clone, Debug)]
struct RegionBound {
    coefficient: i64,
    rest: Linear,
}

impl Region {
    /// The values of `x` that satisfy some guards of a path. Working it out also leaves the atoms
    /// of `extra` ready.
    ///
    /// `None` if an atom changes with `x`, so that the values may be no interval, or if a number
    /// is too large.
    pub fn new(path: &Path, guards: &[Linear], x: Var, extra: &[&Linear]) -> Option<Region> {
        let mut region = Region::without_atoms(guards, x)?;
        for (var, atom) in path.atoms(guards.iter().chain(extra.iter().copied())) {
            let is_tame = atom.arguments().into_iter().all(Linear::is_tame);
            if !is_tame || path.depends_on(&Linear::var(var), x) {
                return None;
            }
            region.atoms.push((var, atom.clone()));
        }
        Some(region)
    }

    /// As [`Region::new`], but a guard may be a curve that keeps one direction along `x`.
    pub fn with_curves(
        path: &Path,
        guards: &[Linear],
        x: Var,
        extra: &[&Linear],
        budget: &Budget,
    ) -> Option<Region> {
        let (curved, straight): (Vec<Linear>, Vec<Linear>) = guards
            .iter()
            .cloned()
            .partition(|guard| is_curved(path, guard, x));
        let atoms = path
            .atoms(&curved)
            .into_iter()
            .map(|(var, _)| Linear::var(var));
        let constant_in_row: Vec<Linear> = atoms.filter(|atom| !path.depends_on(atom, x)).collect();
        let needed: Vec<&Linear> = extra.iter().copied().chain(&constant_in_row).collect();
        let region = Region::new(path, &straight, x, &needed)?;

        let straight = &straight;
        let finder = CurveFinder {
            path,
            x,
            straight,
            budget,
        };
        let curves = curved.iter().map(|guard| finder.curve(guard));
        let curves = curves.collect::<Option<_>>()?;
        Some(Region {
            curves,
            x,
            ..region
        })
    }

    pub fn has_curves(&self) -> bool {
        !self.curves.is_empty()
    }

    /// As [`Region::new`], for guards on the axes alone.
    pub fn without_atoms(guards: &[Linear], x: Var) -> Option<Region> {
        let mut region = Region::default();
        for guard in guards {
            if !guard.is_tame() {
                return None;
            }
            region.bounds.push(RegionBound {
                coefficient: i64::try_from(guard.coefficient(x)).ok()?,
                rest: guard.without(x),
            });
        }
        Some(region)
    }

    #[inline(always)]
    pub fn is_everywhere(&self) -> bool {
        self.atoms.is_empty() && self.bounds.is_empty() && self.curves.is_empty()
    }

    /// Those of some cells of a row that it holds.
    #[inline(always)]
    pub fn cells(&self, values: &mut [i64], among: &Range<usize>) -> Range<usize> {
        if self.is_everywhere() {
            return among.clone();
        }
        match self.interval(values, (among.start as i64, among.end as i64 - 1)) {
            Some((low, high)) => low as usize..high as usize + 1,
            None => 0..0,
        }
    }

    /// The least and greatest x within `span`.
    #[inline]
    pub fn interval(&self, values: &mut [i64], span: (i64, i64)) -> Option<(i64, i64)> {
        for (var, atom) in &self.atoms {
            values[*var] = atom.evaluate(values)?;
        }
        let mut low = i128::from(span.0);
        let mut high = i128::from(span.1);
        for bound in &self.bounds {
            let rest = bound.rest.evaluate(values);
            match bound.coefficient {
                0 if rest < 0 => return None,
                0 => {}
                // Wide division is slow, and most bounds need none.
                1 => low = low.max(-rest),
                -1 => high = high.min(rest),
                times @ 2.. => low = low.max(-rest.div_euclid(times.into())),
                times @ ..=-2 => high = high.min(rest.div_euclid((-times).into())),
            }
        }
        // Both ends are within the span, so they fit.
        let interval = (low <= high).then_some((low as i64, high as i64))?;
        if self.curves.is_empty() {
            return Some(interval);
        }
        self.cut_by_curves(values, interval)
    }

    #[inline(never)]
    fn cut_by_curves(&self, values: &mut [i64], interval: (i64, i64)) -> Option<(i64, i64)> {
        let (x, before) = (self.x, values[self.x]);
        let mut curves = self.curves.iter();
        let cut = curves.try_fold(interval, |interval, curve| curve.cut(values, x, interval));
        // A curve is sure to keep its direction only in a row that has a move.
        let cut =
            cut.filter(|&(low, _)| self.curves.iter().all(|curve| curve.holds(values, x, low)));
        values[x] = before;
        cut
    }
}
