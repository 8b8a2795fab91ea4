//! From guards to what an engine evaluates: the interval of one variable, given the others.

use pilebase_logic::{Atom, Path};
use pilebase_rules::linear::{Linear, Var};

/// An interval of one variable x, which depends on the others. Its expressions are all tame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Region {
    /// Values to work out first. The rules cannot fail where the bounds hold, so if one of
    /// these does, the interval is empty.
    atoms: Vec<(Var, Atom)>,
    bounds: Vec<RegionBound>,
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
        self.atoms.is_empty() && self.bounds.is_empty()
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
        (low <= high).then_some((low as i64, high as i64))
    }
}
